/* Writes MagicaVoxel's files (.vox): a scene of models of at most 256 cells a side. */
#include <stdlib.h>
#include <string.h>

#include "compiler/formats/voxel/color.h"
#include "compiler/formats/voxel/formats.h"
#include "compiler/scene/box.h"

enum {
    MODEL_SIDE = 256,
    COLORS = 255
};

typedef struct {
    uint32_t colors[COLORS];
    size_t count;
    uint8_t *index_of; /* for each block, from 1 */
} vox_palette;

static void put_int(buffer *out, uint32_t value) {
    put_big_endian(out, __builtin_bswap32(value), 4);
}

static void patch_int(buffer *out, size_t offset, uint32_t value) {
    memcpy(out->items + offset, (uint8_t[]){value, value >> 8, value >> 16, value >> 24}, 4);
}

/* Returns where the content starts, for close_chunk. */
static size_t open_chunk(buffer *out, const char *id) {
    buffer_text(out, id);
    put_big_endian(out, 0, 8);
    return out->count;
}

static void close_chunk(buffer *out, size_t start) {
    patch_int(out, start - 8, out->count - start);
}

static void put_chunk(buffer *out, const char *id, const int32_t *values, size_t count) {
    size_t start = open_chunk(out, id);
    for (size_t i = 0; i < count; i++)
        put_int(out, values[i]);
    close_chunk(out, start);
}

/* The commonest colours are exact, and past 255 the others take the nearest of those. */
static vox_palette choose_palette(voxel_grid *grid) {
    vox_palette palette = {.index_of = arena_alloc(&grid->pool, grid->blocks.count)};
    uint32_t *counts = grid_census(grid);
    const grid_block *blocks = grid->blocks.items;
    for (counts[0] = 0; palette.count < COLORS;) {
        size_t commonest = 0;
        for (size_t i = 1; i < grid->blocks.count; i++)
            commonest = counts[i] > counts[commonest] ? i : commonest;
        if (!commonest)
            break;
        palette.colors[palette.count++] = blocks[commonest].color;
        for (size_t i = 1; i < grid->blocks.count; i++)
            counts[i] *= blocks[i].color != blocks[commonest].color;
    }
    free(counts);
    for (size_t i = 1; i < grid->blocks.count; i++)
        palette.index_of[i] = 1 + nearest_color(blocks[i].color, palette.colors, palette.count);
    return palette;
}

static void put_model(buffer *out, const voxel_grid *grid, const vox_palette *palette,
                      const int32_t corner[3], const int32_t size[3]) {
    put_chunk(out, "SIZE", (int32_t[]){size[0], size[2], size[1]}, 3);
    size_t start = open_chunk(out, "XYZI");
    put_int(out, 0);
    for (int32_t y = 0; y < size[1]; y++) {
        for (int32_t z = 0; z < size[2]; z++) {
            const grid_cell *row = grid_at(grid, corner[0], corner[1] + y, corner[2] + z);
            VECTOR_RESERVE(*out, out->count + 4 * MODEL_SIDE);
            for (int32_t x = 0; x < size[0]; x++) {
                uint8_t voxel[] = {x, size[2] - 1 - z, y, palette->index_of[row[x]]};
                memcpy(out->items + out->count, voxel, 4);
                out->count += row[x] ? 4 : 0;
            }
        }
    }
    patch_int(out, start, (out->count - start) / 4 - 1);
    close_chunk(out, start);
}

/* Node 0 is the root and 1 the group; each model then has a transform and a shape. */
static void put_instance(buffer *out, voxel_grid *grid, int32_t model, const int32_t corner[3],
                         const int32_t size[3]) {
    const char *centre = arena_format(
        &grid->pool, "%d %d %d", corner[0] + size[0] / 2 - grid->size[0] / 2,
        (grid->size[2] + 1) / 2 - corner[2] - size[2] + size[2] / 2, corner[1] + size[1] / 2);
    size_t start = out->count + 12;
    put_chunk(out, "nTRN", (int32_t[]){2 + 2 * model, 0, 3 + 2 * model, -1, 0, 1, 1, 2}, 8);
    buffer_text(out, "_t");
    put_int(out, strlen(centre));
    buffer_text(out, centre);
    close_chunk(out, start);
    put_chunk(out, "nSHP", (int32_t[]){3 + 2 * model, 0, 1, model, 0}, 5);
}

void write_vox(voxel_grid *grid, const char *name, buffer *out) {
    (void)name;
    vox_palette palette = choose_palette(grid);
    buffer_text(out, "VOX ");
    put_int(out, 150);
    size_t main_start = open_chunk(out, "MAIN");

    buffer *instances = &grid->scratch;
    instances->count = 0;
    int32_t model_count = 0, corner[3], size[3];
    for (corner[1] = 0; corner[1] < grid->size[1]; corner[1] += MODEL_SIDE) {
        for (corner[2] = 0; corner[2] < grid->size[2]; corner[2] += MODEL_SIDE) {
            for (corner[0] = 0; corner[0] < grid->size[0]; corner[0] += MODEL_SIDE) {
                for (int axis = 0; axis < 3; axis++)
                    size[axis] = smaller(grid->size[axis] - corner[axis], MODEL_SIDE);
                put_model(out, grid, &palette, corner, size);
                put_instance(instances, grid, model_count++, corner, size);
            }
        }
    }
    put_chunk(out, "nTRN", (int32_t[]){0, 0, 1, -1, -1, 1, 0}, 7);
    size_t start = out->count + 12;
    put_chunk(out, "nGRP", (int32_t[]){1, 0, model_count}, 3);
    for (int32_t model = 0; model < model_count; model++)
        put_int(out, 2 + 2 * model);
    close_chunk(out, start);
    buffer_append(out, instances->items, instances->count);
    put_chunk(out, "LAYR", (int32_t[]){0, 0, -1}, 3);

    start = open_chunk(out, "RGBA");
    for (size_t i = 0; i <= COLORS; i++)
        put_big_endian(out, (i < palette.count ? palette.colors[i] << 8 : 0) | 0xff, 4);
    close_chunk(out, start);
    patch_int(out, main_start - 4, out->count - main_start);
}
