/* Text in pictures. `size` is the height of a capital in pixels. */
#ifndef PREVIEW_LETTERING_H
#define PREVIEW_LETTERING_H

#include "compiler/preview/canvas.h"

float text_width(const char *text, float size);
/* (x, y) is the top left of the first capital. Returns the x where the text ends. */
float draw_text(canvas *image, float x, float y, float size, uint32_t color, const char *text);
/* Breaks lines at spaces to stay within the width. */
void draw_paragraph(canvas *image, float x, float y, float width, float size, uint32_t color,
                    const char *text);

#endif
