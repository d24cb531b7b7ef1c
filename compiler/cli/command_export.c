/* structc export: structures baked into a data pack for unmodded Minecraft. */
#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "compiler/cli/output_formats.h"
#include "compiler/cli/progress.h"
#include "compiler/cli/run_options.h"
#include "compiler/cli/sources.h"
#include "compiler/formats/export/datapack.h"
#include "compiler/formats/import.h"
#include "compiler/support/files.h"

enum {
    DEFAULT_SEEDS = 8
};

static void read_bake_seeds(command_line *line, bake_request *request) {
    const char *text = option_text(line, "--seeds");
    if (!text || !strstr(text, "..")) {
        request->seed_count = option_integer(line, "--seeds", DEFAULT_SEEDS, 1, DATAPACK_MAX_SEEDS);
        return;
    }
    seed_range seeds = read_seeds(line);
    if (seeds.more >= DATAPACK_MAX_SEEDS)
        usage_error(line, "a data pack holds at most %d seeds", DATAPACK_MAX_SEEDS);
    request->first_seed = seeds.first;
    request->seed_count = seeds.more + 1;
}

/* Source is compiled for Minecraft unless another target is given. */
static bool read_program(const command_line *line, workspace *work, buffer *bytecode) {
    if (has_extension(line->operands[0], ".sbc"))
        return read_bytecode(line->operands[0], bytecode);
    return compile_operands(line, work, "minecraft", true, bytecode);
}

static int bake_all(command_line *line, bake_request request, datapack *pack) {
    const stvm_contents *contents = stvm_program_contents(request.program);
    const char *only = option_text(line, "--structure");
    suggestion nearest = {.word = only};
    for (uint32_t i = 0; i < contents->structure_count; i++) {
        const stvm_structure *structure = &contents->structures[i];
        if (only && strcmp(only, structure->name) != 0) {
            suggestion_offer(&nearest, structure->name);
            continue;
        }
        stvm_error error;
        request.request.structure = (int32_t)i;
        bool baked = bake_structure(pack, &request, &error);
        show_progress((i + 1.0) / contents->structure_count);
        if (!baked) {
            end_progress();
            return command_failed("%s", error.message);
        }
    }
    end_progress();
    if (pack->files.count)
        return EXIT_SUCCESS;
    return only ? usage_unknown(line, "structure", &nearest)
                : command_failed("'%s' has no structure", line->operands[0]);
}

static bool make_folders_for(char *path) {
    for (char *slash = path; (slash = strchr(slash + 1, '/')); *slash = '/') {
        *slash = '\0';
        if (mkdir(path, 0777) && errno != EEXIST)
            return false;
    }
    return true;
}

/* A pack that is there already keeps its description and its other files. */
static int save(datapack *pack, const char *folder) {
    for (size_t i = pack->files.count; i--;) {
        const datapack_file *file = &pack->files.items[i];
        char *path = arena_format(&pack->pool, "%s/%s", folder, file->path);
        if (!strcmp(file->path, "pack.mcmeta") && !access(path, F_OK))
            continue;
        if (!make_folders_for(path) || !write_file(path, file->bytes.items, file->bytes.count))
            return write_failed(path);
    }
    return EXIT_SUCCESS;
}

static int export(command_line *line, workspace *work, datapack *pack) {
    const char *title = import_title(&work->pool, line->operands[0]);
    const char *space = option_text(line, "--namespace"), *folder = option_text(line, "--output");
    bake_request request = {.space = datapack_name(&work->pool, space ? space : title)};
    read_bake_seeds(line, &request);
    if (!option_given(line, "--datapack"))
        usage_error(line, "say what to export: --datapack");
    if (space && strcmp(space, request.space) != 0)
        usage_error(line, "--namespace takes small letters, digits and _, as in '%s'",
                    request.space);
    if (folder && (!*folder || has_extension(folder, ".zip")))
        usage_error(line, "a data pack is written as a folder, which the game reads as it is");
    if (line->status)
        return line->status;

    buffer bytecode = {0};
    stvm_program *program = NULL;
    stvm_error error;
    int status = read_program(line, work, &bytecode) ? EXIT_SUCCESS : EXIT_FAILURE;
    if (!status && stvm_load(bytecode.items, bytecode.count, NULL, &program, &error))
        status = command_failed("cannot load '%s': %s", line->operands[0], error.message);
    request.program = program;
    if (!status)
        status = bake_all(line, request, pack);
    if (!status)
        status = save(pack, folder ? folder : arena_format(&work->pool, "%s_datapack", title));
    stvm_unload(program);
    free(bytecode.items);
    return status;
}

int command_export(int argc, char **argv) {
    command_line line;
    if (!read_command_line(&line, argc, argv))
        return line.status;
    workspace work = {0};
    datapack pack = {0};
    int status = export(&line, &work, &pack);
    datapack_free(&pack);
    workspace_free(&work);
    return status;
}
