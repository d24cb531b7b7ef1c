/* Finds out what a path holds, and hands it to the importer for that. */
#include "compiler/formats/import.h"

#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "compiler/fmt/format.h"
#include "compiler/formats/packs/importers.h"
#include "compiler/formats/source/build.h"
#include "compiler/formats/voxel/formats.h"

static bool is_folder(const char *path) {
    struct stat status;
    return !stat(path, &status) && S_ISDIR(status.st_mode);
}

static const char *real_path(arena *pool, const char *path) {
    char *real = realpath(path, NULL);
    const char *copy = arena_format(pool, "%s", real ? real : path);
    free(real);
    return copy;
}

static char *last_part(arena *pool, const char *path) {
    char *copy = arena_format(pool, "%s", is_folder(path) ? real_path(pool, path) : path);
    return arena_format(pool, "%s", basename(copy));
}

static const char *without_extension(arena *pool, const char *path) {
    const char *dot = strrchr(path, '.');
    return dot && dot > path ? arena_text(pool, path, dot - path) : path;
}

const char *import_title(arena *pool, const char *path) {
    const char *name = last_part(pool, path);
    return is_folder(path) ? name : without_extension(pool, name);
}

static void import_voxel_file(source_writer *out, const char *path, const char *title) {
    voxel_grid grid = {0};
    if (load_grid(out, path, &grid))
        put_build(out, &grid, title);
    grid_free(&grid);
}

static bool import_voxel_files(pack *folder) {
    bool found = false;
    for (size_t i = 0; i < folder->files.count && pack_is_sound(folder); i++) {
        const pack_file *file = folder->files.items[i];
        if (voxel_format_of(file->path)) {
            put_comment(folder->out, "%s", file->relative);
            import_voxel_file(folder->out, file->path,
                              import_title(&folder->out->pool, file->path));
            found = true;
        }
    }
    return found;
}

/* Verbatim, a folder is just its voxel files. */
static void import_folder(pack *folder, const char *path) {
    if (!pack_open(folder, path, NULL))
        return;
    bool found = false;
    if (!folder->out->verbatim) {
        found |= import_jigsaw_pack(folder);
        found |= import_lost_cities(folder);
        found = found || import_tiles(folder, NULL);
    }
    if (!found && !import_voxel_files(folder) && pack_is_sound(folder)) {
        folder->out->file = path;
        refuse_input(folder->out, "it holds no data pack, Lost Cities assets, tile palette, "
                                  "blueprint or voxel file");
    }
}

/* The templates lie beside the file, or one or two folders up, and only they are listed. */
static void import_yaml_file(pack *folder, const char *path) {
    source_writer *out = folder->out;
    const char *real = real_path(&out->pool, path), *relative = last_part(&out->pool, path);
    char *root = arena_format(&out->pool, "%s", real);
    for (int up = 0; up < 3 && *real == '/' && strrchr(root, '/') > root; up++) {
        *strrchr(root, '/') = '\0';
        if (is_folder(arena_format(&out->pool, "%s/templates", root))) {
            if (!pack_open(folder, root, "templates"))
                return;
            relative = real + strlen(root) + 1;
            break;
        }
    }
    pack_file *file = pack_find(folder, relative);
    if (!import_tiles(folder, file ? file : pack_add(folder, path, relative)) &&
        pack_is_sound(folder)) {
        out->file = path;
        refuse_input(out, "it has neither a palette's 'tiles' nor a blueprint's 'variants'");
    }
}

bool import_path(workspace *work, const char *path, bool verbatim, buffer *text) {
    source_writer out = {.work = work, .file = path, .verbatim = verbatim};
    pack folder = {.out = &out};
    put_comment(&out, "Imported from %s.", last_part(&out.pool, path));
    put_gap(&out);
    if (is_folder(path))
        import_folder(&folder, path);
    else if (is_yaml(path))
        import_yaml_file(&folder, path);
    else
        import_voxel_file(&out, path, import_title(&out.pool, path));
    pack_free(&folder);

    const source *written =
        work->error_count ? NULL : source_from_text(work, path, out.text.items, out.text.count);
    writer_free(&out);
    return written && format_source(work, written, text);
}
