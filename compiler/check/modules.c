/* Loads files once each, however they are reached, and looks names up through their imports. */
#include "compiler/check/modules.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "compiler/syntax/library.h"
#include "runtime/base/arithmetic.h"

static const char extension[] = ".struct";

void number_subtree(node *tree, uint32_t site) {
    tree->site = site;
    uint32_t place = 0;
    for (node *child = tree->child; child; child = child->next)
        number_subtree(child, hash_pair(site, place++));
}

void number_sites(declaration *d) {
    if (!d->numbered)
        number_subtree(d->tree, hash_text(d->name));
    d->numbered = true;
}

static void report_twice(workspace *work, const declaration *again, const declaration *first) {
    diagnostic *error = report(work, SEVERITY_ERROR, "duplicate-name", again->where,
                               "'%s' is declared twice", again->name);
    report_note(work, error, first->where, "it was first declared here");
}

static declaration *new_declaration(program_files *files, module *home, node *tree,
                                    const char *name, span where) {
    declaration *made = ARENA_NEW(&files->work->pool, declaration);
    *made = (declaration){.name = name, .tree = tree, .where = where, .home = home};
    return made;
}

static void add_name(program_files *files, declaration *added) {
    map_entry *entry = map_put(&added->home->names, added->name, strlen(added->name));
    if (entry->pointer)
        report_twice(files->work, added, entry->pointer);
    else
        entry->pointer = added;
}

static void add_native(program_files *files, declaration *added) {
    map_entry *entry = map_put(&files->natives, added->name, strlen(added->name));
    const declaration *earlier = entry->pointer;
    if (!earlier || earlier->home->file->built_in)
        entry->pointer = added;
    else if (!added->home->file->built_in && !tree_equal(added->tree, earlier->tree))
        report_twice(files->work, added, earlier);
}

static void declare(program_files *files, module *home, node *tree) {
    const node *name = tree->child;
    declaration *added = new_declaration(files, home, tree, name->text, name->where);
    if (tree->op == DECLARE_STRUCTURE)
        VECTOR_PUSH(files->structures, added);
    else if (tree->op == DECLARE_FEATURE)
        VECTOR_PUSH(files->features, added);
    else if (tree->op == DECLARE_TARGET)
        VECTOR_PUSH(files->targets, added);
    else if (tree->op == DECLARE_BLOCK && name->kind == NODE_STRING)
        add_native(files, added);
    else
        add_name(files, added);
    if (tree->op == DECLARE_THEME)
        VECTOR_PUSH(files->themes, added);
    if (tree->op == DECLARE_PIECE || tree->op == DECLARE_LAYOUT)
        VECTOR_PUSH(files->pieces, added);
}

static void declare_bare_rule(program_files *files, module *home, node *tree, int number) {
    workspace *work = files->work;
    const char *slash = strrchr(home->file->path, '/'),
               *stem = slash ? slash + 1 : home->file->path;
    const char *dot = strrchr(stem, '.');
    int length = (int)(dot && dot > stem ? (size_t)(dot - stem) : strlen(stem));
    const char *name =
        arena_format(&work->pool, number > 1 ? "%.*s_%d" : "%.*s", length, stem, number);
    span keyword = {tree->where.start, tree->where.start + (uint32_t)strlen("COND")};
    declaration *added = new_declaration(files, home, tree, intern(work, name), keyword);
    VECTOR_PUSH(files->structures, added);
}

static module *add_module(program_files *files, map_entry *slot, const source *file) {
    module *added = slot->pointer = ARENA_NEW(&files->work->pool, module);
    added->file = file;
    added->tree = parse_source(files->work, file);
    VECTOR_PUSH(files->modules, added);
    int bare_rules = 0;
    for (node *each = added->tree->child; each; each = each->next) {
        if (each->kind == NODE_DECLARATION) {
            declare(files, added, each);
        } else if (each->kind == NODE_LET) {
            add_name(files, new_declaration(files, added, each, each->text, each->where));
        } else if (each->kind == NODE_COND) {
            declare_bare_rule(files, added, each, ++bare_rules);
        } else if (each->kind == NODE_VERB) {
            number_subtree(each, hash_text("legend"));
            VECTOR_PUSH(added->legends, each);
        }
    }
    return added;
}

static source *supplied_source(const workspace *work, const char *path) {
    for (size_t i = 0; i < work->sources.count; i++) {
        if (!work->sources.items[i]->built_in && !strcmp(work->sources.items[i]->path, path))
            return work->sources.items[i];
    }
    return NULL;
}

static const buffer *unsaved_text(const program_files *files, const char *path) {
    const compile_options *options = files->options;
    return options->unsaved_text ? options->unsaved_text(options->editor, path) : NULL;
}

static module *open_file(program_files *files, const char *path, span wanted_at) {
    char *real = realpath(path, NULL);
    map_entry *slot = map_put(&files->by_path, real ? real : path, strlen(real ? real : path));
    free(real);
    if (slot->pointer)
        return slot->pointer;
    const source *file = supplied_source(files->work, path);
    const buffer *unsaved = file ? NULL : unsaved_text(files, path);
    if (!file)
        file = unsaved ? source_from_text(files->work, path, unsaved->items, unsaved->count)
                       : source_from_file(files->work, path, wanted_at);
    return file ? add_module(files, slot, file) : NULL;
}

static module *open_library(program_files *files, const char *name) {
    for (size_t i = 0; i < library_file_count; i++) {
        const library_file *each = &library_files[i];
        if (strcmp(each->name, name) != 0)
            continue;
        map_entry *slot = map_put(&files->by_path, name, strlen(name) + 1);
        if (slot->pointer)
            return slot->pointer;
        const char *path = arena_format(&files->work->pool, "%s%s", name, extension);
        source *file = source_from_text(files->work, path, each->text, each->size);
        if (!file)
            return NULL;
        file->built_in = true;
        return add_module(files, slot, file);
    }
    return NULL;
}

const char *path_beside(workspace *work, const source *from, const char *name) {
    const char *slash = strrchr(from->path, '/');
    int folder = slash && *name != '/' ? (int)(slash - from->path + 1) : 0;
    char *path = arena_format(&work->pool, "%.*s%s", folder, from->path, name);
    for (char *at = strchr(path + folder, '\\'); at; at = strchr(at, '\\'))
        *at = '/';
    return path;
}

static module *open_import(program_files *files, const module *from, const node *import_line) {
    workspace *work = files->work;
    const char *name = import_line->text, *dot = strrchr(name, '.');
    if (dot && !strcmp(dot, extension))
        name = arena_text(&work->pool, name, (size_t)(dot - name));
    module *library = open_library(files, name);
    if (library)
        return library;
    const char *file_name = arena_format(&work->pool, "%s%s", name, extension);
    const char *beside = path_beside(work, from->file, file_name), *path = beside;
    for (size_t i = 0;; i++) {
        if (supplied_source(work, path) || unsaved_text(files, path) || !access(path, F_OK))
            return open_file(files, path, import_line->where);
        if (i == files->options->include_count)
            break;
        path = arena_format(&work->pool, "%s/%s", files->options->include_folders[i], file_name);
    }
    diagnostic *error = report(work, SEVERITY_ERROR, "import", import_line->where,
                               "cannot find '%s'", import_line->text);
    suggestion nearest = {.word = name};
    for (size_t i = 0; i < library_file_count; i++)
        suggestion_offer(&nearest, library_files[i].name);
    if (!report_suggestion(work, error, &nearest))
        report_help(work, error, "there is no file %s; -I DIR adds a folder to look in", beside);
    return NULL;
}

/* In a loop, since the list grows: a long chain of imports must not recurse. */
static void follow_imports(program_files *files, size_t first) {
    for (size_t i = first; i < files->modules.count; i++) {
        module *from = files->modules.items[i];
        FOR_CHILDREN (each, from->tree) {
            module *target = each->kind == NODE_IMPORT ? open_import(files, from, each) : NULL;
            if (target)
                VECTOR_PUSH(from->imports,
                            (import){target, each->child ? each->child->text : NULL, each});
        }
    }
}

module *load_file(program_files *files, const char *path, span wanted_at) {
    size_t first = files->modules.count;
    module *loaded = open_file(files, path, wanted_at);
    follow_imports(files, first);
    return loaded;
}

module *load_library(program_files *files, const char *name) {
    size_t first = files->modules.count;
    module *loaded = open_library(files, name);
    follow_imports(files, first);
    return loaded;
}

module *load_generated(program_files *files, const source *file) {
    return add_module(files, &(map_entry){0}, file);
}

static int by_name(const void *a, const void *b) {
    const declaration *first = *(declaration *const *)a, *second = *(declaration *const *)b;
    int order = strcmp(first->name, second->name);
    return order ? order : first->where.start < second->where.start ? -1 : 1;
}

static void sort_by_name(workspace *work, declaration_list *list, bool across_files) {
    if (list->count)
        qsort(list->items, list->count, sizeof *list->items, by_name);
    for (size_t i = 0; i < list->count; i++) {
        const declaration *before = i ? list->items[i - 1] : NULL;
        list->items[i]->index = (int32_t)i;
        if (before && before->name == list->items[i]->name &&
            (across_files || before->home == list->items[i]->home))
            report_twice(work, list->items[i], before);
    }
}

void load_program(program_files *files) {
    for (size_t i = 0; i < files->options->file_count; i++)
        load_file(files, files->options->files[i], (span){0});
    files->blocks = load_library(files, "std/blocks");
    sort_by_name(files->work, &files->structures, true);
    sort_by_name(files->work, &files->features, false);
}

void program_files_free(program_files *files) {
    for (size_t i = 0; i < files->modules.count; i++) {
        module *each = files->modules.items[i];
        map_free(&each->names);
        free(each->imports.items);
        free(each->legends.items);
    }
    free(files->modules.items);
    free(files->structures.items);
    free(files->features.items);
    free(files->targets.items);
    free(files->pieces.items);
    free(files->themes.items);
    map_free(&files->by_path);
    map_free(&files->natives);
}

static declaration *own_name(const module *in, const char *name) {
    const map_entry *entry = map_find(&in->names, name, strlen(name));
    return entry ? entry->pointer : NULL;
}

typedef VECTOR(module *) module_list;

/* Adds the files that those from `first` on import without an alias, and that are not yet listed.
 */
static void list_imports(program_files *files, module_list *list, size_t first) {
    for (size_t i = first, end = list->count; i < end; i++) {
        for (size_t k = 0; k < list->items[i]->imports.count; k++) {
import each = list->items[i]->imports.items[k];
            if (!each.alias && each.target->search != files->searches) {
                each.target->search = files->searches;
                VECTOR_PUSH(*list, each.target);
            }
        }
    }
}

static module_list start_search(program_files *files, module *from) {
    module_list list = {0};
    from->search = ++files->searches;
    VECTOR_PUSH(list, from);
    return list;
}

/* The nearest import wins and, among equally near ones, the user's over the library's. */
static declaration *imported_name(program_files *files, module *from, const char *name,
                                  span where) {
    if (!from->imports.count || *name == '_')
        return NULL;
    module_list list = start_search(files, from);
    declaration *found = NULL;
    for (size_t first = 0; !found && first < list.count;) {
        size_t next = list.count;
        list_imports(files, &list, first);
        for (size_t i = first = next; i < list.count; i++) {
            declaration *other = own_name(list.items[i], name);
            if (other && found && other->home->file->built_in == found->home->file->built_in) {
                diagnostic *error = report(files->work, SEVERITY_ERROR, "ambiguous-name", where,
                                           "two imported files declare '%s'", name);
                report_note(files->work, error, found->where, "one is here");
                report_note(files->work, error, other->where, "the other is here");
                report_help(files->work, error,
                            "import one of them under a name: import \"x\" as x");
            }
            if (other && (!found || found->home->file->built_in))
                found = other;
        }
    }
    free(list.items);
    return found;
}

declaration *find_declaration(program_files *files, module *from, const char *name, span where) {
    const char *dot = strchr(name, '.');
    for (size_t i = 0; dot && i < from->imports.count; i++) {
import each = from->imports.items[i];
        size_t length = (size_t)(dot - name);
        if (each.alias && !strncmp(each.alias, name, length) && !each.alias[length])
            return dot[1] == '_' ? NULL : find_declaration(files, each.target, dot + 1, where);
    }
    declaration *found = own_name(from, name);
    found = found ? found : imported_name(files, from, name, where);
    return found || *name == '_' ? found : own_name(files->blocks, name);
}

declaration *find_structure(const program_files *files, const char *name) {
    const char *dot = strrchr(name, '.');
    for (size_t i = 0; i < files->structures.count; i++) {
        if (!strcmp(files->structures.items[i]->name, dot ? dot + 1 : name))
            return files->structures.items[i];
    }
    return NULL;
}

static void suggest_names(workspace *work, const module *in, const char *alias,
                          suggestion *nearest) {
    FOR_CHILDREN (each, in->tree) {
        const char *name = each->kind == NODE_LET           ? each->text
                           : each->kind == NODE_DECLARATION ? each->child->text
                                                            : NULL;
        if (name && own_name(in, name))
            suggestion_offer(nearest,
                             alias ? arena_format(&work->pool, "%s.%s", alias, name) : name);
    }
}

void suggest_declarations(program_files *files, module *from, suggestion *nearest) {
    module_list list = start_search(files, from);
    for (size_t first = 0, next; first < list.count; first = next) {
        next = list.count;
        list_imports(files, &list, first);
    }
    for (size_t i = 0; i < list.count; i++)
        suggest_names(files->work, list.items[i], NULL, nearest);
    free(list.items);
    for (size_t i = 0; i < from->imports.count; i++) {
        if (from->imports.items[i].alias)
            suggest_names(files->work, from->imports.items[i].target, from->imports.items[i].alias,
                          nearest);
    }
    suggest_names(files->work, files->blocks, NULL, nearest);
}
