/* What the current setting gives: roles from its themes, and its tags. */
#include <string.h>

#include "compiler/check/catalog.h"

static const theme_stack *stacked(checker *c, const theme_stack *outer, declaration *theme) {
    const theme_stack pushed = {theme, outer};
    return (const theme_stack *)map_put(&c->theme_stacks, &pushed, sizeof pushed)->key;
}

static const theme_stack *without(checker *c, const theme_stack *stack, const declaration *theme) {
    if (!stack || stack->theme == theme)
        return stack ? stack->outer : NULL;
    return stacked(c, without(c, stack->outer, theme), stack->theme);
}

/* A theme further out adds nothing once it is pushed again, and recursion must not pile them up. */
const theme_stack *push_theme(checker *c, const theme_stack *outer, declaration *theme) {
    return stacked(c, without(c, outer, theme), theme);
}

/* NULL if it has none, or after an error. */
static declaration *base_of(checker *c, declaration *theme) {
    const node *base = find_pair(body_of(theme), "base");
    scope in = top_scope(c, theme);
    const value *v = base ? evaluate(c, &in, base) : NULL;
    if (v && v->kind != VALUE_THEME)
        mismatch(c, base->where, "one theme", v);
    return v && v->kind == VALUE_THEME ? (declaration *)v->subject : NULL;
}

/* The role's value in this theme itself, or NULL. */
static const value *own_role(checker *c, declaration *theme, const char *role,
                             suggestion *nearest) {
    const void *key[] = {theme, role};
    map_entry *entry = map_put(&c->roles, key, sizeof key);
    if (entry->pointer)
        return entry->pointer;
    scope in = top_scope(c, theme);
    FOR_CHILDREN (line, body_of(theme)) {
        if (line->kind == NODE_LET)
            in = with_let(c, in, line);
        for (const node *each = line->kind == NODE_BINDINGS ? line->child : NULL; each;
             each = each->next) {
            if (nearest)
                suggestion_offer(nearest, each->child->text);
            if (each->child->text != role)
                continue;
            bool outer_used = c->used_setting;
            c->used_setting = false;
            const value *found = evaluate(c, &in, each->child->next);
            entry->pointer = c->used_setting ? NULL : (void *)found;
            c->used_setting |= outer_used;
            c->keeps++;
            return found;
        }
    }
    return NULL;
}

static const value *find_role(checker *c, const char *role, suggestion *nearest) {
    for (const theme_stack *each = c->setting.themes; each; each = each->outer) {
        int depth = 0;
        for (declaration *theme = each->theme; theme; theme = base_of(c, theme)) {
            const value *found = own_role(c, theme, role, nearest);
            if (found)
                return found;
            if (++depth > MAX_NESTING) {
                fail(c, "cycle", theme->where, "the theme '%s' is its own base", theme->name);
                return &error_value;
            }
        }
    }
    return NULL;
}

const declaration *theme_with(checker *c, const char *role) {
    for (size_t i = 0; i < c->files.themes.count; i++) {
        FOR_CHILDREN (line, body_of(c->files.themes.items[i])) {
            for (const node *each = line->kind == NODE_BINDINGS ? line->child : NULL; each;
                 each = each->next) {
                if (each->child->text == role)
                    return c->files.themes.items[i];
            }
        }
    }
    return NULL;
}

static const value *unfilled(checker *c, const value *role) {
    if (!strcmp(role->text, "empty"))
        return value_of_block(c, library_block(c, "AIR", role->where));
    if (c->setting.on_trial)
        return &error_value;
    const theme_stack *themes = c->setting.themes;
    diagnostic *error =
        fail(c, "unfilled-role", role->where, "no theme fills the role '$%s'", role->text);
    suggestion nearest = {.word = role->text};
    find_role(c, role->text, &nearest);
    if (themes)
        report_note(c->work, error, themes->theme->where, "the theme in force is '%s'",
                    themes->theme->name);
    const declaration *filler = theme_with(c, role->text);
    if (report_suggestion(c->work, error, &nearest))
        return &error_value;
    if (filler)
        report_help(c->work, error,
                    "'theme: %s' would fill it; a choice of themes needs an arm that always holds",
                    filler->name);
    else if (!themes)
        report_help(c->work, error,
                    "declare 'theme plain { %s = STONE }' and give the structure 'theme: plain'",
                    role->text);
    return &error_value;
}

const value *resolve_role(checker *c, const value *v) {
    const value *first = v;
    for (int depth = 0; v->kind == VALUE_ROLE; depth++) {
        if (depth > MAX_NESTING || c->descents > MAX_DESCENTS - MAX_NESTING ||
            !descend(c, v->where)) {
            if (!c->halted)
                fail(c, "cycle", first->where, "the role '$%s' is defined in terms of itself",
                     first->text);
            c->halted = true;
            return &error_value;
        }
        const value *found = find_role(c, v->text, NULL);
        c->descents--;
        c->used_setting = true;
        v = found ? found : unfilled(c, v);
    }
    return v;
}

bool has_tag(const setting *in, const char *tag) {
    size_t length = strlen(tag);
    for (const char *each = in->tags; each && *each; each = strchr(each, '\n') + 1) {
        if (!strncmp(each, tag, length) && each[length] == '\n')
            return true;
    }
    return false;
}
