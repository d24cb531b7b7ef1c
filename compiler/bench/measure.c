/* Surveys an area once, then times each step in turn, round after round, so that a busy machine
 * slows them all alike and their ratios hold. */
#include "compiler/bench/measure.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "compiler/bench/row_blend.h"
#include "compiler/scene/failure.h"

enum {
    CHUNK = BLEND_WIDTH,
    USUAL_CHUNKS = 64,
    SEARCH_RADIUS = 32768,
    HEIGHTS_MARGIN = 512,
    MAX_SOURCE_CELLS = 4 << 20,
    LEAST_ROUNDS = 3,
    MOST_ROUNDS = 31,
    SAMPLE_NS = 2 * 1000 * 1000
};

typedef struct {
    int32_t x, z;
} corner;

typedef VECTOR(corner) corner_list;

typedef struct {
    uint32_t chunk;
    uint32_t order;
    blend_job job;
} placed_job;

typedef struct {
    const world *host;
    const void *bytes;
    size_t size;
    bench_figures *figures;
    stvm_generator *generator;
    stvm_status status; /* the first failure */
    uint16_t *cells;
    int32_t height;

    stvm_box known; /* where heights come from a table, so that the terrain is not timed */
    int32_t *heights;
    corner_list all, busy, empty;
    VECTOR(stvm_request) requests;
    uint64_t planned_rooms;
    VECTOR(placed_job) placed;
    blend_job *jobs;
    map sources; /* by size: boxes of one size share their cells, as placements of a piece do */
    arena pool;
} bench;

static void known_heights(void *user, int32_t x0, int32_t z0, int32_t width, int32_t depth,
                          int32_t *out) {
    const bench *b = user;
    if (x0 < b->known.min[0] || z0 < b->known.min[2] || x0 + width - 1 > b->known.max[0] ||
        z0 + depth - 1 > b->known.max[2]) {
        b->host->options.heights(b->host->options.user, x0, z0, width, depth, out);
        return;
    }
    size_t stride = box_length(b->known, 0);
    const int32_t *row = b->heights + (z0 - b->known.min[2]) * stride + x0 - b->known.min[0];
    for (size_t z = 0; z < (size_t)depth; z++)
        memcpy(out + z * width, row + z * stride, width * sizeof *out);
}

static void host_biomes(void *user, int32_t x0, int32_t z0, int32_t width, int32_t depth,
                        int32_t *out) {
    const stvm_options *options = &((bench *)user)->host->options;
    options->biomes(options->user, x0, z0, width, depth, out);
}

static bool host_block_id(void *user, const stvm_block *block, uint32_t *id) {
    const stvm_options *options = &((bench *)user)->host->options;
    return options->block_id(options->user, block, id);
}

static void note(bench *b, stvm_status status) {
    if (status != STVM_OK && b->status == STVM_OK)
        b->status = status;
}

static stvm_chunk chunk_at(const bench *b, corner at) {
    return stvm_chunk_at(at.x, b->host->ground.min_y, at.z, CHUNK, b->height, CHUNK, b->cells, 16);
}

static void generate_all(bench *b, const corner_list *chunks) {
    for (size_t i = 0; i < chunks->count; i++) {
        stvm_chunk chunk = chunk_at(b, chunks->items[i]);
        note(b, stvm_generate(b->generator, &chunk, NULL));
    }
}

static void run_load(bench *b) {
    stvm_program *program = NULL;
    note(b, stvm_load(b->bytes, b->size, NULL, &program, NULL));
    stvm_unload(program);
}

/* A search with no radius plans that one instance as a chunk would, without stvm_plan's report. */
static void run_plans(bench *b) {
    stvm_set_seed(b->generator, b->host->options.seed);
    for (const stvm_request *at = b->requests.items; at < b->requests.items + b->requests.count;
         at++)
        note(b, stvm_locate(b->generator, at->structure, at->x, at->z, 0, &(stvm_site){0}));
}

static void run_cold(bench *b) {
    stvm_set_seed(b->generator, b->host->options.seed);
    generate_all(b, &b->all);
}

static void run_draw(bench *b) {
    generate_all(b, &b->busy);
}

static void run_empty(bench *b) {
    generate_all(b, &b->empty);
}

static void run_blend(bench *b) {
    blend_rows(b->jobs, b->placed.count, b->cells);
}

/* Cells for a box of this size, a third of them kept. */
static const uint16_t *source_for(bench *b, stvm_box box) {
    int64_t size[3] = {box_length(box, 0), box_length(box, 1), box_length(box, 2)};
    map_entry *entry = map_put(&b->sources, size, sizeof size);
    if (!entry->pointer) {
        size_t count = size[0] * size[1] * size[2] + 2 * BLEND_WIDTH;
        uint16_t *cells = entry->pointer = ARENA_ARRAY(&b->pool, uint16_t, count);
        for (size_t i = 0; i < count; i++)
            cells[i] = i % 3 ? 1 : BLEND_KEEP;
    }
    return (const uint16_t *)entry->pointer + BLEND_WIDTH;
}

static double volume(stvm_box box) {
    return (double)box_length(box, 0) * (double)box_length(box, 1) * (double)box_length(box, 2);
}

static void add_job(bench *b, stvm_box whole, int32_t x, int32_t z) {
    stvm_box area = b->figures->area;
    stvm_box part = box_overlap(whole, world_columns(b->host, x, z, x + CHUNK - 1, z + CHUNK - 1));
    if (volume(whole) > MAX_SOURCE_CELLS)
        whole = part;
    blend_job job = {
        .source_row = box_length(whole, 0),
        .source_layer = box_length(whole, 0) * box_length(whole, 2),
        .target = ((part.min[1] - area.min[1]) * CHUNK + part.min[2] - z) * CHUNK,
        .layers = box_length(part, 1),
        .rows = box_length(part, 2),
        .first_x = part.min[0] - x,
        .last_x = part.max[0] - x,
    };
    job.source = source_for(b, whole) + (size_t)(part.min[1] - whole.min[1]) * job.source_layer +
                 (size_t)(part.min[2] - whole.min[2]) * job.source_row + (x - whole.min[0]);
    uint32_t chunk =
        (z - area.min[2]) / CHUNK * (box_length(area, 0) / CHUNK) + (x - area.min[0]) / CHUNK;
    placed_job placed = {chunk, b->placed.count, job};
    VECTOR_PUSH(b->placed, placed);
    b->figures->cells += (uint64_t)volume(part);
}

static void survey_instance(void *user, const stvm_report *report) {
    bench *b = user;
    b->figures->instances++;
    b->figures->rooms += report->room_count;
    b->planned_rooms += larger(report->room_count, 1);
    VECTOR_PUSH(b->requests,
                (stvm_request){stvm_find_structure(b->host->program, report->structure),
                               report->origin[0], report->origin[2], .natural = true});
    for (uint32_t i = 0; i < report->box_count; i++) {
        stvm_box inside = box_overlap(report->boxes[i], b->figures->area);
        if (box_is_empty(inside))
            continue;
        for (int32_t z = inside.min[2] & -CHUNK; z <= inside.max[2]; z += CHUNK)
            for (int32_t x = inside.min[0] & -CHUNK; x <= inside.max[0]; x += CHUNK)
                add_job(b, report->boxes[i], x, z);
    }
}

static int compare_jobs(const void *left, const void *right) {
    const placed_job *a = left, *b = right;
    return a->chunk != b->chunk ? (a->chunk > b->chunk) - (a->chunk < b->chunk)
                                : (a->order > b->order) - (a->order < b->order);
}

static uint32_t terrain_id(void *user, int32_t x, int32_t y, int32_t z) {
    return world_ground_id(((bench *)user)->host, x, y, z);
}

static void survey_chunk(bench *b, corner at) {
    stvm_box touched = EMPTY_BOX;
    stvm_chunk chunk = chunk_at(b, at);
    chunk.user = b;
    chunk.terrain_id = terrain_id;
    note(b, stvm_generate(b->generator, &chunk, &touched));
    VECTOR_PUSH(b->all, at);
    corner_list *kind = box_is_empty(touched) ? &b->empty : &b->busy;
    VECTOR_PUSH(*kind, at);
    for (int64_t i = 0; i < box_length(touched, 1) * CHUNK * CHUNK; i++) {
        uint16_t *cell = &b->cells[(touched.min[1] - b->host->ground.min_y) * CHUNK * CHUNK + i];
        b->figures->blocks += *cell != 0;
        *cell = 0;
    }
}

static bool survey(bench *b, stvm_error *error) {
    stvm_box area = b->figures->area;
    stvm_box known =
        world_columns(b->host, area.min[0] - HEIGHTS_MARGIN, area.min[2] - HEIGHTS_MARGIN,
                      area.max[0] + HEIGHTS_MARGIN, area.max[2] + HEIGHTS_MARGIN);
    int32_t width = box_length(known, 0), depth = box_length(known, 2);
    if (b->host->ground.kind == TERRAIN_HILLS && (int64_t)width * depth <= 4096 * 4096) {
        b->heights = must_calloc((size_t)width * depth, sizeof *b->heights);
        known_heights(b, known.min[0], known.min[2], width, depth, b->heights);
        b->known = known;
    }
    for (int32_t z = area.min[2]; z <= area.max[2]; z += CHUNK)
        for (int32_t x = area.min[0]; x <= area.max[0]; x += CHUNK)
            survey_chunk(b, (corner){x, z});
    b->figures->chunks = b->all.count;
    b->figures->empty_chunks = b->empty.count;
    if (!visit_instances(b->generator, area, survey_instance, b, error))
        return false;
    if (b->placed.count)
        qsort(b->placed.items, b->placed.count, sizeof *b->placed.items, compare_jobs);
    b->jobs = ARENA_ARRAY(&b->pool, blend_job, b->placed.count + 1);
    for (size_t i = 0; i < b->placed.count; i++)
        b->jobs[i] = b->placed.items[i].job;
    return runtime_succeeded(b->status, error);
}

static bool choose_area(bench *b, stvm_box area, stvm_error *error) {
    double nearest = INFINITY;
    bool given = !box_is_empty(area);
    for (uint32_t i = 0; !given && i < b->host->contents->structure_count; i++) {
        stvm_site site;
        if (stvm_locate(b->generator, (int32_t)i, 0, 0, (int32_t)fmin(nearest, SEARCH_RADIUS),
                        &site) != STVM_OK)
            continue;
        nearest = hypot(site.origin[0], site.origin[2]);
        stvm_box bounds = box_around(site.bounds, box_of_cell(site.origin));
        int32_t side = USUAL_CHUNKS * CHUNK;
        int32_t x = (bounds.min[0] + bounds.max[0] - side) / 2 & -CHUNK;
        int32_t z = (bounds.min[2] + bounds.max[2] - side) / 2 & -CHUNK;
        area = world_columns(b->host, x, z, x + side - 1, z + side - 1);
    }
    if (box_is_empty(area))
        return fail_with(error, "no structure stands within %d blocks of column 0,0",
                         SEARCH_RADIUS);
    area = world_columns(b->host, area.min[0] & -CHUNK, area.min[2] & -CHUNK,
                         area.max[0] | (CHUNK - 1), area.max[2] | (CHUNK - 1));
    b->figures->area = area;
    return box_length(area, 0) * box_length(area, 2) / CHUNK / CHUNK <= MAX_BENCH_CHUNKS ||
           fail_with(error, "the area has more than %d chunks, the limit", MAX_BENCH_CHUNKS);
}

static double now_ns(void) {
    struct timespec time;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return (double)time.tv_sec * 1e9 + (double)time.tv_nsec;
}

/* A first run warms the caches and tells how many more fill a sample. */
static double time_step(bench *b, void (*run)(bench *)) {
    double start = now_ns();
    run(b);
    double warm = now_ns();
    int repeats = 1 + (int)(SAMPLE_NS / (warm - start + 100));
    for (int i = 0; i < repeats; i++)
        run(b);
    return (now_ns() - warm) / repeats;
}

static int compare_times(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void time_steps(bench *b, double seconds) {
    bench_figures *f = b->figures;
    double chunk_seconds;
    struct {
        void (*run)(bench *);
        double units, *result;
        double samples[MOST_ROUNDS];
    } steps[] = {
        {run_load, 1e3, &f->load_us, {0}},
        {run_plans, (double)b->planned_rooms, &f->plan_ns_per_room, {0}},
        {run_cold, 1e9 * (double)f->chunks, &chunk_seconds, {0}},
        {run_draw, (double)f->cells, &f->draw_ns_per_cell, {0}},
        {run_blend, (double)f->cells, &f->blend_ns_per_cell, {0}},
        {run_empty, (double)f->empty_chunks, &f->empty_chunk_ns, {0}},
    };
    double end = now_ns() + seconds * 1e9;
    int rounds = 0;
    for (; rounds < LEAST_ROUNDS || (rounds < MOST_ROUNDS && now_ns() < end); rounds++)
        for (size_t i = 0; i < COUNT_OF(steps); i++)
            steps[i].samples[rounds] =
                steps[i].units ? time_step(b, steps[i].run) / steps[i].units : NAN;
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        qsort(steps[i].samples, rounds, sizeof(double), compare_times);
        *steps[i].result = steps[i].samples[rounds / 2];
    }
    f->chunks_per_s = 1 / chunk_seconds;
}

bool measure_program(const world *host, const void *bytes, size_t size, stvm_box area,
                     double seconds, bench_figures *figures, stvm_error *error) {
    *figures = (bench_figures){0};
    bench b = {host, bytes, size, figures, .known = EMPTY_BOX};
    b.height = host->ground.max_y - host->ground.min_y + 1;
    /* On a line of the processor's cache, or rows would straddle two and slow the blend. */
    char *memory = arena_alloc(&b.pool, (size_t)b.height * CHUNK * CHUNK * sizeof *b.cells + 64);
    b.cells = (uint16_t *)(memory + -(uintptr_t)memory % 64);
    stvm_options options = host->options;
    options.user = &b;
    options.block_id = host_block_id;
    options.heights = known_heights;
    options.biomes = host_biomes;
    bool ready = stvm_generator_new(host->program, &options, &b.generator, error) == STVM_OK &&
                 choose_area(&b, area, error) && survey(&b, error);
    if (ready)
        time_steps(&b, seconds);
    stvm_generator_free(b.generator);
    void *owned[] = {b.heights,     b.all.items,      b.busy.items,
                     b.empty.items, b.requests.items, b.placed.items};
    for (size_t i = 0; i < COUNT_OF(owned); i++)
        free(owned[i]);
    map_free(&b.sources);
    arena_free(&b.pool);
    return ready && runtime_succeeded(b.status, error);
}
