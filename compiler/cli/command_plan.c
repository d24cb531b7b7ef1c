/* structc plan: the dry run of place, as a table, as JSON or as a floor plan. */
#include <inttypes.h>
#include <string.h>
#include <unistd.h>

#include "compiler/cli/output_formats.h"
#include "compiler/cli/progress.h"
#include "compiler/cli/session.h"
#include "compiler/preview/floor_plan.h"
#include "compiler/scene/json.h"
#include "compiler/support/sides.h"

typedef struct {
    stvm_request request;
    uint64_t placed;
} plan_job;

typedef struct {
    char text[96];
} box_text;

static box_text print_box(stvm_box box) {
    box_text out = {"empty"};
    if (!box_is_empty(box))
        snprintf(out.text, sizeof out.text, "%d..%d, %d..%d, %d..%d", box.min[0], box.max[0],
                 box.min[1], box.max[1], box.min[2], box.max[2]);
    return out;
}

static const char *plural(uint32_t count) {
    return count == 1 ? "" : "s";
}

static void print_summary(const char *seed, const stvm_report *report, FILE *out) {
    if (!report->placed) {
        fprintf(out, "seed %s: %s was not placed: %s\n", seed, report->structure, report->reason);
        return;
    }
    fprintf(out, "seed %s: %s at (%d, %d, %d), turn %d%s, bounds (%s)", seed, report->structure,
            report->origin[0], report->origin[1], report->origin[2], report->turn,
            report->mirrored ? " mirrored" : "", print_box(report->bounds).text);
    uint32_t caps = 0;
    for (uint32_t i = 0; i < report->room_count; i++)
        caps += report->rooms[i].cap;
    uint32_t rooms = report->room_count - caps;
    if (rooms)
        fprintf(out, ", %u room%s", rooms, plural(rooms));
    if (caps)
        fprintf(out, " and %u cap%s", caps, plural(caps));
    fputc('\n', out);
}

static void print_connectors(const stvm_room *room, FILE *out) {
    for (uint32_t i = 0; i < room->connector_count; i++) {
        const stvm_connector *connector = &room->connectors[i];
        fprintf(out, "%s%s ", i ? ", " : "", side_name(connector->side));
        if (connector->to >= 0)
            fprintf(out, "to %d", connector->to);
        else
            fputs(connector_state_name(connector->state), out);
    }
    fputc('\n', out);
}

static void print_rooms(const stvm_report *report, FILE *out) {
    int name_width = sizeof "piece" - 1, box_width = 0;
    for (uint32_t i = 0; i < report->room_count; i++) {
        name_width = larger(name_width, strlen(report->rooms[i].piece));
        box_width = larger(box_width, strlen(print_box(report->rooms[i].bounds).text));
    }
    fprintf(out, "\nroom  %-*s  cap  depth  parent  turn  %-*s  connectors\n", name_width, "piece",
            box_width, "x, y, z");
    for (uint32_t i = 0; i < report->room_count; i++) {
        const stvm_room *room = &report->rooms[i];
        char parent[16] = "-";
        if (room->parent >= 0)
            snprintf(parent, sizeof parent, "%d", room->parent);
        fprintf(out, "%4u  %-*s  %-3s  %5d  %6s  %3d%c  %-*s  ", i, name_width, room->piece,
                room->cap ? "cap" : "", room->depth, parent, room->turn, room->mirrored ? 'm' : ' ',
                box_width, print_box(room->bounds).text);
        print_connectors(room, out);
    }
}

static void print_details(const stvm_report *report, FILE *out) {
    if (report->room_count)
        print_rooms(report, out);
    for (uint32_t i = 0; i < report->slot_count; i++) {
        const stvm_slot *slot = &report->slots[i];
        fprintf(out, "%sslot %s at (%d, %d, %d): %s\n", i ? "" : "\n", slot->name,
                slot->position[0], slot->position[1], slot->position[2],
                slot->piece ? slot->piece : "none");
    }
    for (uint32_t i = 0; i < report->zone_count; i++) {
        const stvm_zone *zone = &report->zones[i];
        fprintf(out, "%szone %s at (%s)", i ? "" : "\n", zone->name, print_box(zone->bounds).text);
        for (uint32_t j = 0; j < zone->tag_count; j++)
            fprintf(out, "%s %s", j ? "," : ":", zone->tags[j]);
        fputc('\n', out);
    }
}

static void print_json(const seed_range *seeds, uint64_t seed, const stvm_report *report,
                       FILE *out) {
    json_object *object = json_object_new_object();
    json_object_object_add(object, "seed",
                           seeds->is_signed ? json_object_new_int64((int64_t)seed)
                                            : json_object_new_uint64(seed));
    add_report_json(object, report);
    fprintf(out, "%s\n", json_line(object));
    json_object_put(object);
}

static bool print_plans(session *run, void *user, FILE *out) {
    plan_job *job = user;
    const seed_range *seeds = &run->seeds;
    const char *path = option_text(&run->line, "--output");
    bool json = option_given(&run->line, "--json") || (path && has_extension(path, ".json"));
    bool several = option_given(&run->line, "--seeds"), on_screen = isatty(fileno(out));
    uint64_t done = 0;
    do {
        uint64_t seed = seeds->first + done;
        stvm_instance *instance;
        world_set_seed(&run->host, run->generator, seed);
        if (stvm_plan(run->generator, &job->request, &instance, &run->error))
            return false;
        const stvm_report *report = stvm_instance_report(instance);
        job->placed += report->placed;
        if (json)
            print_json(seeds, seed, report, out);
        else
            print_summary(print_seed(seeds, seed).digits, report, out);
        if (!json && !several && report->placed)
            print_details(report, out);
        stvm_instance_free(instance);
        if (!on_screen)
            show_progress((double)done / ((double)seeds->more + 1));
    } while (done++ < seeds->more && !ferror(out));
    end_progress();
    if (several && !json)
        fprintf(out, "placed on %" PRIu64 " of %" PRIu64 " seeds\n", job->placed, done);
    return true;
}

static int draw_plan(session *run, const stvm_report *report, double scale) {
    if (!report->placed)
        return placement_failed(report);
    const char *title =
        arena_format(&run->work.pool, "%s, seed %s, at (%d, %d, %d)", report->structure,
                     print_seed(&run->seeds, run->seeds.first).digits, report->origin[0],
                     report->origin[1], report->origin[2]);
    canvas image;
    if (!draw_floor_plan(report, title, run->host.contents->left_handed, scale, &image,
                         &run->error))
        return session_failed(run);
    if (option_given(&run->line, "--json"))
        print_json(&run->seeds, run->seeds.first, report, stdout);
    return session_write_png(run, &image);
}

static int plan(session *run) {
    command_line *line = &run->line;
    const char *path = option_text(line, "--output");
    bool picture = path && has_extension(path, ".png");
    if (path && !picture && !is_text_output(path) && !has_extension(path, ".json"))
        usage_error(line, "plan writes .txt, .json or .png, not '%s'", path);
    if (picture && run->seeds.more)
        usage_error(line, "a floor plan shows one seed; 'structc place --seeds' draws several");
    double scale = read_scale(line);
    plan_job job = {0};
    stvm_instance *first = NULL;
    int status = session_load_request(run, &job.request);
    /* A first plan shows up a wrong --slot or --arg before any output. */
    if (!status)
        status = session_plan(run, &job.request, run->seeds.first, &first);
    if (!status && picture)
        status = draw_plan(run, stvm_instance_report(first), scale);
    stvm_instance_free(first);
    if (status || picture)
        return status;
    status = session_write(run, print_plans, &job);
    return job.placed ? status : EXIT_FAILURE;
}

int command_plan(int argc, char **argv) {
    return run_session(argc, argv, plan);
}
