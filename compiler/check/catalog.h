/* Blocks: what their declarations say of them, and each with its states. */
#ifndef CHECK_CATALOG_H
#define CHECK_CATALOG_H

#include "compiler/blocks/turning.h"
#include "compiler/check/checker.h"

typedef struct {
    const char *key;
    const char **values; /* the first is the default */
    size_t count;
} state_spec;

typedef struct block_type {
    const char *name;
    bool portable;
    bool finds_neighbours; /* with no sides stated, it attaches or connects by itself */
    declaration *declared; /* or NULL */
    const struct block_type *like;
    const node *damaged;
    uint32_t color;
    const char *shape, *family, *foliage; /* the last two may be NULL */
    bool solid, empty, fragile, unbreakable, attaches;
    bool has_param2;
    param2_kind param2;
    state_spec *states; /* of a native, those of what it is like */
    size_t state_count;
} block_type;

/* Interned. A portable block has all its states, and knows which the author stated: the others turn
 * too, but are not printed while they have their default. */
typedef struct {
    const block_type *type;
    block_text text;
    uint32_t stated;  /* a bit for each state of a portable block */
    const char *name; /* as printed */
    span first_used;
} block;

/* KEEP and FLOOD, which no declaration describes. */
extern const block keep_block, flood_block;

const value *value_of_block(checker *c, const block *of);
const block *declared_block(checker *c, declaration *of, span used_at);
/* One of the library's own, whatever the user has declared. */
const block *library_block(checker *c, const char *name, span used_at);
/* NULL, after an error, if the text is no block. */
const block *native_block(checker *c, const char *text, span where);
/* What `damaged:` says, with the states that both have; or NULL. */
const block *damaged_block(checker *c, const block *of);

const state_spec *find_state(const block_type *type, const char *key);
bool state_allows(const state_spec *state, const char *text);
bool is_stated(const block *of, const char *key);
/* The state must be one that the block can have. */
const block *block_with_state(checker *c, const block *of, const char *key, const char *text);
/* Applies a constant tuple of states. */
const block *block_with_states(checker *c, const block *of, const value *states, bool strict,
                               span where);
/* `to`, with the states of `from` that it can have and does not state itself. */
const block *block_with_shared_states(checker *c, const block *to, const block *from);
const block *moved_block(checker *c, const block *of, block_move move);
/* A constant string, number or boolean as a state's text; else NULL. */
const char *state_text(checker *c, const value *v);

/* block_types.c */
const block_type *declared_type(checker *c, declaration *of);
const block_type *native_type(checker *c, const char *name);
/* The name of the portable block that a built-in target maps to this native, or NULL. */
const char *portable_mapped_to(checker *c, const char *native);

#endif
