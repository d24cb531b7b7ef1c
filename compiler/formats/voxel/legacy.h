/* Minecraft's numeric blocks from before 1.13. */
#ifndef FORMATS_VOXEL_LEGACY_H
#define FORMATS_VOXEL_LEGACY_H

#include "compiler/formats/voxel/grid.h"

/* Appends the block's name and states in 1.13; false if the id is not the game's own. A data value
 * that the block never had counts as its lowest. */
bool legacy_block_name(buffer *out, unsigned id, unsigned data);
/* Whether fences, panes and walls join the block. */
bool legacy_block_is_cube(unsigned id);

/* Gives blocks their present names, and the states that the game used to work out from their
 * neighbours. `ids` has the numeric id of each of the grid's blocks. */
void mend_legacy_blocks(voxel_grid *grid, const uint16_t *ids);

#endif
