/* The mapgen plants trees and flowers before structures are drawn. Those whose ground a structure
 * takes would be left on its floors or in the air, so they are found and removed. */
#ifndef LUANTI_FELLING_H
#define LUANTI_FELLING_H

#include "runtime/bindings/luanti/native/overlay.h"

/* As the mod's plants.lua numbers them. */
typedef enum {
    NO_PLANT,
    TRUNK,
    CROWN,
    DUST,
    LOW_PLANT
} plant_kind;

typedef struct {
    int32_t low, high; /* of what is to be cleared; it is empty if low > high */
    int32_t foot, top; /* of the plants that stand on taken ground */
    int32_t trunks;    /* how many nodes of those are */
    bool has_tree;
    bool taken;     /* a structure takes its ground */
    bool sheltered; /* it is under a tree that stays */
} felled_column;

typedef struct {
    uint8_t kind_of[UINT16_MAX + 1]; /* by content id */
    int32_t air;
    stvm_box area;          /* the last mapchunk with its shell */
    felled_column *columns; /* of the area; NULL before the first */
} felling;

#endif
