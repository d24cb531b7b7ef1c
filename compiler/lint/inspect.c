/* Draws an instance into a site, and runs the checks on it. */
#include <stdlib.h>
#include <string.h>

#include "compiler/check/vocabulary.h"
#include "compiler/lint/site.h"
#include "compiler/scene/hills.h"

enum {
    MARGIN = 3,
    MOST_CELLS = 1 << 26, /* of a larger instance, the part about its origin is looked at */
    /* Past the first seeds, a large instance with no rooms is sampled by a window that moves. */
    WHOLE_SEEDS = 2,
    LARGE_CELLS = 1 << 22,
    WINDOW_RADIUS = 32,
    SURVEY_RUN = 16
};

void add_flaw(inspector *eye, rule_id rule, const char *piece, const char *subject,
              const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    VECTOR_PUSH(eye->flaws,
                (flaw){rule, piece, subject, arena_vformat(&eye->messages, format, arguments)});
    va_end(arguments);
}

void forget_flaws(inspector *eye) {
    eye->flaws.count = 0;
    eye->saw_footing = false;
    arena_free(&eye->messages);
}

void inspector_free(inspector *eye) {
    forget_flaws(eye);
    free(eye->flaws.items);
    free(eye->traits);
}

const intent *intent_named(const map *by_name, const char *name) {
    static const intent plain;
    const map_entry *entry = map_find(by_name, name, strlen(name));
    return entry ? entry->pointer : &plain;
}

int damage_to(const site *at, const stvm_room *room) {
    return room ? at->meant->damage_to_rooms |
                      intent_named(&at->eye->intents->pieces, room->piece)->damage
                : at->meant->damage;
}

bool is_in_doorway(const stvm_room *room, int32_t x, int32_t y, int32_t z) {
    for (uint32_t i = 0; i < room->connector_count; i++) {
        if (box_holds(&room->connectors[i].bounds, x, y, z))
            return true;
    }
    return false;
}

static bool has_shape(const stvm_block *block, const char *shapes) {
    return word_number(shapes, block->shape) >= 0;
}

static int needs_of(const stvm_block *block) {
    if (block->attaches)
        return CELL_ATTACHES;
    if (!strcmp(block->portable, "COBWEB") ||
        !has_shape(block, "plant carpet rail door sign lantern"))
        return 0;
    /* What is only like a plant, such as roots or coral, may hang. */
    bool is_portable = !strcmp(block->name, block->portable);
    return is_portable && !has_shape(block, "lantern") && strcmp(block->name, "FIRE") != 0
               ? CELL_STANDS
               : CELL_RESTS;
}

static int traits_of(const stvm_block *block) {
    if (has_shape(block, "none liquid"))
        return has_shape(block, "none") ? CELL_AIR : CELL_LIQUID;
    return needs_of(block) | (has_shape(block, "door") ? CELL_DOOR : 0) |
           (has_shape(block, "stairs slab") ? CELL_STEP : 0) |
           (has_shape(block, "ladder vine trapdoor")                     ? CELL_CLIMBS
            : has_shape(block, "torch plant carpet rail sign door gate") ? 0
                                                                         : CELL_BLOCKS);
}

/* The id after the blocks' is the terrain's where the program has no such block. */
static uint16_t door_id(const inspector *eye) {
    return (uint16_t)(eye->contents->block_count + 2);
}

static void list_traits(inspector *eye) {
    eye->traits = must_calloc(door_id(eye) + 1, sizeof *eye->traits);
    for (uint32_t i = 0; i < eye->contents->block_count; i++)
        eye->traits[i + 1] = (uint16_t)traits_of(&eye->contents->blocks[i]);
    eye->traits[door_id(eye)] = CELL_OPENS;
}

void survey_column(site *at, int32_t x, int32_t z) {
    x -= (x - at->box.min[0]) % SURVEY_RUN;
    int32_t count = min32(SURVEY_RUN, at->box.max[0] - x + 1);
    size_t first = column_index(&at->box, x, z);
    terrain_row(at->eye->ground, x, z, count, at->heights + first, NULL);
    memset(at->surveyed + first, true, (size_t)count);
}

static uint32_t terrain_id(void *user, int32_t x, int32_t y, int32_t z) {
    site *at = user;
    int32_t height = height_at(at, x, z);
    uint8_t biome = BIOME_PLAINS;
    if (y < height && y >= height - HILLS_SOIL_DEPTH)
        terrain_row(at->eye->ground, x, z, 1, &height, &biome);
    return at->eye->ground_ids[terrain_ground(at->eye->ground, height, biome, y)];
}

/* A door's marker has its facing, then its size as a list. */
static void open_door(void *user, const stvm_marker *marker) {
    site *at = user;
    const stvm_field *fields = marker->fields;
    if (strcmp(marker->kind, "door") != 0 || marker->field_count < 5 ||
        strcmp(fields[1].key, "size") != 0 || fields[1].type != STVM_FIELD_LIST)
        return;
    stvm_box door;
    FOR_AXES (axis) {
        door.min[axis] = marker->position[axis];
        door.max[axis] = door.min[axis] + clamp32(fields[2 + axis].number, 0, FAR_AWAY) - 1;
    }
    door = box_clip(&door, &at->box);
    FOR_CELLS (x, y, z, door)
        at->cells[cell_index(&at->box, x, y, z)] = door_id(at->eye);
}

static stvm_box box_to_inspect(const stvm_report *report, const terrain *ground) {
    stvm_box box = box_grow(report->bounds, MARGIN);
    box = box_with_y(box, max32(box.min[1], ground->min_y), min32(box.max[1], ground->max_y));
    if (ground->seed >= WHOLE_SEEDS && box_volume(&box) > LARGE_CELLS && !report->room_count &&
        report->box_count) {
        uint32_t hash = (uint32_t)mix64(ground->seed);
        const stvm_box *part = &report->boxes[hash_below(hash, report->box_count)];
        stvm_box window =
            box_grow(cell_box(hash_between(hash_pair(hash, 0), part->min[0], part->max[0]), 0,
                              hash_between(hash_pair(hash, 1), part->min[2], part->max[2])),
                     WINDOW_RADIUS);
        window = box_with_y(window, box.min[1], box.max[1]);
        box = box_clip(&box, &window);
    }
    stvm_box middle = cell_box(report->origin[0], report->origin[1], report->origin[2]);
    for (int32_t radius = 4096; box_volume(&box) > MOST_CELLS; radius -= radius / 8) {
        stvm_box window = box_grow(middle, radius);
        box = box_clip(&box, &window);
    }
    return box;
}

stvm_status inspect_instance(inspector *eye, stvm_instance *instance, bool on_its_ground) {
    const stvm_report *report = stvm_instance_report(instance);
    site at = {eye, report, intent_named(&eye->intents->structures, report->structure),
               .box = box_to_inspect(report, eye->ground)};
    if (box_is_empty(&at.box))
        return STVM_OK;
    if (!eye->traits)
        list_traits(eye);
    at.cells = must_calloc(box_volume(&at.box), sizeof *at.cells);
    at.heights = must_realloc(NULL, box_area(&at.box), sizeof *at.heights);

    at.surveyed = must_calloc(box_area(&at.box), sizeof *at.surveyed);
    stvm_chunk chunk =
        stvm_chunk_at(at.box.min[0], at.box.min[1], at.box.min[2], box_size(&at.box, AXIS_X),
                      box_size(&at.box, AXIS_Y), box_size(&at.box, AXIS_Z), at.cells, 16);
    chunk.user = &at;
    chunk.terrain_id = terrain_id;
    chunk.on_marker = open_door;
    stvm_status status = stvm_instance_draw(instance, &chunk, NULL);
    if (status == STVM_OK) {
        check_walking(&at);
        check_holes(&at);
        check_support(&at);
        stvm_box columns = box_with_y(report->bounds, at.box.min[1], at.box.max[1]);
        eye->saw_footing = on_its_ground && box_contains(&at.box, &columns);
        if (eye->saw_footing)
            check_footing(&at);
    }
    free(at.cells);
    free(at.heights);

    free(at.surveyed);
    return status;
}
