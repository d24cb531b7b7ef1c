/* Where a cursor stands in code that need not parse. The trail is the tokens that lead to it: the
 * heads of the statements around it, the `let`s in scope, and its own statement. */
#ifndef LSP_TRAIL_H
#define LSP_TRAIL_H

#include "compiler/syntax/scanner.h"

/* Steps are named by their index. Step 0 is no token, and stands for "none" and for the file. */
typedef struct {
    int kind; /* TOKEN_..., in context */
    span where;
    const char *text; /* interned. Of a word, role or string; else "" */
    size_t opener;    /* the bracket or body that it is in; of a closer, the one that it closes */
    size_t statement; /* the first step of its statement */
} step;

typedef struct {
    VECTOR(step) steps;
    size_t cursor; /* the word or string at the cursor, if any */
    size_t before; /* the step before that, or the last one that starts before the cursor */
    /* The verb of the statement before the cursor's, if a comma ended that. Or NULL. */
    const char *open_verb;
    /* The keyword that could continue that statement, or NULL. */
    const char *sequel;
} trail;

/* Release it with free(steps.items). */
trail follow_trail(workspace *work, const source *file, uint32_t offset);

static inline const step *step_at(const trail *path, size_t index) {
    return &path->steps.items[index < path->steps.count ? index : 0];
}

/* The last step of that kind before `index` in the same bracket and statement, or 0. */
size_t sibling_before(const trail *path, size_t index, int kind);
/* How many commas lie between a step's opener and the step. */
size_t item_number(const trail *path, size_t index);
/* The name of what the step is an argument of, or 0. */
size_t callee_of(const trail *path, size_t index);
/* The first step of the statement whose body the step's statement stands in, or 0. */
size_t owner_of(const trail *path, size_t index);

#endif
