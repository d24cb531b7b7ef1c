/* A box of blocks with their data: what every voxel file is read into and written from. */
#ifndef FORMATS_GRID_H
#define FORMATS_GRID_H

#include <setjmp.h>

#include "compiler/blocks/states.h"
#include "compiler/formats/nbt/nbt.h"

enum {
    GRID_MAX_SIDE = 32767,
    GRID_MAX_CELLS = 1 << 27,
    GRID_MAX_BLOCKS = 65535,
    GRID_MAX_MEGABYTES = 400, /* of a file, and of what it inflates to */
    CERTAIN = 10000           /* chances count hundredths of a percent */
};

/* 0 where the file stores nothing, else an index into the grid's blocks. */
typedef uint16_t grid_cell;

/* Compared as bytes, so it has no padding and its strings come from grid_intern. */
typedef struct {
    const char *name;            /* with its states, sorted */
    const char *const *variants; /* its name in each of the file's palettes, if they differ */
    const char *data;            /* the fields of its marker, as source; or NULL */
    uint32_t color;              /* 0xRRGGBB, in files of colours */
    uint16_t left_out;           /* the chance that it is not placed */
    uint16_t only_over_air;
} grid_block;

/* A block entity or an entity. */
typedef struct {
    int32_t cell[3];
    double within[3]; /* where an entity stands in its cell, from 0 to 1 */
    const char *id;   /* or NULL */
    nbt data;
} grid_object;

typedef VECTOR(grid_object) grid_objects;

/* A zeroed grid is ready. */
typedef struct {
    int32_t size[3];
    grid_cell *cells;          /* x fastest, then z, then y */
    VECTOR(grid_block) blocks; /* the first is unused */
    grid_objects block_entities, entities;
    uint16_t *layers_left_out; /* the chance for each y, or NULL; those above then move down */
    size_t variant_count;
    bool of_colors;
    bool verbatim;              /* readers are to interpret nothing */
    VECTOR(const char *) notes; /* what could not be carried over */

    const char *failure;
    jmp_buf *escape;
    arena pool;
    map texts, block_numbers;
    buffer file, inflated, scratch;
    nbt_document document;
} voxel_grid;

void grid_free(voxel_grid *grid);

/* Runs `job`, which may end early through grid_fail. Returns NULL, or the failure. Everything
 * below that takes a changeable grid may fail, so jobs keep all their memory in it. */
const char *grid_try(voxel_grid *grid, void (*job)(voxel_grid *grid, const void *input),
                     const void *input);
_Noreturn void grid_fail(voxel_grid *grid, const char *format, ...) PRINTF_LIKE(2);
void grid_note(voxel_grid *grid, const char *format, ...) PRINTF_LIKE(2);

/* Fails past the limits, and otherwise returns the volume. */
size_t grid_check_size(voxel_grid *grid, const int64_t size[3]);
/* Makes the cells, all 0, and returns the volume. */
size_t grid_resize(voxel_grid *grid, const int64_t size[3]);
const char *grid_intern(voxel_grid *grid, const char *text);
/* Finds or adds the block. Its name must come from grid_block_name. */
grid_cell grid_add(voxel_grid *grid, grid_block block);
/* The one spelling of a block's text. */
const char *grid_block_name(voxel_grid *grid, const char *text);
grid_cell grid_add_named(voxel_grid *grid, const char *text);
block_text grid_block_parts(voxel_grid *grid, grid_cell cell);
/* One far outside the grid is left out, with a note. */
void grid_add_object(voxel_grid *grid, grid_objects *to, const double at[3], const char *id,
                     nbt data);
/* How many cells hold each block. The caller frees it. */
uint32_t *grid_census(const voxel_grid *grid);

static inline size_t grid_volume(const voxel_grid *grid) {
    return (size_t)grid->size[0] * grid->size[1] * grid->size[2];
}

static inline bool grid_holds(const voxel_grid *grid, int64_t x, int64_t y, int64_t z) {
    return x >= 0 && y >= 0 && z >= 0 && x < grid->size[0] && y < grid->size[1] &&
           z < grid->size[2];
}

static inline grid_cell *grid_at(const voxel_grid *grid, int32_t x, int32_t y, int32_t z) {
    return grid->cells + ((size_t)y * grid->size[2] + z) * grid->size[0] + x;
}

/* 0 outside the grid. */
static inline grid_cell grid_get(const voxel_grid *grid, int32_t x, int32_t y, int32_t z) {
    return grid_holds(grid, x, y, z) ? *grid_at(grid, x, y, z) : 0;
}

/* Whether a block or an id is `name`, with or without states and the namespace `minecraft`. */
bool is_vanilla(const char *text, const char *name);

#endif
