/* Reads and prints blocks as text. */
#include "compiler/blocks/states.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

static bool is_word_character(char character) {
    return (unsigned char)character > ' ' && !strchr("[]=,\"\x7f", character);
}

static void skip_spaces(const char **cursor) {
    *cursor += strspn(*cursor, " \t");
}

static bool accept(const char **cursor, char wanted) {
    if (**cursor != wanted)
        return false;
    ++*cursor;
    skip_spaces(cursor);
    return true;
}

/* NULL when there is none. Bedrock's commands put words in quotes. */
static const char *read_word(arena *pool, const char **cursor) {
    bool quoted = accept(cursor, '"');
    size_t length = 0;
    while (is_word_character((*cursor)[length]))
        length++;
    const char *word = length ? arena_text(pool, *cursor, length) : NULL;
    *cursor += length;
    skip_spaces(cursor);
    return !quoted || accept(cursor, '"') ? word : NULL;
}

/* Reads from after the opening bracket to after the closing one. */
static const char *read_states(arena *pool, const char **cursor, block_text *block) {
    size_t most = 0;
    for (const char *each = *cursor; *each; each++)
        most += *each == '=';
    block->states = ARENA_ARRAY(pool, block_state, most);

    while (!accept(cursor, ']')) {
        if (!**cursor)
            return "the '[' is never closed";
        const char *key = read_word(pool, cursor);
        if (!key)
            return "expected the name of a state";
        const char *value = accept(cursor, '=') ? read_word(pool, cursor) : NULL;
        if (!value)
            return arena_format(pool, "expected '=' and a value after '%s'", key);
        block->states[block->state_count++] = (block_state){key, value};
        if (!accept(cursor, ',') && **cursor && **cursor != ']')
            return arena_format(pool, "expected ',' or ']' after '%s=%s'", key, value);
    }
    return NULL;
}

const char *block_text_parse(arena *pool, const char *text, block_text *out) {
    skip_spaces(&text);
    block_text block = {.name = read_word(pool, &text)};
    if (!block.name)
        return "the block has no name";
    if (accept(&text, '[')) {
        const char *problem = read_states(pool, &text, &block);
        if (problem)
            return problem;
        if (*text)
            return "nothing may follow the ']'";
    } else if (*text) {
        return arena_format(pool, "only states in '[ ]' may follow the name '%s'", block.name);
    }

    block_text_sort(&block);
    for (size_t i = 1; i < block.state_count; i++)
        if (strcmp(block.states[i - 1].key, block.states[i].key) == 0)
            return arena_format(pool, "the state '%s' is given twice", block.states[i].key);
    *out = block;
    return NULL;
}

const char *block_text_print(arena *pool, const block_text *block) {
    buffer text = {0};
    buffer_text(&text, block->name);
    for (size_t i = 0; i < block->state_count; i++) {
        const block_state *state = &block->states[i];
        buffer_format(&text, "%c%s=%s", i ? ',' : '[', state->key, state->value);
    }
    if (block->state_count)
        buffer_text(&text, "]");
    const char *printed = arena_text(pool, text.items, text.count);
    free(text.items);
    return printed;
}

const char *block_text_get(const block_text *block, const char *key) {
    for (size_t i = 0; i < block->state_count; i++)
        if (strcmp(block->states[i].key, key) == 0)
            return block->states[i].value;
    return NULL;
}

block_text block_text_set(arena *pool, block_text block, const char *key, const char *value) {
    block_text copy = {block.name, ARENA_ARRAY(pool, block_state, block.state_count + 1), 0};
    for (size_t i = 0; i < block.state_count; i++)
        if (strcmp(block.states[i].key, key) != 0)
            copy.states[copy.state_count++] = block.states[i];
    copy.states[copy.state_count++] = (block_state){key, value};
    block_text_sort(&copy);
    return copy;
}

static int compare_keys(const void *left, const void *right) {
    return strcmp(((const block_state *)left)->key, ((const block_state *)right)->key);
}

void block_text_sort(block_text *block) {
    if (block->state_count > 1)
        qsort(block->states, block->state_count, sizeof *block->states, compare_keys);
}
