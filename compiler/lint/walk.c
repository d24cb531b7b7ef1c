/* Goes through the user's files with their names in scope. It finds the names that nothing uses,
 * and reports the verdicts on places whose fate does not hang on an argument or a theme: a piece
 * that is written for many callers is not at fault for what these callers leave out. */
#include <stdlib.h>
#include <string.h>

#include "compiler/lint/linter.h"

enum {
    MOST_EXPLAINED = 100
};

typedef struct {
    const node *declared; /* a LET, PARAMETER or FOR */
    bool used;
    bool varies; /* with a parameter, a role or a tag */
} local;

typedef struct {
    linter *lint;
    VECTOR(local) locals;
    const char *within; /* the name of the declaration */
    const module *home;
    bool in_target; /* where a binding's key is a block, not a role */
    bool cell_varies, layout_varies;
    map names, roles; /* that are used, by interned pointer; a private name with its module */
    map varying_lets; /* at the top of a file */
} walker;

static bool walk(walker *w, const node *part);

static map_entry *use_of(walker *w, const char *name, const module *home) {
    const void *key[] = {name, *name == '_' ? home : NULL};
    return map_put(&w->names, key, sizeof key);
}

static bool walk_name(walker *w, const node *name) {
    bool of_cell = w->cell_varies && !name->text[1] && strchr("xyz", *name->text);
    for (size_t i = w->locals.count; i--;) {
        local *each = &w->locals.items[i];
        if (each->declared->text == name->text) {
            each->used = true;
            return each->varies || of_cell;
        }
    }
    const char *dot = strrchr(name->text, '.');
    const char *plain = dot ? intern(w->lint->work, dot + 1) : name->text;
    if (dot || plain != w->within)
        use_of(w, plain, w->home)->number = true;
    return of_cell || !strcmp(plain, "tagged") || map_find(&w->varying_lets, &plain, sizeof plain);
}

static span name_span(walker *w, const node *declared) {
    const source *file = w->home->file;
    const char *text = file->text + (declared->where.start - file->start);
    const char *name =
        declared->kind == NODE_LET ? strstr(text + strlen("let"), declared->text) : text;
    uint32_t start = declared->where.start + (uint32_t)(name - text);
    return (span){start, start + (uint32_t)strlen(declared->text)};
}

static void leave_scope(walker *w, size_t outer_count) {
    for (size_t i = outer_count; i < w->locals.count; i++) {
        const node *declared = w->locals.items[i].declared;
        if (w->locals.items[i].used || declared->kind == NODE_FOR || *declared->text == '_')
            continue;
        diagnostic *found =
            WARN(w->lint->work, RULE_UNUSED_NAME, name_span(w, declared), "%s'%s' is never used",
                 declared->kind == NODE_LET ? "" : "the parameter ", declared->text);
        report_help(w->lint->work, found, "remove it, or start its name with '_'");
    }
    w->locals.count = outer_count;
}

static bool walk_children(walker *w, const node *parent, const node *skipped) {
    bool varies = false;
    FOR_CHILDREN (child, parent)
        varies |= child != skipped && walk(w, child);
    return varies;
}

static void walk_body(walker *w, const node *body) {
    size_t outer_count = w->locals.count;
    FOR_CHILDREN (statement, body) {
        bool varies = walk(w, statement);
        if (statement->kind == NODE_LET)
            VECTOR_PUSH(w->locals, (local){statement, .varies = varies});
        w->layout_varies |= varies && statement->kind == NODE_PROPERTIES;
    }
    check_duplicate_cells(w->lint, body);
    leave_scope(w, outer_count);
}

static bool walk_arms(walker *w, const node *choice) {
    bool varies = false;
    FOR_CHILDREN (arm, choice) {
        const node *item = arm->op & ARM_WEIGHTED ? arm->child->next : arm->child;
        bool odds_vary = walk_children(w, arm, item);
        if (odds_vary)
            excuse(w->lint, arm);
        varies |= walk(w, item) || odds_vary;
    }
    return varies;
}

static void walk_slot(walker *w, const node *slot) {
    const node *options = find_pair(slot, "options");
    bool has_arms = options && options->kind == NODE_CHOICE;
    FOR_CHILDREN (part, slot) {
        if (has_arms && part->child == options)
            walk_arms(w, options);
        else if (part->kind != NODE_SUBJECT || part->child->kind != NODE_NAME)
            walk(w, part);
    }
    if (!report_dead_slot(w->lint, slot) && has_arms)
        report_dead_arms(w->lint, options);
}

static void walk_verb(walker *w, const node *verb) {
    verb_id id = find_verb(verb->text);
    if (id == VERB_SLOT) {
        walk_slot(w, verb);
        return;
    }
    /* The cells of a legend are those of any layer. */
    w->cell_varies = id == VERB_LEGEND;
    bool varies = walk_children(w, verb, NULL);
    w->cell_varies = false;
    if (id == VERB_LAYER)
        check_rows(w->lint, verb);
    if (id >= VERB_ROOM && !varies && !w->layout_varies)
        report_dead_room(w->lint, verb);
}

static void walk_entry(walker *w, const node *entry) {
    const node *x = entry->child->next, *y = x->next, *z = y->next;
    w->cell_varies = walk(w, x);
    w->cell_varies |= walk(w, z);
    w->cell_varies |= walk(w, y);
    walk(w, entry->child);
    if (z->next)
        walk(w, z->next);
    w->cell_varies = false;
}

static void walk_loop(walker *w, const node *loop) {
    const node *body = tree_child(loop, NODE_BODY);
    bool varies = walk_children(w, loop, body);
    VECTOR_PUSH(w->locals, (local){loop, .varies = varies});
    walk_body(w, body);
    w->locals.count--;
}

/* A declaration or a let. */
static bool walk_definition(walker *w, const node *defined) {
    size_t outer_count = w->locals.count;
    bool varies = walk_children(w, defined, defined->kind == NODE_LET ? NULL : defined->child);
    leave_scope(w, outer_count);
    return varies;
}

/* Returns whether its value may differ from one caller to the next. */
static bool walk(walker *w, const node *part) {
    bool varies = false;
    switch (part->kind) {
    case NODE_NAME:
    case NODE_CALL:
        varies = walk_name(w, part);
        return walk_children(w, part, NULL) || varies;
    case NODE_ROLE:
        map_put(&w->roles, &part->text, sizeof part->text);
        return true;
    case NODE_CHOICE:
        varies = walk_arms(w, part);
        report_dead_arms(w->lint, part);
        return varies;
    case NODE_PARAMETER:
        walk_children(w, part, NULL);
        VECTOR_PUSH(w->locals, (local){part, .varies = true});
        return false;
    case NODE_LET:
    case NODE_DECLARATION:
        return walk_definition(w, part);
    case NODE_BINDING:
        return walk_children(w, part, w->in_target ? NULL : part->child);
    case NODE_BODY:
        walk_body(w, part);
        return false;
    case NODE_FOR:
        walk_loop(w, part);
        return false;
    case NODE_ENTRY:
        walk_entry(w, part);
        return false;
    case NODE_VERB:
        walk_verb(w, part);
        return false;
    default:
        return walk_children(w, part, NULL);
    }
}

/* Returns whether there is any. */
static bool note_roles(walker *w, const node *part) {
    bool found =
        part->kind == NODE_ROLE || (part->kind == NODE_CALL && !strcmp(part->text, "tagged"));
    if (part->kind == NODE_ROLE)
        map_put(&w->roles, &part->text, sizeof part->text);
    FOR_CHILDREN (child, part)
        found |= note_roles(w, child);
    return found;
}

static void check_roles(walker *w, const node *theme) {
    FOR_CHILDREN (line, tree_child(theme, NODE_BODY)) {
        for (const node *each = line->kind == NODE_BINDINGS ? line->child : NULL; each;
             each = each->next) {
            const node *role = each->child;
            if (map_find(&w->roles, &role->text, sizeof role->text))
                continue;
            suggestion nearest = {.word = role->text};
            bool explains = w->lint->work->diagnostics.count < MOST_EXPLAINED;
            for (size_t i = 0; explains && i < w->roles.capacity; i++) {
                if (w->roles.slots[i])
                    suggestion_offer(&nearest, *(const char **)w->roles.slots[i]->key);
            }
            report_suggestion(w->lint->work,
                              WARN(w->lint->work, RULE_UNUSED_NAME, role->where,
                                   "nothing draws the role '$%s'", role->text),
                              &nearest);
        }
    }
}

/* Without a structure the program is a library, and its public names are for others to use. */
static void check_top_names(walker *w, const program_files *files) {
    bool is_library = !files->structures.count;
    FOR_CHILDREN (each, w->home->tree) {
        bool is_let = each->kind == NODE_LET;
        if (!is_let && (each->kind != NODE_DECLARATION || each->child->kind != NODE_NAME ||
                        each->op == DECLARE_STRUCTURE || each->op == DECLARE_FEATURE ||
                        each->op == DECLARE_TARGET))
            continue;
        const char *name = is_let ? each->text : each->child->text;
        if (!use_of(w, name, w->home)->number && (*name == '_' || !is_library))
            WARN(w->lint->work, RULE_UNUSED_NAME, is_let ? name_span(w, each) : each->child->where,
                 "%s%s%s'%s' is never used", is_let ? "" : "the ",
                 is_let ? "" : declaration_spelling(each->op), is_let ? "" : " ", name);
        else if (!is_let && each->op == DECLARE_THEME && !is_library)
            check_roles(w, each);
    }
    for (size_t i = 0; i < files->features.count && !is_library; i++) {
        const declaration *feature = files->features.items[i];
        if (feature->home == w->home && !feature->used)
            WARN(w->lint->work, RULE_UNUSED_NAME, feature->where,
                 "the feature '%s' is never used: no zone has its tag", feature->name);
    }
}

static bool was_given(const compile_options *options, const module *file) {
    for (size_t i = 0; i < options->file_count; i++) {
        if (!strcmp(options->files[i], file->file->path))
            return true;
    }
    return false;
}

/* Not the library's, nor one that the compiler wrote for a voxel file. */
static bool is_users(const program_files *files, const module *file) {
    for (size_t i = 0; i < files->by_path.capacity; i++) {
        if (files->by_path.slots[i] && files->by_path.slots[i]->pointer == file)
            return !file->file->built_in;
    }
    return false;
}

void walk_files(linter *lint, checker *c) {
    const program_files *files = &c->files;
    walker w = {.lint = lint};
    VECTOR(const module *) users = {0};
    for (size_t i = 0; i < files->modules.count; i++) {
        const module *file = files->modules.items[i];
        if (is_users(files, file))
            VECTOR_PUSH(users, file);
        FOR_CHILDREN (each, file->tree) {
            if ((each->kind == NODE_LET || file->file->built_in) && note_roles(&w, each) &&
                each->kind == NODE_LET)
                map_put(&w.varying_lets, &each->text, sizeof each->text);
        }
    }
    for (size_t i = 0; i < users.count; i++) {
        w.home = users.items[i];
        FOR_CHILDREN (each, w.home->tree) {
            bool named = each->kind == NODE_DECLARATION && each->op != DECLARE_STRUCTURE &&
                         each->op != DECLARE_FEATURE;
            w.within = named ? each->child->text : each->kind == NODE_LET ? each->text : NULL;
            w.in_target = named && each->op == DECLARE_TARGET;
            w.layout_varies = false;
            walk(&w, each);
        }
    }
    for (size_t i = 0; i < users.count; i++) {
        w.home = users.items[i];
        if (lint->job->blames_imports || was_given(files->options, w.home))
            check_top_names(&w, files);
    }
    free(users.items);
    free(w.locals.items);
    map_free(&w.names);
    map_free(&w.roles);
    map_free(&w.varying_lets);
}
