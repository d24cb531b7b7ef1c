/* Loading a program, choosing a structure, and writing output. */
#include "compiler/cli/session.h"

#include <math.h>
#include <string.h>

#include "compiler/cli/output_formats.h"
#include "compiler/cli/progress.h"
#include "compiler/cli/sources.h"
#include "compiler/support/files.h"

int run_session(int argc, char **argv, int (*body)(session *run)) {
    session run = {0};
    if (!read_command_line(&run.line, argc, argv))
        return run.line.status;
    run.seeds = read_seeds(&run.line);
    run.ground = read_terrain(&run.line);
    run.ground.seed = run.seeds.first;
    int status = body(&run);
    stvm_generator_free(run.generator);
    world_close(&run.host);
    terrain_free(&run.ground);
    stvm_unload(run.program);
    free(run.bytecode.items);
    workspace_free(&run.work);
    return status;
}

int session_failed(const session *run) {
    end_progress();
    return command_failed("%s", run->error.message);
}

int placement_failed(const stvm_report *report) {
    return command_failed("%s was not placed: %s", report->structure, report->reason);
}

static int load_program(session *run) {
    command_line *line = &run->line;
    const char *path = line->operands[0], *target = option_text(line, "--target");
    for (size_t i = 0; i < line->operand_count; i++)
        if (line->operand_count > 1 && has_extension(line->operands[i], ".sbc"))
            return usage_error(line, "'%s' cannot be run with other files", line->operands[i]);
    bool compiled = has_extension(path, ".sbc");
    if (compiled ? !read_bytecode(path, &run->bytecode)
                 : !compile_operands(line, &run->work, NULL, !run->compress, &run->bytecode))
        return EXIT_FAILURE;
    if (stvm_load(run->bytecode.items, run->bytecode.count, NULL, &run->program, &run->error))
        return command_failed("cannot load '%s': %s", path, run->error.message);
    if (compiled && target && strcmp(target, stvm_program_contents(run->program)->target) != 0)
        return usage_error(line, "'%s' is already compiled, so --target cannot change it", path);
    return EXIT_SUCCESS;
}

/* Any name is a biome, but one that is nearly a known one is more likely a slip. */
static void check_biome(const session *run) {
    suggestion nearest = {.word = run->ground.biome};
    if (!nearest.word || stvm_biome_id(run->program, nearest.word) != STVM_OTHER_BIOME)
        return;
    for (int biome = 0; biome < BIOME_COUNT; biome++) {
        if (!strcmp(nearest.word, terrain_biome_names[biome]))
            return;
        suggestion_offer(&nearest, terrain_biome_names[biome]);
    }
    for (uint32_t i = 0; i < run->host.contents->biome_count; i++)
        suggestion_offer(&nearest, run->host.contents->biomes[i]);
    if (nearest.best)
        fprintf(stderr, "structc: warning: no rule names the biome '%s'; did you mean '%s'?\n",
                nearest.word, nearest.best);
}

int session_load(session *run) {
    command_line *line = &run->line;
    stvm_path path = option_choice(line, "--path");
    int64_t cache_bytes = option_integer(line, "--cache", -1, 0, PTRDIFF_MAX);
    int status = line->status ? line->status : load_program(run);
    if (status)
        return status;
    const char *image = option_text(line, "--terrain"), *output = option_text(line, "--output");
    if (output && !spares_inputs(line, &run->work, output))
        return EXIT_USAGE;
    if (run->ground.kind == TERRAIN_IMAGE && !terrain_load_image(&run->ground, image, &run->error))
        return command_failed("cannot read '%s': %s", image, run->error.message);
    if (!world_open(&run->host, run->program, run->ground, &run->error))
        return session_failed(run);
    check_biome(run);
    run->host.options.path = path;
    if (cache_bytes >= 0)
        run->host.options.cache_bytes = cache_bytes;
    if (stvm_generator_new(run->program, &run->host.options, &run->generator, &run->error))
        return session_failed(run);
    return EXIT_SUCCESS;
}

static int choose_structure(session *run, int32_t *index) {
    const stvm_contents *contents = run->host.contents;
    const char *asked = option_text(&run->line, "--structure"), *path = run->line.operands[0];
    size_t length;
    const char *stem = file_stem(path, &length);
    *index =
        stvm_find_structure(run->program, asked ? asked : intern_bytes(&run->work, stem, length));
    if (!asked && contents->structure_count == 1)
        *index = 0;
    if (*index >= 0)
        return EXIT_SUCCESS;
    if (!contents->structure_count)
        return command_failed("'%s' has no structure", path);

    suggestion nearest = {.word = asked};
    buffer names = {0};
    for (uint32_t i = 0; i < contents->structure_count; i++) {
        buffer_format(&names, "%s%s", i ? ", " : "", contents->structures[i].name);
        if (asked)
            suggestion_offer(&nearest, contents->structures[i].name);
    }
    if (nearest.best)
        usage_unknown(&run->line, "structure", &nearest);
    else if (asked)
        usage_error(&run->line, "unknown structure '%s'; '%s' has %s", asked, path, names.items);
    else
        usage_error(&run->line, "'%s' has several structures; choose with --structure: %s", path,
                    names.items);
    free(names.items);
    return EXIT_USAGE;
}

/* Integers, percentages and booleans are numbers. All else is text, and so is all within quotes. */
static void read_value(session *run, stvm_argument *argument) {
    const char *text = argument->text;
    size_t length = strlen(text);
    if (length >= 2 && text[0] == '"' && text[length - 1] == '"') {
        argument->text = intern_bytes(&run->work, text + 1, length - 2);
        return;
    }
    double number = !strcmp(text, "true");
    if (!number && strcmp(text, "false") != 0) {
        size_t digits = strspn(text, "+-.0123456789");
        char *end;
        number = strtod(text, &end);
        if (!digits || end != text + digits || (*end && strcmp(end, "%") != 0))
            return;
        number = *end ? round(number * STVM_PERCENT) : number;
    }
    if (number != floor(number) || number < INT32_MIN || number > INT32_MAX)
        usage_error(&run->line, "--arg %s: '%s' is not a 32-bit integer or a percentage",
                    argument->name, text);
    else
        *argument = (stvm_argument){argument->name, NULL, (int32_t)number};
}

static stvm_argument *read_pairs(session *run, const char *name, uint32_t *count) {
    stvm_argument *pairs =
        ARENA_ARRAY(&run->work.pool, stvm_argument, run->line.option_word_count + 1);
    size_t cursor = 0;
    for (const char *pair; (pair = option_next(&run->line, name, &cursor));) {
        size_t length = strcspn(pair, "=");
        if (length && pair[length])
            pairs[(*count)++] =
                (stvm_argument){intern_bytes(&run->work, pair, length), pair + length + 1, 0};
        else
            usage_error(&run->line, "%s takes NAME=VALUE, not '%s'", name, pair);
    }
    return pairs;
}

int session_load_request(session *run, stvm_request *request) {
    int64_t at[2] = {0, 0};
    option_integers(&run->line, "--at", ",", 2, -STVM_MAX_COORDINATE, STVM_MAX_COORDINATE, at);
    *request = (stvm_request){.x = at[0], .z = at[1]};
    request->slots = read_pairs(run, "--slot", &request->slot_count);
    stvm_argument *arguments = read_pairs(run, "--arg", &request->argument_count);
    for (uint32_t i = 0; i < request->argument_count; i++)
        read_value(run, &arguments[i]);
    request->arguments = arguments;
    int status = session_load(run);
    return status ? status : choose_structure(run, &request->structure);
}

int session_plan(session *run, const stvm_request *request, uint64_t seed,
                 stvm_instance **instance) {
    world_set_seed(&run->host, run->generator, seed);
    stvm_status status = stvm_plan(run->generator, request, instance, &run->error);
    if (status == STVM_ERROR_ARGUMENT)
        return usage_error(&run->line, "%s", run->error.message);
    return status ? session_failed(run) : EXIT_SUCCESS;
}

int session_write(session *run, bool (*write)(session *run, void *user, FILE *out), void *user) {
    const char *path = option_text(&run->line, "--output");
    if (!path || !strcmp(path, "-"))
        return write(run, user, stdout) ? EXIT_SUCCESS : session_failed(run);
    output_file file;
    if (!output_open(&file, path))
        return write_failed(path);
    if (write(run, user, file.stream))
        return output_commit(&file) ? EXIT_SUCCESS : write_failed(path);
    output_discard(&file);
    return session_failed(run);
}

static bool write_png(session *run, void *image, FILE *out) {
    return canvas_write_png(image, out, &run->error);
}

int session_write_png(session *run, canvas *image) {
    int status = session_write(run, write_png, image);
    free(image->pixels);
    return status;
}
