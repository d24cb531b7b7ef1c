/* Lints files that may import one another. Each file that no other imports is a program. */
#ifndef LINT_PROJECT_H
#define LINT_PROJECT_H

#include <json-c/json.h>

#include "compiler/lint/seeds.h"
#include "compiler/support/files.h"

typedef struct {
    compile_options compiling; /* its files are all that are to be linted */
    const engine_blocks *engine;
    seed_options seeds;
    bool allowed[RULE_COUNT];
    const char *run_arguments; /* what commands that reproduce a finding need, after the file */
} project_options;

/* Start it zeroed. */
typedef struct {
    workspace work; /* each finding once, in the order of files and lines */
    json_object *stats;
    buffer stats_text;
} project_report;

void lint_project(const project_options *options, project_report *out);
void project_report_free(project_report *out);

#endif
