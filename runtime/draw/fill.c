/* Evaluates a fill's steps for a slab of cells at a time. Steps that do not depend on y run once
 * for all the slabs of some columns. */
#include "runtime/draw/fill.h"

#include <string.h>

#include "runtime/engine/terrain.h"

enum {
    SLAB_CELLS = 256,
    SLAB_WIDTH = 64,
    MASK_LAYERS = 64
};

enum {
    USED = 1,
    VARIES_WITH_Y = 2,
    NEEDED_FOR_ENDS = 4
};

typedef struct {
    instance_view *view;
    const operation *op;
    const sbc_fill *fill;
    const fill_data *data;
    const sbc_step *steps;
    int32_t first_step; /* its register */
    uint8_t *usage;     /* by register */
    int32_t *registers;

    stvm_box columns; /* of the slab; its lanes run x fastest, then z, then y */
    int32_t area, layers, lanes;
} evaluation;

static int32_t *lanes_of(const evaluation *run, int32_t reg) {
    return run->registers + (size_t)reg * SLAB_CELLS;
}

static int operand_count(const sbc_step *step) {
#define X(name, count, result) count,
    static const uint8_t counts[SBC_LAST_STEP + 1] = {
        SBC_OPERATORS(X)[SBC_HEIGHT_AT] = 2, [SBC_BIOME_AT] = 2};
#undef X
    return counts[step->opcode];
}

static int32_t operand(const sbc_step *step, int which) {
    return which == 0 ? step->a : which == 1 ? step->b : which == 2 ? step->c : step->d;
}

static void trace_usage(evaluation *run) {
    const sbc_fill *fill = run->fill;
    uint8_t *usage = run->usage;
    usage[fill->result] |= USED;
    if (fill->low >= 0) {
        usage[fill->low] |= USED | NEEDED_FOR_ENDS;
        usage[fill->high] |= USED | NEEDED_FOR_ENDS;
    }
    for (int32_t i = fill->steps.count; i--;) {
        for (int k = operand_count(&run->steps[i]); k--;)
            usage[operand(&run->steps[i], k)] |= usage[run->first_step + i];
    }
    usage[SBC_CELL_Y] |= VARIES_WITH_Y;
    usage[SBC_CELL_KEY] |= VARIES_WITH_Y;
    for (int32_t i = 0; i < fill->steps.count; i++) {
        for (int k = operand_count(&run->steps[i]); k--;)
            usage[run->first_step + i] |= usage[operand(&run->steps[i], k)] & VARIES_WITH_Y;
    }
}

static bool begin(evaluation *run, instance_view *view, const operation *op) {
    const stvm_program *program = view->generator->program;
    const sbc_fill *fill = &program->fills[op->index];
    *run = (evaluation){.view = view,
                        .op = op,
                        .fill = fill,
                        .data = fill_data_of(view->plan, op),
                        .steps = program->steps + fill->steps.first,
                        .first_step = SBC_CELL_INPUTS + fill->captures};
    uint64_t count = (uint64_t)run->first_step + (uint64_t)fill->steps.count;
    run->usage = scratch_zeroed(&view->generator->memory, count);
    run->registers = SCRATCH(&view->generator->memory, int32_t, count * SLAB_CELLS);
    if (!run->usage || !run->registers)
        return false;
    trace_usage(run);
    return true;
}

static void broadcast(const evaluation *run, int32_t reg, int32_t value) {
    int32_t *out = lanes_of(run, reg);
    for (int32_t i = 0; i < run->lanes; i += LANE_GROUP) {
        for (int k = 0; k < LANE_GROUP; k++)
            out[i + k] = value;
    }
}

static void run_step(const evaluation *run, int32_t number) {
    const sbc_step *step = &run->steps[number];
    stvm_generator *generator = run->view->generator;
    if (step->opcode == SBC_CONSTANT) {
        broadcast(run, run->first_step + number, step->a);
        return;
    }
    int32_t *out = lanes_of(run, run->first_step + number);
    const int32_t *operands[4] = {lanes_of(run, step->a), lanes_of(run, step->b),
                                  lanes_of(run, step->c), lanes_of(run, step->d)};
    if (step->opcode < SBC_OPERATOR_COUNT) {
        generator->kernels->step(step->opcode, run->lanes, out, operands);
        return;
    }
    const int32_t *xs = operands[0], *zs = operands[1];
    for (int32_t i = 0; i < run->lanes; i++) {
        if (i >= run->area && xs[i] == xs[i - run->area] && zs[i] == zs[i - run->area])
            out[i] = out[i - run->area];
        else if (step->opcode == SBC_BIOME_AT)
            out[i] = terrain_biome(generator, xs[i], zs[i]);
        else
            out[i] = known_height(run->view, terrain_height(generator, xs[i], zs[i]));
    }
}

/* Sets the inputs for the slab whose lowest layer is that of `columns`, and runs the wanted steps.
 */
static bool start_slab(evaluation *run, const stvm_box *columns, int32_t layers, uint8_t wanted) {
    const int32_t *origin = run->data->origin;
    run->columns = *columns;
    run->area = (int32_t)box_area(columns);
    run->layers = layers;
    run->lanes = (run->area * layers + LANE_GROUP - 1) & -LANE_GROUP;
    const int32_t *ground = NULL;
    if (run->usage[SBC_CELL_GROUND] & wanted) {
        ground = ground_under(run->view, columns, operation_number(run->view->plan, run->op));
        if (!ground)
            return false;
    }
    int inverse = transform_inverse(run->op->transform);
    int32_t *in = run->registers, i = 0, y = columns->min[1];
    FOR_COLUMNS (x, z, *columns) {
        int32_t local_x = x - origin[0], local_z = z - origin[2];
        transform_column(inverse, &local_x, &local_z);
        in[SBC_CELL_X * SLAB_CELLS + i] = local_x;
        in[SBC_CELL_Y * SLAB_CELLS + i] = y - origin[1];
        in[SBC_CELL_Z * SLAB_CELLS + i] = local_z;
        in[SBC_CELL_WORLD_X * SLAB_CELLS + i] = x;
        in[SBC_CELL_WORLD_Z * SLAB_CELLS + i] = z;
        in[SBC_CELL_GROUND * SLAB_CELLS + i] = ground ? ground[i] - origin[1] : 0;
        in[SBC_CELL_KEY * SLAB_CELLS + i] = (int32_t)(run->view->plan->seed + cell_key(x, y, z));
        i++;
    }
    for (int input = 0; input < SBC_CELL_INPUTS; input++) {
        uint32_t *lanes = (uint32_t *)lanes_of(run, input);
        uint32_t rise = input == SBC_CELL_Y ? 1 : input == SBC_CELL_KEY ? axis_key(AXIS_Y) : 0;
        for (i = run->area; run->usage[input] & wanted && i < run->lanes; i++)
            lanes[i] = lanes[i - run->area] + rise;
    }
    for (i = 0; i < run->fill->captures; i++)
        broadcast(run, SBC_CELL_INPUTS + i, run->data->values[run->fill->paints + i]);
    for (i = 0; i < run->fill->steps.count; i++) {
        if (run->usage[run->first_step + i] & wanted)
            run_step(run, i);
    }
    return true;
}

static void raise_slab(const evaluation *run) {
    uint32_t *ys = (uint32_t *)lanes_of(run, SBC_CELL_Y);
    uint32_t *keys = (uint32_t *)lanes_of(run, SBC_CELL_KEY);
    uint32_t rise = (uint32_t)run->layers;
    for (int32_t i = 0; i < run->lanes; i += LANE_GROUP) {
        for (int k = 0; k < LANE_GROUP; k++)
            ys[i + k] += rise;
        for (int k = 0; k < LANE_GROUP; k++)
            keys[i + k] += rise * axis_key(AXIS_Y);
    }
    for (int32_t i = 0; i < run->fill->steps.count; i++) {
        if ((run->usage[run->first_step + i] & (USED | VARIES_WITH_Y)) == (USED | VARIES_WITH_Y))
            run_step(run, i);
    }
}

/* Steps through the box's columns in parts that fit a slab. `part` starts as no_box(). */
static bool next_columns(const stvm_box *box, stvm_box *part) {
    int32_t width = min32(box_size(box, AXIS_X), SLAB_WIDTH);
    int32_t x = box->min[0], z = box->min[2];
    if (!box_is_empty(part)) {
        x = part->max[0] < box->max[0] ? part->max[0] + 1 : x;
        z = part->max[0] < box->max[0] ? part->min[2] : part->max[2] + 1;
    }
    *part =
        (stvm_box){{x, box->min[1], z}, {x + width - 1, box->max[1], z + SLAB_CELLS / width - 1}};
    *part = box_clip(part, box);
    return z <= box->max[2];
}

stvm_box draped_box(instance_view *view, const operation *op, const stvm_box *box) {
    heap *memory = &view->generator->memory;
    scratch_mark mark = memory->top;
    int32_t low = FAR_AWAY, high = -FAR_AWAY;
    evaluation run;
    if (!box_is_empty(box) && begin(&run, view, op)) {
        stvm_box columns = box_with_y(*box, run.data->origin[1], run.data->origin[1]);
        for (stvm_box part = no_box();
             next_columns(&columns, &part) && start_slab(&run, &part, 1, NEEDED_FOR_ENDS);) {
            const int32_t *lows = lanes_of(&run, run.fill->low);
            const int32_t *highs = lanes_of(&run, run.fill->high);
            for (int32_t i = 0; i < run.area; i++) {
                low = min32(low, lows[i] <= highs[i] ? lows[i] : low);
                high = max32(high, lows[i] <= highs[i] ? highs[i] : high);
            }
        }
        low = clamp32((int64_t)low + run.data->origin[1], box->min[1], box->max[1] + 1);
        high = clamp32((int64_t)high + run.data->origin[1], box->min[1] - 1, box->max[1]);
    }
    memory->top = mark;
    return box_with_y(*box, low, high);
}

/* The slab's results as bytes: the number of a paint from 1, or 0. */
static void narrow_results(const evaluation *run, uint8_t *restrict bytes) {
    const int32_t *restrict results = lanes_of(run, run->fill->result);
    int32_t lanes = run->lanes & -LANE_GROUP;
    if (run->fill->low < 0) {
        for (int32_t i = 0; i < lanes; i++)
            bytes[i] = (uint8_t)results[i];
        return;
    }
    const int32_t *restrict ys = lanes_of(run, SBC_CELL_Y);
    const int32_t *restrict lows = lanes_of(run, run->fill->low);
    const int32_t *restrict highs = lanes_of(run, run->fill->high);
    for (int32_t i = 0; i < lanes; i++)
        bytes[i] = (uint8_t)(results[i] & -((lows[i] <= ys[i]) & (ys[i] <= highs[i])));
}

static void draw_part(evaluation *run, const canvas *on, const stvm_box *part) {
    heap *memory = &run->view->generator->memory;
    int32_t area = (int32_t)box_area(part), height = box_size(part, AXIS_Y);
    int32_t layers = min32(SLAB_CELLS / area, height);
    stvm_box roomy = box_with_y(*part, part->min[1], part->max[1] + layers);
    volume mask = scratch_mask(memory, &roomy);
    if (!mask.values || !start_slab(run, part, layers, USED))
        return;
    uint8_t *bytes = mask.values;
    for (int32_t y = 0; y < height; y += layers) {
        if (y)
            raise_slab(run);
        narrow_results(run, bytes + y * area);
    }
    for (int32_t i = 0; i < run->fill->paints; i++) {
        if (!memchr(bytes, i + 1, (size_t)area * (size_t)height))
            continue;
        ink with = ink_of_paint(run->view, on, run->data->values[i], run->op->transform);
        canvas_paint(on, part, &(cell_mask){&mask, (uint8_t)(i + 1), NULL}, &with);
    }
}

void draw_fill(instance_view *view, const canvas *on, const operation *op, const stvm_box *box) {
    heap *memory = &view->generator->memory;
    evaluation run;
    if (!begin(&run, view, op))
        return;
    run.usage[SBC_CELL_Y] |= USED;
    scratch_mark mark = memory->top;
    for (int32_t y = box->min[1]; y <= box->max[1]; y += MASK_LAYERS) {
        stvm_box layers = box_with_y(*box, y, min32(y + MASK_LAYERS - 1, box->max[1]));
        for (stvm_box part = no_box(); next_columns(&layers, &part); memory->top = mark)
            draw_part(&run, on, &part);
    }
}
