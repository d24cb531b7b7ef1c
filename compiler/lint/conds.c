/* CONDs that can never hold, and those that earlier ones hide. */
#include <string.h>

#include "compiler/lint/linter.h"
#include "compiler/lint/logic.h"

enum {
    MOST_COMPARED = 64 /* earlier CONDs */
};

/* A COND's body is lowered just before its test, directly inside the structure's own writer. */
void note_footprint(linter *lint, const writer *w) {
    if (w->outer && !w->outer->outer && !box_is_empty(&w->made.footprint))
        lint->footprint = box_with_y(w->made.footprint, 0, 0);
}

/* SLOPE and the like are the same number in two CONDs only if they look at the same ground. */
static bool is_comparable(const linter *lint, const earlier_cond *earlier,
                          const earlier_cond *own) {
    return !(earlier->holds->depends & ON_SURVEY) ||
           find_pair(body_of(lint->structure), "footprint") ||
           !memcmp(&earlier->footprint, &own->footprint, sizeof own->footprint);
}

static void check_hidden(linter *lint, term_pool *terms, const earlier_cond *own) {
    const term *reached = own->holds;
    const earlier_cond *alone = NULL;
    for (size_t i = 0; i < lint->conds.count && !alone; i++) {
        const earlier_cond *earlier = &lint->conds.items[i];
        if (!is_comparable(lint, earlier, own))
            continue;
        const term *failed = term_not(terms, earlier->holds);
        reached = term_and(terms, reached, failed);
        alone = may_hold(terms, term_and(terms, own->holds, failed)) ? NULL : earlier;
    }
    if (!alone && may_hold(terms, reached))
        return;
    diagnostic *found = WARN(lint->work, RULE_HIDDEN_COND, own->test->where,
                             "this COND is never built: wherever it holds, an earlier one does");
    if (alone)
        report_note(lint->work, found, alone->test->where, "this one is tried first");
    report_help(lint->work, found, "the first COND that holds is built, so put the narrower first");
}

void watch_cond(void *user, checker *c, const node *test, const term *low, const term *high,
                const term *const *rules, size_t rule_count) {
    linter *lint = user;
    term_pool *terms = &c->terms;
    earlier_cond own = {test, term_at_most(terms, low, high), lint->footprint};
    lint->footprint = no_box();
    /* From a fixed POS, such as 0, the author can count in the world's own y. */
    if (is_constant(low) && low == high)
        lint->world_ys.count = 0;
    report_world_ys(lint);
    if (lint->structure != c->structure)
        lint->conds.count = 0;
    lint->structure = c->structure;
    if (!test || c->work->error_count || c->structure->home->file->built_in)
        return;
    bool has_range = may_hold(terms, own.holds);
    for (size_t i = 0; i < rule_count; i++)
        own.holds = term_and(terms, own.holds, rules[i]);
    bool reads_pos = own.holds->depends & ON_POS;
    if (reads_pos) {
        const term *pos = term_read(terms, SBC_READ_POS);
        own.holds = term_and(
            terms, own.holds,
            term_and(terms, term_at_most(terms, low, pos), term_at_most(terms, pos, high)));
    }
    if (!may_hold(terms, own.holds)) {
        WARN(lint->work, RULE_IMPOSSIBLE_COND, test->where, "this COND can never hold: %s",
             has_range ? "its rules contradict each other, or one is always false"
                       : "the range of POS is always empty");
        return;
    }
    check_hidden(lint, terms, &own);
    /* Each COND draws a POS of its own, so one that tests it says nothing of the next. */
    if (!reads_pos && lint->conds.count < MOST_COMPARED)
        VECTOR_PUSH(lint->conds, own);
}
