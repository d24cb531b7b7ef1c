/* The built-in landscape. */
#ifndef SCENE_HILLS_H
#define SCENE_HILLS_H

#include "compiler/scene/terrain.h"

enum {
    HILLS_SOIL_DEPTH = 4,
    HILLS_SNOW_LINE = 132
};

/* As terrain_row. */
void hills_row(const terrain *ground, int32_t x, int32_t z, int32_t count, int32_t *heights,
               uint8_t *biomes);

#endif
