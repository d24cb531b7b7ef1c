/* What `--stats` shows of a structure. */
#ifndef LINT_STATS_H
#define LINT_STATS_H

#include <json-c/json.h>

#include "compiler/lint/tally.h"

/* The caller releases it. */
json_object *stats_json(const char *path, const stvm_structure *structure, const tally *of);
void append_stats_text(buffer *out, const char *path, const stvm_structure *structure,
                       const tally *of);

#endif
