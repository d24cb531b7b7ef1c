/* Every claim is brought to the form a <= b + slack. `and`, `or`, `not` and conditionals split it
 * into cases; what is left is a system of differences, which has no solution if its graph has a
 * cycle of negative length. A term that is not understood is a variable within its own bounds. */
#include "compiler/lint/logic.h"

enum {
    MOST_VARIABLES = 32,
    MOST_EDGES = 256,
    MOST_STEPS = 3000
};

/* And all of `rest`. */
typedef struct claim {
    const term *a, *b;
    int64_t slack;
    const struct claim *rest;
} claim;

/* value[to] <= value[from] + length. Variable 0 is the number 0. */
typedef struct {
    int from, to;
    int64_t length;
} edge;

typedef struct {
    term_pool *pool;
    const term *variables[MOST_VARIABLES];
    edge edges[MOST_EDGES];
    int variable_count, edge_count, steps;
} solver;

static bool solvable(solver *s, const claim *first);

static claim is(solver *s, const term *condition, bool truth, const claim *rest) {
    const term *zero = constant(s->pool, 0);
    return truth ? (claim){zero, condition, -1, rest} : (claim){condition, zero, 0, rest};
}

static bool both(solver *s, claim first, claim second) {
    first.rest = &second;
    return solvable(s, &first);
}

static bool one_of(solver *s, claim first, claim second) {
    return solvable(s, &first) || solvable(s, &second);
}

static bool has_negative_cycle(const solver *s) {
    int64_t distance[MOST_VARIABLES] = {0};
    bool changed = true;
    for (int round = 0; changed && round <= s->variable_count; round++) {
        changed = false;
        for (const edge *each = s->edges; each < s->edges + s->edge_count; each++) {
            if (distance[each->from] + each->length < distance[each->to]) {
                distance[each->to] = distance[each->from] + each->length;
                changed = true;
            }
        }
    }
    return changed;
}

static int variable_of(solver *s, const term *of) {
    for (int i = 0; i < s->variable_count; i++) {
        if (s->variables[i] == of)
            return i;
    }
    s->edges[s->edge_count++] = (edge){0, s->variable_count, of->high};
    s->edges[s->edge_count++] = (edge){s->variable_count, 0, -(int64_t)of->low};
    s->variables[s->variable_count] = of;
    return s->variable_count++;
}

static bool solvable_with_edge(solver *s, claim goal) {
    int variables = s->variable_count, edges = s->edge_count;
    if (variables + 2 > MOST_VARIABLES || edges + 5 > MOST_EDGES)
        return true;
    edge added = {variable_of(s, goal.b), 0, goal.slack};
    added.to = variable_of(s, goal.a);
    s->edges[s->edge_count++] = added;
    bool possible = !has_negative_cycle(s) && solvable(s, goal.rest);
    s->variable_count = variables;
    s->edge_count = edges;
    return possible;
}

/* Takes constants off the term, and adds them to `offset`. */
static const term *peeled(solver *s, const term *of, int64_t *offset) {
    const term *const *parts = of->operands;
    if (is_constant(of)) {
        *offset += of->number;
        return s->variables[0];
    }
    if (of->op == TERM_NARROWED)
        return peeled(s, parts[0], offset);
    if (of->op == SBC_READ && of->number == SBC_READ_SURFACE)
        return term_binary(s->pool, SBC_MAX, term_read(s->pool, SBC_READ_HEIGHT),
                           term_read(s->pool, SBC_READ_SEA));
    bool adds = of->op == SBC_ADD;
    if ((adds || of->op == SBC_SUBTRACT) && is_constant(parts[1])) {
        *offset += adds ? parts[1]->number : -(int64_t)parts[1]->number;
        return peeled(s, parts[0], offset);
    }
    if (adds && is_constant(parts[0])) {
        *offset += parts[0]->number;
        return peeled(s, parts[1], offset);
    }
    return of;
}

static bool comparison_solvable(solver *s, const term *test, bool truth, const claim *rest) {
    const term *a = test->operands[0], *b = test->operands[1];
    if (test->op == SBC_LESS)
        return solvable(s, truth ? &(claim){a, b, -1, rest} : &(claim){b, a, 0, rest});
    return truth ? both(s, (claim){a, b, 0, NULL}, (claim){b, a, 0, rest})
                 : one_of(s, (claim){a, b, -1, rest}, (claim){b, a, -1, rest});
}

/* The goal with an operand in place of one of its sides. */
static claim with_operand(claim goal, bool on_left, int operand) {
    const term **side = on_left ? &goal.a : &goal.b;
    *side = (*side)->operands[operand];
    return goal;
}

static bool solvable_in_parts(solver *s, claim goal) {
    const term *zero = s->variables[0];
    for (int left = 0; left < 2; left++) {
        const term *side = left ? goal.a : goal.b, *other = left ? goal.b : goal.a;
        const term *const *parts = side->operands;
        if (side->op == SBC_MIN || side->op == SBC_MAX)
            return ((side->op == SBC_MAX) == left ? both : one_of)(s, with_operand(goal, left, 0),
                                                                   with_operand(goal, left, 1));
        if (side->op == SBC_SELECT && parts[0]->low >= 0)
            return both(s, is(s, parts[0], true, NULL), with_operand(goal, left, 1)) ||
                   both(s, is(s, parts[0], false, NULL), with_operand(goal, left, 2));
        /* The bounds have not settled it, so it is 0 on the left and 1 on the right. */
        if ((side->op == SBC_LESS || side->op == SBC_EQUAL) && other == zero)
            return comparison_solvable(s, side, !left, goal.rest);
        if (side->op == SBC_SUBTRACT && other == zero)
            return solvable(s, &(claim){parts[!left], parts[left], goal.slack, goal.rest});
    }
    return solvable_with_edge(s, goal);
}

static bool solvable(solver *s, const claim *first) {
    if (!first || ++s->steps > MOST_STEPS)
        return true;
    int64_t left = 0, right = 0;
    claim goal = {peeled(s, first->a, &left), peeled(s, first->b, &right), 0, first->rest};
    goal.slack = first->slack + right - left;
    if (goal.a->low > goal.b->high + goal.slack)
        return false;
    if (goal.a->high <= goal.b->low + goal.slack)
        return solvable(s, goal.rest);
    return solvable_in_parts(s, goal);
}

bool may_hold(term_pool *pool, const term *condition) {
    if (is_constant(condition))
        return condition->number;
    solver s = {pool, .variables = {constant(pool, 0)}, .variable_count = 1};
    claim relief = {term_read(pool, SBC_READ_LOWEST), term_read(pool, SBC_READ_HIGHEST), 0, NULL};
    return both(&s, relief, is(&s, condition, true, NULL));
}
