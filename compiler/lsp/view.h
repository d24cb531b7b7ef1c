/* A document at one cursor, with all that it imports, and the senses that a word could have there.
 * Completion offers them; hover and definition pick out those that the word spells. */
#ifndef LSP_VIEW_H
#define LSP_VIEW_H

#include "compiler/check/catalog.h"
#include "compiler/lsp/requests.h"
#include "compiler/lsp/trail.h"

/* Numbered as the protocol's kinds of completion. */
typedef enum {
    SENSE_VERB = 2,
    SENSE_FUNCTION = 3,
    SENSE_ROLE = 5,
    SENSE_VARIABLE = 6,
    SENSE_LAYOUT = 7,
    SENSE_STRUCTURE = 9,
    SENSE_KEY = 10,
    SENSE_BUILT_IN = 12,
    SENSE_THEME = 13,
    SENSE_KEYWORD = 14,
    SENSE_FILE = 17,
    SENSE_FOLDER = 19,
    SENSE_WORD = 20,
    SENSE_BLOCK = 21,
    SENSE_PIECE = 22
} sense_kind;

typedef enum {
    RANK_EXPECTED,
    RANK_LOCAL,
    RANK_POSSIBLE,
    RANK_UNFIT /* it has a meaning here, but is not worth offering */
} sense_rank;

typedef struct {
    const char *name;
    sense_kind kind;
    sense_rank rank;
    const char *separator; /* that follows a key, or NULL */
    const char *form;      /* one line on how it is written, or NULL */
    const char *summary;   /* our own prose, or NULL */
    span defined_at;
    span quoted;           /* source that says what it is */
    declaration *declared; /* of a role, its theme; or NULL */
} sense;

/* It must not move while it is open. */
typedef struct {
    const question *asked;
    workspace work;
    compile_options options;
    checker c;
    module *home;
    uint32_t offset;
    trail path;
    VECTOR(sense) senses; /* of those with one name, the first shadows the others */
    span word;            /* the part of the cursor's token that a sense spells */
} view;

/* If `typing`, this letter is imagined at the cursor, so that there is a word even in a gap. */
#define IMAGINED "_"

/* It must be closed, even if this fails. */
bool view_open(view *v, const question *asked, bool typing);
void view_close(view *v);

static inline const step *view_step(const view *v, size_t index) {
    return step_at(&v->path, index);
}

static inline void add_sense(view *v, sense added) {
    VECTOR_PUSH(v->senses, added);
}

/* These live as long as the view. */
const char *view_text(view *v, span where);
#define VIEW_FORMAT(v, ...) arena_format(&(v)->work.pool, __VA_ARGS__)

/* senses.c */
void find_senses(view *v);

/* names.c. `wanted` has a bit for each kind of sense that fits; 0 if any may. */
#define SENSE_BIT(kind) (1U << (kind))
void add_names(view *v, uint32_t wanted);
void add_structures(view *v);
sense sense_of_declaration(view *v, declaration *of, const char *name);
/* What the name at that step calls, as a sense with no name if nothing. */
sense find_callee(view *v, size_t name);
void add_parameters(view *v, const sense *callee);
void add_roles(view *v, const char *separator);

/* blocks.c */
void add_states(view *v, size_t opener);
void add_state_values(view *v, size_t opener, const char *key);
void add_portable_blocks(view *v, const char *separator);
void add_native_blocks(view *v);
void add_legend_character(view *v);
/* Its states, and what the library's targets map it to. */
void describe_block(view *v, declaration *of, buffer *markdown);

/* paths.c */
void add_paths(view *v, bool of_imports);

/* describe.c */
void append_code(buffer *markdown, const char *code);
/* Its source with the comment above that, or its form and summary. */
void describe_sense(view *v, const sense *described, buffer *markdown);

#endif
