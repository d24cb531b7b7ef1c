/* Value noise on a hashed lattice, with the engine's constants and its rounding. */
#include "runtime/bindings/luanti/native/noise.h"

#include <math.h>

static const uint32_t X_FACTOR = 1619, SECOND_FACTOR = 31337, THIRD_FACTOR = 52591,
                      SEED_FACTOR = 1013;
static const float STEEPEST_EASING = 1.875F;
static const int32_t NO_PLANE = INT32_MIN;

static float lattice_value(uint32_t key) {
    key &= INT32_MAX;
    key ^= key >> 13;
    key = (key * (key * key * 60493 + 19990303) + 1376312589) & INT32_MAX;
    return 1 - (float)(int32_t)key / (1 << 30);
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

typedef float floats __attribute__((vector_size(16)));
typedef int32_t integers __attribute__((vector_size(16)));

enum {
    LANES = sizeof(floats) / sizeof(float)
};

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
 * columns' height, so take the same steps. The patch lies within one mapchunk. */
static void walk(lattice_axis *axes, const noise *of, int32_t first, int32_t count,
                 int32_t chunk_size, float spread) {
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
            for (int32_t i = 0; i < count; i++, advance(&each)) {
                floats weight = of->eased ? EASE(each.along) : each.along;
                for (int lane = 0; lane < LANES; lane++) {
                    axes[octave + half * LANES + lane].point[i] = each.point[lane];
                    axes[octave + half * LANES + lane].weight[i] = weight[lane];
                }
            }
        }
    }
}

static void fill_row(const lattice_axis *x, int32_t width, uint32_t key, float *restrict out) {
    float low = 0, high = 0;
    for (int i = 0; i < width; i++) {
        if (!i || x->point[i] != x->point[i - 1]) {
            low = lattice_value(key + X_FACTOR * (uint32_t)x->point[i]);
            high = lattice_value(key + X_FACTOR * ((uint32_t)x->point[i] + 1));
        }
        out[i] = low + (high - low) * x->weight[i];
    }
}

static void fill_plane(const noise_field *field, int octave, uint32_t key, uint32_t z_factor,
                       float *restrict out) {
    const lattice_axis *x = &field->x[octave], *z = &field->z[octave];
    int32_t width = field->at->width;
    float near[PATCH_SIDE], far[PATCH_SIDE];
    key += SEED_FACTOR * (field->of->seed + octave);
    for (int32_t row = 0; row < field->at->depth; row++) {
        if (!row || z->point[row] != z->point[row - 1]) {
            fill_row(x, width, key + z_factor * (uint32_t)z->point[row], near);
            fill_row(x, width, key + z_factor * ((uint32_t)z->point[row] + 1), far);
        }
        for (int32_t i = 0; i < width; i++)
            out[row * width + i] = near[i] + (far[i] - near[i]) * z->weight[row];
    }
}

static void open_field(noise_field *field, const noise *of, const patch *at, float z_spread) {
    field->of = of;
    field->at = at;
    walk(field->x, of, at->x, at->width, at->chunk_size, of->spread[0]);
    walk(field->z, of, at->z, at->depth, at->chunk_size, z_spread);
}

void noise_2d(const noise *of, const patch *at, const float *persistence, float *restrict out) {
    noise_field field;
    open_field(&field, of, at, of->spread[1]);
    float gain[PATCH_AREA], plane[PATCH_AREA];
    int32_t count = at->width * at->depth;
    for (int32_t i = 0; i < count; i++) {
        gain[i] = 1;
        out[i] = 0;
    }
    for (int octave = 0; octave < of->octaves; octave++) {
        fill_plane(&field, octave, 0, SECOND_FACTOR, plane);
        for (int32_t i = 0; i < count; i++) {
            out[i] += gain[i] * (of->absolute ? fabsf(plane[i]) : plane[i]);
            gain[i] *= persistence ? persistence[i] : of->persistence;
        }
    }
    for (int32_t i = 0; i < count; i++)
        out[i] = out[i] * of->scale + of->offset;
}

void noise_shaft_open(noise_shaft *shaft, const noise *of, const patch *at) {
    open_field(&shaft->field, of, at, of->spread[2]);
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
    int32_t point = round_down(position), count = shaft->field.at->width * shaft->field.at->depth;
    if (octave->y != point) {
        uint32_t key = SECOND_FACTOR * (uint32_t)point;
        fill_plane(&shaft->field, index, key, THIRD_FACTOR, octave->below);
        fill_plane(&shaft->field, index, key + SECOND_FACTOR, THIRD_FACTOR, octave->above);
        octave->y = point;
    }
    float along = position - (float)point, weight = of->eased ? EASE(along) : along;
    float period = of->spread[1] / octave->frequency, gain = octave->gain, slope = gain / period;
    bool absolute = of->absolute, linear = !of->eased && !absolute;
    for (int32_t i = 0; i < count; i++) {
        float change = octave->above[i] - octave->below[i];
        float own = octave->below[i] + change * weight;
        value[i] += gain * (absolute ? fabsf(own) : own);
        rise[i] += linear ? -change * slope : STEEPEST_EASING * fabsf(change * slope);
    }
    return along * period;
}
