/* What structures wrote in some part of a world, kept sparsely, for pictures and exports. */
#ifndef SCENE_SCENE_H
#define SCENE_SCENE_H

#include "compiler/scene/box.h"
#include "compiler/scene/terrain.h"
#include "compiler/support/map.h"

/* 0 where no structure wrote, else 1 + an index into the scene's blocks. AIR is a block. Of blocks
 * with equal names only the first is used. */
typedef uint16_t scene_cell;

enum {
    SECTION_SIZE = 16,
    SECTION_CELLS = SECTION_SIZE * SECTION_SIZE * SECTION_SIZE,
    SCENE_MAX_SECTIONS = 131072, /* 1 GB */
    SCENE_MAX_BLOCKS = 65000
};

/* A cube with at least one written cell. */
typedef struct {
    int32_t origin[3];               /* multiples of SECTION_SIZE */
    scene_cell cells[SECTION_CELLS]; /* by section_index */
} scene_section;

/* Of a cell in world coordinates: x runs fastest, then z, then y. */
static inline int section_index(int32_t x, int32_t y, int32_t z) {
    return (y & 15) << 8 | (z & 15) << 4 | (x & 15);
}

/* Start one with scene_new. It borrows from the program and the terrain, so free it first. */
typedef struct {
    const stvm_contents *contents; /* blocks, target, handedness */
    const terrain *ground;         /* with the seed; NULL for none */
    const char *title;             /* the structure's name, or the file's */
    bool single;                   /* one instance, not an area */
    int32_t origin[3];             /* of that instance */
    stvm_box area;   /* the part of the world to show: what was asked for, or a margin around one */
    stvm_box bounds; /* the tightest box around the written cells; may be empty */
    uint64_t cell_count;

    /* After scene_finish these are in a fixed order, whatever the chunks were. */
    VECTOR(scene_section *) sections; /* by y, z, x */
    VECTOR(stvm_marker) markers;      /* by y, z, x, kind, data */
    VECTOR(stvm_zone) zones;
    VECTOR(stvm_room) rooms; /* of all instances; `parent` and `to` are indices into it */

    map section_at;
    arena pool;
} scene;

scene scene_new(const stvm_contents *contents, const terrain *ground, stvm_box area);
void scene_free(scene *view);

/* Writes the cells that are not 0, eastward from `start`. False past SCENE_MAX_SECTIONS. */
bool scene_put_row(scene *view, const int32_t start[3], const scene_cell *cells, size_t count);
bool scene_put(scene *view, int32_t x, int32_t y, int32_t z, scene_cell cell);
/* These copy all but the strings. */
void scene_add_marker(scene *view, const stvm_marker *marker);
void scene_add_zone(scene *view, const stvm_zone *zone);
void scene_add_rooms(scene *view, const stvm_report *report);
void scene_finish(scene *view);

/* The section that holds the cell, or NULL. */
const scene_section *scene_section_at(const scene *view, int32_t x, int32_t y, int32_t z);
scene_cell scene_get(const scene *view, int32_t x, int32_t y, int32_t z);
/* `count` cells eastward from (x, y, z); far faster than one at a time. */
void scene_get_row(const scene *view, int32_t x, int32_t y, int32_t z, size_t count,
                   scene_cell *out);

#endif
