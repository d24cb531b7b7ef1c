/* Adds geometry, markers and zones to the plan, within its reach and budgets. */
#include <string.h>

#include "runtime/draw/fill.h"
#include "runtime/vm/planner.h"

enum {
    /* Up to this many columns of a draped fill are all looked at while planning. */
    EXACT_COLUMNS = 2048,
    SAMPLE_LINES = 12
};

static int32_t near_enough(int32_t coordinate) {
    return clamp32(coordinate, -FAR_AWAY, FAR_AWAY);
}

stvm_box local_box(const int32_t *six_values) {
    stvm_box box;
    FOR_AXES (axis) {
        box.min[axis] = near_enough(six_values[axis]);
        box.max[axis] = near_enough(six_values[axis + 3]);
    }
    return box;
}

frame frame_within(const planner *p, const int32_t *three_values, int32_t transform) {
    int32_t x = near_enough(three_values[0]), z = near_enough(three_values[2]);
    const int32_t *origin = p->at.origin, limit = STVM_MAX_COORDINATE + FAR_AWAY;
    transform_column(p->at.transform, &x, &z);
    return (frame){{clamp32(origin[0] + x, -limit, limit),
                    near_enough(origin[1] + near_enough(three_values[1])),
                    clamp32(origin[2] + z, -limit, limit)},
                   transform_compose(p->at.transform, transform & (TRANSFORM_COUNT - 1))};
}

bool check_paint(planner *p, int32_t paint) {
    if (paint < 0 || paint >= ROW_COUNT(p->program, paints))
        planner_fail(p, "the code computes a block that does not exist");
    return !p->failed;
}

static bool is_within_reach(planner *p, const stvm_box *box) {
    const int32_t *origin = p->view.plan->origin;
    int32_t reach = p->program->structures[p->view.plan->structure].reach;
    int64_t furthest = 0;
    for (int axis = AXIS_X; axis <= AXIS_Z; axis += 2) {
        int64_t before = (int64_t)origin[axis] - box->min[axis];
        int64_t after = (int64_t)box->max[axis] - origin[axis];
        furthest = before > furthest ? before : furthest;
        furthest = after > furthest ? after : furthest;
    }
    if (furthest > reach)
        planner_fail(p, "it would reach %lld blocks from its origin, past its reach of %d",
                     (long long)furthest, reach);
    return !p->failed;
}

static bool charge(planner *p, uint64_t work, uint64_t bytes) {
    const stvm_options *options = &p->view.generator->options;
    p->work += work;
    p->bytes += bytes;
    if (p->work > p->max_work)
        planner_fail(p, "drawing it takes more than the budget of %llu cell steps",
                     (unsigned long long)p->max_work);
    if (p->bytes > options->max_plan_bytes)
        planner_fail(p, "its plan takes more than the budget of %llu bytes",
                     (unsigned long long)options->max_plan_bytes);
    return planner_spend(p, 2 + bytes / 64);
}

static stvm_box in_world(const planner *p, stvm_box box) {
    const stvm_options *options = &p->view.generator->options;
    return box_with_y(box, max32(box.min[1], options->min_y), min32(box.max[1], options->max_y));
}

stvm_box reach_box(const planner *p) {
    const plan *of = p->view.plan;
    stvm_box columns = box_grow(cell_box(of->origin[0], 0, of->origin[2]),
                                p->program->structures[of->structure].reach);
    return in_world(p, box_with_y(columns, -FAR_AWAY, FAR_AWAY));
}

operation *add_operation(planner *p, operation op, uint32_t words, uint64_t work_per_cell) {
    plan *to = p->view.plan;
    if (p->measuring) {
        if (is_geometry(&op))
            box_join(&p->claim.drawn, &op.box);
        return NULL;
    }
    stvm_box visible = in_world(p, op.box);
    if (box_is_empty(&visible) || !is_within_reach(p, &op.box))
        return NULL;
    uint64_t tiles = (uint64_t)(box_size(&op.box, AXIS_X) / TILE_SIDE + 2) *
                     (uint64_t)(box_size(&op.box, AXIS_Z) / TILE_SIDE + 2);
    uint64_t bytes = sizeof op + (words + tiles) * sizeof(int32_t) +
                     (op.kind == OP_BLAST ? box_volume(&op.box) * sizeof(uint16_t) : 0);
    if (!charge(p, box_volume(&visible) * work_per_cell, bytes) ||
        !ARRAY_ROOM(p->memory, to->data, words) || !ARRAY_ROOM(p->memory, to->operations, 1))
        return NULL;
    if (words)
        op.data = (int32_t)to->data.count;
    to->data.count += words;
    if (op.traits & TRAITS_SPECIAL)
        to->margin = max32(to->margin, 1);
    to->operations.items[to->operations.count] = op;
    return &to->operations.items[to->operations.count++];
}

void add_box(planner *p, stvm_box box, int transform, int32_t paint) {
    if (check_paint(p, paint))
        add_operation(
            p,
            (operation){box, OP_BOX, (uint8_t)transform, p->program->paint_traits[paint], paint, 0},
            0, 1);
}

void add_claim(planner *p, stvm_box box) {
    add_operation(p, (operation){.box = box, .kind = OP_CLAIM}, 0, 0);
}

void add_stamp(planner *p, int32_t stamp, const int32_t *values) {
    const stvm_program *program = p->program;
    const sbc_grid *grid = &program->grids[program->stamps[stamp].grid];
    int32_t paint = max32(values[3], SBC_NO_PAINT);
    if (paint >= 0 && !check_paint(p, paint))
        return;
    frame corner = frame_within(p, values, 0);
    stvm_box cells = {{0, 0, 0}, {grid->width - 1, grid->height - 1, grid->depth - 1}};
    uint16_t traits =
        program->stamp_traits[stamp] | (paint >= 0 ? program->paint_traits[paint] : 0);
    add_operation(p,
                  (operation){frame_box(&corner, cells), OP_STAMP, (uint8_t)corner.transform,
                              traits, stamp, paint},
                  0, 1 + (uint64_t)program->stamps[stamp].legend.count / 16);
}

/* Finds how high and low a draped fill goes: exactly, or along some lines across a large one. */
static void survey_drape(planner *p, operation *op, uint64_t work_per_cell) {
    stvm_box seen = no_box();
    if (box_area(&op->box) <= EXACT_COLUMNS) {
        seen = draped_box(&p->view, op, &op->box);
        op->box = box_is_empty(&seen) ? box_with_y(op->box, 1, 0) : seen;
        planner_spend(p, box_area(&op->box) * work_per_cell / 16);
    } else {
        int across = box_size(&op->box, AXIS_X) > box_size(&op->box, AXIS_Z) ? AXIS_X : AXIS_Z;
        for (int32_t i = 0; i <= SAMPLE_LINES; i++) {
            stvm_box line = op->box;
            line.min[across] += (box_size(&op->box, across) - 1) * i / SAMPLE_LINES;
            line.max[across] = line.min[across];
            planner_spend(p, box_area(&line) * work_per_cell / 4);
            line = draped_box(&p->view, op, &line);
            box_join(&seen, &line);
        }
    }
    int32_t *data = p->view.plan->data.items + op->data;
    data[0] = seen.min[1];
    data[1] = seen.max[1];
    uint64_t layers = box_is_empty(&seen) ? 0 : (uint64_t)box_size(&seen, AXIS_Y);
    charge(p, box_area(&op->box) * (layers + 1) * work_per_cell, 0);
}

void add_fill(planner *p, int32_t fill, const int32_t *box_values, const int32_t *values) {
    const sbc_fill *row = &p->program->fills[fill];
    bool draped = row->low >= 0 && !p->measuring;
    stvm_box box = local_box(box_values);
    box = frame_box(&p->at, draped ? box_with_y(box, -FAR_AWAY, FAR_AWAY) : box);
    operation op = {draped ? in_world(p, box) : box, OP_FILL, (uint8_t)p->at.transform, 0, fill, 0};
    for (int32_t i = 0; i < row->paints; i++) {
        if (!check_paint(p, values[i]))
            return;
        op.traits |= p->program->paint_traits[values[i]];
    }
    uint32_t count = (uint32_t)(row->paints + row->captures);
    uint64_t work_per_cell = (uint64_t)row->steps.count + count;
    operation *added = add_operation(p, op, sizeof(fill_data) / sizeof(int32_t) + count,
                                     draped ? 0 : work_per_cell);
    if (!added)
        return;
    fill_data *data = (fill_data *)(p->view.plan->data.items + added->data);
    *data =
        (fill_data){box.min[1], box.max[1], {p->at.origin[0], p->at.origin[1], p->at.origin[2]}};
    memcpy(data->values, values, count * sizeof *values);
    if (draped)
        survey_drape(p, added, work_per_cell);
}

void add_mark(planner *p, const frame *at, int32_t marker, uint32_t seed, const int32_t *values,
              int32_t count) {
    stvm_box cell = cell_box(at->origin[0], at->origin[1], at->origin[2]);
    const operation *added =
        add_operation(p, (operation){cell, OP_MARK, (uint8_t)at->transform, 0, marker, 0},
                      2 + (uint32_t)count, (uint64_t)p->program->markers[marker].fields.count);
    if (!added)
        return;
    int32_t *data = p->view.plan->data.items + added->data;
    data[0] = (int32_t)seed;
    data[1] = count;
    memcpy(data + 2, values, (size_t)count * sizeof *values);
}

void add_zone(planner *p, int32_t zone, const int32_t *box_values) {
    stvm_box box = frame_box(&p->at, local_box(box_values));
    add_operation(p, (operation){.box = box, .kind = OP_ZONE, .index = zone}, 0, 0);
}

void add_connector(planner *p, int32_t connector, const int32_t *values) {
    int transform = p->at.transform;
    int32_t side = values[6], facing = values[7];
    connector_site found = {&p->program->connectors[connector],
                            frame_box(&p->at, local_box(values)),
                            frame_within(p, values, 0),
                            transform_side(transform, clamp32(side, 0, STVM_DOWN)),
                            transform_side(transform, clamp32(facing, 0, STVM_NO_SIDE)),
                            values[8],
                            values[9],
                            values[10],
                            values[11]};
    if (!box_is_empty(&found.box) && planner_spend(p, sizeof found / 4))
        (void)ARRAY_PUSH(p->memory, p->connectors, found);
}

void state_bounds(planner *p, const int32_t *box_values) {
    p->claim.stated = frame_box(&p->at, local_box(box_values));
    if (!p->in_room)
        add_claim(p, p->claim.stated);
}

void scope_hull(planner *p, int32_t first, int32_t *six_values) {
    uint32_t start = (uint32_t)clamp32(first, 0, (int32_t)operation_count(p));
    stvm_box hull = geometry_bounds(p->view.plan, start, NULL);
    planner_spend(p, (operation_count(p) - start) / 4);
    if (!box_is_empty(&hull)) {
        const int32_t *origin = p->at.origin;
        hull = box_shift(hull, (const int32_t[]){-origin[0], -origin[1], -origin[2]});
        hull = transform_box(transform_inverse(p->at.transform), hull);
    }
    FOR_AXES (axis) {
        six_values[axis] = hull.min[axis];
        six_values[axis + 3] = hull.max[axis];
    }
}

/* The option that the request asks of this slot, else `drawn`. */
static int32_t requested_option(const planner *p, const sbc_slot *slot, int32_t drawn) {
    const char **strings = p->program->strings;
    for (uint32_t i = 0; p->request && i < p->request->slot_count; i++) {
        const stvm_argument *wish = &p->request->slots[i];
        if (strcmp(wish->name, strings[slot->name]) != 0)
            continue;
        if (!strcmp(wish->text, "none"))
            return -1;
        /* Several options may be one piece with different arguments: keep the draw if it fits. */
        for (int32_t k = 0; k < slot->options.count; k++) {
            int32_t option = (max32(drawn, 0) + k) % slot->options.count;
            if (!strcmp(wish->text,
                        strings[p->program->options[slot->options.first + option].piece]))
                return option;
        }
    }
    return drawn;
}

int32_t choose_slot(planner *p, int32_t slot, const int32_t *values) {
    const stvm_program *program = p->program;
    const sbc_slot *row = &program->slots[slot];
    /* What a slot holds is no part of a room's shape. */
    if (p->measuring)
        return -1;
    int32_t chosen = requested_option(p, row, values[3] < row->options.count ? values[3] : -1);
    const sbc_option *option = chosen < 0 ? NULL : &program->options[row->options.first + chosen];
    if (option && option->cyclic &&
        p->cyclic_slots++ >= program->structures[p->view.plan->structure].slot_limit)
        option = NULL;
    if (p->notes) {
        frame at = frame_within(p, values, 0);
        stvm_slot noted = {program->strings[row->name],
                           option ? program->strings[option->piece] : NULL,
                           {at.origin[0], at.origin[1], at.origin[2]}};
        (void)ARRAY_PUSH(p->memory, p->notes->slots, noted);
    }
    return option ? chosen : -1;
}
