/* Takes values as the numbers, ranges and words that a statement wants, or says what is wrong. */
#include <stdlib.h>

#include "compiler/check/checker.h"

given give(checker *c, const scope *in, const node *expression) {
    return (given){evaluate(c, in, expression), in->seed, expression->site, expression->where};
}

given given_item(given whole, uint32_t index) {
    return (given){whole.value->items[index], whole.seed, hash_pair(whole.site, index),
                   whole.where};
}

static const value *draw_from_range(checker *c, given it) {
    const value *low = it.value->items[0], *high = it.value->items[1];
    if (!high || high->term->high < low->term->low) {
        fail(c, "range", it.where,
             high ? "nothing can be drawn from this range, which is empty"
                  : "nothing can be drawn from a range with no end");
        return &error_value;
    }
    return scalar_value(&c->values, low->kind,
                        term_apply(&c->terms, SBC_BETWEEN, draw_key(c, it.seed, ~it.site),
                                   low->term, high->term, NULL));
}

const value *as_quantity(checker *c, given it) {
    const value *v = it.value = decide(c, it);
    if (v->kind == VALUE_INTEGER || v->kind == VALUE_PERCENT)
        return v;
    if (v->kind == VALUE_RANGE)
        return draw_from_range(c, it);
    if (v->kind != VALUE_CASES)
        return mismatch(c, it.where, "a number", v);
    value *cases = (value *)cases_of(c, it);
    for (uint32_t i = 0; i < cases->count; i++)
        cases->items[i] = as_quantity(c, given_as(it, cases->items[i]));
    v = join_cases(c, cases);
    if (v->kind == VALUE_CASES)
        fail(c, "type", it.where, "this is sometimes a number and sometimes a percentage");
    return v->kind == VALUE_CASES ? &error_value : v;
}

static const term *as_kind(checker *c, given it, value_kind kind) {
    const value *v = it.value = decide(c, it);
    value_kind typical = typical_value(v)->kind;
    if (kind != VALUE_BOOLEAN && (typical == VALUE_RANGE || v->kind == VALUE_CASES))
        v = as_quantity(c, it);
    if (kind == VALUE_PERCENT && v->kind == VALUE_INTEGER && (v->share || is_number(v->term, 0)))
        return v->share ? v->share : v->term;
    if (v->kind == kind)
        return v->term;
    for (uint32_t i = 0; v->kind == VALUE_CASES && i < v->count; i++) {
        if (v->items[i]->kind != kind)
            v = v->items[i];
    }
    mismatch(c, it.where,
             kind == VALUE_BOOLEAN ? "a condition" : describe_value(&(value){.kind = kind}), v);
    /* Unknown, so that code under a faulty condition is still checked, and no false errors follow.
     */
    return term_narrowed(&c->terms, term_read(&c->terms, SBC_READ_INSTANCE_SEED), 0, 1);
}

const term *as_integer(checker *c, given it) {
    return as_kind(c, it, VALUE_INTEGER);
}

const term *as_percent(checker *c, given it) {
    return as_kind(c, it, VALUE_PERCENT);
}

const term *as_boolean(checker *c, given it) {
    return as_kind(c, it, VALUE_BOOLEAN);
}

static term_range plain_range(checker *c, given it, value_kind ends, bool closed) {
    if (it.value->kind != VALUE_RANGE) {
        const term *only = as_kind(c, it, ends);
        return (term_range){only, only};
    }
    const term *low = as_kind(c, given_item(it, 0), ends);
    if (it.value->items[1])
        return (term_range){low, as_kind(c, given_item(it, 1), ends)};
    if (closed)
        fail(c, "range", it.where, "this range needs an end");
    return (term_range){low, closed ? low : constant(&c->terms, INT32_MAX)};
}

term_range as_range(checker *c, given it, value_kind ends, bool closed) {
    const value *v = it.value = decide(c, it);
    if (v->kind != VALUE_CASES)
        return plain_range(c, it, ends, closed);
    term_range range = plain_range(c, given_as(it, v->items[0]), ends, closed);
    for (uint32_t i = 1; i < v->count; i++) {
        term_range other = plain_range(c, given_as(it, v->items[i]), ends, closed);
        range.low = term_select(&c->terms, v->terms[i], other.low, range.low);
        range.high = term_select(&c->terms, v->terms[i], other.high, range.high);
    }
    return range;
}

given as_tuple(checker *c, given it, uint32_t count, const char *form) {
    const value *v = it.value = decide(c, it);
    if (v->kind == VALUE_TUPLE && v->count == count)
        return it;
    if (v->kind == VALUE_TUPLE)
        fail(c, "type", it.where, "expected %s, but this has %u item%s", form, v->count,
             v->count == 1 ? "" : "s");
    else
        mismatch(c, it.where, form, v);
    value *errors = new_value(&c->values, VALUE_TUPLE, count);
    for (uint32_t i = 0; i < count; i++)
        errors->items[i] = &error_value;
    return given_as(it, errors);
}

static void report_unknown(checker *c, span where) {
    fail(c, "not-constant", where, "this must be known when compiling");
}

const char *as_text(checker *c, given it) {
    const value *v = decide(c, it);
    if (v->kind == VALUE_STRING && v->text)
        return v->text;
    if (typical_value(v)->kind == VALUE_STRING)
        report_unknown(c, it.where);
    else
        mismatch(c, it.where, "a string", v);
    return intern(c->work, "");
}

static void report_wrong_word(checker *c, given it, const char *words, bool or_none) {
    suggestion nearest = {.word = it.value->text ? it.value->text : ""};
    buffer list = {0};
    const char *word;
    for (size_t length; next_word(&words, &word, &length);) {
        suggestion_offer(&nearest, intern_bytes(c->work, word, length));
        buffer_format(&list, "%s%.*s",
                      !list.count         ? ""
                      : *words || or_none ? ", "
                                          : " or ",
                      (int)length, word);
    }
    diagnostic *error =
        fail(c, "type", it.where, "expected %s%s", list.items, or_none ? " or none" : "");
    report_suggestion(c->work, error, &nearest);
    free(list.items);
}

const term *as_word(checker *c, given it, const char *words, int none_number) {
    const value *cases = cases_of(c, it);
    const term *result = NULL;
    for (uint32_t i = 0; i < cases->count; i++) {
        const value *v = cases->items[i];
        int number = v->kind == VALUE_NONE                ? none_number
                     : v->kind == VALUE_STRING && v->text ? word_number(words, v->text)
                                                          : -1;
        if (number < 0 && !is_error(v))
            report_wrong_word(c, given_as(it, v), words, none_number >= 0);
        const term *own = constant(&c->terms, max32(number, 0));
        result = result ? term_select(&c->terms, cases->terms[i], own, result) : own;
    }
    return result;
}

int32_t known(checker *c, const term *number, span where) {
    bool after_error =
        number->op == TERM_NARROWED && number->operands[0]->op == SBC_READ && c->work->error_count;
    if (!is_constant(number) && !after_error)
        report_unknown(c, where);
    return number->high;
}

int32_t known_within(checker *c, given it, int32_t low, int32_t high) {
    const term *number = as_integer(c, it);
    int32_t result = known(c, number, it.where);
    if (is_constant(number) && (result < low || result > high))
        fail(c, "range", it.where, "this is %d, and must be within %d..%d", result, low, high);
    return clamp32(result, low, high);
}

const term *as_chance(checker *c, given it) {
    const term *chance = as_percent(c, it);
    if (chance->high < 0 || chance->low > CERTAIN)
        fail(c, "range", it.where, "this must be within 0%%..100%%");
    return chance;
}
