/* structc locate: the nearest instance of a structure. */
#include <math.h>

#include "compiler/cli/session.h"
#include "compiler/scene/json.h"

/* The search reaches the further of these, unless --radius says otherwise. */
enum {
    USUAL_RADIUS = 16384,
    USUAL_CELLS = 200
};

static void print_json(const char *name, const stvm_site *site, int64_t distance) {
    json_object *object = json_object_new_object();
    json_object_object_add(object, "structure", json_object_new_string(name));
    json_object_object_add(object, "origin", cell_json(site->origin));
    json_object_object_add(object, "bounds", box_json(site->bounds));
    json_object_object_add(object, "distance", json_object_new_int64(distance));
    puts(json_line(object));
    json_object_put(object);
}

static int locate(session *run) {
    int64_t radius = option_integer(&run->line, "--radius", -1, 0, STVM_MAX_COORDINATE);
    stvm_request from;
    int status = session_load_request(run, &from);
    if (status)
        return status;
    const stvm_structure *wanted = &run->host.contents->structures[from.structure];
    if (!wanted->spacing)
        return command_failed("%s has 'spacing: none', so it is placed only on request",
                              wanted->name);
    if (radius < 0)
        radius = smaller(larger(USUAL_RADIUS, (int64_t)USUAL_CELLS * wanted->spacing),
                         STVM_MAX_COORDINATE);

    stvm_site site;
    stvm_status found = stvm_locate(run->generator, from.structure, from.x, from.z, radius, &site);
    if (found == STVM_NOT_FOUND)
        return command_failed("found no %s within %d blocks of %d,%d; 'structc why' shows what "
                              "rules one out",
                              wanted->name, (int)radius, from.x, from.z);
    if (!runtime_succeeded(found, &run->error))
        return session_failed(run);
    long distance = lround(hypot((double)site.origin[0] - from.x, (double)site.origin[2] - from.z));
    if (option_given(&run->line, "--json"))
        print_json(wanted->name, &site, distance);
    else
        printf("%d %d %d %s, %ld block%s away\n", site.origin[0], site.origin[1], site.origin[2],
               wanted->name, distance, distance == 1 ? "" : "s");
    return EXIT_SUCCESS;
}

int command_locate(int argc, char **argv) {
    return run_session(argc, argv, locate);
}
