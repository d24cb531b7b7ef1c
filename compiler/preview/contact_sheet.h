/* A grid of labelled pictures. */
#ifndef PREVIEW_CONTACT_SHEET_H
#define PREVIEW_CONTACT_SHEET_H

#include "compiler/preview/canvas.h"

enum {
    MAX_SHEET_FRAMES = 400
};

/* Release it with free(sheet.image.pixels). */
typedef struct {
    canvas image;
    int columns;
    int frame_width, frame_height; /* the size that each picture must have */
} contact_sheet;

contact_sheet contact_sheet_new(const char *title, int frame_count);
/* With no picture, the note takes its place. Otherwise it follows the label. */
void contact_sheet_put(contact_sheet *sheet, int index, const canvas *picture, const char *label,
                       const char *note);

#endif
