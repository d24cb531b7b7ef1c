/* gzip and zlib streams, between buffers. */
#include "compiler/formats/compression.h"

#include <stdlib.h>

enum {
    STEP_BYTES = 256 * 1024,
    QUICK_FROM_BYTES = 1024 * 1024,
    GZIP_HEADER = 16, /* added to zlib's window bits */
    EITHER_HEADER = 32
};

static void *allocate(void *unused, unsigned count, unsigned size) {
    (void)unused;
    return must_realloc(NULL, count, size);
}

/* Runs inflate or deflate into one more step of the buffer. */
static int step(z_stream *stream, int (*run)(z_stream *, int), int flush, buffer *out) {
    VECTOR_RESERVE(*out, out->count + STEP_BYTES + 1);
    stream->next_out = (Bytef *)out->items + out->count;
    stream->avail_out = STEP_BYTES;
    int status = run(stream, flush);
    out->count += STEP_BYTES - stream->avail_out;
    out->items[out->count] = '\0';
    return status;
}

inflate_outcome inflate_bytes(const void *bytes, size_t size, size_t limit, buffer *out) {
    z_stream stream = {.next_in = (Bytef *)bytes, .avail_in = (uInt)size, .zalloc = allocate};
    int status = inflateInit2(&stream, MAX_WBITS + EITHER_HEADER);
    while (status == Z_OK && stream.total_out <= limit)
        status = step(&stream, inflate, Z_NO_FLUSH, out);
    inflateEnd(&stream);
    if (stream.total_out > limit)
        return INFLATE_PAST_LIMIT;
    if (status == Z_STREAM_END)
        return INFLATED;
    return status == Z_BUF_ERROR ? INFLATE_TRUNCATED : INFLATE_DAMAGED;
}

void compressor_open(compressor *packer, buffer *out, bool gzip, size_t expected_size) {
    *packer = (compressor){.out = out, .stream.zalloc = allocate};
    int level = expected_size < QUICK_FROM_BYTES ? Z_DEFAULT_COMPRESSION : Z_BEST_SPEED;
    deflateInit2(&packer->stream, level, Z_DEFLATED, MAX_WBITS + (gzip ? GZIP_HEADER : 0), 8,
                 Z_DEFAULT_STRATEGY);
}

static void compress_pending(compressor *packer, int flush) {
    packer->stream.next_in = (Bytef *)packer->pending.items;
    packer->stream.avail_in = (uInt)packer->pending.count;
    do
        step(&packer->stream, deflate, flush, packer->out);
    while (!packer->stream.avail_out);
    packer->pending.count = 0;
}

void compressor_drain(compressor *packer) {
    if (packer->pending.count >= STEP_BYTES)
        compress_pending(packer, Z_NO_FLUSH);
}

void compressor_close(compressor *packer) {
    compress_pending(packer, Z_FINISH);
    deflateEnd(&packer->stream);
    free(packer->pending.items);
}
