/* The height of the bare ground in the mapgens v7 and flat, from their settings alone. */
#ifndef LUANTI_GROUND_H
#define LUANTI_GROUND_H

#include "runtime/bindings/luanti/native/noise.h"

typedef struct {
    bool mountains, ridges;
    int32_t mount_zero_level;
    noise terrain_base, terrain_alt, terrain_persist, height_select;
    noise mount_height, mountain, ridge_uwater, ridge;
} v7_settings;

typedef struct {
    bool hills, lakes;
    int32_t ground_level;
    float hill_threshold, hill_steepness, lake_threshold, lake_steepness;
    noise terrain;
} flat_settings;

typedef struct {
    enum {
        MAPGEN_OTHER,
        MAPGEN_V7,
        MAPGEN_FLAT
    } kind;
    int32_t chunk_size, water_level;
    v7_settings v7;
    flat_settings flat;
    /* Callers often ask for the same column again, or the next. Zeroed, there is none. */
    patch last;
    int32_t last_tops[PATCH_AREA];
} mapgen;

/* As stvm_columns_fn: the cell above each column's highest stone, leaving floatlands aside. */
void ground_heights(mapgen *of, int32_t x0, int32_t z0, int32_t width, int32_t depth, int32_t *out);

#endif
