/* Value noise on a hashed lattice, with the engine's constants and its rounding. */
#include "runtime/bindings/luanti/native/noise.h"

#include <math.h>
#include <string.h>

static const uint32_t X_FACTOR = 1619, SECOND_FACTOR = 31337, THIRD_FACTOR = 52591,
                      SEED_FACTOR = 1013;
static const float STEEPEST_EASING = 1.875F;
static const int32_t NO_PLANE = INT32_MIN;

typedef float floats __attribute__((vector_size(16)));
typedef int32_t integers __attribute__((vector_size(16)));
typedef uint32_t keys __attribute__((vector_size(16)));

enum {
    LANES = sizeof(floats) / sizeof(float)
};

static floats lattice_values(keys key) {
    key &= INT32_MAX;
    key ^= key >> 13;
    key = (key * (key * key * 60493 + 19990303) + 1376312589) & INT32_MAX;
    return 1 - __builtin_convertvector((integers)key, floats) / (1 << 30);
}

/* A macro, to serve vectors too. */
#define EASE(t) ((t) * (t) * (t) * ((t) * (6 * (t)-15) + 10))

static int32_t round_down(float value) {
    return (int32_t)value - ((float)(int32_t)value > value);
}

static int32_t chunk_start(int32_t coordinate, int32_t chunk_size) {
    int32_t side = 16 * chunk_size, into = (coordinate + chunk_size / 2 * 16) % side;
    return coordinate - (into < 0 ? into + side : into);
}

/* Four octaves' way through their lattices. */
typedef struct {
    integers point;
    floats along, step;
} walker;

static walker walker_at(int32_t start, float spread, floats frequency) {
    floats position = (float)start / spread * frequency;
    integers point = __builtin_convertvector(position, integers);
    point += __builtin_convertvector(point, floats) > position; /* true is -1 */
    return (walker){point, position - __builtin_convertvector(point, floats), frequency / spread};
}

static void advance(walker *each) {
    each->along += each->step;
    integers crossed = each->along >= 1;
    each->along -= (floats)(crossed & (integers)(floats){1, 1, 1, 1});
    each->point -= crossed;
}

/* The engine steps through the lattice from each mapchunk's corner. Its rounding errors decide some
 * columns' height, so take the same steps. */
static void walk(lattice_axis *axes, const noise *of, int32_t first, int32_t chunk_size,
                 float spread) {
    int32_t start = chunk_start(first, chunk_size);
    float frequency = 1;
    /* Two walkers at once, since each step waits for the one before. */
    for (int octave = 0; octave < of->octaves; octave += 2 * LANES) {
        walker walkers[2];
        for (int half = 0; half < 2; half++) {
            floats frequencies;
            for (int lane = 0; lane < LANES; lane++) {
                frequencies[lane] = frequency;
                frequency *= octave + half * LANES + lane + 1 < of->octaves ? of->lacunarity : 1;
            }
            walkers[half] = walker_at(start, spread, frequencies);
        }
        for (int32_t i = start; i < first; i++) {
            advance(&walkers[0]);
            advance(&walkers[1]);
        }
        for (int half = 0; half < 2; half++) {
            walker each = walkers[half];
            for (int32_t i = 0; i < PATCH_SIDE; i++, advance(&each)) {
                floats weight = of->eased ? EASE(each.along) : each.along;
                for (int lane = 0; lane < LANES; lane++) {
                    axes[octave + half * LANES + lane].point[i] = each.point[lane];
                    axes[octave + half * LANES + lane].weight[i] = weight[lane];
                }
            }
        }
    }
}

static const lattice_axis *kept_walk(lattice_walk *kept, const noise *of, int32_t first,
                                     int32_t chunk_size, float spread) {
    lattice_walk *own = &kept[(uint32_t)first / PATCH_SIDE % KEPT_WALKS];
    if (!own->known || own->first != first)
        walk(own->octaves, of, first, chunk_size, spread);
    own->known = true;
    own->first = first;
    return own->octaves;
}

static noise_field open_field(noise *of, const patch *at, float z_spread) {
    return (noise_field){of, kept_walk(of->along_x, of, at->x, at->chunk_size, of->spread[0]),
                         kept_walk(of->along_z, of, at->z, at->chunk_size, z_spread)};
}

/* A value for each column of a patch's row. */
typedef struct {
    floats half[2];
} row_values;

/* Fills in the values along two neighbouring lattice lines. */
static inline void fill_lines(const lattice_axis *x, uint32_t key, uint32_t z_factor,
                              row_values *near, row_values *far) {
    const keys corners = {0, X_FACTOR, z_factor, z_factor + X_FACTOR};
    row_values weights;
    memcpy(&weights, x->weight, sizeof weights);
    floats at = lattice_values(corners + key + X_FACTOR * (uint32_t)x->point[0]);
    for (int i = 0; i < 2; i++) {
        near->half[i] = at[0] + (at[1] - at[0]) * weights.half[i];
        far->half[i] = at[2] + (at[3] - at[2]) * weights.half[i];
    }
    /* Seldom does a patch reach into further cells of the lattice. */
    for (int i = 1; x->point[0] != x->point[PATCH_SIDE - 1] && i < PATCH_SIDE; i++) {
        if (x->point[i] != x->point[i - 1])
            at = lattice_values(corners + key + X_FACTOR * (uint32_t)x->point[i]);
        near->half[i / LANES][i % LANES] = at[0] + (at[1] - at[0]) * x->weight[i];
        far->half[i / LANES][i % LANES] = at[2] + (at[3] - at[2]) * x->weight[i];
    }
}

static void fill_plane(const noise_field *field, int octave, uint32_t key, uint32_t z_factor,
                       float *restrict out) {
    const lattice_axis *x = &field->x[octave], *z = &field->z[octave];
    row_values near, far;
    key += SEED_FACTOR * (field->of->seed + octave);
    for (int row = 0; row < PATCH_SIDE; row++) {
        if (!row || z->point[row] != z->point[row - 1])
            fill_lines(x, key + z_factor * (uint32_t)z->point[row], z_factor, &near, &far);
        for (int i = 0; i < 2; i++, out += LANES) {
            floats values = near.half[i] + (far.half[i] - near.half[i]) * z->weight[row];
            memcpy(out, &values, sizeof values);
        }
    }
}

void noise_2d(noise *of, const patch *at, const float *persistence, float *restrict out) {
    noise_field field = open_field(of, at, of->spread[1]);
    float gain[PATCH_AREA], plane[PATCH_AREA];
    for (int i = 0; i < PATCH_AREA; i++) {
        gain[i] = 1;
        out[i] = 0;
    }
    for (int octave = 0; octave < of->octaves; octave++) {
        fill_plane(&field, octave, 0, SECOND_FACTOR, plane);
        for (int i = 0; i < PATCH_AREA; i++) {
            out[i] += gain[i] * (of->absolute ? fabsf(plane[i]) : plane[i]);
            gain[i] *= persistence ? persistence[i] : of->persistence;
        }
    }
    for (int i = 0; i < PATCH_AREA; i++)
        out[i] = out[i] * of->scale + of->offset;
}

void noise_shaft_open(noise_shaft *shaft, noise *of, const patch *at) {
    shaft->field = open_field(of, at, of->spread[2]);
    float frequency = 1, gain = of->scale;
    for (int i = 0; i < of->octaves; i++) {
        shaft->octaves[i].frequency = frequency;
        shaft->octaves[i].gain = gain;
        shaft->octaves[i].y = NO_PLANE;
        frequency *= of->lacunarity;
        gain *= of->persistence;
    }
    shaft->spare[of->octaves] = 0;
    for (int i = of->octaves - 1; i >= 0; i--)
        shaft->spare[i] = shaft->spare[i + 1] + fabsf(shaft->octaves[i].gain);
}

float noise_add_octave(noise_shaft *shaft, int index, int32_t y, float *restrict value,
                       float *restrict rise) {
    const noise *of = shaft->field.of;
    noise_octave *octave = &shaft->octaves[index];
    float position = (float)y / of->spread[1] * octave->frequency;
    int32_t point = round_down(position);
    for (int32_t plane = point; plane <= point + 1; plane++) {
        if (plane != octave->y && plane != octave->y + 1)
            fill_plane(&shaft->field, index, SECOND_FACTOR * (uint32_t)plane, THIRD_FACTOR,
                       octave->planes[plane & 1]);
    }
    octave->y = point;
    const float *below = octave->planes[point & 1], *above = octave->planes[~point & 1];
    float along = position - (float)point, weight = of->eased ? EASE(along) : along;
    float period = of->spread[1] / octave->frequency, gain = octave->gain, slope = gain / period;
    bool absolute = of->absolute, linear = !of->eased && !absolute;
    for (int i = 0; i < PATCH_AREA; i++) {
        float change = above[i] - below[i];
        float own = below[i] + change * weight;
        value[i] += gain * (absolute ? fabsf(own) : own);
        rise[i] += linear ? -change * slope : STEEPEST_EASING * fabsf(change * slope);
    }
    return along * period;
}
