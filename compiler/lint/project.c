/* Finds the programs among the files, lints each in a workspace of its own, and gathers what they
 * find. Files are known by their real paths, since imports spell them in many ways. */
#include "compiler/lint/project.h"

#include <stdlib.h>
#include <string.h>

#include "compiler/check/modules.h"
#include "compiler/lint/lint.h"
#include "compiler/lint/shell.h"
#include "compiler/lint/stats.h"

typedef struct {
    const char *path; /* as it was given, or else as it was first imported */
    bool given, imported;
    size_t programs; /* that it was part of */
    size_t last_program;
    const source *copy; /* in the report, once something was found in it */
} known_file;

typedef struct {
    const known_file *home;
    size_t programs; /* that do not use it */
} unused_name;

typedef struct {
    const project_options *options;
    project_report *out;
    map files;      /* by real path */
    map structures; /* that were run, by file and name */
    map unused;     /* by place in the report */
    size_t programs;
} project;

static known_file *file_at(project *all, const char *path, bool built_in) {
    char *real = built_in ? NULL : realpath(path, NULL);
    const char *key = real ? real : path;
    map_entry *entry = map_put(&all->files, key, strlen(key));
    free(real);
    if (!entry->pointer) {
        known_file *added = entry->pointer = ARENA_NEW(&all->out->work.pool, known_file);
        added->path = intern(&all->out->work, path);
    }
    return entry->pointer;
}

static known_file *file_of(project *all, const source *file) {
    return file_at(all, file->path, file->built_in);
}

static compile_options options_for(const project *all, size_t index) {
    compile_options options = all->options->compiling;
    options.files += index;
    options.file_count = 1;
    options.uncompressed = true;
    return options;
}

static void note_imports(project *all, size_t index) {
    workspace work = {0};
    compile_options options = options_for(all, index);
    program_files files = {.work = &work, .options = &options};
    load_file(&files, *options.files, (span){0});
    for (size_t i = 1; i < files.modules.count; i++)
        file_of(all, files.modules.items[i]->file)->imported = true;
    program_files_free(&files);
    workspace_free(&work);
}

typedef struct {
    project *all;
    workspace *from;
    const source *file; /* of the last span; most often that of the next too */
    known_file *known;
} copier;

/* The same bytes in the report's numbering. */
static span copied_span(copier *with, span where) {
    if (!where.start)
        return where;
    if (!with->file || where.start - with->file->start > with->file->size) {
        with->file = locate_offset(with->from, where.start).file;
        with->known = file_of(with->all, with->file);
    }
    known_file *known = with->known;
    if (!known->copy)
        known->copy = source_from_text(&with->all->out->work, known->path, with->file->text,
                                       with->file->size);
    uint32_t shift = known->copy ? known->copy->start - with->file->start : 0;
    return known->copy ? (span){where.start + shift, where.end + shift} : (span){0};
}

static void count_unused(project *all, span where, const known_file *home) {
    map_entry *entry = map_put(&all->unused, &where, sizeof where);
    unused_name *name = entry->pointer =
        entry->pointer ? entry->pointer : ARENA_NEW(&all->out->work.pool, unused_name);
    name->home = home;
    name->programs++;
}

static void gather(project *all, workspace *from) {
    workspace *to = &all->out->work;
    copier with = {.all = all, .from = from};
    for (size_t i = 0; i < from->diagnostics.count; i++) {
        const diagnostic *each = from->diagnostics.items[i];
        rule_id rule = each->level == SEVERITY_WARNING ? find_rule(each->rule) : RULE_COUNT;
        if (rule < RULE_COUNT && all->options->allowed[rule])
            continue;
        span where = copied_span(&with, each->where);
        if (rule == RULE_UNUSED_NAME)
            count_unused(all, where, with.known);
        diagnostic *copy = report(to, each->level, each->rule, where, "%s", each->message);
        for (const remark *note = each->remarks; note; note = note->next)
            report_note(to, copy, copied_span(&with, note->where), "%s", note->message);
    }
}

static bool is_first_run(project *all, const source *home, const char *name) {
    const void *key[] = {home ? file_of(all, home) : NULL, intern(&all->out->work, name)};
    return home && !map_put(&all->structures, key, sizeof key)->number++;
}

static void add_stats(project *all, const char *path, const stvm_structure *structure,
                      const tally *of) {
    json_object_array_add(all->out->stats, stats_json(path, structure, of));
    append_stats_text(&all->out->stats_text, path, structure, of);
}

static void run_structures(project *all, workspace *work, const char *path, const lint_job *job,
                           const stvm_program *program) {
    const stvm_contents *contents = stvm_program_contents(program);
    uint32_t total = contents->structure_count;
    const source **homes = ARENA_ARRAY(&work->pool, const source *, total);
    bool *wanted = ARENA_ARRAY(&work->pool, bool, total);
    tally *tallies = ARENA_ARRAY(&work->pool, tally, total);
    for (uint32_t i = 0; i < total; i++) {
        const char *name = contents->structures[i].name;
        homes[i] = locate_offset(work, intent_named(&job->structures, name)->where.start).file;
        wanted[i] = is_first_run(all, homes[i], name);
    }
    stvm_error error;
    bool ran = run_seeds(program, job, &all->options->seeds, wanted, tallies, &error);
    if (!ran)
        report(work, SEVERITY_ERROR, "runtime", (span){0}, "cannot run '%s': %s", path,
               error.message);
    buffer arguments = {0};
    append_shell_word(&arguments, *path == '-' ? arena_format(&work->pool, "./%s", path) : path);
    buffer_text(&arguments, all->options->run_arguments);
    for (uint32_t i = 0; i < total; i++) {
        if (ran && wanted[i])
            report_tally(work, job, &contents->structures[i], &tallies[i], arguments.items);
        if (ran && wanted[i] && all->out->stats)
            add_stats(all, file_of(all, homes[i])->path, &contents->structures[i], &tallies[i]);
        tally_free(&tallies[i]);
    }
    free(arguments.items);
}

static void lint_one(project *all, size_t index) {
    workspace work = {0};
    buffer bytecode = {0};
    compile_options options = options_for(all, index);
    lint_job job = {all->options->engine, true, .notes_intents = all->options->seeds.count};
    stvm_program *program = NULL;
    stvm_error error;
    if (lint_program(&work, &options, &job, &bytecode) && job.structures.count) {
        if (stvm_load(bytecode.items, bytecode.count, NULL, &program, &error))
            report(&work, SEVERITY_ERROR, "runtime", (span){0}, "cannot load '%s': %s",
                   *options.files, error.message);
        else
            run_structures(all, &work, *options.files, &job, program);
    }
    apply_allow_comments(&work);
    gather(all, &work);
    all->programs++;
    for (size_t i = 0; i < work.sources.count; i++) {
        known_file *known = file_of(all, work.sources.items[i]);
        known->programs += known->last_program != all->programs;
        known->last_program = all->programs;
    }
    stvm_unload(program);
    map_free(&job.structures);
    map_free(&job.pieces);
    free(bytecode.items);
    workspace_free(&work);
}

/* A name is unused if its file was asked for, and no program that has the file uses it. */
static void keep_agreed(project *all) {
    workspace *work = &all->out->work;
    size_t kept = 0;
    for (size_t i = 0; i < work->diagnostics.count; i++) {
        diagnostic *each = work->diagnostics.items[i];
        const map_entry *entry = map_find(&all->unused, &each->where, sizeof each->where);
        const unused_name *name =
            entry && find_rule(each->rule) == RULE_UNUSED_NAME ? entry->pointer : NULL;
        if (!name || (name->home->given && name->programs >= name->home->programs))
            work->diagnostics.items[kept++] = each;
    }
    work->diagnostics.count = kept;
}

static int by_place(const void *left, const void *right) {
    const diagnostic *a = *(diagnostic *const *)left, *b = *(diagnostic *const *)right;
    if (a->where.start != b->where.start)
        return a->where.start < b->where.start ? -1 : 1;
    return strcmp(a->message, b->message);
}

void lint_project(const project_options *options, project_report *out) {
    project all = {.options = options, .out = out};
    const char *const *paths = options->compiling.files;
    size_t total = options->compiling.file_count;
    out->stats = options->seeds.for_stats ? json_object_new_array() : NULL;
    for (size_t i = 0; i < total; i++)
        file_at(&all, paths[i], false)->given = true;
    for (size_t i = 0; total > 1 && i < total; i++) {
        if (!file_at(&all, paths[i], false)->imported)
            note_imports(&all, i);
    }
    for (size_t i = 0; i < total; i++) {
        const known_file *known = file_at(&all, paths[i], false);
        if (!known->imported && !known->programs)
            lint_one(&all, i);
    }
    keep_agreed(&all);
    if (out->work.diagnostics.count)
        qsort(out->work.diagnostics.items, out->work.diagnostics.count, sizeof(diagnostic *),
              by_place);
    map_free(&all.files);
    map_free(&all.structures);
    map_free(&all.unused);
}

void project_report_free(project_report *out) {
    workspace_free(&out->work);
    json_object_put(out->stats);
    free(out->stats_text.items);
}
