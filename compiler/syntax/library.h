/* The .struct files of stdlib/, which the build puts into the compiler. */
#ifndef SYNTAX_LIBRARY_H
#define SYNTAX_LIBRARY_H

#include <stddef.h>

typedef struct {
    const char *name; /* as imported: "std/blocks", "std/targets/luanti" */
    const char *text; /* followed by a NUL */
    size_t size;
} library_file;

extern const library_file library_files[];
extern const size_t library_file_count;

#endif
