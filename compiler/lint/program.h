/* Compiles one program under the source rules, and keeps what the rules over seeds need of it. */
#ifndef LINT_PROGRAM_H
#define LINT_PROGRAM_H

#include "compiler/compile.h"
#include "compiler/lint/engine_blocks.h"
#include "compiler/lint/rules.h"

enum {
    DAMAGE_DECAY = 1,
    DAMAGE_BREAK = 2 /* a ruin or a blast */
};

/* What the source says of a declaration, and of all that it places, that the blocks do not. */
typedef struct {
    span where;          /* of its name; nowhere in the library */
    int damage;          /* to any part */
    int damage_to_rooms; /* by passes over a scope that holds a layout */
    bool has_layout;
    bool states_seal; /* so an opening that stays open is meant to */
} intent;

typedef struct {
    const engine_blocks *engine; /* NULL without --blocks */
    bool blames_imports;         /* for unused names, not only the files that were given */
    bool notes_intents;
    map structures, pieces; /* by name: an intent in the workspace. The caller frees the maps */
} lint_job;

/* As lint_source_rules, but allow comments are not yet applied. */
bool lint_program(workspace *work, const compile_options *options, lint_job *job, buffer *out);

#endif
