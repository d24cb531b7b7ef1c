/* Bodies, conditions and loops. */
#include "compiler/lower/lowering.h"

/* Rounds that loops may be unrolled to, nested ones multiplied. Unrolled entries are baked, so a
 * loop of nothing else may go much further. */
enum {
    MOST_UNROLLED = 32,
    MOST_UNROLLED_GEOMETRY = 65536
};

scope with_definitions(lowering *l, scope in, const node *body) {
    int64_t count = 0;
    FOR_CHILDREN (statement, body) {
        count++;
        if (statement->kind == NODE_LET)
            in = with_let(l->c, in, statement);
        else if (is_verb(statement, VERB_LEGEND))
            in = with_tree(l->c, in, NULL, statement);
    }
    spend(l->c, count / 4, body ? body->where : (span){0});
    return in;
}

static void lower_if(lowering *l, const scope *in, const node *statement) {
    const node *test = statement->child, *arms[] = {test->next, test->next->next};
    const term *condition = as_boolean(l->c, give_here(l, in, test));
    for (int i = 0; i < 2 && arms[i]; i++) {
        const term *taken = i ? term_not(terms_of(l), condition) : condition;
        if (is_number(taken, 0) || !descend(l->c, statement->where))
            continue;
        scope inside = assuming(l->c, *in, test, !i);
        branch opened = begin_branch(l, taken);
        if (arms[i]->kind == NODE_IF)
            lower_if(l, &inside, arms[i]);
        else
            lower_body(l, inside, arms[i]);
        end_branch(l, opened);
        l->c->descents--;
    }
}

/* Whether it is all entries and layers that use nothing known only at run time. */
static bool is_fixed_geometry(lowering *l, const scope *in, const node *part) {
    if ((part->kind == NODE_VERB && !is_verb(part, VERB_LAYER) && !is_verb(part, VERB_LEGEND)) ||
        (part->kind == NODE_UNARY && part->op == OPERATOR_PICK) ||
        (part->kind == NODE_CHOICE && placeholder_name(part)) ||
        (part->kind == NODE_CALL && word_number("random noise height biome", part->text) >= 0))
        return false;
    const binding *local = part->kind == NODE_NAME ? find_binding(in, part->text) : NULL;
    if (local && local->value && is_scalar(local->value) && !is_constant(local->value->term))
        return false;
    FOR_CHILDREN (child, part) {
        if (!spend(l->c, 1, part->where) || !is_fixed_geometry(l, in, child))
            return false;
    }
    return true;
}

static void lower_round(lowering *l, const scope *in, const node *loop, const value *item,
                        const term *round) {
    scope inside = with_value(l->c, *in, loop->text, item);
    inside.seed = term_binary(terms_of(l), SBC_HASH, draw_key(l->c, in->seed, loop->site), round);
    lower_body(l, inside, tree_child(loop, NODE_BODY));
}

static void lower_counted_round(lowering *l, const scope *in, const node *loop,
                                const term *counter) {
    lower_round(l, in, loop, scalar_value(&l->c->values, VALUE_INTEGER, counter), counter);
}

/* Returns whether it did. */
static bool unroll(lowering *l, const scope *in, const node *loop, term_range range,
                   const term *step) {
    if (!is_constant(range.low) || !is_constant(range.high) || !is_constant(step))
        return false;
    int64_t rounds =
        floor_divide64((int64_t)range.high->number - range.low->number, step->number) + 1;
    int64_t outer = l->w->unrolled, total = outer * rounds;
    if (total > MOST_UNROLLED && !l->w->layout &&
        (total > MOST_UNROLLED_GEOMETRY || l->cells_left < 0 ||
         !is_fixed_geometry(l, in, tree_child(loop, NODE_BODY))))
        return false;
    l->w->unrolled = clamp32(total, 1, MOST_UNROLLED_GEOMETRY);
    for (int64_t i = 0; i < rounds && spend(l->c, 8, loop->where); i++)
        lower_counted_round(l, in, loop,
                            number(l, (int32_t)(range.low->number + i * step->number)));
    l->w->unrolled = outer;
    return true;
}

static void lower_for(lowering *l, const scope *in, const node *loop) {
    checker *c = l->c;
    given over = give_here(l, in, loop->child);
    over.value = decide(c, over);
    if (over.value->kind == VALUE_TUPLE) {
        for (uint32_t i = 0; i < over.value->count && spend(c, 8, loop->where); i++)
            lower_round(l, in, loop, over.value->items[i], number(l, (int32_t)i));
        return;
    }
    if (typical_value(over.value)->kind != VALUE_RANGE) {
        mismatch(c, over.where, "a range, as in 0..3, or a tuple", over.value);
        return;
    }
    term_range range = as_range(c, over, VALUE_INTEGER, true);
    const node *stride = find_pair(loop, "step");
    const term *step = stride ? as_integer(c, give_here(l, in, stride)) : number(l, 1);
    if (stride && is_number(step, 0)) {
        fail(c, "range", stride->where, "a step of 0 would never end");
        return;
    }
    int32_t low = step->low > 0 ? range.low->low : min32(range.low->low, range.high->low);
    int32_t high = step->low > 0 ? range.high->high : max32(range.low->high, range.high->high);
    if (low > high || unroll(l, in, loop, range, step))
        return;
    flush_cells(l);
    l->doubt++;
    l->ground_changes++;
    int64_t spread = l->w->spread;
    code_loop opened = code_open_loop(&l->w->code, range.low, range.high, step);
    lower_counted_round(l, in, loop, term_register(terms_of(l), opened.counter, low, high, ON_RUN));
    flush_cells(l);
    code_close_loop(&l->w->code, &opened);
    /* Each further round's passes spread what the earlier ones left. */
    note_spread(l, (l->w->spread - spread) * clamp32((int64_t)high - low, 0, SBC_MAX_MARGIN));
    l->doubt--;
}

static void lower_verb(lowering *l, const scope *in, const node *verb) {
    static void (*const lowerers[VERB_REPLACE])(lowering *, const scope *, const node *) = {
        [VERB_PLACE] = lower_place,        [VERB_SLOT] = lower_slot, [VERB_LAYER] = lower_layer,
        [VERB_VOXELS] = lower_voxels,      [VERB_MARK] = lower_mark, [VERB_ZONE] = lower_zone,
        [VERB_CONNECTOR] = lower_connector};
    verb_id id = find_verb(verb->text);
    if (id >= VERB_ROOM)
        add_layout_line(l, in, verb);
    else if (id >= VERB_REPLACE)
        lower_pass(l, in, verb, id);
    else
        lowerers[id](l, in, verb);
    l->ground_changes += id != VERB_LAYER && id != VERB_MARK;
}

void lower_body(lowering *l, scope in, const node *body) {
    checker *c = l->c;
    if (!descend(c, body->where))
        return;
    FOR_CHILDREN (statement, body) {
        if (is_verb(statement, VERB_LEGEND)) {
            in = with_tree(c, in, NULL, body);
            break;
        }
    }
    for (const node *statement = body->child; statement && spend(c, 1, statement->where);
         statement = statement->next) {
        const node *bounds =
            statement->kind == NODE_PROPERTIES ? find_pair(statement, "bounds") : NULL;
        if (statement->kind == NODE_ENTRY)
            lower_entry(l, &in, statement);
        else if (statement->kind == NODE_LET)
            in = with_let(c, in, statement);
        else if (statement->kind == NODE_IF)
            lower_if(l, &in, statement);
        else if (statement->kind == NODE_FOR)
            lower_for(l, &in, statement);
        else if (is_verb(statement, VERB_LEGEND))
            in = with_tree(c, in, NULL, statement);
        else if (statement->kind == NODE_VERB)
            lower_verb(l, &in, statement);
        else if (bounds)
            lower_bounds(l, &in, bounds);
    }
    c->descents--;
}
