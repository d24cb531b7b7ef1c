/* Turns a file or a folder of another format into .struct source. */
#ifndef FORMATS_IMPORT_H
#define FORMATS_IMPORT_H

#include "compiler/support/workspace.h"

/* Appends the source and returns true, or returns false with errors in the workspace. What has no
 * equivalent gives a warning there, and a comment in the source. */
bool import_path(workspace *work, const char *path, bool verbatim, buffer *out);
/* The last part of the path, without its extension: "." gives the folder's own name. */
const char *import_title(arena *pool, const char *path);

#endif
