/* Choices and their draws. What is drawn at run time becomes cases: one value for each outcome. */
#include "compiler/check/checker.h"

static bool may_be_block(value_kind kind) {
    return kind == VALUE_BLOCK || kind == VALUE_STRING || kind == VALUE_INTEGER ||
           kind >= VALUE_ROLE;
}

bool check_alike(checker *c, const value *first, const value *second, span where) {
    value_kind a = typical_value(first)->kind, b = typical_value(second)->kind;
    value_kind low = a < b ? a : b, high = a < b ? b : a;
    bool alike = a == b || low <= VALUE_NONE || a == VALUE_ROLE || b == VALUE_ROLE ||
                 (low <= VALUE_PERCENT && high == VALUE_RANGE) ||
                 (low == VALUE_STRING && high == VALUE_TUPLE) ||
                 (may_be_block(low) && may_be_block(high) && (high != VALUE_STRING)) ||
                 /* what a feature puts, or an opening is filled with */
                 (low >= VALUE_STRING && low != VALUE_RANGE && low != VALUE_TUPLE &&
                  a != VALUE_THEME && b != VALUE_THEME && high > VALUE_TUPLE);
    if (!alike)
        fail(c, "type", where, "this is %s, but its alternative is %s", describe_value(second),
             describe_value(first));
    return alike;
}

static const term *arm_weight(checker *c, const scope *in, const node *arm, value_kind *unit) {
    const node *weight = arm->op & ARM_WEIGHTED ? arm->child : NULL;
    const value *amount = weight ? as_quantity(c, give(c, in, weight))
                                 : scalar_value(&c->values, VALUE_INTEGER, constant(&c->terms, 1));
    if (is_error(amount))
        return constant(&c->terms, 1);
    if (amount->share && *unit != VALUE_INTEGER)
        amount = scalar_value(&c->values, VALUE_PERCENT, amount->share);
    if (*unit && *unit != amount->kind)
        fail(c, "weights", arm->where,
             "a choice's weights are all percentages or all plain numbers");
    else if (weight && weight->kind <= NODE_PERCENT && weight->number < 0)
        fail(c, "weights", weight->where, "a weight cannot be negative");
    *unit = *unit ? *unit : amount->kind;
    return term_with(&c->terms, SBC_MAX, amount->term, 0);
}

/* With percentages, the last arm is `none` with the share that is left. */
static void check_total(checker *c, value *choice, value_kind unit, span where) {
    term_pool *terms = &c->terms;
    const term *left = constant(terms, CERTAIN);
    int64_t least = 0;
    for (uint32_t i = 0; i < choice->count; i++) {
        least += choice->terms[i]->low;
        if (unit == VALUE_PERCENT)
            left = term_binary(terms, SBC_SUBTRACT, left, choice->terms[i]);
    }
    if (unit == VALUE_PERCENT && least > CERTAIN)
        fail(c, "weights", where, "these percentages add up to %g%%, which is more than 100%%",
             (double)least * 100 / CERTAIN);
    else if (least > INT32_MAX)
        fail(c, "weights", where, "these weights add up to more than %d", INT32_MAX);
    if (unit == VALUE_PERCENT && left->high > 0) {
        choice->terms[choice->count] = term_with(terms, SBC_MAX, left, 0);
        choice->items[choice->count++] = &none_value;
    }
}

const value *evaluate_choice(checker *c, const scope *in, const node *choice) {
    value *made = new_value(&c->values, VALUE_CHOICE, tree_child_count(choice) + 1);
    value_kind unit = VALUE_ERROR;
    const value *model = &none_value;
    made->count = 0;
    FOR_CHILDREN (arm, choice) {
        const node *item = arm->op & ARM_WEIGHTED ? arm->child->next : arm->child;
        const term *weight = arm_weight(c, in, arm, &unit);
        if (item->next)
            weight = term_select(&c->terms, as_boolean(c, give(c, in, item->next)), weight,
                                 constant(&c->terms, 0));
        const value *outcome = evaluate(c, in, item);
        if (!check_alike(c, model, outcome, item->where))
            return &error_value;
        model = typical_value(model)->kind == VALUE_NONE ? outcome : model;
        made->terms[made->count] = weight;
        made->items[made->count++] = outcome;
    }
    if (!made->count) {
        fail(c, "weights", choice->where, "a choice needs at least one arm");
        return &error_value;
    }
    check_total(c, made, unit, choice->where);
    /* Blocks are drawn for each cell. Anything else is drawn once, when this statement runs. */
    value_kind kind = typical_value(made)->kind;
    if (!in->at_top && kind != VALUE_BLOCK && kind < VALUE_ROLE)
        made->term = draw_key(c, in->seed, choice->site);
    OBSERVE(c, choice, c, choice, made);
    return made;
}

/* Whether all cases have the same shape, so that they can be joined part by part. */
static bool have_one_shape(const value *cases) {
    const value *first = cases->items[0];
    for (uint32_t i = 0; i < cases->count; i++) {
        const value *each = cases->items[i];
        if (each->kind != first->kind || each->count != first->count || each->keys ||
            (each->kind == VALUE_RANGE && !each->items[1]))
            return false;
    }
    return is_scalar(first) || first->kind == VALUE_RANGE ||
           (first->kind == VALUE_TUPLE && first->count &&
            typical_value(first->items[0])->kind != VALUE_STRING);
}

static const value *join_parts(checker *c, const value *cases) {
    const value *last = cases->items[cases->count - 1];
    value *joined = new_value(&c->values, last->kind, last->count);
    joined->term = last->term;
    for (uint32_t i = cases->count - 1; is_scalar(last) && i--;)
        joined->term = term_select(&c->terms, cases->terms[i], cases->items[i]->term, joined->term);
    for (uint32_t part = 0; part < last->count; part++) {
        value *parts = new_value(&c->values, VALUE_CASES, cases->count);
        for (uint32_t i = 0; i < cases->count; i++) {
            parts->terms[i] = cases->terms[i];
            parts->items[i] = cases->items[i]->items[part];
        }
        joined->items[part] = join_cases(c, parts);
    }
    return joined;
}

static void add_case(value *to, const term *condition, const value *item) {
    if (is_number(condition, 0))
        return;
    to->terms[to->count] = condition;
    to->items[to->count++] = item;
}

/* Cases of cases become one list, without those that cannot hold. */
static value *flattened(checker *c, const value *cases) {
    size_t count = 0;
    for (uint32_t i = 0; i < cases->count; i++)
        count += cases->items[i]->kind == VALUE_CASES ? cases->items[i]->count : 1;
    value *flat = new_value(&c->values, VALUE_CASES, count + 1);
    flat->count = 0;
    for (uint32_t i = 0; i < cases->count && spend(c, 1, (span){0}); i++) {
        const value *item = cases->items[i];
        if (item->kind != VALUE_CASES)
            add_case(flat, cases->terms[i], item);
        for (uint32_t k = 0; item->kind == VALUE_CASES && k < item->count && spend(c, 1, (span){0});
             k++)
            add_case(flat, term_and(&c->terms, cases->terms[i], item->terms[k]), item->items[k]);
    }
    if (!flat->count)
        add_case(flat, constant(&c->terms, 1), &error_value);
    return flat;
}

const value *join_cases(checker *c, value *cases) {
    cases = flattened(c, cases);
    bool same = true;
    for (uint32_t i = 0; i < cases->count; i++) {
        if (is_error(cases->items[i]))
            return &error_value;
        same &= cases->items[i] == cases->items[0];
    }
    return same ? cases->items[0] : have_one_shape(cases) ? join_parts(c, cases) : cases;
}

const value *either(checker *c, const term *condition, const value *yes, const value *no) {
    value *cases = (value *)pair_value(&c->values, VALUE_CASES, yes, no);
    cases->terms[0] = condition;
    cases->terms[1] = term_not(&c->terms, condition);
    return join_cases(c, cases);
}

const term **arm_conditions(checker *c, const value *choice, const term *hash) {
    term_pool *terms = &c->terms;
    const term **conditions = ARENA_ARRAY(&c->values, const term *, choice->count + 1);
    const term *total = constant(terms, 0), *passed = total;
    for (uint32_t i = 0; i < choice->count; i++)
        conditions[i] = total = term_binary(terms, SBC_ADD, total, choice->terms[i]);
    const term *roll = term_apply(terms, SBC_BETWEEN, hash, passed,
                                  term_with(terms, SBC_SUBTRACT, total, 1), NULL);
    for (uint32_t i = 0; i < choice->count; i++) {
        const term *reached = term_binary(terms, SBC_LESS, roll, conditions[i]);
        conditions[i] = is_number(choice->terms[i], 0)
                            ? choice->terms[i]
                            : term_and(terms, reached, term_not(terms, passed));
        passed = reached;
    }
    conditions[choice->count] = term_with(terms, SBC_LESS, total, 1);
    return conditions;
}

static const value *draw_choice(checker *c, given it, const term *hash,
                                const value *(*draw_item)(checker *, given)) {
    const value *choice = it.value;
    value *cases = new_value(&c->values, VALUE_CASES, choice->count + 1);
    cases->terms = arm_conditions(c, choice, hash);
    it.seed = hash;
    it.site = 0;
    for (uint32_t i = 0; i < choice->count; i++)
        cases->items[i] = draw_item(c, given_item(it, i));
    /* Where no arm's condition holds, a number is 0 and anything else is none. */
    const value *typical = typical_value(choice);
    cases->items[choice->count] =
        is_scalar(typical) && !is_number(cases->terms[choice->count], 1)
            ? scalar_value(&c->values, typical->kind, constant(&c->terms, 0))
            : &none_value;
    return join_cases(c, cases);
}

static const value *map_cases(checker *c, given it, const value *(*change)(checker *, given)) {
    value *changed = new_value(&c->values, VALUE_CASES, it.value->count);
    for (uint32_t i = 0; i < it.value->count; i++) {
        changed->terms[i] = it.value->terms[i];
        changed->items[i] = change(c, given_as(it, it.value->items[i]));
    }
    return join_cases(c, changed);
}

const value *decide(checker *c, given it) {
    if (it.value->kind != VALUE_ROLE && !it.value->terms)
        return it.value;
    if (!descend(c, it.where))
        return &error_value;
    const value *v = it.value = resolve_role(c, it.value);
    if (v->kind == VALUE_CASES)
        v = map_cases(c, it, decide);
    else if (v->kind == VALUE_CHOICE)
        v = draw_choice(c, it, v->term ? v->term : draw_key(c, it.seed, it.site), decide);
    c->descents--;
    return v;
}

const value *even_choice(checker *c, const value *tuple) {
    value *even = new_value(&c->values, VALUE_CHOICE, tuple->count);
    even->items = tuple->items;
    for (uint32_t i = 0; i < tuple->count; i++)
        even->terms[i] = constant(&c->terms, 1);
    return even;
}

/* An arm that is a tuple stays one. */
static const value *pick_arm(checker *c, given arm) {
    return arm.value->kind == VALUE_TUPLE ? arm.value : pick(c, arm);
}

static const value *pick_from(checker *c, given from) {
    const value *v = from.value;
    if (v->kind == VALUE_CASES)
        return map_cases(c, from, pick);
    if (v->kind == VALUE_RANGE)
        return as_quantity(c, from);
    if (v->kind >= VALUE_STATES) {
        value *modified = arena_copy(&c->values, v, sizeof *v);
        modified->items = arena_copy(&c->values, v->items, v->count * sizeof *v->items);
        modified->items[0] = pick(c, given_item(from, 0));
        return modified;
    }
    if (v->kind == VALUE_TUPLE && v->count)
        from.value = even_choice(c, v);
    return from.value->kind == VALUE_CHOICE
               ? draw_choice(c, from, draw_key(c, from.seed, from.site), pick_arm)
               : v;
}

const value *pick(checker *c, given from) {
    if (!descend(c, from.where))
        return &error_value;
    const value *picked = pick_from(c, given_as(from, resolve_role(c, from.value)));
    c->descents--;
    return picked;
}

static value *one_case(checker *c, const value *only) {
    value *cases = new_value(&c->values, VALUE_CASES, 1);
    cases->terms[0] = constant(&c->terms, 1);
    cases->items[0] = only;
    return cases;
}

const value *cases_of(checker *c, given it) {
    const value *decided = decide(c, it);
    return decided->kind == VALUE_CASES ? flattened(c, decided) : one_case(c, decided);
}

static value *too_many_cases(checker *c, span where) {
    diagnostic *error =
        fail(c, "not-constant", where,
             "this must have at most %d possible values, all known when compiling", MAX_CASES);
    report_help(c->work, error,
                "clamp() or mod can bound a number, and the data of a 'mark' may be anything");
    return one_case(c, &error_value);
}

static value *each_number(checker *c, given it) {
    const term *number = it.value->term;
    if ((int64_t)number->high - number->low >= MAX_CASES || it.value->kind == VALUE_STRING)
        return too_many_cases(c, it.where);
    value *cases = new_value(&c->values, VALUE_CASES, (size_t)(number->high - number->low) + 1);
    for (uint32_t i = 0; i < cases->count; i++) {
        const term *candidate = constant(&c->terms, number->low + (int32_t)i);
        cases->terms[i] = term_binary(&c->terms, SBC_EQUAL, number, candidate);
        cases->items[i] = scalar_value(&c->values, it.value->kind, candidate);
    }
    return cases;
}

/* Each case of the tuple so far, with each case of its next item. */
static value *each_combination(checker *c, given tuple) {
    value *cases = one_case(c, tuple.value);
    for (uint32_t part = 0; part < tuple.value->count; part++) {
        const value *options = constant_cases(c, given_item(tuple, part));
        if (is_error(options->items[0]))
            return one_case(c, &error_value);
        if (options->count == 1 && options->items[0] == tuple.value->items[part])
            continue;
        if ((uint64_t)cases->count * options->count > MAX_CASES)
            return too_many_cases(c, tuple.where);
        value *more = new_value(&c->values, VALUE_CASES, (size_t)cases->count * options->count);
        for (uint32_t i = 0; i < more->count; i++) {
            const value *before = cases->items[i / options->count];
            value *copy = arena_copy(&c->values, before, sizeof *before);
            if (!spend(c, 1 + before->count / 4, tuple.where))
                return one_case(c, &error_value);
            copy->items =
                arena_copy(&c->values, before->items, before->count * sizeof *before->items);
            copy->items[part] = options->items[i % options->count];
            more->terms[i] = term_and(&c->terms, cases->terms[i / options->count],
                                      options->terms[i % options->count]);
            more->items[i] = copy;
        }
        cases = more;
    }
    return cases;
}

const value *constant_cases(checker *c, given it) {
    value *cases = (value *)cases_of(c, it);
    for (uint32_t i = 0; i < cases->count; i++) {
        given each = given_as(it, cases->items[i]);
        if (each.value->kind == VALUE_RANGE)
            each.value = cases->items[i] = as_quantity(c, each);
        if (each.value->kind == VALUE_TUPLE)
            cases->items[i] = each_combination(c, each);
        else if (each.value->term && !is_constant(each.value->term))
            cases->items[i] = each_number(c, each);
    }
    cases = flattened(c, cases);
    for (uint32_t i = 0; i < cases->count; i++) {
        if (is_error(cases->items[i]))
            return one_case(c, &error_value);
    }
    return cases->count > MAX_CASES ? too_many_cases(c, it.where) : cases;
}
