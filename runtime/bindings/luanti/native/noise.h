/* The values of Luanti's noise maps over a small patch of columns. The engine's Lua interface to
 * them costs as much as generating the terrain again. */
#ifndef LUANTI_NOISE_H
#define LUANTI_NOISE_H

#include <stdbool.h>
#include <stdint.h>

enum {
    PATCH_SIDE = 8,
    PATCH_AREA = PATCH_SIDE * PATCH_SIDE,
    MAX_OCTAVES = 16,
    KEPT_WALKS = 16
};

/* Its corner is at multiples of PATCH_SIDE, so it lies in one mapchunk. Values go row by row. */
typedef struct {
    int32_t x, z;
    int32_t chunk_size; /* in mapblocks */
} patch;

/* Where a patch's columns lie among one octave's lattice points, along one axis. */
typedef struct {
    int32_t point[PATCH_SIDE];
    float weight[PATCH_SIDE];
} lattice_axis;

typedef struct {
    bool known;
    int32_t first;
    lattice_axis octaves[MAX_OCTAVES];
} lattice_walk;

typedef struct {
    float offset, scale, persistence, lacunarity;
    float spread[3];
    uint32_t seed; /* the world's plus its own */
    int octaves;
    bool eased, absolute;
    /* Patches in a line share these. They start zeroed. */
    lattice_walk along_x[KEPT_WALKS], along_z[KEPT_WALKS];
} noise;

typedef struct {
    const noise *of;
    const lattice_axis *x, *z; /* by octave */
} noise_field;

typedef struct {
    float frequency, gain;
    int32_t y;                   /* of the lattice plane below */
    float planes[2][PATCH_AREA]; /* by whether their y is odd */
} noise_octave;

/* A 3D noise above a patch. Each octave keeps the lattice planes around the last y asked for. */
typedef struct {
    noise_field field;
    noise_octave octaves[MAX_OCTAVES];
    float spare[MAX_OCTAVES + 1]; /* the most that the octaves from this one on can add */
} noise_shaft;

/* `persistence`, unless NULL, replaces the noise's own in each column. */
void noise_2d(noise *of, const patch *at, const float *persistence, float *out);

/* It is valid until the noise is used for another patch. */
void noise_shaft_open(noise_shaft *shaft, noise *of, const patch *at);
/* Adds an octave's share at y to `value`, and to `rise` the most that this gains with each node of
 * descent. Gives the length of descent for which that holds. The noise's offset is the caller's. */
float noise_add_octave(noise_shaft *shaft, int index, int32_t y, float *value, float *rise);

#endif
