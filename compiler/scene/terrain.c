/* Columns of the three terrains, and their soil. */
#include "compiler/scene/terrain.h"

#include <stdlib.h>
#include <string.h>

#include "compiler/scene/box.h"
#include "compiler/scene/hills.h"

const char *const terrain_biome_names[BIOME_COUNT] = {"plains",    "forest",  "taiga",  "tundra",
                                                      "desert",    "savanna", "jungle", "swamp",
                                                      "mountains", "beach",   "ocean"};

const char *const ground_names[GROUND_COUNT] = {"AIR",   "WATER", "STONE",     "DIRT",
                                                "GRASS", "SAND",  "SANDSTONE", "SNOW_BLOCK"};

terrain terrain_default(void) {
    return (terrain){.kind = TERRAIN_HILLS, .sea_level = 63, .min_y = -64, .max_y = 319};
}

void terrain_free(terrain *ground) {
    free(ground->pixels);
    ground->pixels = NULL;
}

static uint32_t wrap(int32_t value, uint32_t size) {
    return value - divide_down(value, size) * size;
}

static void image_row(const terrain *ground, int32_t x, int32_t z, int32_t count, int32_t *out) {
    uint32_t width = ground->image_width, column = wrap(x, width);
    const uint16_t *row = ground->pixels + (size_t)wrap(z, ground->image_depth) * width;
    for (int32_t i = 0; i < count; i++) {
        out[i] = row[column];
        column = column + 1 == width ? 0 : column + 1;
    }
}

/* A biome that the hills do not know looks like plains. */
static terrain_biome fixed_biome(const terrain *ground) {
    for (int biome = 0; ground->biome && biome < BIOME_COUNT; biome++)
        if (!strcmp(ground->biome, terrain_biome_names[biome]))
            return biome;
    return BIOME_PLAINS;
}

void terrain_row(const terrain *ground, int32_t x, int32_t z, int32_t count, int32_t *heights,
                 uint8_t *biomes) {
    bool own_biomes = ground->kind == TERRAIN_HILLS && !ground->biome;
    if (ground->kind == TERRAIN_HILLS)
        hills_row(ground, x, z, count, heights, own_biomes ? biomes : NULL);
    else if (ground->kind == TERRAIN_IMAGE)
        image_row(ground, x, z, count, heights);
    else
        for (int32_t i = 0; i < count; i++)
            heights[i] = ground->flat_height;
    if (biomes && !own_biomes)
        memset(biomes, (int)fixed_biome(ground), count);
}

ground_kind terrain_ground(const terrain *ground, int32_t height, terrain_biome biome, int32_t y) {
    if (y >= height)
        return y < ground->sea_level ? GROUND_WATER : GROUND_AIR;
    int32_t depth = height - 1 - y;
    if (ground->kind != TERRAIN_HILLS || depth >= HILLS_SOIL_DEPTH)
        return GROUND_STONE;
    if (biome == BIOME_DESERT || biome == BIOME_BEACH || biome == BIOME_OCEAN)
        return depth < HILLS_SOIL_DEPTH - 1 ? GROUND_SAND : GROUND_SANDSTONE;
    if (biome == BIOME_MOUNTAINS)
        return !depth && height >= HILLS_SNOW_LINE ? GROUND_SNOW : GROUND_STONE;
    if (depth || height < ground->sea_level)
        return GROUND_DIRT;
    return biome == BIOME_TUNDRA ? GROUND_SNOW : GROUND_GRASS;
}

/* The stone is pale and warm, so that grey masonry stands out against it. */
uint32_t ground_color(ground_kind kind, terrain_biome biome) {
    static const uint32_t colors[GROUND_COUNT] = {
        [GROUND_WATER] = 0x2f7fc1, [GROUND_STONE] = 0xc6bba8,     [GROUND_DIRT] = 0x94704c,
        [GROUND_GRASS] = 0x80b356, [GROUND_SANDSTONE] = 0xcfba86, [GROUND_SAND] = 0xe2d3a2,
        [GROUND_SNOW] = 0xf0f4f8};
    static const uint32_t grass[BIOME_COUNT] = {[BIOME_FOREST] = 0x63a04b,
                                                [BIOME_TAIGA] = 0x669b6e,
                                                [BIOME_SAVANNA] = 0xb0b25c,
                                                [BIOME_JUNGLE] = 0x48a03c,
                                                [BIOME_SWAMP] = 0x687f48};
    return kind == GROUND_GRASS && grass[biome] ? grass[biome] : colors[kind];
}
