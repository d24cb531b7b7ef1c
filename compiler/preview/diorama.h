/* The block of land that a picture shows: its columns, after cutting and digging, and the look of
 * every block and kind of ground in it. Here x and z count from the corner of the area. */
#ifndef PREVIEW_DIORAMA_H
#define PREVIEW_DIORAMA_H

#include "compiler/preview/shapes.h"
#include "compiler/scene/scene.h"

enum {
    TILE_SIZE = 16
};

/* Empty when low exceeds high. */
typedef struct {
    int16_t low, high;
} y_range;

typedef struct {
    int16_t natural;    /* HEIGHT */
    int16_t ground_top; /* the first cell above what is left of the ground */
    int16_t water_top;  /* the same with its water */
    y_range written;
    int16_t highest_visible; /* of the written cells that are not air */
    uint8_t biome;
    uint8_t mark; /* for excavation */
} column;

/* The layers of a tile in which faces can show. */
typedef struct {
    y_range ground, water, built, all;
} tile;

/* What a face needs to know of its neighbour. */
typedef enum {
    FILL_EMPTY,
    FILL_PARTIAL,
    FILL_CLEAR,
    FILL_OPAQUE
} cell_fill;

typedef struct {
    const scene *view;
    bool with_terrain;
    bool excavated;
    int32_t x0, z0, width, depth;
    int32_t base; /* the lowest layer of ground */
    int32_t cut;  /* the highest layer of anything */
    column *columns;
    tile *tiles;
    int32_t tiles_across, tiles_down;
    /* By scene_cell, and from first_ground on by ground_id. */
    block_shape *shapes;
    uint8_t *fills;
    scene_cell first_ground;
} diorama;

static inline scene_cell ground_id(const diorama *land, ground_kind kind, terrain_biome biome) {
    return land->first_ground + kind * BIOME_COUNT + biome;
}

/* `viewer` points from the land to the eye. */
diorama diorama_new(const scene *view, stvm_box area, bool with_terrain, int32_t cut,
                    const double viewer[3]);
void diorama_free(diorama *land);

/* Digs away the ground that hides buried structures from the viewer. Says whether there was any. */
bool excavate(diorama *land, const double viewer[3]);

#endif
