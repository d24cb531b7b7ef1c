/* An image in memory, with the little drawing that labels and floor plans need. */
#ifndef PREVIEW_CANVAS_H
#define PREVIEW_CANVAS_H

#include <stdio.h>

#include "structvm.h"

enum {
    MAX_PICTURE_SIDE = 16384,
    MAX_PICTURE_PIXELS = 100 * 1000 * 1000
};

/* Colours are 0xRRGGBB. */
enum {
    COLOR_PAPER = 0xf7f8fa,
    COLOR_INK = 0x252b36,
    COLOR_FAINT_INK = 0x6b7482,
    COLOR_ALARM = 0xd6362b
};

/* Release it with free(image.pixels). Drawing is clipped to it. */
typedef struct {
    int width, height;
    uint8_t *pixels; /* red, green, blue; rows from the top */
} canvas;

/* False, with the reason, for a size past the limits. */
bool canvas_size_allowed(double width, double height, stvm_error *error);
canvas canvas_new(int width, int height, uint32_t color);
bool canvas_write_png(const canvas *image, FILE *out, stvm_error *error);

/* `share` runs from 0 for `from` to 1 for `to`. */
uint32_t mix_colors(uint32_t from, uint32_t to, float share);
void canvas_fill(canvas *image, int x, int y, int width, int height, uint32_t color, float opacity);
/* Drawn inside the rectangle. */
void canvas_frame(canvas *image, int x, int y, int width, int height, int thickness,
                  uint32_t color);
void canvas_line(canvas *image, float x0, float y0, float x1, float y1, float thickness,
                 uint32_t color);
/* The part must lie within the image. */
void canvas_paste(canvas *image, int x, int y, const canvas *part);

#endif
