/* Rectangles, smooth lines and PNG output. */
#include "compiler/preview/canvas.h"

#include <math.h>
#include <png.h>
#include <string.h>

#include "compiler/scene/box.h"
#include "compiler/scene/failure.h"

bool canvas_size_allowed(double width, double height, stvm_error *error) {
    if (width <= MAX_PICTURE_SIDE && height <= MAX_PICTURE_SIDE &&
        width * height <= MAX_PICTURE_PIXELS)
        return true;
    return fail_with(error,
                     "the picture would be %.0f by %.0f pixels; the limit is %d a side and %d "
                     "million in all",
                     width, height, MAX_PICTURE_SIDE, MAX_PICTURE_PIXELS / 1000000);
}

canvas canvas_new(int width, int height, uint32_t color) {
    canvas image = {width, height, must_calloc((size_t)width * height, 3)};
    canvas_fill(&image, 0, 0, width, 1, color, 1);
    for (size_t y = 1; y < (size_t)height; y++)
        memcpy(image.pixels + y * width * 3, image.pixels, (size_t)width * 3);
    return image;
}

bool canvas_write_png(const canvas *image, FILE *out, stvm_error *error) {
    png_image png = {.version = PNG_IMAGE_VERSION,
                     .width = image->width,
                     .height = image->height,
                     .format = PNG_FORMAT_RGB,
                     .flags = PNG_IMAGE_FLAG_FAST};
    /* A failing stream is for its owner to report, with the system's reason. */
    return png_image_write_to_stdio(&png, out, false, image->pixels, 0, NULL) || ferror(out) ||
           fail_with(error, "%s", png.message);
}

uint32_t mix_colors(uint32_t from, uint32_t to, float share) {
    uint32_t mixed = 0;
    for (int shift = 0; shift < 24; shift += 8) {
        float a = from >> shift & 255, b = to >> shift & 255;
        mixed |= (uint32_t)lrintf(a + (b - a) * share) << shift;
    }
    return mixed;
}

static void paint(canvas *image, int x, int y, uint32_t color, float opacity) {
    uint8_t *pixel = image->pixels + ((size_t)y * image->width + x) * 3;
    if (opacity < 1)
        color = mix_colors(pixel[0] << 16 | pixel[1] << 8 | pixel[2], color, opacity);
    pixel[0] = color >> 16;
    pixel[1] = color >> 8;
    pixel[2] = color;
}

void canvas_fill(canvas *image, int x, int y, int width, int height, uint32_t color,
                 float opacity) {
    for (int row = larger(y, 0); row < smaller(y + height, image->height); row++)
        for (int column = larger(x, 0); column < smaller(x + width, image->width); column++)
            paint(image, column, row, color, opacity);
}

void canvas_frame(canvas *image, int x, int y, int width, int height, int thickness,
                  uint32_t color) {
    canvas_fill(image, x, y, width, thickness, color, 1);
    canvas_fill(image, x, y + height - thickness, width, thickness, color, 1);
    canvas_fill(image, x, y, thickness, height, color, 1);
    canvas_fill(image, x + width - thickness, y, thickness, height, color, 1);
}

void canvas_line(canvas *image, float x0, float y0, float x1, float y1, float thickness,
                 uint32_t color) {
    float reach = thickness / 2 + 0.5f, dx = x1 - x0, dy = y1 - y0;
    float squared_length = fmaxf(dx * dx + dy * dy, 1e-6f);
    int left = fmaxf(fminf(x0, x1) - reach, 0), top = fmaxf(fminf(y0, y1) - reach, 0);
    int right = fminf(fmaxf(x0, x1) + reach, image->width - 1);
    int bottom = fminf(fmaxf(y0, y1) + reach, image->height - 1);
    for (int y = top; y <= bottom; y++)
        for (int x = left; x <= right; x++) {
            float px = x + 0.5f - x0, py = y + 0.5f - y0;
            float along = fminf(fmaxf((px * dx + py * dy) / squared_length, 0), 1);
            float cover = reach - hypotf(px - along * dx, py - along * dy);
            if (cover > 0)
                paint(image, x, y, color, cover);
        }
}

void canvas_paste(canvas *image, int x, int y, const canvas *part) {
    for (size_t row = 0; row < (size_t)part->height; row++)
        memcpy(image->pixels + ((y + row) * image->width + x) * 3,
               part->pixels + row * part->width * 3, (size_t)part->width * 3);
}
