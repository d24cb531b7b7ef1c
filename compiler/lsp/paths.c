/* The senses of a string that names a file: an import, or the subject of `voxels`. */
#include <dirent.h>
#include <string.h>
#include <sys/stat.h>

#include "compiler/lsp/view.h"
#include "compiler/syntax/library.h"

/* `typed` is the part of the string up to its last slash. */
static void add_folder(view *v, const char *folder, const char *typed, bool of_imports) {
    DIR *listing = opendir(folder);
    for (const struct dirent *entry; listing && (entry = readdir(listing));) {
        const char *name = entry->d_name, *dot = strrchr(name, '.');
        const char *path = VIEW_FORMAT(v, "%s/%s", folder, name);
        bool is_source = dot && !strcmp(dot, ".struct");
        struct stat status;
        if (*name == '.' || strpbrk(name, "\"\\\r\n") || stat(path, &status) ||
            document_at_path(v->asked->user, path) == v->asked->file)
            continue;
        int length = (int)(is_source ? (size_t)(dot - name) : strlen(name));
        if (S_ISDIR(status.st_mode))
            add_sense(
                v, (sense){VIEW_FORMAT(v, "%s%s/", typed, name), SENSE_FOLDER, .rank = RANK_LOCAL});
        else if (is_source == of_imports)
            add_sense(v,
                      (sense){VIEW_FORMAT(v, "%s%.*s", typed, length, name), .kind = SENSE_FILE});
    }
    if (listing)
        closedir(listing);
}

/* The comment that a file opens with. */
static span opening_of(const source *file) {
    const char *end = file->text;
    while (!strncmp(end, "//", 2) && strchr(end, '\n'))
        end = strchr(end, '\n') + 1;
    return (span){file->start, file->start + (uint32_t)(end - file->text)};
}

static void add_imported_file(view *v) {
    for (size_t i = 0; i < v->home->imports.count; i++) {
        span line = v->home->imports.items[i].line->where;
        const source *file = v->home->imports.items[i].target->file;
        if (line.start <= v->word.start && v->word.end <= line.end)
            add_sense(v, (sense){view_text(v, v->word), SENSE_FILE, RANK_UNFIT,
                                 .defined_at = {file->start, file->start},
                                 .quoted = opening_of(file)});
    }
}

void add_paths(view *v, bool of_imports) {
    const char *typed =
        v->offset > v->word.start ? view_text(v, (span){v->word.start, v->offset}) : "";
    const char *slash = strrchr(typed, '/');
    typed = arena_text(&v->work.pool, typed, slash ? (size_t)(slash - typed + 1) : 0);
    if (of_imports)
        add_imported_file(v);
    add_folder(v, path_beside(&v->work, v->home->file, VIEW_FORMAT(v, "%s.", typed)), typed,
               of_imports);
    for (size_t i = 0; of_imports && i < v->options.include_count; i++)
        add_folder(v, VIEW_FORMAT(v, "%s/%s", v->options.include_folders[i], typed), typed, true);
    for (size_t i = 0; of_imports && i < library_file_count; i++) {
        if (!strncmp(library_files[i].name, typed, strlen(typed)))
            add_sense(v, (sense){library_files[i].name, SENSE_FILE, RANK_POSSIBLE,
                                 .form = "the built-in library"});
    }
}
