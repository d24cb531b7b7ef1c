/* The engine's side for programs that must run anywhere: it needs only libc, and its hills, seas
 * and biomes are made of integers alone. tests/javascript/host.mjs has the same terrain. */
#ifndef PORTABILITY_HOST_H
#define PORTABILITY_HOST_H

#include <stdio.h>
#include <stdlib.h>

#include "structvm.h"

static inline int32_t wave(int32_t at, int32_t period) {
    return abs((at & (period - 1)) - period / 2);
}

static inline int32_t height_at(int32_t x, int32_t z) {
    return 56 + (wave(x + 40, 256) + wave(z + 90, 512)) / 12 + wave(x + z, 32) / 8;
}

static inline void hill_heights(void *user, int32_t x0, int32_t z0, int32_t width, int32_t depth,
                                int32_t *out) {
    (void)user;
    for (int32_t z = z0; z < z0 + depth; z++)
        for (int32_t x = x0; x < x0 + width; x++)
            *out++ = height_at(x, z);
}

/* `user` is the program. */
static inline void hill_biomes(void *user, int32_t x0, int32_t z0, int32_t width, int32_t depth,
                               int32_t *out) {
    static const char *const names[] = {"plains", "taiga", "desert", "forest"};
    for (int32_t z = z0; z < z0 + depth; z++)
        for (int32_t x = x0; x < x0 + width; x++)
            *out++ = stvm_biome_id(user, names[(x >> 6 & 1) + (z >> 5 & 2)]);
}

static inline void must(bool succeeded, const char *subject, const char *reason) {
    if (!succeeded) {
        fprintf(stderr, "%s: %s\n", subject, reason);
        exit(EXIT_FAILURE);
    }
}

static inline stvm_program *load_file(const char *path) {
    static char bytes[16 << 20];
    FILE *file = fopen(path, "rb");
    must(file, path, "cannot be opened");
    size_t size = fread(bytes, 1, sizeof bytes, file);
    fclose(file);
    stvm_program *program;
    stvm_error error;
    must(stvm_load(bytes, size, NULL, &program, &error) == STVM_OK, path, error.message);
    return program;
}

#endif
