/* The arithmetic that seeds depend on. It is the same on every processor, and must never change. */
#ifndef STVM_ARITHMETIC_H
#define STVM_ARITHMETIC_H

#include <stdbool.h>
#include <stdint.h>

#define ALWAYS_INLINE static inline __attribute__((always_inline))

enum {
    CERTAIN = 1000000 /* 100% */
};

static inline int32_t min32(int32_t a, int32_t b) {
    return a < b ? a : b;
}

static inline int32_t max32(int32_t a, int32_t b) {
    return a > b ? a : b;
}

static inline int32_t clamp32(int64_t value, int32_t low, int32_t high) {
    return value < low ? low : value > high ? high : (int32_t)value;
}

/* The divisor is neither 0 nor, with the lowest dividend, -1. */
static inline int64_t floor_divide64(int64_t a, int64_t b) {
    return a / b - (a % b != 0 && (a < 0) != (b < 0));
}

/* x / 0 is 0 and overflow wraps. A double holds the quotient of two 32-bit integers closely enough
 * to truncate it exactly and, unlike integer division, it vectorises. */
static inline int32_t floor_divide(int32_t a, int32_t b) {
    int32_t trivial = -((uint32_t)b + 1 <= 1);
    int32_t divisor = (b & ~trivial) | (1 & trivial);
    int32_t quotient = (int32_t)((double)a / divisor);
    quotient -= (quotient * divisor != a) & ((a ^ divisor) < 0);
    return (quotient & ~trivial) | ((int32_t)((uint32_t)a * (uint32_t)b) & trivial);
}

/* x mod 0 is 0. */
static inline int32_t floor_modulo(int32_t a, int32_t b) {
    return (int32_t)((uint32_t)a - (uint32_t)floor_divide(a, b) * (uint32_t)b) & -(b != 0);
}

/* Rounds down; 0 below zero. */
static inline int32_t square_root(int32_t a) {
    int32_t root = 0;
#pragma GCC unroll 16
    for (int bit = 15; bit >= 0; bit--) {
        uint32_t trial = (uint32_t)root | 1U << bit;
        root = trial * trial <= (uint32_t)max32(a, 0) ? (int32_t)trial : root;
    }
    return root;
}

#define MIX_FIRST 0x7feb352dU
#define MIX_SECOND 0x846ca68bU

/* Only its high bits are well mixed. */
static inline uint32_t mix_high(uint32_t h) {
    h = (h ^ h >> 16) * MIX_FIRST;
    return (h ^ h >> 15) * MIX_SECOND;
}

static inline uint32_t mix32(uint32_t h) {
    h = mix_high(h);
    return h ^ h >> 16;
}

static inline uint32_t hash_pair(uint32_t a, uint32_t b) {
    return mix32(mix32(a + 0x9e3779b9U) + b * 0x2c1b3c6dU);
}

static inline uint64_t mix64(uint64_t h) {
    h = (h ^ h >> 30) * 0xbf58476d1ce4e5b9U;
    h = (h ^ h >> 27) * 0x94d049bb133111ebU;
    return h ^ h >> 31;
}

/* From 0 to count - 1. */
static inline uint32_t hash_below(uint32_t hash, uint32_t count) {
    return (uint32_t)((uint64_t)hash * count >> 32);
}

/* From low to high; low if the range is empty. */
static inline int32_t hash_between(uint32_t hash, int32_t low, int32_t high) {
    uint64_t count = high < low ? 1 : (uint64_t)((int64_t)high - low + 1);
    return (int32_t)(low + (int64_t)(hash * count >> 32));
}

static inline bool hash_chance(uint32_t hash, int32_t chance) {
    return (int32_t)hash_below(hash, CERTAIN) < chance;
}

/* A cell's key is linear in its position, so that a row of keys costs one vector addition. */
static inline uint32_t axis_key(int axis) {
    return axis == 0 ? 0x8da6b343U : axis == 1 ? 0xd8163841U : 0xcb1ab31fU;
}

static inline uint32_t cell_key(int32_t x, int32_t y, int32_t z) {
    return (uint32_t)x * axis_key(0) + (uint32_t)y * axis_key(1) + (uint32_t)z * axis_key(2);
}

static inline uint32_t cell_hash(uint32_t seed, int32_t x, int32_t y, int32_t z) {
    return mix_high(seed + cell_key(x, y, z));
}

/* What draws a cell's block from a choice, given its key plus a seed. Squaring stands in for a
 * round of mixing: this is the dearest step of drawing. */
static inline uint32_t choice_hash(uint32_t key) {
    key *= key;
    return (key ^ key >> 15) * MIX_SECOND;
}

/* Eases a share of 4096 in and out. */
static inline int32_t smooth_share(int32_t share) {
    return (share * share >> 12) * (3 * 4096 - 2 * share) >> 12;
}

static inline int32_t lattice_value(uint32_t key, uint32_t x, uint32_t z) {
    return (int32_t)(cell_hash(key, (int32_t)x, 0, (int32_t)z) >> 16);
}

/* Smooth value noise, from 0 to just under CERTAIN, with hills about `scale` apart. */
static inline int32_t smooth_noise(int32_t x, int32_t z, int32_t scale, uint32_t key) {
    scale = min32(max32(scale, 1), 1 << 18);
    uint32_t column = (uint32_t)floor_divide(x, scale), row = (uint32_t)floor_divide(z, scale);
    int32_t east = smooth_share(floor_divide(floor_modulo(x, scale) * 4096, scale));
    int32_t south = smooth_share(floor_divide(floor_modulo(z, scale) * 4096, scale));
    int32_t near = lattice_value(key, column, row) * (4096 - east) +
                   lattice_value(key, column + 1, row) * east;
    int32_t far = lattice_value(key, column, row + 1) * (4096 - east) +
                  lattice_value(key, column + 1, row + 1) * east;
    int32_t blend = ((near >> 12) * (4096 - south) + (far >> 12) * south) >> 12;
    return blend * (CERTAIN / 64) >> 10;
}

#endif
