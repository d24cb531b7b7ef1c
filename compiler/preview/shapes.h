/* How a block looks in previews: a few coloured boxes. */
#ifndef PREVIEW_SHAPES_H
#define PREVIEW_SHAPES_H

#include "structvm.h"

typedef enum {
    FINISH_MATTE,
    FINISH_GLOWING, /* unshaded */
    FINISH_GLASS,
    FINISH_WATER
} box_finish;

enum {
    SHAPE_UNITS = 16, /* to a block */
    MAX_SHAPE_BOXES = 12
};

/* Between two corners in SHAPE_UNITS, within its cell: a cube is 0, 0, 0 to 16, 16, 16. */
typedef struct {
    uint8_t min[3], max[3];
    uint8_t finish; /* a box_finish */
    uint32_t color; /* 0xRRGGBB */
} shape_box;

typedef struct {
    int count; /* 0 for air */
    bool cube; /* its one box fills the cell */
    shape_box boxes[MAX_SHAPE_BOXES];
} block_shape;

/* Turned as the block's states say. An unknown shape is a cube. */
block_shape shape_of_block(const stvm_block *block);

#endif
