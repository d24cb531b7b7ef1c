/* structc lint: checks files and folders, from their source and by running them. */
#include "compiler/cli/progress.h"
#include "compiler/cli/run_options.h"
#include "compiler/cli/sources.h"
#include "compiler/lint/output.h"
#include "compiler/lint/shell.h"
#include "compiler/scene/parallel.h"

enum {
    MOST_SEEDS = 1000000,
    SEEDS_FOR_STATS = 20
};

/* In the order of --format's choices. */
typedef enum {
    FORMAT_TEXT,
    FORMAT_JSON,
    FORMAT_SARIF,
    FORMAT_GITHUB
} findings_format;

static void read_allowed(command_line *line, bool *allowed) {
    size_t cursor = 0;
    for (const char *name; (name = option_next(line, "--allow", &cursor));) {
        suggestion nearest = suggest_rule(name);
        if (find_rule(name) < RULE_COUNT)
            allowed[find_rule(name)] = true;
        else
            usage_unknown(line, "rule", &nearest);
    }
}

/* The options that `structc place` needs to build the same instance. */
static void append_run_arguments(buffer *out, const command_line *line) {
    static const char *const names[] = {"--target", "-I",      "--terrain",
                                        "--sea",    "--biome", "--world-y"};
    buffer_text(out, "");
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        size_t cursor = 0;
        for (const char *given; (given = option_next(line, names[i], &cursor));) {
            append_shell_word(out, names[i]);
            append_shell_word(out, given);
        }
    }
}

static void lint_operands(const command_line *line, project_options options,
                          project_report *found) {
    workspace *work = &found->work;
    path_list paths = {0}, folders = {0};
    buffer arguments = {0};
    for (size_t i = 0; i < line->operand_count; i++)
        find_sources(work, line->operands[i], &paths);
    if (!paths.count && !work->error_count)
        report(work, SEVERITY_WARNING, "no-sources", (span){0}, "no .struct files were found");
    const char *list = option_text(line, "--blocks"), *image = option_text(line, "--terrain");
    engine_blocks *engine = list ? engine_blocks_read(work, list) : NULL;
    stvm_error error;
    if (options.seeds.ground.kind == TERRAIN_IMAGE &&
        !terrain_load_image(&options.seeds.ground, image, &error)) {
        report(work, SEVERITY_ERROR, "unreadable-file", (span){0}, "cannot read '%s': %s", image,
               error.message);
        options.seeds.count = 0;
    }
    append_run_arguments(&arguments, line);
    options.compiling = compile_options_of(line, &folders);
    options.compiling.files = paths.items;
    options.compiling.file_count = paths.count;
    options.engine = engine;
    options.run_arguments = arguments.items;
    lint_project(&options, found);
    end_progress();
    terrain_free(&options.seeds.ground);
    engine_blocks_free(engine);
    free(arguments.items);
    free(paths.items);
    free(folders.items);
}

static void print_findings(project_report *found, findings_format format) {
    if (format == FORMAT_JSON) {
        print_findings_json(found, stdout);
    } else if (format == FORMAT_SARIF) {
        print_findings_sarif(found, stdout);
    } else {
        fputs(found->stats_text.count ? found->stats_text.items : "", stdout);
        fflush(stdout);
        if (format == FORMAT_GITHUB)
            print_findings_github(found, stdout);
        else
            print_diagnostics(&found->work, stderr);
    }
}

int command_lint(int argc, char **argv) {
    command_line line;
    if (!read_command_line(&line, argc, argv))
        return line.status;
    bool stats = option_given(&line, "--stats");
    findings_format format = option_choice(&line, "--format");
    project_options options = {.seeds = {.for_stats = stats, .progress = show_progress}};
    options.seeds.count =
        option_integer(&line, "--seeds", stats ? SEEDS_FOR_STATS : 0, stats, MOST_SEEDS);
    options.seeds.threads = option_integer(&line, "--threads", processor_count(), 1, MAX_THREADS);
    options.seeds.ground = read_terrain(&line);
    read_allowed(&line, options.allowed);
    if (line.status)
        return line.status;
    project_report found = {0};
    lint_operands(&line, options, &found);
    print_findings(&found, format);
    bool failed = found.work.error_count ||
                  (found.work.diagnostics.count && option_given(&line, "--deny-warnings"));
    project_report_free(&found);
    return failed ? EXIT_FAILURE : EXIT_SUCCESS;
}
