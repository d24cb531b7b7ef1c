/* Places the camera and the sun, and frames the scene. */
#include "compiler/preview/picture.h"

#include <inttypes.h>
#include <math.h>

#include "compiler/preview/lighting.h"
#include "compiler/scene/failure.h"

/* A scene fills the usual size, but a large one may grow to keep some pixels for each block. */
enum {
    USUAL_WIDTH = 1500,
    USUAL_HEIGHT = 1100,
    LARGE_WIDTH = 3200,
    LARGE_HEIGHT = 2400,
    LEGIBLE_SCALE = 5,
    CLOSEST_SCALE = 56,
    MARGIN = 32,
    FIXED_SIZE_MARGIN = 12
};

typedef struct {
    double axes[3][3]; /* unit vectors: to the right, down, and to the viewer */
    double sun[3];
    diorama land;
    double low[2], high[2]; /* of all that shows, to the right and down, in blocks */
} shot;

static double radians(double degrees) {
    return degrees * M_PI / 180;
}

static void aim(shot *s, const picture_options *options, bool left_handed) {
    double bearing = radians(options->angle + (options->from_above ? 0 : 45));
    double pitch = radians(options->from_above ? 90 : 30), hand = left_handed ? -1 : 1;
    /* Where z runs north, a map has it upward, and the land turns the other way. */
    if (left_handed)
        bearing = radians(options->from_above ? 180 : 90) - bearing;
    double east = sin(bearing), south = cos(bearing);
    *s = (shot){.axes = {{hand * south, 0, -hand * east},
                         {east * sin(pitch), -cos(pitch), south * sin(pitch)},
                         {east * cos(pitch), sin(pitch), south * cos(pitch)}}};
    /* The sun shines from the viewer's left, and on a map from the upper left. */
    double sun_bearing = bearing - hand * radians(options->from_above ? 140 : 68);
    double sun_pitch = radians(options->from_above ? 56 : 50);
    s->sun[0] = sin(sun_bearing) * cos(sun_pitch);
    s->sun[1] = sin(sun_pitch);
    s->sun[2] = cos(sun_bearing) * cos(sun_pitch);
}

static void frame_column(shot *s, int32_t x, int32_t z, int32_t bottom, int32_t top) {
    for (int k = 0; k < 2; k++) {
        const double *axis = s->axes[k];
        double middle = axis[0] * (x + 0.5) + axis[1] * (bottom + top) / 2 + axis[2] * (z + 0.5);
        double reach = (fabs(axis[0]) + fabs(axis[1]) * (top - bottom) + fabs(axis[2])) / 2;
        if (middle - reach < s->low[k])
            s->low[k] = middle - reach;
        if (middle + reach > s->high[k])
            s->high[k] = middle + reach;
    }
}

static void frame(shot *s) {
    const diorama *land = &s->land;
    s->low[0] = s->low[1] = INFINITY;
    s->high[0] = s->high[1] = -INFINITY;
    const column *here = land->columns;
    for (int32_t z = 0; z < land->depth; z++)
        for (int32_t x = 0; x < land->width; x++, here++) {
            int32_t bottom = land->with_terrain ? land->base : here->written.low;
            int32_t top = larger(here->water_top, here->highest_visible + 1);
            if (top > bottom)
                frame_column(s, x, z, bottom, top);
        }
    if (s->low[0] > s->high[0])
        frame_column(s, 0, 0, 0, 1);
}

bool picture_area_allowed(stvm_box area, stvm_error *error) {
    int64_t width = box_length(area, 0), depth = box_length(area, 2);
    if (larger(width, 16) * larger(depth, 16) <= MAX_PICTURE_COLUMNS)
        return true;
    return fail_with(error,
                     "the area is %" PRId64 " by %" PRId64
                     " blocks; a picture shows at most as much as 4096 by 4096",
                     width, depth);
}

static bool set_up(shot *s, const scene *view, const picture_options *options, stvm_error *error) {
    bool with_terrain = view->ground && !options->no_terrain;
    stvm_box area = with_terrain ? view->area : view->bounds;
    if (!picture_area_allowed(area, error))
        return false;
    aim(s, options, view->contents->left_handed);
    s->land = diorama_new(view, area, with_terrain, options->has_cut ? options->cut : STVM_MAX_Y,
                          s->axes[2]);
    frame(s);
    return true;
}

static double scale_to_fit(const shot *s, int width, int height) {
    return fmin(width / (s->high[0] - s->low[0]), height / (s->high[1] - s->low[1]));
}

static double choose_scale(const shot *s, const picture_options *options) {
    if (options->scale)
        return options->scale;
    if (options->width)
        return fmin(scale_to_fit(s, options->width - 2 * FIXED_SIZE_MARGIN,
                                 options->height - 2 * FIXED_SIZE_MARGIN),
                    CLOSEST_SCALE);
    double scale = fmin(scale_to_fit(s, USUAL_WIDTH, USUAL_HEIGHT), CLOSEST_SCALE);
    if (scale < LEGIBLE_SCALE)
        scale = fmin(scale_to_fit(s, LARGE_WIDTH, LARGE_HEIGHT), LEGIBLE_SCALE);
    /* On a map, blocks that all have the same number of pixels make no moire. */
    return options->from_above && scale > 1 ? floor(scale) : scale;
}

bool picture_scale(const scene *view, const picture_options *options, double *scale,
                   stvm_error *error) {
    shot s;
    if (!set_up(&s, view, options, error))
        return false;
    *scale = choose_scale(&s, options);
    diorama_free(&s.land);
    return true;
}

/* Centres the scene in the image. */
static projection make_lens(const shot *s, double scale, const double size[2]) {
    projection lens = {0};
    for (int row = 0; row < 3; row++) {
        for (int axis = 0; axis < 3; axis++)
            lens.matrix[row][axis] = s->axes[row][axis] * (row < 2 ? scale * SAMPLES : 1);
        lens.facing[row] = (s->axes[2][row] > 1e-3) - (s->axes[2][row] < -1e-3);
    }
    for (int k = 0; k < 2; k++)
        lens.matrix[k][3] = SAMPLES * round((size[k] - (s->low[k] + s->high[k]) * scale) / 2);
    return lens;
}

bool draw_picture(const scene *view, const picture_options *options, canvas *image,
                  stvm_error *error) {
    shot s;
    if (!set_up(&s, view, options, error))
        return false;
    double scale = choose_scale(&s, options), size[2] = {options->width, options->height};
    for (int k = 0; k < 2 && !options->width; k++)
        size[k] = round((s.high[k] - s.low[k]) * scale) + 2 * MARGIN;
    bool allowed = canvas_size_allowed(size[0], size[1], error);
    if (allowed) {
        *image = canvas_new((int)size[0], (int)size[1], COLOR_PAPER);
        projection lens = make_lens(&s, scale, size);
        render_diorama(&s.land, &lens, s.sun, image);
    }
    diorama_free(&s.land);
    return allowed;
}
