/* Pictures of scenes. */
#ifndef PREVIEW_PICTURE_H
#define PREVIEW_PICTURE_H

#include "compiler/preview/canvas.h"
#include "compiler/scene/scene.h"

enum {
    MAX_PICTURE_COLUMNS = 4096 * 4096
};

/* Zero is the default of every member. */
typedef struct {
    bool from_above; /* else isometric, from +x +z */
    int angle;       /* degrees by which the land is turned, clockwise */
    bool no_terrain;
    bool has_cut; /* all above `cut` is removed */
    int32_t cut;
    double scale;      /* pixels to a block; 0 suits it to the size */
    int width, height; /* 0: as large as the scene needs */
} picture_options;

/* Lets a caller refuse an area before generating it. */
bool picture_area_allowed(stvm_box area, stvm_error *error);
/* The scale that draw_picture would choose. */
bool picture_scale(const scene *view, const picture_options *options, double *scale,
                   stvm_error *error);
/* False, with the reason, past a limit. */
bool draw_picture(const scene *view, const picture_options *options, canvas *image,
                  stvm_error *error);

#endif
