/* What a voxel file's block entities and entities mean. */
#include "compiler/formats/source/objects.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "compiler/formats/voxel/fields.h"
#include "compiler/support/sides.h"

enum {
    LONGEST_LEGEND = 8192 /* past that many blocks, block entities become marks */
};

const char *const yaw_sides[4] = {"south", "west", "north", "east"};

static grid_cell cell_of(const voxel_grid *grid, const grid_object *object) {
    return grid_get(grid, object->cell[0], object->cell[1], object->cell[2]);
}

const char *full_id(arena *pool, const char *id) {
    return arena_format(pool, "%s%s", strchr(id, ':') ? "" : "minecraft:", id);
}

/* Before 1.16 the keys differed, and one of them was misspelt. */
static const char *jigsaw_id(arena *pool, nbt data, const char *key, const char *old_key) {
    const char *id = nbt_text(nbt_either(data, key, old_key), pool);
    return full_id(pool, id && *id ? id : "empty");
}

static const char *side_at(const char *text) {
    for (stvm_side i = STVM_NORTH; text && i <= STVM_DOWN; i++)
        if (!strncmp(text, side_name(i), strlen(side_name(i))))
            return side_name(i);
    return NULL;
}

bool read_jigsaw(voxel_grid *grid, const grid_object *object, arena *pool, jigsaw *out) {
    grid_cell cell = cell_of(grid, object);
    if (grid->verbatim || !is_vanilla(grid->blocks.items[cell].name, "jigsaw"))
        return false;
    block_text block = grid_block_parts(grid, cell);
    const char *orientation = block_text_get(&block, "orientation");
    const char *side = side_at(orientation ? orientation : block_text_get(&block, "facing"));
    const char *second = orientation ? strchr(orientation, '_') : NULL;
    const char *final_state = nbt_text(nbt_get(object->data, "final_state"), pool);
    nbt data = object->data;
    *out = (jigsaw){.side = side ? side : "north",
                    .aligned = nbt_equals(nbt_get(data, "joint"), "aligned"),
                    .has_priority = nbt_integer(nbt_get(data, "selection_priority")) ||
                                    nbt_integer(nbt_get(data, "placement_priority")),
                    .name = jigsaw_id(pool, data, "name", "attachement_type"),
                    .target = jigsaw_id(pool, data, "target", "attachement_type"),
                    .pool = jigsaw_id(pool, data, "pool", "target_pool"),
                    .final_state = final_state && *final_state ? final_state : "air"};
    memcpy(out->cell, object->cell, sizeof out->cell);
    if (second && strcmp(second, "_up") != 0)
        out->top = side_at(second + 1);
    return true;
}

void put_connector(source_writer *out, const jigsaw *joint, bool with_facing, const char *options) {
    arena *pool = &out->pool;
    if (joint->has_priority)
        put_note(out, "a jigsaw's selection_priority and placement_priority have no equivalent");
    const char *to = strcmp(joint->name, joint->target)
                         ? arena_format(pool, ", to: %s", quote(pool, joint->target))
                         : "";
    const char *facing =
        with_facing && joint->top ? arena_format(pool, ", facing: %s", joint->top) : "";
    put_line(out, "connector %s at (%d, %d, %d), type: %s%s%s%s", joint->side, joint->cell[0],
             joint->cell[1], joint->cell[2], quote(pool, joint->name), to, facing, options);
}

static grid_cell final_block(voxel_grid *grid, const char *text) {
    char *state = arena_text(&grid->pool, text, strcspn(text, "{"));
    block_text block;
    bool valid = !block_text_parse(&grid->pool, state, &block);
    if (!valid || strchr(text, '{'))
        grid_note(grid, "a jigsaw's final state '%s' is read as '%s'", text, valid ? state : "air");
    if (!valid)
        block = (block_text){.name = "air"};
    block.name = full_id(&grid->pool, block.name);
    return grid_add_named(grid, block_text_print(&grid->pool, &block));
}

/* `id` and `nbt`, and what engines would otherwise dig out of the latter. */
static void append_object_fields(buffer *fields, arena *pool, const grid_object *object) {
    if (object->id)
        list_item(fields, "id: %s", quote(pool, object->id));
    const char *loot = nbt_text(nbt_get(object->data, "LootTable"), pool);
    if (loot)
        list_item(fields, "loot: %s", quote(pool, loot));
    buffer data = {0};
    snbt_print(&data, object->data, object_placement_keys);
    list_item(fields, "nbt: %s", quote(pool, data.items));
    free(data.items);
}

static bool is_data_block(const voxel_grid *grid, const grid_object *object) {
    return !grid->verbatim && nbt_equals(nbt_get(object->data, "mode"), "DATA") &&
           is_vanilla(grid->blocks.items[cell_of(grid, object)].name, "structure_block");
}

static void settle_block_entity(arena *pool, voxel_grid *grid, const grid_object *object) {
    const int32_t *at = object->cell;
    grid_block block = grid->blocks.items[cell_of(grid, object)];
    buffer text = {0};
    bool in_legend = block.name && grid->blocks.count <= LONGEST_LEGEND;
    if (in_legend)
        list_item(&text, "kind: \"block_entity\"");
    append_object_fields(&text, pool, object);
    if (in_legend && block.data)
        list_item(&text, "%s", block.data);
    const char *fields = keep_text(pool, &text);

    if (!in_legend) {
        buffer_format(&grid->scratch, "mark \"block_entity\" at (%d, %d, %d), %s\n", at[0], at[1],
                      at[2], fields);
    } else {
        block.data = grid_intern(grid, fields);
        *grid_at(grid, at[0], at[1], at[2]) = grid_add(grid, block);
    }
}

const char *settle_block_entities(source_writer *out, voxel_grid *grid) {
    grid->scratch.count = 0;
    for (size_t i = 0; i < grid->block_entities.count; i++) {
        const grid_object *object = &grid->block_entities.items[i];
        const int32_t *at = object->cell;
        arena mark = out->pool;
        jigsaw joint;
        if (read_jigsaw(grid, object, &out->pool, &joint)) {
            *grid_at(grid, at[0], at[1], at[2]) = final_block(grid, joint.final_state);
        } else if (is_data_block(grid, object)) {
            const char *text = nbt_text(nbt_get(object->data, "metadata"), &out->pool);
            buffer_format(&grid->scratch, "mark \"data\" at (%d, %d, %d), metadata: %s\n", at[0],
                          at[1], at[2], quote(&out->pool, text ? text : ""));
            *grid_at(grid, at[0], at[1], at[2]) = 0;
        } else {
            settle_block_entity(&out->pool, grid, object);
        }
        arena_rewind(&out->pool, mark);
    }
    return arena_text(&grid->pool, grid->scratch.items, grid->scratch.count);
}

int entity_quarter(nbt entity) {
    nbt yaw = nbt_item(nbt_get(entity, "Rotation"), 0);
    if (!yaw.type || !isfinite(nbt_real(yaw)))
        return -1;
    return (int)floor(fmod(nbt_real(yaw), 360) / 90 + 4.5) % 4;
}

void put_entities(source_writer *out, const voxel_grid *grid) {
    arena *pool = &out->pool;
    for (size_t i = 0; i < grid->entities.count; i++) {
        const grid_object *entity = &grid->entities.items[i];
        arena mark = *pool;
        buffer fields = {0};
        if (entity_quarter(entity->data) >= 0)
            list_item(&fields, "facing: %s", yaw_sides[entity_quarter(entity->data)]);
        list_item(&fields, "offset: (%s, %s, %s)", percent(pool, entity->within[0]),
                  percent(pool, entity->within[1]), percent(pool, entity->within[2]));
        append_object_fields(&fields, pool, entity);
        put_line(out, "mark \"entity\" at (%d, %d, %d), %s", entity->cell[0], entity->cell[1],
                 entity->cell[2], keep_text(pool, &fields));
        arena_rewind(pool, mark);
    }
}
