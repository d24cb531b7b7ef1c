/* Voxel files that a piece uses in place: `voxels "church.nbt"`. */
#ifndef FORMATS_VOXELS_H
#define FORMATS_VOXELS_H

#include "compiler/support/workspace.h"

/* The file as the statements of a piece's body, which use no roles and no names but built-in ones.
 * The text lives in the workspace. NULL after an error at `wanted_at`. */
const char *voxel_file_as_body(workspace *work, const char *path, span wanted_at, bool verbatim);

#endif
