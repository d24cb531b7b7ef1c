/* Lints one program. */
#ifndef LINT_LINT_H
#define LINT_LINT_H

#include "compiler/compile.h"

/* As compile(), and leaves the findings of the source rules in the workspace too, without those
 * that comments allow. The options' observer, if any, is not called. A program with errors gets
 * only those. */
bool lint_source_rules(workspace *work, const compile_options *options, buffer *out);

/* Removes the warnings that an `// allow(rule-name)` covers from the workspace. */
void apply_allow_comments(workspace *work);

#endif
