/* A scene as the JSON that the page draws. page/types.js describes it. */
#ifndef VIEWER_MODEL_H
#define VIEWER_MODEL_H

#include <json-c/json.h>

#include "compiler/preview/picture.h"

enum {
    MAX_MODEL_SIDE = 2048,     /* of land; a strip may be longer */
    MAX_MODEL_SECTIONS = 32768 /* 256 MB in the browser */
};

/* Whether the page can hold that much terrain. Lets a caller refuse it before generating it. */
bool model_area_allowed(stvm_box area, stvm_error *error);
/* The options choose the first look at it; their sizes are ignored. NULL, with the reason, past a
 * limit. Release it with json_object_put. */
json_object *scene_model(const scene *view, const picture_options *options, stvm_error *error);

#endif
