/* The compiler as one call: source files in, bytecode out. */
#ifndef COMPILER_COMPILE_H
#define COMPILER_COMPILE_H

#include "compiler/support/workspace.h"

/* Zero is the default of every member but the first two. */
typedef struct {
    const char *const *files;
    size_t file_count;
    const char *target; /* a target's name, or a .struct file that declares one */
    const char *const *include_folders;
    size_t include_count;
    bool uncompressed;
    bool unbaked; /* leaves entries to the runtime; an instance has the same blocks */
    /* An editor's text of the file at that path, which then need not exist; or NULL to read it. */
    const buffer *(*unsaved_text)(const void *editor, const char *path);
    const void *editor;
    const struct observer *observer; /* see check/observer.h */
} compile_options;

/* Appends a .sbc file to `out` and returns true, or returns false with errors in the workspace.
 * A path that is already among the workspace's sources is not read from disk, so tests and editors
 * can supply text. Afterwards its sources are all the files that were used. */
bool compile(workspace *work, const compile_options *options, buffer *out);

#endif
