/* Builds and reads JSON values, positions and URIs. */
#include "compiler/lsp/protocol.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "compiler/support/utf8.h"

json_object *object_json(const json_member *members, size_t count) {
    json_object *made = json_object_new_object();
    for (size_t i = 0; i < count; i++) {
        if (members[i].value)
            json_object_object_add_ex(made, members[i].key, members[i].value,
                                      JSON_C_OBJECT_ADD_KEY_IS_NEW);
    }
    return made;
}

json_object *array_of_one(json_object *item) {
    json_object *made = json_object_new_array();
    json_object_array_add(made, item);
    return made;
}

json_object *number_json(int64_t number) {
    return json_object_new_int64(number);
}

json_object *text_json(const char *text) {
    if (!text)
        return NULL;
    buffer valid = {0};
    for (const char *end = text + strlen(text); text < end;) {
        uint32_t character;
        text += utf8_decode(text, end, &character);
        utf8_append(&valid, character == UTF8_INVALID ? 0xfffd : character);
    }
    json_object *made = json_object_new_string(valid.count ? valid.items : "");
    free(valid.items);
    return made;
}

json_object *markdown_json(const char *text) {
    return OBJECT({"kind", text_json("markdown")}, {"value", text_json(text)});
}

json_object *field(json_object *owner, const char *key, json_type type) {
    json_object *value = json_object_object_get(owner, key);
    return json_object_is_type(value, type) ? value : NULL;
}

const char *text_field(json_object *owner, const char *key) {
    return json_object_get_string(field(owner, key, json_type_string));
}

bool position_field(json_object *owner, const char *key, position *out) {
    json_object *value = field(owner, key, json_type_object);
    json_object *line = field(value, "line", json_type_int);
    json_object *character = field(value, "character", json_type_int);
    *out = (position){json_object_get_int64(line), json_object_get_int64(character)};
    return line && character && out->line >= 0 && out->character >= 0;
}

bool range_field(json_object *owner, position *start, position *end) {
    json_object *range = field(owner, "range", json_type_object);
    return position_field(range, "start", start) && position_field(range, "end", end) &&
           !is_before(*end, *start);
}

bool is_before(position a, position b) {
    return a.line != b.line ? a.line < b.line : a.character < b.character;
}

static json_object *position_json(position at) {
    return OBJECT({"line", number_json(at.line)}, {"character", number_json(at.character)});
}

json_object *range_json(position start, position end) {
    return OBJECT({"start", position_json(start)}, {"end", position_json(end)});
}

json_object *edit_json(json_object *range, const char *new_text) {
    return OBJECT({"range", range}, {"newText", text_json(new_text)});
}

static size_t utf16_units(uint32_t character) {
    return character > 0xffff && character != UTF8_INVALID ? 2 : 1;
}

size_t offset_of_position(const char *text, size_t size, position wanted) {
    const char *at = text, *end = text + size;
    for (; wanted.line && at < end; at++)
        wanted.line -= *at == '\n' || (*at == '\r' && (at + 1 == end || at[1] != '\n'));
    while (wanted.character > 0 && at < end && *at != '\n' && *at != '\r') {
        uint32_t character;
        at += utf8_decode(at, end, &character);
        wanted.character -= (int64_t)utf16_units(character);
    }
    return (size_t)(at - text);
}

size_t utf16_length(const char *text, size_t size) {
    size_t length = 0;
    for (const char *end = text + size; text < end;) {
        uint32_t character;
        text += utf8_decode(text, end, &character);
        length += utf16_units(character);
    }
    return length;
}

char *copy_of_text(const char *text) {
    buffer copy = {0};
    buffer_text(&copy, text);
    return copy.items;
}

char *path_of_uri(const char *uri) {
    static const char *const prefixes[] = {"file://localhost/", "file:///", "file:/"};
    const char *at = NULL;
    for (size_t i = 0; i < COUNT_OF(prefixes) && !at; i++) {
        if (!strncasecmp(uri, prefixes[i], strlen(prefixes[i])))
            at = uri + strlen(prefixes[i]) - 1;
    }
    if (!at || at[1] == '/')
        return copy_of_text(uri);
    buffer path = {0};
    while (*at) {
        bool escaped =
            *at == '%' && isxdigit((unsigned char)at[1]) && isxdigit((unsigned char)at[2]);
        char byte = escaped ? (char)strtoul((char[]){at[1], at[2], '\0'}, NULL, 16) : *at;
        buffer_append(&path, &byte, 1);
        at += escaped ? 3 : 1;
    }
    return path.items;
}

char *uri_of_path(const char *absolute_path) {
    buffer uri = {0};
    buffer_text(&uri, "file://");
    for (const unsigned char *at = (const unsigned char *)absolute_path; *at; at++)
        buffer_format(&uri, (*at < 0x80 && isalnum(*at)) || strchr("/-._~", *at) ? "%c" : "%%%02X",
                      *at);
    return uri.items;
}
