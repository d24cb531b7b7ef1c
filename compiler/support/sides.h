/* The names of a cell's sides. */
#ifndef SUPPORT_SIDES_H
#define SUPPORT_SIDES_H

#include "structvm.h"

static inline const char *side_name(stvm_side side) {
    static const char *const names[] = {"north", "east", "south", "west", "up", "down", "none"};
    return names[side];
}

#endif
