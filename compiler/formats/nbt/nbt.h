/* Minecraft's NBT, in bytes and as text (SNBT). A document is checked once and then read in place,
 * so that a list of ten million compounds costs no memory beyond its bytes. */
#ifndef FORMATS_NBT_H
#define FORMATS_NBT_H

#include "compiler/support/map.h"

enum {
    NBT_MAX_DEPTH = 512
};

typedef enum {
    NBT_ABSENT, /* the end tag */
    NBT_BYTE,
    NBT_SHORT,
    NBT_INT,
    NBT_LONG,
    NBT_FLOAT,
    NBT_DOUBLE,
    NBT_BYTE_ARRAY,
    NBT_STRING,
    NBT_LIST,
    NBT_COMPOUND,
    NBT_INT_ARRAY,
    NBT_LONG_ARRAY
} nbt_type;

/* Zeroed, it is big-endian and ready. */
typedef struct {
    bool little_endian;
    const uint8_t *end;
    map long_lists; /* where each ends, so that it is walked only once */
} nbt_document;

/* A value in a document. Asking one of the wrong type, or an absent one, gives 0 or nothing. */
typedef struct {
    nbt_type type;
    const uint8_t *at;
    const nbt_document *document;
} nbt;

/* Finds the root compound. Returns NULL, or what is wrong. The bytes must outlive the document. */
const char *nbt_open(nbt_document *document, const void *bytes, size_t size, nbt *root);
void nbt_close(nbt_document *document);

nbt nbt_get(nbt compound, const char *key);
/* The value of `key`, or failing that of `other_key`. */
nbt nbt_either(nbt compound, const char *key, const char *other_key);
bool nbt_is_number(nbt value);
int64_t nbt_integer(nbt value);
double nbt_real(nbt value);
/* As UTF-8; NULL if it is not a string. */
const char *nbt_text(nbt value, arena *pool);
/* Of a list or an array. */
size_t nbt_count(nbt value);
/* Of an array, or a list of numbers. */
nbt nbt_item(nbt value, size_t index);
/* The contents of a byte array. */
const uint8_t *nbt_bytes(nbt array);
/* The bytes that the value takes. */
size_t nbt_size(nbt value);

/* Walks a list, an array or a compound. */
typedef struct {
    nbt value;
    nbt key; /* a string, in a compound */
    const uint8_t *next;
    size_t left;
    bool keyed;
} nbt_cursor;

nbt_cursor nbt_walk(nbt container);
bool nbt_next(nbt_cursor *cursor);
bool nbt_equals(nbt string, const char *text);
/* Whether the string is in a list that ends with NULL. */
bool nbt_is_among(nbt string, const char *const *texts);

/* ---- Writing, big-endian. A NULL key means an item of a list. ---- */

void put_big_endian(buffer *out, uint64_t value, int size);
void nbt_put_tag(buffer *out, nbt_type type, const char *key);
void nbt_put_end(buffer *out);
void nbt_put_integer(buffer *out, nbt_type type, const char *key, int64_t value);
void nbt_put_real(buffer *out, nbt_type type, const char *key, double value);
/* False, with the text cut short, past the 65,535 bytes that a string can have. */
bool nbt_put_text(buffer *out, const char *key, const char *text);
/* These two write the header; the items follow. */
void nbt_put_list(buffer *out, const char *key, nbt_type item_type, size_t count);
void nbt_put_array(buffer *out, nbt_type type, const char *key, size_t count);
/* Copies the members of a big-endian compound, but for those in the NULL-ended `skipped`. */
void nbt_put_members(buffer *out, nbt compound, const char *const *skipped);

/* ---- Text ---- */

/* Appends a compound, without its members in the NULL-ended `skipped`. */
void snbt_print(buffer *out, nbt compound, const char *const *skipped);
/* Appends the compound as a document with an unnamed root. Returns NULL, or what is wrong. */
const char *snbt_parse(buffer *out, const char *text);

/* Reads one character of a string, where Java stores surrogate pairs and a two-byte NUL. Returns
 * its size, at least 1; the character is UTF8_INVALID for a byte that starts none. */
size_t nbt_decode_character(const uint8_t *at, const uint8_t *end, uint32_t *character);
void nbt_put_character(buffer *out, uint32_t character);

#endif
