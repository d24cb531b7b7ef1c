/* bench_native FILE.sbc best|portable flat|hills WIDTH HEIGHT DEPTH REACH
 * The native side of bench.mjs: prints the nanoseconds that a new generator takes for the chunks
 * within REACH of 0,0, as the least of the runs that fit in a round. */
#include <string.h>
#include <time.h>

#include "tests/portability/host.h"

enum {
    MIN_Y = -64,
    MAX_Y = 319
};

static const double ROUND_NS = 1e8;

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec * 1e9 + (double)time.tv_nsec;
}

static void count_marker(void *count, const stvm_marker *marker) {
    (void)marker;
    ++*(long *)count;
}

int main(int argc, char **argv) {
    must(argc == 8, "usage", "bench_native FILE.sbc PATH TERRAIN WIDTH HEIGHT DEPTH REACH");
    stvm_program *program = load_file(argv[1]);
    stvm_options options = stvm_default_options();
    options.path = strcmp(argv[2], "best") ? STVM_PATH_PORTABLE : STVM_PATH_BEST;
    options.user = program;
    options.heights = strcmp(argv[3], "flat") ? hill_heights : NULL;
    options.biomes = hill_biomes;
    int32_t width = atoi(argv[4]), height = atoi(argv[5]), depth = atoi(argv[6]);
    int32_t reach = atoi(argv[7]);
    uint16_t *cells = calloc((size_t)width * height * depth, sizeof *cells);
    double least = 0;
    long markers = 0;
    double end = now() + ROUND_NS;
    for (int run = 0; !run || now() < end; run++) {
        double start = now();
        stvm_generator *generator;
        must(cells && stvm_generator_new(program, &options, &generator, NULL) == STVM_OK, argv[1],
             "no generator");
        markers = 0;
        for (int32_t z = -reach; z < reach; z += depth) {
            for (int32_t x = -reach; x < reach; x += width) {
                for (int32_t y = MIN_Y; y <= MAX_Y; y += height) {
                    stvm_chunk chunk = stvm_chunk_at(x, y, z, width, height, depth, cells, 16);
                    chunk.user = &markers;
                    chunk.on_marker = count_marker;
                    must(stvm_generate(generator, &chunk, NULL) == STVM_OK, argv[1], "not drawn");
                }
            }
        }
        stvm_generator_free(generator);
        double taken = now() - start;
        least = run && least < taken ? least : taken;
    }
    printf("%.0f\n", least);
    free(cells);
    stvm_unload(program);
    return EXIT_SUCCESS;
}
