/* Writes the page with one scene in it. */
#include "compiler/viewer/page.h"

#include <string.h>

#include "compiler/scene/json.h"
#include "compiler/viewer/model.h"

/* Without a '<', nothing in a script element can end it or open a comment. */
static void write_script_text(const char *json, FILE *out) {
    for (const char *bracket; (bracket = strchr(json, '<')); json = bracket + 1) {
        fwrite(json, 1, (size_t)(bracket - json), out);
        fputs("\\u003c", out);
    }
    fputs(json, out);
}

bool write_scene_page(const scene *view, const picture_options *options, FILE *out,
                      stvm_error *error) {
    json_object *model = scene_model(view, options, error);
    if (!model)
        return false;
    fwrite(viewer_page, 1, viewer_page_size, out);
    fputs("<script type=\"application/json\" id=\"model\">", out);
    write_script_text(json_line(model), out);
    fputs("</script>\n", out);
    json_object_put(model);
    return true;
}
