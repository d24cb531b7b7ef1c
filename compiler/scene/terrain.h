/* The bare terrains that stand in for an engine's: hills, a flat plain, or a height map. */
#ifndef SCENE_TERRAIN_H
#define SCENE_TERRAIN_H

#include "structvm.h"

typedef enum {
    BIOME_PLAINS,
    BIOME_FOREST,
    BIOME_TAIGA,
    BIOME_TUNDRA,
    BIOME_DESERT,
    BIOME_SAVANNA,
    BIOME_JUNGLE,
    BIOME_SWAMP,
    BIOME_MOUNTAINS,
    BIOME_BEACH,
    BIOME_OCEAN,
    BIOME_COUNT
} terrain_biome;

typedef enum {
    GROUND_AIR,
    GROUND_WATER,
    GROUND_STONE,
    GROUND_DIRT,
    GROUND_GRASS,
    GROUND_SAND,
    GROUND_SANDSTONE,
    GROUND_SNOW,
    GROUND_COUNT
} ground_kind;

extern const char *const terrain_biome_names[BIOME_COUNT];
/* The portable blocks that the kinds of ground are. */
extern const char *const ground_names[GROUND_COUNT];

typedef enum {
    TERRAIN_HILLS,
    TERRAIN_FLAT,
    TERRAIN_IMAGE
} terrain_kind;

/* Threads may share one. */
typedef struct {
    terrain_kind kind;
    uint64_t seed;
    int32_t sea_level, min_y, max_y;
    const char *biome; /* of every column; NULL: the terrain's own */
    int32_t flat_height;
    uint16_t *pixels;
    uint32_t image_width, image_depth;
} terrain;

/* Hills with seed 0, the sea at 63, and y from -64 to 319. */
terrain terrain_default(void);
/* Takes heights from a grey PNG. On false the error says why, without the file's name. */
bool terrain_load_image(terrain *ground, const char *path, stvm_error *error);
void terrain_free(terrain *ground);

/* HEIGHT, and unless `biomes` is NULL a terrain_biome, for `count` columns eastward from (x, z). */
void terrain_row(const terrain *ground, int32_t x, int32_t z, int32_t count, int32_t *heights,
                 uint8_t *biomes);
/* What lies at y in a column of that height and biome. */
ground_kind terrain_ground(const terrain *ground, int32_t height, terrain_biome biome, int32_t y);
/* The colour, 0xRRGGBB, in which previews show it. */
uint32_t ground_color(ground_kind kind, terrain_biome biome);

#endif
