/* The smallest engine: loads bytecode, generates chunks of its own terrain, lets the runtime add
 * structures, and prints a map. Build with: cc -Iruntime engine.c libstructvm.a -lz */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "structvm.h"

#define SIDE 16
#define HEIGHT 128
#define CHUNKS 12

enum {
    AIR,
    GROUND,
    BUILT
};

/* Terraces. The runtime may ask for any column, in any order, so this must be pure. */
static int32_t height_at(int32_t x, int32_t z) {
    return 64 + abs(((x + z) & 127) - 64) / 16;
}

static void heights(void *user, int32_t x0, int32_t z0, int32_t width, int32_t depth,
                    int32_t *out) {
    (void)user;
    for (int32_t i = 0; i < width * depth; i++)
        out[i] = height_at(x0 + i % width, z0 + i / width);
}

/* A real engine looks the name up in its registry, and returns false if it is not there. */
static bool block_id(void *user, const stvm_block *block, uint32_t *id) {
    (void)user;
    *id = strcmp(block->name, "AIR") == 0 ? AIR : BUILT;
    return true;
}

static void on_marker(void *user, const stvm_marker *marker) {
    (void)user;
    const int32_t *at = marker->position;
    printf("%s at %d %d %d\n", marker->kind, at[0], at[1], at[2]);
}

static int fail(const char *reason) {
    fprintf(stderr, "engine: %s\n", reason);
    return EXIT_FAILURE;
}

int main(int argc, char **argv) {
    static char bytes[1 << 22], map[CHUNKS * SIDE][CHUNKS * SIDE];
    static uint16_t cells[HEIGHT * SIDE * SIDE]; /* x fastest, then z, then y */
    FILE *file = argc == 2 ? fopen(argv[1], "rb") : NULL;
    if (!file)
        return fail("give the name of a .sbc file");
    size_t size = fread(bytes, 1, sizeof bytes, file);
    fclose(file);

    stvm_options options = stvm_default_options();
    options.seed = 1;
    options.min_y = 0;
    options.max_y = HEIGHT - 1;
    options.heights = heights;
    options.block_id = block_id;
    stvm_error error = {"out of memory"};
    stvm_program *program = NULL;
    stvm_generator *generator = NULL;
    stvm_status status = stvm_load(bytes, size, NULL, &program, &error);
    if (status == STVM_OK)
        status = stvm_generator_new(program, &options, &generator, &error);

    memset(map, '.', sizeof map);
    for (int n = 0; n < CHUNKS * CHUNKS && status == STVM_OK; n++) {
        int x0 = n % CHUNKS * SIDE, z0 = n / CHUNKS * SIDE;
        for (int i = 0; i < HEIGHT * SIDE * SIDE; i++)
            cells[i] =
                i / SIDE / SIDE < height_at(x0 + i % SIDE, z0 + i / SIDE % SIDE) ? GROUND : AIR;
        stvm_chunk chunk = stvm_chunk_at(x0, 0, z0, SIDE, HEIGHT, SIDE, cells, 16);
        chunk.on_marker = on_marker;
        status = stvm_generate(generator, &chunk, NULL);
        for (int i = 0; i < HEIGHT * SIDE * SIDE; i++)
            if (cells[i] == BUILT)
                map[z0 + i / SIDE % SIDE][x0 + i % SIDE] = '#';
    }
    stvm_generator_free(generator);
    stvm_unload(program);
    for (int z = 0; z < CHUNKS * SIDE && status == STVM_OK; z++)
        printf("%.*s\n", CHUNKS * SIDE, map[z]);
    return status == STVM_OK ? EXIT_SUCCESS : fail(error.message);
}
