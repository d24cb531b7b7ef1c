/* The pipeline: load, check names, lower, close the palette, write. */
#include "compiler/compile.h"

#include <stdlib.h>

#include "compiler/lower/lowering.h"

/* A program may take this many steps to compile, and bake this many cells of shapes, beyond what
 * its size alone accounts for. */
enum {
    BASE_FUEL = 30000000,
    BAKED_CELLS = 16000000
};

static void lowering_free(lowering *l) {
    for (size_t i = 0; i < l->routine_list.count; i++)
        free(l->routine_list.items[i]->made.connectors.items);
    for (size_t i = 0; i < l->legend_maps.count; i++)
        map_free(l->legend_maps.items[i]);
    free(l->routine_list.items);
    free(l->legend_maps.items);
    map *maps[] = {&l->routines, &l->pools, &l->legends, &l->piece_cycles, &l->voxel_pieces};
    for (size_t i = 0; i < COUNT_OF(maps); i++)
        map_free(maps[i]);
    palette_free(&l->palette);
    checker_free(l->c);
    free(l);
}

static bool needs_arguments(const declaration *piece) {
    const node *parameters = tree_child(piece->tree, NODE_PARAMETERS);
    for (const node *each = parameters ? parameters->child : NULL; each; each = each->next) {
        if (!each->child)
            return true;
    }
    return false;
}

/* Pieces that nothing places are checked too, with their defaults. They add nothing to the file. */
static void try_unused_pieces(lowering *l) {
    checker *c = l->c;
    for (size_t i = 0; i < c->files.pieces.count && !c->halted; i++) {
        const declaration *piece = c->files.pieces.items[i];
        if (piece->used || piece->home->file->built_in || needs_arguments(piece))
            continue;
        c->setting = (setting){.on_trial = true};
        bounds_of_piece(c, &(value){.kind = VALUE_PIECE, .subject = piece}, (span){0});
    }
}

static bool translate(lowering *l, const compile_options *options, buffer *out) {
    checker *c = l->c;
    workspace *work = c->work;
    size_t errors = work->error_count;
    open_target(&l->palette, options->target);
    load_program(&c->files);
    if (work->error_count != errors)
        return false;
    for (size_t i = 0; i < work->sources.count; i++)
        c->fuel += (int64_t)work->sources.items[i]->size * FUEL_PER_BYTE;
    /* Lowering goes on past unknown names, to find errors of type too, but not past a wrong shape.
     */
    if (!check_names(c))
        return false;
    palette_begin(&l->palette);
    read_target(&l->palette);
    lower_structures(l);
    if (work->error_count == errors)
        palette_finish(&l->palette);
    size_t size = out->count;
    if (work->error_count == errors && !image_write(&c->out, !options->uncompressed, out))
        fail(c, "limit", (span){0}, "the bytecode is past the limit of %d MB",
             SBC_MAX_PAYLOAD >> 20);
    try_unused_pieces(l);
    OBSERVE(c, finished, c);
    out->count = work->error_count == errors ? out->count : size;
    return work->error_count == errors;
}

bool compile(workspace *work, const compile_options *options, buffer *out) {
    lowering *l = must_calloc(1, sizeof *l);
    l->c = l->palette.c = &l->checker;
    l->checker.work = work;
    l->checker.files = (program_files){.work = work, .options = options};
    l->checker.fuel = BASE_FUEL;
    l->checker.piece_bounds = bounds_of_piece;
    l->cells_left = BAKED_CELLS;
    FOR_AXES (axis)
        l->axis_names[axis] = intern_bytes(work, &"xyz"[axis], 1);
    bool compiled = translate(l, options, out);
    lowering_free(l);
    return compiled;
}
