/* The language server. */
#ifndef LSP_SERVER_H
#define LSP_SERVER_H

#include "compiler/compile.h"

/* Serves one editor, compiling with the target and the include folders of `settings`. True if the
 * editor asked it to shut down before it left. */
bool serve_editor(int input, FILE *output, const compile_options *settings);

#endif
