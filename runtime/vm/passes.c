/* Adds passes to the plan: where each may write, and how far it makes a chunk look. */
#include <string.h>

#include "runtime/draw/render.h"
#include "runtime/vm/planner.h"

enum {
    WORK_PER_LEVEL = 32
};

typedef struct {
    operation op;
    pass_data data;
    stvm_box within;
    uint64_t work_per_cell;
} new_pass;

static void use_paint(planner *p, new_pass *pass, int32_t paint) {
    if (paint >= 0 && check_paint(p, paint))
        pass->op.traits |= p->program->paint_traits[paint];
}

/* A ruin keeps a share of the height of what lies within it. Where that is only some of the
 * columns, boxes cannot tell: one stamp may hold both a low wall and the tower beside it. */
static stvm_box ruined_part(planner *p, const new_pass *pass, const stvm_box *scope) {
    stvm_box part = box_clip(scope, &pass->within);
    uint32_t first = (uint32_t)pass->op.index;
    if (box_is_empty(&part) || box_area(&part) == box_area(scope))
        return part;
    int32_t low = FAR_AWAY, high = -FAR_AWAY;
    scratch_mark mark = p->memory->top;
    layer cells = {0};
    if (spend_on_render(p, first, &part) &&
        render_range(&p->view, first, operation_count(p), &part, &cells)) {
        FOR_CELLS (x, y, z, part) {
            if (*layer_cell(&cells, x, y, z)) {
                low = min32(low, y);
                high = y;
            }
        }
    }
    layer_close(&cells, p->view.generator);
    p->view.generator->chain_links.count = 0;
    p->memory->top = mark;
    return box_with_y(part, low, high);
}

static void shape_rewrite(planner *p, new_pass *pass) {
    int32_t *settings = pass->data.settings, spread = 0;
    stvm_box written, seen = geometry_bounds(p->view.plan, (uint32_t)pass->op.index, &written);
    if (pass->op.kind == OP_REPLACE) {
        if (settings[1] < 0 || settings[1] >= ROW_COUNT(p->program, swaps))
            planner_fail(p, "the code computes a replacement that does not exist");
    } else if (pass->op.kind == OP_OVERGROW) {
        check_paint(p, settings[0]);
        spread = SBC_OVERGROW_SPREAD;
    } else if (pass->op.kind == OP_RUIN) {
        use_paint(p, pass, settings[0]);
        spread = settings[0] >= 0 ? SBC_RUBBLE_SPREAD : 0;
        settings[1] = clamp32(settings[1], 0, CERTAIN);
        settings[2] = clamp32(settings[2], settings[1], CERTAIN);
        seen = ruined_part(p, pass, &seen);
    }
    written = box_is_empty(&seen) ? no_box() : box_grow(written, spread);
    /* A stated reach need not allow for what passes spread. */
    stvm_box reach = reach_box(p);
    written = box_clip(&written, &reach);
    pass->op.box = box_clip(&written, &pass->within);
    pass->data.low = seen.min[1];
    pass->data.high = seen.max[1];
    pass->work_per_cell = 0;
    seen = box_clip(&seen, &pass->within);
    p->work += 4 * box_volume(&seen);
}

static void shape_blast(planner *p, new_pass *pass) {
    int32_t *settings = pass->data.settings;
    frame centre = frame_within(p, settings + 2, 0);
    if (settings[1] > SBC_MAX_BLAST_RADIUS)
        planner_fail(p, "a blast's radius of %d is past the limit of %d", settings[1],
                     SBC_MAX_BLAST_RADIUS);
    use_paint(p, pass, settings[0]);
    if (settings[1] < 1 || p->failed)
        return;
    memcpy(settings + 2, centre.origin, sizeof centre.origin);
    stvm_box whole =
        box_grow(cell_box(settings[2], settings[3], settings[4]), settings[1] + SBC_BLAST_SPREAD);
    /* What it cuts through may go on above, and must fall whole. */
    int32_t top = whole.max[1];
    uint64_t redrawing = box_area(&whole) * 4; /* it draws again all that it may hit */
    for (uint32_t i = (uint32_t)pass->op.index; i < operation_count(p); i++) {
        const operation *op = &p->view.plan->operations.items[i];
        if (!columns_overlap(&op->box, &whole))
            continue;
        p->work += redrawing;
        if (is_geometry(op))
            top = max32(top, operation_bounds(p->view.plan, op).max[1] + 1);
    }
    whole.max[1] = min32(top, whole.max[1] + SBC_BLAST_HEADROOM);
    pass->op.box = box_clip(&whole, &pass->within);
    pass->op.traits |= TRAIT_OVER;
    pass->data.low = (int32_t)p->view.plan->craters.count;
    pass->work_per_cell = 16;
}

static void shape_foundation(planner *p, new_pass *pass) {
    int32_t *settings = pass->data.settings;
    stvm_box base = geometry_bounds(p->view.plan, (uint32_t)pass->op.index, NULL);
    base = box_clip(&base, &pass->within);
    settings[1] = clamp32(settings[1], 0, SBC_MAX_SKIRT);
    use_paint(p, pass, settings[0]);
    if (!box_is_empty(&base))
        pass->op.box = box_with_y(box_grow(base, settings[1]), p->view.generator->options.min_y,
                                  base.min[1] - 1);
    pass->work_per_cell = 1;
}

static void shape_level(planner *p, new_pass *pass) {
    const stvm_options *options = &p->view.generator->options;
    int32_t *settings = pass->data.settings;
    if (box_is_empty(&pass->within) || !check_paint(p, settings[0]) || !check_paint(p, settings[2]))
        return;
    settings[1] = clamp32(settings[1], 0, SBC_MAX_BLEND);
    settings[3] = clamp32(pass->within.max[1], options->min_y, options->max_y);
    pass->op.box = box_with_y(box_grow(pass->within, settings[1]), options->min_y, options->max_y);
    pass->data.low = pass->data.high = settings[3];
    pass->work_per_cell = 1;
    /* Each of its columns goes through the earlier levels there. */
    const plan *of = p->view.plan;
    for (uint32_t i = 0; i < of->levels.count; i++) {
        const level_entry *earlier = &of->levels.items[i];
        if (i % LEVEL_GROUP == 0 && !columns_overlap(&earlier->group, &pass->op.box))
            i += LEVEL_GROUP - 1;
        else if (columns_overlap(&of->operations.items[earlier->operation].box, &pass->op.box))
            p->work += box_area(&pass->op.box) * WORK_PER_LEVEL;
    }
}

/* The heights that a level claims, from a sample of the ground that it changes. */
static void survey_level(planner *p, const operation *level) {
    enum {
        SAMPLES = 4
    };
    pass_data *data = (pass_data *)(p->view.plan->data.items + level->data);
    stvm_box flat = box_grow(level->box, -data->settings[1]);
    for (int32_t i = 0; i < SAMPLES * SAMPLES; i++) {
        int32_t x = flat.min[0] + (box_size(&flat, AXIS_X) - 1) * (i % SAMPLES) / (SAMPLES - 1);
        int32_t z = flat.min[2] + (box_size(&flat, AXIS_Z) - 1) * (i / SAMPLES) / (SAMPLES - 1);
        int32_t top = ground_at(&p->view, x, z, UINT32_MAX) - 1;
        data->low = min32(data->low, top);
        data->high = max32(data->high, top);
    }
    plan *of = p->view.plan;
    planner_spend(p, of->levels.count / 4);
    if (ARRAY_PUSH(p->memory, of->levels, (level_entry){operation_number(of, level), no_box()}))
        box_join(&of->levels.items[(of->levels.count - 1) / LEVEL_GROUP * LEVEL_GROUP].group,
                 &level->box);
}

/* Margins add up through scopes that enclose one another. */
static void enclose_scopes(planner *p, const operation *op) {
    plan *of = p->view.plan;
    pass_scope scope = {(uint32_t)op->index, operation_count(p), 0, 0};
    while (p->scopes.count && p->scopes.items[p->scopes.count - 1].first >= scope.first) {
        const pass_scope *inner = &p->scopes.items[--p->scopes.count];
        scope.margin = max32(scope.margin, inner->margin);
        scope.depth = max32(scope.depth, inner->depth + (inner->first > scope.first));
    }
    if (scope.depth >= SBC_MAX_CALL_DEPTH)
        planner_fail(p, "passes nest deeper than the limit of %d", SBC_MAX_CALL_DEPTH);
    scope.margin += operation_margin(of, op);
    if (p->scopes.count && p->scopes.items[p->scopes.count - 1].end > scope.first)
        planner_fail(p, "the scopes of its passes do not nest");
    if (scope.margin >= SBC_MAX_MARGIN)
        planner_fail(p, "its passes look further than the limit of %d cells, all told",
                     SBC_MAX_MARGIN);
    if (scope.margin || is_rewrite(op))
        of->margin = max32(of->margin, scope.margin + 1);
    (void)ARRAY_PUSH(p->memory, p->scopes, scope);
}

/* A damaged room gets no door. */
static void cancel_doors(planner *p, const operation *damage) {
    plan *of = p->view.plan;
    p->damage_passes++;
    for (uint32_t i = p->doors.count; i-- && p->doors.items[i].first >= (uint32_t)damage->index;) {
        const placed_door *door = &p->doors.items[i];
        if (!planner_spend(p, 1) || !boxes_overlap(&door->room, &damage->box))
            continue;
        for (uint32_t k = door->first; k < door->end; k++) {
            operation *op = &of->operations.items[k];
            if (is_geometry(op) || op->kind == OP_MARK)
                op->kind = OP_CANCELLED;
        }
    }
    for (uint32_t i = 0; p->doors.count && i < of->craters.count; i++)
        of->craters.items[i].cells = NULL;
}

void add_pass(planner *p, sbc_pass kind, const int32_t *values) {
    if (p->measuring)
        return;
    new_pass pass = {.op = {.box = no_box(),
                            .kind = (uint8_t)(OP_REPLACE + kind),
                            .transform = (uint8_t)p->at.transform,
                            .index = clamp32(values[0], 0, (int32_t)operation_count(p))},
                     .data.seed = values[1],
                     .within = frame_box(&p->at, local_box(values + 2))};
    memcpy(pass.data.settings, values + 8, sizeof pass.data.settings);
    planner_spend(p, (operation_count(p) - (uint32_t)pass.op.index) / 4);
    if (kind == SBC_PASS_BLAST)
        shape_blast(p, &pass);
    else if (kind == SBC_PASS_FOUNDATION)
        shape_foundation(p, &pass);
    else if (kind == SBC_PASS_LEVEL)
        shape_level(p, &pass);
    else
        shape_rewrite(p, &pass);
    const operation *op =
        add_operation(p, pass.op, sizeof pass.data / sizeof(int32_t), pass.work_per_cell);
    if (!op)
        return;
    memcpy(p->view.plan->data.items + op->data, &pass.data, sizeof pass.data);
    if (kind == SBC_PASS_LEVEL)
        survey_level(p, op);
    else if (kind == SBC_PASS_BLAST)
        (void)ARRAY_PUSH(p->memory, p->view.plan->craters, (crater){0});
    else
        enclose_scopes(p, op);
    if (kind == SBC_PASS_DECAY || kind == SBC_PASS_RUIN || kind == SBC_PASS_BLAST)
        cancel_doors(p, op);
}

bool spend_on_render(planner *p, uint32_t first, const stvm_box *box) {
    const plan *of = p->view.plan;
    stvm_box region = box_grow(*box, of->margin + 1);
    uint64_t cells = box_volume(&region);
    if (cells > p->view.generator->options.max_plan_bytes / sizeof(uint16_t))
        planner_fail(p, "a zone or a ruin is too large to look through");
    for (uint32_t i = first; i < of->operations.count; i++) {
        const operation *op = &of->operations.items[i];
        stvm_box part = box_clip(&op->box, &region);
        if (op->kind == OP_BLAST && !box_is_empty(&part))
            part = op->box;
        cells += 4 + box_volume(&part) / 8 *
                         (op->kind == OP_FILL ? 1 + p->program->fills[op->index].steps.count : 1);
    }
    return planner_spend(p, cells / 4);
}
