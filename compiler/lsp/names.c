/* The names in scope at the cursor: locals from the trail, the rest from the compiler's modules. */
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "compiler/lsp/view.h"

/* Of these, only what is wanted is offered. */
#define TYPED                                                                                      \
    (SENSE_BIT(SENSE_BLOCK) | SENSE_BIT(SENSE_PIECE) | SENSE_BIT(SENSE_LAYOUT) |                   \
     SENSE_BIT(SENSE_THEME))

static sense_rank rank_of(sense_kind kind, uint32_t wanted) {
    if (wanted & SENSE_BIT(kind) & TYPED)
        return RANK_EXPECTED;
    return wanted && SENSE_BIT(kind) & TYPED ? RANK_UNFIT : RANK_POSSIBLE;
}

/* The statement that starts at `first`, as far as the trail has it, without its body. */
static span head_of(const view *v, size_t first) {
    size_t last = first;
    while (view_step(v, last + 1)->statement == first &&
           view_step(v, last + 1)->kind != TOKEN_BODY_OPEN)
        last++;
    return (span){view_step(v, first)->where.start, view_step(v, last)->where.end};
}

static bool is_parameter(const view *v, size_t index) {
    const step *name = view_step(v, index);
    int keyword = view_step(v, name->statement)->kind;
    return (keyword == TOKEN_LET || keyword == TOKEN_DECLARE) &&
           name->opener == name->statement + 2 &&
           view_step(v, name->opener)->kind == TOKEN_PAREN_OPEN &&
           (name->opener == index - 1 || view_step(v, index - 1)->kind == TOKEN_COMMA);
}

/* Whether the step gives a name that holds at the cursor, or is the cursor itself. */
static bool is_local(const view *v, size_t index) {
    const step *name = view_step(v, index), *keyword = view_step(v, name->statement);
    bool in_own_statement = name->statement == view_step(v, v->path.cursor)->statement;
    if (name->kind != TOKEN_NAME)
        return false;
    if (is_parameter(v, index))
        return keyword->kind == TOKEN_DECLARE || in_own_statement;
    if (index != name->statement + 1 || !name->opener ||
        (keyword->kind != TOKEN_LET && keyword->kind != TOKEN_FOR))
        return false;
    return !in_own_statement || index == v->path.cursor ||
           view_step(v, index + 1)->kind == TOKEN_PAREN_OPEN;
}

static sense sense_of_local(view *v, size_t index) {
    const step *name = view_step(v, index);
    bool is_function = view_step(v, index + 1)->kind == TOKEN_PAREN_OPEN;
    const char *form = is_parameter(v, index) ? "parameter" : "local";
    if (is_function) {
        size_t closer = index + 2;
        while (closer < v->path.steps.count && !(view_step(v, closer)->opener == index + 1 &&
                                                 view_step(v, closer)->kind == TOKEN_PAREN_CLOSE))
            closer++;
        closer -= closer == v->path.steps.count;
        form = view_text(v, (span){name->where.start, view_step(v, closer)->where.end});
    }
    return (sense){name->text,
                   is_function ? SENSE_FUNCTION : SENSE_VARIABLE,
                   RANK_LOCAL,
                   .form = form,
                   .defined_at = name->where,
                   .quoted = head_of(v, name->statement)};
}

/* In an entry's block, y and condition, and in a legend. */
static bool is_in_cell(const view *v) {
    size_t at = v->path.cursor, first = view_step(v, at)->statement;
    if (view_step(v, first)->kind != TOKEN_ENTRY_OPEN)
        return !strcmp(view_step(v, owner_of(&v->path, at))->text, "legend");
    while (view_step(v, at)->opener > first)
        at = view_step(v, at)->opener;
    return view_step(v, at)->opener != first || item_number(&v->path, at) % 2 == 0;
}

static void add_locals(view *v) {
    static const char *const axes[] = {"x", "y", "z"};
    for (size_t i = 0; i < COUNT_OF(axes) && is_in_cell(v); i++)
        add_sense(v, (sense){axes[i], SENSE_VARIABLE, RANK_LOCAL, .form = axes[i],
                             .summary = "A coordinate of the cell that is being drawn."});
    for (size_t i = v->path.cursor; i; i--) {
        if (is_local(v, i))
            add_sense(v, sense_of_local(v, i));
    }
}

static const char *form_of(view *v, const char *name, const node *parameters) {
    if (!parameters)
        return name;
    buffer form = {0};
    buffer_format(&form, "%s(", name);
    FOR_CHILDREN (each, parameters) {
        buffer_format(&form, "%s%s", each->text, each->child ? " = " : "");
        if (each->child)
            tree_print_expression(&form, each->child);
        buffer_text(&form, each->next ? ", " : "");
    }
    const char *kept = VIEW_FORMAT(v, "%s)", form.items);
    free(form.items);
    return kept;
}

/* The tree keeps no span for the name of a `let`: it is the token after the keyword. */
static span name_of_let(const declaration *let) {
    const source *file = let->home->file;
    span whole = let->tree->where;
    source part = {.text = file->text + (whole.start - file->start),
                   .size = let->tree->child->where.start - whole.start,
                   .start = whole.start};
    scanner in;
    token name;
    scanner_open(&in, &part);
    scanner_next(&in, &name);
    scanner_next(&in, &name);
    scanner_close(&in);
    return name.where;
}

sense sense_of_declaration(view *v, declaration *of, const char *name) {
    static const sense_kind kinds[] = {
        [DECLARE_STRUCTURE] = SENSE_STRUCTURE, [DECLARE_PIECE] = SENSE_PIECE,
        [DECLARE_LAYOUT] = SENSE_LAYOUT,       [DECLARE_THEME] = SENSE_THEME,
        [DECLARE_FEATURE] = SENSE_STRUCTURE,   [DECLARE_BLOCK] = SENSE_BLOCK,
        [DECLARE_TARGET] = SENSE_STRUCTURE};
    const node *tree = of->tree, *parameters = tree_child(tree, NODE_PARAMETERS);
    sense made = {name,
                  SENSE_STRUCTURE,
                  RANK_EXPECTED,
                  .form = form_of(v, name, parameters),
                  .defined_at = of->where,
                  .quoted = tree->where,
                  .declared = of};
    if (tree->kind == NODE_LET) {
        made.kind = parameters ? SENSE_FUNCTION : SENSE_VARIABLE;
        made.defined_at = name_of_let(of);
    } else if (tree->kind == NODE_DECLARATION) {
        made.kind = kinds[tree->op];
    }
    if (tree->kind == NODE_COND || made.kind == SENSE_PIECE || made.kind == SENSE_LAYOUT ||
        declares(of, DECLARE_STRUCTURE))
        made.quoted.end = (parameters ? parameters : tree->child)->where.end;
    return made;
}

/* Whether a name is visible, and which one wins, is for the compiler to say. */
static void add_if_visible(view *v, const char *name, const declaration *meant, uint32_t wanted) {
    declaration *found = find_declaration(&v->c.files, v->home, name, (span){0});
    if (!found || (meant && found != meant))
        return;
    sense added = sense_of_declaration(v, found, name);
    added.rank = rank_of(added.kind, wanted);
    if (wanted == SENSE_BIT(SENSE_WORD) && added.kind != SENSE_VARIABLE)
        added.rank = RANK_UNFIT;
    add_sense(v, added);
}

static void add_module_names(view *v, const module *from, uint32_t wanted) {
    for (size_t slot = 0; slot < from->names.capacity; slot++) {
        const declaration *each = from->names.slots[slot] ? from->names.slots[slot]->pointer : NULL;
        if (!each)
            continue;
        add_if_visible(v, each->name, each, wanted);
        /* Every alias leads to the library's blocks too, but nobody wants them that way. */
        for (size_t i = 0; from != v->c.files.blocks && i < v->home->imports.count; i++) {
            const char *alias = v->home->imports.items[i].alias;
            if (alias)
                add_if_visible(v, VIEW_FORMAT(v, "%s.%s", alias, each->name), each, wanted);
        }
    }
}

static void add_built_ins(view *v, const builtin_spec *table, sense_kind kind, uint32_t wanted) {
    for (const builtin_spec *each = table; each->name; each++) {
        sense added = {each->name, kind, RANK_POSSIBLE, .form = each->form,
                       .summary = each->summary};
        bool fits_any = !strcmp(each->name, "none") || !strcmp(each->name, "nth");
        if (word_number("KEEP FLOOD", each->name) >= 0)
            added.rank = rank_of(SENSE_BLOCK, wanted);
        else if (wanted && !(wanted & (SENSE_BIT(SENSE_BUILT_IN) | SENSE_BIT(SENSE_BLOCK))))
            added.rank = fits_any ? RANK_POSSIBLE : RANK_UNFIT;
        add_sense(v, added);
    }
}

/* The name in the head of a declaration that the cursor is on. */
static void add_own_declaration(view *v) {
    const declaration_list *lists[] = {&v->c.files.structures, &v->c.files.features,
                                       &v->c.files.targets};
    for (size_t list = 0; list < COUNT_OF(lists); list++) {
        for (size_t i = 0; i < lists[list]->count; i++) {
            declaration *each = lists[list]->items[i];
            if (each->where.start == v->word.start)
                add_sense(v, sense_of_declaration(v, each, each->name));
        }
    }
}

void add_names(view *v, uint32_t wanted) {
    add_own_declaration(v);
    add_locals(v);
    for (size_t i = 0; i < v->c.files.modules.count; i++)
        add_module_names(v, v->c.files.modules.items[i], wanted);
    add_if_visible(v, view_step(v, v->path.cursor)->text, NULL, wanted);
    add_built_ins(v, builtin_names, SENSE_BUILT_IN, wanted);
    add_built_ins(v, builtin_functions, SENSE_FUNCTION, wanted);
}

void add_structures(view *v) {
    for (size_t i = 0; i < v->c.files.structures.count; i++) {
        declaration *each = v->c.files.structures.items[i];
        add_sense(v, sense_of_declaration(v, each, each->name));
    }
}

sense find_callee(view *v, size_t name) {
    const char *text = view_step(v, name)->text;
    for (size_t i = name; i; i--) {
        if (view_step(v, i)->text == text && is_local(v, i))
            return sense_of_local(v, i);
    }
    declaration *declared = find_declaration(&v->c.files, v->home, text, (span){0});
    if (declared)
        return sense_of_declaration(v, declared, text);
    const builtin_spec *built_in = find_builtin(builtin_functions, text);
    return built_in
               ? (sense){text, SENSE_FUNCTION, .form = built_in->form, .summary = built_in->summary}
               : (sense){0};
}

/* A built-in's form shows a named parameter with its default: `scale: 32`. */
static void add_named_in_form(view *v, const sense *callee) {
    const char *rest = callee->form, *word;
    for (size_t length; next_word(&rest, &word, &length);) {
        if (word[length - 1] == ':' && isdigit((unsigned char)*rest))
            add_sense(v, (sense){intern_bytes(&v->work, word, length - 1), SENSE_KEY, RANK_EXPECTED,
                                 ": ", callee->form, .summary = callee->summary});
    }
}

void add_parameters(view *v, const sense *callee) {
    if (!callee->defined_at.start)
        add_named_in_form(v, callee);
    const node *parameters =
        callee->declared ? tree_child(callee->declared->tree, NODE_PARAMETERS) : NULL;
    for (const node *each = parameters ? parameters->child : NULL; each; each = each->next) {
        span name = {each->where.start, each->where.start + (uint32_t)strlen(each->text)};
        add_sense(v, (sense){each->text, SENSE_KEY, RANK_EXPECTED, ": ", callee->form,
                             .defined_at = name, .quoted = callee->quoted});
    }
}

static void add_roles_of(view *v, declaration *theme, const char *separator) {
    FOR_CHILDREN (line, body_of(theme)) {
        for (const node *each = line->kind == NODE_BINDINGS ? line->child : NULL; each;
             each = each->next)
            add_sense(v, (sense){each->child->text, SENSE_ROLE, RANK_LOCAL, separator,
                                 VIEW_FORMAT(v, "role, as in %s", theme->name),
                                 .defined_at = each->child->where, .quoted = each->where,
                                 .declared = theme});
    }
}

void add_roles(view *v, const char *separator) {
    for (int built_in = 0; built_in < 2; built_in++) {
        for (size_t i = 0; i < v->c.files.modules.count; i++) {
            module *from = v->c.files.modules.items[i];
            FOR_CHILDREN (each, from->tree) {
                if (from->file->built_in != built_in || each->kind != NODE_DECLARATION ||
                    each->op != DECLARE_THEME)
                    continue;
                const char *name = each->child->text;
                declaration *theme = map_find(&from->names, name, strlen(name))->pointer;
                if (theme->tree == each)
                    add_roles_of(v, theme, separator);
            }
        }
    }
    add_sense(v, (sense){"empty", SENSE_ROLE, RANK_LOCAL, separator, "$empty",
                         .summary = "AIR, unless a theme makes it FLOOD or KEEP."});
}
