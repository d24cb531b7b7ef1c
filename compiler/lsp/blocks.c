/* The senses that have to do with blocks: their states, engines' names, and legends' characters. */
#include <stdlib.h>
#include <string.h>

#include "compiler/lsp/view.h"
#include "compiler/support/utf8.h"

enum {
    MAX_LISTED_VALUES = 32
};

/* The blocks that something may stand for, found by following names and roles. */
typedef struct {
    view *v;
    VECTOR(const block_type *) types;
    map followed; /* declarations, and the names of roles */
    int depth;
} block_search;

static void follow_expression(block_search *search, module *home, const node *expression);

static bool is_new(block_search *search, const void *thing) {
    return !map_put(&search->followed, &thing, sizeof thing)->number++;
}

static void follow_declaration(block_search *search, declaration *named) {
    if (!named || !is_new(search, named))
        return;
    if (declares(named, DECLARE_BLOCK)) {
        const block_type *type = declared_type(&search->v->c, named);
        VECTOR_PUSH(search->types, type);
    } else if (named->tree->kind == NODE_LET) {
        follow_expression(search, named->home, named->tree);
    }
}

static void follow_role(block_search *search, const char *role) {
    const program_files *files = &search->v->c.files;
    for (size_t i = is_new(search, role) ? files->modules.count : 0; i--;) {
        FOR_CHILDREN (theme, files->modules.items[i]->tree) {
            if (theme->kind != NODE_DECLARATION || theme->op != DECLARE_THEME)
                continue;
            FOR_CHILDREN (line, tree_child(theme, NODE_BODY)) {
                FOR_CHILDREN (each, line) {
                    if (each->kind == NODE_BINDING && each->child->text == role)
                        follow_expression(search, files->modules.items[i], each->child->next);
                }
            }
        }
    }
}

static void follow_expression(block_search *search, module *home, const node *expression) {
    if (search->depth++ < MAX_NESTING) {
        if (expression->kind == NODE_ROLE)
            follow_role(search, expression->text);
        else if (expression->kind == NODE_NAME)
            follow_declaration(
                search, find_declaration(&search->v->c.files, home, expression->text, (span){0}));
        FOR_CHILDREN (part, expression)
            follow_expression(search, home, part);
    }
    search->depth--;
}

/* Where nothing is known, as of a parameter, it may be any block of the library. */
static block_search search_blocks(view *v, size_t opener) {
    block_search search = {.v = v};
    const step *subject = view_step(v, opener - 1);
    if (subject->kind == TOKEN_STRING) {
        const block_type *type = native_type(&v->c, subject->text);
        VECTOR_PUSH(search.types, type);
    } else if (subject->kind == TOKEN_ROLE) {
        follow_role(&search, subject->text);
    } else if (subject->kind == TOKEN_NAME) {
        follow_declaration(&search, find_callee(v, opener - 1).declared);
    }
    const map *library = &v->c.files.blocks->names;
    for (size_t i = search.types.count ? 0 : library->capacity; i--;)
        follow_declaration(&search, library->slots[i] ? library->slots[i]->pointer : NULL);
    map_free(&search.followed);
    return search;
}

static const char *form_of_state(view *v, const state_spec *state) {
    buffer form = {0};
    buffer_format(&form, "%s = ", state->key);
    for (size_t i = 0; i < state->count && i <= MAX_LISTED_VALUES; i++)
        buffer_format(&form, i ? " | %s" : "%s", i < MAX_LISTED_VALUES ? state->values[i] : "...");
    const char *kept = arena_text(&v->work.pool, form.items, form.count);
    free(form.items);
    return kept;
}

void add_states(view *v, size_t opener) {
    block_search found = search_blocks(v, opener);
    size_t first = v->senses.count;
    for (size_t i = 0; i < found.types.count; i++) {
        const block_type *type = found.types.items[i];
        for (size_t k = 0; k < type->state_count; k++)
            add_sense(v, (sense){type->states[k].key, SENSE_KEY, RANK_EXPECTED, "=",
                                 form_of_state(v, &type->states[k]),
                                 .summary = "A state. Its first value is the default."});
    }
    for (size_t at = v->path.cursor; (at = sibling_before(&v->path, at, TOKEN_KEY));) {
        for (size_t i = first; i < v->senses.count; i++) {
            if (!strcmp(v->senses.items[i].name, view_step(v, at)->text))
                v->senses.items[i].rank = RANK_UNFIT;
        }
    }
    free(found.types.items);
}

void add_state_values(view *v, size_t opener, const char *key) {
    block_search found = search_blocks(v, opener);
    for (size_t i = 0; i < found.types.count; i++) {
        const state_spec *state = find_state(found.types.items[i], key);
        const char *form = state ? form_of_state(v, state) : NULL;
        for (size_t k = 0; state && k < state->count; k++)
            add_sense(v, (sense){state->values[k], SENSE_WORD, RANK_EXPECTED, .form = form});
    }
    free(found.types.items);
}

void add_portable_blocks(view *v, const char *separator) {
    size_t first = v->senses.count;
    add_names(v, SENSE_BIT(SENSE_BLOCK));
    for (sense *each = v->senses.items + first; each < v->senses.items + v->senses.count; each++) {
        each->rank = each->kind == SENSE_BLOCK ? RANK_POSSIBLE : RANK_UNFIT;
        each->separator = separator;
    }
}

void add_native_blocks(view *v) {
    /* The name ends where its states begin. */
    v->word.end = v->word.start + (uint32_t)strcspn(view_text(v, v->word), "[");
    /* This loads the library's targets, and with them the names that they mention. */
    native_type(&v->c, "air");
    const map *described = &v->c.files.natives, *mentioned = &v->c.native_likes;
    for (size_t i = 0; i < described->capacity; i++) {
        if (described->slots[i])
            add_sense(
                v, sense_of_declaration(v, described->slots[i]->pointer, described->slots[i]->key));
    }
    for (size_t i = 0; i < mentioned->capacity; i++) {
        const map_entry *each = mentioned->slots[i];
        if (each && strchr(each->key, ':'))
            add_sense(v, (sense){each->key, SENSE_BLOCK, RANK_EXPECTED,
                                 .form = VIEW_FORMAT(v, "like: %s", (char *)each->pointer)});
    }
}

static const node *binding_in(const node *owner, const char *key) {
    const node *body = tree_child(owner, NODE_BODY);
    for (const node *line = body ? body->child : NULL; line; line = line->next) {
        FOR_CHILDREN (each, line) {
            if (each->kind == NODE_BINDING && !strcmp(each->child->text, key))
                return each;
        }
    }
    return NULL;
}

/* As when layers are drawn: the nearest legend wins; in one body, the last before the layer, else
 * the first after it. */
static const node *character_below(const node *parent, uint32_t offset, const char *character) {
    const node *found = NULL;
    FOR_CHILDREN (each, parent) {
        const node *inner = each->where.start <= offset && offset < each->where.end
                                ? character_below(each, offset, character)
                                : NULL;
        if (inner)
            return inner;
        const node *own = is_verb(each, VERB_LEGEND) ? binding_in(each, character) : NULL;
        if (own && (!found || each->where.start < offset || parent->kind == NODE_FILE))
            found = own;
    }
    return found;
}

void add_legend_character(view *v) {
    if (v->offset < v->word.start || v->offset >= v->word.end)
        return;
    const char *rest = view_text(v, (span){v->offset, v->word.end});
    const char *row = view_text(v, v->word), *before = row + (v->offset - v->word.start);
    bool is_escaped = false;
    for (const char *at = before; at > row && at[-1] == '\\'; at--)
        is_escaped = !is_escaped;
    size_t escape = !is_escaped && *rest == '\\' && rest[1];
    uint32_t code;
    size_t size = utf8_decode(rest + escape, rest + strlen(rest), &code);
    const char *character = arena_text(&v->work.pool, rest + escape, size);
    v->word = (span){v->offset, v->offset + (uint32_t)(escape + size)};

    const node *found = character_below(v->home->tree, v->offset, character);
    for (size_t i = 0; i < v->home->imports.count && !found; i++) {
        if (!v->home->imports.items[i].alias)
            found = character_below(v->home->imports.items[i].target->tree, 0, character);
    }
    if (found)
        add_sense(v, (sense){view_text(v, v->word), SENSE_WORD, RANK_UNFIT,
                             .defined_at = found->child->where, .quoted = found->where});
}

void describe_block(view *v, declaration *of, buffer *markdown) {
    const block_type *type = declared_type(&v->c, of);
    buffer facts = {0};
    for (size_t i = 0; i < type->state_count; i++)
        buffer_format(&facts, "%s[%s]", facts.count ? "\n" : "",
                      form_of_state(v, &type->states[i]));
    native_type(&v->c, "air");
    for (size_t i = 0; i < v->c.files.targets.count; i++) {
        const declaration *target = v->c.files.targets.items[i];
        const node *mapping = binding_in(target->tree, of->name);
        if (mapping)
            buffer_format(&facts, "%starget %s { %s }", facts.count ? "\n" : "", target->name,
                          view_text(v, mapping->where));
    }
    if (facts.count)
        append_code(markdown, facts.items);
    free(facts.items);
}
