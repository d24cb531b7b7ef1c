/* Plain geometry goes straight to the engine's cells. Only the box that passes and special
 * materials touch goes through a layer, which is then written over it. */
#include "runtime/draw/chunk.h"

#include "runtime/draw/render.h"
#include "runtime/draw/stamp.h"

enum {
    LAYER_HEIGHT = 128
};

static bool is_sound(const stvm_generator *generator, const stvm_chunk *chunk) {
    static const stvm_box limits = {{-STVM_MAX_COORDINATE, -FAR_AWAY, -STVM_MAX_COORDINATE},
                                    {STVM_MAX_COORDINATE, FAR_AWAY, STVM_MAX_COORDINATE}};
    return box_contains(&limits, &chunk->box) && !box_is_empty(&chunk->box) &&
           (!chunk->cells || chunk->id_bits == 32 ||
            (chunk->id_bits == 16 && generator->highest_id <= UINT16_MAX));
}

bool chunk_begin(chunk_job *job, stvm_generator *generator, const stvm_chunk *chunk) {
    if (!is_sound(generator, chunk))
        return false;
    generator->memory.exhausted = false;
    job->generator = generator;
    job->chunk = chunk;
    job->on.kernels = NULL; /* most chunks stay empty, so the canvas waits until it is needed */
    job->box = box_with_y(chunk->box, max32(chunk->box.min[1], generator->options.min_y),
                          min32(chunk->box.max[1], generator->options.max_y));
    job->touched = no_box();
    return true;
}

static void prepare_canvas(chunk_job *job) {
    const stvm_chunk *chunk = job->chunk;
    job->on = (canvas){.cells = chunk->cells,
                       .box = chunk->box,
                       .stride = {chunk->stride[0], chunk->stride[1], chunk->stride[2]},
                       .wide = chunk->id_bits == 32,
                       .ids = job->generator->direct_ids,
                       .keep_id = job->generator->keep_id};
    canvas_prepare(&job->on, job->generator);
}

/* The part of the tile whose cells are more than the last plain block drawn there. */
static stvm_box layered_box(chunk_job *job, const drawing *around, const stvm_box *tile) {
    stvm_box layered = no_box(), drawn = no_box();
    for (uint32_t i = 0; i < around->near.count; i++) {
        const hit *each = &around->near.items[i];
        const operation *op = each->op;
        stvm_box box = each->box;
        if (is_rewrite(op)) {
            stvm_box spread = box_grow(drawn, operation_margin(around->view->plan, op));
            box = box_clip(&box, &spread);
        } else if (!is_source(op)) {
            continue;
        }
        box_join(&drawn, &box);
        box = box_clip(&box, tile);
        if ((!is_rewrite(op) && !(op->traits & TRAITS_SPECIAL)) || box_is_empty(&box))
            continue;
        if (op->kind == OP_STAMP && job->on.cells && !box_contains(&layered, &box)) {
            stvm_box special = stamp_special_box(around->view, &job->on, op);
            box = box_clip(&box, &special);
        }
        box_join(&layered, &box);
    }
    return layered;
}

static void draw_layered(chunk_job *job, const drawing *around, const stvm_box *box) {
    stvm_generator *generator = job->generator;
    scratch_mark mark = generator->memory.top;
    for (int32_t y = box->min[1]; y <= box->max[1]; y += LAYER_HEIGHT) {
        stvm_box slice = box_with_y(*box, y, min32(y + LAYER_HEIGHT - 1, box->max[1]));
        stvm_box wanted = box_grow(slice, 1);
        layer whole;
        if (render(around, around->near, &wanted, &whole))
            finish_layer(job, around->view, &whole, &slice);
        layer_close(&whole, generator);
        generator->chain_links.count = 0;
        generator->memory.top = mark;
    }
}

static void report_zone(const chunk_job *job, const operation *op, const stvm_box *tile) {
    stvm_box shared = box_clip(&op->box, &job->box);
    if (job->chunk->on_zone && box_holds(tile, shared.min[0], shared.min[1], shared.min[2])) {
        stvm_zone zone = zone_of(job->generator->program, op);
        job->chunk->on_zone(job->chunk->user, &zone);
    }
}

static void draw_levels(chunk_job *job, const drawing *around, const stvm_box *tile) {
    for (uint32_t i = 0; i < around->near.count; i++) {
        const hit *each = &around->near.items[i];
        stvm_box box = box_clip(&each->box, tile);
        if (each->op->kind != OP_LEVEL || box_is_empty(&box))
            continue;
        box_join(&job->touched, &box);
        scratch_mark mark = job->generator->memory.top;
        if (job->on.cells)
            draw_level(around->view, &job->on, each->op, &box);
        job->generator->memory.top = mark;
    }
}

static void draw_tile(chunk_job *job, plan *of, const stvm_box *tile) {
    instance_view view = {job->generator, of, false};
    drawing around = drawing_near(&view, tile, 0, UINT32_MAX);
    if (!around.near.count)
        return;
    if (!job->on.kernels)
        prepare_canvas(job);
    if (of->levels.count)
        draw_levels(job, &around, tile);
    /* Any pass or special material gives a plan a margin. */
    stvm_box layered = of->margin ? layered_box(job, &around, tile) : no_box();
    for (uint32_t i = 0; i < around.near.count; i++) {
        const hit *each = &around.near.items[i];
        const operation *op = each->op;
        stvm_box box = box_clip(&each->box, tile);
        if (box_is_empty(&box))
            continue;
        if (is_source(op) || op->kind == OP_MARK)
            box_join(&job->touched, &box);
        if (!job->on.cells)
            continue;
        if (is_source(op) && !box_contains(&layered, &box))
            draw_source(&around, &job->on, each, &box);
        else if (op->kind == OP_MARK)
            queue_mark(job, of, op);
        else if (op->kind == OP_ZONE)
            report_zone(job, op, tile);
    }
    box_join(&job->touched, &layered);
    if (job->on.cells && !box_is_empty(&layered))
        draw_layered(job, &around, &layered);
}

void chunk_draw(chunk_job *job, plan *of, const stvm_box *area) {
    stvm_generator *generator = job->generator;
    scratch_mark mark = generator->memory.top;
    stvm_box box = box_clip(area, &of->extent);
    if (box_is_empty(&box))
        return;
    for (int32_t z = box.min[2]; z <= box.max[2]; z = (z | (TILE_SIDE - 1)) + 1) {
        for (int32_t x = box.min[0]; x <= box.max[0]; x = (x | (TILE_SIDE - 1)) + 1) {
            stvm_box tile = {{x, box.min[1], z},
                             {min32(x | (TILE_SIDE - 1), box.max[0]), box.max[1],
                              min32(z | (TILE_SIDE - 1), box.max[2])}};
            trim_baked(generator, generator->options.cache_bytes);
            draw_tile(job, of, &tile);
            generator->memory.top = mark;
        }
    }
}

stvm_status chunk_end(chunk_job *job, stvm_box *touched) {
    if (job->generator->markers.count)
        deliver_markers(job);
    if (touched)
        *touched = job->touched;
    return job->generator->memory.exhausted ? STVM_ERROR_MEMORY : STVM_OK;
}
