/* The parts that Minecraft's NBT formats share. */
#include "compiler/formats/voxel/fields.h"

#include <inttypes.h>
#include <math.h>

enum {
    FIRST_FLATTENED_VERSION = 1451 /* the snapshot of 1.13 that renamed most blocks */
};

static const char *const axis_keys[] = {"x", "y", "z"};

const char *const object_placement_keys[] = {"id", "Id", "identifier", "Pos", "x", "y", "z", NULL};

nbt require(voxel_grid *grid, nbt compound, const char *key, nbt_type type) {
    nbt value = nbt_get(compound, key);
    if (value.type != type)
        grid_fail(grid, "it is damaged: its '%s' %s", key,
                  value.type ? "has the wrong type" : "is missing");
    return value;
}

bool read_position(nbt value, double out[3]) {
    for (int axis = 0; axis < 3; axis++) {
        nbt number =
            value.type == NBT_COMPOUND ? nbt_get(value, axis_keys[axis]) : nbt_item(value, axis);
        if (!nbt_is_number(number))
            return false;
        out[axis] = nbt_real(number);
    }
    return true;
}

void require_triple(voxel_grid *grid, nbt compound, const char *key, int64_t out[3]) {
    double values[3];
    bool found = read_position(nbt_get(compound, key), values);
    for (int axis = 0; axis < 3; axis++) {
        if (!found || !(fabs(values[axis]) <= INT32_MAX))
            grid_fail(grid, "it is damaged: its '%s' is not three whole numbers", key);
        out[axis] = (int64_t)values[axis];
    }
}

size_t read_schematic_size(voxel_grid *grid, nbt root) {
    static const char *const keys[] = {"Width", "Height", "Length"};
    int64_t size[3];
    for (int axis = 0; axis < 3; axis++) {
        nbt side = nbt_get(root, keys[axis]);
        size[axis] = side.type == NBT_INT
                         ? nbt_integer(side)
                         : (uint16_t)nbt_integer(require(grid, root, keys[axis], NBT_SHORT));
    }
    return grid_resize(grid, size);
}

const char *read_block_state(voxel_grid *grid, nbt state) {
    const char *name = nbt_text(nbt_either(state, "Name", "name"), &grid->pool);
    if (!name)
        grid_fail(grid, "it is damaged: a block of its palette has no name");
    buffer *text = &grid->scratch;
    text->count = 0;
    buffer_format(text, "%s[", name);
    nbt_cursor each = nbt_walk(nbt_either(state, "Properties", "states"));
    while (each.keyed && nbt_next(&each)) {
        buffer_format(text, "%s=", nbt_text(each.key, &grid->pool));
        if (each.value.type == NBT_STRING)
            buffer_format(text, "%s,", nbt_text(each.value, &grid->pool));
        else if (each.value.type == NBT_BYTE)
            buffer_text(text, nbt_integer(each.value) ? "true," : "false,");
        else
            buffer_format(text, "%" PRId64 ",", nbt_integer(each.value));
    }
    /* Bedrock's files from before it had states hold a number in their place. */
    if (!each.keyed && nbt_integer(nbt_get(state, "val")))
        buffer_format(text, "val=%" PRId64, nbt_integer(nbt_get(state, "val")));
    buffer_text(text, "]");
    return grid_block_name(grid, text->items);
}

grid_cell *read_palette(voxel_grid *grid, nbt list) {
    grid_cell *cells = ARENA_ARRAY(&grid->pool, grid_cell, nbt_count(list)), *next = cells;
    for (nbt_cursor state = nbt_walk(list); nbt_next(&state);)
        *next++ = grid_add(grid, (grid_block){.name = read_block_state(grid, state.value)});
    return cells;
}

void read_data_version(voxel_grid *grid, nbt version) {
    if (!grid->verbatim && version.type && nbt_integer(version) < FIRST_FLATTENED_VERSION)
        grid_note(grid, "it was saved before Minecraft 1.13, and its blocks keep their old names");
}

static void read_object(voxel_grid *grid, grid_objects *to, nbt object, const int64_t shift[3]) {
    nbt id = nbt_either(object, "Id", "id");
    const char *name = nbt_text(id.type ? id : nbt_get(object, "identifier"), &grid->pool);
    double at[3];
    if (!read_position(nbt_get(object, "Pos"), at) && !read_position(object, at)) {
        grid_note(grid, "the data of %s has no position and is left out", name ? name : "a block");
        return;
    }
    for (int axis = 0; shift && axis < 3; axis++)
        at[axis] += (double)shift[axis];
    /* Sponge 3 keeps the data apart from the position and the id. */
    nbt apart = nbt_get(object, "Data");
    bool is_apart = apart.type == NBT_COMPOUND && nbt_get(object, "Id").type;
    grid_add_object(grid, to, at, name, is_apart ? apart : object);
}

void read_objects(voxel_grid *grid, grid_objects *to, nbt list, const int64_t shift[3]) {
    for (nbt_cursor object = nbt_walk(list); nbt_next(&object);)
        read_object(grid, to, object.value, shift);
}

void read_world_entities(voxel_grid *grid, nbt list, const double corner[3]) {
    int64_t shift[3];
    for (int axis = 0; axis < 3; axis++)
        shift[axis] = fabs(corner[axis]) <= INT32_MAX ? -(int64_t)corner[axis] : 0;

    /* Editors differ, and do not say: take the reading that puts more of them inside. */
    int64_t votes = 0;
    for (nbt_cursor entity = nbt_walk(list); nbt_next(&entity);) {
        double at[3];
        bool placed = read_position(nbt_get(entity.value, "Pos"), at);
        bool local = placed, global = placed;
        for (int axis = 0; placed && axis < 3; axis++) {
            double moved = at[axis] + (double)shift[axis];
            local &= at[axis] >= 0 && at[axis] <= grid->size[axis];
            global &= moved >= 0 && moved <= grid->size[axis];
        }
        votes += global - local;
    }
    read_objects(grid, &grid->entities, list, votes >= 0 ? shift : NULL);
}

static void put_block_state(buffer *out, block_text block) {
    nbt_put_text(out, "Name", block.name);
    if (block.state_count) {
        nbt_put_tag(out, NBT_COMPOUND, "Properties");
        for (size_t i = 0; i < block.state_count; i++)
            nbt_put_text(out, block.states[i].key, block.states[i].value);
        nbt_put_end(out);
    }
    nbt_put_end(out);
}

void put_palette(buffer *out, voxel_grid *grid, const char *key, const char *unused) {
    nbt_put_list(out, key, NBT_COMPOUND, grid->blocks.count - !unused);
    if (unused)
        put_block_state(out, (block_text){.name = unused});
    for (size_t i = 1; i < grid->blocks.count; i++)
        put_block_state(out, grid_block_parts(grid, (grid_cell)i));
}

void put_object(buffer *out, const grid_object *object, const char *id_key) {
    nbt_put_text(out, id_key, object->id ? object->id : "");
    nbt_put_members(out, object->data, object_placement_keys);
}

void put_exact_position(buffer *out, const char *key, const grid_object *entity) {
    nbt_put_list(out, key, NBT_DOUBLE, 3);
    for (int axis = 0; axis < 3; axis++)
        nbt_put_real(out, NBT_DOUBLE, NULL, entity->cell[axis] + entity->within[axis]);
}

void put_triple(buffer *out, nbt_type type, const char *key, const int32_t values[3]) {
    if (type == NBT_LIST)
        nbt_put_list(out, key, NBT_INT, 3);
    else if (type == NBT_INT_ARRAY)
        nbt_put_array(out, type, key, 3);
    else
        nbt_put_tag(out, type, key);
    for (int axis = 0; axis < 3; axis++)
        nbt_put_integer(out, NBT_INT, type == NBT_COMPOUND ? axis_keys[axis] : NULL, values[axis]);
    if (type == NBT_COMPOUND && key)
        nbt_put_end(out);
}
