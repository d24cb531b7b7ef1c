/* Chunks lie on a grid from x = 0, z = 0 and the world's bottom, and are cut to the area. Threads
 * take them in batches. In raster order (y fastest, then x, then z) a batch is a strip, and one dry
 * run tells which of its chunks would stay empty, so that open country costs almost nothing. */
#include "compiler/scene/sweep.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "compiler/scene/failure.h"
#include "compiler/scene/parallel.h"

enum {
    STRIP_BLOCKS = 512,
    RANDOM_BATCH = 256,
    PROGRESS_EVERY = 16, /* batches */
    NARROWING_COLUMNS = 1024 * 1024,
    NARROWING_CHUNKS = 65536
};

/* The chunks that touch a box. */
typedef struct {
    int64_t first[3], count[3];
} grid;

typedef struct {
    const world *host;
    stvm_instance *instance; /* NULL for an area */
    const cell_sink *sink;
    sweep_options options;
    stvm_box area;
    grid chunks;
    size_t chunk_cells;
    uint64_t batch_count, strip_chunks, strips_across;
    _Atomic uint64_t next_batch;
    atomic_bool failed;
    pthread_mutex_t lock; /* over the sink, the progress and the error */
    stvm_error *error;
} sweep;

typedef struct {
    sweep *job;
    stvm_generator *generator;
    void *cells; /* blank between chunks */
    scene_cell *row;
} worker;

static int64_t grid_origin(const sweep *job, int axis) {
    return axis == 1 ? job->host->ground.min_y : 0;
}

static grid grid_over(const sweep *job, stvm_box box) {
    grid chunks = {0};
    for (int axis = 0; axis < 3 && !box_is_empty(box); axis++) {
        int64_t size = job->options.chunk_size[axis], origin = grid_origin(job, axis);
        chunks.first[axis] = divide_down(box.min[axis] - origin, size);
        chunks.count[axis] = divide_down(box.max[axis] - origin, size) - chunks.first[axis] + 1;
    }
    return chunks;
}

static uint64_t grid_count(const grid *chunks) {
    return chunks->count[0] * chunks->count[1] * chunks->count[2];
}

static stvm_box chunk_box(const sweep *job, const grid *chunks, uint64_t index) {
    static const int fastest_first[3] = {1, 0, 2};
    stvm_box box;
    for (int i = 0; i < 3; i++) {
        int axis = fastest_first[i];
        int64_t size = job->options.chunk_size[axis];
        int64_t place = chunks->first[axis] + (int64_t)(index % chunks->count[axis]);
        int64_t start = grid_origin(job, axis) + place * size;
        box.min[axis] = larger(start, job->area.min[axis]);
        box.max[axis] = smaller(start + size - 1, job->area.max[axis]);
        index /= chunks->count[axis];
    }
    return box;
}

/* A permutation of 0 to count - 1 that needs no table: every step can be undone on `bits` bits, and
 * a result past the end is mixed again. */
static uint64_t shuffled(uint64_t index, uint64_t count, uint64_t seed) {
    int bits = 64 - __builtin_clzll(count | 2);
    do
        for (int round = 0; round < 3; round++) {
            index = (index * 0x9e3779b97f4a7c15u + seed + round) & ((1ULL << bits) - 1);
            index ^= index >> (bits / 2);
        }
    while (index >= count);
    return index;
}

/* Keeps the first reason. */
static void fail(sweep *job, const stvm_error *reason) {
    if (!atomic_exchange(&job->failed, true))
        *job->error = *reason;
}

static void on_marker(void *user, const stvm_marker *marker) {
    sweep *job = user;
    stvm_error reason;
    pthread_mutex_lock(&job->lock);
    if (!job->sink->marker(job->sink->user, marker, &reason))
        fail(job, &reason);
    pthread_mutex_unlock(&job->lock);
}

static uint32_t terrain_id(void *user, int32_t x, int32_t y, int32_t z) {
    return world_ground_id(((sweep *)user)->host, x, y, z);
}

/* With no cells, a dry run. Returns the touched box, which is empty after a failure. */
static stvm_box draw(const worker *w, stvm_box box, void *cells, stvm_chunk *chunk) {
    sweep *job = w->job;
    *chunk =
        stvm_chunk_at(box.min[0], box.min[1], box.min[2], box_length(box, 0), box_length(box, 1),
                      box_length(box, 2), cells, job->options.wide_ids ? 32 : 16);
    chunk->user = job;
    chunk->on_marker = on_marker;
    chunk->terrain_id = terrain_id;
    stvm_box touched;
    stvm_error reason;
    if (runtime_succeeded(job->instance ? stvm_instance_draw(job->instance, chunk, &touched)
                                        : stvm_generate(w->generator, chunk, &touched),
                          &reason))
        return touched;
    fail(job, &reason);
    return EMPTY_BOX;
}

/* Moves cells to the worker's row, and says whether any was written. */
static bool take_row(const worker *w, size_t offset, size_t count) {
    uint32_t any = 0;
    if (w->job->options.wide_ids) {
        uint32_t *cells = (uint32_t *)w->cells + offset;
        for (size_t i = 0; i < count; i++)
            any |= w->row[i] = cells[i];
        memset(cells, 0, any ? count * sizeof *cells : 0);
    } else {
        uint16_t *cells = (uint16_t *)w->cells + offset;
        for (size_t i = 0; i < count; i++)
            any |= w->row[i] = cells[i];
        memset(cells, 0, any ? count * sizeof *cells : 0);
    }
    return any;
}

static void run_chunk(const worker *w, stvm_box box) {
    sweep *job = w->job;
    stvm_chunk chunk;
    stvm_box touched = draw(w, box, w->cells, &chunk);
    if (box_is_empty(touched))
        return;
    size_t count = box_length(touched, 0);
    stvm_error reason;
    pthread_mutex_lock(&job->lock);
    for (int32_t y = touched.min[1]; y <= touched.max[1] && !job->failed; y++)
        for (int32_t z = touched.min[2]; z <= touched.max[2]; z++) {
            int32_t start[3] = {touched.min[0], y, z};
            size_t offset = start[0] - box.min[0] + (y - box.min[1]) * chunk.stride[1] +
                            (z - box.min[2]) * chunk.stride[2];
            if (take_row(w, offset, count) &&
                !job->sink->row(job->sink->user, start, w->row, count, &reason))
                fail(job, &reason);
        }
    pthread_mutex_unlock(&job->lock);
}

static void run_strip(const worker *w, uint64_t batch) {
    const sweep *job = w->job;
    grid strip = job->chunks;
    int64_t skipped = batch % job->strips_across * job->strip_chunks;
    strip.first[0] += skipped;
    strip.count[0] = smaller(job->strip_chunks, strip.count[0] - skipped);
    strip.first[2] += batch / job->strips_across;
    strip.count[2] = 1;
    stvm_box box =
        box_around(chunk_box(job, &strip, 0), chunk_box(job, &strip, grid_count(&strip) - 1));
    grid busy = grid_over(job, draw(w, box, NULL, &(stvm_chunk){0}));
    for (uint64_t i = 0; i < grid_count(&busy) && !job->failed; i++)
        run_chunk(w, chunk_box(job, &busy, i));
}

static void run_scattered(const worker *w, uint64_t batch) {
    const sweep *job = w->job;
    uint64_t count = grid_count(&job->chunks), seed = job->host->ground.seed;
    for (uint64_t i = batch * RANDOM_BATCH; i < (batch + 1) * RANDOM_BATCH && i < count; i++)
        run_chunk(w, chunk_box(job, &job->chunks, shuffled(i, count, seed)));
}

static worker start_worker(sweep *job) {
    worker w = {.job = job};
    stvm_error reason;
    if (!job->instance && stvm_generator_new(job->host->program, &job->host->options, &w.generator,
                                             &reason) != STVM_OK)
        fail(job, &reason);
    return w;
}

static void *work(void *shared) {
    sweep *job = shared;
    worker w = start_worker(job);
    w.cells = must_calloc(job->chunk_cells, job->options.wide_ids ? 4 : 2);
    w.row =
        must_calloc(smaller(job->options.chunk_size[0], box_length(job->area, 0)), sizeof *w.row);
    for (uint64_t batch; !job->failed && (batch = job->next_batch++) < job->batch_count;) {
        (job->options.random_order ? run_scattered : run_strip)(&w, batch);
        if (job->options.progress && batch % PROGRESS_EVERY == 0) {
            pthread_mutex_lock(&job->lock);
            job->options.progress((double)batch / (double)job->batch_count);
            pthread_mutex_unlock(&job->lock);
        }
    }
    free(w.row);
    free(w.cells);
    stvm_generator_free(w.generator);
    return NULL;
}

/* Tiny chunks in random order are millions, and nearly all in the sky or the rock. */
static void narrow_grid(sweep *job) {
    worker w = start_worker(job);
    if (!job->failed)
        job->chunks = grid_over(job, draw(&w, job->area, NULL, &(stvm_chunk){0}));
    stvm_generator_free(w.generator);
}

static bool run_sweep(sweep *job) {
    if (box_is_empty(job->area))
        return true;
    int32_t *size = job->options.chunk_size;
    if (!size[0]) {
        size[0] = size[2] = 16;
        size[1] = job->host->ground.max_y - job->host->ground.min_y + 1;
    }
    int64_t columns = box_length(job->area, 0) * box_length(job->area, 2);
    if (columns > MAX_SWEEP_COLUMNS)
        return fail_with(job->error,
                         "the area is larger than the limit, 1048576 by 1048576 blocks");
    job->chunk_cells = 1;
    for (int axis = 0; axis < 3; axis++)
        job->chunk_cells *= smaller(size[axis], box_length(job->area, axis));
    if (job->chunk_cells > MAX_CHUNK_CELLS)
        return fail_with(job->error, "a chunk would have %zu cells; the limit is %lld",
                         job->chunk_cells, MAX_CHUNK_CELLS);

    pthread_mutex_init(&job->lock, NULL);
    job->chunks = grid_over(job, job->area);
    if (job->options.random_order && columns <= NARROWING_COLUMNS &&
        grid_count(&job->chunks) > NARROWING_CHUNKS)
        narrow_grid(job);
    job->strip_chunks = larger(STRIP_BLOCKS / size[0], 1);
    job->strips_across = (job->chunks.count[0] + job->strip_chunks - 1) / job->strip_chunks;
    job->batch_count = job->options.random_order
                           ? (grid_count(&job->chunks) + RANDOM_BATCH - 1) / RANDOM_BATCH
                           : job->strips_across * job->chunks.count[2];
    run_on_threads(job->options.threads, work, job);
    pthread_mutex_destroy(&job->lock);
    return !job->failed;
}

bool sweep_area(const world *host, stvm_box area, const sweep_options *options,
                const cell_sink *sink, stvm_error *error) {
    return run_sweep(&(sweep){host, NULL, sink, *options, area, .error = error});
}

bool sweep_instance(const world *host, stvm_instance *instance, const cell_sink *sink,
                    stvm_error *error) {
    stvm_box extent = stvm_instance_report(instance)->extent;
    stvm_box area = world_columns(host, extent.min[0], extent.min[2], extent.max[0], extent.max[2]);
    return run_sweep(&(sweep){host, instance, sink, .area = area, .error = error});
}
