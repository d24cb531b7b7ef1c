/* What a voxel file's block entities and entities mean: jigsaws, data blocks and markers. */
#ifndef FORMATS_SOURCE_OBJECTS_H
#define FORMATS_SOURCE_OBJECTS_H

#include "compiler/formats/source/writer.h"
#include "compiler/formats/voxel/grid.h"

typedef struct {
    int32_t cell[3];
    const char *side;
    const char *top; /* where an upward or downward one points, if the file says */
    bool aligned;    /* what docks on it must point the same way */
    bool has_priority;
    const char *name, *target, *pool; /* with their namespaces */
    const char *final_state;
} jigsaw;

/* False if the block entity is not a jigsaw's. The strings live in `pool`. */
bool read_jigsaw(voxel_grid *grid, const grid_object *object, arena *pool, jigsaw *out);
/* Its `connector` statement, with `options` (each after a comma) at the end. */
void put_connector(source_writer *out, const jigsaw *joint, bool with_facing, const char *options);
/* Adds `minecraft:` to an id that has no namespace. */
const char *full_id(arena *pool, const char *id);

/* Puts block entities into their cells' blocks as markers, and jigsaws' final states in their
 * place. Returns the statements for the rest, each on a line. */
const char *settle_block_entities(source_writer *out, voxel_grid *grid);
void put_entities(source_writer *out, const voxel_grid *grid);

/* The sides that a yaw of 0, 90, 180 and 270 degrees faces. */
extern const char *const yaw_sides[4];
/* An index into those, or -1 if the entity has no rotation. */
int entity_quarter(nbt entity);

#endif
