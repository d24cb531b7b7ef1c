/* The values of Luanti's noise maps over a small patch of columns. The engine's Lua interface to
 * them costs as much as generating the terrain again. */
#ifndef LUANTI_NOISE_H
#define LUANTI_NOISE_H

#include <stdbool.h>
#include <stdint.h>

enum {
    PATCH_SIDE = 8,
    PATCH_AREA = PATCH_SIDE * PATCH_SIDE,
    MAX_OCTAVES = 16
};

typedef struct {
    float offset, scale, persistence, lacunarity;
    float spread[3];
    uint32_t seed; /* the world's plus its own */
    int octaves;
    bool eased, absolute;
} noise;

/* At most PATCH_SIDE each way. Its values are stored row by row. */
typedef struct {
    int32_t x, z, width, depth;
    int32_t chunk_size; /* in mapblocks */
} patch;

/* Where the columns lie among one octave's lattice points, along one axis. */
typedef struct {
    int32_t point[PATCH_SIDE];
    float weight[PATCH_SIDE];
} lattice_axis;

typedef struct {
    const noise *of;
    const patch *at;
    lattice_axis x[MAX_OCTAVES], z[MAX_OCTAVES];
} noise_field;

typedef struct {
    float frequency, gain;
    int32_t y; /* of the lattice plane `below` */
    float below[PATCH_AREA], above[PATCH_AREA];
} noise_octave;

/* A 3D noise above a patch. Each octave keeps the lattice planes around the last y asked for. */
typedef struct {
    noise_field field;
    noise_octave octaves[MAX_OCTAVES];
    float spare[MAX_OCTAVES + 1]; /* the most that the octaves from this one on can add */
} noise_shaft;

/* `persistence`, unless NULL, replaces the noise's own in each column. */
void noise_2d(const noise *of, const patch *at, const float *persistence, float *out);

void noise_shaft_open(noise_shaft *shaft, const noise *of, const patch *at);
/* Adds an octave's share at y to `value`, and to `rise` the most that this gains with each node of
 * descent. Gives the length of descent for which that holds. The noise's offset is the caller's. */
float noise_add_octave(noise_shaft *shaft, int index, int32_t y, float *value, float *rise);

#endif
