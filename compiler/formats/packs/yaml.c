/* Reads YAML into json-c's objects, so that one set of functions reads the fields of both. */
#include <string.h>
#include <yaml.h>

#include "compiler/formats/packs/pack.h"

enum {
    MAX_MERGED_KEYS = 256
};

typedef struct {
    yaml_parser_t parser;
    yaml_event_t event;
    json_object *anchors;
    const char *problem;
    size_t line; /* of the problem, from 0 */
} yaml_reader;

static void refuse(yaml_reader *reader, const char *problem) {
    if (!reader->problem) {
        reader->problem = problem;
        reader->line = reader->event.start_mark.line;
    }
}

/* False at the event that ends a collection, and after a problem. */
static bool advance(yaml_reader *reader) {
    if (reader->problem)
        return false;
    yaml_event_delete(&reader->event);
    if (!yaml_parser_parse(&reader->parser, &reader->event)) {
        reader->problem = reader->parser.problem ? reader->parser.problem : "out of memory";
        reader->line = reader->parser.problem_mark.line;
        return false;
    }
    return reader->event.type != YAML_SEQUENCE_END_EVENT &&
           reader->event.type != YAML_MAPPING_END_EVENT;
}

static json_object *read_value(yaml_reader *reader, int depth);

/* `<<: *anchor` supplies the keys that the mapping lacks. */
static void merge(yaml_reader *reader, json_object *mapping, json_object *from) {
    if (!json_object_is_type(from, json_type_object) ||
        json_object_object_length(from) > MAX_MERGED_KEYS) {
        refuse(reader, "'<<' takes one mapping of at most 256 keys");
        return;
    }
    json_object_object_foreach(from, key, value) {
        if (!json_object_object_get_ex(mapping, key, NULL))
            json_object_object_add(mapping, key, json_object_get(value));
    }
}

static json_object *read_mapping(yaml_reader *reader, int depth) {
    json_object *mapping = json_object_new_object(), *merged = NULL;
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): it is only ever a number */
    json_object_set_userdata(mapping, (void *)(reader->event.start_mark.line + 1), NULL);
    while (advance(reader)) {
        json_object *key = read_value(reader, depth);
        bool is_text = json_object_is_type(key, json_type_string);
        const char *name = is_text ? json_object_get_string(key) : "";
        if (!is_text)
            refuse(reader, "a key must be a word");
        else if (json_object_object_get_ex(mapping, name, NULL))
            refuse(reader, "this key is given twice");
        json_object_object_add(mapping, name, advance(reader) ? read_value(reader, depth) : NULL);
        json_object_put(key);
    }
    if (json_object_object_get_ex(mapping, "<<", &merged)) {
        merge(reader, mapping, merged);
        json_object_object_del(mapping, "<<");
    }
    return mapping;
}

static json_object *read_scalar(const yaml_event_t *event) {
    const char *text = (const char *)event->data.scalar.value;
    bool is_null = !*text || !strcmp(text, "~") || !strcmp(text, "null");
    return is_null && event->data.scalar.plain_implicit ? NULL : json_object_new_string(text);
}

static json_object *read_value(yaml_reader *reader, int depth) {
    yaml_event_type_t type = reader->event.type;
    /* Every kind of event that reaches here starts with its anchor. */
    const char *name = (const char *)reader->event.data.alias.anchor;
    json_object *value = NULL, *anchor = name ? json_object_new_string(name) : NULL;
    if (type == YAML_ALIAS_EVENT) {
        if (!json_object_object_get_ex(reader->anchors, name, &value))
            refuse(reader, "this alias has no anchor before it");
        json_object_get(value);
    } else if (type == YAML_SCALAR_EVENT) {
        value = read_scalar(&reader->event);
    } else if (depth == PACK_MAX_DEPTH) {
        refuse(reader, "it nests deeper than the limit of 32 levels");
    } else if (type == YAML_MAPPING_START_EVENT) {
        value = read_mapping(reader, depth + 1);
    } else {
        value = json_object_new_array();
        while (advance(reader))
            json_object_array_add(value, read_value(reader, depth + 1));
    }
    if (anchor && json_object_object_length(reader->anchors) > 1000)
        refuse(reader, "it is past the limit of 1,000 anchors");
    else if (anchor)
        json_object_object_add(reader->anchors, json_object_get_string(anchor),
                               json_object_get(value));
    json_object_put(anchor);
    return value;
}

static bool starts_document(yaml_reader *reader) {
    return advance(reader) && reader->event.type == YAML_DOCUMENT_START_EVENT;
}

json_object *parse_yaml(source_writer *out, const source *file) {
    yaml_reader reader = {.anchors = json_object_new_object()};
    yaml_parser_initialize(&reader.parser);
    yaml_parser_set_input_string(&reader.parser, (const unsigned char *)file->text, file->size);
    json_object *document = NULL;
    if (advance(&reader) && starts_document(&reader) && advance(&reader)) {
        document = read_value(&reader, 0);
        if (advance(&reader) && starts_document(&reader))
            refuse(&reader, "a second document starts here");
    }
    if (reader.problem) {
        uint32_t at = 0;
        for (size_t line = 0; at < file->size && line < reader.line; at++)
            line += file->text[at] == '\n';
        at += file->start + strspn(file->text + at, " ");
        report(out->work, SEVERITY_ERROR, "unreadable-file", (span){at, at},
               "this YAML cannot be read: %s", reader.problem);
        json_object_put(document);
        document = NULL;
    }
    yaml_event_delete(&reader.event);
    yaml_parser_delete(&reader.parser);
    json_object_put(reader.anchors);
    return document;
}
