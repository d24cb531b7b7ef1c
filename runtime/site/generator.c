/* Makes and frees generators, and binds a program's blocks to the engine's ids. */
#include <stdio.h>
#include <string.h>

#include "runtime/draw/stamp.h"
#include "runtime/engine/terrain.h"
#include "runtime/site/cache.h"

stvm_options stvm_default_options(void) {
    return (stvm_options){.sea_level = 63,
                          .min_y = -64,
                          .max_y = 319,
                          .cache_bytes = 32 << 20,
                          .max_steps = 100000000,
                          .max_work = 20000000000,
                          .max_plan_bytes = 256 << 20};
}

/* Names each missing block once, without its states, for as long as the message has room. */
static void list_missing(char *list, size_t size, const char *name) {
    char quoted[200];
    snprintf(quoted, sizeof quoted, " '%.*s'", (int)min32((int32_t)strcspn(name, "["), 160), name);
    size_t used = strlen(list);
    if (strstr(list, quoted))
        return;
    if (used + strlen(quoted) + sizeof " ..." <= size)
        snprintf(list + used, size - used, "%s", quoted);
    else if (list[used - 1] != '.')
        snprintf(list + used, size - used, " ...");
}

static stvm_status ask_ids(const stvm_generator *generator, uint32_t *block_ids,
                           stvm_error *error) {
    const stvm_contents *contents = &generator->program->contents;
    const stvm_options *options = &generator->options;
    char missing[sizeof error->message - 64] = "";
    for (uint32_t i = 0; i < contents->block_count; i++) {
        block_ids[i] = i;
        if (options->block_id &&
            !options->block_id(options->user, &contents->blocks[i], &block_ids[i]))
            list_missing(missing, sizeof missing, contents->blocks[i].name);
    }
    return *missing ? set_error(error, STVM_ERROR_MISSING_BLOCKS,
                                "the engine lacks these blocks:%s", missing)
                    : STVM_OK;
}

static stvm_status bind_blocks(stvm_generator *generator, stvm_error *error) {
    const stvm_program *program = generator->program;
    int32_t count = ROW_COUNT(program, materials);
    uint32_t *block_ids = SCRATCH(&generator->memory, uint32_t, ROW_COUNT(program, blocks));
    /* Among any `count` ids, the fewer than `count` materials with blocks leave one free. */
    bool *taken = scratch_zeroed(&generator->memory, (uint64_t)count);
    if (generator->memory.exhausted)
        return memory_error(error);
    stvm_status status = ask_ids(generator, block_ids, error);
    for (int32_t i = 0; i < count; i++) {
        uint32_t id = program->materials[i].block < 0 ? 0 : block_ids[program->materials[i].block];
        generator->ids[i] = id;
        generator->highest_id = id > generator->highest_id ? id : generator->highest_id;
        if (program->materials[i].block >= 0 && id < (uint32_t)count)
            taken[id] = true;
    }
    while (taken[generator->keep_id])
        generator->keep_id++;
    for (int32_t i = 0; i < count; i++) {
        if (program->materials[i].block < 0)
            generator->ids[i] = generator->keep_id;
        generator->direct_ids[i] = program->material_traits[i] & TRAITS_CONDITIONAL
                                       ? generator->keep_id
                                       : generator->ids[i];
    }
    generator->memory.top = (scratch_mark){0};
    return status;
}

static const kernels *kernels_for(stvm_path path) {
    const kernels *best = path == STVM_PATH_BEST ? avx2_kernels() : NULL;
    return best ? best : path == STVM_PATH_PLAIN ? &plain_kernels : &portable_kernels;
}

stvm_status stvm_generator_new(const stvm_program *program, const stvm_options *options,
                               stvm_generator **generator, stvm_error *error) {
    *generator = NULL;
    if (options->min_y > options->max_y || options->min_y < -STVM_MAX_Y ||
        options->max_y > STVM_MAX_Y || options->sea_level < -STVM_MAX_Y ||
        options->sea_level > STVM_MAX_Y)
        return set_error(error, STVM_ERROR_ARGUMENT,
                         "the world's limits must be in order, and they and the sea within %d of 0",
                         STVM_MAX_Y);
    heap memory = heap_using(&program->allocator);
    stvm_generator *made = heap_zeroed(&memory, sizeof *made);
    if (!made)
        return memory_error(error);
    uint64_t materials = (uint64_t)ROW_COUNT(program, materials);
    *made = (stvm_generator){.program = program,
                             .options = *options,
                             .kernels = kernels_for(options->path),
                             .ids = heap_resize(&memory, NULL, materials * sizeof(uint32_t)),
                             .direct_ids = heap_resize(&memory, NULL, materials * sizeof(uint32_t)),
                             .baked_by_stamp =
                                 heap_zeroed(&memory, (uint64_t)ROW_COUNT(program, stamps) *
                                                          TRANSFORM_COUNT * sizeof(void *)),
                             .terrain = terrain_cache_new(&memory),
                             .sites = heap_zeroed(&memory, sizeof(site_cache))};
    made->memory = memory;
    stvm_status status = memory.exhausted ? memory_error(error) : bind_blocks(made, error);
    if (status == STVM_OK)
        *generator = made;
    else
        stvm_generator_free(made);
    return status;
}

void stvm_generator_free(stvm_generator *generator) {
    if (!generator)
        return;
    heap *memory = &generator->memory;
    if (generator->sites)
        cache_clear(generator);
    free_baked(generator);
    scratch_free(memory);
    void *parts[] = {generator->ids,
                     generator->direct_ids,
                     generator->terrain,
                     generator->baked_by_stamp,
                     generator->sites,
                     generator->markers.items,
                     generator->marker_values.items,
                     generator->chain_links.items};
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++)
        heap_release(memory, parts[i]);
    heap last = *memory;
    heap_release(&last, generator);
}

void stvm_set_seed(stvm_generator *generator, uint64_t seed) {
    generator->options.seed = seed;
    cache_clear(generator);
    terrain_forget(generator);
}
