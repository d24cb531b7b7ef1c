/* Writes a grid as the statements of a piece: a legend, layers, connectors and marks. */
#ifndef FORMATS_SOURCE_BODY_H
#define FORMATS_SOURCE_BODY_H

#include "compiler/formats/source/objects.h"

/* Zero is the default of every member. */
typedef struct {
    bool colors_as_roles; /* see color_role */
    bool claims_box;      /* states `bounds`, as any piece with connectors does */
    bool follows_ground;  /* each column stands on its own ground, one cell deep */
    void *user;
    /* A block's value as source, or NULL to leave its cells alone. By default, block_value. */
    const char *(*value)(void *user, const char *name, const char *data);
    /* By default, put_connector with a comment that names the pool. */
    void (*connector)(void *user, const jigsaw *joint);
} body_style;

/* Changes the grid. False after an error. */
bool put_body(source_writer *out, voxel_grid *grid, const body_style *style);
/* Reads a voxel file into a zeroed grid, which the caller frees. False after an error. */
bool load_grid(source_writer *out, const char *path, voxel_grid *grid);

/* A block as source, with its marker's fields unless NULL. NULL for a structure void. */
const char *block_value(source_writer *out, const char *name, const char *data);
/* The name of the role for a block in a file of colours. */
const char *color_role(source_writer *out, const grid_block *block);

#endif
