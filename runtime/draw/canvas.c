/* Turns boxes of a canvas into rows for the kernels. */
#include "runtime/draw/canvas.h"

volume scratch_mask(heap *memory, const stvm_box *box) {
    uint8_t *bytes = scratch_zeroed(memory, box_volume(box) + 2 * PLANE_PADDING);
    return (volume){bytes ? bytes + PLANE_PADDING : NULL,
                    {box->min[0], box->min[1], box->min[2]},
                    {1, (ptrdiff_t)box_area(box), box_size(box, AXIS_X)}};
}

int32_t transform_material(const stvm_program *program, int transform, int32_t material) {
    if (transform & MIRRORED)
        material = program->materials[material].mirrored;
    for (int turn = 0; turn < (transform & 3); turn++)
        material = program->materials[material].turned;
    return material;
}

int32_t paint_material(const instance_view *view, int32_t paint, int transform, int32_t x,
                       int32_t y, int32_t z) {
    const stvm_program *program = view->generator->program;
    const sbc_paint *row = &program->paints[paint];
    const sbc_arm *arm = program->arms + row->arms.first;
    if (row->arms.count > 1)
        arm += arm_for_hash(arm, row->arms.count,
                            choice_hash(paint_seed(view, paint) + cell_key(x, y, z)));
    return transform_material(program, transform, arm->material);
}

ink ink_into(const stvm_program *program, const canvas *on, int32_t paint, int transform,
             uint32_t *ids) {
    sbc_list list = program->paints[paint].arms;
    const sbc_arm *arms = program->arms + list.first;
    for (int32_t i = 0; ids && i < list.count; i++)
        ids[i] = canvas_id(on, transform_material(program, transform, arms[i].material));
    return (ink){arms, ids, list.count, 0};
}

ink ink_of_paint(const instance_view *view, const canvas *on, int32_t paint, int transform) {
    const stvm_program *program = view->generator->program;
    ink made =
        ink_into(program, on, paint, transform,
                 SCRATCH(&view->generator->memory, uint32_t, program->paints[paint].arms.count));
    made.seed = paint_seed(view, paint);
    return made;
}

ink ink_of_material(const instance_view *view, const canvas *on, int32_t material) {
    uint32_t *id = SCRATCH(&view->generator->memory, uint32_t, 1);
    if (id)
        *id = canvas_id(on, material);
    return (ink){NULL, id, 1, 0};
}

void canvas_paint(const canvas *on, const stvm_box *box, const cell_mask *mask, const ink *with) {
    if (!with->ids || box_is_empty(box))
        return;
    rows to;
    stencil through;
    uint32_t kept[PLANE_PADDING / sizeof(uint32_t)];
    find_rows(on, on->axes, box, &to);
    if (mask) {
        find_plane(mask->bytes, 1, on->axes, box, &through.bytes);
        through.chosen = mask->chosen;
        through.others = (plane){kept, {0}};
        for (size_t i = 0; i < sizeof kept / sizeof *kept; i++)
            kept[i] = on->keep_id | (on->wide ? 0 : on->keep_id << 16);
        if (mask->others)
            find_plane(mask->others, 2 << on->wide, on->axes, box, &through.others);
    }
    brush stroke = {with->arms,
                    with->ids,
                    with->arm_count,
                    with->seed + cell_key(box->min[0], box->min[1], box->min[2]),
                    {axis_key(on->axes[0]), axis_key(on->axes[1]), axis_key(on->axes[2])}};
    bool fits = (!mask || through.bytes.stride[0] == 1) && with->arm_count <= MOST_VECTOR_ARMS;
    for (int32_t i = 1; fits && !on->wide && i < with->arm_count; i++)
        fits = with->arms[i].start % SBC_COARSE_START == 0;
    (fits ? on->kernels : &plain_kernels)->paint[on->wide](&to, mask ? &through : NULL, &stroke);
}

void canvas_paint_columns(const canvas *on, heap *memory, const stvm_box *box, const int32_t *lows,
                          const int32_t *highs, const ink *with) {
    stvm_box layer = box_with_y(*box, 0, 0), hull = no_box();
    volume mask = scratch_mask(memory, &layer);
    uint8_t *wanted = mask.values;
    if (!wanted)
        return;
    mask.stride[AXIS_Y] = 0;
    int32_t shared_low = box->min[1], shared_high = box->max[1];
    size_t i = 0;
    FOR_COLUMNS (x, z, *box) {
        stvm_box column = {{x, max32(lows[i], box->min[1]), z},
                           {x, min32(highs[i], box->max[1]), z}};
        if (column.min[1] <= column.max[1]) {
            wanted[i] = 1;
            box_join(&hull, &column);
            shared_low = max32(shared_low, column.min[1]);
            shared_high = min32(shared_high, column.max[1]);
        }
        i++;
    }
    /* The layers that all columns have go in one stroke; each other layer needs its own mask. */
    stvm_box shared = box_with_y(hull, shared_low, shared_high);
    canvas_paint(on, &shared, &(cell_mask){&mask, 1, NULL}, with);
    for (int32_t y = hull.min[1]; y <= hull.max[1]; y++) {
        if (y >= shared_low && y <= shared_high) {
            y = shared_high;
            continue;
        }
        for (size_t column = 0; column < i; column++)
            wanted[column] = (lows[column] <= y) & (y <= highs[column]);
        layer = box_with_y(hull, y, y);
        canvas_paint(on, &layer, &(cell_mask){&mask, 1, NULL}, with);
    }
}
