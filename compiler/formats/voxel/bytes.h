/* Reads a binary file from front to back, failing at its end. */
#ifndef FORMATS_VOXEL_BYTES_H
#define FORMATS_VOXEL_BYTES_H

#include "compiler/formats/voxel/grid.h"

typedef struct {
    voxel_grid *grid;
    const uint8_t *at;
    size_t left;
} byte_reader;

static inline byte_reader read_bytes_of(voxel_grid *grid, const buffer *bytes) {
    return (byte_reader){grid, (const uint8_t *)bytes->items, bytes->count};
}

static inline const uint8_t *take_bytes(byte_reader *from, uint64_t size) {
    if (size > from->left)
        grid_fail(from->grid, "it is truncated: it ends in the middle of its data");
    from->at += size;
    from->left -= size;
    return from->at - size;
}

static inline uint16_t take_big_16(byte_reader *from) {
    const uint8_t *at = take_bytes(from, 2);
    return (uint16_t)(at[0] << 8 | at[1]);
}

static inline uint32_t take_little_32(byte_reader *from) {
    const uint8_t *at = take_bytes(from, 4);
    return (uint32_t)at[3] << 24 | at[2] << 16 | at[1] << 8 | at[0];
}

static inline const char *take_text(byte_reader *from, size_t length) {
    return arena_text(&from->grid->pool, (const char *)take_bytes(from, length), length);
}

#endif
