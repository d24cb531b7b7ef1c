/* The page, the program's state, scenes and thumbnails. */
#include "compiler/viewer/routes.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <microhttpd.h>
#include <stdlib.h>
#include <string.h>

#include "compiler/scene/failure.h"
#include "compiler/scene/json.h"
#include "compiler/scene/sweep.h"
#include "compiler/viewer/model.h"
#include "compiler/viewer/page.h"

#define TEXT "text/plain; charset=utf-8"
#define JSON "application/json"

enum {
    BURIAL_DEPTH = 40,
    THUMBNAIL_WIDTH = 440,
    THUMBNAIL_HEIGHT = 330
};

static const reply not_found = {MHD_HTTP_NOT_FOUND, TEXT};
static const reply cannot_show = {MHD_HTTP_UNPROCESSABLE_CONTENT, TEXT};

static void add_text(json_object *to, const char *key, const char *text) {
    json_object_object_add(to, key, text ? json_object_new_string(text) : NULL);
}

static void write_json(json_object *object, FILE *body) {
    fputs(json_line(object), body);
    json_object_put(object);
}

static json_object *exhibit_json(const exhibit *shown) {
    json_object *object = json_object_new_object();
    add_text(object, "id", shown->id);
    add_text(object, "name", shown->name);
    add_text(object, "file", shown->file);
    add_text(object, "theme", shown->theme);
    add_text(object, "obstacle", shown->obstacle);
    return object;
}

static json_object *state_json(const viewing *subject) {
    const live_program *live = &subject->live;
    json_object *state = json_object_new_object(), *structures = json_object_new_array(),
                *pieces = json_object_new_array();
    json_object_object_add(state, "version", json_object_new_int64(live->version));
    add_text(state, "title", subject->title);
    add_text(state, "seed", subject->seed);
    add_text(state, "structure", subject->structure);
    add_text(state, "messages", live->messages);
    json_object_object_add(state, "failed", json_object_new_boolean(live->failed));
    json_object_object_add(state, "hasArea", json_object_new_boolean(!box_is_empty(subject->area)));
    const stvm_contents *contents = live->program ? stvm_program_contents(live->program) : NULL;
    for (uint32_t i = 0; contents && i < contents->structure_count; i++)
        json_object_array_add(structures, json_object_new_string(contents->structures[i].name));
    for (size_t i = 0; i < live->pieces.exhibits.count; i++)
        json_object_array_add(pieces, exhibit_json(&live->pieces.exhibits.items[i]));
    json_object_object_add(state, "structures", structures);
    json_object_object_add(state, "pieces", pieces);
    return state;
}

/* A scene with all that it borrows from. */
typedef struct {
    world host;
    stvm_generator *generator;
    stvm_instance *instance;
    scene view;
    stvm_error error;
} stage;

static void stage_free(stage *set) {
    scene_free(&set->view);
    stvm_instance_free(set->instance);
    stvm_generator_free(set->generator);
    world_close(&set->host);
}

static bool read_unsigned(const char *text, uint64_t *value) {
    char *end;
    errno = 0;
    *value = strtoull(text, &end, 10);
    return isdigit((unsigned char)*text) && !*end && !errno;
}

static bool stage_instance(stage *set, const viewing *subject, const char *structure,
                           const exhibit *shown) {
    const char *title = shown ? shown->name : structure;
    stvm_request request = {.structure = stvm_find_structure(set->host.program, structure),
                            .x = subject->x,
                            .z = subject->z};
    if (request.structure < 0)
        return fail_with(&set->error, "there is no structure '%s'", title);
    if (stvm_generator_new(set->host.program, &set->host.options, &set->generator, &set->error) ||
        stvm_plan(set->generator, &request, &set->instance, &set->error))
        return false;
    if (shown && !stvm_instance_report(set->instance)->placed) {
        /* A dungeon's rooms may refuse to stand above the ground. */
        stvm_instance_free(set->instance);
        set->instance = NULL;
        request.has_y = true;
        request.y = set->host.ground.flat_height - BURIAL_DEPTH;
        if (stvm_plan(set->generator, &request, &set->instance, &set->error))
            return false;
    }
    const stvm_report *report = stvm_instance_report(set->instance);
    if (!report->placed)
        return fail_with(&set->error, "%s was not placed: %s", title, report->reason);
    bool drawn = scene_of_instance(&set->host, set->instance, &set->view, &set->error);
    set->view.title = title;
    return drawn;
}

/* `name` is "given" for the area of the command line, or else the side of a square. */
static bool stage_area(stage *set, const viewing *subject, const char *name) {
    stvm_box area = subject->area;
    if (strcmp(name, "given") != 0 || box_is_empty(area)) {
        uint64_t side;
        if (!read_unsigned(name, &side) || !side || side > MAX_MODEL_SIDE)
            return fail_with(&set->error, "an area is 1 to %d blocks a side", MAX_MODEL_SIDE);
        for (int axis = 0; axis < 3; axis += 2) {
            int64_t low = (axis ? subject->z : subject->x) - (int64_t)side / 2;
            area.min[axis] = larger(low, -STVM_MAX_COORDINATE);
            area.max[axis] = smaller(low + (int64_t)side - 1, STVM_MAX_COORDINATE);
        }
    }
    area = world_columns(&set->host, area.min[0], area.min[2], area.max[0], area.max[2]);
    bool drawn = scene_of_area(&set->host, area, &(sweep_options){0}, &set->view, &set->error);
    set->view.title = subject->title;
    return drawn;
}

/* On false the reason is in the stage's error, or else has been written to the body. */
static bool stage_query(stage *set, viewing *subject, const query *asked, FILE *body) {
    live_program *live = &subject->live;
    terrain ground = live->ground;
    if (asked->seed && !read_unsigned(asked->seed, &ground.seed))
        return fail_with(&set->error, "a seed is an integer from 0 to 2^64 - 1");
    if (!live->program)
        return fail_with(&set->error, "the program has errors");
    if (asked->piece) {
        const exhibit *shown = find_exhibit(&live->pieces, asked->piece);
        if (!shown)
            return fail_with(&set->error, "there is no piece '%s'", asked->piece);
        const stvm_program *program = exhibit_program(&live->pieces, shown, live->options, body);
        /* Level and dry, so that the piece is all there is to see. */
        ground.kind = TERRAIN_FLAT;
        ground.flat_height = ground.sea_level + 1;
        return program && world_open(&set->host, program, ground, &set->error) &&
               stage_instance(set, subject, shown->structure, shown);
    }
    if (!asked->area && !asked->structure)
        return fail_with(&set->error, "name a structure, a piece or an area");
    return world_open(&set->host, live->program, ground, &set->error) &&
           (asked->area ? stage_area(set, subject, asked->area)
                        : stage_instance(set, subject, asked->structure, NULL));
}

static bool write_model(stage *set, FILE *body) {
    picture_options options = {.no_terrain = !model_area_allowed(set->view.area, &set->error)};
    json_object *model = scene_model(&set->view, &options, &set->error);
    if (model)
        write_json(model, body);
    return model;
}

static bool write_thumbnail(stage *set, FILE *body) {
    picture_options options = {
        .no_terrain = true, .width = THUMBNAIL_WIDTH, .height = THUMBNAIL_HEIGHT};
    if (!set->view.cell_count)
        return fail_with(&set->error, "draws no blocks");
    canvas image = {0};
    bool written = draw_picture(&set->view, &options, &image, &set->error) &&
                   canvas_write_png(&image, body, &set->error);
    free(image.pixels);
    return written;
}

static reply answer_with_scene(viewing *subject, const query *asked, const char *type,
                               bool (*write)(stage *set, FILE *body), FILE *body) {
    stage set = {0};
    bool written = stage_query(&set, subject, asked, body) && write(&set, body);
    if (!written)
        fputs(set.error.message, body);
    stage_free(&set);
    return written ? (reply){MHD_HTTP_OK, type} : cannot_show;
}

reply answer_route(viewing *subject, const char *path, const query *asked, FILE *body) {
    if (!strcmp(path, "/")) {
        fwrite(viewer_page, 1, viewer_page_size, body);
        return (reply){MHD_HTTP_OK, "text/html; charset=utf-8"};
    }
    live_refresh(&subject->live);
    if (!strcmp(path, "/scene"))
        return answer_with_scene(subject, asked, JSON, write_model, body);
    if (!strcmp(path, "/thumbnail"))
        return answer_with_scene(subject, asked, "image/png", write_thumbnail, body);
    if (!strcmp(path, "/state")) {
        write_json(state_json(subject), body);
    } else if (!strcmp(path, "/version")) {
        fprintf(body, "%" PRIu32, subject->live.version);
    } else {
        fputs("there is no such page\n", body);
        return not_found;
    }
    return (reply){MHD_HTTP_OK, JSON};
}
