/* A small engine for tests. It surrounds each chunk with guard cells and checks them afterwards. */
#include "tests/support/run.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "runtime/base/geometry.h"

enum {
    SEA = 63,
    GUARD = 2, /* cells on each side of a chunk */
    GUARD_ID = 0xfffe,
    BLANK_ID = 0xfffd,
    OTHER_ID = 0xfffc
};

const run_style usual_style = {{16, 384, 16}, AXIS_X,        1, 16, false, false, 1,
                               32 << 20,      STVM_PATH_BEST};

buffer compile_for_test(const char *path, const char *text, compile_options options) {
    workspace work = {0};
    buffer bytes = {0};
    options.files = &path;
    options.file_count = 1;
    if (text)
        source_from_text(&work, path, text, strlen(text));
    if (!compile(&work, &options, &bytes))
        print_diagnostics(&work, stderr);
    workspace_free(&work);
    return bytes;
}

stvm_program *load_for_test(const char *path, const char *text, compile_options options) {
    buffer bytes = compile_for_test(path, text, options);
    stvm_program *program = NULL;
    stvm_error error;
    if (bytes.count && stvm_load(bytes.items, bytes.count, NULL, &program, &error) != STVM_OK)
        fprintf(stderr, "%s: %s\n", path, error.message);
    free(bytes.items);
    return program;
}

int32_t test_height(int32_t x, int32_t z) {
    return 56 + smooth_noise(x, z, 90, 1) / 45000 + smooth_noise(x, z, 11, 2) / 400000;
}

static void heights(void *user, int32_t x0, int32_t z0, int32_t width, int32_t depth,
                    int32_t *out) {
    (void)user;
    for (int32_t i = 0; i < width * depth; i++)
        out[i] = test_height(x0 + i % width, z0 + i / width);
}

static void biomes(void *user, int32_t x0, int32_t z0, int32_t width, int32_t depth, int32_t *out) {
    static const char *const names[] = {"plains", "taiga", "desert"};
    for (int32_t i = 0; i < width * depth; i++)
        out[i] =
            stvm_biome_id(((test_land *)user)->program,
                          names[smooth_noise(x0 + i % width, z0 + i / width, 70, 3) * 3 / CERTAIN]);
}

static bool claimed(void *user, const stvm_box *box) {
    (void)user;
    return boxes_overlap(box, &(stvm_box){{40, -FAR_AWAY, 40}, {55, FAR_AWAY, 55}});
}

static bool block_id(void *user, const stvm_block *block, uint32_t *id) {
    *id = (uint32_t)(block - stvm_program_contents(((test_land *)user)->program)->blocks) + 1;
    return true;
}

static uint32_t id_of(const stvm_program *program, const char *portable, uint32_t absent) {
    const stvm_contents *contents = stvm_program_contents(program);
    for (uint32_t i = 0; i < contents->block_count; i++) {
        if (!strcmp(contents->blocks[i].portable, portable))
            return i + 1;
    }
    return absent;
}

stvm_options test_options(test_land *land, const stvm_program *program, uint64_t seed) {
    *land = (test_land){program, id_of(program, "STONE", OTHER_ID),
                        id_of(program, "WATER", OTHER_ID - 1), id_of(program, "AIR", 0)};
    stvm_options options = stvm_default_options();
    options.seed = seed;
    options.user = land;
    options.block_id = block_id;
    options.heights = heights;
    options.biomes = biomes;
    options.claimed = claimed;
    return options;
}

typedef struct {
    const stvm_program *program;
    uint64_t seed;
    run_style style;
    test_world *world;
    int32_t *heights;
    VECTOR(stvm_box) chunks;
    atomic_size_t next;
} shared_run;

typedef struct {
    shared_run *run;
    test_land land;
    stvm_box box; /* of the chunk being drawn */
    uint64_t changed, marker_count, marker_sum;
    const char *fault;
} worker;

static uint32_t terrain_id(void *user, int32_t x, int32_t y, int32_t z) {
    const worker *own = user;
    int32_t height = own->run->heights[column_index(&own->run->world->box, x, z)];
    return y < height ? own->land.stone : y < SEA ? own->land.water : own->land.air;
}

static void on_marker(void *user, const stvm_marker *marker) {
    worker *own = user;
    const int32_t *at = marker->position;
    uint32_t hash = hash_pair(hash_text(marker->kind) + marker->facing,
                              cell_key(at[0], at[1], at[2]) + marker->seed);
    for (uint32_t i = 0; i < marker->field_count; i++)
        hash = hash_pair(hash + hash_text(marker->fields[i].key),
                         hash_text(marker->fields[i].text) + (uint32_t)marker->fields[i].number);
    if (!box_holds(&own->box, at[0], at[1], at[2]))
        own->fault = "a marker came from a box that does not hold it";
    own->marker_count++;
    own->marker_sum += mix64(hash);
}

static uint32_t *wide_cell(const stvm_chunk *chunk, ptrdiff_t at) {
    return chunk->id_bits == 32 ? (uint32_t *)chunk->cells + at : NULL;
}

static ptrdiff_t offset_of(const stvm_chunk *chunk, int32_t x, int32_t y, int32_t z) {
    return (x - chunk->box.min[0]) * chunk->stride[0] + (y - chunk->box.min[1]) * chunk->stride[1] +
           (z - chunk->box.min[2]) * chunk->stride[2];
}

static uint32_t exchange(const stvm_chunk *chunk, ptrdiff_t at, uint32_t id) {
    uint32_t *wide = wide_cell(chunk, at), old = wide ? *wide : ((uint16_t *)chunk->cells)[at];
    if (wide)
        *wide = id;
    else
        ((uint16_t *)chunk->cells)[at] = (uint16_t)id;
    return old;
}

static void draw_chunk(worker *own, stvm_generator *generator) {
    const run_style *style = &own->run->style;
    stvm_chunk chunk = {.box = own->box,
                        .id_bits = style->id_bits,
                        .user = own,
                        .on_marker = on_marker,
                        .blank_id = BLANK_ID};
    chunk.terrain_id = style->overlay ? terrain_id : NULL;
    ptrdiff_t size = abs(style->spread), first = 0;
    for (int i = 0; i < 3; i++) {
        int axis = (style->fastest_axis + 2 * i) % 3;
        bool reversed = !i && style->spread < 0;
        chunk.stride[axis] = reversed ? -size : size;
        first += size * (i ? 0 : GUARD) + (reversed ? size * (box_size(&own->box, axis) - 1) : 0);
        size *= box_size(&own->box, axis) + (i ? 0 : 2 * GUARD);
    }
    stvm_chunk all = {.cells = must_calloc((size_t)size, (size_t)style->id_bits / 8),
                      .id_bits = style->id_bits};
    chunk.cells = (char *)all.cells + first * style->id_bits / 8;
    for (ptrdiff_t i = 0; i < size; i++)
        exchange(&all, i, GUARD_ID);
    FOR_CELLS (x, y, z, own->box)
        exchange(&chunk, offset_of(&chunk, x, y, z),
                 style->overlay ? BLANK_ID : terrain_id(own, x, y, z));
    stvm_box touched = no_box();
    if (stvm_generate(generator, &chunk, &touched) != STVM_OK)
        own->fault = "generating failed";
    FOR_CELLS (x, y, z, own->box) {
        uint32_t id = exchange(&chunk, offset_of(&chunk, x, y, z), GUARD_ID),
                 ground = terrain_id(own, x, y, z);
        id = id == BLANK_ID ? ground : id;
        own->run->world->cells[cell_index(&own->run->world->box, x, y, z)] = id;
        own->changed += id != ground;
        if (id != ground && !box_holds(&touched, x, y, z))
            own->fault = "a cell outside the touched box changed";
    }
    for (ptrdiff_t i = 0; i < size; i++) {
        if (exchange(&all, i, 0) != GUARD_ID)
            own->fault = "a cell outside the chunk changed";
    }
    free(all.cells);
}

static void *work(void *user) {
    worker *own = user;
    shared_run *run = own->run;
    stvm_options options = test_options(&own->land, run->program, run->seed);
    options.cache_bytes = run->style.cache_bytes;
    options.path = run->style.path;
    stvm_generator *generator;
    if (stvm_generator_new(run->program, &options, &generator, NULL) != STVM_OK)
        own->fault = "no generator could be made";
    for (size_t i; generator && (i = run->next++) < run->chunks.count;) {
        own->box = run->chunks.items[i];
        draw_chunk(own, generator);
    }
    stvm_generator_free(generator);
    return NULL;
}

static void list_chunks(shared_run *run) {
    const stvm_box *box = &run->world->box;
    const int32_t *size = run->style.chunk;
    stvm_box grid;
    FOR_AXES (axis) {
        grid.min[axis] = floor_divide(box->min[axis], size[axis]);
        grid.max[axis] = floor_divide(box->max[axis], size[axis]);
    }
    FOR_CELLS (x, y, z, grid) {
        stvm_box whole =
            stvm_chunk_at(x * size[0], y * size[1], z * size[2], size[0], size[1], size[2], NULL, 0)
                .box;
        VECTOR_PUSH(run->chunks, box_clip(&whole, box));
        size_t last = run->chunks.count - 1,
               other = run->style.shuffled ? hash_below(mix32((uint32_t)last), (uint32_t)last + 1)
                                           : last;
        whole = run->chunks.items[last];
        run->chunks.items[last] = run->chunks.items[other];
        run->chunks.items[other] = whole;
    }
}

test_world run_world(const stvm_program *program, uint64_t seed, stvm_box box, run_style style) {
    enum {
        MOST_THREADS = 4
    };
    test_world world = {.box = box, .cells = must_calloc(box_volume(&box), sizeof(uint32_t))};
    shared_run run = {.program = program, .seed = seed, .style = style, .world = &world};
    run.heights = must_calloc(box_area(&box), sizeof *run.heights);
    heights(NULL, box.min[0], box.min[2], box_size(&box, AXIS_X), box_size(&box, AXIS_Z),
            run.heights);
    list_chunks(&run);
    worker workers[MOST_THREADS] = {{.run = &run}, {.run = &run}, {.run = &run}, {.run = &run}};
    pthread_t threads[MOST_THREADS];
    int started = 1;
    while (started < min32(style.threads, MOST_THREADS) &&
           !pthread_create(&threads[started], NULL, work, &workers[started]))
        started++;
    work(workers);
    for (int i = 0; i < started; i++) {
        if (i)
            pthread_join(threads[i], NULL);
        world.changed += workers[i].changed;
        world.marker_count += workers[i].marker_count;
        world.marker_sum += workers[i].marker_sum;
        world.fault = workers[i].fault ? workers[i].fault : world.fault;
    }
    free(run.chunks.items);
    free(run.heights);
    return world;
}

static uint32_t below(uint32_t *state, uint32_t count) {
    return hash_below(mix32(*state += 0x9e3779b9U), count);
}

run_style random_style(uint32_t *state) {
    static const int32_t shapes[][3] = {{16, 16, 16}, {32, 32, 32}, {80, 80, 80}, {7, 5, 11},
                                        {1, 384, 64}, {64, 1, 64},  {19, 384, 9}, {500, 384, 500}};
    static const int spreads[] = {1, 1, 1, 1, 2, -1};
    static const size_t caches[] = {0, 20000, 32 << 20};
    const int32_t *shape = shapes[below(state, COUNT_OF(shapes))];
    run_style style = {.chunk = {shape[0], shape[1], shape[2]}};
    style.fastest_axis = (int)below(state, 3);
    style.spread = spreads[below(state, COUNT_OF(spreads))];
    style.id_bits = 16 << below(state, 2);
    style.shuffled = below(state, 2);
    style.overlay = below(state, 2);
    style.threads = 1 + (int)below(state, 3);
    /* With no cache every chunk plans anew, which only large chunks can afford. */
    style.cache_bytes =
        caches[shape[0] * shape[1] * shape[2] < 30000 ? 2 : below(state, COUNT_OF(caches))];
    style.path = below(state, 3);
    return style;
}

static const char *block_name(const stvm_program *program, uint32_t id) {
    const stvm_contents *contents = stvm_program_contents(program);
    return id && id <= contents->block_count ? contents->blocks[id - 1].name : "terrain";
}

const char *world_difference(const stvm_program *program, const test_world *a,
                             const test_world *b) {
    static char text[400];
    if (a->fault || b->fault)
        return a->fault ? a->fault : b->fault;
    FOR_CELLS (x, y, z, a->box) {
        size_t at = cell_index(&a->box, x, y, z);
        if (a->cells[at] == b->cells[at])
            continue;
        snprintf(text, sizeof text, "cell %d %d %d is %s in one run and %s in the other", x, y, z,
                 block_name(program, a->cells[at]), block_name(program, b->cells[at]));
        return text;
    }
    return a->marker_count != b->marker_count || a->marker_sum != b->marker_sum
               ? "the markers differ"
               : NULL;
}

const char *law_violation(const stvm_program *program, uint64_t seed, stvm_box box, int tries) {
    test_world usual = run_world(program, seed, box, usual_style);
    uint32_t state = (uint32_t)seed + cell_key(box.min[0], box.min[1], box.min[2]);
    const char *difference = usual.fault;
    for (int i = 0; i < tries && !difference; i++) {
        run_style style = random_style(&state);
        test_world other = run_world(program, seed, box, style);
        difference = world_difference(program, &usual, &other);
        if (difference)
            fprintf(stderr,
                    "chunk %dx%dx%d, axis %d, spread %d, %d bits, overlay %d, cache %zu, path %d\n",
                    style.chunk[0], style.chunk[1], style.chunk[2], style.fastest_axis,
                    style.spread, style.id_bits, style.overlay, style.cache_bytes, (int)style.path);
        free(other.cells);
    }
    free(usual.cells);
    return difference;
}

bool box_at_instance(const stvm_program *program, uint64_t seed, int32_t structure, int32_t side,
                     stvm_box *box) {
    test_land land;
    stvm_options options = test_options(&land, program, seed);
    stvm_generator *generator;
    stvm_site site;
    bool found = stvm_generator_new(program, &options, &generator, NULL) == STVM_OK &&
                 stvm_locate(generator, structure, 0, 0, 30000, &site) == STVM_OK &&
                 !box_is_empty(&site.bounds);
    stvm_generator_free(generator);
    if (!found)
        return false;
    *box = box_grow(site.bounds, 6);
    FOR_AXES (axis) {
        int32_t excess = max32(box_size(box, axis) - (axis == AXIS_Y ? 2 * side : side), 0);
        box->min[axis] += excess / 2;
        box->max[axis] -= excess - excess / 2;
    }
    return true;
}
