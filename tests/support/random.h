/* Seeded numbers for tests, the same on every machine. */
#ifndef TESTS_SUPPORT_RANDOM_H
#define TESTS_SUPPORT_RANDOM_H

#include <stdint.h>

static inline uint32_t next_random(uint32_t *state) {
    uint32_t bits = *state += 0x9e3779b9U;
    bits = (bits ^ bits >> 16) * 0x21f0aaadU;
    bits = (bits ^ bits >> 15) * 0x735a2d97U;
    return bits ^ bits >> 15;
}

#endif
