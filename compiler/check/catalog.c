/* Blocks with their states: set, checked, shared and turned. */
#include "compiler/check/catalog.h"

#include <stdlib.h>
#include <string.h>

static const block_type keep_type = {.name = "KEEP", .portable = true, .empty = true};
static const block_type flood_type = {.name = "FLOOD", .portable = true, .empty = true};
const block keep_block = {.type = &keep_type, .text.name = "KEEP", .name = "KEEP"};
const block flood_block = {.type = &flood_type, .text.name = "FLOOD", .name = "FLOOD"};

const value *value_of_block(checker *c, const block *of) {
    if (!of)
        return &error_value;
    value *made = new_value(&c->values, VALUE_BLOCK, 0);
    made->subject = of;
    return made;
}

const state_spec *find_state(const block_type *type, const char *key) {
    for (size_t i = 0; i < type->state_count; i++) {
        if (!strcmp(type->states[i].key, key))
            return &type->states[i];
    }
    return NULL;
}

bool state_allows(const state_spec *state, const char *text) {
    for (size_t i = 0; state && i < state->count; i++) {
        if (!strcmp(state->values[i], text))
            return true;
    }
    return false;
}

static uint32_t state_bit(const block_text *text, const char *key) {
    for (size_t i = 0; i < text->state_count && i < 32; i++) {
        if (!strcmp(text->states[i].key, key))
            return 1U << i;
    }
    return 0;
}

bool is_stated(const block *of, const char *key) {
    return of->type->portable ? of->stated & state_bit(&of->text, key)
                              : block_text_get(&of->text, key) != NULL;
}

/* The states that are stated or, with `and_changed`, not at their default either. */
static block_text shown_states(checker *c, const block *of, bool and_changed) {
    if (!of->type->portable)
        return of->text;
    block_text shown = {of->text.name, ARENA_ARRAY(&c->values, block_state, of->text.state_count),
                        0};
    for (size_t i = 0; i < of->text.state_count; i++) {
        block_state state = of->text.states[i];
        if (of->stated >> i & 1 ||
            (and_changed && strcmp(state.value, find_state(of->type, state.key)->values[0]) != 0))
            shown.states[shown.state_count++] = state;
    }
    return shown;
}

/* The text may be short-lived. */
static const block *interned_block(checker *c, block made) {
    const char *whole = block_text_print(&c->values, &made.text);
    const uintptr_t head[] = {(uintptr_t)made.type, made.stated};
    buffer key = {0};
    buffer_append(&key, head, sizeof head);
    buffer_text(&key, whole);
    map_entry *entry = map_put(&c->blocks, key.items, key.count);
    free(key.items);
    if (!entry->pointer) {
        block_text shown = shown_states(c, &made, true);
        made.name = intern(c->work, block_text_print(&c->values, &shown));
        made.text.name = made.type->name;
        made.text.states = arena_copy(&c->work->pool, made.text.states,
                                      made.text.state_count * sizeof(block_state));
        for (size_t i = 0; i < made.text.state_count; i++) {
            block_state *state = &made.text.states[i];
            *state = (block_state){intern(c->work, state->key), intern(c->work, state->value)};
        }
        entry->pointer = arena_copy(&c->work->pool, &made, sizeof made);
    }
    return entry->pointer;
}

const block *declared_block(checker *c, declaration *of, span used_at) {
    const block_type *type = declared_type(c, of);
    if (!type->declared)
        return &keep_block;
    block made = {.type = type, .text.name = type->name, .first_used = used_at};
    for (size_t i = 0; i < type->state_count; i++)
        made.text =
            block_text_set(&c->values, made.text, type->states[i].key, type->states[i].values[0]);
    return interned_block(c, made);
}

const block *library_block(checker *c, const char *name, span used_at) {
    return declared_block(c, find_declaration(&c->files, c->files.blocks, name, used_at), used_at);
}

const block *native_block(checker *c, const char *text, span where) {
    block made = {.first_used = where};
    const char *fault = block_text_parse(&c->values, text, &made.text);
    if (fault) {
        fail(c, "block", where, "this is not a block's name: %s", fault);
        return NULL;
    }
    made.type = native_type(c, made.text.name);
    return made.type->name ? interned_block(c, made) : NULL;
}

const block *block_with_state(checker *c, const block *of, const char *key, const char *text) {
    block made = *of;
    made.text = block_text_set(&c->values, of->text, key, text);
    made.stated |= of->type->portable ? state_bit(&made.text, key) : 0;
    return interned_block(c, made);
}

const char *state_text(checker *c, const value *v) {
    if (v->kind == VALUE_STRING)
        return v->text;
    if (v->kind == VALUE_NONE)
        return "none";
    if (!is_scalar(v) || v->kind == VALUE_PERCENT || !is_constant(v->term))
        return NULL;
    if (v->kind == VALUE_BOOLEAN)
        return v->term->number ? "true" : "false";
    return intern(c->work, arena_format(&c->values, "%d", v->term->number));
}

static void report_unknown_state(checker *c, const block_type *type, const char *key, span where) {
    diagnostic *error = fail(c, "unknown-state", where, "%s has no state '%s'", type->name, key);
    suggestion nearest = {.word = key};
    buffer list = {0};
    for (size_t i = 0; i < type->state_count; i++) {
        suggestion_offer(&nearest, type->states[i].key);
        buffer_format(&list, i ? ", %s" : "it has %s", type->states[i].key);
    }
    if (!report_suggestion(c->work, error, &nearest))
        report_help(c->work, error, "%s", list.count ? list.items : "it has no states");
    free(list.items);
}

static void report_wrong_state(checker *c, const block_type *type, const state_spec *state,
                               const char *text, span where) {
    diagnostic *error = fail(c, "unknown-state", where, "'%s' is not a value of %s's state '%s'",
                             text, type->name, state->key);
    suggestion nearest = {.word = text};
    buffer list = {0};
    for (size_t i = 0; i < state->count; i++) {
        suggestion_offer(&nearest, state->values[i]);
        if (i < 11 || i + 1 == state->count)
            buffer_format(&list, !i ? "%s" : i > 11 ? ", ... %s" : ", %s", state->values[i]);
    }
    if (!report_suggestion(c->work, error, &nearest))
        report_help(c->work, error, "it may be %s", list.items);
    free(list.items);
}

const block *block_with_states(checker *c, const block *of, const value *states, bool strict,
                               span where) {
    for (uint32_t i = 0; i < states->count; i++) {
        const char *key = states->keys[i], *text = state_text(c, states->items[i]);
        const state_spec *state = find_state(of->type, key);
        if (!text)
            mismatch(c, where, "a word, a number, true or false as a state's value",
                     states->items[i]);
        else if (!of->type->portable &&
                 (!*text || !*key || strpbrk(text, "[]=,") || strpbrk(key, "[]=,")))
            fail(c, "block", where,
                 "a state's key and value cannot be empty, or have [ ] = or a comma");
        else if (!of->type->portable || state_allows(state, text))
            of = block_with_state(c, of, key, text);
        else if (state)
            report_wrong_state(c, of->type, state, text, where);
        else if (strict)
            report_unknown_state(c, of->type, key, where);
    }
    return of;
}

const block *block_with_shared_states(checker *c, const block *to, const block *from) {
    block_text shown = shown_states(c, from, true);
    for (size_t i = 0; i < shown.state_count; i++) {
        block_state state = shown.states[i];
        bool fits = state_allows(find_state(to->type, state.key), state.value);
        /* Natives have no list of states: two of one shape are taken to have the same. */
        if (!to->type->portable)
            fits = !from->type->portable && !strcmp(to->type->shape, from->type->shape) &&
                   (fits || strcmp(to->type->shape, "cube") != 0);
        if (fits && !is_stated(to, state.key))
            to = block_with_state(c, to, state.key, state.value);
    }
    return to;
}

const block *damaged_block(checker *c, const block *of) {
    const node *expression = of->type->damaged;
    if (!expression)
        return NULL;
    scope in = top_scope(c, of->type->declared);
    const value *v = evaluate(c, &in, expression);
    const block *damaged = v->kind == VALUE_BLOCK ? v->subject : NULL;
    if (v->kind == VALUE_STRING && v->text)
        damaged = native_block(c, v->text, expression->where);
    else if (!damaged && v->kind != VALUE_NONE)
        mismatch(c, expression->where, "one block", v);
    return damaged && damaged != &keep_block && damaged != &flood_block
               ? block_with_shared_states(c, damaged, of)
               : NULL;
}

const block *moved_block(checker *c, const block *of, block_move move) {
    const block_type *type = of->type;
    param2_kind kind = type->has_param2                                         ? type->param2
                       : !type->portable && block_text_get(&of->text, "param2") ? PARAM2_FACEDIR
                                                                                : PARAM2_NONE;
    block made = *of;
    made.text = move_block(&c->values, of->text, kind, move);
    if (!type->portable) {
        made.type = native_type(c, made.text.name);
        return interned_block(c, made);
    }
    /* A block declared with only some directions stays as it is where it lacks the new one. */
    for (size_t i = 0; i < made.text.state_count; i++) {
        if (!state_allows(find_state(type, made.text.states[i].key), made.text.states[i].value))
            return of;
    }
    block_text stated = move_block(&c->values, shown_states(c, of, false), kind, move);
    made.stated = 0;
    for (size_t i = 0; i < stated.state_count; i++)
        made.stated |= state_bit(&made.text, stated.states[i].key);
    return of->text.state_count ? interned_block(c, made) : of;
}
