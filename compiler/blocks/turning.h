/* Turns and mirrors block states: portable ones, Java Edition's, Bedrock's and Luanti's param2. */
#ifndef BLOCKS_TURNING_H
#define BLOCKS_TURNING_H

#include <stdbool.h>

#include "compiler/blocks/states.h"

/* Four turns, two mirrors, or a mirror and a turn done twice, restore every state. */
typedef enum {
    MOVE_TURN,    /* (x, z) to (-z, x): north becomes east */
    MOVE_MIRROR_X /* negates x */
} block_move;

/* How a Luanti node's `param2` state holds its direction. Colour bits are always kept. */
typedef enum {
    PARAM2_NONE,
    PARAM2_FACEDIR,
    PARAM2_WALLMOUNTED,
    PARAM2_4DIR,
    PARAM2_DEGROTATE,
    PARAM2_COLOR_DEGROTATE
} param2_kind;

/* Takes any of the engine's `paramtype2` names; those that hold no direction are PARAM2_NONE. */
bool param2_kind_named(const char *name, param2_kind *out);

/* A moved copy. Only states that are present move, so fill in the defaults first; but a missing
 * param2 counts as 0, and stays missing while it is 0. A mirrored Luanti door changes its name. */
block_text move_block(arena *pool, block_text block, param2_kind kind, block_move move);

#endif
