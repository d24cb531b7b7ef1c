/* gzip and zlib streams, between buffers. */
#ifndef FORMATS_COMPRESSION_H
#define FORMATS_COMPRESSION_H

#include <stdbool.h>
#include <zlib.h>

#include "compiler/support/memory.h"

typedef enum {
    INFLATED,
    INFLATE_TRUNCATED,
    INFLATE_DAMAGED,
    INFLATE_PAST_LIMIT
} inflate_outcome;

/* Appends at most `limit` bytes and a little more, from a gzip or a zlib stream. */
inflate_outcome inflate_bytes(const void *bytes, size_t size, size_t limit, buffer *out);

/* Append to `pending`, and drain it now and then to keep it small. */
typedef struct {
    buffer pending;
    buffer *out;
    z_stream stream;
} compressor;

/* `expected_size` chooses between a small output and a quick one. */
void compressor_open(compressor *packer, buffer *out, bool gzip, size_t expected_size);
void compressor_drain(compressor *packer);
void compressor_close(compressor *packer);

#endif
