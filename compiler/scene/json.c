/* Markers, rooms and plans as JSON. */
#include "compiler/scene/json.h"

#include <stdio.h>

#include "compiler/scene/box.h"
#include "compiler/support/sides.h"

const char *connector_state_name(stvm_connector_state state) {
    static const char *const names[] = {"joined", "sealed", "open"};
    return names[state];
}

const char *json_line(json_object *object) {
    return json_object_to_json_string_ext(object,
                                          JSON_C_TO_STRING_PLAIN | JSON_C_TO_STRING_NOSLASHESCAPE);
}

/* For keys that are literals and not yet in the object. */
static void add(json_object *to, const char *key, json_object *value) {
    json_object_object_add_ex(to, key, value,
                              JSON_C_OBJECT_ADD_KEY_IS_NEW | JSON_C_OBJECT_ADD_CONSTANT_KEY);
}

static json_object *add_list(json_object *to, const char *key, uint32_t count) {
    json_object *list = json_object_new_array_ext((int)count + 1);
    add(to, key, list);
    return list;
}

static json_object *text_or_null(const char *text) {
    return text ? json_object_new_string(text) : NULL;
}

static json_object *index_or_null(int32_t index) {
    return index < 0 ? NULL : json_object_new_int(index);
}

json_object *cell_json(const int32_t at[3]) {
    json_object *list = json_object_new_array_ext(3);
    for (int axis = 0; axis < 3; axis++)
        json_object_array_add(list, json_object_new_int(at[axis]));
    return list;
}

json_object *box_json(stvm_box box) {
    json_object *list = json_object_new_array_ext(2);
    json_object_array_add(list, cell_json(box.min));
    json_object_array_add(list, cell_json(box.max));
    return list;
}

/* Ten digits hold any percentage exactly, so 40% prints as 0.4. */
static json_object *percent_json(int32_t percent) {
    double fraction = percent / (100.0 * STVM_PERCENT);
    char text[32];
    snprintf(text, sizeof text, "%.10g", fraction);
    return json_object_new_double_s(fraction, text);
}

/* Moves `next` past the field and its items. */
static json_object *field_json(const stvm_field **next) {
    const stvm_field *field = (*next)++;
    switch (field->type) {
    case STVM_FIELD_INTEGER:
        return json_object_new_int(field->number);
    case STVM_FIELD_PERCENT:
        return percent_json(field->number);
    case STVM_FIELD_BOOLEAN:
        return json_object_new_boolean(field->number != 0);
    case STVM_FIELD_TEXT:
        return json_object_new_string(field->text);
    case STVM_FIELD_LIST:
    case STVM_FIELD_RECORD:
        break;
    }
    bool is_list = field->type == STVM_FIELD_LIST;
    json_object *items = is_list ? json_object_new_array() : json_object_new_object();
    for (int32_t i = 0; i < field->number; i++) {
        const char *key = (*next)->key;
        if (is_list)
            json_object_array_add(items, field_json(next));
        else
            json_object_object_add(items, key, field_json(next));
    }
    return items;
}

json_object *marker_data_json(const stvm_marker *marker) {
    json_object *data = json_object_new_object();
    for (const stvm_field *next = marker->fields;
         marker->field_count && next < marker->fields + marker->field_count;) {
        const char *key = next->key;
        json_object_object_add(data, key, field_json(&next));
    }
    return data;
}

static json_object *connector_json(const stvm_connector *connector) {
    json_object *object = json_object_new_object();
    add(object, "side", json_object_new_string(side_name(connector->side)));
    add(object, "bounds", box_json(connector->bounds));
    add(object, "state", json_object_new_string(connector_state_name(connector->state)));
    add(object, "to", index_or_null(connector->to));
    add(object, "type", text_or_null(connector->type));
    return object;
}

json_object *room_json(const stvm_room *room) {
    json_object *object = json_object_new_object();
    add(object, "piece", text_or_null(room->piece));
    add(object, "cap", json_object_new_boolean(room->cap));
    add(object, "depth", json_object_new_int(room->depth));
    add(object, "parent", index_or_null(room->parent));
    add(object, "turn", json_object_new_int(room->turn));
    add(object, "bounds", box_json(room->bounds));
    json_object *connectors = add_list(object, "connectors", room->connector_count);
    for (uint32_t i = 0; i < room->connector_count; i++)
        json_object_array_add(connectors, connector_json(&room->connectors[i]));
    add(object, "layout", text_or_null(room->layout));
    add(object, "mirrored", json_object_new_boolean(room->mirrored));
    add(object, "ground", json_object_new_boolean(room->ground));
    return object;
}

static json_object *slot_json(const stvm_slot *slot) {
    json_object *object = json_object_new_object();
    add(object, "name", text_or_null(slot->name));
    add(object, "piece", text_or_null(slot->piece));
    add(object, "at", cell_json(slot->position));
    return object;
}

json_object *zone_json(const stvm_zone *zone) {
    json_object *object = json_object_new_object();
    add(object, "name", text_or_null(zone->name));
    json_object *tags = add_list(object, "tags", zone->tag_count);
    for (uint32_t i = 0; i < zone->tag_count; i++)
        json_object_array_add(tags, json_object_new_string(zone->tags[i]));
    add(object, "bounds", box_json(zone->bounds));
    return object;
}

void add_report_json(json_object *to, const stvm_report *report) {
    add(to, "structure", json_object_new_string(report->structure));
    add(to, "placed", json_object_new_boolean(report->placed));
    if (!report->placed) {
        add(to, "reason", json_object_new_string(report->reason));
        return;
    }
    add(to, "origin", cell_json(report->origin));
    add(to, "bounds", box_is_empty(report->bounds) ? NULL : box_json(report->bounds));
    json_object *list = add_list(to, "rooms", report->room_count);
    for (uint32_t i = 0; i < report->room_count; i++)
        json_object_array_add(list, room_json(&report->rooms[i]));
    list = add_list(to, "slots", report->slot_count);
    for (uint32_t i = 0; i < report->slot_count; i++)
        json_object_array_add(list, slot_json(&report->slots[i]));
    list = add_list(to, "zones", report->zone_count);
    for (uint32_t i = 0; i < report->zone_count; i++)
        json_object_array_add(list, zone_json(&report->zones[i]));
    add(to, "turn", json_object_new_int(report->turn));
    add(to, "mirrored", json_object_new_boolean(report->mirrored));
}
