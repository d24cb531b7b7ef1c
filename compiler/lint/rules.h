/* The linter's rules. Messages, allow comments, SARIF and the manual all read this table. */
#ifndef LINT_RULES_H
#define LINT_RULES_H

#include "compiler/support/workspace.h"

typedef enum {
    RULE_DUPLICATE_CELL,
    RULE_IMPOSSIBLE_COND,
    RULE_HIDDEN_COND,
    RULE_UNUSED_NAME,
    RULE_DEAD_ARM,
    RULE_DEAD_ROOM,
    RULE_DEAD_SLOT,
    RULE_SLOT_CYCLE,
    RULE_SLOT_OUTSIDE_ROOM,
    RULE_CANNOT_DOCK,
    RULE_CANNOT_SEAL,
    RULE_RAGGED_ROWS,
    RULE_WORLD_Y,
    RULE_EMPTY_RANGE,
    RULE_UNKNOWN_BIOME,
    RULE_UNKNOWN_RULE,
    RULE_MISSING_BLOCK,
    RULE_MISSING_STATE,
    RULE_NEVER_PLACED,
    RULE_FAILS_TO_PLACE,
    RULE_UNREACHABLE_ROOM,
    RULE_HOLE,
    RULE_UNSUPPORTED_BLOCK,
    RULE_FLOATS,
    RULE_SINKS,
    RULE_NEAR_BUDGET,
    RULE_COUNT
} rule_id;

typedef enum {
    BY_LINTER,
    BY_COMPILER /* in any build; the linter only lets it be allowed */
} rule_finder;

typedef struct {
    const char *name;
    rule_finder finder;
    const char *summary;
} lint_rule;

/* By rule_id. */
extern const lint_rule lint_rules[RULE_COUNT];

/* RULE_COUNT if there is none. */
rule_id find_rule(const char *name);
suggestion suggest_rule(const char *word);

#define WARN(work, rule, ...) report(work, SEVERITY_WARNING, lint_rules[rule].name, __VA_ARGS__)

/* A line of help that starts with this goes on with a shell command. */
#define REPRODUCE_PREFIX "to see it: "

#endif
