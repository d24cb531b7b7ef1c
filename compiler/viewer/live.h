/* A program that is built anew whenever one of its files changes. */
#ifndef VIEWER_LIVE_H
#define VIEWER_LIVE_H

#include "compiler/scene/terrain.h"
#include "compiler/viewer/gallery.h"

/* All fields are 0 for a file that is absent. */
typedef struct {
    int64_t device, inode, size, modified, changed;
} file_stamp;

typedef struct {
    char *path;
    file_stamp stamp;
} watched_file;

/* Set the first four members; the rest start as zero. */
typedef struct {
    compile_options options;
    bool is_bytecode;       /* the one file is a .sbc */
    const char *height_map; /* the terrain's file, or NULL */
    terrain ground;

    /* Of the last build that had no errors; NULL and empty before one. */
    stvm_program *program;
    gallery pieces;
    /* Of the last build. */
    bool failed;
    char *messages;
    uint32_t version; /* differs when anything that the page shows may differ */

    VECTOR(watched_file) files;
    int64_t recheck_at; /* when to build even if no file seems changed; 0 for never */
} live_program;

/* Builds it the first time, and later if a file has changed. New messages go to standard error. */
void live_refresh(live_program *live);
void live_free(live_program *live);

#endif
