/* Keeps the text of open files, and turns the compiler's spans into the editor's locations. */
#include "compiler/lsp/documents.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "compiler/support/files.h"
#include "compiler/support/utf8.h"
#include "compiler/syntax/library.h"

/* Named for the library's content, so that several versions of structc can share the cache. */
static char *find_library_folder(void) {
    const char *cache = getenv("XDG_CACHE_HOME"), *home = getenv("HOME");
    bool has_cache = cache && *cache == '/';
    if (!has_cache && !(home && *home == '/'))
        return NULL;
    uint32_t hash = 0;
    for (size_t i = 0; i < library_file_count; i++)
        hash = hash * 31 + hash_bytes(library_files[i].text, library_files[i].size);
    buffer folder = {0};
    buffer_format(&folder, "%s%s/structc/library-%08x", has_cache ? cache : home,
                  has_cache ? "" : "/.cache", hash);
    return folder.items;
}

void editor_open(editor *user, const compile_options *settings) {
    *user = (editor){.settings = *settings, .library_folder = find_library_folder()};
}

void editor_close(editor *user) {
    while (user->open.count)
        close_document(user, user->open.items[0]);
    free(user->open.items);
    free(user->library_folder);
}

char *identity_of(const char *path) {
    char *real = realpath(path, NULL);
    const char *slash = strrchr(path, '/');
    if (real || !slash)
        return real ? real : copy_of_text(path);
    buffer made = {0};
    buffer_append(&made, path, (size_t)(slash - path));
    real = realpath(made.items, NULL);
    made.count = 0;
    buffer_format(&made, "%s%s", real ? real : "", real ? slash : path);
    free(real);
    return made.items;
}

document *document_at_uri(const editor *user, const char *uri) {
    for (size_t i = 0; i < user->open.count; i++) {
        if (!strcmp(user->open.items[i]->uri, uri))
            return user->open.items[i];
    }
    return NULL;
}

document *document_at_path(const editor *user, const char *path) {
    char *identity = identity_of(path);
    document *found = NULL;
    for (size_t i = 0; i < user->open.count; i++) {
        document *each = user->open.items[i];
        if (!strcmp(each->path, path) || (!found && !strcmp(each->identity, identity)))
            found = each;
    }
    free(identity);
    return found;
}

document *open_document(editor *user, const char *uri) {
    document *opened = document_at_uri(user, uri);
    if (opened)
        return opened;
    opened = must_calloc(1, sizeof *opened);
    opened->uri = copy_of_text(uri);
    opened->path = path_of_uri(uri);
    opened->identity = identity_of(opened->path);
    buffer_text(&opened->text, "");
    VECTOR_PUSH(user->open, opened);
    return opened;
}

void close_document(editor *user, document *closed) {
    size_t kept = 0;
    for (size_t i = 0; i < user->open.count; i++) {
        if (user->open.items[i] != closed)
            user->open.items[kept++] = user->open.items[i];
    }
    user->open.count = kept;
    free(closed->uri);
    free(closed->path);
    free(closed->identity);
    free(closed->main_file);
    free(closed->text.items);
    free(closed);
}

static void apply_change(buffer *text, json_object *change) {
    size_t start = 0, end = text->count;
    position first, last;
    if (range_field(change, &first, &last)) {
        start = offset_of_position(text->items, text->count, first);
        end = offset_of_position(text->items, text->count, last);
    }
    json_object *added = field(change, "text", json_type_string);
    size_t size = (size_t)json_object_get_string_len(added), rest = text->count - end;
    text->count = start + size + rest;
    VECTOR_RESERVE(*text, text->count + 1);
    memmove(text->items + start + size, text->items + end, rest + 1);
    memcpy(text->items + start, json_object_get_string(added), size);
}

bool change_document(document *changed, json_object *changes) {
    if (!changes)
        return false;
    size_t count = json_object_array_length(changes);
    for (size_t i = 0; i < count; i++) {
        json_object *change = json_object_array_get_idx(changes, i);
        position start, end;
        if (!text_field(change, "text") ||
            (json_object_object_get(change, "range") && !range_field(change, &start, &end)))
            return false;
    }
    for (size_t i = 0; i < count; i++)
        apply_change(&changed->text, json_object_array_get_idx(changes, i));
    changed->edited = true;
    return true;
}

bool is_library_copy(const editor *user, const document *file) {
    char *folder = user->library_folder ? realpath(user->library_folder, NULL) : NULL;
    bool inside = folder && !strncmp(file->identity, folder, strlen(folder));
    free(folder);
    return inside;
}

static const buffer *unsaved_text(const void *user, const char *path) {
    const document *open = document_at_path(user, path);
    return open ? &open->text : NULL;
}

compile_options editor_options(const editor *user, const char *const *files, size_t file_count) {
    compile_options options = user->settings;
    options.files = files;
    options.file_count = file_count;
    options.unsaved_text = unsaved_text;
    options.editor = user;
    return options;
}

position position_in_editor(const editor *user, workspace *work, uint32_t offset) {
    location at = locate_offset(work, offset);
    if (!at.file)
        return (position){0};
    /* An editor hides the byte order mark of a file that it loads, but counts one that it sent. */
    bool counts_mark = at.line == 1 && at.file->line_starts.items[0] && offset > at.file->start &&
                       document_at_path(user, at.file->path);
    size_t character = at.column - 1 + at.pairs + counts_mark;
    return (position){at.line - 1, (int64_t)character};
}

json_object *range_in_editor(const editor *user, workspace *work, span where) {
    return range_json(position_in_editor(user, work, where.start),
                      position_in_editor(user, work, where.end));
}

static bool has_text(const char *path, const source *file) {
    buffer found = {0};
    bool same = read_file(path, file->size, &found) && !strcmp(found.items, file->text);
    free(found.items);
    return same;
}

static bool write_copy(char *path, const source *file) {
    for (char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        mkdir(path, S_IRWXU);
        *slash = '/';
    }
    remove(path);
    return write_file(path, file->text, file->size) && !chmod(path, S_IRUSR);
}

/* A link keeps its name, as that is what the user knows the file by, unless dots obscure it. */
static char *shown_path(const editor *user, const source *file) {
    if (!file->built_in)
        return *file->path == '/' && !strstr(file->path, "./") ? copy_of_text(file->path)
                                                               : identity_of(file->path);
    if (!user->library_folder)
        return NULL;
    buffer path = {0};
    buffer_format(&path, "%s/%s", user->library_folder, file->path);
    if (has_text(path.items, file) || write_copy(path.items, file))
        return path.items;
    free(path.items);
    return NULL;
}

json_object *uri_in_editor(const editor *user, const source *file) {
    const document *open = file->built_in ? NULL : document_at_path(user, file->path);
    if (open)
        return text_json(open->uri);
    char *path = shown_path(user, file), *uri = path ? uri_of_path(path) : NULL;
    json_object *made = text_json(uri);
    free(path);
    free(uri);
    return made;
}

json_object *location_in_editor(const editor *user, workspace *work, span where) {
    const source *file = locate_offset(work, where.start).file;
    json_object *uri = file ? uri_in_editor(user, file) : NULL;
    return uri ? OBJECT({"uri", uri}, {"range", range_in_editor(user, work, where)}) : NULL;
}
