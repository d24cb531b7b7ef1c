/* Checks what needs no values: that names exist, and that statements and options stand where they
 * may. It covers code that no structure reaches. */
#include <ctype.h>
#include <string.h>

#include "compiler/check/catalog.h"
#include "compiler/syntax/library.h"

/* The kind of body that a statement stands in. */
typedef enum {
    IN_PIECE = DECLARE_PIECE,
    IN_LEGEND = DECLARE_TARGET + 1,
    IN_LAYER
} place;

const node *find_pair(const node *verb_or_body, const char *key) {
    FOR_CHILDREN (child, verb_or_body) {
        const node *inner = child->kind == NODE_PROPERTIES ? find_pair(child, key) : NULL;
        if (inner || (child->kind == NODE_PAIR && !strcmp(child->text, key)))
            return inner ? inner : child->child;
    }
    return NULL;
}

static span first_word(const node *of) {
    uint32_t end = of->where.start + (uint32_t)strlen(of->text);
    return (span){of->where.start, end < of->where.end ? end : of->where.end};
}

static const char *library_that_declares(checker *c, const char *name) {
    for (size_t i = 0; i < library_file_count; i++) {
        const char *text = library_files[i].text;
        size_t length = strlen(name);
        for (const char *at = strstr(text, name); at; at = strstr(at + 1, name)) {
            const char *line = at;
            while (line > text && line[-1] != '\n')
                line--;
            const char *keyword =
                arena_text(&c->values, line, at > line ? (size_t)(at - line - 1) : 0);
            if (strchr(" (", at[length]) && word_number("piece layout theme let", keyword) >= 0)
                return library_files[i].name;
        }
    }
    return NULL;
}

/* The portable block that Minecraft calls by this name. */
static const char *portable_for(checker *c, const char *name) {
    char *native = arena_format(&c->values, "minecraft:%s", name);
    for (char *at = native; *at; at++)
        *at = (char)tolower((unsigned char)*at);
    return portable_mapped_to(c, native);
}

const value *unknown_name(checker *c, const scope *in, const node *name) {
    enum {
        MOST_EXPLAINED = 100
    };
    size_t shown = c->work->diagnostics.count;
    diagnostic *error = report(c->work, SEVERITY_ERROR, "unknown-name", first_word(name),
                               "unknown name '%s'", name->text);
    if (c->work->diagnostics.count == shown || shown > MOST_EXPLAINED)
        return &error_value;
    suggestion nearest = {.word = name->text};
    for (const binding *each = in->names; each; each = each->outer) {
        if (each->name)
            suggestion_offer(&nearest, each->name);
    }
    suggest_declarations(&c->files, in->home, &nearest);
    for (const builtin_spec *each = name->kind == NODE_CALL ? builtin_functions : builtin_names;
         each->name; each++)
        suggestion_offer(&nearest, each->name);
    const char *library = *name->text == '_' ? NULL : library_that_declares(c, name->text);
    const declaration *theme = theme_with(c, name->text);
    const char *portable = name->kind == NODE_NAME && *name->text >= 'A' && *name->text <= 'Z'
                               ? portable_for(c, name->text)
                               : NULL;
    if (word_number("x y z", name->text) >= 0)
        report_help(c->work, error,
                    "x, y and z name the cell only in an entry's block and its 'where'; an axis to "
                    "mirror is in quotes");
    else if (theme || word_number(PORTABLE_BIOMES, name->text) >= 0)
        report_help(c->work, error, theme ? "did you mean '$%s'?" : "did you mean '\"%s\"'?",
                    name->text);
    else if (portable)
        report_help(c->work, error, "did you mean '%s'?", portable);
    else if (*name->text == '_')
        report_help(c->work, error, "a name that starts with _ is private to its file");
    else if (find_structure(&c->files, name->text))
        report_help(c->work, error, "that is a structure; only pieces and layouts can be placed");
    else if (library)
        report_help(c->work, error, "it is in the library: import \"%s\"", library);
    else
        report_suggestion(c->work, error, &nearest);
    return &error_value;
}

static scope declaring(checker *c, scope in, const char *name) {
    return with_value(c, in, name, &error_value);
}

static void check_expression(checker *c, const scope *in, const node *expression) {
    const node *skipped = NULL;
    if (expression->kind == NODE_NAME || expression->kind == NODE_CALL) {
        if (!spend(c, lookup_cost(in), expression->where))
            return;
        const char *name = expression->text;
        bool authors = find_binding(in, name) ||
                       find_declaration(&c->files, in->home, name, expression->where);
        if (!authors &&
            !find_builtin(expression->kind == NODE_CALL ? builtin_functions : builtin_names, name))
            unknown_name(c, in, expression);
        skipped = !authors && !strcmp(name, "near") ? expression->child : NULL;
    }
    FOR_CHILDREN (child, expression) {
        bool state_word = expression->kind == NODE_STATES && child->kind == NODE_PAIR &&
                          child->child->kind == NODE_NAME;
        if (child != skipped && !state_word)
            check_expression(c, in, child);
    }
}

static void report_unknown_option(checker *c, const node *pair, const option_spec *options,
                                  const char *owner, const char *noun) {
    diagnostic *error = report(c->work, SEVERITY_ERROR, "unknown-option", first_word(pair),
                               "%s has no %s '%s'", owner, noun, pair->text);
    suggestion nearest = {.word = pair->text};
    const char *list = "";
    for (const option_spec *each = options; each->name; each++) {
        suggestion_offer(&nearest, each->name);
        list = arena_format(&c->values, *list ? "%s, %s" : "it has %s%s", list, each->name);
    }
    if (options == properties[DECLARE_THEME])
        report_help(c->work, error, "a role is filled with '=', as in '%s = STONE'", pair->text);
    else if (!report_suggestion(c->work, error, &nearest) && *list)
        report_help(c->work, error, "%s", list);
}

static void report_given_twice(checker *c, const char *rule, const char *key, span where,
                               const node *first) {
    diagnostic *error = report(c->work, SEVERITY_ERROR, rule, where, "'%s' is given twice", key);
    report_note(c->work, error, first->where, "it was first given here");
}

static void check_once(checker *c, const node *pair, const node *first_value) {
    if (first_value != pair->child)
        report_given_twice(c, "duplicate-option", pair->text, first_word(pair), first_value);
}

/* Of a verb that takes any keys, and so may have very many. */
static void check_free_pair(checker *c, const scope *in, const node *pair, map *seen) {
    map_entry *first = map_put(seen, pair->text, strlen(pair->text));
    first->pointer = first->pointer ? first->pointer : (void *)pair->child;
    check_once(c, pair, first->pointer);
    check_expression(c, in, pair->child);
}

/* `owner` is a verb, or the body that the pair's line of properties stands in. */
static void check_pair(checker *c, scope in, const node *pair, const node *owner,
                       const option_spec *options, const char *owner_name) {
    const option_spec *spec = find_option(options, pair->text);
    if (!spec) {
        report_unknown_option(c, pair, options, owner_name,
                              owner->kind == NODE_BODY ? "property" : "option");
        return;
    }
    check_once(c, pair, find_pair(owner, pair->text));
    in = with_words(c, in, spec->words);
    size_t shown = c->work->diagnostics.count;
    if (options != properties[DECLARE_TARGET] || strcmp(pair->text, "base") != 0)
        check_expression(c, &in, pair->child);
    if (spec->words && c->work->diagnostics.count > shown &&
        !c->work->diagnostics.items[shown]->remarks)
        report_help(c->work, c->work->diagnostics.items[shown], "'%s' takes %s", spec->name,
                    spec->takes);
}

static void check_body(checker *c, scope in, const node *body, int within, bool outermost);

static void check_presence(checker *c, const node *verb, const verb_spec *spec, presence wanted,
                           node_kind part, const char *noun) {
    const node *found = tree_child(verb, part);
    if (found ? wanted != NEVER : wanted != ALWAYS)
        return;
    diagnostic *error =
        report(c->work, SEVERITY_ERROR, "verb", found ? found->where : first_word(verb),
               found ? "'%s' does not take %s" : "'%s' needs %s", spec->name, noun);
    report_help(c->work, error, "for example: %s", spec->example);
}

static void report_unknown_verb(checker *c, const scope *in, const node *verb) {
    diagnostic *error = report(c->work, SEVERITY_ERROR, "unknown-verb", first_word(verb),
                               "unknown verb '%s'", verb->text);
    suggestion nearest = {.word = verb->text};
    for (const verb_spec *each = verbs; each->name; each++)
        suggestion_offer(&nearest, each->name);
    const declaration *named = find_declaration(&c->files, in->home, verb->text, verb->where);
    if (named && (declares(named, DECLARE_PIECE) || declares(named, DECLARE_LAYOUT)))
        report_help(c->work, error, "did you mean 'place %s'?", verb->text);
    else
        report_suggestion(c->work, error, &nearest);
}

static void misplaced(checker *c, span where, const char *message) {
    report(c->work, SEVERITY_ERROR, "misplaced", where, "%s", message);
}

static void check_verb(checker *c, const scope *in, const node *verb, int within) {
    verb_id id = find_verb(verb->text);
    if (id == VERB_COUNT) {
        report_unknown_verb(c, in, verb);
        return;
    }
    const verb_spec *spec = &verbs[id];
    if ((id >= VERB_ROOM) != (within == DECLARE_LAYOUT))
        misplaced(c, first_word(verb),
                  id >= VERB_ROOM ? "this belongs in a layout"
                                  : "a layout draws nothing itself: put this in a piece");
    check_presence(c, verb, spec, spec->subject, NODE_SUBJECT, "a subject");
    check_presence(c, verb, spec, spec->at, NODE_AT, "an 'at'");
    check_presence(c, verb, spec, spec->body, NODE_BODY, "a body in braces");
    map keys = {0};
    FOR_CHILDREN (part, verb) {
        if (part->kind == NODE_PAIR && !spec->options)
            check_free_pair(c, in, part, &keys);
        else if (part->kind == NODE_PAIR)
            check_pair(c, *in, part, verb, spec->options,
                       arena_format(&c->values, "'%s'", spec->name));
        else if (part->kind == NODE_BODY)
            check_body(c, *in, part,
                       id == VERB_LEGEND  ? IN_LEGEND
                       : id == VERB_LAYER ? IN_LAYER
                                          : IN_PIECE,
                       false);
        else if (part->kind != NODE_SUBJECT || id != VERB_SLOT || part->child->kind != NODE_NAME)
            check_expression(c, in, part->child);
    }
    map_free(&keys);
}

static scope with_cell(checker *c, scope in) {
    return with_words(c, in, "x y z");
}

static scope check_parameters(checker *c, scope in, const node *parameters) {
    const binding *outer = in.names;
    for (const node *each = parameters ? parameters->child : NULL; each; each = each->next) {
        check_expression(c, &in, each);
        for (const binding *earlier = in.names; earlier != outer; earlier = earlier->outer) {
            if (earlier->name == each->text)
                report(c->work, SEVERITY_ERROR, "duplicate-name", first_word(each),
                       "'%s' is declared twice", each->text);
        }
        in = declaring(c, in, each->text);
    }
    return in;
}

static void check_let(checker *c, scope in, const node *let) {
    const node *parameters = tree_child(let, NODE_PARAMETERS);
    if (parameters)
        in = check_parameters(c, declaring(c, in, let->text), parameters);
    check_expression(c, &in, parameters ? parameters->next : let->child);
}

static void check_entry(checker *c, const scope *in, const scope *in_cell, const node *entry) {
    int index = 0;
    FOR_CHILDREN (part, entry) {
        check_expression(c, index == 1 || index == 3 ? in : in_cell, part);
        index++;
    }
}

static void check_bindings(checker *c, const scope *in, const node *line, int within, map *keys) {
    FOR_CHILDREN (each, line) {
        const node *key = each->child;
        map_entry *earlier = map_put(keys, key->text, strlen(key->text));
        if (earlier->pointer)
            report_given_twice(c, "duplicate-name", key->text, key->where, earlier->pointer);
        earlier->pointer = (void *)key;
        /* A target's values use the block's states as names, so they are checked when used. */
        if (within != DECLARE_TARGET || key->kind == NODE_NAME)
            check_expression(c, in, within == DECLARE_TARGET ? key : key->next);
    }
}

static void check_control(checker *c, scope in, const node *statement, int within) {
    static const option_spec loop_options[] = {{"step", "a number", "", NULL}, {0}};
    FOR_CHILDREN (part, statement) {
        if (part->kind == NODE_PAIR)
            check_pair(c, in, part, statement, loop_options, "'for'");
        else if (part->kind == NODE_IF)
            check_control(c, in, part, within);
        else if (part->kind != NODE_BODY)
            check_expression(c, &in, part);
        else
            check_body(c, statement->kind == NODE_FOR ? declaring(c, in, statement->text) : in,
                       part, within == DECLARE_LAYOUT ? within : IN_PIECE, false);
    }
}

/* Why the statement cannot stand there, or NULL. */
static const char *objection(const node *statement, int within, bool outermost) {
    node_kind kind = statement->kind;
    bool has_bindings = within == DECLARE_THEME || within == DECLARE_TARGET || within == IN_LEGEND;
    if ((kind == NODE_STRING) != (within == IN_LAYER))
        return kind == NODE_STRING ? "a row of characters belongs in a layer"
                                   : "a layer holds only rows in quotes";
    if (kind == NODE_BINDINGS)
        return has_bindings ? NULL
                            : "this gives a name a value: write 'let name = value', or 'name: "
                              "value' for a property";
    if (kind == NODE_PROPERTIES)
        return outermost             ? NULL
               : within == IN_LEGEND ? "a legend is written with '=', as in \"#\" = STONE"
                                     : "a property belongs directly in its declaration";
    if (kind == NODE_COND)
        return within == DECLARE_STRUCTURE
                   ? NULL
                   : "a COND belongs directly in a structure, or at the top of a file";
    if (kind == NODE_ENTRY && within == DECLARE_LAYOUT)
        return "a layout draws nothing itself: put this in a piece";
    if (within == DECLARE_BLOCK)
        return "a block has only properties, as in 'solid: false'";
    return has_bindings && (kind != NODE_LET || within != DECLARE_THEME)
               ? "only 'name = value' can stand here"
               : NULL;
}

static void check_body(checker *c, scope in, const node *body, int within, bool outermost) {
    map keys = {0};
    scope in_cell = with_cell(c, in);
    FOR_CHILDREN (statement, body) {
        const char *fault = objection(statement, within, outermost);
        if (fault) {
            misplaced(c, statement->where, fault);
        } else if (statement->kind == NODE_ENTRY) {
            check_entry(c, &in, &in_cell, statement);
        } else if (statement->kind == NODE_VERB) {
            check_verb(c, &in, statement, within);
        } else if (statement->kind == NODE_BINDINGS) {
            check_bindings(c, within == IN_LEGEND ? &in_cell : &in, statement, within, &keys);
        } else if (statement->kind == NODE_PROPERTIES) {
            FOR_CHILDREN (pair, statement)
                check_pair(c, in, pair, body, properties[within],
                           arena_format(&c->values, "a %s", declaration_spelling(within)));
        } else if (statement->kind == NODE_LET) {
            check_let(c, in, statement);
            in = declaring(c, in, statement->text);
            in_cell = declaring(c, in_cell, statement->text);
        } else if (statement->kind != NODE_STRING) {
            check_control(c, in, statement, within);
        }
    }
    map_free(&keys);
}

static void check_file(checker *c, module *file) {
    scope top = {.home = file};
    FOR_CHILDREN (each, file->tree) {
        arena mark = c->values;
        const node *parameters =
            each->kind == NODE_DECLARATION ? tree_child(each, NODE_PARAMETERS) : NULL;
        if (parameters && each->op > DECLARE_LAYOUT)
            misplaced(c, parameters->where, "only structures, pieces and layouts have parameters");
        if (each->kind == NODE_DECLARATION)
            check_body(c, check_parameters(c, top, parameters), tree_child(each, NODE_BODY),
                       each->op, true);
        else if (each->kind == NODE_LET)
            check_let(c, top, each);
        else if (each->kind == NODE_COND)
            check_control(c, top, each, IN_PIECE);
        else if (each->kind == NODE_VERB)
            check_verb(c, &top, each, IN_PIECE);
        arena_rewind(&c->values, mark);
    }
}

bool check_names(checker *c) {
    size_t first = c->work->diagnostics.count;
    for (size_t i = 0; i < c->files.modules.count; i++) {
        if (!c->files.modules.items[i]->file->built_in)
            check_file(c, c->files.modules.items[i]);
    }
    for (size_t i = first; i < c->work->diagnostics.count; i++) {
        if (word_number("misplaced verb unknown-verb", c->work->diagnostics.items[i]->rule) >= 0)
            return false;
    }
    return true;
}
