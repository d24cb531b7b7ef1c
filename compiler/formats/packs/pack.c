/* Lists a folder, and parses its files on demand. */
#include "compiler/formats/packs/pack.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

#include "compiler/support/files.h"
#include "compiler/support/utf8.h"

/* The user may name a pack, a mod's whole source tree, or a folder inside `data`. */
static const char *resource_in(const char *real_path) {
    static const char *const kinds[] = {"/worldgen/", "/structure/", "/structures/", "/tags/",
                                        "/lostcities/"};
    const char *found = NULL;
    for (const char *at = real_path; (at = strstr(at, "/data/")); at += 5) {
        const char *kind = strchr(at + 6, '/');
        for (size_t i = 0; kind && i < COUNT_OF(kinds); i++)
            if (!strncmp(kind, kinds[i], strlen(kinds[i])))
                found = at + 6;
    }
    return found;
}

pack_file *pack_add(pack *folder, const char *path, const char *relative) {
    pack_file *file = ARENA_NEW(&folder->out->pool, pack_file);
    *file = (pack_file){.path = path, .relative = relative};
    VECTOR_PUSH(folder->files, file);
    map_put(&folder->by_relative, relative, strlen(relative))->pointer = file;
    return file;
}

static void add_listed(pack *folder, const char *path, const char *relative) {
    pack_file *file = pack_add(folder, path, relative);
    const char *resource =
        resource_in(arena_format(&folder->out->pool, "%s/%s", folder->real_root, relative));
    if (!resource)
        return;
    map_entry *first = map_put(&folder->by_resource, resource, strlen(resource));
    if (first->pointer) {
        put_note(folder->out, "where two files have the same id, the first by path is taken");
    } else {
        first->pointer = file;
        file->resource = resource;
    }
}

static bool is_file_inside(const pack *folder, const char *link) {
    char *real = realpath(link, NULL);
    size_t length = strlen(folder->real_root);
    struct stat status;
    bool inside = real && !strncmp(real, folder->real_root, length) && real[length] == '/' &&
                  !stat(real, &status) && S_ISREG(status.st_mode);
    free(real);
    return inside;
}

/* macOS leaves its own copies of files in archives. */
static int is_wanted(const struct dirent *entry) {
    return *entry->d_name != '.' && strcmp(entry->d_name, "__MACOSX") != 0;
}

static int by_bytes(const struct dirent **left, const struct dirent **right) {
    return strcmp((*left)->d_name, (*right)->d_name);
}

static bool list_folder(pack *folder, const char *path, const char *relative, int depth);

static bool list_entry(pack *folder, const char *parent, const char *within, const char *name,
                       int depth) {
    source_writer *out = folder->out;
    const char *slash = parent[strlen(parent) - 1] == '/' ? "" : "/";
    const char *path = arena_format(&out->pool, "%s%s%s", parent, slash, name);
    const char *relative = arena_format(&out->pool, "%s%s%s", within, *within ? "/" : "", name);
    struct stat status;
    out->file = path;
    if (++folder->entry_count > PACK_MAX_FILES)
        return refuse_input(out, "the folder is past the limit of 100,000 files");
    if (lstat(path, &status))
        return refuse_input(out, "%s", strerror(errno));
    if (S_ISDIR(status.st_mode))
        return list_folder(folder, path, relative, depth + 1);
    if (S_ISREG(status.st_mode) || is_file_inside(folder, path))
        add_listed(folder, path, relative);
    else
        put_note(out, "'%s' is not a file inside the folder, and is not read", relative);
    return true;
}

static bool list_folder(pack *folder, const char *path, const char *relative, int depth) {
    if (depth > PACK_MAX_DEPTH)
        return refuse_input(folder->out, "it is past the limit of 32 folders within each other");
    struct dirent **entries;
    int count = scandir(path, &entries, is_wanted, by_bytes);
    if (count < 0)
        return refuse_input(folder->out, "%s", strerror(errno));
    bool listed = true;
    for (int i = 0; i < count; i++) {
        listed = listed && list_entry(folder, path, relative, entries[i]->d_name, depth);
        free(entries[i]);
    }
    free(entries);
    return listed;
}

bool pack_open(pack *folder, const char *root, const char *part) {
    folder->out->file = root;
    char *real = realpath(root, NULL);
    if (!real)
        return refuse_input(folder->out, "%s", strerror(errno));
    folder->real_root = arena_format(&folder->out->pool, "%s", real);
    free(real);
    return part ? list_entry(folder, root, "", part, 0) : list_folder(folder, root, "", 0);
}

void pack_free(pack *folder) {
    for (size_t i = 0; i < folder->files.count; i++)
        json_object_put(folder->files.items[i]->document);
    free(folder->files.items);
    map_free(&folder->by_relative);
    map_free(&folder->by_resource);
}

bool pack_is_sound(pack *folder) {
    source_writer *out = folder->out;
    if (!out->work->error_count && out->text.count >> 20 >= PACK_MAX_SOURCE_MEGABYTES)
        refuse_input(out, "the source would pass the limit of %d MB", PACK_MAX_SOURCE_MEGABYTES);
    return !out->work->error_count;
}

static pack_file *look_up(const map *files, const char *key) {
    const map_entry *found = map_find(files, key, strlen(key));
    return found ? found->pointer : NULL;
}

pack_file *pack_find(const pack *folder, const char *relative) {
    return look_up(&folder->by_relative, relative);
}

const char *id_path(const char *id) {
    const char *colon = strchr(id, ':');
    return colon ? colon + 1 : id;
}

pack_file *pack_resource(pack *folder, const char *kind, const char *id, const char *extension) {
    return look_up(&folder->by_resource,
                   arena_format(&folder->out->pool, "%.*s/%s/%s%s", (int)strcspn(id, ":"), id, kind,
                                id_path(id), extension));
}

const char *resource_id(pack *folder, const pack_file *file, const char *kind,
                        const char *extension) {
    const char *slash = file->resource ? strchr(file->resource, '/') : NULL;
    if (!slash || strncmp(slash + 1, kind, strlen(kind)) != 0 || slash[1 + strlen(kind)] != '/')
        return NULL;
    const char *path = slash + strlen(kind) + 2, *dot = strrchr(path, '.');
    if (!dot || strcmp(dot, extension) != 0)
        return NULL;
    return arena_format(&folder->out->pool, "%.*s:%.*s", (int)(slash - file->resource),
                        file->resource, (int)(dot - path), path);
}

bool is_yaml(const char *path) {
    const char *dot = strrchr(path, '.');
    return dot && (!strcasecmp(dot, ".yml") || !strcasecmp(dot, ".yaml"));
}

/* As the game does, json-c lets comments pass. */
static json_object *parse_json(source_writer *out, const source *file) {
    size_t start = utf8_bom_size(file->text, file->size);
    json_tokener *tokener = json_tokener_new_ex(PACK_MAX_DEPTH);
    json_object *document =
        json_tokener_parse_ex(tokener, file->text + start, (int)(file->size - start + 1));
    size_t end = start + json_tokener_get_parse_end(tokener);
    enum json_tokener_error error = json_tokener_get_error(tokener);
    json_tokener_free(tokener);
    if (!error && end >= file->size)
        return document;
    json_object_put(document);
    uint32_t at = file->start + (end < file->size ? end : file->size);
    report(out->work, SEVERITY_ERROR, "unreadable-file", (span){at, at}, "this is not JSON: %s",
           memchr(file->text, 0, file->size) ? "it has NUL bytes; save it as UTF-8"
           : error                           ? json_tokener_error_desc(error)
                                             : "text follows its end");
    return NULL;
}

static json_object *parse_file(source_writer *out, const char *path) {
    buffer text = {0};
    bool found = read_file(path, (size_t)PACK_MAX_TEXT_MEGABYTES << 20, &text);
    if (!found && errno == EFBIG)
        refuse_input(out, "it is larger than the limit of %d MB", PACK_MAX_TEXT_MEGABYTES);
    else if (!found)
        refuse_input(out, "%s", strerror(errno));
    const source *file = found ? source_from_text(out->work, path, text.items, text.count) : NULL;
    free(text.items);
    if (!file)
        return NULL;
    size_t errors = out->work->error_count;
    json_object *document = is_yaml(path) ? parse_yaml(out, file) : parse_json(out, file);
    if (json_object_is_type(document, json_type_object))
        return document;
    if (out->work->error_count == errors)
        refuse_input(out, "it should hold keys with values");
    json_object_put(document);
    return NULL;
}

json_object *pack_document(pack *folder, pack_file *file) {
    folder->out->file = file->path;
    if (!file->is_parsed)
        file->document = parse_file(folder->out, file->path);
    file->is_parsed = true;
    return file->document;
}
