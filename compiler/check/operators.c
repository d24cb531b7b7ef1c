/* Arithmetic, comparisons, logic, `over` and `with`. */
#include <string.h>

#include "compiler/check/catalog.h"

static const value *boolean(checker *c, const term *of) {
    return scalar_value(&c->values, VALUE_BOOLEAN, of);
}

const term *string_term(checker *c, const value *string) {
    return string->text ? constant(&c->terms, image_string(&c->out, string->text)) : string->term;
}

/* Reports what would wrap or divide by zero, where the compiler can see it. */
static const term *checked(checker *c, sbc_opcode op, const term *a, const term *b,
                           const node *at) {
    if ((op == SBC_DIVIDE || op == SBC_MODULO) && is_number(b, 0)) {
        fail(c, "arithmetic", at->where, "division by zero");
    } else if (is_constant(a) && is_constant(b) && op != SBC_MODULO) {
        int64_t x = a->number, y = b->number;
        int64_t exact = op == SBC_ADD        ? x + y
                        : op == SBC_SUBTRACT ? x - y
                        : op == SBC_MULTIPLY ? x * y
                                             : x / y;
        if (exact < INT32_MIN || exact > INT32_MAX)
            fail(c, "arithmetic", at->where, "this overflows: integers have 32 bits");
    }
    return term_binary(&c->terms, op, a, b);
}

static const term *scaled(checker *c, const term *a, const term *by, const term *over) {
    return term_apply(&c->terms, SBC_SCALE, a, by, over, NULL);
}

static const value *multiply(checker *c, const value *a, const value *b, const node *at) {
    const term *whole = constant(&c->terms, CERTAIN);
    if (a->kind == VALUE_INTEGER && b->kind == VALUE_INTEGER)
        return scalar_value(&c->values, VALUE_INTEGER,
                            checked(c, SBC_MULTIPLY, a->term, b->term, at));
    value *product = new_value(&c->values, a->kind == b->kind ? VALUE_PERCENT : VALUE_INTEGER, 0);
    product->term = scaled(c, a->term, b->term, whole);
    if (a->kind != b->kind)
        product->share = term_binary(&c->terms, SBC_MULTIPLY, a->term, b->term);
    return product;
}

static const value *divide(checker *c, const value *a, const value *b, const node *at) {
    if (b->kind == VALUE_PERCENT && !is_number(b->term, 0))
        return scalar_value(&c->values, a->kind,
                            scaled(c, a->term, constant(&c->terms, CERTAIN), b->term));
    value *quotient = new_value(&c->values, a->kind, 0);
    quotient->term = checked(c, SBC_DIVIDE, a->term, b->term, at);
    quotient->share = a->share ? term_binary(&c->terms, SBC_DIVIDE, a->share, b->term) : NULL;
    return quotient;
}

/* Makes both numbers or both percentages, and returns which; VALUE_ERROR if they cannot be. */
static value_kind in_common(checker *c, given left, given right, const term **a, const term **b) {
    left.value = as_quantity(c, left);
    right.value = as_quantity(c, right);
    if (is_error(left.value) || is_error(right.value))
        return VALUE_ERROR;
    bool percent = left.value->kind == VALUE_PERCENT || right.value->kind == VALUE_PERCENT;
    *a = percent ? as_percent(c, left) : left.value->term;
    *b = percent ? as_percent(c, right) : right.value->term;
    return percent ? VALUE_PERCENT : VALUE_INTEGER;
}

static const value *join_strings(checker *c, given left, given right) {
    given both =
        given_as(left, pair_value(&c->values, VALUE_TUPLE, decide(c, left), decide(c, right)));
    value *cases = (value *)constant_cases(c, both);
    for (uint32_t i = 0; i < cases->count; i++) {
        const value *pair = cases->items[i];
        const char *first = is_error(pair) ? "" : state_text(c, pair->items[0]);
        const char *second = is_error(pair) ? "" : state_text(c, pair->items[1]);
        if (!first || !second)
            return mismatch(c, (first ? right : left).where, "a string or a number",
                            pair->items[first != NULL]);
        if (!spend(c, (int64_t)(strlen(first) + strlen(second)) / 4, right.where))
            return &error_value;
        cases->items[i] = string_value(
            &c->values, intern(c->work, arena_format(&c->values, "%s%s", first, second)));
    }
    return join_cases(c, cases);
}

static const value *arithmetic(checker *c, const node *at, given left, given right) {
    operator_kind op = at->op;
    left.value = resolve_role(c, left.value);
    if (op == OPERATOR_ADD && typical_value(left.value)->kind == VALUE_STRING)
        return join_strings(c, left, right);
    if (op == OPERATOR_MULTIPLY || op == OPERATOR_DIVIDE) {
        const value *a = as_quantity(c, left), *b = as_quantity(c, right);
        if (is_error(a) || is_error(b))
            return &error_value;
        return op == OPERATOR_MULTIPLY ? multiply(c, a, b, at) : divide(c, a, b, at);
    }
    const term *a, *b;
    value_kind kind = in_common(c, left, right, &a, &b);
    sbc_opcode opcode = op == OPERATOR_ADD        ? SBC_ADD
                        : op == OPERATOR_SUBTRACT ? SBC_SUBTRACT
                                                  : SBC_MODULO;
    return kind ? scalar_value(&c->values, kind, checked(c, opcode, a, b, at)) : &error_value;
}

static const value *order(checker *c, operator_kind op, given left, given right) {
    const term *a, *b;
    if (!in_common(c, left, right, &a, &b))
        return &error_value;
    bool swapped = op == OPERATOR_GREATER || op == OPERATOR_LESS_EQUAL;
    const term *less = term_binary(&c->terms, SBC_LESS, swapped ? b : a, swapped ? a : b);
    return boolean(c, op == OPERATOR_LESS || op == OPERATOR_GREATER ? less
                                                                    : term_not(&c->terms, less));
}

static const term *equal(checker *c, given left, given right);

static void check_biome(checker *c, const char *name, span where) {
    suggestion nearest = {.word = name};
    const char *words = PORTABLE_BIOMES, *word;
    for (size_t length; next_word(&words, &word, &length);)
        suggestion_offer(&nearest, intern_bytes(c->work, word, length));
    /* Engines have biomes of their own, so only a near miss is suspect. */
    if (nearest.best && nearest.best != name)
        report_suggestion(c->work,
                          report(c->work, SEVERITY_WARNING, "unknown-biome", where,
                                 "\"%s\" is not a portable biome", name),
                          &nearest);
    note_biome(c, name);
}

static const term *equal_strings(checker *c, const value *a, const value *b, span where) {
    if (a->text && b->text)
        return constant(&c->terms, a->text == b->text);
    if ((a->is_biome || b->is_biome) && (a->text || b->text))
        check_biome(c, a->text ? a->text : b->text, where);
    return term_binary(&c->terms, SBC_EQUAL, string_term(c, a), string_term(c, b));
}

/* PARENT holds a piece's name. */
static const value *comparable(checker *c, const value *v, const value *with) {
    if (v->kind == VALUE_PIECE && with->kind == VALUE_STRING && !with->is_biome)
        return string_value(&c->values, ((const declaration *)v->subject)->name);
    return v;
}

static const term *equal_plain(checker *c, given left, given right) {
    const value *a = comparable(c, left.value, right.value), *b = comparable(c, right.value, a);
    const term *x, *y;
    if (a->kind == VALUE_NONE && b->kind == VALUE_STRING && b->term)
        return term_with(&c->terms, SBC_LESS, b->term, 0);
    if (b->kind == VALUE_NONE && a->kind == VALUE_STRING && a->term)
        return equal_plain(c, right, left);
    if (a->kind == VALUE_STRING && b->kind == VALUE_STRING)
        return equal_strings(c, a, b, (a->text ? left : right).where);
    if (a->kind == VALUE_BOOLEAN && b->kind == VALUE_BOOLEAN)
        return term_binary(&c->terms, SBC_EQUAL, a->term, b->term);
    if (is_scalar(a) && is_scalar(b))
        return in_common(c, left, right, &x, &y) ? term_binary(&c->terms, SBC_EQUAL, x, y)
                                                 : constant(&c->terms, 0);
    if (a->kind == VALUE_TUPLE && b->kind == VALUE_TUPLE) {
        x = constant(&c->terms, a->count == b->count);
        for (uint32_t i = 0; a->count == b->count && i < a->count; i++)
            x = term_and(&c->terms, x, equal(c, given_item(left, i), given_item(right, i)));
        return x;
    }
    bool blocks = (a->kind == VALUE_BLOCK || a->kind >= VALUE_STATES) !=
                  (b->kind == VALUE_BLOCK || b->kind >= VALUE_STATES);
    if (a->kind != b->kind && a->kind > VALUE_NONE && b->kind > VALUE_NONE &&
        (a->kind < VALUE_BLOCK || b->kind < VALUE_BLOCK || blocks) &&
        !(blocks && (a->text || b->text))) {
        diagnostic *error = fail(c, "type", right.where, "cannot compare %s with %s",
                                 describe_value(a), describe_value(b));
        if (b->kind == VALUE_RANGE || b->kind == VALUE_TUPLE)
            report_help(c->work, error, "did you mean 'in'?");
    }
    return constant(&c->terms, values_equal(a, b));
}

static const term *equal(checker *c, given left, given right) {
    const value *firsts = cases_of(c, left), *seconds = cases_of(c, right);
    const term *any = constant(&c->terms, 0);
    for (uint32_t i = 0; i < firsts->count; i++) {
        for (uint32_t k = 0; k < seconds->count && spend(c, 1, right.where); k++) {
            const term *same = equal_plain(c, given_as(left, firsts->items[i]),
                                           given_as(right, seconds->items[k]));
            const term *both = term_and(&c->terms, firsts->terms[i], seconds->terms[k]);
            any = term_or(&c->terms, any, term_and(&c->terms, both, same));
        }
    }
    return any;
}

static const term *within_range(checker *c, given left, given range) {
    const term *low, *number, *high, *same_number;
    if (!in_common(c, given_item(range, 0), left, &low, &number))
        return constant(&c->terms, 0);
    const term *above = term_at_most(&c->terms, low, number);
    if (!range.value->items[1] || !in_common(c, given_item(range, 1), left, &high, &same_number))
        return above;
    return term_and(&c->terms, above, term_at_most(&c->terms, same_number, high));
}

/* A tuple's items may be ranges, and `(a)` is just a, so one value counts as a tuple of itself. */
static const term *contains(checker *c, given left, given right) {
    /* A choice here is its arms, not one drawn from them. */
    right.value = resolve_role(c, right.value);
    if (right.value->kind == VALUE_CHOICE)
        right.value = arena_copy(
            &c->values,
            &(value){.kind = VALUE_TUPLE, .count = right.value->count, .items = right.value->items},
            sizeof(value));
    const value *cases = cases_of(c, right);
    const term *any = constant(&c->terms, 0);
    for (uint32_t i = 0; i < cases->count; i++) {
        given set = given_as(right, cases->items[i]);
        const term *found = set.value->kind == VALUE_RANGE   ? within_range(c, left, set)
                            : set.value->kind == VALUE_TUPLE ? constant(&c->terms, 0)
                                                             : equal(c, left, set);
        for (uint32_t k = 0; set.value->kind == VALUE_TUPLE && k < set.value->count; k++) {
            given item = given_item(set, k);
            found = term_or(&c->terms, found,
                            (left.value->kind == VALUE_TUPLE ? equal : contains)(c, left, item));
        }
        any = term_or(&c->terms, any, term_and(&c->terms, cases->terms[i], found));
    }
    return any;
}

static const value *logic(checker *c, const scope *in, const node *expression) {
    bool both = expression->op == OPERATOR_AND;
    const term *left = as_boolean(c, give(c, in, expression->child));
    if (is_number(left, !both))
        return boolean(c, left);
    const term *right = as_boolean(c, give(c, in, expression->child->next));
    return boolean(c, term_binary(&c->terms, both ? SBC_MIN : SBC_MAX, left, right));
}

static const value *modify(checker *c, const node *at, given left, given right) {
    value_kind kind = typical_value(left.value)->kind;
    if (kind != VALUE_BLOCK && kind != VALUE_STRING && kind != VALUE_INTEGER && kind < VALUE_ROLE)
        return mismatch(c, left.where, "a block", left.value);
    if (at->op == OPERATOR_WITH && (right.value->kind != VALUE_TUPLE || !right.value->keys))
        return mismatch(c, right.where, "data with keys, as in (loot: \"crypt\")", right.value);
    if (at->op == OPERATOR_OVER && at->child->next->kind == NODE_STATES)
        fail(c, "type", right.where,
             "'over' tells blocks apart by name alone: leave the states out");
    value *made = (value *)pair_value(&c->values, at->op == OPERATOR_OVER ? VALUE_OVER : VALUE_WITH,
                                      left.value, right.value);
    made->where = right.where;
    return made;
}

const value *evaluate_binary(checker *c, const scope *in, const node *expression) {
    operator_kind op = expression->op;
    if (op == OPERATOR_AND || op == OPERATOR_OR)
        return logic(c, in, expression);
    given left = give(c, in, expression->child), right = give(c, in, expression->child->next);
    if (is_error(left.value) || is_error(right.value))
        return &error_value;
    if (op == OPERATOR_OVER || op == OPERATOR_WITH)
        return modify(c, expression, left, right);
    if (op >= OPERATOR_ADD)
        return arithmetic(c, expression, left, right);
    if (op == OPERATOR_IN)
        return boolean(c, contains(c, given_as(left, decide(c, left)), right));
    if (op != OPERATOR_EQUAL && op != OPERATOR_NOT_EQUAL)
        return order(c, op, left, right);
    const term *same = equal(c, left, right);
    return boolean(c, op == OPERATOR_EQUAL ? same : term_not(&c->terms, same));
}

const value *evaluate_unary(checker *c, const scope *in, const node *expression) {
    given operand = give(c, in, expression->child);
    if (expression->op == OPERATOR_PICK)
        return pick(c, operand);
    if (expression->op == OPERATOR_NOT)
        return boolean(c, term_not(&c->terms, as_boolean(c, operand)));
    const value *number = as_quantity(c, operand);
    if (is_error(number))
        return number;
    return scalar_value(&c->values, number->kind,
                        checked(c, SBC_SUBTRACT, constant(&c->terms, 0), number->term, expression));
}
