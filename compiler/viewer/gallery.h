/* The pieces of a program, each with source that places it alone. */
#ifndef VIEWER_GALLERY_H
#define VIEWER_GALLERY_H

#include "compiler/compile.h"
#include "structvm.h"

typedef struct {
    const char *id; /* its name, and its file too if another piece has that name */
    const char *name, *file;
    const char *theme;     /* the names of those that it is shown with; may be "" */
    const char *obstacle;  /* why it cannot be shown, or NULL */
    const char *structure; /* the name of the one that places it */
    const char *source;    /* of that structure */
} exhibit;

/* A source as it was compiled, and after it public names for what the gallery needs of it. */
typedef struct {
    const char *path;
    buffer text;
} kept_source;

/* A zeroed one is empty. */
typedef struct {
    VECTOR(exhibit) exhibits;
    VECTOR(kept_source) sources;
    const char *imports;
    bool joint_tried;
    stvm_program *joint;  /* with all the exhibits; NULL if one of them has an error */
    stvm_program *single; /* with the last that had to be compiled alone */
    arena pool;
} gallery;

/* As compile, and on success fills an empty gallery. */
bool compile_with_gallery(workspace *work, compile_options options, buffer *out, gallery *pieces);
void gallery_free(gallery *pieces);

/* NULL when there is none. */
const exhibit *find_exhibit(const gallery *pieces, const char *id);
/* A program with the exhibit's structure, valid until the next call; or NULL, with the reason
 * written to `messages`. */
const stvm_program *exhibit_program(gallery *pieces, const exhibit *shown, compile_options options,
                                    FILE *messages);

#endif
