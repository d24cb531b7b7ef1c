/* The workspace's names and source files, and the way from an offset to a line and column. */
#include "compiler/support/workspace.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "compiler/support/files.h"
#include "compiler/support/utf8.h"

enum {
    MAX_SOURCE_MEGABYTES = 512,
    MAX_SOURCE_BYTES = MAX_SOURCE_MEGABYTES << 20
};

void workspace_free(workspace *work) {
    for (size_t i = 0; i < work->sources.count; i++) {
        free((char *)work->sources.items[i]->text);
        free(work->sources.items[i]->line_starts.items);
    }
    free(work->sources.items);
    free(work->diagnostics.items);
    map_free(&work->names);
    map_free(&work->reported);
    arena_free(&work->pool);
    *work = (workspace){0};
}

const char *intern_bytes(workspace *work, const char *text, size_t length) {
    return map_put(&work->names, text, length)->key;
}

const char *intern(workspace *work, const char *text) {
    return intern_bytes(work, text, strlen(text));
}

static void report_too_large(workspace *work, const char *path, span where) {
    report(work, SEVERITY_ERROR, "file-too-large", where,
           "'%s' is larger than the limit of %d MB for a source file", path, MAX_SOURCE_MEGABYTES);
}

/* Takes over the buffer. */
static source *add_source(workspace *work, const char *path, buffer text, span wanted_at) {
    const source *last = work->sources.count ? work->sources.items[work->sources.count - 1] : NULL;
    /* The end of each file has an offset of its own. */
    uint32_t start = last ? last->start + last->size + 1 : 1;
    if (text.count >= UINT32_MAX - start) {
        report(work, SEVERITY_ERROR, "file-too-large", wanted_at,
               "with '%s', the source files together pass the limit of 4 GB", path);
        free(text.items);
        return NULL;
    }
    source *file = ARENA_NEW(&work->pool, source);
    *file = (source){intern(work, path), text.items, (uint32_t)text.count, .start = start};
    VECTOR_PUSH(work->sources, file);
    return file;
}

source *source_from_text(workspace *work, const char *path, const char *text, size_t size) {
    if (size > MAX_SOURCE_BYTES) {
        report_too_large(work, path, (span){0});
        return NULL;
    }
    buffer copy = {0};
    buffer_append(&copy, text, size);
    return add_source(work, path, copy, (span){0});
}

source *source_from_file(workspace *work, const char *path, span wanted_at) {
    if (wanted_at.start && is_stream(path)) {
        report(work, SEVERITY_ERROR, "unreadable-file", wanted_at,
               "cannot read '%s': it is a pipe or a device, not a file", path);
        return NULL;
    }
    buffer text = {0};
    if (read_file(path, MAX_SOURCE_BYTES, &text))
        return add_source(work, path, text, wanted_at);
    if (errno == EFBIG)
        report_too_large(work, path, wanted_at);
    else
        report(work, SEVERITY_ERROR, "unreadable-file", wanted_at, "cannot read '%s': %s", path,
               errno == EISDIR ? "it is a folder, not a file" : strerror(errno));
    free(text.items);
    return NULL;
}

static source *source_at(const workspace *work, uint32_t offset) {
    size_t low = 0, high = work->sources.count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        source *file = work->sources.items[middle];
        if (offset < file->start)
            high = middle;
        else if (offset - file->start > file->size)
            low = middle + 1;
        else
            return file;
    }
    return NULL;
}

static void find_line_starts(source *file) {
    VECTOR_PUSH(file->line_starts, (uint32_t)utf8_bom_size(file->text, file->size));
    for (uint32_t i = 0; i < file->size; i++)
        if (file->text[i] == '\n' || (file->text[i] == '\r' && file->text[i + 1] != '\n'))
            VECTOR_PUSH(file->line_starts, i + 1);
}

/* Moves the last place located, forwards or backwards along its line. */
static void count_to(source *file, uint32_t offset) {
    bool forwards = offset >= file->last_offset;
    const char *text = file->text + (forwards ? file->last_offset : offset);
    const char *end = file->text + (forwards ? offset : file->last_offset);
    uint32_t step = forwards ? 1 : UINT32_MAX;
    for (; text < end; file->last_characters += step) {
        size_t size = utf8_decode(text, end, &(uint32_t){0});
        file->last_pairs += size == 4 ? step : 0;
        text += size;
    }
    file->last_offset = offset;
}

location locate_offset(workspace *work, uint32_t offset) {
    source *file = source_at(work, offset);
    if (!file)
        return (location){0};
    if (!file->line_starts.count)
        find_line_starts(file);
    offset -= file->start;
    size_t low = 0, high = file->line_starts.count;
    while (high - low > 1) {
        size_t middle = low + (high - low) / 2;
        if (file->line_starts.items[middle] <= offset)
            low = middle;
        else
            high = middle;
    }
    uint32_t start = file->line_starts.items[low];
    bool is_past_line =
        high < file->line_starts.count && file->last_offset >= file->line_starts.items[high];
    if (file->last_offset < start || is_past_line) {
        file->last_offset = start;
        file->last_characters = file->last_pairs = 0;
    }
    count_to(file, offset > start ? offset : start);
    return (location){file, (uint32_t)low + 1, file->last_characters + 1, file->last_pairs};
}
