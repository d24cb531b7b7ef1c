/* Reads the parts of verbs: options, points, boxes and turns, and the placeholders in them. */
#include "compiler/lower/lowering.h"

const term *in_column(lowering *l, const term *of, const term *x, const term *z) {
    term_pool *terms = terms_of(l);
    if (!(of->depends & PER_CELL))
        return of;
    const term *inputs[SBC_CELL_INPUTS] = {
        [SBC_CELL_X] = x,
        [SBC_CELL_Z] = z,
        [SBC_CELL_WORLD_X] = term_binary(terms, SBC_WORLD_X, x, z),
        [SBC_CELL_WORLD_Z] = term_binary(terms, SBC_WORLD_Z, x, z),
        [SBC_CELL_GROUND] = term_ground(terms, x, z, l->ground_changes)};
    return term_substitute(terms, of, inputs);
}

typedef struct {
    lowering *l;
    const term *x, *z;
} column;

static const term *read_in_column(void *context, const term *of) {
    const column *at = context;
    return in_column(at->l, of, at->x, at->z);
}

given given_in_column(lowering *l, given it, const term *x, const term *z) {
    if (value_depends(it.value) & PER_CELL)
        it.value = map_terms(&l->c->values, it.value, read_in_column, &(column){l, x, z});
    return it;
}

given give_here(lowering *l, const scope *in, const node *expression) {
    return given_in_column(l, give(l->c, in, expression), number(l, 0), number(l, 0));
}

given option(lowering *l, const scope *in, const node *owner, const option_spec *options,
             const char *name) {
    const option_spec *spec = find_option(options, name);
    const node *expression = owner && spec ? find_pair(owner, name) : NULL;
    if (!expression)
        return (given){0};
    scope with_own_words = with_words(l->c, *in, spec->words);
    return give_here(l, &with_own_words, expression);
}

given verb_option(lowering *l, const scope *in, const node *verb, const char *name) {
    return option(l, in, verb, verbs[find_verb(verb->text)].options, name);
}

given verb_subject(lowering *l, const scope *in, const node *verb) {
    const node *subject = tree_child(verb, NODE_SUBJECT);
    return subject ? give_here(l, in, subject->child) : (given){0};
}

const term *integer_or(lowering *l, given it, int32_t absent) {
    return it.value ? as_integer(l->c, it) : number(l, absent);
}

const term *chance_or(lowering *l, given it, int32_t absent) {
    return it.value ? as_chance(l->c, it) : number(l, absent);
}

bool flag_or(lowering *l, given it, bool absent) {
    return it.value ? known(l->c, as_boolean(l->c, it), it.where) : absent;
}

const term *even_paint(lowering *l, given it, int32_t absent) {
    const term *paint = it.value ? as_paint(&l->palette, it) : number(l, absent);
    if (!(paint->depends & PER_CELL))
        return paint;
    fail(l->c, "not-constant", it.where,
         "here a choice's weights must be known when compiling, or be picked from a few");
    return number(l, 0);
}

static const term *at_origin_column(lowering *l, const term *of) {
    return in_column(l, of, number(l, 0), number(l, 0));
}

void point_by_cell(lowering *l, const scope *in, const node *verb, const term *at[3]) {
    const node *part = tree_child(verb, NODE_AT);
    at[0] = at[1] = at[2] = number(l, 0);
    if (!part)
        return;
    given point = as_tuple(l->c, give(l->c, in, part->child), 3, "a point (x, y, z)");
    at[0] = at_origin_column(l, as_integer(l->c, given_item(point, 0)));
    at[2] = at_origin_column(l, as_integer(l->c, given_item(point, 2)));
    at[1] = as_integer(l->c, given_item(point, 1));
}

void point_of(lowering *l, const scope *in, const node *verb, const term *at[3]) {
    point_by_cell(l, in, verb, at);
    at[1] = in_column(l, at[1], at[0], at[2]);
}

/* Placeholders in y are read in the box's middle column. */
term_box as_box(lowering *l, given it) {
    term_pool *terms = terms_of(l);
    given ranges = as_tuple(l->c, it, 3, "a box (xs, ys, zs)");
    const term *middle[3] = {0};
    term_box box;
    for (int i = 0; i < 3; i++) {
        int axis = i * 2 % 3;
        term_range range = as_range(l->c, given_item(ranges, (uint32_t)axis), VALUE_INTEGER, true);
        const term *x = axis == AXIS_Y ? middle[AXIS_X] : number(l, 0),
                   *z = axis == AXIS_Y ? middle[AXIS_Z] : x;
        box.min[axis] = in_column(l, range.low, x, z);
        box.max[axis] = in_column(l, range.high, x, z);
        middle[axis] = term_with(terms, SBC_DIVIDE,
                                 term_binary(terms, SBC_ADD, box.min[axis], box.max[axis]), 2);
    }
    return box;
}

static const term *any_of_four(lowering *l, given it) {
    return term_apply(terms_of(l), SBC_BETWEEN, draw_key(l->c, it.seed, ~it.site), number(l, 0),
                      number(l, 3), NULL);
}

static const term *quarter_turns(lowering *l, given turn) {
    term_pool *terms = terms_of(l);
    if (typical_value(decide(l->c, turn))->kind == VALUE_STRING) {
        as_word(l->c, turn, "any", -1);
        return any_of_four(l, turn);
    }
    const term *degrees = turn.value->kind == VALUE_NONE ? number(l, 0) : as_integer(l->c, turn);
    if ((is_constant(degrees) && degrees->number % 90) || turn.value->kind == VALUE_RANGE)
        fail(l->c, "range", turn.where, "a turn is 0, 90, 180, 270 or any");
    return term_with(terms, SBC_MODULO, term_with(terms, SBC_DIVIDE, degrees, 90), 4);
}

const term *transform_of(lowering *l, given turn, given mirror) {
    term_pool *terms = terms_of(l);
    const term *turns = turn.value ? quarter_turns(l, turn) : number(l, 0);
    if (!mirror.value)
        return turns;
    /* `any` is unmirrored half of the time. Mirroring z is mirroring x and turning by half. */
    const term *axis = as_word(l->c, mirror, "x z any", 3);
    axis = term_select(terms, term_with(terms, SBC_EQUAL, axis, 2), any_of_four(l, mirror), axis);
    turns =
        term_select(terms, term_with(terms, SBC_EQUAL, axis, 1),
                    term_with(terms, SBC_MODULO, term_with(terms, SBC_ADD, turns, 2), 4), turns);
    return term_binary(
        terms, SBC_ADD, turns,
        term_with(terms, SBC_MULTIPLY, term_with(terms, SBC_LESS, axis, 2), MIRRORED));
}
