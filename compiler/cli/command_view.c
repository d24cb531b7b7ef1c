/* structc view: serves the viewer, which follows the files as they are saved. */
#include <errno.h>
#include <string.h>

#include "compiler/cli/output_formats.h"
#include "compiler/cli/run_options.h"
#include "compiler/cli/sources.h"
#include "compiler/support/files.h"
#include "compiler/viewer/model.h"
#include "compiler/viewer/server.h"

enum {
    USUAL_PORT = 7878
};

/* Errors in a file are for the page to show, but a file that is not there is a slip in typing. */
static int check_operands(command_line *line) {
    for (size_t i = 0; i < line->operand_count; i++) {
        const char *path = line->operands[i];
        if (line->operand_count > 1 && has_extension(path, ".sbc"))
            return usage_error(line, "'%s' cannot be run with other files", path);
        if (has_extension(path, ".sbc") && option_given(line, "--target"))
            return usage_error(line, "'%s' is already compiled, so --target cannot change it",
                               path);
        buffer nothing = {0};
        int reason = read_file(path, 0, &nothing) ? 0 : errno;
        free(nothing.items);
        if (reason && reason != EFBIG)
            return command_failed("cannot read '%s': %s", path, strerror(reason));
    }
    return EXIT_SUCCESS;
}

static int check_structure(command_line *line, const live_program *live) {
    suggestion nearest = {.word = option_text(line, "--structure")};
    if (!nearest.word || !live->program || stvm_find_structure(live->program, nearest.word) >= 0)
        return EXIT_SUCCESS;
    const stvm_contents *contents = stvm_program_contents(live->program);
    for (uint32_t i = 0; i < contents->structure_count; i++)
        suggestion_offer(&nearest, contents->structures[i].name);
    return usage_unknown(line, "structure", &nearest);
}

static int serve(const command_line *line, viewing *subject, uint16_t port) {
    int listener = listen_on_loopback(&port);
    if (listener < 0 && !option_given(line, "--port")) {
        port = 0;
        listener = listen_on_loopback(&port);
    }
    if (listener < 0)
        return command_failed("cannot listen on port %u: %s", port, strerror(errno));
    return serve_viewer(subject, listener, port) ? EXIT_SUCCESS
                                                 : command_failed("the server failed");
}

int command_view(int argc, char **argv) {
    command_line line;
    if (!read_command_line(&line, argc, argv))
        return line.status;
    int64_t port = option_integer(&line, "--port", USUAL_PORT, 0, UINT16_MAX), at[2] = {0, 0};
    option_integers(&line, "--at", ",", 2, -STVM_MAX_COORDINATE, STVM_MAX_COORDINATE, at);
    seed_range seeds = read_seeds(&line);
    seed_text seed = print_seed(&seeds, seeds.first);
    viewing subject = {.live.ground = read_terrain(&line),
                       .structure = option_text(&line, "--structure"),
                       .seed = seed.digits,
                       .x = at[0],
                       .z = at[1],
                       .area = read_area(&line)};
    stvm_error error;
    if (!model_area_allowed(subject.area, &error))
        usage_error(&line, "%s", error.message);
    int status = line.status ? line.status : check_operands(&line);
    if (status)
        return status;

    path_list folders = {0};
    size_t length;
    buffer title = {0};
    const char *stem = file_stem(line.operands[0], &length);
    buffer_append(&title, stem, length);
    subject.title = title.items;
    live_program *live = &subject.live;
    live->options = compile_options_of(&line, &folders);
    live->options.uncompressed = true;
    live->is_bytecode = has_extension(line.operands[0], ".sbc");
    live->height_map = live->ground.kind == TERRAIN_IMAGE ? option_text(&line, "--terrain") : NULL;
    live->ground.seed = seeds.first;
    live_refresh(live);
    status = check_structure(&line, live);
    status = status ? status : serve(&line, &subject, port);
    live_free(live);
    free(folders.items);
    free(title.items);
    return status;
}
