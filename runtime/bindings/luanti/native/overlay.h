/* Structures are drawn on an overlay, and only the mapblocks that they touch cross into Lua. */
#ifndef LUANTI_OVERLAY_H
#define LUANTI_OVERLAY_H

#include "runtime/base/geometry.h"

enum {
    BLOCK_SIDE = 16,
    BLOCK_AREA = BLOCK_SIDE * BLOCK_SIDE,
    MAX_OVERLAY_SIDE = 16 * BLOCK_SIDE,
    BLANK = 0
};

/* Columns of mapblocks, one after another, each with x fastest, then z, then y: the shape that the
 * runtime draws fastest. Zeroed, it is ready for overlay_open. */
typedef struct {
    uint16_t *cells; /* BLANK, or a place in the world's palette */
    size_t capacity;
    stvm_box box;
    int32_t column_count;
    /* By column. All cells outside these are blank, so only these are ever wiped or searched. */
    stvm_box touched[MAX_OVERLAY_SIDE / BLOCK_SIDE * MAX_OVERLAY_SIDE / BLOCK_SIDE];
} overlay;

/* The box of the mapblocks that meet this one. */
stvm_box whole_mapblocks(stvm_box box);

/* Makes it a blank box of whole mapblocks, at most MAX_OVERLAY_SIDE each way. False without memory.
 */
bool overlay_open(overlay *on, const stvm_box *box);
void overlay_free(overlay *on);

/* The runtime's view of a column, with no callbacks. */
stvm_chunk overlay_column(const overlay *on, int32_t column);
/* NULL outside its box. */
uint16_t *overlay_cell(const overlay *on, int32_t x, int32_t y, int32_t z);
/* BLANK outside its box. */
uint16_t overlay_id(const overlay *on, int32_t x, int32_t y, int32_t z);
/* The part of the mapblock with that low corner in which something may be drawn. */
stvm_box overlay_part(const overlay *on, int32_t x, int32_t y, int32_t z);

#endif
