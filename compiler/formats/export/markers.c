/* Turns markers into Minecraft's block entities and entities. What the game has a place for goes
 * there, and a marker's own kind and data go into a compound called `structc`. */
#include <math.h>
#include <string.h>

#include "compiler/formats/export/scene_grid.h"
#include "compiler/formats/source/objects.h"

static const nbt_document big_endian = {0};

/* The fields that a field holds follow it. */
static const stvm_field *after(const stvm_field *field) {
    bool nests = field->type == STVM_FIELD_LIST || field->type == STVM_FIELD_RECORD;
    const stvm_field *next = field + 1;
    for (int32_t i = 0; nests && i < field->number; i++)
        next = after(next);
    return next;
}

static const stvm_field *find_field(const stvm_marker *marker, const char *key,
                                    stvm_field_type type) {
    for (uint32_t i = 0; i < marker->field_count; i = after(marker->fields + i) - marker->fields)
        if (marker->fields[i].type == type && !strcmp(marker->fields[i].key, key))
            return &marker->fields[i];
    return NULL;
}

static const char *text_field(const stvm_marker *marker, const char *key) {
    const stvm_field *field = find_field(marker, key, STVM_FIELD_TEXT);
    return field ? field->text : NULL;
}

static void put_text(voxel_grid *grid, const char *key, const char *text) {
    if (!nbt_put_text(&grid->scratch, key, text))
        grid_fail(grid, "a marker's text is longer than NBT's 65,535 bytes");
}

/* NBT's lists have one type, so a mixed one has each item in a compound, as the game's do. */
static void put_field(voxel_grid *grid, const char *key, const stvm_field *field) {
    static const nbt_type types[] = {
        [STVM_FIELD_INTEGER] = NBT_INT,  [STVM_FIELD_PERCENT] = NBT_DOUBLE,
        [STVM_FIELD_BOOLEAN] = NBT_BYTE, [STVM_FIELD_TEXT] = NBT_STRING,
        [STVM_FIELD_LIST] = NBT_LIST,    [STVM_FIELD_RECORD] = NBT_COMPOUND};
    buffer *out = &grid->scratch;
    const stvm_field *item = field + 1, *end = after(field);
    if (field->type == STVM_FIELD_TEXT) {
        put_text(grid, key, field->text);
    } else if (field->type == STVM_FIELD_PERCENT) {
        nbt_put_real(out, NBT_DOUBLE, key, field->number / (100.0 * STVM_PERCENT));
    } else if (field->type == STVM_FIELD_RECORD) {
        nbt_put_tag(out, NBT_COMPOUND, key);
        for (; item < end; item = after(item))
            put_field(grid, item->key, item);
        nbt_put_end(out);
    } else if (field->type == STVM_FIELD_LIST) {
        bool mixed = false;
        for (const stvm_field *each = item; each < end; each = after(each))
            mixed |= each->type != item->type;
        nbt_put_list(out, key, mixed || item == end ? NBT_COMPOUND : types[item->type],
                     field->number);
        for (; item < end; item = after(item)) {
            put_field(grid, mixed ? "" : NULL, item);
            if (mixed)
                nbt_put_end(out);
        }
    } else {
        nbt_put_integer(out, types[field->type], key, field->number);
    }
}

static void put_own_data(voxel_grid *grid, const stvm_marker *marker) {
    nbt_put_tag(&grid->scratch, NBT_COMPOUND, "structc");
    if (!text_field(marker, "kind"))
        put_text(grid, "kind", marker->kind);
    for (uint32_t i = 0; i < marker->field_count; i = after(marker->fields + i) - marker->fields)
        if (strcmp(marker->fields[i].key, "nbt") != 0)
            put_field(grid, marker->fields[i].key, &marker->fields[i]);
    nbt_put_end(&grid->scratch);
}

/* Keeps the bytes in the scratch buffer, which are a compound's members. */
static nbt finish_compound(voxel_grid *grid) {
    nbt_put_end(&grid->scratch);
    return (nbt){NBT_COMPOUND, arena_copy(&grid->pool, grid->scratch.items, grid->scratch.count),
                 &big_endian};
}

static nbt given_data(voxel_grid *grid, const stvm_marker *marker) {
    const char *text = text_field(marker, "nbt");
    grid->scratch.count = 0;
    const char *problem = snbt_parse(&grid->scratch, text ? text : "{}");
    if (problem)
        grid_fail(grid, "the nbt of the marker at (%d, %d, %d) is not SNBT: %s",
                  marker->position[0], marker->position[1], marker->position[2], problem);
    const uint8_t *bytes = arena_copy(&grid->pool, grid->scratch.items, grid->scratch.count);
    grid->scratch.count = 0;
    return (nbt){NBT_COMPOUND, bytes + 3, &big_endian};
}

/* The id of the block entity that a block has, or NULL. */
static const char *block_entity_id(const char *name) {
    static const char *const kinds[][2] = {{"trapped_chest", "minecraft:trapped_chest"},
                                           {"ender_chest", "minecraft:ender_chest"},
                                           {"chest", "minecraft:chest"},
                                           {"barrel", "minecraft:barrel"},
                                           {"trial_spawner", "minecraft:trial_spawner"},
                                           {"spawner", "minecraft:mob_spawner"},
                                           {"blast_furnace", "minecraft:blast_furnace"},
                                           {"furnace", "minecraft:furnace"},
                                           {"dispenser", "minecraft:dispenser"},
                                           {"dropper", "minecraft:dropper"},
                                           {"hopper", "minecraft:hopper"},
                                           {"lectern", "minecraft:lectern"},
                                           {"campfire", "minecraft:campfire"},
                                           {"hanging_sign", "minecraft:hanging_sign"},
                                           {"_sign", "minecraft:sign"},
                                           {"_banner", "minecraft:banner"},
                                           {"_skull", "minecraft:skull"},
                                           {"_bed", "minecraft:bed"},
                                           {"shulker_box", "minecraft:shulker_box"},
                                           {"command_block", "minecraft:command_block"},
                                           {"suspicious_sand", "minecraft:brushable_block"},
                                           {"suspicious_gravel", "minecraft:brushable_block"}};
    size_t length = strlen(name);
    for (size_t i = 0; i < COUNT_OF(kinds) && !strncmp(name, "minecraft:", 10); i++)
        if (length >= strlen(kinds[i][0]) &&
            !strcmp(name + length - strlen(kinds[i][0]), kinds[i][0]))
            return kinds[i][1];
    return NULL;
}

static void fill_block_entity(voxel_grid *grid, const stvm_marker *marker, grid_object *object) {
    buffer *out = &grid->scratch;
    nbt given = given_data(grid, marker);
    const char *id = text_field(marker, "id"), *loot = text_field(marker, "loot");
    const char *mob = text_field(marker, "mob");
    bool is_carried = !strcmp(marker->kind, "block_entity");
    id = is_carried && id ? id : nbt_text(nbt_get(given, "id"), &grid->pool);
    object->id = id ? id : object->id;
    nbt_put_members(out, given, loot ? (const char *const[]){"LootTable", NULL} : NULL);
    if (loot)
        put_text(grid, "LootTable", loot);
    if (mob && is_vanilla(object->id, "mob_spawner") && !nbt_get(given, "SpawnData").type) {
        nbt_put_tag(out, NBT_COMPOUND, "SpawnData");
        nbt_put_tag(out, NBT_COMPOUND, "entity");
        put_text(grid, "id", full_id(&grid->pool, mob));
        nbt_put_end(out);
        nbt_put_end(out);
    }
    if (!is_carried)
        put_own_data(grid, marker);
    object->data = finish_compound(grid);
}

/* An imported entity's facing has turned with its piece, and the rest of it now follows. */
static void turn_entity(voxel_grid *grid, const stvm_marker *marker, nbt given,
                        grid_object *entity) {
    static const int8_t quarter_of_side[] = {
        [STVM_SOUTH] = 0, [STVM_WEST] = 1, [STVM_NORTH] = 2, [STVM_EAST] = 3};
    static const int8_t frame_facing[] = {3, 4, 2, 5}; /* of an item frame, by quarter */
    buffer *out = &grid->scratch;
    int quarter = marker->facing < STVM_UP ? quarter_of_side[marker->facing] : -1;
    int turns = quarter < 0 ? 0 : (quarter - (int)larger(entity_quarter(given), 0) + 4) % 4;
    for (int i = 0; i < turns; i++) {
        double x = entity->within[0];
        entity->within[0] = 1 - entity->within[2];
        entity->within[2] = x;
    }
    bool hangs = nbt_get(given, "TileX").type;
    nbt_put_members(
        out, given,
        (const char *const[]){"Rotation", "TileX", "TileY", "TileZ", "Facing", "facing", NULL});
    nbt rotation = nbt_get(given, "Rotation");
    nbt_put_list(out, "Rotation", NBT_FLOAT, 2);
    nbt_put_real(out, NBT_FLOAT, NULL, fmod(nbt_real(nbt_item(rotation, 0)) + 90 * turns, 360));
    nbt_put_real(out, NBT_FLOAT, NULL, nbt_real(nbt_item(rotation, 1)));
    for (int axis = 0; hangs && axis < 3; axis++)
        nbt_put_integer(out, NBT_INT, (char[]){'T', 'i', 'l', 'e', (char)('X' + axis), 0},
                        entity->cell[axis]);
    int64_t frame = nbt_integer(nbt_get(given, "Facing"));
    if (nbt_get(given, "Facing").type)
        nbt_put_integer(out, NBT_BYTE, "Facing",
                        turns && frame > 1 ? frame_facing[quarter] : frame);
    if (nbt_get(given, "facing").type)
        nbt_put_integer(out, NBT_BYTE, "facing",
                        (nbt_integer(nbt_get(given, "facing")) % 4 + turns) % 4);
}

/* Any other marker becomes the game's own marker entity, which nothing shows or moves. */
static void add_entity(voxel_grid *grid, const stvm_marker *marker, grid_object entity) {
    const stvm_field *offset = find_field(marker, "offset", STVM_FIELD_LIST);
    bool is_carried = !strcmp(marker->kind, "entity") && text_field(marker, "id");
    for (int axis = 0; axis < 3; axis++) {
        bool is_given = is_carried && offset && offset->number == 3 && after(offset) == offset + 4;
        entity.within[axis] = is_given    ? offset[1 + axis].number / (100.0 * STVM_PERCENT)
                              : axis == 1 ? 0
                                          : 0.5;
    }
    nbt given = given_data(grid, marker);
    entity.id = is_carried ? text_field(marker, "id") : "minecraft:marker";
    if (is_carried) {
        turn_entity(grid, marker, given, &entity);
    } else {
        nbt_put_tag(&grid->scratch, NBT_COMPOUND, "data");
        nbt_put_members(&grid->scratch, given, NULL);
        put_own_data(grid, marker);
        nbt_put_end(&grid->scratch);
    }
    entity.data = finish_compound(grid);
    VECTOR_PUSH(grid->entities, entity);
}

/* A cell has one block entity, and the marker that its block carries has the first claim. */
static bool is_claimed(const scene *view, size_t index) {
    const stvm_marker *markers = view->markers.items;
    for (size_t i = index + 1; i < view->markers.count && i < index + 16; i++)
        if (markers[i].on_block && !compare_cells(markers[i].position, markers[index].position))
            return true;
    return false;
}

void add_markers(voxel_grid *grid, const scene *view, const int32_t corner[3]) {
    for (size_t i = 0; i < view->markers.count; i++) {
        const stvm_marker *marker = &view->markers.items[i];
        grid_object object = {0};
        for (int axis = 0; axis < 3; axis++)
            object.cell[axis] = marker->position[axis] - corner[axis];
        grid_cell cell = grid_get(grid, object.cell[0], object.cell[1], object.cell[2]);
        const char *block = grid_block_parts(grid, cell).name, *id = block_entity_id(block);
        const grid_objects *so_far = &grid->block_entities;
        bool is_taken =
            so_far->count && !compare_cells(so_far->items[so_far->count - 1].cell, object.cell);
        bool belongs = marker->on_block || !strcmp(marker->kind, "block_entity") ||
                       (id && strcmp(marker->kind, "entity") != 0 && !is_claimed(view, i));
        if (cell && belongs && !is_taken) {
            object.id = id ? id : block;
            fill_block_entity(grid, marker, &object);
            VECTOR_PUSH(grid->block_entities, object);
        } else {
            add_entity(grid, marker, object);
        }
    }
}
