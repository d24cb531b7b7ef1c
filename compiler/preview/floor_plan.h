/* A plan seen from above: rooms, connectors, zones and slots, with a panel for each floor. */
#ifndef PREVIEW_FLOOR_PLAN_H
#define PREVIEW_FLOOR_PLAN_H

#include "compiler/preview/canvas.h"

/* The report is of a placed instance. `scale` is pixels to a block; 0 suits it to the size. */
bool draw_floor_plan(const stvm_report *report, const char *title, bool left_handed, double scale,
                     canvas *image, stvm_error *error);

#endif
