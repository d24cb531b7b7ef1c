/* Describes a scene to the page: the look of each block, the cells, the land and the overlays. */
#include "compiler/viewer/model.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "compiler/formats/compression.h"
#include "compiler/preview/diorama.h"
#include "compiler/scene/failure.h"
#include "compiler/scene/hills.h"
#include "compiler/scene/json.h"
#include "compiler/support/sides.h"

/* The ids of a column's water, of its ground from the top down, and of all that lies deeper. */
typedef struct {
    scene_cell ids[HILLS_SOIL_DEPTH + 2];
} soil;

bool model_area_allowed(stvm_box area, stvm_error *error) {
    int64_t width = box_length(area, 0), depth = box_length(area, 2);
    if (larger(width, 64) * larger(depth, 64) <= MAX_MODEL_SIDE * MAX_MODEL_SIDE)
        return true;
    return fail_with(error,
                     "the area is %" PRId64 " by %" PRId64
                     " blocks; a page shows at most as much land as %d by %d",
                     width, depth, MAX_MODEL_SIDE, MAX_MODEL_SIDE);
}

static void add_integer(json_object *to, const char *key, int64_t value) {
    json_object_object_add(to, key, json_object_new_int64(value));
}

static void add_boolean(json_object *to, const char *key, bool value) {
    json_object_object_add(to, key, json_object_new_boolean(value));
}

static json_object *add_list(json_object *to, const char *key) {
    json_object *list = json_object_new_array();
    json_object_object_add(to, key, list);
    return list;
}

static json_object *base64_json(const buffer *bytes) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    char *text = must_calloc(bytes->count / 3 + 2, 4), *next = text;
    for (size_t i = 0; i < bytes->count; i += 3) {
        uint8_t group[3] = {0};
        size_t size = smaller(3, (int64_t)(bytes->count - i));
        memcpy(group, bytes->items + i, size);
        uint32_t bits = group[0] << 16 | group[1] << 8 | group[2];
        for (size_t k = 0; k < 4; k++)
            *next++ = k <= size ? digits[bits >> (18 - 6 * k) & 63] : '=';
    }
    json_object *result = json_object_new_string_len(text, (int)(next - text));
    free(text);
    return result;
}

/* Little-endian, whatever this machine is. */
static void pack_numbers(compressor *packer, const uint16_t *numbers, size_t count) {
    VECTOR_RESERVE(packer->pending, packer->pending.count + 2 * count);
    uint8_t *out = (uint8_t *)packer->pending.items + packer->pending.count;
    for (size_t i = 0; i < count; i++) {
        out[2 * i] = numbers[i] & 255;
        out[2 * i + 1] = numbers[i] >> 8;
    }
    packer->pending.count += 2 * count;
    compressor_drain(packer);
}

static json_object *look_json(const char *name, const block_shape *shape) {
    json_object *look = json_object_new_object();
    json_object_object_add(look, "name", json_object_new_string(name));
    add_boolean(look, "cube", shape->cube);
    json_object *boxes = add_list(look, "boxes");
    for (const shape_box *box = shape->boxes; box < shape->boxes + shape->count; box++) {
        const int32_t numbers[] = {box->min[0], box->min[1], box->min[2], box->max[0],
                                   box->max[1], box->max[2], box->finish, (int32_t)box->color};
        json_object *list = json_object_new_array();
        for (size_t i = 0; i < COUNT_OF(numbers); i++)
            json_object_array_add(list, json_object_new_int(numbers[i]));
        json_object_array_add(boxes, list);
    }
    return look;
}

static void add_looks(json_object *model, const diorama *land) {
    const stvm_block *blocks = land->view->contents->blocks;
    json_object *looks = add_list(model, "looks");
    for (int id = 0; id < land->first_ground + GROUND_COUNT * BIOME_COUNT; id++) {
        const char *name = id >= land->first_ground
                               ? ground_names[(id - land->first_ground) / BIOME_COUNT]
                           : id ? blocks[id - 1].name
                                : "";
        json_object_array_add(looks, look_json(name, &land->shapes[id]));
    }
    add_integer(model, "firstGround", land->first_ground);
}

static soil soil_of(const diorama *land, const column *here) {
    soil found = {{ground_id(land, GROUND_WATER, here->biome)}};
    for (int depth = 0; depth <= HILLS_SOIL_DEPTH; depth++) {
        ground_kind kind = terrain_ground(land->view->ground, here->natural, here->biome,
                                          here->natural - 1 - depth);
        found.ids[depth + 1] = ground_id(land, kind, here->biome);
    }
    return found;
}

/* Packs an index into "soils" for each column. */
static void add_soils(json_object *to, const diorama *land, uint16_t *row, compressor *packer) {
    json_object *soils = add_list(to, "soils");
    map known = {0};
    const column *here = land->columns;
    for (int32_t z = 0; z < land->depth; z++) {
        for (int32_t x = 0; x < land->width; x++, here++) {
            if (x && here->natural == here[-1].natural && here->biome == here[-1].biome) {
                row[x] = row[x - 1];
                continue;
            }
            soil found = soil_of(land, here);
            map_entry *entry = map_put(&known, &found, sizeof found);
            if (!entry->number) {
                json_object *ids = json_object_new_array();
                for (size_t i = 0; i < COUNT_OF(found.ids); i++)
                    json_object_array_add(ids, json_object_new_int(found.ids[i]));
                json_object_array_add(soils, ids);
                entry->number = json_object_array_length(soils);
            }
            row[x] = entry->number - 1;
        }
        pack_numbers(packer, row, land->width);
    }
    map_free(&known);
}

/* Packs the heights of all columns, then their soils. */
static json_object *land_json(const diorama *land, compressor *packer) {
    const terrain *ground = land->view->ground;
    uint16_t *row = must_calloc(land->width, sizeof *row);
    int32_t top = INT32_MIN;
    int64_t buried_lead = 0;
    const column *here = land->columns;
    for (int32_t z = 0; z < land->depth; z++) {
        for (int32_t x = 0; x < land->width; x++, here++) {
            int32_t height = larger(smaller(here->natural, ground->max_y + 1), ground->min_y);
            row[x] = (uint16_t)height;
            top = larger(top, height);
            if (here->written.low <= here->written.high)
                buried_lead += here->written.high < height - 1 ? 1 : -1;
        }
        pack_numbers(packer, row, land->width);
    }
    int32_t sea = smaller(ground->sea_level, ground->max_y + 1);
    stvm_box box = land->view->area;
    box.min[1] = larger(land->base, ground->min_y);
    box.max[1] = larger(larger(top, sea) - 1, box.min[1]);
    json_object *object = json_object_new_object();
    json_object_object_add(object, "bounds", box_json(box));
    add_integer(object, "sea", sea);
    add_boolean(object, "buries", buried_lead > 0);
    add_soils(object, land, row, packer);
    free(row);
    return object;
}

static void add_cells(json_object *model, const diorama *land) {
    const scene *view = land->view;
    buffer packed = {0};
    compressor packer;
    compressor_open(&packer, &packed, false,
                    view->sections.count * sizeof(scene_section) +
                        4 * (size_t)land->width * land->depth);
    json_object *origins = add_list(model, "sections");
    for (size_t i = 0; i < view->sections.count; i++) {
        json_object_array_add(origins, cell_json(view->sections.items[i]->origin));
        pack_numbers(&packer, view->sections.items[i]->cells, SECTION_CELLS);
    }
    json_object_object_add(model, "land", land->with_terrain ? land_json(land, &packer) : NULL);
    compressor_close(&packer);
    json_object_object_add(model, "packed", base64_json(&packed));
    free(packed.items);
}

static json_object *marker_json(const stvm_marker *marker) {
    json_object *object = json_object_new_object(), *data = marker_data_json(marker);
    json_object_object_add(object, "kind", json_object_new_string(marker->kind));
    json_object_object_add(object, "at", cell_json(marker->position));
    json_object_object_add(object, "facing", json_object_new_string(side_name(marker->facing)));
    json_object_object_add(object, "data", json_object_new_string(json_line(data)));
    json_object_put(data);
    return object;
}

static void add_overlays(json_object *model, const scene *view) {
    json_object *list = add_list(model, "rooms");
    for (size_t i = 0; i < view->rooms.count; i++)
        json_object_array_add(list, room_json(&view->rooms.items[i]));
    list = add_list(model, "zones");
    for (size_t i = 0; i < view->zones.count; i++)
        json_object_array_add(list, zone_json(&view->zones.items[i]));
    list = add_list(model, "markers");
    for (size_t i = 0; i < view->markers.count; i++)
        json_object_array_add(list, marker_json(&view->markers.items[i]));
}

json_object *scene_model(const scene *view, const picture_options *options, stvm_error *error) {
    bool with_terrain = view->ground && !options->no_terrain;
    if (with_terrain && !model_area_allowed(view->area, error))
        return NULL;
    if (view->sections.count > MAX_MODEL_SECTIONS) {
        fail_with(error, "structures fill %zu cubes of 16 blocks a side; a page shows at most %d",
                  view->sections.count, MAX_MODEL_SECTIONS);
        return NULL;
    }
    json_object *model = json_object_new_object();
    json_object_object_add(model, "title", json_object_new_string(view->title));
    json_object_object_add(model, "origin", view->single ? cell_json(view->origin) : NULL);
    json_object_object_add(model, "bounds",
                           box_is_empty(view->bounds) ? NULL : box_json(view->bounds));
    add_integer(model, "cellCount", (int64_t)view->cell_count);
    add_boolean(model, "leftHanded", view->contents->left_handed);
    add_boolean(model, "fromAbove", options->from_above);
    add_integer(model, "angle", options->angle);
    json_object_object_add(model, "cut",
                           options->has_cut ? json_object_new_int(options->cut) : NULL);
    diorama land = diorama_new(view, with_terrain ? view->area : EMPTY_BOX, with_terrain,
                               STVM_MAX_Y, (const double[]){0, 1, 0});
    add_looks(model, &land);
    add_cells(model, &land);
    diorama_free(&land);
    add_overlays(model, view);
    return model;
}
