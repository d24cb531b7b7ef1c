/* The blocks that an engine says it has: Minecraft's blocks.json report, or a list of Luanti's
 * nodes. */
#ifndef LINT_ENGINE_BLOCKS_H
#define LINT_ENGINE_BLOCKS_H

#include "compiler/support/workspace.h"

typedef struct engine_blocks engine_blocks;

/* NULL after a diagnostic. */
engine_blocks *engine_blocks_read(workspace *work, const char *path);
void engine_blocks_free(engine_blocks *engine);

#endif
