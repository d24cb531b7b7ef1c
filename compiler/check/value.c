/* Makes, describes, walks and compares values. */
#include "compiler/check/value.h"

#include <stdlib.h>
#include <string.h>

const value error_value = {.kind = VALUE_ERROR}, none_value = {.kind = VALUE_NONE};

value *new_value(arena *pool, value_kind kind, size_t item_count) {
    value *made = ARENA_NEW(pool, value);
    made->kind = kind;
    made->count = (uint32_t)item_count;
    if (item_count)
        made->items = ARENA_ARRAY(pool, const value *, item_count);
    if (kind == VALUE_CHOICE || kind == VALUE_CASES)
        made->terms = ARENA_ARRAY(pool, const term *, item_count);
    return made;
}

const value *scalar_value(arena *pool, value_kind kind, const term *of) {
    value *made = new_value(pool, kind, 0);
    made->term = of;
    return made;
}

const value *string_value(arena *pool, const char *interned_text) {
    value *made = new_value(pool, VALUE_STRING, 0);
    made->text = interned_text;
    return made;
}

const value *pair_value(arena *pool, value_kind kind, const value *first, const value *second) {
    value *made = new_value(pool, kind, 2);
    made->items[0] = first;
    made->items[1] = second;
    return made;
}

const value *typical_value(const value *v) {
    for (uint32_t i = 0; v->terms && i < v->count; i++) {
        const value *item = typical_value(v->items[i]);
        if (item->kind != VALUE_NONE)
            return item;
    }
    return v->terms ? &none_value : v;
}

const char *describe_value(const value *v) {
    static const char *const names[] = {
        [VALUE_ERROR] = "an error",        [VALUE_NONE] = "none",
        [VALUE_INTEGER] = "a number",      [VALUE_PERCENT] = "a percentage",
        [VALUE_BOOLEAN] = "true or false", [VALUE_STRING] = "a string",
        [VALUE_RANGE] = "a range",         [VALUE_TUPLE] = "a tuple",
        [VALUE_BLOCK] = "a block",         [VALUE_PIECE] = "a piece",
        [VALUE_THEME] = "a theme",         [VALUE_MARKER] = "a marker",
        [VALUE_ROLE] = "a role",           [VALUE_STATES] = "a block",
        [VALUE_OVER] = "a block",          [VALUE_WITH] = "a block"};
    return names[typical_value(v)->kind];
}

const value *map_terms(arena *pool, const value *v, const term *(*change)(void *, const term *),
                       void *context) {
    if (!v || !value_depends(v))
        return v;
    value *copy = arena_copy(pool, v, sizeof *v);
    const term **own[] = {&copy->term, &copy->share};
    for (size_t i = 0; i < COUNT_OF(own); i++) {
        if (*own[i] && !is_constant(*own[i]))
            *own[i] = change(context, *own[i]);
    }
    copy->items = ARENA_ARRAY(pool, const value *, v->count);
    copy->terms = v->terms ? arena_copy(pool, v->terms, v->count * sizeof *v->terms) : NULL;
    for (uint32_t i = 0; i < v->count; i++) {
        if (v->terms && !is_constant(v->terms[i]))
            copy->terms[i] = change(context, v->terms[i]);
        copy->items[i] = map_terms(pool, v->items[i], change, context);
    }
    return copy;
}

int value_depends(const value *v) {
    if (!v)
        return 0;
    int depends = (v->term ? v->term->depends : 0) | (v->share ? v->share->depends : 0);
    for (uint32_t i = 0; i < v->count; i++)
        depends |= value_depends(v->items[i]) | (v->terms ? v->terms[i]->depends : 0);
    return depends;
}

void value_key(buffer *key, const value *v) {
    if (!v) {
        buffer_text(key, "-");
        return;
    }
    const uintptr_t head[] = {'+',
                              v->kind,
                              v->count,
                              v->site,
                              v->is_biome,
                              (uintptr_t)v->term,
                              (uintptr_t)v->share,
                              (uintptr_t)v->text,
                              (uintptr_t)v->subject,
                              !v->keys};
    buffer_append(key, head, sizeof head);
    if (v->terms)
        buffer_append(key, v->terms, v->count * sizeof *v->terms);
    if (v->keys)
        buffer_append(key, v->keys, v->count * sizeof *v->keys);
    for (uint32_t i = 0; i < v->count; i++)
        value_key(key, v->items[i]);
}

bool values_equal(const value *a, const value *b) {
    buffer first = {0}, second = {0};
    value_key(&first, a);
    value_key(&second, b);
    bool equal = first.count == second.count && !memcmp(first.items, second.items, first.count);
    free(first.items);
    free(second.items);
    return equal;
}
