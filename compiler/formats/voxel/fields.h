/* The parts that Minecraft's NBT formats share. */
#ifndef FORMATS_VOXEL_FIELDS_H
#define FORMATS_VOXEL_FIELDS_H

#include "compiler/formats/voxel/grid.h"

/* Fails unless the member is there and has that type. */
nbt require(voxel_grid *grid, nbt compound, const char *key, nbt_type type);
/* From a list or array of three numbers, or a compound with x, y and z. */
bool read_position(nbt value, double out[3]);
/* The same for a member that must be there, in whole numbers. */
void require_triple(voxel_grid *grid, nbt compound, const char *key, int64_t out[3]);
/* Resizes the grid by Width, Height and Length, and returns the volume. */
size_t read_schematic_size(voxel_grid *grid, nbt root);

/* A compound of Name and Properties, or of Bedrock's name and states, as a block's name. */
const char *read_block_state(voxel_grid *grid, nbt state);
/* The cell for each state of a list. */
grid_cell *read_palette(voxel_grid *grid, nbt list);
/* Notes names that are older than today's. */
void read_data_version(voxel_grid *grid, nbt version);

/* Adds objects that hold their own id and position, to which `shift` is added unless NULL. */
void read_objects(voxel_grid *grid, grid_objects *to, nbt list, const int64_t shift[3]);
/* As read_objects for entities that may count from the world's origin, where the grid's corner is
 * at `corner`. */
void read_world_entities(voxel_grid *grid, nbt list, const double corner[3]);

/* The members that say where an object is or what it is; ends with NULL. */
extern const char *const object_placement_keys[];

/* Writes the grid's blocks as a list of states, in their order. `unused` takes the first place. */
void put_palette(buffer *out, voxel_grid *grid, const char *key, const char *unused);
/* Writes the object's id under `id_key`, and its data. */
void put_object(buffer *out, const grid_object *object, const char *id_key);
void put_exact_position(buffer *out, const char *key, const grid_object *entity);
/* As an NBT_LIST or NBT_INT_ARRAY; or as x, y and z in an NBT_COMPOUND, or with no key, in place.
 */
void put_triple(buffer *out, nbt_type type, const char *key, const int32_t values[3]);

#endif
