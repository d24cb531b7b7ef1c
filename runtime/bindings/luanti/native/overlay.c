/* Where the overlay keeps its cells. */
#include "runtime/bindings/luanti/native/overlay.h"

#include <stdlib.h>
#include <string.h>

enum {
    CACHE_LINE = 64
};

stvm_box whole_mapblocks(stvm_box box) {
    FOR_AXES (axis) {
        box.min[axis] &= -BLOCK_SIDE;
        box.max[axis] |= BLOCK_SIDE - 1;
    }
    return box;
}

static int32_t columns_across(const overlay *on) {
    return box_size(&on->box, AXIS_X) / BLOCK_SIDE;
}

static uint16_t *layer_at(const overlay *on, int32_t column, int32_t y) {
    return on->cells +
           ((size_t)column * box_size(&on->box, AXIS_Y) + y - on->box.min[1]) * BLOCK_AREA;
}

static void wipe(overlay *on) {
    for (int32_t i = 0; i < on->column_count; i++) {
        const stvm_box *touched = &on->touched[i];
        if (!box_is_empty(touched))
            memset(layer_at(on, i, touched->min[1]), BLANK,
                   sizeof *on->cells * BLOCK_AREA * box_size(touched, AXIS_Y));
    }
    on->column_count = 0;
}

bool overlay_open(overlay *on, const stvm_box *box) {
    wipe(on);
    size_t volume = box_volume(box);
    if (volume > on->capacity) {
        overlay_free(on);
        on->cells = aligned_alloc(CACHE_LINE, volume * sizeof *on->cells);
        if (!on->cells)
            return false;
        memset(on->cells, BLANK, volume * sizeof *on->cells);
        on->capacity = volume;
    }
    on->box = *box;
    on->column_count = (int32_t)(box_area(box) / BLOCK_AREA);
    for (int32_t i = 0; i < on->column_count; i++)
        on->touched[i] = no_box();
    return true;
}

void overlay_free(overlay *on) {
    free(on->cells);
    on->cells = NULL;
    on->capacity = 0;
    on->column_count = 0;
}

stvm_chunk overlay_column(const overlay *on, int32_t column) {
    const int32_t *low = on->box.min, across = columns_across(on);
    return stvm_chunk_at(low[0] + column % across * BLOCK_SIDE, low[1],
                         low[2] + column / across * BLOCK_SIDE, BLOCK_SIDE,
                         box_size(&on->box, AXIS_Y), BLOCK_SIDE, layer_at(on, column, low[1]), 16);
}

/* -1 outside the box. */
static int32_t column_at(const overlay *on, int32_t x, int32_t y, int32_t z) {
    if (!on->column_count || !box_holds(&on->box, x, y, z))
        return -1;
    return (z - on->box.min[2]) / BLOCK_SIDE * columns_across(on) +
           (x - on->box.min[0]) / BLOCK_SIDE;
}

uint16_t *overlay_cell(const overlay *on, int32_t x, int32_t y, int32_t z) {
    int32_t column = column_at(on, x, y, z);
    int32_t place = (z & (BLOCK_SIDE - 1)) * BLOCK_SIDE + (x & (BLOCK_SIDE - 1));
    return column < 0 ? NULL : layer_at(on, column, y) + place;
}

uint16_t overlay_id(const overlay *on, int32_t x, int32_t y, int32_t z) {
    const uint16_t *cell = overlay_cell(on, x, y, z);
    return cell ? *cell : BLANK;
}

stvm_box overlay_part(const overlay *on, int32_t x, int32_t y, int32_t z) {
    int32_t column = column_at(on, x, y, z);
    stvm_box block = whole_mapblocks(cell_box(x, y, z));
    return column < 0 ? no_box() : box_clip(&on->touched[column], &block);
}
