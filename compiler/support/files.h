/* Reading files, finding sources, and writing files that appear whole or not at all. */
#ifndef SUPPORT_FILES_H
#define SUPPORT_FILES_H

#include "compiler/support/workspace.h"

/* Appends the file's bytes. On false, errno says why: EFBIG past `limit` bytes, EISDIR for a
 * folder. Either way the caller frees the buffer. */
bool read_file(const char *path, size_t limit, buffer *out);

/* A pipe or a device, which a stranger's source must not name: reading it may never end. */
bool is_stream(const char *path);

/* Written beside its place and renamed into it. A file that it replaces keeps its mode, a symlink
 * is followed, and devices and pipes are written directly. An unfinished one is removed when the
 * program exits or is interrupted. */
typedef struct {
    FILE *stream;
    struct unfinished_file *unfinished; /* NULL when writing directly */
} output_file;

/* On false, errno says why, and nothing is left to discard. */
bool output_open(output_file *out, const char *path);
bool output_commit(output_file *out);
bool write_file(const char *path, const void *bytes, size_t size);
/* Keeps errno. Does nothing to a file that is zeroed, committed or discarded. */
void output_discard(output_file *out);

typedef VECTOR(const char *) path_list;

/* Adds `path` or, for a folder, the .struct files below it, sorted by name. It skips hidden entries
 * and links to folders. What cannot be read gets a diagnostic. The paths live in the workspace. */
void find_sources(workspace *work, const char *path, path_list *found);

#endif
