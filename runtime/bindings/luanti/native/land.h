/* Copies of the map's mapblocks, read as they are needed, changed here, and written back together.
 * The mod's transfer.lua moves the arrays. Any function that reads may raise a Lua error. */
#ifndef LUANTI_LAND_H
#define LUANTI_LAND_H

#include "runtime/bindings/luanti/native/overlay.h"
#include "runtime/bindings/luanti/native/tables.h"

enum {
    BLOCK_VOLUME = BLOCK_AREA * BLOCK_SIDE,
    LAND_BUCKETS = 512
};

/* As a VoxelManip has them: x fastest, then y, then z. */
typedef struct {
    uint16_t content[BLOCK_VOLUME];
    uint8_t param2[BLOCK_VOLUME];
    uint8_t light[BLOCK_VOLUME]; /* param1: by day, and times 16 by night */
} node_arrays;

typedef struct mapblock {
    int32_t corner[3];
    int number;                            /* of its VoxelManip among those that are open */
    bool has_param2, has_light;            /* its content is always read */
    bool edited;                           /* it is to be relit, and has its param2 */
    struct mapblock *beside[STVM_NO_SIDE]; /* NULL until it is asked for */
    struct mapblock *next, *next_in_bucket;
    node_arrays now, was;
} mapblock;

/* It starts zeroed, but for `staging`. */
typedef struct {
    lua_State *lua;    /* of the running method, whose first argument is the world */
    uint16_t *staging; /* BLOCK_VOLUME values, which transfer.lua reads and writes */
    mapblock *blocks, *spare, *last_used;
    int spare_count;
    mapblock *buckets[LAND_BUCKETS];
    content_traits traits[UINT16_MAX + 1];
} land;

static inline int mapblock_index(int32_t x, int32_t y, int32_t z) {
    const int32_t within = BLOCK_SIDE - 1;
    return (z & within) * BLOCK_AREA + (y & within) * BLOCK_SIDE + (x & within);
}

/* The mapblock that holds the node. It is valid until land_write. */
mapblock *land_block(land *map, int32_t x, int32_t y, int32_t z);
void land_read_param2(land *map, mapblock *block);
void land_read_light(land *map, mapblock *block);

ALWAYS_INLINE mapblock *land_beside(land *map, mapblock *block, stvm_side side) {
    if (!block->beside[side])
        block->beside[side] =
            land_block(map, block->corner[0] + BLOCK_SIDE * side_step(side, AXIS_X),
                       block->corner[1] + BLOCK_SIDE * side_step(side, AXIS_Y),
                       block->corner[2] + BLOCK_SIDE * side_step(side, AXIS_Z));
    return block->beside[side];
}

static inline bool land_holds(land *map, mapblock *block, int index, uint16_t content,
                              uint8_t param2) {
    if (!block->has_param2)
        land_read_param2(map, block);
    return block->now.content[index] == content && block->now.param2[index] == param2;
}

/* Leaves the light for light_mend. */
static inline void land_set(land *map, mapblock *block, int index, uint16_t content,
                            uint8_t param2) {
    block->edited |= !land_holds(map, block, index, content, param2);
    block->now.content[index] = content;
    block->now.param2[index] = param2;
}

/* Writes what has changed to the map, and forgets all mapblocks. */
void land_write(land *map);
void land_free(land *map);

#endif
