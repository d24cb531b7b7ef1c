/* Whole worlds: a pack of 200 structures, the ways that engines ask for chunks, and the city. */
#include <pthread.h>
#include <stdlib.h>

#include "runtime/base/arithmetic.h"
#include "tests/bench/bench.h"

static char *pack_of_200(void) {
    buffer text = {0};
    buffer_text(
        &text,
        "piece hall(w) {\n{[STONE_BRICKS, COBBLE], 0..w, 0..4, 0..6}\n{AIR, 1..w - 1, 1..3, "
        "1..5}\n{TORCH, 1, 2, 1}\n"
        "connector west at (0, 1..2, 3), open: AIR\nconnector east at (w, 1..2, 3), open: "
        "AIR\nconnector north at (3, 1..2, 0), open: AIR\n}\n"
        "layout halls(n) {\nrooms: n..2 * n, seal: COBBLE\nroom hall(6)\nroom hall(12)\n}\n"
        "piece house(w, h) {\n{OAK_PLANKS, 0..w, 0..h, 0..w}\n{AIR, 1..w - 1, 1..h - 1, 1..w - 1}\n"
        "{CHEST with (loot: \"house\"), 1, 1, 1}\nfoundation COBBLE\n}\n"
        "structure rare {\nspacing: 256, chance: 1%\nCOND: POS = HEIGHT and SLOPE <= 2 and HEIGHT "
        ">= SEA and abs(X) + abs(Z) > 14000 { place house(9, 5) }\n}\n");
    for (uint32_t i = 1; i < 200; i++) {
        int32_t size = hash_between(hash_pair(i, 1), 5, 24);
        buffer_format(&text, "structure s%u {\nspacing: %d, priority: %u, turn: any\n", i,
                      hash_between(hash_pair(i, 0), 300, 1500), i % 5);
        if (i % 8)
            buffer_format(&text,
                          "COND: POS = HEIGHT and HEIGHT >= SEA and SLOPE <= 6 {\nplace house(%d, "
                          "pick 4..12)\n%s}\n}\n",
                          size, i % 4 ? "" : "ruin rubble: COBBLE\ndecay 5%\novergrow VINE\n");
        else
            buffer_format(&text, "COND: POS in 0..HEIGHT - 12 { place halls(%d) }\n}\n", size * 2);
    }
    return text.items;
}

/* One way of asking for the same square of the world. */
typedef struct {
    const char *name;
    int32_t size[3];
    int id_bits;
    int fastest_axis;
    bool shuffled;
    size_t cache_bytes;
} style;

typedef struct {
    subject *of;
    const style *how;
    int32_t side, first_row, rows; /* in chunks */
    double *times;                 /* of each column of chunks, unless NULL */
    uint64_t columns_asked, calls;
    int32_t *heights; /* of the square and a margin, so that the terrain itself is not timed */
} sweep;

enum {
    SQUARE = 1024,
    MARGIN = 512,
    KNOWN_SIDE = SQUARE + 2 * MARGIN
};

static void table_heights(void *user, int32_t x0, int32_t z0, int32_t width, int32_t depth,
                          int32_t *out) {
    sweep *job = user;
    job->calls++;
    job->columns_asked += (uint64_t)(width * depth);
    for (int32_t z = z0; z < z0 + depth; z++) {
        for (int32_t x = x0; x < x0 + width; x++)
            *out++ = job->heights[((z + MARGIN) & (KNOWN_SIDE - 1)) * KNOWN_SIDE +
                                  ((x + MARGIN) & (KNOWN_SIDE - 1))];
    }
}

static void *run_sweep(void *context) {
    sweep *job = context;
    const style *how = job->how;
    const int32_t *size = how->size;
    stvm_options options = stvm_default_options();
    options.user = job;
    options.heights = table_heights;
    options.cache_bytes = how->cache_bytes;
    stvm_generator *generator;
    if (stvm_generator_new(job->of->program, &options, &generator, NULL) != STVM_OK)
        exit(1);
    void *cells = must_calloc((size_t)size[0] * size[1] * size[2], sizeof(uint32_t));
    uint32_t count = (uint32_t)(job->side * job->rows);
    for (uint32_t i = 0; i < count; i++) {
        /* An odd multiple visits each of a power of two once. */
        int32_t at = (int32_t)(how->shuffled ? i * 0x9e3779b1U % count : i);
        double start = job->times ? processor_ns() : 0;
        for (int32_t y = options.min_y; y <= options.max_y; y += size[1]) {
            stvm_chunk chunk = stvm_chunk_at(at % job->side * size[0], y,
                                             (job->first_row + at / job->side) * size[2], size[0],
                                             size[1], size[2], cells, how->id_bits);
            if (how->fastest_axis) {
                chunk.stride[how->fastest_axis] = 1;
                chunk.stride[3 - how->fastest_axis] = size[how->fastest_axis];
                chunk.stride[0] = (ptrdiff_t)size[1] * size[2];
            }
            stvm_generate(generator, &chunk, NULL);
        }
        if (job->times)
            job->times[i] = processor_ns() - start;
    }
    stvm_generator_free(generator);
    free(cells);
    return NULL;
}

static void sweep_once(void *job) {
    run_sweep(job);
}

static double two_thread_speedup(sweep whole) {
    double ratios[9];
    for (size_t i = 0; i < COUNT_OF(ratios); i++) {
        sweep halves[2] = {whole, whole};
        halves[0].rows = halves[1].rows = halves[1].first_row = whole.rows / 2;
        double start = wall_ns();
        run_sweep(&whole);
        double middle = wall_ns();
        pthread_t other;
        if (pthread_create(&other, NULL, run_sweep, &halves[1]))
            exit(1);
        run_sweep(&halves[0]);
        pthread_join(other, NULL);
        ratios[i] = (middle - start) / (wall_ns() - middle);
    }
    return nth_smallest(ratios, COUNT_OF(ratios), COUNT_OF(ratios) / 2);
}

static void first_chunk(void *context) {
    sweep one = *(sweep *)context;
    one.side = one.rows = 1;
    for (one.first_row = 0; one.first_row < 64; one.first_row += 2)
        run_sweep(&one);
}

static void locate_rare(void *context) {
    subject *pack = context;
    stvm_site site;
    stvm_set_seed(pack->generator, 0);
    if (stvm_locate(pack->generator, stvm_find_structure(pack->program, "rare"), 0, 0, 100000,
                    &site) != STVM_OK)
        exit(1);
}

static const style styles[] = {
    {"columns of 16x384x16, 16-bit ids", {16, 384, 16}, 16, 0, false, 32 << 20},
    {"32-bit ids", {16, 384, 16}, 32, 0, false, 32 << 20},
    {"z fastest", {16, 384, 16}, 16, 2, false, 32 << 20},
    {"y fastest", {16, 384, 16}, 16, 1, false, 32 << 20},
    {"cubes of 16", {16, 16, 16}, 16, 0, false, 32 << 20},
    {"cubes of 32", {32, 32, 32}, 16, 0, false, 32 << 20},
    {"random order", {16, 384, 16}, 16, 0, true, 32 << 20},
    {"random order, a cache of 128 KB", {16, 384, 16}, 16, 0, true, 128 << 10},
};

void bench_world(void) {
    char *text = pack_of_200();
    subject pack;
    subject_open(&pack, "pack.struct", text, HILLS);
    bench_figures f =
        subject_measure(&pack, world_columns(&pack.host, 0, 0, SQUARE - 1, SQUARE - 1));
    sweep job = {.of = &pack, .how = styles, .side = SQUARE / 16, .rows = SQUARE / 16};
    job.heights = must_calloc((size_t)KNOWN_SIDE * KNOWN_SIDE, sizeof *job.heights);
    pack.host.options.heights(pack.host.options.user, -MARGIN, -MARGIN, KNOWN_SIDE, KNOWN_SIDE,
                              job.heights);
    print_heading("A pack of 200 structures that yield to one another, over 64x64 chunks of hills");
    print_figure("instances", (double)f.instances, "");
    print_figure("a chunk with no structure", f.empty_chunk_ns, "ns");
    print_figure("a new generator and its first chunk", median_ns(first_chunk, &job) / 32 / 1e3,
                 "us");
    sweep timed = job;
    timed.calls = timed.columns_asked = 0;
    timed.times = must_calloc(f.chunks, sizeof *timed.times);
    run_sweep(&timed);
    print_target("the slowest chunk in a thousand",
                 nth_smallest(timed.times, f.chunks, f.chunks - 1 - f.chunks / 1000) / 1e6, "ms",
                 2);
    print_figure("heights asked of the engine", (double)timed.columns_asked / (double)f.chunks,
                 "columns a chunk");
    print_figure("  in", (double)timed.calls / (double)f.chunks, "calls a chunk");
    double usual = 0;
    for (size_t i = 0; i < COUNT_OF(styles); i++) {
        sweep styled = {&pack,
                        &styles[i],
                        SQUARE / styles[i].size[0],
                        0,
                        SQUARE / styles[i].size[2],
                        .heights = job.heights};
        double ns = median_ns(sweep_once, &styled);
        usual = i ? usual : ns;
        print_figure(styles[i].name, i ? ns / usual : (double)f.chunks / ns * 1e9,
                     i ? "x that time" : "chunks/s, cold");
    }
    job.rows *= 8;
    print_target("two threads / one", two_thread_speedup(job), "x", -1.8);
    print_target("locate a structure over 10,000 blocks away", median_ns(locate_rare, &pack) / 1e6,
                 "ms", 10);
    free(timed.times);
    free(job.heights);
    subject_close(&pack);
    free(text);
}

/* Microseconds a chunk, from a cold cache, so that planning and craters count. */
static double city_chunk_us(int32_t size, double *blocks) {
    buffer text = {0};
    buffer_format(
        &text,
        "import \"city\"\nstructure a {\nspacing: 8192, separation: 8191, priority: 1000\n"
        "COND: POS = SEA + 2 { place ruined_city(size: %d) }\n}\n",
        size);
    subject city;
    subject_open(&city, "examples/bench.struct", text.items, HILLS);
    stvm_site site;
    if (stvm_locate(city.generator, 0, 0, 0, 0, &site) != STVM_OK)
        exit(1);
    const stvm_box *box = &site.bounds;
    bench_figures f = subject_measure(
        &city, world_columns(&city.host, box->min[0], box->min[2], box->max[0], box->max[2]));
    double busy = (double)(f.chunks - f.empty_chunks),
           us = (double)f.chunks / f.chunks_per_s / busy * 1e6;
    printf("  %4d blocks across: %5.0f chunks, %5.0f blocks and %4.0f us each, %4.0f with plans "
           "cached\n",
           box->max[0] - box->min[0] + 1, busy, (double)f.blocks / busy, us,
           f.draw_ns_per_cell * (double)f.cells / busy / 1e3);
    *blocks = (double)f.blocks / busy;
    subject_close(&city);
    free(text.items);
    return us;
}

void bench_city(void) {
    print_heading("The ruined city on hills, with all its passes");
    double blocks[2], usual = city_chunk_us(9, &blocks[0]), large = city_chunk_us(29, &blocks[1]);
    print_target("a chunk, from a cold cache", usual, "us", 250);
    print_figure("a chunk of a city ten times as large / that", large / usual, "x");
    print_figure("  for each block, as its chunks are fuller",
                 large / blocks[1] / (usual / blocks[0]), "x");
}
