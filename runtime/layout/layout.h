/* Layouts: rooms joined at their connectors. They are worked out in the layout's own coordinates,
 * and only then built. */
#ifndef STVM_LAYOUT_H
#define STVM_LAYOUT_H

#include "runtime/vm/planner.h"

void place_layout(planner *p, int32_t index, const int32_t *arguments, int32_t count);

#endif
