/* Prepares a scene for drawing. */
#include "compiler/preview/diorama.h"

#include <math.h>
#include <stdlib.h>

#define NO_RANGE ((y_range){INT16_MAX, INT16_MIN})

enum {
    PLINTH_HEIGHT = 3
};

static int16_t to_y(int64_t y) {
    return larger(smaller(y, INT16_MAX), INT16_MIN);
}

static void widen(y_range *range, int32_t low, int32_t high) {
    if (low <= high)
        *range = (y_range){to_y(smaller(range->low, low)), to_y(larger(range->high, high))};
}

/* Dark blocks would lose their form in the shade. */
static uint32_t brightened(uint32_t color) {
    uint32_t result = 0;
    for (int shift = 0; shift < 24; shift += 8)
        result |= (uint32_t)lrint(255 * pow(0.02 + 0.98 * (color >> shift & 255) / 255, 0.86))
                  << shift;
    return result;
}

static block_shape shape_of_ground(ground_kind kind, terrain_biome biome) {
    const char *shape = kind == GROUND_AIR ? "none" : kind == GROUND_WATER ? "liquid" : "cube";
    return shape_of_block(
        &(stvm_block){ground_names[kind], "", shape, .color = ground_color(kind, biome)});
}

static void prepare_looks(diorama *land) {
    const stvm_contents *contents = land->view->contents;
    land->first_ground = contents->block_count + 1;
    size_t count = land->first_ground + GROUND_COUNT * BIOME_COUNT;
    land->shapes = must_calloc(count, sizeof *land->shapes);
    land->fills = must_calloc(count, 1);
    for (uint32_t i = 0; i < contents->block_count; i++) {
        stvm_block block = contents->blocks[i];
        block.color = brightened(block.color);
        land->shapes[i + 1] = shape_of_block(&block);
    }
    for (int kind = 0; kind < GROUND_COUNT; kind++)
        for (int biome = 0; biome < BIOME_COUNT; biome++)
            land->shapes[ground_id(land, kind, biome)] = shape_of_ground(kind, biome);
    for (size_t id = 0; id < count; id++) {
        const block_shape *shape = &land->shapes[id];
        if (shape->count && !shape->cube)
            land->fills[id] = FILL_PARTIAL;
        else if (shape->count)
            land->fills[id] = shape->boxes[0].finish >= FINISH_GLASS ? FILL_CLEAR : FILL_OPAQUE;
    }
}

static void survey_ground(diorama *land) {
    const terrain *ground = land->view->ground;
    int32_t *heights = must_calloc(land->width, sizeof *heights);
    uint8_t *biomes = must_calloc(land->width, 1);
    column *next = land->columns;
    for (int32_t z = 0; z < land->depth; z++) {
        if (land->with_terrain)
            terrain_row(ground, land->x0, land->z0 + z, land->width, heights, biomes);
        for (int32_t x = 0; x < land->width; x++, next++) {
            *next = (column){INT16_MIN, INT16_MIN, INT16_MIN, NO_RANGE, INT16_MIN, biomes[x], 0};
            if (!land->with_terrain)
                continue;
            next->natural = to_y(heights[x]);
            next->ground_top = to_y(larger(smaller(heights[x], ground->max_y + 1), ground->min_y));
            next->water_top = to_y(larger(next->ground_top, ground->sea_level));
        }
    }
    free(heights);
    free(biomes);
}

static void survey_section(diorama *land, const scene_section *section) {
    for (int i = 0; i < SECTION_CELLS; i++) {
        scene_cell cell = section->cells[i];
        if (!cell)
            continue;
        int32_t x = section->origin[0] + (i & 15) - land->x0, y = section->origin[1] + (i >> 8);
        int32_t z = section->origin[2] + (i >> 4 & 15) - land->z0;
        if (x < 0 || z < 0 || x >= land->width || z >= land->depth)
            continue;
        column *here = &land->columns[(size_t)z * land->width + x];
        widen(&here->written, y, y);
        if (land->fills[cell] && y <= land->cut && y > here->highest_visible)
            here->highest_visible = to_y(y);
    }
}

static void cut_columns(diorama *land) {
    int32_t lowest = INT16_MAX;
    column *end = land->columns + (size_t)land->width * land->depth;
    for (column *here = land->columns; here < end; here++) {
        here->ground_top = smaller(here->ground_top, land->cut + 1);
        here->water_top = smaller(here->water_top, land->cut + 1);
        here->written.high = smaller(here->written.high, land->cut);
        lowest = smaller(lowest, smaller(here->ground_top, here->written.low));
    }
    land->base = to_y(lowest - PLINTH_HEIGHT);
}

/* A face shows only where a cell differs from its neighbour, so the tile's rim counts too. */
static tile survey_tile(const diorama *land, int32_t x0, int32_t z0) {
    tile found = {NO_RANGE, NO_RANGE, NO_RANGE, NO_RANGE};
    y_range surface = NO_RANGE;
    bool wet = false;
    for (int32_t z = z0 - 1; z <= z0 + TILE_SIZE; z++)
        for (int32_t x = x0 - 1; x <= x0 + TILE_SIZE; x++) {
            if (x < 0 || z < 0 || x >= land->width || z >= land->depth) {
                widen(&found.ground, land->base, land->base);
                widen(&surface, land->base, land->base);
                continue;
            }
            const column *here = &land->columns[(size_t)z * land->width + x];
            widen(&found.ground, here->ground_top - 1, here->ground_top - 1);
            widen(&surface, here->water_top - 1, here->water_top - 1);
            wet |= here->water_top > here->ground_top;
            if (here->written.low <= here->written.high)
                widen(&found.built, here->written.low - 1, here->written.high);
        }
    if (wet)
        found.water = surface;
    if (!land->with_terrain)
        found.ground = NO_RANGE;
    found.all = found.ground;
    widen(&found.all, found.water.low, found.water.high);
    widen(&found.all, found.built.low, found.built.high);
    return found;
}

diorama diorama_new(const scene *view, stvm_box area, bool with_terrain, int32_t cut,
                    const double viewer[3]) {
    diorama land = {.view = view,
                    .with_terrain = with_terrain,
                    .x0 = area.min[0],
                    .z0 = area.min[2],
                    .width = box_length(area, 0),
                    .depth = box_length(area, 2),
                    .cut = cut};
    land.columns = must_calloc((size_t)land.width * land.depth + 1, sizeof *land.columns);
    prepare_looks(&land);
    survey_ground(&land);
    for (size_t i = 0; i < view->sections.count; i++)
        survey_section(&land, view->sections.items[i]);
    land.excavated = with_terrain && excavate(&land, viewer);
    cut_columns(&land);

    land.tiles_across = (land.width + TILE_SIZE - 1) / TILE_SIZE;
    land.tiles_down = (land.depth + TILE_SIZE - 1) / TILE_SIZE;
    land.tiles = must_calloc((size_t)land.tiles_across * land.tiles_down + 1, sizeof *land.tiles);
    for (int32_t z = 0; z < land.tiles_down; z++)
        for (int32_t x = 0; x < land.tiles_across; x++)
            land.tiles[z * land.tiles_across + x] =
                survey_tile(&land, x * TILE_SIZE, z * TILE_SIZE);
    return land;
}

void diorama_free(diorama *land) {
    free(land->columns);
    free(land->tiles);
    free(land->shapes);
    free(land->fills);
}
