/* Checks an NBT document, and then reads it in place without further checks. */
#include <stdlib.h>
#include <string.h>

#include "compiler/formats/nbt/nbt.h"
#include "compiler/support/utf8.h"

enum {
    LONG_LIST = 256 /* items */
};

/* 0 for the types whose size varies. */
static const uint8_t fixed_size[NBT_LONG_ARRAY + 1] = {
    [NBT_BYTE] = 1, [NBT_SHORT] = 2, [NBT_INT] = 4,
    [NBT_LONG] = 8, [NBT_FLOAT] = 4, [NBT_DOUBLE] = 8};
static const uint8_t array_item[NBT_LONG_ARRAY + 1] = {
    [NBT_BYTE_ARRAY] = NBT_BYTE, [NBT_INT_ARRAY] = NBT_INT, [NBT_LONG_ARRAY] = NBT_LONG};

static inline uint32_t read_16(const nbt_document *document, const uint8_t *at) {
    return document->little_endian ? at[1] << 8 | at[0] : at[0] << 8 | at[1];
}

static inline uint32_t read_32(const nbt_document *document, const uint8_t *at) {
    uint32_t big = (uint32_t)at[0] << 24 | at[1] << 16 | at[2] << 8 | at[3];
    return document->little_endian ? __builtin_bswap32(big) : big;
}

static inline uint64_t read_64(const nbt_document *document, const uint8_t *at) {
    uint64_t first = read_32(document, at), second = read_32(document, at + 4);
    return document->little_endian ? second << 32 | first : first << 32 | second;
}

/* ---- Checking ---- */

typedef struct {
    nbt_document *document;
    const char *problem;
} checker;

static const uint8_t *refuse(checker *check, const char *problem) {
    check->problem = problem;
    return NULL;
}

/* The place `size` bytes on, or NULL past the end. */
static inline const uint8_t *pass(checker *check, const uint8_t *at, uint64_t size) {
    if (size > (uint64_t)(check->document->end - at))
        return refuse(check, "it is truncated: its NBT data ends in the middle of a value");
    return at + size;
}

static inline const uint8_t *pass_string(checker *check, const uint8_t *at) {
    return pass(check, at, 2) ? pass(check, at + 2, read_16(check->document, at)) : NULL;
}

static const uint8_t *check_value(checker *check, unsigned type, const uint8_t *at, int depth);

static const uint8_t *check_list(checker *check, const uint8_t *start, int depth) {
    const uint8_t *at = pass(check, start, 5);
    if (!at)
        return NULL;
    uint32_t count = read_32(check->document, start + 1);
    if (*start <= NBT_LONG_ARRAY && fixed_size[*start])
        return pass(check, at, (uint64_t)count * fixed_size[*start]);
    for (uint32_t i = 0; i < count && at; i++)
        at = check_value(check, *start, at, depth);
    if (at && count >= LONG_LIST)
        map_put(&check->document->long_lists, &start, sizeof start)->number = at - start;
    return at;
}

static const uint8_t *check_compound(checker *check, const uint8_t *at, int depth) {
    while (at && pass(check, at, 1)) {
        unsigned type = *at++;
        if (type == NBT_ABSENT)
            return at;
        at = pass_string(check, at);
        if (at)
            at = check_value(check, type, at, depth);
    }
    return NULL;
}

static const uint8_t *check_value(checker *check, unsigned type, const uint8_t *at, int depth) {
    if (type == NBT_ABSENT || type > NBT_LONG_ARRAY)
        return refuse(check, "it is damaged: its NBT data has a tag of no known type");
    if (fixed_size[type])
        return pass(check, at, fixed_size[type]);
    if (type == NBT_STRING)
        return pass_string(check, at);
    if (array_item[type]) {
        if (!pass(check, at, 4))
            return NULL;
        uint64_t count = read_32(check->document, at);
        return pass(check, at + 4, count * fixed_size[array_item[type]]);
    }
    if (depth == NBT_MAX_DEPTH)
        return refuse(check, "its NBT data nests deeper than the limit of 512 levels");
    return type == NBT_LIST ? check_list(check, at, depth + 1)
                            : check_compound(check, at, depth + 1);
}

const char *nbt_open(nbt_document *document, const void *bytes, size_t size, nbt *root) {
    const uint8_t *at = bytes;
    if (!size || *at != NBT_COMPOUND)
        return "it does not start with an NBT compound";
    document->end = at + size;
    checker check = {.document = document};
    at = pass_string(&check, at + 1);
    if (at && check_value(&check, NBT_COMPOUND, at, 0))
        *root = (nbt){NBT_COMPOUND, at, document};
    return check.problem;
}

void nbt_close(nbt_document *document) {
    map_free(&document->long_lists);
    *document = (nbt_document){0};
}

/* ---- Reading ---- */

static const uint8_t *skip_container(const nbt_document *document, unsigned type,
                                     const uint8_t *at);

static inline const uint8_t *skip(const nbt_document *document, unsigned type, const uint8_t *at) {
    return fixed_size[type] ? at + fixed_size[type] : skip_container(document, type, at);
}

static const uint8_t *skip_container(const nbt_document *document, unsigned type,
                                     const uint8_t *at) {
    if (type == NBT_STRING)
        return at + 2 + read_16(document, at);
    if (array_item[type])
        return at + 4 + (size_t)read_32(document, at) * fixed_size[array_item[type]];
    if (type == NBT_COMPOUND) {
        while (*at != NBT_ABSENT)
            at = skip(document, *at, at + 3 + read_16(document, at + 1));
        return at + 1;
    }
    unsigned item_type = *at;
    size_t count = read_32(document, at + 1);
    if (!count || fixed_size[item_type])
        return at + 5 + (count ? count * fixed_size[item_type] : 0);
    const map_entry *known =
        count >= LONG_LIST ? map_find(&document->long_lists, &at, sizeof at) : NULL;
    if (known)
        return at + known->number;
    for (at += 5; count; count--)
        at = skip(document, item_type, at);
    return at;
}

size_t nbt_size(nbt value) {
    return value.type ? (size_t)(skip(value.document, value.type, value.at) - value.at) : 0;
}

nbt nbt_get(nbt compound, const char *key) {
    if (compound.type != NBT_COMPOUND)
        return (nbt){0};
    size_t length = strlen(key);
    for (const uint8_t *at = compound.at; *at != NBT_ABSENT;) {
        size_t size = read_16(compound.document, at + 1);
        if (size == length && !memcmp(at + 3, key, length))
            return (nbt){*at, at + 3 + size, compound.document};
        at = skip(compound.document, *at, at + 3 + size);
    }
    return (nbt){0};
}

nbt nbt_either(nbt compound, const char *key, const char *other_key) {
    nbt value = nbt_get(compound, key);
    return value.type ? value : nbt_get(compound, other_key);
}

bool nbt_is_number(nbt value) {
    return fixed_size[value.type];
}

int64_t nbt_integer(nbt value) {
    switch (value.type) {
    case NBT_BYTE:
        return (int8_t)*value.at;
    case NBT_SHORT:
        return (int16_t)read_16(value.document, value.at);
    case NBT_INT:
        return (int32_t)read_32(value.document, value.at);
    case NBT_LONG:
        return (int64_t)read_64(value.document, value.at);
    default:
        return 0;
    }
}

double nbt_real(nbt value) {
    if (value.type == NBT_FLOAT) {
        union {
            uint32_t bits;
            float number;
        } narrow = {read_32(value.document, value.at)};
        return narrow.number;
    }
    if (value.type == NBT_DOUBLE) {
        union {
            uint64_t bits;
            double number;
        } wide = {read_64(value.document, value.at)};
        return wide.number;
    }
    return (double)nbt_integer(value);
}

static bool is_surrogate(const uint8_t *at, int half) {
    return at[0] == 0xed && (at[1] & 0xf0) == 0xa0 + 16 * half && (at[2] & 0xc0) == 0x80;
}

size_t nbt_decode_character(const uint8_t *at, const uint8_t *end, uint32_t *character) {
    if (end - at >= 2 && at[0] == 0xc0 && at[1] == 0x80) {
        *character = 0;
        return 2;
    }
    if (end - at >= 6 && is_surrogate(at, 0) && is_surrogate(at + 3, 1)) {
        *character =
            0x10000 + ((at[1] & 15) << 16 | (at[2] & 63) << 10 | (at[4] & 15) << 6 | (at[5] & 63));
        return 6;
    }
    return utf8_decode((const char *)at, (const char *)end, character);
}

const char *nbt_text(nbt value, arena *pool) {
    if (value.type != NBT_STRING)
        return NULL;
    buffer text = {0};
    const uint8_t *at = value.at + 2, *end = value.at + nbt_size(value);
    while (at < end) {
        uint32_t character;
        at += nbt_decode_character(at, end, &character);
        utf8_append(&text, character && character != UTF8_INVALID ? character : 0xfffd);
    }
    const char *copy = arena_text(pool, text.items, text.count);
    free(text.items);
    return copy;
}

bool nbt_equals(nbt string, const char *text) {
    return string.type == NBT_STRING && read_16(string.document, string.at) == strlen(text) &&
           !memcmp(string.at + 2, text, strlen(text));
}

bool nbt_is_among(nbt string, const char *const *texts) {
    while (texts && *texts && !nbt_equals(string, *texts))
        texts++;
    return texts && *texts;
}

size_t nbt_count(nbt value) {
    if (value.type == NBT_LIST)
        return read_32(value.document, value.at + 1);
    return array_item[value.type] ? read_32(value.document, value.at) : 0;
}

/* Of a list or an array that is not empty. */
static nbt first_item(nbt value) {
    if (value.type == NBT_LIST)
        return (nbt){*value.at, value.at + 5, value.document};
    return (nbt){array_item[value.type], value.at + 4, value.document};
}

nbt nbt_item(nbt value, size_t index) {
    if (index >= nbt_count(value))
        return (nbt){0};
    nbt item = first_item(value);
    item.at += index * fixed_size[item.type];
    return fixed_size[item.type] ? item : (nbt){0};
}

const uint8_t *nbt_bytes(nbt array) {
    return array.type == NBT_BYTE_ARRAY ? array.at + 4 : NULL;
}

nbt_cursor nbt_walk(nbt container) {
    if (container.type == NBT_COMPOUND)
        return (nbt_cursor){.value = container, .next = container.at, .keyed = true};
    if (!nbt_count(container))
        return (nbt_cursor){0};
    nbt first = first_item(container);
    return (nbt_cursor){.value = first, .next = first.at, .left = nbt_count(container)};
}

bool nbt_next(nbt_cursor *cursor) {
    const nbt_document *document = cursor->value.document;
    const uint8_t *at = cursor->next;
    if (cursor->keyed ? *at == NBT_ABSENT : !cursor->left)
        return false;
    if (cursor->keyed) {
        cursor->value.type = *at;
        cursor->key = (nbt){NBT_STRING, at + 1, document};
        at += 3 + read_16(document, at + 1);
    } else {
        cursor->left--;
    }
    cursor->value.at = at;
    cursor->next = skip(document, cursor->value.type, at);
    return true;
}
