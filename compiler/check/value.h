/* What an expression comes to at compile time. Its shape is always known; the numbers in it are
 * terms, which may be left to run time. */
#ifndef CHECK_VALUE_H
#define CHECK_VALUE_H

#include "compiler/emit/term.h"
#include "compiler/support/workspace.h"

typedef enum {
    VALUE_ERROR, /* already reported; it fits anywhere */
    VALUE_NONE,
    VALUE_INTEGER, /* term; a product with a percentage keeps that, unrounded, as `share` */
    VALUE_PERCENT, /* term */
    VALUE_BOOLEAN, /* term */
    VALUE_STRING,  /* text, or for BIOME and the like a term: an index into the strings */
    VALUE_RANGE,   /* items: low, and high or NULL */
    VALUE_TUPLE,   /* items, and keys if any has one */
    VALUE_BLOCK,   /* subject: a block */
    VALUE_PIECE,   /* subject: a declaration; items: arguments by parameter, or NULL for defaults */
    VALUE_THEME,   /* subject: a declaration */
    VALUE_MARKER,  /* text: its kind; items and keys: its data */
    VALUE_CHOICE,  /* items; terms: their weights; term: the hash that draws it, or NULL */
    VALUE_CASES,   /* items; terms: their conditions, of which exactly one holds */
    VALUE_ROLE,    /* text. It is looked up where it is drawn */
    VALUE_STATES,  /* items: a block value and a tuple with keys. Likewise applied late */
    VALUE_OVER,    /* items: a block value and the blocks that it may replace */
    VALUE_WITH     /* items: a block value and a tuple with keys */
} value_kind;

typedef struct value {
    value_kind kind;
    bool is_biome;     /* a string */
    bool has_brackets; /* a native block written with states of its own, even none */
    bool strict;       /* states that the block lacks are an error */
    uint32_t count;
    uint32_t site;
    span where; /* of roles, states, `over` and `with`, whose errors come late */
    const term *term, *share;
    const char *text; /* interned */
    const void *subject;
    const struct value **items;
    const term **terms;
    const char **keys; /* interned; NULL for an item without one */
} value;

extern const value error_value, none_value;

static inline bool is_error(const value *v) {
    return v->kind == VALUE_ERROR;
}

static inline bool is_scalar(const value *v) {
    return v->kind == VALUE_INTEGER || v->kind == VALUE_PERCENT || v->kind == VALUE_BOOLEAN;
}

value *new_value(arena *pool, value_kind kind, size_t item_count);
const value *scalar_value(arena *pool, value_kind kind, const term *of);
const value *string_value(arena *pool, const char *interned_text);
const value *pair_value(arena *pool, value_kind kind, const value *first, const value *second);
/* "a number", "a choice of pieces", ... */
const char *describe_value(const value *v);
/* The first thing that a choice or cases may come to, other than none; else the value itself. */
const value *typical_value(const value *v);

/* A copy with each term that is not constant passed through `change`; or itself if there are none.
 */
const value *map_terms(arena *pool, const value *v, const term *(*change)(void *, const term *),
                       void *context);
/* All that its terms depend on. */
int value_depends(const value *v);
/* Appends bytes that are equal only for equal values. */
void value_key(buffer *key, const value *v);
bool values_equal(const value *a, const value *b);

#endif
