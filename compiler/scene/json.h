/* What the runtime reports, as JSON. The caller releases each object with json_object_put. */
#ifndef SCENE_JSON_H
#define SCENE_JSON_H

#include <json-c/json.h>

#include "structvm.h"

const char *connector_state_name(stvm_connector_state state);

json_object *cell_json(const int32_t at[3]);
json_object *box_json(stvm_box box);
json_object *room_json(const stvm_room *room);
json_object *zone_json(const stvm_zone *zone);
/* The marker's fields, in their order. A percentage is a fraction: 40% is 0.4. */
json_object *marker_data_json(const stvm_marker *marker);
/* Adds what `structc plan --json` prints, from "structure" on. */
void add_report_json(json_object *to, const stvm_report *report);

/* Compact text, which the object owns. */
const char *json_line(json_object *object);

#endif
