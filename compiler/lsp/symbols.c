/* The outline of a document: its declarations, and the named things inside them. */
#include <stdlib.h>
#include <string.h>

#include "compiler/check/vocabulary.h"
#include "compiler/lsp/requests.h"

typedef enum {
    SYMBOL_MODULE = 2,
    SYMBOL_NAMESPACE = 3,
    SYMBOL_CLASS = 5,
    SYMBOL_PROPERTY = 7,
    SYMBOL_FIELD = 8,
    SYMBOL_ENUM = 10,
    SYMBOL_INTERFACE = 11,
    SYMBOL_FUNCTION = 12,
    SYMBOL_VARIABLE = 13,
    SYMBOL_CONSTANT = 14,
    SYMBOL_STRUCT = 23,
    SYMBOL_EVENT = 24
} symbol_kind;

static const symbol_kind declaration_symbols[] = {
    [DECLARE_STRUCTURE] = SYMBOL_MODULE, [DECLARE_PIECE] = SYMBOL_STRUCT,
    [DECLARE_LAYOUT] = SYMBOL_CLASS,     [DECLARE_THEME] = SYMBOL_ENUM,
    [DECLARE_FEATURE] = SYMBOL_EVENT,    [DECLARE_BLOCK] = SYMBOL_CONSTANT,
    [DECLARE_TARGET] = SYMBOL_INTERFACE};

typedef struct {
    const char *name; /* NULL if the statement is no symbol */
    const char *detail;
    symbol_kind kind;
    span name_at;
} symbol;

typedef struct {
    const question *asked;
    workspace work;
} outline;

static const char *printed(outline *o, const node *expression) {
    buffer text = {0};
    tree_print_expression(&text, expression);
    const char *kept = arena_text(&o->work.pool, text.items, text.count);
    free(text.items);
    return kept;
}

static symbol symbol_of_verb(outline *o, const node *verb) {
    const node *subject = tree_child(verb, NODE_SUBJECT);
    if (!subject || word_number("slot zone connector room cap", verb->text) < 0)
        return (symbol){0};
    return (symbol){printed(o, subject->child), verb->text,
                    is_verb(verb, VERB_ZONE) ? SYMBOL_NAMESPACE : SYMBOL_FIELD, subject->where};
}

static symbol symbol_of(outline *o, const node *statement, bool in_theme) {
    const node *first = statement->child;
    switch (statement->kind) {
    case NODE_DECLARATION:
        return (symbol){printed(o, first), declaration_spelling(statement->op),
                        declaration_symbols[statement->op], first->where};
    case NODE_LET:
        return (symbol){statement->text, "let",
                        first->kind == NODE_PARAMETERS ? SYMBOL_FUNCTION : SYMBOL_VARIABLE,
                        statement->where};
    case NODE_COND:
        return (symbol){"COND", printed(o, first), SYMBOL_EVENT, first->where};
    case NODE_BINDING:
        return (symbol){in_theme ? arena_format(&o->work.pool, "$%s", first->text) : NULL, "role",
                        SYMBOL_PROPERTY, first->where};
    case NODE_VERB:
        return symbol_of_verb(o, statement);
    default:
        return (symbol){0};
    }
}

static json_object *symbol_json(outline *o, const symbol *found, span whole,
                                const char *container) {
    const editor *user = o->asked->user;
    json_object *name = text_json(found->name), *kind = number_json(found->kind);
    json_object *range = range_in_editor(user, &o->work, whole);
    if (o->asked->nests_symbols)
        return OBJECT({"name", name}, {"kind", kind}, {"detail", text_json(found->detail)},
                      {"range", range},
                      {"selectionRange", range_in_editor(user, &o->work, found->name_at)},
                      {"children", json_object_new_array()});
    return OBJECT({"name", name}, {"kind", kind}, {"containerName", text_json(container)},
                  {"location", OBJECT({"uri", text_json(o->asked->file->uri)}, {"range", range})});
}

static void add_symbols(outline *o, json_object *list, const node *parent, const char *container,
                        bool in_theme) {
    FOR_CHILDREN (each, parent) {
        if (each->kind <= NODE_ENTRY)
            continue;
        symbol found = symbol_of(o, each, in_theme);
        json_object *added = found.name ? symbol_json(o, &found, each->where, container) : NULL;
        json_object *children = field(added, "children", json_type_array);
        if (added)
            json_object_array_add(list, added);
        add_symbols(o, children ? children : list, each, added ? found.name : container,
                    each->kind == NODE_DECLARATION ? each->op == DECLARE_THEME : in_theme);
    }
}

json_object *answer_symbols(const question *asked) {
    outline o = {.asked = asked};
    const document *open = asked->file;
    const source *file = source_from_text(&o.work, open->path, open->text.items, open->text.count);
    json_object *list = json_object_new_array();
    if (file)
        add_symbols(&o, list, parse_source(&o.work, file), NULL, false);
    workspace_free(&o.work);
    return list;
}
