/* Turns a structure's tally into warnings, each with a command that shows its first sighting. */
#include <inttypes.h>
#include <stdlib.h>

#include "compiler/lint/seeds.h"
#include "compiler/lint/shell.h"

enum {
    /* Any terrain has a bad spot, so what depends on it counts only from one in so many. */
    FAILURES_ONE_IN = 5,
    BAD_FOOTING_ONE_IN = 20,
    MOST_REASONS = 3
};

typedef struct {
    workspace *work;
    const lint_job *intents;
    const stvm_structure *structure;
    const tally *of;
    const char *arguments;
    span where;
} reporter;

static void add_command(const reporter *out, diagnostic *to, const char *command, sighting seen,
                        const char *tail) {
    buffer name = {0};
    append_shell_word(&name, out->structure->name);
    report_help(out->work, to,
                REPRODUCE_PREFIX "structc %s%s --structure%s --seed %" PRIu64 " --at %d,%d%s",
                command, out->arguments, name.items, seen.seed, seen.x, seen.z, tail);
    free(name.items);
}

static void add_reasons(const reporter *out, diagnostic *to, const counter *reasons) {
    for (size_t i = 0; i < reasons->rows.count && i < MOST_REASONS; i++) {
        const counted *row = reasons->rows.items[i];
        report_help(out->work, to, "%" PRIu64 " time%s, as in: %s", row->count,
                    row->count == 1 ? "" : "s", row->text);
    }
    if (reasons->rows.count)
        add_command(out, to, "why", reasons->rows.items[0]->first, "");
}

static void report_placement(const reporter *out) {
    const tally *of = out->of;
    const char *name = out->structure->name;
    uint64_t failed = of->outcomes[OUTCOME_UNPLANNED], yielded = of->outcomes[OUTCOME_YIELDED];
    uint64_t placed = of->outcomes[OUTCOME_PLACED], passed = failed + yielded + placed;
    if (failed && failed * FAILURES_ONE_IN >= passed)
        add_reasons(out,
                    WARN(out->work, RULE_FAILS_TO_PLACE, out->where,
                         "'%s' could not be planned at %" PRIu64 " of the %" PRIu64
                         " places where its COND held",
                         name, failed, passed),
                    &of->failed_plans);
    else if (!passed && of->outcomes[OUTCOME_NO_COND] && !of->stands && !of->needs_engine)
        add_reasons(out,
                    WARN(out->work, RULE_NEVER_PLACED, out->where,
                         "no COND of '%s' held at any of %" PRIu64
                         " candidates, nor in a wider search",
                         name, of->outcomes[OUTCOME_NO_COND]),
                    &of->failed_conds);
    else if (yielded && !of->stands)
        add_reasons(out,
                    WARN(out->work, RULE_NEVER_PLACED, out->where,
                         "'%s' gave way to another structure wherever its COND held", name),
                    &of->yields);
}

static const char *advice_on(rule_id rule) {
    return rule == RULE_FLOATS  ? "add a 'foundation' or a 'level', or limit SLOPE in its COND"
           : rule == RULE_SINKS ? "add a 'level', draw AIR where the ground must go, or limit SLOPE"
                                : NULL;
}

static void report_flaw(const reporter *out, const counted *row) {
    const tally *of = out->of;
    bool of_terrain = row->rule == RULE_FLOATS || row->rule == RULE_SINKS;
    uint64_t occasions = row->piece ? count_of(&of->pieces, row->piece) : of->on_their_ground;
    if (of_terrain &&
        (row->count * BAD_FOOTING_ONE_IN < occasions || (row->count == 1 && occasions > 1)))
        return;
    span own = row->piece ? intent_named(&out->intents->pieces, row->piece)->where : (span){0};
    diagnostic *found = WARN(out->work, row->rule, own.start ? own : out->where, "%s", row->text);
    report_help(out->work, found, "seen in %" PRIu64 " of %" PRIu64 " instances of '%s'",
                row->seeds, of->instances, out->structure->name);
    if (advice_on(row->rule))
        report_help(out->work, found, "%s", advice_on(row->rule));
    if (row->rule == RULE_NEAR_BUDGET)
        add_command(out, found, "plan", row->first, " --json");
    else
        add_command(out, found, "place", row->first, " -o finding.html");
}

void report_tally(workspace *work, const lint_job *intents, const stvm_structure *structure,
                  const tally *of, const char *arguments) {
    reporter out = {work, intents,   structure,
                    of,   arguments, intent_named(&intents->structures, structure->name)->where};
    report_placement(&out);
    for (size_t i = 0; i < of->flaws.rows.count; i++)
        report_flaw(&out, of->flaws.rows.items[i]);
}
