/* Seas, plains, hills and mountains from gradient noise. All of it is integer arithmetic, so a seed
 * gives the same land on every machine. */
#include "compiler/scene/hills.h"

#include <stdlib.h>

#include "compiler/scene/box.h"
#include "compiler/support/memory.h"

/* Fractions have 12 bits, and heights on their way to whole blocks have 4. */
enum {
    BITS = 12,
    ONE = 1 << BITS,
    BLOCK = 16,
    SHORE = 63 * BLOCK,
    BATCH = 64
};

/* Around column 0,0 the land is a meadow, which eases into the rest between these radii. */
enum {
    MEADOW_RADIUS = 72,
    WILD_RADIUS = 240,
    MEADOW_HEIGHT = 69 * BLOCK
};

typedef enum {
    FIELD_LAND,
    FIELD_ROLL,
    FIELD_RELIEF,
    FIELD_RIDGE,
    FIELD_WARMTH,
    FIELD_WETNESS,
    FIELD_COUNT,
    HEIGHT_FIELDS = FIELD_WARMTH
} field;

/* Each field is a sum of octaves: a period of 2^shift blocks, and a weight in sixteenths. */
static const struct {
    field adds_to;
    int shift, weight;
} octaves[] = {
    {FIELD_LAND, 9, 16},  {FIELD_LAND, 8, 8},     {FIELD_LAND, 6, 2},     {FIELD_ROLL, 7, 14},
    {FIELD_ROLL, 6, 10},  {FIELD_ROLL, 5, 5},     {FIELD_ROLL, 4, 2},     {FIELD_RELIEF, 9, 20},
    {FIELD_RIDGE, 7, 18}, {FIELD_RIDGE, 5, 4},    {FIELD_WARMTH, 10, 20}, {FIELD_WARMTH, 7, 2},
    {FIELD_WARMTH, 4, 1}, {FIELD_WETNESS, 9, 20}, {FIELD_WETNESS, 6, 2},
};

static uint64_t scramble(uint64_t bits) {
    bits = (bits ^ bits >> 32) * 0x9e3779b97f4a7c15u;
    bits = (bits ^ bits >> 29) * 0xbf58476d1ce4e5b9u;
    return bits ^ bits >> 32;
}

static int32_t ease(int32_t t) {
    return (t * t >> BITS) * (3 * ONE - 2 * t) >> BITS;
}

static int32_t mix(int32_t from, int32_t to, int32_t share) {
    return from + ((to - from) * share >> BITS);
}

/* 0 at `low` and below, ONE at `high` and above. */
static int32_t ramp(int32_t value, int32_t low, int32_t high) {
    return value <= low ? 0 : value >= high ? ONE : ease((value - low) * ONE / (high - low));
}

/* Where a row crosses a line of the lattice, the noise has this value and this slope in x. */
typedef struct {
    int32_t value, slope;
} crossing;

static crossing cross_lattice(uint64_t salt, uint32_t cell_x, uint32_t cell_z, int32_t within_z) {
    crossing ends[2];
    for (uint32_t i = 0; i < 2; i++) {
        uint64_t bits = scramble(salt + ((uint64_t)cell_x << 32 | (cell_z + i)));
        int32_t slope_z = (int32_t)(bits >> 16 & (2 * ONE - 1)) - ONE;
        ends[i].slope = (int32_t)(bits & (2 * ONE - 1)) - ONE;
        ends[i].value = slope_z * (within_z - (int32_t)i * ONE) >> BITS;
    }
    int32_t share = ease(within_z);
    return (crossing){mix(ends[0].value, ends[1].value, share),
                      mix(ends[0].slope, ends[1].slope, share)};
}

static void add_octave(uint64_t salt, int shift, int weight, int32_t x0, int32_t z0, int32_t count,
                       int32_t *sums) {
    /* Each octave has its own offset, or all would be 0 at the same columns. */
    uint32_t mask = (1u << shift) - 1;
    uint32_t x = (uint32_t)x0 + 0x80000000u + (salt & mask);
    uint32_t z = (uint32_t)z0 + 0x80000000u + (salt >> 32 & mask);
    int32_t within_z = (int32_t)(z & mask) << (BITS - shift);
    crossing west, east = cross_lattice(salt, x >> shift, z >> shift, within_z);
    for (int32_t i = 0; i < count;) {
        west = east;
        east = cross_lattice(salt, (x >> shift) + 1, z >> shift, within_z);
        do {
            int32_t within = (int32_t)(x & mask) << (BITS - shift);
            int32_t noise = mix(west.value + (west.slope * within >> BITS),
                                east.value + (east.slope * (within - ONE) >> BITS), ease(within));
            sums[i] += noise * weight >> 4;
        } while (++i < count && (++x & mask));
    }
}

/* ONE in the meadow, 0 in the wild. */
static int32_t tameness(int64_t x, int64_t z) {
    int32_t squared = smaller(x * x + z * z, WILD_RADIUS * WILD_RADIUS);
    return ONE - ramp(squared, MEADOW_RADIUS * MEADOW_RADIUS, WILD_RADIUS * WILD_RADIUS);
}

static int32_t column_height(const int32_t at[FIELD_COUNT], int32_t tame) {
    int32_t land = at[FIELD_LAND] + ONE / 7, roll = at[FIELD_ROLL];
    int32_t inland = ramp(land, 0, ONE / 3);
    int32_t hilly = ramp(at[FIELD_RELIEF], -ONE / 5, ONE / 4) * inland >> BITS;
    int32_t alpine = ramp(at[FIELD_RELIEF], ONE / 6, ONE * 3 / 5) * inland >> BITS;
    int32_t crest = larger(ONE - 2 * abs(at[FIELD_RIDGE]), 0);

    int32_t height = SHORE + (land * (land < 0 ? 64 : 20) * BLOCK >> BITS);
    height += roll * 4 * BLOCK >> BITS;
    height += ((roll + ONE / 3) * 22 * BLOCK >> BITS) * hilly >> BITS;
    height += (34 * BLOCK + ((crest * crest >> BITS) * 46 * BLOCK >> BITS)) * alpine >> BITS;
    return mix(height, MEADOW_HEIGHT + (roll * 5 * BLOCK >> BITS), tame) / BLOCK;
}

static terrain_biome column_biome(const int32_t at[FIELD_COUNT], int32_t tame, int32_t height,
                                  int32_t sea_level) {
    int32_t warmth = mix(at[FIELD_WARMTH], 0, tame);
    int32_t wetness = mix(at[FIELD_WETNESS], -ONE / 8, tame);
    bool cold = warmth<-ONE / 5, hot = warmth> ONE / 5;
    if (!cold && wetness > ONE / 4 && height >= sea_level - 2 && height <= sea_level + 3)
        return BIOME_SWAMP;
    if (height < sea_level)
        return BIOME_OCEAN;
    if (height <= sea_level + 1)
        return BIOME_BEACH;
    if (height > 102 + wetness * 12 / ONE)
        return BIOME_MOUNTAINS;
    if (cold)
        return warmth < -ONE * 2 / 5 ? BIOME_TUNDRA : BIOME_TAIGA;
    if (hot)
        return wetness < -ONE / 10 ? BIOME_DESERT
               : wetness < ONE / 8 ? BIOME_SAVANNA
                                   : BIOME_JUNGLE;
    return wetness > ONE / 32 ? BIOME_FOREST : BIOME_PLAINS;
}

void hills_row(const terrain *ground, int32_t x, int32_t z, int32_t count, int32_t *heights,
               uint8_t *biomes) {
    int wanted = biomes ? FIELD_COUNT : HEIGHT_FIELDS;
    uint64_t world_salt = scramble(ground->seed + 1);
    for (int32_t done = 0; done < count; done += BATCH) {
        int32_t size = smaller(BATCH, count - done);
        int32_t fields[FIELD_COUNT][BATCH];
        for (int f = 0; f < FIELD_COUNT; f++)
            for (int32_t i = 0; i < size; i++)
                fields[f][i] = 0;
        for (size_t o = 0; o < COUNT_OF(octaves) && (int)octaves[o].adds_to < wanted; o++)
            add_octave(scramble(world_salt + o), octaves[o].shift, octaves[o].weight, x + done, z,
                       size, fields[octaves[o].adds_to]);
        for (int32_t i = 0; i < size; i++) {
            int32_t at[FIELD_COUNT], tame = tameness((int64_t)x + done + i, z);
            for (int f = 0; f < FIELD_COUNT; f++)
                at[f] = fields[f][i];
            heights[done + i] = column_height(at, tame);
            if (biomes)
                biomes[done + i] = column_biome(at, tame, heights[done + i], ground->sea_level);
        }
    }
}
