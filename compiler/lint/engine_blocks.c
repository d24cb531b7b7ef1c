/* Reads an engine's list of blocks, and checks a program's against it. */
#include "compiler/lint/engine_blocks.h"

#include <json-c/json.h>
#include <stdlib.h>
#include <string.h>

#include "compiler/lint/linter.h"
#include "compiler/support/utf8.h"

struct engine_blocks {
    json_object *root;
    json_object *blocks; /* by name */
    bool is_luanti;
};

static json_object *object_at(json_object *parent, const char *key) {
    json_object *found = json_object_object_get(parent, key);
    return json_object_is_type(found, json_type_object) ? found : NULL;
}

static json_object *parse_json(workspace *work, const source *file) {
    size_t skipped = utf8_bom_size(file->text, file->size);
    json_tokener *reader = json_tokener_new();
    if (!reader)
        out_of_memory();
    json_object *root =
        json_tokener_parse_ex(reader, file->text + skipped, (int)(file->size - skipped + 1));
    size_t end = skipped + json_tokener_get_parse_end(reader);
    uint32_t at = file->start + (uint32_t)(end < file->size ? end : file->size);
    enum json_tokener_error error = json_tokener_get_error(reader);
    if (error || end < file->size) {
        report(work, SEVERITY_ERROR, "block-list", (span){at, at}, "this is not JSON in UTF-8: %s",
               error ? json_tokener_error_desc(error) : "more follows its end");
        json_object_put(root);
        root = NULL;
    }
    json_tokener_free(reader);
    return root;
}

static bool lists_blocks(const engine_blocks *engine) {
    if (!json_object_is_type(engine->blocks, json_type_object))
        return false;
    json_object_object_foreach(engine->blocks, name, described) {
        if (!json_object_is_type(described, json_type_object) ||
            (!engine->is_luanti && !strchr(name, ':')))
            return false;
    }
    return json_object_object_length(engine->blocks);
}

engine_blocks *engine_blocks_read(workspace *work, const char *path) {
    size_t errors = work->error_count;
    const source *file = source_from_file(work, path, (span){0});
    json_object *root = file ? parse_json(work, file) : NULL, *nodes = object_at(root, "nodes");
    engine_blocks found = {root, nodes ? nodes : root, nodes != NULL};
    if (lists_blocks(&found))
        return memcpy(must_calloc(1, sizeof found), &found, sizeof found);
    if (errors == work->error_count)
        report(work, SEVERITY_ERROR, "block-list", (span){0},
               "'%s' is neither Minecraft's blocks.json report nor a list of Luanti's nodes", path);
    json_object_put(root);
    return NULL;
}

void engine_blocks_free(engine_blocks *engine) {
    if (engine)
        json_object_put(engine->root);
    free(engine);
}

typedef struct {
    const engine_blocks *engine;
    checker *c;
    map told; /* names, and names with a key: the turned forms of a block would repeat them */
    const block *own;
    block_text native;
} comparison;

static bool is_news(comparison *with, const char *key) {
    const char *both = arena_format(&with->c->values, "%s[%s", with->native.name, key);
    return !map_put(&with->told, both, strlen(both))->number++;
}

static void suggest_key(workspace *work, diagnostic *to, const char *word, json_object *among) {
    suggestion nearest = {.word = word};
    if (!among)
        return;
    json_object_object_foreach(among, key, unused) {
        (void)unused;
        suggestion_offer(&nearest, key);
    }
    report_suggestion(work, to, &nearest);
}

static diagnostic *report_no_state(comparison *with, const char *key) {
    return WARN(with->c->work, RULE_MISSING_STATE, with->own->first_used,
                "the engine's '%s' has no state '%s'", with->native.name, key);
}

static void check_java_state(comparison *with, json_object *described, block_state state) {
    workspace *work = with->c->work;
    json_object *states = object_at(described, "properties");
    json_object *values = json_object_object_get(states, state.key);
    if (!json_object_is_type(values, json_type_array)) {
        if (is_news(with, state.key))
            suggest_key(work, report_no_state(with, state.key), state.key, states);
        return;
    }
    for (size_t i = 0; i < json_object_array_length(values); i++) {
        const char *allowed = json_object_get_string(json_object_array_get_idx(values, i));
        if (allowed && !strcmp(allowed, state.value))
            return;
    }
    if (is_news(with, state.key))
        report_help(work,
                    WARN(work, RULE_MISSING_STATE, with->own->first_used,
                         "the engine's '%s' cannot have %s=%s", with->native.name, state.key,
                         state.value),
                    "it takes one of %s", json_object_to_json_string(values));
}

static void check_luanti_state(comparison *with, json_object *described, block_state state) {
    workspace *work = with->c->work;
    const block_type *type = with->own->type;
    const char *meaning = json_object_get_string(json_object_object_get(described, "paramtype2"));
    param2_kind engines, ours = type->has_param2 ? type->param2 : PARAM2_FACEDIR;
    size_t digits = strspn(state.value, "0123456789");
    if (strcmp(state.key, "param2") != 0) {
        if (is_news(with, state.key))
            report_help(work, report_no_state(with, state.key), "a Luanti node has only param2");
    } else if (state.value[digits] || strtol(state.value, NULL, 10) > 255) {
        if (is_news(with, state.key))
            WARN(work, RULE_MISSING_STATE, with->own->first_used, "param2 is 0..255, not %s",
                 state.value);
    } else if (!type->portable && meaning && param2_kind_named(meaning, &engines) &&
               engines != ours && is_news(with, state.key)) {
        report_help(work,
                    WARN(work, RULE_MISSING_STATE, with->own->first_used,
                         "the engine's '%s' has the paramtype2 \"%s\", so its param2 would be "
                         "turned wrongly",
                         with->native.name, meaning),
                    "describe it: block \"%s\" { param2: \"%s\" }", with->native.name, meaning);
    }
}

static void check_block(comparison *with) {
    const engine_blocks *engine = with->engine;
    const char *name = with->native.name;
    if (!name[strspn(name, "0123456789")] || (engine->is_luanti && !strcmp(name, "air")))
        return;
    if (!engine->is_luanti && !strchr(name, ':'))
        name = arena_format(&with->c->values, "minecraft:%s", name);
    json_object *described = object_at(engine->blocks, name);
    if (!described && is_news(with, ""))
        suggest_key(with->c->work,
                    WARN(with->c->work, RULE_MISSING_BLOCK, with->own->first_used,
                         "the engine has no block '%s'", with->native.name),
                    name, engine->blocks);
    for (size_t i = 0; described && i < with->native.state_count; i++)
        (engine->is_luanti ? check_luanti_state : check_java_state)(with, described,
                                                                    with->native.states[i]);
}

void check_engine_blocks(const engine_blocks *engine, palette *p) {
    comparison with = {engine, .c = p->c};
    for (size_t i = 0; i < p->materials.count; i++) {
        with.own = p->materials.items[i].block;
        if (with.own && with.own != &flood_block && (p->target.name || !with.own->type->portable) &&
            !block_text_parse(&p->c->values, target_name(p, with.own), &with.native))
            check_block(&with);
    }
    map_free(&with.told);
}
