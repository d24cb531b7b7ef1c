/* Sweeps into scenes. */
#include "compiler/scene/failure.h"
#include "compiler/scene/sweep.h"

/* The land that is shown around one instance. */
enum {
    LEAST_MARGIN = 4,
    MOST_MARGIN = 16
};

static bool take_row(void *user, const int32_t start[3], const scene_cell *cells, size_t count,
                     stvm_error *error) {
    return scene_put_row(user, start, cells, count) ||
           fail_with(error,
                     "structures fill more than %d cubes of 16 blocks a side, which is the limit "
                     "for all output but text",
                     SCENE_MAX_SECTIONS);
}

static bool take_marker(void *user, const stvm_marker *marker, stvm_error *error) {
    (void)error;
    scene_add_marker(user, marker);
    return true;
}

static void take_report(void *user, const stvm_report *report) {
    scene *view = user;
    scene_add_rooms(view, report);
    for (uint32_t i = 0; i < report->zone_count; i++)
        if (view->single || !box_is_empty(box_overlap(report->zones[i].bounds, view->area)))
            scene_add_zone(view, &report->zones[i]);
}

bool scene_of_area(const world *host, stvm_box area, const sweep_options *options, scene *view,
                   stvm_error *error) {
    *view = scene_new(host->contents, &host->ground, area);
    cell_sink sink = {view, take_row, take_marker};
    stvm_generator *generator = NULL;
    bool done = sweep_area(host, area, options, &sink, error) &&
                stvm_generator_new(host->program, &host->options, &generator, error) == STVM_OK &&
                visit_instances(generator, area, take_report, view, error);
    stvm_generator_free(generator);
    scene_finish(view);
    return done;
}

bool scene_of_instance(const world *host, stvm_instance *instance, scene *view, stvm_error *error) {
    const stvm_report *report = stvm_instance_report(instance);
    *view = scene_new(host->contents, &host->ground, EMPTY_BOX);
    view->title = report->structure;
    view->single = true;
    for (int axis = 0; axis < 3; axis++)
        view->origin[axis] = report->origin[axis];
    if (!sweep_instance(host, instance, &(cell_sink){view, take_row, take_marker}, error))
        return false;
    take_report(view, report);
    scene_finish(view);

    stvm_box shown = box_is_empty(view->bounds) ? box_of_cell(report->origin) : view->bounds;
    int32_t margin = smaller(LEAST_MARGIN + larger(box_length(shown, 0), box_length(shown, 2)) / 16,
                             MOST_MARGIN);
    view->area = world_columns(host, shown.min[0] - margin, shown.min[2] - margin,
                               shown.max[0] + margin, shown.max[2] + margin);
    return true;
}
