/* The program's materials and paints. A material is a block with all that may ride on it (`over`,
 * a marker, protection); a paint is a weighted list of materials, drawn for each cell. */
#ifndef PALETTE_PALETTE_H
#define PALETTE_PALETTE_H

#include "compiler/check/catalog.h"

enum {
    ABSENT = -1,
    ONLY_TERRAIN = 0 /* the set that craters use: any of the engine's cells */
};

typedef struct {
    const block *block; /* NULL for the runtime's fixed materials */
    int32_t over;       /* a set, or ABSENT */
    int32_t marker;     /* or ABSENT */
    int32_t protected;
    int32_t decided; /* it has found its neighbours */
} material;

typedef struct {
    const block **blocks;
    size_t count;
} block_set;

typedef struct {
    int32_t from; /* a set */
    int32_t to;   /* a paint */
} swap;

typedef struct {
    const char *name; /* NULL: portable names stay */
    bool left_handed, keeps_states;
    map blocks; /* by portable name: a binding */
    map biomes; /* likewise */
} target;

/* Set the checker; the rest starts as zero. */
typedef struct {
    checker *c;
    target target;
    VECTOR(material) materials;
    VECTOR(block_set) sets;
    VECTOR(swap) swaps;
    map material_numbers, set_numbers, swap_numbers, block_numbers, kinds, plain_paints;
    span first_damage;  /* a pass that destroys blocks, or nowhere */
    span first_carving; /* any pass that writes air or water of its own */
    bool uses_damaged_forms;
} palette;

/* materials.c */
void palette_begin(palette *p);
void palette_free(palette *p);
int32_t material_number(palette *p, material of);
int32_t set_number(palette *p, const block **blocks, size_t count);
int32_t swap_number(palette *p, swap of);
/* Adds every form that the runtime may need, and writes the tables. */
void palette_finish(palette *p);

/* paints.c */
typedef struct {
    uint32_t weight;
    int32_t material;
} paint_arm;

int32_t paint_number(palette *p, const paint_arm *arms, size_t count);
/* The paint's arms, with weights that add up to 2^31, in the checker's arena of values. */
paint_arm *paint_arms(palette *p, int32_t paint, size_t *count);
/* A tree of selections among paints, which may depend on the cell. */
const term *as_paint(palette *p, given it);
/* Every block that the value may be, as a set. */
int32_t as_set(palette *p, given it);
/* Whether what was drawn before may show through it, or decide it. */
bool is_see_through(palette *p, const term *paint);
/* Passes each paint of the tree through `change`. */
const term *map_paints(palette *p, const term *paint, int32_t (*change)(palette *, int32_t, void *),
                       void *context);
/* The block of the first paint of the tree, or NULL. */
const block *first_block(palette *p, const term *paint);

/* markers.c */
typedef VECTOR(const term *) term_list;

/* Adds the marker's row. Fields that are not constant go to `computed`, which may be NULL if all
 * are. */
int32_t marker_number(palette *p, const char *kind, given data, term_list *computed);
int32_t moved_marker(palette *p, int32_t marker, block_move move);

/* targets.c */
/* Before the program's files are loaded, since `wanted` may name one more. */
void open_target(palette *p, const char *wanted);
void read_target(palette *p);
/* The engine's name for a block. */
const char *target_name(palette *p, const block *of);
void write_biomes(palette *p);

#endif
