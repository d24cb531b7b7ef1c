/* Turns a diorama's faces into samples, a band of rows at a time. The eye and the sun both use it.
 */
#ifndef PREVIEW_RASTER_H
#define PREVIEW_RASTER_H

#include "compiler/preview/diorama.h"

/* A parallel projection. A point gives three numbers: its column and row of samples, and how near
 * it is. Each is a row of the matrix times (x, y, z, 1). */
typedef struct {
    float matrix[3][4];
    int facing[3]; /* on each axis, the side of a block that shows: -1, 1, or 0 for neither */
} projection;

static inline float project(const projection *lens, int row, float x, float y, float z) {
    const float *m = lens->matrix[row];
    return m[0] * x + m[1] * y + m[2] * z + m[3];
}

#define NOTHING_THERE (-1e30f)

/* The nearest face at a sample. */
typedef struct {
    float nearness;
    uint8_t color[3];
    uint8_t axis : 2;
    uint8_t glowing : 1;
    uint8_t rim : 1; /* at the edge of its block */
} fragment;

typedef enum {
    PLANE_SOLID,
    PLANE_GLASS,
    PLANE_WATER,
    PLANE_COUNT
} plane;

/* Rows `top` to `top + height - 1`. It has either planes or, for the sun, only `nearness`. */
typedef struct {
    const projection *lens;
    int width, top, height;
    fragment *planes[PLANE_COUNT];
    float *nearness;
    bool skip_ground;
    float detail; /* samples to a block */
} band;

/* Clears the band, then draws all that reaches it. */
void draw_band(const diorama *land, const band *target);

#endif
