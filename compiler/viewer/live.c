/* Files are watched by path, with stat, so it does not matter how an editor saves them. */
#include "compiler/viewer/live.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>
#include <zlib.h>

#include "compiler/scene/box.h"
#include "compiler/support/files.h"

/* Times are in nanoseconds. */
enum {
    SECOND = 1000000000,
    CLOCK_TICK = SECOND / 100, /* file times may lag by this much */
    SAVING_TIME = SECOND / 40, /* from an editor's first step of a save to its last */
    RETRY_TIME = SECOND / 2,
    MAX_BYTECODE_SIZE = 1 << 30
};

static int64_t nanoseconds(struct timespec time) {
    return (int64_t)((uint64_t)time.tv_sec * SECOND + time.tv_nsec);
}

static int64_t now(void) {
    struct timespec time;
    clock_gettime(CLOCK_REALTIME, &time);
    return nanoseconds(time);
}

static file_stamp stamp_of(const char *path) {
    struct stat status;
    if (stat(path, &status))
        return (file_stamp){0};
    return (file_stamp){(int64_t)status.st_dev, (int64_t)status.st_ino, status.st_size,
                        nanoseconds(status.st_mtim), nanoseconds(status.st_ctim)};
}

static void watch(live_program *live, const char *path) {
    char *copy = strdup(path);
    if (!copy)
        out_of_memory();
    VECTOR_PUSH(live->files, (watched_file){copy, stamp_of(path)});
}

static void forget_files(live_program *live) {
    for (size_t i = 0; i < live->files.count; i++)
        free(live->files.items[i].path);
    live->files.count = 0;
}

static bool files_changed(const live_program *live) {
    for (size_t i = 0; i < live->files.count; i++) {
        file_stamp stamp = stamp_of(live->files.items[i].path);
        if (memcmp(&stamp, &live->files.items[i].stamp, sizeof stamp) != 0)
            return true;
    }
    return false;
}

static void add_to_version(live_program *live, const void *bytes, size_t size) {
    if (size)
        live->version = crc32_z(live->version, bytes, size);
}

static bool read_program(live_program *live, buffer *bytecode, gallery *pieces, FILE *messages) {
    const char *path = live->options.files[0];
    if (live->is_bytecode) {
        if (read_file(path, MAX_BYTECODE_SIZE, bytecode))
            return true;
        fprintf(messages, "cannot read '%s': %s\n", path, strerror(errno));
        return false;
    }
    workspace work = {0};
    bool compiled = compile_with_gallery(&work, live->options, bytecode, pieces);
    print_diagnostics(&work, messages);
    for (size_t i = 0; i < work.sources.count; i++) {
        const source *file = work.sources.items[i];
        if (file->built_in)
            continue;
        watch(live, file->path);
        add_to_version(live, file->text, file->size);
    }
    workspace_free(&work);
    return compiled;
}

static bool read_height_map(live_program *live, FILE *messages) {
    terrain ground = live->ground;
    ground.pixels = NULL;
    stvm_error error;
    bool loaded = terrain_load_image(&ground, live->height_map, &error);
    watch(live, live->height_map);
    if (!loaded) {
        fprintf(messages, "cannot read '%s': %s\n", live->height_map, error.message);
        terrain_free(&ground);
        return false;
    }
    terrain_free(&live->ground);
    live->ground = ground;
    add_to_version(live, ground.pixels,
                   (size_t)ground.image_width * ground.image_depth * sizeof *ground.pixels);
    return true;
}

static bool load(live_program *live, FILE *messages) {
    buffer bytecode = {0};
    gallery pieces = {0};
    stvm_program *program = NULL;
    stvm_error error;
    if (read_program(live, &bytecode, &pieces, messages) &&
        (!live->height_map || read_height_map(live, messages)) &&
        stvm_load(bytecode.items, bytecode.count, NULL, &program, &error))
        fprintf(messages, "cannot load '%s': %s\n", live->options.files[0], error.message);
    add_to_version(live, bytecode.items, bytecode.count);
    free(bytecode.items);
    if (!program) {
        gallery_free(&pieces);
        return false;
    }
    stvm_unload(live->program);
    gallery_free(&live->pieces);
    live->program = program;
    live->pieces = pieces;
    return true;
}

/* An error may be for want of a file whose path is not known, such as an import. And a file that
 * changed during the build has a stamp that is newer than what was read. */
static int64_t next_recheck(const live_program *live, int64_t start) {
    int64_t end = now();
    for (size_t i = 0; i < live->files.count; i++) {
        int64_t changed = live->files.items[i].stamp.changed;
        if (changed >= start - CLOCK_TICK && changed <= end)
            return end;
    }
    return live->failed ? end + larger(RETRY_TIME, 10 * (end - start)) : 0;
}

static void build(live_program *live) {
    int64_t start = now();
    uint32_t before = live->version;
    /* Another server on this port may have had the same files on another terrain. */
    live->version = (uint32_t)getpid();
    forget_files(live);
    free(live->messages);
    size_t size;
    FILE *messages = open_memstream(&live->messages, &size);
    if (!messages)
        out_of_memory();
    live->failed = !load(live, messages);
    if (fclose(messages))
        out_of_memory();
    for (size_t i = 0; i < live->options.file_count; i++)
        watch(live, live->options.files[i]);
    add_to_version(live, live->messages, size);
    live->recheck_at = next_recheck(live, start);
    if (live->version != before)
        fputs(live->messages, stderr);
}

void live_refresh(live_program *live) {
    bool changed = files_changed(live);
    if (changed)
        nanosleep(&(struct timespec){.tv_nsec = SAVING_TIME}, NULL);
    if (changed || !live->messages || (live->recheck_at && now() >= live->recheck_at))
        build(live);
}

void live_free(live_program *live) {
    forget_files(live);
    free(live->files.items);
    free(live->messages);
    stvm_unload(live->program);
    gallery_free(&live->pieces);
    terrain_free(&live->ground);
}
