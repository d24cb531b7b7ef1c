/* Reads the members of a JSON or YAML mapping. */
#include "compiler/formats/packs/values.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

json_object *member(json_object *owner, const char *key) {
    return json_object_object_get(owner, key);
}

static bool is_mapping(json_object *value) {
    return json_object_is_type(value, json_type_object);
}

const char *scalar_text(json_object *value) {
    return is_mapping(value) || json_object_is_type(value, json_type_array)
               ? NULL
               : json_object_get_string(value);
}

size_t item_count(json_object *list) {
    return json_object_is_type(list, json_type_array) ? json_object_array_length(list) : 0;
}

json_object *item_at(json_object *list, size_t index) {
    return index < item_count(list) ? json_object_array_get_idx(list, index) : NULL;
}

void refuse_value(pack *folder, json_object *owner, const char *format, ...) {
    source_writer *out = folder->out;
    va_list arguments;
    va_start(arguments, format);
    const char *problem = arena_vformat(&out->pool, format, arguments);
    va_end(arguments);
    size_t line = is_mapping(owner) ? (size_t)json_object_get_userdata(owner) : 0;
    if (line)
        refuse_input(out, "from line %zu: %s", line, problem);
    else
        refuse_input(out, "%s", problem);
}

const char *text_member(pack *folder, json_object *owner, const char *key, const char *fallback) {
    const char *text = scalar_text(member(owner, key));
    if (!text && member(owner, key))
        refuse_value(folder, owner, "'%s' should be a single value", key);
    return text ? text : fallback;
}

const char *required_text(pack *folder, json_object *owner, const char *key) {
    if (!member(owner, key))
        refuse_value(folder, owner, "'%s' is missing", key);
    return text_member(folder, owner, key, "");
}

double number_member(pack *folder, json_object *owner, const char *key, double fallback, double min,
                     double max) {
    const char *text = text_member(folder, owner, key, NULL);
    if (!text)
        return fallback;
    char *end;
    double number = strtod(text, &end);
    if (end > text && !*end && number >= min && number <= max)
        return number;
    refuse_value(folder, owner, "'%s' is '%.40s', but should be a number from %.0f to %.0f", key,
                 text, min, max);
    return fallback;
}

int32_t integer_member(pack *folder, json_object *owner, const char *key, int32_t fallback,
                       int32_t min, int32_t max) {
    double number = number_member(folder, owner, key, fallback, min, max);
    if (number != floor(number))
        refuse_value(folder, owner, "'%s' is %g, but should be a whole number", key, number);
    return (int32_t)number;
}

bool flag_member(pack *folder, json_object *owner, const char *key, bool fallback) {
    static const char *const words[] = {"false", "true", "no", "yes", "off", "on", "0", "1"};
    const char *text = text_member(folder, owner, key, NULL);
    for (size_t i = 0; text && i < COUNT_OF(words); i++)
        if (!strcasecmp(text, words[i]))
            return i % 2;
    if (text)
        refuse_value(folder, owner, "'%s' is '%.40s', but should be true or false", key, text);
    return fallback;
}

json_object *list_member(pack *folder, json_object *owner, const char *key) {
    json_object *list = member(owner, key);
    if (list && !json_object_is_type(list, json_type_array))
        refuse_value(folder, owner, "'%s' should be a list", key);
    return list;
}

static bool says_nothing(json_object *value) {
    const char *text = scalar_text(value);
    if (text)
        return !strcmp(text, "false") || !strcmp(text, "none");
    return is_mapping(value) ? !json_object_object_length(value) : !item_count(value);
}

void note_other_members(pack *folder, json_object *owner, const char *what, const char *known) {
    if (!is_mapping(owner))
        return;
    arena *pool = &folder->out->pool;
    const char *padded = arena_format(pool, " %s ", known);
    buffer others = {0};
    json_object_object_foreach(owner, key, value) {
        bool is_comment = *key == '_' || *key == '$' || !strcmp(key, "comment");
        if (!is_comment && !says_nothing(value) && !strstr(padded, arena_format(pool, " %s ", key)))
            list_item(&others, "'%s'", key);
    }
    if (others.count)
        put_note(folder->out, "no equivalent for %s %s", what, keep_text(pool, &others));
}
