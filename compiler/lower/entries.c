/* Entries. One whose cells are known is baked; any other becomes a box or a fill. */
#include <stdlib.h>

#include "compiler/lower/lowering.h"

enum {
    /* Larger plain boxes are filled as fast as they would be stamped, and take no space. */
    MOST_BAKED_BOX = 16384,
    MOST_BAKED_SHAPE = 64 * 64 * 64
};

static scope with_axis(lowering *l, scope in, int axis, int32_t low, int32_t high) {
    const term *input = term_input(terms_of(l), SBC_CELL_X + axis, low, high);
    return with_value(l->c, in, l->axis_names[axis],
                      scalar_value(&l->c->values, VALUE_INTEGER, input));
}

scope with_cell_names(lowering *l, scope in, const stvm_box *cells) {
    FOR_AXES (axis)
        in = with_axis(l, in, axis, cells->min[axis], cells->max[axis]);
    return in;
}

/* Splits a paint into the paints that are the same for all cells, and a term that numbers them from
 * 1, with 0 for KEEP. */
static const term *number_paints(lowering *l, const term *paint, term_list *paints) {
    if (paint->op == SBC_SELECT && paint->depends & PER_CELL && spend(l->c, 1, (span){0})) {
        const term *yes = number_paints(l, paint->operands[1], paints);
        return term_select(terms_of(l), paint->operands[0], yes,
                           number_paints(l, paint->operands[2], paints));
    }
    if (is_number(paint, 0) || paint->depends & PER_CELL)
        return number(l, 0);
    size_t index = 0;
    while (index < paints->count && paints->items[index] != paint)
        index++;
    if (index == paints->count)
        VECTOR_PUSH(*paints, paint);
    return number(l, (int32_t)index + 1);
}

typedef struct {
    term_box box;
    const term *result; /* a paint's number */
    term_list paints;
    span where;
} shape;

static bool is_draped(const term_box *box) {
    return (box->min[1]->depends | box->max[1]->depends) & PER_CELL;
}

/* Evaluates the shape for each cell. Returns the box of those it draws, and puts them if `baking`.
 */
static stvm_box evaluate_cells(lowering *l, const shape *drawn, const stvm_box *cells,
                               bool baking) {
    fill_writer fill = {.terms = terms_of(l)};
    int32_t result;
    fill_write(&fill, &drawn->result, 1, &result);
    int32_t *registers = must_calloc(SBC_CELL_INPUTS + fill.steps.count, sizeof *registers);
    stvm_box hull = no_box();
    l->cells_left -= (int64_t)(box_volume(cells) * (1 + fill.steps.count / 8));
    FOR_CELLS (x, y, z, *cells) {
        registers[SBC_CELL_X] = x;
        registers[SBC_CELL_Y] = y;
        registers[SBC_CELL_Z] = z;
        for (size_t i = 0; i < fill.steps.count; i++) {
            const sbc_step *step = &fill.steps.items[i];
            registers[SBC_CELL_INPUTS + i] =
                step->opcode == SBC_CONSTANT
                    ? step->a
                    : sbc_apply(step->opcode, registers[step->a], registers[step->b],
                                registers[step->c], registers[step->d]);
        }
        if (registers[result] < 1 || (size_t)registers[result] > drawn->paints.count)
            continue;
        box_join(&hull, &(stvm_box){{x, y, z}, {x, y, z}});
        if (baking)
            put_cell(l, x, y, z, drawn->paints.items[registers[result] - 1]);
    }
    free(registers);
    free(fill.steps.items);
    return hull;
}

/* One fill for the paints numbered from `first`, as many as a legend holds. */
static void emit_fill(lowering *l, const shape *drawn, size_t first) {
    term_pool *terms = terms_of(l);
    term_box box = drawn->box;
    int32_t count = min32((int32_t)(drawn->paints.count - first), SBC_MAX_LEGEND),
            registers[3] = {0, -1, -1};
    const term *result = term_with(terms, SBC_SUBTRACT, drawn->result, (int32_t)first);
    result = term_select(terms, term_with(terms, SBC_LESS, result, count + 1),
                         term_with(terms, SBC_MAX, result, 0), number(l, 0));
    const term *roots[] = {result, box.min[1], box.max[1]};
    fill_writer fill = {.terms = terms};
    if (!fill_write(&fill, roots, is_draped(&box) ? 3 : 1, registers))
        fail(l->c, "not-constant", drawn->where,
             "near() and claimed() cannot be asked for each cell");
    if (SBC_CELL_INPUTS + fill.captures.count + fill.steps.count > SBC_MAX_FILL_REGISTERS)
        fail(l->c, "limit", drawn->where,
             "this entry takes more than the limit of %d operations for each cell",
             SBC_MAX_FILL_REGISTERS);
    sbc_fill row = {count,        (int32_t)fill.captures.count,  registers[1], registers[2],
                    registers[0], {0, (int32_t)fill.steps.count}};
    /* A draped fill's own y is used only to measure a room. */
    const term **ends[] = {&box.min[1], &box.max[1]};
    for (size_t i = 0; i < COUNT_OF(ends); i++) {
        if ((*ends[i])->depends & ON_COLUMN)
            *ends[i] = in_column(l, *ends[i], box.min[0], box.min[2]);
        else if ((*ends[i])->depends & ON_CELL)
            *ends[i] = number(l, i ? (*ends[i])->high : (*ends[i])->low);
    }
    term_list values = {0};
    for (int i = 0; i < 6; i++)
        VECTOR_PUSH(values, i < 3 ? box.min[i] : box.max[i - 3]);
    for (int32_t i = 0; i < count; i++)
        VECTOR_PUSH(values, drawn->paints.items[first + (size_t)i]);
    for (size_t i = 0; i < fill.captures.count; i++)
        VECTOR_PUSH(values, fill.captures.items[i]);
    emit(l, SBC_FILL, NUMBERS(image_share(&l->c->out, SBC_TABLE_fills, &row, fill.steps.items)),
         values.items, values.count);
    free(values.items);
    free(fill.captures.items);
    free(fill.steps.items);
}

static bool is_static(const term *of) {
    return !(of->depends & ~(ON_CELL | ON_CELL_Y));
}

/* If its cells can be worked out now, bakes it or narrows its box. Returns whether it is done. */
static bool try_baking(lowering *l, shape *drawn) {
    term_pool *terms = terms_of(l);
    const term_box *box = &drawn->box;
    stvm_box cells = possible_cells(box);
    shape whole = *drawn;
    FOR_AXES (axis) {
        if (!is_static(box->min[axis]) || !is_static(box->max[axis]) ||
            box_size(&cells, axis) > MOST_BAKED_SHAPE ||
            max32(-cells.min[axis], cells.max[axis]) >= FAR_AWAY)
            return false;
    }
    if (is_draped(box)) {
        const term *y = term_input(terms, SBC_CELL_Y, cells.min[1], cells.max[1]);
        const term *inside = term_and(terms, term_at_most(terms, box->min[1], y),
                                      term_at_most(terms, y, box->max[1]));
        whole.result = term_select(terms, inside, drawn->result, number(l, 0));
    }
    if (!is_static(whole.result) || l->cells_left < 0 ||
        box_volume(&cells) > (is_constant(whole.result) ? MOST_BAKED_BOX : MOST_BAKED_SHAPE))
        return false;
    bool baking = !l->c->files.options->unbaked;
    cells = evaluate_cells(l, &whole, &cells, baking);
    if (baking || box_is_empty(&cells)) {
        note_drawn(l, cells, true, drawn->where);
        return true;
    }
    drawn->box = constant_box(l, cells);
    drawn->result = whole.result;
    return false;
}

static void draw_shape(lowering *l, shape *drawn) {
    if (is_number(drawn->result, 0) || try_baking(l, drawn))
        return;
    const term_box *box = &drawn->box;
    note_drawn(l, possible_cells(box), is_constant_box(box), drawn->where);
    if (is_constant(drawn->result) && !is_draped(box)) {
        emit(l, SBC_BOX, NULL,
             VALUES(BOX_VALUES(*box), drawn->paints.items[drawn->result->number - 1]));
        return;
    }
    for (size_t first = 0; first < drawn->paints.count; first += SBC_MAX_LEGEND)
        emit_fill(l, drawn, first);
}

void draw_box(lowering *l, term_box box, const term *paint, const term *condition, span where) {
    /* In a single column, the planner can read the ground; no fill is needed for that. */
    if (box.min[0] == box.max[0] && box.min[2] == box.max[2]) {
        const term **parts[] = {&box.min[1], &box.max[1], &paint, &condition};
        for (size_t i = 0; i < COUNT_OF(parts); i++)
            *parts[i] = in_column(l, *parts[i], box.min[0], box.min[2]);
    }
    stvm_box cells = possible_cells(&box);
    if (box_is_empty(&cells) || is_number(condition, 0) || is_number(paint, 0))
        return;
    if (is_constant(condition) && is_constant(paint) && is_constant_box(&box) &&
        box_volume(&cells) == 1 && reach_of(&cells) < FAR_AWAY && !l->c->files.options->unbaked) {
        put_cell(l, cells.min[0], cells.min[1], cells.min[2], paint);
        note_drawn(l, cells, true, where);
        return;
    }
    bool by_cell = condition->depends & PER_CELL;
    branch opened = begin_branch(l, by_cell ? number(l, 1) : condition);
    shape drawn = {.box = box, .where = where};
    drawn.result = number_paints(l, paint, &drawn.paints);
    drawn.result =
        by_cell ? term_select(terms_of(l), condition, drawn.result, number(l, 0)) : drawn.result;
    draw_shape(l, &drawn);
    free(drawn.paints.items);
    end_branch(l, opened);
}

static void read_coordinate(lowering *l, const scope *in, const node *expression, int axis,
                            term_box *box) {
    term_range range;
    if (expression->kind == NODE_NUMBER)
        range.low = range.high = number(l, expression->number);
    else
        range = as_range(l->c,
                         axis == AXIS_Y ? give(l->c, in, expression) : give_here(l, in, expression),
                         VALUE_INTEGER, true);
    const node *low = expression->kind == NODE_RANGE ? expression->child : NULL;
    if (low && low->next && low->kind == NODE_NUMBER && low->next->kind == NODE_NUMBER &&
        low->number > low->next->number)
        report_help(l->c->work,
                    report(l->c->work, SEVERITY_WARNING, "empty-range", expression->where,
                           "this range is empty, so nothing is drawn"),
                    "did you mean '%d..%d'?", low->next->number, low->number);
    box->min[axis] = range.low;
    box->max[axis] = range.high;
}

void lower_entry(lowering *l, const scope *in, const node *entry) {
    checker *c = l->c;
    arena mark = c->values;
    uint64_t keeps = c->keeps;
    const node *what = entry->child, *xs = what->next, *ys = xs->next, *zs = ys->next,
               *where = zs->next;
    term_box box;
    read_coordinate(l, in, xs, AXIS_X, &box);
    read_coordinate(l, in, zs, AXIS_Z, &box);
    /* In y, x and z name the column, unless they are names of the author's. */
    scope by_column = *in;
    for (int axis = AXIS_X; ys->kind != NODE_NUMBER && axis <= AXIS_Z; axis += 2) {
        if (!find_binding(in, l->axis_names[axis]) &&
            !find_declaration(&c->files, in->home, l->axis_names[axis], ys->where))
            by_column = with_axis(l, by_column, axis, box.min[axis]->low, box.max[axis]->high);
    }
    read_coordinate(l, &by_column, ys, AXIS_Y, &box);
    stvm_box cells = possible_cells(&box);
    if (!box_is_empty(&cells)) {
        scope in_cell = with_cell_names(l, *in, &cells);
        const term *condition = where ? as_boolean(c, give(c, &in_cell, where)) : number(l, 1);
        const term *paint =
            is_number(condition, 0) ? condition : as_paint(&l->palette, give(c, &in_cell, what));
        OBSERVE(c, entry, c, entry, &box, paint, condition);
        draw_box(l, box, paint, condition, entry->where);
    }
    if (c->keeps == keeps)
        arena_rewind(&c->values, mark);
}
