/* Plain geometry goes straight to the engine's cells. Only the box that passes and special
 * materials touch goes through a layer, which is then written over it. */
#include "runtime/draw/chunk.h"

#include "runtime/draw/render.h"
#include "runtime/draw/stamp.h"

enum {
    LAYER_HEIGHT = 128
};

ALWAYS_INLINE void prepare_canvas(chunk_job *job) {
    const stvm_chunk *chunk = job->chunk;
    canvas *on = &job->on;
    if (on->kernels)
        return;
    on->cells = chunk->cells;
    FOR_AXES (axis) {
        on->box.min[axis] = chunk->box.min[axis];
        on->box.max[axis] = chunk->box.max[axis];
        on->stride[axis] = chunk->stride[axis];
    }
    on->wide = chunk->id_bits == 32;
    on->ids = job->generator->direct_ids;
    on->keep_id = job->generator->keep_id;
    canvas_prepare(on, job->generator);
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

/* All that an operation does to the box, but for what goes through a layer. */
ALWAYS_INLINE void draw_directly(chunk_job *job, const drawing *around, const operation *op,
                                 const stvm_box *box, const stvm_box *tile, bool is_plain) {
    if (job->wants_touched &&
        (is_source(op) || op->kind == OP_MARK || (op->kind == OP_ZONE && !job->on.cells)))
        box_join(&job->touched, box);
    if (!job->on.cells)
        return;
    /* Only for plain plans is a call worth saving, at the price of a copy of draw_stamp. */
    if (is_plain && op->kind == OP_STAMP)
        draw_stamp(around->view, &job->on, op, box);
    else if (is_source(op))
        draw_source(around, &job->on, op, box);
    else if (op->kind == OP_MARK)
        queue_mark(job, around->view->plan, op);
    else if (op->kind == OP_ZONE)
        report_zone(job, op, tile);
}

/* Most plans have operations that need nothing of one another, and can skip gathering them. */
ALWAYS_INLINE void draw_plain_tile(chunk_job *job, instance_view *view, const stvm_box *tile) {
    const plan *of = view->plan;
    const drawing alone = {.view = view};
    const uint32_t *start = of->tile_starts + column_index(&of->tiles, tile->min[0] >> TILE_BITS,
                                                           tile->min[2] >> TILE_BITS);
    for (uint32_t entry = start[0]; entry < start[1]; entry++) {
        const operation *op = &of->operations.items[of->tile_entries[entry]];
        stvm_box box = box_clip(&op->box, tile);
        if (box_is_empty(&box))
            continue;
        prepare_canvas(job);
        draw_directly(job, &alone, op, &box, tile, true);
    }
}

static __attribute__((noinline)) void draw_tile(chunk_job *job, instance_view *view,
                                                const stvm_box *whole) {
    scratch_mark mark = job->generator->memory.top;
    stvm_box part = box_clip(whole, &view->plan->extent), *tile = &part;
    stvm_box nearby = box_grow(part, view->plan->margin);
    remember_ground(view, &nearby);
    drawing around = drawing_near(view, tile, 0, UINT32_MAX);
    prepare_canvas(job);
    if (view->plan->levels.count)
        draw_levels(job, &around, tile);
    /* Any pass or special material gives a plan a margin. */
    stvm_box layered = view->plan->margin ? layered_box(job, &around, tile) : no_box();
    for (uint32_t i = 0; i < around.near.count; i++) {
        const hit *each = &around.near.items[i];
        stvm_box box = box_clip(&each->box, tile);
        if (!box_is_empty(&box) && !(is_source(each->op) && box_contains(&layered, &box)))
            draw_directly(job, &around, each->op, &box, tile, false);
    }
    box_join(&job->touched, &layered);
    if (job->on.cells && !box_is_empty(&layered))
        draw_layered(job, &around, &layered);
    view->history = NULL;
    job->generator->memory.top = mark;
}

void chunk_draw_tile(chunk_job *job, plan *of, const stvm_box *tile) {
    stvm_generator *generator = job->generator;
    instance_view view = {.generator = generator, .plan = of};
    if (generator->baked_bytes > generator->options.cache_bytes)
        free_baked(generator);
    if (of->is_plain)
        draw_plain_tile(job, &view, tile);
    else
        draw_tile(job, &view, tile);
}

void chunk_draw(chunk_job *job, plan *of, const stvm_box *area) {
    stvm_box box = box_clip(area, &of->extent), tile;
    if (box_is_empty(&box))
        return;
    FOR_SQUARES (tile, box, TILE_SIDE)
        chunk_draw_tile(job, of, &tile);
}
