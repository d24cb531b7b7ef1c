/* The limit for drawing: a bare vector blend of rows into a chunk that is 16 cells wide. */
#ifndef BENCH_ROW_BLEND_H
#define BENCH_ROW_BLEND_H

#include <stddef.h>
#include <stdint.h>

enum {
    BLEND_WIDTH = 16,
    BLEND_KEEP = 0xffff
};

/* A box clipped to a chunk. Each row is one vector: `source` lines up with the chunk's x = 0, so
 * the source needs BLEND_WIDTH cells of slack at each end. */
typedef struct {
    const uint16_t *source;
    uint32_t source_row, source_layer; /* strides */
    uint32_t target;                   /* the offset of its first row in the chunk */
    uint16_t layers;
    uint8_t rows, first_x, last_x;
} blend_job;

/* The chunk has x fastest, then z, then y. Uses AVX2 where the processor has it. */
void blend_rows(const blend_job *jobs, size_t count, uint16_t *chunk);

#endif
