/* The formatter of .struct source. */
#ifndef FMT_FORMAT_H
#define FMT_FORMAT_H

#include "compiler/support/workspace.h"

/* Appends the source in the one style, after which `out` is a C string. With syntax errors, which
 * go to the workspace, it returns false and appends nothing. */
bool format_source(workspace *work, const source *file, buffer *out);

#endif
