/* The protocol's values as JSON. Whatever is put into an object or array belongs to it. */
#ifndef LSP_PROTOCOL_H
#define LSP_PROTOCOL_H

#include <json-c/json.h>

#include "compiler/support/workspace.h"

typedef struct {
    const char *key;
    json_object *value; /* NULL leaves the member out */
} json_member;

/* OBJECT({"line", number_json(3)}, {"character", number_json(0)}) */
#define OBJECT(...)                                                                                \
    object_json((json_member[]){__VA_ARGS__}, COUNT_OF(((json_member[]){__VA_ARGS__})))

json_object *object_json(const json_member *members, size_t count);
json_object *array_of_one(json_object *item);
json_object *number_json(int64_t number);
/* NULL for NULL. Bytes that are not UTF-8 become U+FFFD. */
json_object *text_json(const char *text);
json_object *markdown_json(const char *text);

/* These take any value. They give NULL or false unless the member is there and has that type. */
json_object *field(json_object *owner, const char *key, json_type type);
const char *text_field(json_object *owner, const char *key);

/* From 0. Characters are counted in UTF-16 units. */
typedef struct {
    int64_t line, character;
} position;

bool position_field(json_object *owner, const char *key, position *out);
bool range_field(json_object *owner, position *start, position *end);
bool is_before(position a, position b);
json_object *range_json(position start, position end);
json_object *edit_json(json_object *range, const char *new_text);

/* A position past the end of its line, or of the text, stands for that end. */
size_t offset_of_position(const char *text, size_t size, position wanted);
size_t utf16_length(const char *text, size_t size);

/* These return text to free. A URI that names no local file stands for itself. */
char *path_of_uri(const char *uri);
char *uri_of_path(const char *absolute_path);
char *copy_of_text(const char *text);

#endif
