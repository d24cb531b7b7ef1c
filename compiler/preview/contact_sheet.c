/* A grid of labelled pictures. */
#include "compiler/preview/contact_sheet.h"

#include <math.h>
#include <stdlib.h>

#include "compiler/preview/lettering.h"
#include "compiler/scene/box.h"

enum {
    USUAL_WIDTH = 1920,
    LEAST_FRAME_WIDTH = 280,
    MOST_FRAME_WIDTH = 800,
    GAP = 12,
    TITLE_HEIGHT = 48,
    LABEL_HEIGHT = 28,
    TEXT_SIZE = 11
};

contact_sheet contact_sheet_new(const char *title, int frame_count) {
    contact_sheet sheet = {.columns =
                               frame_count <= 3 ? frame_count : (int)ceil(sqrt(frame_count))};
    int rows = (frame_count + sheet.columns - 1) / sheet.columns;
    sheet.frame_width =
        smaller(larger(USUAL_WIDTH / sheet.columns, LEAST_FRAME_WIDTH), MOST_FRAME_WIDTH);
    sheet.frame_height = sheet.frame_width * 3 / 4;
    sheet.image =
        canvas_new(GAP + sheet.columns * (sheet.frame_width + GAP),
                   TITLE_HEIGHT + rows * (sheet.frame_height + LABEL_HEIGHT + GAP), COLOR_PAPER);
    draw_text(&sheet.image, GAP, 16, 16, COLOR_INK, title);
    return sheet;
}

void contact_sheet_put(contact_sheet *sheet, int index, const canvas *picture, const char *label,
                       const char *note) {
    /* A card of its own keeps long text out of its neighbours. */
    canvas card = canvas_new(sheet->frame_width, sheet->frame_height + LABEL_HEIGHT, 0xffffff);
    float y = sheet->frame_height + 8, x = draw_text(&card, 8, y, TEXT_SIZE, COLOR_INK, label);
    if (picture) {
        canvas_paste(&card, 0, 0, picture);
        draw_text(&card, x + GAP, y, TEXT_SIZE, COLOR_FAINT_INK, note);
    } else {
        draw_paragraph(&card, GAP, GAP, card.width - 2 * GAP, TEXT_SIZE, COLOR_ALARM, note);
    }
    canvas_frame(&card, 0, 0, card.width, card.height, 1, 0xd5dae2);
    canvas_paste(&sheet->image, GAP + index % sheet->columns * (card.width + GAP),
                 TITLE_HEIGHT + index / sheet->columns * (card.height + GAP), &card);
    free(card.pixels);
}
