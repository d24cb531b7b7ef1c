/* A block as text, `name[key=value,...]`, and its parts. */
#ifndef BLOCKS_STATES_H
#define BLOCKS_STATES_H

#include "compiler/support/memory.h"

typedef struct {
    const char *key, *value;
} block_state;

typedef struct {
    const char *name;
    block_state *states; /* sorted by key */
    size_t state_count;
} block_text;

/* Returns NULL, or what is wrong. Spaces may surround the name, keys and values. */
const char *block_text_parse(arena *pool, const char *text, block_text *out);
/* With no spaces, and with no brackets when there are no states. */
const char *block_text_print(arena *pool, const block_text *block);
/* NULL when the block has no such state. */
const char *block_text_get(const block_text *block, const char *key);
/* A copy in which the state is added or replaced. It points to `key` and `value`. */
block_text block_text_set(arena *pool, block_text block, const char *key, const char *value);
/* Restores the order after keys have been changed in place. */
void block_text_sort(block_text *block);

#endif
