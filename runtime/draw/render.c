/* Walks operations in order, giving each scope that has passes a layer. */
#include "runtime/draw/render.h"

#include "runtime/draw/fill.h"
#include "runtime/draw/stamp.h"

stvm_box true_box(instance_view *view, const operation *op, const stvm_box *box) {
    if (fill_is_draped(view, op))
        return draped_box(view, op, box);
    return op->kind == OP_FOUNDATION || op->kind == OP_LEVEL ? earthwork_box(view, op, box) : *box;
}

drawing drawing_near(instance_view *view, const stvm_box *columns, uint32_t first, uint32_t end) {
    const plan *of = view->plan;
    hit_list near = plan_hits(of, &view->generator->memory, columns, of->margin, first, end);
    for (uint32_t i = 0; i < near.count; i++) {
        hit *each = &near.items[i];
        if (each->op->kind >= OP_FILL)
            each->box = true_box(view, each->op, &each->box);
    }
    return (drawing){view, near};
}

void draw_source(const drawing *around, const canvas *on, const operation *op,
                 const stvm_box *box) {
    instance_view *view = around->view;

    scratch_mark mark = view->generator->memory.top;
    if (op->kind == OP_STAMP) {
        draw_stamp(view, on, op, box);
    } else if (op->kind == OP_BOX) {
        ink with = op->index < 0 ? ink_of_material(view, on, -op->index)
                                 : ink_of_paint(view, on, op->index, op->transform);
        canvas_paint(on, box, NULL, &with);
    } else if (op->kind == OP_FILL) {
        draw_fill(view, on, op, box);
    } else if (op->kind == OP_FOUNDATION) {
        draw_foundation(around, on, op, box);
    }
    view->generator->memory.top = mark;
}

static uint32_t hits_before(const plan *in, hit_list hits, uint32_t number) {
    uint32_t low = 0;
    for (uint32_t high = hits.count; low < high;) {
        uint32_t middle = (low + high) / 2;
        if (operation_number(in, hits.items[middle].op) < number)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

hit_list scope_hits(const plan *in, hit_list hits, const operation *of) {
    uint32_t start = hits_before(in, hits, (uint32_t)of->index);
    return (hit_list){hits.items + start, hits_before(in, hits, operation_number(in, of)) - start};
}

static void draw_on_layer(const drawing *around, layer *on, const hit *source,
                          const stvm_box *wanted) {
    stvm_generator *generator = around->view->generator;
    stvm_box box = box_clip(&source->box, wanted);
    if (box_is_empty(&box))
        return;
    if (source->op->kind == OP_BLAST) {
        draw_blast(around->view, on, source->op, &box);
    } else if (source->op->traits & TRAITS_CONDITIONAL) {
        layer alone;
        if (layer_open(&alone, generator, &box)) {
            draw_source(around, &alone.on, source->op, &box);
            layer_lay_on(on, generator, &alone, &box);
        }
        layer_close(&alone, generator);
    } else {
        draw_source(around, &on->on, source->op, &box);
    }
}

/* Where the hits may write. A pass reaches only a little beyond the cells that it is given. */
static stvm_box written_box(const plan *in, hit_list hits) {
    stvm_box hull = no_box();
    for (uint32_t i = 0; i < hits.count; i++) {
        const hit *each = &hits.items[i];
        stvm_box box = each->box;
        if (is_rewrite(each->op)) {
            stvm_box spread = box_grow(hull, operation_margin(in, each->op));
            box = box_clip(&box, &spread);
        }
        if (is_rewrite(each->op) || is_source(each->op))
            box_join(&hull, &box);
    }
    return hull;
}

static void draw_scope(const drawing *around, layer *on, hit_list hits, const stvm_box *wanted) {
    stvm_generator *generator = around->view->generator;
    stvm_box box = written_box(around->view->plan, hits);
    box = box_clip(&box, wanted);
    if (box_is_empty(&box))
        return;
    layer scope;
    if (render(around, hits, &box, &scope))
        layer_lay_on(on, generator, &scope, &box);
    layer_close(&scope, generator);
}

bool render(const drawing *around, hit_list hits, const stvm_box *wanted, layer *out) {
    stvm_generator *generator = around->view->generator;
    const plan *in = around->view->plan;
    *out = (layer){0};
    uint32_t *scope_ends = scratch_zeroed(&generator->memory, (hits.count + 1) * sizeof(uint32_t));
    if (!scope_ends)
        return false;
    /* A pass whose scope has all the hits before it works in this layer. Others need their own. */
    int32_t margin = 0;
    for (uint32_t i = hits.count; i--;) {
        const operation *op = hits.items[i].op;
        if (!is_rewrite(op))
            continue;
        uint32_t start = hits_before(in, hits, (uint32_t)op->index);
        if (start) {
            scope_ends[start] = i + 1;
            i = start;
        } else {
            margin += operation_margin(in, op);
        }
    }
    stvm_box needed = box_grow(*wanted, margin);
    if (!layer_open(out, generator, &needed))
        return false;
    scratch_mark mark = generator->memory.top;
    for (uint32_t i = 0; i < hits.count; i++, generator->memory.top = mark) {
        const hit *each = &hits.items[i];
        if (scope_ends[i]) {
            draw_scope(around, out, (hit_list){hits.items + i, scope_ends[i] - i}, &needed);
            i = scope_ends[i] - 1;
        } else if (is_rewrite(each->op)) {
            needed = box_grow(needed, -operation_margin(in, each->op));
            stvm_box box = box_clip(&each->box, &needed);
            if (!box_is_empty(&box))
                rewrite_layer(around->view, out, each->op, &box);
        } else if (is_source(each->op)) {
            draw_on_layer(around, out, each, &needed);
        }
    }
    return !generator->memory.exhausted;
}

bool render_range(instance_view *view, uint32_t first, uint32_t end, const stvm_box *wanted,
                  layer *out) {
    drawing around = drawing_near(view, wanted, first, end);
    return render(&around, around.near, wanted, out);
}
