/* A plan: the ordered operations that draw one instance, in world coordinates, indexed by tile. */
#ifndef STVM_PLAN_H
#define STVM_PLAN_H

#include "runtime/engine/generator.h"

enum {
    TILE_BITS = 5,
    TILE_SIDE = 1 << TILE_BITS,
    LEVEL_GROUP = 16
};

typedef enum {
    /* Geometry; `index` is a stamp, a paint and a fill. */
    OP_STAMP, /* `data` is a paint for all its cells, or -1 */
    OP_BOX,   /* a negative `index` is a material */
    OP_FILL,
    /* Passes, in the order of sbc_pass; `index` is the first operation of their scope. */
    OP_REPLACE,
    OP_DECAY,
    OP_RUIN,
    OP_OVERGROW,
    OP_BLAST,
    OP_FOUNDATION,
    OP_LEVEL,
    /* These draw nothing. */
    OP_CLAIM,
    OP_MARK, /* `index` is a marker; `data` has its seed, a count, and its computed fields */
    OP_ZONE,
    OP_CANCELLED
} operation_kind;

typedef struct {
    stvm_box box; /* it writes nothing outside */
    uint8_t kind;
    uint8_t transform;
    uint16_t traits; /* of all that it may write */
    int32_t index;
    int32_t data; /* offset in the plan's data */
} operation;

/* Where geometry follows the ground, its box may span the world's height. `low` and `high` are
 * what planning saw, from a sample of its columns if they are many. */
typedef struct {
    int32_t low, high;
    int32_t origin[3];
    int32_t values[]; /* paints, then captures */
} fill_data;

/* A blast's settings have its centre in world coordinates and, as `low`, its crater's index. A
 * level has its y as the fourth setting. For ruin and level, `low` and `high` are as above. */
typedef struct {
    int32_t low, high;
    int32_t seed;
    int32_t settings[SBC_PASS_SETTINGS];
} pass_data;

typedef struct {
    uint16_t *cells; /* valid while the generator's baked_era equals `era` */
    uint64_t era;
} crater;

/* Levels made one after another tend to lie together, so a search can skip them in groups. */
typedef struct {
    uint32_t operation;
    stvm_box group; /* in the first of every LEVEL_GROUP, the box around them all */
} level_entry;

typedef struct {
    int32_t structure;
    int32_t origin[3];
    uint32_t seed;
    int32_t margin;  /* how far around a cell its passes and attachments look, all told */
    stvm_box bounds; /* of the space that it claims */
    stvm_box extent; /* of all operations */
    bool is_plain;   /* no operation depends on another, or on the ground */

    ARRAY(operation) operations;
    ARRAY(int32_t) data;
    ARRAY(level_entry) levels;
    ARRAY(crater) craters;

    /* Once indexed: tile i has tile_entries[tile_starts[i]] up to [tile_starts[i + 1]]. */
    stvm_box tiles;
    uint32_t *tile_starts, *tile_entries;
} plan;

static inline bool is_geometry(const operation *op) {
    return op->kind <= OP_FILL;
}

/* Whether it changes, in place, the cells that its scope has drawn. */
static inline bool is_rewrite(const operation *op) {
    return op->kind >= OP_REPLACE && op->kind <= OP_OVERGROW;
}

static inline bool claims_space(const operation *op) {
    return is_geometry(op) || op->kind == OP_CLAIM || op->kind == OP_LEVEL || op->kind == OP_BLAST;
}

static inline const fill_data *fill_data_of(const plan *of, const operation *op) {
    return (const fill_data *)(of->data.items + op->data);
}

static inline const pass_data *pass_data_of(const plan *of, const operation *op) {
    return (const pass_data *)(of->data.items + op->data);
}

static inline uint32_t operation_number(const plan *of, const operation *op) {
    return (uint32_t)(op - of->operations.items);
}

/* How far from a cell the operation looks at what its scope has drawn. */
int32_t operation_margin(const plan *of, const operation *op);
/* Its box, with the heights that planning saw. */
stvm_box operation_bounds(const plan *of, const operation *op);
/* The bounds of the geometry from `first` on, and in `boxes`, unless NULL, a box around all
 * that it and its passes may write. */
stvm_box geometry_bounds(const plan *of, uint32_t first, stvm_box *boxes);

/* The tiles in whose lists the operation stands, as a box of tile coordinates. */
stvm_box operation_tiles(const plan *of, const operation *op);
/* Builds the index and gives back spare memory. */
bool plan_index(plan *of, heap *memory);
size_t plan_bytes(const plan *of);
/* Frees what the plan holds; plan_free frees the plan too. */
void plan_release(plan *of, heap *memory);
void plan_free(plan *of, heap *memory);

/* An operation that touches some columns, with its box cut to them. */
typedef struct {
    const operation *op;
    stvm_box box;
} hit;

typedef struct {
    hit *items;
    uint32_t count;
} hit_list;

/* The operations in [first, end) within `margin` of the columns, in order, on the scratch stack. */
hit_list plan_hits(const plan *of, heap *memory, const stvm_box *columns, int32_t margin,
                   uint32_t first, uint32_t end);

#endif
