/* Evaluates expressions: names, literals, tuples, ranges, states and conditionals. */
#include <string.h>

#include "compiler/check/catalog.h"

enum {
    /* Values nest and share their items, so one can be far larger than its source. */
    MAX_ITEMS = 1 << 20
};

static const value *let_value(checker *c, declaration *of, const scope *user, span used_at) {
    activity reading;
    if (of->busy) {
        fail(c, "cycle", used_at, "'%s' is defined in terms of itself", of->name);
        return &error_value;
    }
    if (!enter_activity(c, &reading, of->name, (span){0}))
        return &error_value;
    bool outer_used = c->used_setting;
    scope in = top_scope(c, of);
    in.in_cond = user->in_cond;
    c->used_setting = false;
    of->busy = true;
    const value *result = evaluate(c, &in, of->tree->child);
    of->busy = false;
    if (!c->used_setting) {
        of->meaning = result;
        c->keeps++;
    }
    c->used_setting |= outer_used;
    leave_activity(c);
    return result;
}

static const value *needs_arguments(checker *c, const node *name) {
    fail(c, "arguments", name->where, "'%s' is a function: give it arguments in brackets",
         name->text);
    return &error_value;
}

static const value *declared_value(checker *c, declaration *of, const scope *in, const node *name) {
    if (of->meaning)
        return of->meaning;
    if (of->tree->kind == NODE_LET)
        return of->tree->child->kind == NODE_PARAMETERS ? needs_arguments(c, name)
                                                        : let_value(c, of, in, name->where);
    c->keeps++;
    if (declares(of, DECLARE_BLOCK))
        return of->meaning = value_of_block(c, declared_block(c, of, name->where));
    value *made = new_value(&c->values, declares(of, DECLARE_THEME) ? VALUE_THEME : VALUE_PIECE, 0);
    made->subject = of;
    return of->meaning = made;
}

static const value *evaluate_name(checker *c, const scope *in, const node *name) {
    const binding *local = find_binding(in, name->text);
    if (local)
        return local->value ? local->value : needs_arguments(c, name);
    declaration *declared = find_declaration(&c->files, in->home, name->text, name->where);
    if (declared)
        return declared_value(c, declared, in, name);
    const value *builtin = builtin_name(c, name->text);
    return builtin ? builtin : unknown_name(c, in, name);
}

static const value *evaluate_range(checker *c, const scope *in, const node *range) {
    const node *high_end = range->child->next;
    const value *low = as_quantity(c, give(c, in, range->child));
    const value *high = high_end ? as_quantity(c, give(c, in, high_end)) : NULL;
    if (is_error(low) || (high && is_error(high)))
        return &error_value;
    if (high && low->kind != high->kind) {
        const value *whole = low->kind == VALUE_INTEGER ? low : high;
        if (!whole->share)
            return mismatch(c, (whole == low ? range->child : high_end)->where, "a percentage",
                            whole);
        whole = scalar_value(&c->values, VALUE_PERCENT, whole->share);
        *(low->kind == VALUE_INTEGER ? &low : &high) = whole;
    }
    return pair_value(&c->values, VALUE_RANGE, low, high);
}

static const value *evaluate_conditional(checker *c, const scope *in, const node *conditional) {
    const node *test = conditional->child, *yes = test->next, *no = yes->next;
    const term *condition = as_boolean(c, give(c, in, test));
    if (is_constant(condition))
        return evaluate(c, in, condition->number ? yes : no);
    scope if_so = assuming(c, *in, test, true), if_not = assuming(c, *in, test, false);
    const value *first = evaluate(c, &if_so, yes), *second = evaluate(c, &if_not, no);
    return check_alike(c, first, second, no->where) ? either(c, condition, first, second)
                                                    : &error_value;
}

static void set_key(checker *c, value *tuple, uint32_t index, const node *pair) {
    if (!tuple->keys)
        tuple->keys = ARENA_ARRAY(&c->values, const char *, tuple->count);
    spend(c, index / 16, pair->where);
    for (uint32_t i = 0; i < index; i++) {
        if (tuple->keys[i] == pair->text)
            fail(c, "duplicate-option", pair->where, "'%s' is given twice", pair->text);
    }
    tuple->keys[index] = pair->text;
}

static const value *evaluate_tuple(checker *c, const scope *in, const node *tuple) {
    value *made = new_value(&c->values, VALUE_TUPLE, tree_child_count(tuple));
    uint32_t index = 0;
    FOR_CHILDREN (item, tuple) {
        if (item->kind == NODE_PAIR)
            set_key(c, made, index, item);
        made->items[index++] = evaluate(c, in, item->kind == NODE_PAIR ? item->child : item);
    }
    return made;
}

/* A bare word is the state's value as written, unless it names something of the author's. */
static const value *state_value(checker *c, const scope *in, const value *base, const node *pair) {
    const node *word = pair->child;
    if (word->kind != NODE_NAME)
        return evaluate(c, in, word);
    const block *known_block = base->kind == VALUE_BLOCK ? base->subject : NULL;
    const declaration *declared = find_declaration(&c->files, in->home, word->text, word->where);
    const binding *local = find_binding(in, word->text);
    bool named = local ? local->value != NULL : declared && declared->tree->kind == NODE_LET;
    /* In [axis=x], x is the axis, not the cell's coordinate. */
    bool literal =
        (!strcmp(pair->text, "axis") && word_number("x y z", word->text) >= 0) ||
        (known_block && state_allows(find_state(known_block->type, pair->text), word->text));
    const value *meant = named && !literal ? evaluate(c, in, word) : NULL;
    value_kind kind = meant ? typical_value(meant)->kind : VALUE_PIECE;
    return kind <= VALUE_RANGE || kind == VALUE_ROLE ? meant : string_value(&c->values, word->text);
}

static const value *evaluate_states(checker *c, const scope *in, const node *expression) {
    const node *subject = expression->child;
    const value *base = evaluate(c, in, subject);
    if (base->kind == VALUE_STRING && base->text)
        base = value_of_block(c, native_block(c, base->text, subject->where));
    value *states = new_value(&c->values, VALUE_TUPLE, tree_child_count(expression) - 1);
    uint32_t index = 0;
    bool settled = base->kind == VALUE_BLOCK;
    for (const node *pair = subject->next; pair; pair = pair->next, index++) {
        set_key(c, states, index, pair);
        states->items[index] = state_value(c, in, base, pair);
        settled &= state_text(c, states->items[index]) != NULL;
    }
    /* Only a block that is named outright must have every state: a role or a parameter may stand
     * for blocks of several kinds. */
    bool strict = base->kind == VALUE_BLOCK && subject->kind == NODE_NAME &&
                  subject->text == ((const block *)base->subject)->type->name;
    value *made;
    if (settled) {
        made = new_value(&c->values, VALUE_BLOCK, 0);
        made->subject = base->subject;
        index = 0;
        for (const node *pair = subject->next; pair; pair = pair->next, index++) {
            value one = {.count = 1, .items = states->items + index, .keys = states->keys + index};
            made->subject = block_with_states(c, made->subject, &one, strict, pair->where);
        }
        made->has_brackets = true;
    } else {
        made = (value *)pair_value(&c->values, VALUE_STATES, base, states);
        made->where = expression->where;
        made->strict = strict;
    }
    return is_error(base) ? base : made;
}

static const value *evaluate_role(checker *c, const node *role) {
    value *made = new_value(&c->values, VALUE_ROLE, 0);
    made->text = role->text;
    made->where = role->where;
    return made;
}

static const value *evaluate_node(checker *c, const scope *in, const node *expression) {
    switch ((node_kind)expression->kind) {
    case NODE_NUMBER:
    case NODE_PERCENT:
        return scalar_value(&c->values,
                            expression->kind == NODE_NUMBER ? VALUE_INTEGER : VALUE_PERCENT,
                            constant(&c->terms, expression->number));
    case NODE_STRING:
        return string_value(&c->values, expression->text);
    case NODE_NAME:
        return evaluate_name(c, in, expression);
    case NODE_ROLE:
        return evaluate_role(c, expression);
    case NODE_UNARY:
        return evaluate_unary(c, in, expression);
    case NODE_BINARY:
        return evaluate_binary(c, in, expression);
    case NODE_RANGE:
        return evaluate_range(c, in, expression);
    case NODE_CHOOSE:
        return evaluate_conditional(c, in, expression);
    case NODE_TUPLE:
        return evaluate_tuple(c, in, expression);
    case NODE_CALL:
        return evaluate_call(c, in, expression);
    case NODE_STATES:
        return evaluate_states(c, in, expression);
    case NODE_CHOICE:
        return placeholder_name(expression) ? placeholder(c, in, placeholder_name(expression))
                                            : evaluate_choice(c, in, expression);
    default:
        return &error_value;
    }
}

/* Takes the value's items from `left`, stopping once none are. */
static bool fits_limits(const value *v, int32_t depth, int32_t *left) {
    if (!v)
        return true;
    *left -= (int32_t)v->count;
    for (uint32_t i = 0; i < v->count; i++) {
        if (*left < 0 || depth > MAX_NESTING || !fits_limits(v->items[i], depth + 1, left))
            return false;
    }
    return true;
}

const value *evaluate(checker *c, const scope *in, const node *expression) {
    if (!spend(c, 1 + lookup_cost(in), expression->where) || !descend(c, expression->where))
        return &error_value;
    const value *result = evaluate_node(c, in, expression);
    c->descents--;
    int32_t left = MAX_ITEMS;
    if (expression->kind != NODE_NAME && !fits_limits(result, 0, &left)) {
        fail(c, "limit", expression->where,
             "this value is past the limit of %d items, or of %d levels", MAX_ITEMS, MAX_NESTING);
        return &error_value;
    }
    c->fuel -= (MAX_ITEMS - left) / 8;
    return result;
}

const char *placeholder_name(const node *choice) {
    const node *arm = choice->child;
    if (!arm || arm->next || arm->op || arm->child->kind != NODE_NAME)
        return NULL;
    return word_number("HEIGHT SEA SURFACE X Z", arm->child->text) >= 0 ? arm->child->text : NULL;
}

scope with_let(checker *c, scope in, const node *let) {
    if (let->child->kind == NODE_PARAMETERS)
        return with_tree(c, in, let->text, let);
    return with_value(c, in, let->text, evaluate(c, &in, let->child));
}

/* The bounds of a literal or of a local number; NULL for anything else. */
static const term *simple_number(checker *c, const scope *in, const node *side) {
    if (side->kind == NODE_NUMBER)
        return constant(&c->terms, side->number);
    const binding *local = side->kind == NODE_NAME ? find_binding(in, side->text) : NULL;
    return local && local->value && local->value->kind == VALUE_INTEGER ? local->value->term : NULL;
}

/* Narrows the name, given which of less, equal and greater its comparison with `other` may be. */
static scope narrow(checker *c, scope in, const node *name, const node *other, bool less,
                    bool equal, bool greater) {
    const term *own = name->kind == NODE_NAME ? simple_number(c, &in, name) : NULL;
    const term *limit = simple_number(c, &in, other);
    if (!own || !limit || is_constant(own))
        return in;
    int64_t low = less ? own->low : (int64_t)limit->low + !equal;
    int64_t high = greater ? own->high : (int64_t)limit->high - !equal;
    if (!equal && is_constant(limit)) {
        low += low == limit->number;
        high -= high == limit->number;
    }
    const term *narrowed = term_narrowed(&c->terms, own, clamp32(low, INT32_MIN, INT32_MAX),
                                         clamp32(high, INT32_MIN, INT32_MAX));
    return narrowed == own
               ? in
               : with_value(c, in, name->text, scalar_value(&c->values, VALUE_INTEGER, narrowed));
}

scope assuming(checker *c, scope in, const node *condition, bool holds) {
    operator_kind op = condition->op;
    const node *left = condition->child;
    if (condition->kind == NODE_UNARY && op == OPERATOR_NOT)
        return assuming(c, in, left, !holds);
    if (condition->kind != NODE_BINARY)
        return in;
    if (op == (holds ? OPERATOR_AND : OPERATOR_OR))
        return assuming(c, assuming(c, in, left, holds), left->next, holds);
    if (op < OPERATOR_EQUAL || op > OPERATOR_GREATER_EQUAL)
        return in;
    bool less =
        (op == OPERATOR_NOT_EQUAL || op == OPERATOR_LESS || op == OPERATOR_LESS_EQUAL) == holds;
    bool equal = (op == OPERATOR_EQUAL || op == OPERATOR_LESS_EQUAL ||
                  op == OPERATOR_GREATER_EQUAL) == holds;
    bool greater = (op == OPERATOR_NOT_EQUAL || op >= OPERATOR_GREATER) == holds;
    in = narrow(c, in, left, left->next, less, equal, greater);
    return narrow(c, in, left->next, left, greater, equal, less);
}
