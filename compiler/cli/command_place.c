/* structc place: one instance, or a contact sheet of one for each seed. */
#include <inttypes.h>
#include <math.h>

#include "compiler/cli/output_formats.h"
#include "compiler/cli/progress.h"
#include "compiler/cli/session.h"
#include "compiler/preview/contact_sheet.h"
#include "compiler/scene/listing.h"

typedef struct {
    const output_format *format;
    stvm_instance *instance;
} placement;

static bool write_instance(session *run, void *user, FILE *out) {
    const placement *job = user;
    bool written;
    if (job->format->write) {
        scene view;
        written = scene_of_instance(&run->host, job->instance, &view, &run->error) &&
                  job->format->write(&view, &run->line, out, &run->error);
        scene_free(&view);
    } else {
        listing lines = listing_new(run->host.contents);
        cell_sink sink = listing_sink(&lines);
        written = sweep_instance(&run->host, job->instance, &sink, &run->error) &&
                  listing_write(&lines, out, &run->error);
        listing_free(&lines);
    }
    return written;
}

/* The seeds are gone through twice: to find a scale that suits them all, then to draw. */
typedef struct {
    contact_sheet sheet;
    bool measuring;
    double scale;
    int placed;
} survey;

static bool add_frame(session *run, survey *all, int index, stvm_instance *instance) {
    const stvm_report *report = stvm_instance_report(instance);
    char label[40], note[96];
    snprintf(label, sizeof label, "seed %s", print_seed(&run->seeds, run->host.ground.seed).digits);
    if (!report->placed) {
        contact_sheet_put(&all->sheet, index, NULL, label, report->reason);
        return true;
    }
    picture_options options = read_picture_options(&run->line, report->origin[1]);
    options.width = all->sheet.frame_width;
    options.height = all->sheet.frame_height;
    scene view;
    bool done = scene_of_instance(&run->host, instance, &view, &run->error);
    if (done && all->measuring) {
        double scale = INFINITY;
        done = picture_scale(&view, &options, &scale, &run->error);
        all->scale = fmin(all->scale, scale);
        all->placed++;
    } else if (done) {
        canvas picture = {0};
        options.scale = all->scale;
        int used = snprintf(note, sizeof note, "%" PRIu64 " blocks", view.cell_count);
        if (report->room_count)
            snprintf(note + used, sizeof note - used, ", %u rooms", report->room_count);
        done = draw_picture(&view, &options, &picture, &run->error);
        if (done)
            contact_sheet_put(&all->sheet, index, &picture, label, note);
        free(picture.pixels);
    }
    scene_free(&view);
    return done;
}

static int place_seeds(session *run, const stvm_request *request) {
    int count = (int)run->seeds.more + 1, status = EXIT_SUCCESS;
    const char *name = run->host.contents->structures[request->structure].name;
    survey all = {contact_sheet_new(name, count), .scale = INFINITY};
    for (int step = 0; step < 2 * count && !status; step++) {
        stvm_instance *instance = NULL;
        all.measuring = step < count;
        status = session_plan(run, request, run->seeds.first + step % count, &instance);
        if (!status && !add_frame(run, &all, step % count, instance))
            status = session_failed(run);
        else if (!status && step == count - 1 && !all.placed)
            status = placement_failed(stvm_instance_report(instance));
        stvm_instance_free(instance);
        show_progress(all.measuring ? 0 : (double)(step - count) / count);
    }
    end_progress();
    if (!status)
        return session_write_png(run, &all.sheet.image);
    free(all.sheet.image.pixels);
    return status;
}

static int place(session *run) {
    command_line *line = &run->line;
    const char *output = option_text(line, "--output");
    placement job = {.format = find_output_format(line, output)};
    bool several = option_given(line, "--seeds");
    if (several && !(output && has_extension(output, ".png")))
        usage_error(line, "--seeds makes a contact sheet, so it needs -o FILE.png");
    if (run->seeds.more >= MAX_SHEET_FRAMES)
        usage_error(line, "a contact sheet holds at most %d seeds", MAX_SHEET_FRAMES);
    read_picture_options(line, 0);

    stvm_request request;
    int status = session_load_request(run, &request);
    if (status || several)
        return status ? status : place_seeds(run, &request);
    status = session_plan(run, &request, run->seeds.first, &job.instance);
    if (status)
        return status;
    const stvm_report *report = stvm_instance_report(job.instance);
    status = report->placed ? session_write(run, write_instance, &job) : placement_failed(report);
    stvm_instance_free(job.instance);
    return status;
}

int command_place(int argc, char **argv) {
    return run_session(argc, argv, place);
}
