/* Renders a diorama: sunlight and shadows, outlines, water and glass. */
#ifndef PREVIEW_LIGHTING_H
#define PREVIEW_LIGHTING_H

#include "compiler/preview/canvas.h"
#include "compiler/preview/raster.h"

/* Along each side of a pixel. */
enum {
    SAMPLES = 2
};

/* The lens's rows are at right angles, and its nearness is in blocks. `sun` is a unit vector that
 * points to the sun. */
void render_diorama(const diorama *land, const projection *lens, const double sun[3],
                    canvas *image);

#endif
