/* Writes one voxel file as a piece, and a structure that places it. */
#ifndef FORMATS_SOURCE_BUILD_H
#define FORMATS_SOURCE_BUILD_H

#include "compiler/formats/source/body.h"

/* Changes the grid. False after an error. */
bool put_build(source_writer *out, voxel_grid *grid, const char *title);

#endif
