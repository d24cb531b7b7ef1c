/* The function being written: its branches, and the summary of what it draws. */
#include "compiler/lower/lowering.h"

void begin_function(lowering *l, writer *w, int32_t parameters) {
    *w = (writer){
        .made = {.hull = no_box(), .footprint = no_box(), .claim = no_box(), .certain = no_box()},
        .stated = no_box(),
        .scope_start = number(l, 0),
        .doubt_at_start = l->doubt,
        .unrolled = 1,
        .outer = l->w};
    code_begin(&w->code, terms_of(l), parameters);
    l->w = w;
}

int32_t end_function(lowering *l, const char *name, const term *result) {
    writer *w = l->w;
    flush_cells(l);
    if (!box_is_empty(&w->stated)) {
        w->made.claim = w->stated;
        w->made.unbounded_layout = (span){0};
        w->made.certain = w->stated_exactly ? w->stated : no_box();
    }
    if (w->code.registers >= SBC_MAX_REGISTERS)
        fail(l->c, "limit", w->made.furthest, "'%s' computes more than the limit of %d values",
             name, SBC_MAX_REGISTERS);
    OBSERVE(l->c, function_end, l->c);
    l->w = w->outer;
    return code_end(&w->code, &l->c->out, name, result);
}

sbc_amount amount_of(lowering *l, const term *computed, const char *name) {
    if (is_constant(computed))
        return (sbc_amount){computed->number, ABSENT};
    writer w;
    begin_function(l, &w, l->w->code.parameters);
    return (sbc_amount){0, end_function(l, name, computed)};
}

void emit(lowering *l, sbc_opcode opcode, const int32_t *numbers, const term *const *values,
          size_t count) {
    flush_cells(l);
    spend(l->c, 4 + (int64_t)count, (span){0});
    code_emit(&l->w->code, opcode, (operand_list){numbers, values, count});
}

branch begin_branch(lowering *l, const term *condition) {
    if (is_number(condition, 1))
        return (branch){0};
    flush_cells(l);
    l->doubt++;
    return (branch){code_open_branch(&l->w->code, condition), true};
}

void end_branch(lowering *l, branch opened) {
    if (!opened.open)
        return;
    flush_cells(l);
    l->doubt--;
    code_close_branch(&l->w->code, opened.jump);
}

bool next_case(lowering *l, case_walk *walk) {
    end_branch(l, walk->opened);
    const value *cases = walk->cases;
    while (walk->next < cases->count && cases->items[walk->next]->kind <= VALUE_NONE)
        walk->next++;
    if (walk->next == cases->count || l->c->halted)
        return false;
    walk->current = cases->items[walk->next];
    walk->opened = begin_branch(l, cases->count == 1 ? number(l, 1) : cases->terms[walk->next]);
    walk->next++;
    return true;
}

static int32_t near_enough(int64_t coordinate) {
    return clamp32(coordinate, -FAR_AWAY, FAR_AWAY);
}

stvm_box possible_cells(const term_box *box) {
    stvm_box cells;
    FOR_AXES (axis) {
        cells.min[axis] = near_enough(box->min[axis]->low);
        cells.max[axis] = near_enough(box->max[axis]->high);
    }
    return cells;
}

bool is_constant_box(const term_box *box) {
    bool all = true;
    FOR_AXES (axis)
        all &= is_constant(box->min[axis]) && is_constant(box->max[axis]);
    return all;
}

term_box constant_box(lowering *l, stvm_box box) {
    term_box made;
    FOR_AXES (axis) {
        made.min[axis] = number(l, box.min[axis]);
        made.max[axis] = number(l, box.max[axis]);
    }
    return made;
}

int32_t reach_of(const stvm_box *box) {
    return box_is_empty(box)
               ? 0
               : max32(max32(-box->min[0], box->max[0]), max32(-box->min[2], box->max[2]));
}

void note_hull(lowering *l, stvm_box box, span where) {
    summary *made = &l->w->made;
    stvm_box limits = box_grow(cell_box(0, 0, 0), FAR_AWAY);
    if (reach_of(&box) > reach_of(&made->hull))
        made->furthest = where;
    box = box_is_empty(&box) ? box : box_clip(&box, &limits);
    box_join(&made->hull, &box);
}

void note_spread(lowering *l, int64_t spread) {
    writer *w = l->w;
    int32_t cells = clamp32(spread, 0, SBC_MAX_MARGIN);
    w->spread += cells;
    if (cells && !box_is_empty(&w->made.hull))
        note_hull(l, box_grow(w->made.hull, cells), w->made.furthest);
}

void note_drawn(lowering *l, stvm_box box, bool exact, span where) {
    summary *made = &l->w->made;
    note_hull(l, box, where);
    box_join(&made->footprint, &box);
    if (exact && l->doubt == l->w->doubt_at_start)
        box_join(&made->certain, &box);
    /* An end that follows the ground counts as lying at y = 0, as it does when a room is measured.
     */
    if (!box_is_empty(&box) && box.min[1] < -FAR_AWAY / 2)
        box.min[1] = box.max[1] > FAR_AWAY / 2 ? 0 : min32(box.max[1], 0);
    if (!box_is_empty(&box) && box.max[1] > FAR_AWAY / 2)
        box.max[1] = max32(box.min[1], 0);
    box_join(&made->claim, &box);
}

stvm_box placed_box(stvm_box box, const term *const at[3], const term *transform) {
    stvm_box hull = no_box();
    if (box_is_empty(&box))
        return hull;
    for (int each = max32(transform->low, 0); each <= min32(transform->high, TRANSFORM_COUNT - 1);
         each++) {
        stvm_box turned = transform_box(each, box);
        FOR_AXES (axis) {
            turned.min[axis] = near_enough((int64_t)turned.min[axis] + at[axis]->low);
            turned.max[axis] = near_enough((int64_t)turned.max[axis] + at[axis]->high);
        }
        box_join(&hull, &turned);
    }
    return hull;
}
