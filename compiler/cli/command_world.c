/* structc world: an area, chunk by chunk, as an engine would generate it. */
#include "compiler/cli/output_formats.h"
#include "compiler/cli/progress.h"
#include "compiler/cli/session.h"
#include "compiler/cli/sources.h"
#include "compiler/scene/listing.h"
#include "compiler/scene/parallel.h"
#include "compiler/viewer/model.h"

typedef struct {
    const output_format *format;
    stvm_box area;
    sweep_options options;
} area_job;

static bool write_area(session *run, void *user, FILE *out) {
    const area_job *job = user;
    bool written;
    if (job->format->write) {
        scene view;
        written = scene_of_area(&run->host, job->area, &job->options, &view, &run->error);
        size_t length;
        const char *stem = file_stem(run->line.operands[0], &length);
        view.title = intern_bytes(&run->work, stem, length);
        written = written && job->format->write(&view, &run->line, out, &run->error);
        scene_free(&view);
    } else {
        listing lines = listing_new(run->host.contents);
        cell_sink sink = listing_sink(&lines);
        written = sweep_area(&run->host, job->area, &job->options, &sink, &run->error);
        if (out == stdout)
            end_progress();
        written = written && listing_write(&lines, out, &run->error);
        listing_free(&lines);
    }
    end_progress();
    return written;
}

static sweep_options read_sweep_options(command_line *line) {
    int64_t size[3] = {0};
    option_integers(line, "--chunk", "x", 3, 1, 65536, size);
    return (sweep_options){.chunk_size = {size[0], size[1], size[2]},
                           .random_order = option_choice(line, "--order") == 1,
                           .wide_ids = option_choice(line, "--id-bits") == 1,
                           .threads = option_integer(line, "--threads", 1, 1, MAX_THREADS),
                           .progress = show_progress};
}

static int generate_world(session *run) {
    command_line *line = &run->line;
    const char *output = option_text(line, "--output");
    stvm_box area = read_area(line);
    if (box_is_empty(area))
        usage_error(line, "world needs --area X0,Z0,X1,Z1");
    area_job job = {find_output_format(line, output), .options = read_sweep_options(line)};
    read_picture_options(line, 0);
    int status = session_load(run);
    if (status)
        return status;
    job.area = world_columns(&run->host, area.min[0], area.min[2], area.max[0], area.max[2]);
    if (output && has_extension(output, ".png") && !picture_area_allowed(job.area, &run->error))
        return session_failed(run);
    if (output && has_extension(output, ".html") && !option_given(line, "--no-terrain") &&
        !model_area_allowed(job.area, &run->error))
        return session_failed(run);
    return session_write(run, write_area, &job);
}

int command_world(int argc, char **argv) {
    return run_session(argc, argv, generate_world);
}
