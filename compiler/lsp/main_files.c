/* Finds the programs that open files belong to. */
#include "compiler/lsp/main_files.h"

#include <dirent.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "compiler/check/modules.h"
#include "compiler/support/files.h"

enum {
    FOLDERS_SEARCHED = 3,
    MAX_MAIN_FILE = 1 << 20 /* larger ones are converted builds, which are slow to rule out */
};

typedef struct {
    editor *user;
    map seen;  /* files and folders */
    map sizes; /* for each document, how many files its best program has so far */
} survey;

static bool is_new(survey *search, const char *path) {
    return !map_put(&search->seen, path, strlen(path))->number++;
}

static void try_main_file(survey *search, const char *path) {
    workspace work = {0};
    compile_options options = editor_options(search->user, &path, 1);
    program_files files = {.work = &work, .options = &options};
    load_file(&files, path, (span){0});
    for (size_t i = 0; files.structures.count && i < files.modules.count; i++) {
        const source *file = files.modules.items[i]->file;
        document *member = file->built_in ? NULL : document_at_path(search->user, file->path);
        size_t *best = member ? &map_put(&search->sizes, &member, sizeof member)->number : NULL;
        if (best && (!*best || files.modules.count < *best || !i)) {
            *best = files.modules.count;
            free(member->main_file);
            member->main_file = i ? copy_of_text(path) : NULL;
        }
    }
    program_files_free(&files);
    workspace_free(&work);
}

static bool may_import(const char *path) {
    struct stat status;
    buffer text = {0};
    bool found = !stat(path, &status) && S_ISREG(status.st_mode) &&
                 read_file(path, MAX_MAIN_FILE, &text) && strstr(text.items, "import");
    free(text.items);
    return found;
}

static int is_source(const struct dirent *entry) {
    const char *dot = strrchr(entry->d_name, '.');
    return *entry->d_name != '.' && dot && !strcmp(dot, ".struct");
}

static void try_folder(survey *search, const char *folder) {
    struct dirent **entries;
    int count = is_new(search, folder) ? scandir(folder, &entries, is_source, alphasort) : -1;
    for (int i = 0; i < count; i++) {
        buffer path = {0};
        buffer_format(&path, "%s/%s", folder, entries[i]->d_name);
        if (is_new(search, path.items) && may_import(path.items))
            try_main_file(search, path.items);
        free(path.items);
        free(entries[i]);
    }
    if (count >= 0)
        free(entries);
}

static void try_folders_around(survey *search, const document *file) {
    char *folder = copy_of_text(file->path), *slash;
    for (int i = 0; i < FOLDERS_SEARCHED && (slash = strrchr(folder, '/')); i++) {
        *slash = '\0';
        try_folder(search, folder);
    }
    free(folder);
}

void find_main_files(editor *user) {
    survey search = {.user = user};
    for (size_t i = 0; i < user->open.count; i++) {
        free(user->open.items[i]->main_file);
        user->open.items[i]->main_file = NULL;
    }
    for (size_t i = 0; i < user->open.count; i++) {
        if (is_new(&search, user->open.items[i]->path))
            try_main_file(&search, user->open.items[i]->path);
    }
    for (size_t i = 0; i < user->open.count; i++) {
        const document *each = user->open.items[i];
        if (each->main_file || !map_find(&search.sizes, &each, sizeof each))
            try_folders_around(&search, each);
    }
    map_free(&search.seen);
    map_free(&search.sizes);
}
