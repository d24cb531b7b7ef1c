/* Gives portable blocks an engine's names after the fact, by compiling a row of them for its target
 * and reading back what is placed. So the target's rules are applied by the compiler alone. */
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "compiler/compile.h"
#include "compiler/formats/export/scene_grid.h"
#include "compiler/scene/failure.h"
#include "compiler/scene/sweep.h"

enum {
    ROW = 64,
    GAP = 2 /* so that no block joins or leans on another */
};

/* Bytecode need not come from our compiler, so only plain words get into the source. */
static bool is_portable(const char *name) {
    while (*name && (isalnum((unsigned char)*name) || strchr("_[]=,", *name)))
        name++;
    return !*name;
}

static bool wants_mapping(const stvm_block *block) {
    return isupper((unsigned char)*block->name) && is_portable(block->name);
}

static bool read_back(const stvm_program *program, const stvm_contents *original,
                      const char **names, arena *pool, stvm_error *error) {
    world host = {0};
    stvm_generator *generator = NULL;
    stvm_instance *instance = NULL;
    bool planned = world_open(&host, program, terrain_default(), error) &&
                   !stvm_generator_new(program, &host.options, &generator, error) &&
                   !stvm_plan(generator, &(stvm_request){0}, &instance, error);
    scene view;
    bool drawn = planned && scene_of_instance(&host, instance, &view, error);
    for (int32_t i = 0; drawn && i < (int32_t)original->block_count; i++) {
        scene_cell cell = scene_get(&view, i % ROW * GAP, 0, i / ROW * GAP);
        if (cell)
            names[i] = arena_format(pool, "%s", host.contents->blocks[cell - 1].name);
    }
    if (planned)
        scene_free(&view);
    stvm_instance_free(instance);
    stvm_generator_free(generator);
    world_close(&host);
    return drawn;
}

static bool map_portable(const stvm_contents *contents, const char *target, const buffer *entries,
                         const char **names, arena *pool, stvm_error *error) {
    workspace work = {0};
    const char *path = "portable.struct";
    const char *text = arena_format(&work.pool, "COND: POS = 0 {\n%s}\n", entries->items);
    source_from_text(&work, path, text, strlen(text));
    compile_options options = {&path, 1, target, .uncompressed = true};
    buffer bytecode = {0};
    stvm_program *program = NULL;
    bool mapped = compile(&work, &options, &bytecode);
    if (!mapped)
        fail_with(error,
                  "the program has portable blocks of its own; give it a --target that "
                  "maps them to %s's",
                  target);
    mapped = mapped && !stvm_load(bytecode.items, bytecode.count, NULL, &program, error) &&
             read_back(program, contents, names, pool, error);
    stvm_unload(program);
    free(bytecode.items);
    workspace_free(&work);
    return mapped;
}

const char *const *engine_names(const stvm_contents *contents, const char *target, arena *pool,
                                stvm_error *error) {
    const char *other = strcmp(target, "luanti") ? "luanti" : "minecraft";
    if (!strcmp(contents->target, other)) {
        fail_with(error, "this format holds %s's blocks, but the program is compiled for %s",
                  target, other);
        return NULL;
    }
    const char **names = ARENA_ARRAY(pool, const char *, contents->block_count);
    buffer entries = {0};
    for (int32_t i = 0; i < (int32_t)contents->block_count; i++) {
        if (*contents->target || !wants_mapping(&contents->blocks[i]))
            names[i] = contents->blocks[i].name;
        else
            buffer_format(&entries, "{%s, %d, 0, %d}\n", contents->blocks[i].name, i % ROW * GAP,
                          i / ROW * GAP);
    }
    bool mapped = !entries.count || map_portable(contents, target, &entries, names, pool, error);
    free(entries.items);
    return mapped ? names : NULL;
}
