/* First the sun's view gives a map of shadows. Then the eye's view is drawn and lit in bands, which
 * threads share out; the picture does not depend on how many there are. */
#include "compiler/preview/lighting.h"

#include <math.h>
#include <stdatomic.h>
#include <stdlib.h>

#include "compiler/scene/parallel.h"

enum {
    BAND_ROWS = 48, /* of pixels */
    SHADOW_BAND_ROWS = 256,
    OUTLINE = 2, /* in samples; bands overlap by as many */
    MAX_SHADOW_TEXELS = 6 * 1000 * 1000,
    MAX_RENDER_THREADS = 8,
    SKY_TOP = 0xd3e2f1,
    SKY_BOTTOM = 0xf6f4ee
};

static const float sky_tint[3] = {0.94f, 0.99f, 1.10f}, sun_tint[3] = {1.12f, 1.02f, 0.82f};
static const float shallows[3] = {88, 196, 204};

typedef struct {
    const diorama *land;
    const projection *lens;
    canvas *image;
    float detail;
    atomic_int next_band;

    projection sun_lens;
    float texels_per_block;
    int shadow_width, shadow_height;
    float *shadow; /* the highest y on each of the sun's rays */

    /* By the axis of a face. */
    projection to_shadow[3]; /* from a sample and its nearness to the sun's view */
    float ambient[3], sunlight[3];
    float nearness_slope[3][2]; /* across and down */
} renderer;

static void aim_sun(renderer *r, const double sun[3]) {
    const diorama *land = r->land;
    int32_t low = INT16_MAX, high = INT16_MIN;
    for (int32_t i = 0; i < land->tiles_across * land->tiles_down; i++) {
        low = smaller(low, land->tiles[i].all.low);
        high = larger(high, land->tiles[i].all.high + 1);
    }
    high = larger(high, low);
    double lean[2] = {-sun[0] / sun[1], -sun[2] / sun[1]};
    double size[2] = {land->width + fabs(lean[0]) * (high - low) + 2,
                      land->depth + fabs(lean[1]) * (high - low) + 2};
    double density = fmin(r->detail * 0.75, sqrt(MAX_SHADOW_TEXELS / (size[0] * size[1])));
    r->texels_per_block = density;
    r->shadow_width = (int)ceil(size[0] * density) + 2;
    r->shadow_height = (int)ceil(size[1] * density) + 2;
    r->shadow = must_calloc((size_t)r->shadow_width * r->shadow_height, sizeof *r->shadow);
    for (int row = 0; row < 2; row++) {
        float *m = r->sun_lens.matrix[row];
        m[row ? 2 : 0] = density;
        m[1] = lean[row] * density;
        m[3] = (1 - fmin(lean[row] * low, lean[row] * high)) * density;
    }
    r->sun_lens.matrix[2][1] = 1;
    for (int axis = 0; axis < 3; axis++)
        r->sun_lens.facing[axis] = (sun[axis] > 1e-3) - (sun[axis] < -1e-3);
}

static void *draw_shadows(void *shared) {
    renderer *r = shared;
    for (int top; (top = atomic_fetch_add(&r->next_band, 1) * SHADOW_BAND_ROWS) < r->shadow_height;)
        /* A pit's walls would leave all that it holds in the dark. */
        draw_band(r->land, &(band){.lens = &r->sun_lens,
                                   .width = r->shadow_width,
                                   .top = top,
                                   .height = smaller(SHADOW_BAND_ROWS, r->shadow_height - top),
                                   .nearness = r->shadow + (size_t)top * r->shadow_width,
                                   .skip_ground = r->land->excavated && r->land->view->single,
                                   .detail = r->texels_per_block});
    return NULL;
}

static void prepare_axis(renderer *r, int axis, const double sun[3]) {
    const float(*eye)[4] = r->lens->matrix;
    int side = r->lens->facing[axis];
    if (!side)
        return;
    double squared[3] = {r->detail * r->detail, r->detail * r->detail, 1};
    /* Looking a little in front of a face keeps it from shading itself. */
    double lift =
        side * (axis == 1 ? 0.02 + 0.25 / r->texels_per_block : 1.1 / r->texels_per_block);
    for (int row = 0; row < 3; row++) {
        const float *from = r->sun_lens.matrix[row];
        float *to = r->to_shadow[axis].matrix[row];
        double offset = from[3] + from[axis] * lift - (row < 2 ? 0.5 : 0);
        for (int k = 0; k < 3; k++) {
            to[k] = (from[0] * eye[k][0] + from[1] * eye[k][1] + from[2] * eye[k][2]) / squared[k];
            offset -= (double)to[k] * eye[k][3];
        }
        to[3] = offset;
    }
    for (int k = 0; k < 2; k++)
        r->nearness_slope[axis][k] = -eye[k][axis] / squared[k] / eye[2][axis];
    r->ambient[axis] = axis == 1 ? 0.70f : 0.66f;
    r->sunlight[axis] = (axis == 1 ? 0.43 : 0.48) * fmax(side * sun[axis], 0);
}

/* The share of the sun that reaches the sample, from the four nearest rays. */
static float sun_share(const renderer *r, const fragment *sample, float x, float y) {
    const projection *lens = &r->to_shadow[sample->axis];
    float across = project(lens, 0, x, y, sample->nearness);
    float down = project(lens, 1, x, y, sample->nearness);
    float height = project(lens, 2, x, y, sample->nearness);
    if (across < 0 || down < 0 || across >= r->shadow_width - 1 || down >= r->shadow_height - 1)
        return 1;
    int left = (int)across, top = (int)down;
    const float *upper = r->shadow + (size_t)top * r->shadow_width + left;
    const float *lower = upper + r->shadow_width;
    float right = across - left, below = down - top;
    return (1 - below) * ((1 - right) * (upper[0] < height) + right * (upper[1] < height)) +
           below * ((1 - right) * (lower[0] < height) + right * (lower[1] < height));
}

static void light_sample(const renderer *r, const fragment *sample, int x, int y, float out[3]) {
    float sun = r->sunlight[sample->axis], sky = r->ambient[sample->axis];
    if (sun > 0)
        sun *= sun_share(r, sample, x + 0.5f, y + 0.5f);
    for (int i = 0; i < 3; i++)
        out[i] = sample->color[i] *
                 (sample->glowing ? 0.5f + sky : sky * sky_tint[i] + sun * sun_tint[i]);
}

/* Whether something stands well in front of the sample, just beside it. Without that outline,
 * floors at different heights would run together. */
static bool lies_behind_edge(const renderer *r, const fragment *sample, int x, int width) {
    if (r->detail < 6 || x < OUTLINE || x >= width - OUTLINE)
        return false;
    const float *slope = r->nearness_slope[sample->axis];
    float limit = sample->nearness + 1.05f + OUTLINE / r->detail;
    return sample[OUTLINE * width].nearness > limit + OUTLINE * slope[1] ||
           sample[-OUTLINE * width].nearness > limit - OUTLINE * slope[1] ||
           sample[OUTLINE].nearness > limit + OUTLINE * slope[0] ||
           sample[-OUTLINE].nearness > limit - OUTLINE * slope[0];
}

static void blend(float color[3], const float over[3], float opacity) {
    for (int i = 0; i < 3; i++)
        color[i] += (over[i] - color[i]) * opacity;
}

static void add_glass(const renderer *r, const fragment *glass, int x, int y, float color[3]) {
    float lit[3];
    light_sample(r, glass, x, y, lit);
    blend(color, lit, glass->rim ? 0.85f : 0.45f);
}

/* The more water there is in the line of sight, the bluer and the less clear it is. */
static void add_water(const renderer *r, fragment water, float behind, int x, int y,
                      float color[3]) {
    float murk = 1 - 9 / (9 + water.nearness - behind), lit[3];
    for (int i = 0; i < 3; i++)
        water.color[i] = shallows[i] + (water.color[i] - shallows[i]) * (0.25f + 0.75f * murk);
    light_sample(r, &water, x, y, lit);
    blend(color, lit, 0.42f + 0.5f * murk);
}

/* `color` comes in as the sky's. */
static void resolve_sample(const renderer *r, const band *rows, int x, int y, float color[3]) {
    size_t i = (size_t)(y - rows->top) * rows->width + x;
    const fragment *solid = &rows->planes[PLANE_SOLID][i], *glass = &rows->planes[PLANE_GLASS][i];
    const fragment *water = &rows->planes[PLANE_WATER][i];
    if (solid->nearness > NOTHING_THERE) {
        light_sample(r, solid, x, y, color);
        if (lies_behind_edge(r, solid, x, rows->width))
            blend(color, (float[]){20, 24, 36}, 0.22f);
    }
    bool glazed = glass->nearness > solid->nearness;
    if (glazed && glass->nearness < water->nearness)
        add_glass(r, glass, x, y, color);
    if (water->nearness > solid->nearness)
        add_water(r, *water, solid->nearness, x, y, color);
    if (glazed && glass->nearness >= water->nearness)
        add_glass(r, glass, x, y, color);
}

static void resolve_row(const renderer *r, const band *rows, int y) {
    uint32_t sky = mix_colors(SKY_TOP, SKY_BOTTOM, (float)y / r->image->height);
    uint8_t *out = r->image->pixels + (size_t)y * r->image->width * 3;
    for (int x = 0; x < r->image->width; x++) {
        float sum[3] = {0};
        for (int s = 0; s < SAMPLES * SAMPLES; s++) {
            float color[3] = {sky >> 16, sky >> 8 & 255, sky & 255};
            resolve_sample(r, rows, x * SAMPLES + s % SAMPLES, y * SAMPLES + s / SAMPLES, color);
            for (int i = 0; i < 3; i++)
                sum[i] += color[i];
        }
        for (int i = 0; i < 3; i++)
            *out++ = smaller((int)(sum[i] / (SAMPLES * SAMPLES)), 255);
    }
}

static void *draw_view(void *shared) {
    renderer *r = shared;
    band rows = {.lens = r->lens,
                 .width = r->image->width * SAMPLES,
                 .height = BAND_ROWS * SAMPLES + 2 * OUTLINE,
                 .detail = r->detail};
    for (int layer = 0; layer < PLANE_COUNT; layer++)
        rows.planes[layer] = must_calloc((size_t)rows.width * rows.height, sizeof(fragment));
    for (int top; (top = atomic_fetch_add(&r->next_band, 1) * BAND_ROWS) < r->image->height;) {
        rows.top = top * SAMPLES - OUTLINE;
        draw_band(r->land, &rows);
        for (int y = top; y < smaller(top + BAND_ROWS, r->image->height); y++)
            resolve_row(r, &rows, y);
    }
    for (int layer = 0; layer < PLANE_COUNT; layer++)
        free(rows.planes[layer]);
    return NULL;
}

void render_diorama(const diorama *land, const projection *lens, const double sun[3],
                    canvas *image) {
    renderer r = {.land = land, .lens = lens, .image = image};
    r.detail = hypotf(lens->matrix[0][0], lens->matrix[0][2]);
    aim_sun(&r, sun);
    for (int axis = 0; axis < 3; axis++)
        prepare_axis(&r, axis, sun);
    int threads = smaller(processor_count(), MAX_RENDER_THREADS);
    run_on_threads(threads, draw_shadows, &r);
    r.next_band = 0;
    run_on_threads(threads, draw_view, &r);
    free(r.shadow);
}
