/* Every rule, once. */
#include "compiler/lint/rules.h"

#include <string.h>

const lint_rule lint_rules[RULE_COUNT] = {
    {"duplicate-cell", BY_LINTER, "Two entries of one cell each write the same cell."},
    {"impossible-cond", BY_LINTER, "A COND can never hold."},
    {"hidden-cond", BY_LINTER, "Wherever a COND holds, an earlier one holds too."},
    {"unused-name", BY_LINTER, "Something is declared and never used."},
    {"dead-arm", BY_LINTER, "An arm of a choice can never be drawn."},
    {"dead-room", BY_LINTER, "A room or cap of a layout can never be drawn."},
    {"dead-slot", BY_LINTER, "A slot can never hold a piece."},
    {"slot-cycle", BY_LINTER, "A slot leads back to its own piece, and is cut at a default depth."},
    {"slot-outside-room", BY_LINTER, "A slot's piece sticks out of its room's bounds."},
    {"cannot-dock", BY_COMPILER, "A connector fits no other in its layout."},
    {"cannot-seal", BY_LINTER, "An unused connector can be neither capped nor sealed."},
    {"ragged-rows", BY_LINTER, "The rows of a layer are of unequal length."},
    {"world-y", BY_LINTER, "An entry's y is HEIGHT, SEA or SURFACE without its brackets."},
    {"empty-range", BY_COMPILER, "A range in an entry ends below its start."},
    {"unknown-biome", BY_COMPILER, "A biome's name is nearly that of a portable one."},
    {"unknown-rule", BY_LINTER, "An allow comment names no rule."},
    {"missing-block", BY_LINTER, "The engine has no block of that name."},
    {"missing-state", BY_LINTER, "The engine's block lacks that state or value."},
    {"never-placed", BY_LINTER, "No candidate of a structure stands anywhere."},
    {"fails-to-place", BY_LINTER, "A structure often passes its COND and then cannot be planned."},
    {"unreachable-room", BY_LINTER, "A player cannot walk to a room from the start."},
    {"hole", BY_LINTER, "A room has a gap where it should be closed."},
    {"unsupported-block", BY_LINTER, "A torch, ladder, plant or the like has nothing to hold it."},
    {"floats", BY_LINTER, "A structure hangs above the ground that it should stand on."},
    {"sinks", BY_LINTER, "The terrain covers a structure that should stand on it."},
    {"near-budget", BY_LINTER, "An instance takes half or more of one of the runtime's budgets."},
};

rule_id find_rule(const char *name) {
    rule_id id = 0;
    while (id < RULE_COUNT && strcmp(lint_rules[id].name, name) != 0)
        id++;
    return id;
}

suggestion suggest_rule(const char *word) {
    suggestion nearest = {.word = word};
    for (rule_id id = 0; id < RULE_COUNT; id++)
        suggestion_offer(&nearest, lint_rules[id].name);
    return nearest;
}
