/* Every rule, once. */
#include "compiler/lint/rules.h"

#include <string.h>

const lint_rule lint_rules[RULE_COUNT] = {
    {"duplicate-cell", NEEDS_SOURCE, "Two entries of one cell each write the same cell."},
    {"impossible-cond", NEEDS_SOURCE, "A COND can never hold."},
    {"hidden-cond", NEEDS_SOURCE, "Wherever a COND holds, an earlier one holds too."},
    {"unused-name", NEEDS_SOURCE, "Something is declared and never used."},
    {"dead-arm", NEEDS_SOURCE, "An arm of a choice can never be drawn."},
    {"dead-room", NEEDS_SOURCE, "A room or cap of a layout can never be drawn."},
    {"dead-slot", NEEDS_SOURCE, "A slot can never hold a piece."},
    {"slot-cycle", NEEDS_SOURCE,
     "A slot leads back to its own piece, and is cut at a default depth."},
    {"slot-outside-room", NEEDS_SOURCE, "A slot's piece sticks out of its room's bounds."},
    {"cannot-dock", NEEDS_SOURCE, "A connector fits no other in its layout."},
    {"cannot-seal", NEEDS_SOURCE, "An unused connector can be neither capped nor sealed."},
    {"ragged-rows", NEEDS_SOURCE, "The rows of a layer are of unequal length."},
    {"world-y", NEEDS_SOURCE, "An entry's y is HEIGHT, SEA or SURFACE without its brackets."},
    {"unknown-rule", NEEDS_SOURCE, "An allow comment names no rule."},
    {"missing-block", NEEDS_BLOCKS, "The engine has no block of that name."},
    {"missing-state", NEEDS_BLOCKS, "The engine's block lacks that state or value."},
    {"never-placed", NEEDS_SEEDS, "No candidate of a structure stands anywhere."},
    {"fails-to-place", NEEDS_SEEDS,
     "A structure often passes its COND and then cannot be planned."},
    {"unreachable-room", NEEDS_SEEDS, "A player cannot walk to a room from the start."},
    {"hole", NEEDS_SEEDS, "A room has a gap where it should be closed."},
    {"unsupported-block", NEEDS_SEEDS,
     "A torch, ladder, plant or the like has nothing to hold it."},
    {"floats", NEEDS_SEEDS, "A structure hangs above the ground that it should stand on."},
    {"sinks", NEEDS_SEEDS, "The terrain covers a structure that should stand on it."},
    {"near-budget", NEEDS_SEEDS, "An instance takes half or more of one of the runtime's budgets."},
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
