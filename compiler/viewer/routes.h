/* What the viewer's server answers. No route names a file. */
#ifndef VIEWER_ROUTES_H
#define VIEWER_ROUTES_H

#include "compiler/viewer/live.h"

/* What is being viewed, and how the page starts. */
typedef struct {
    live_program live;
    const char *title;
    const char *structure; /* NULL for the page's choice */
    const char *seed;
    int32_t x, z;  /* where instances stand, and the middle of areas */
    stvm_box area; /* one that was asked for; may be empty */
} viewing;

/* The query's values; NULL where it has none. */
typedef struct {
    const char *structure, *piece, *area, *seed;
} query;

typedef struct {
    unsigned status;
    const char *type;
} reply;

reply answer_route(viewing *subject, const char *path, const query *asked, FILE *body);

#endif
