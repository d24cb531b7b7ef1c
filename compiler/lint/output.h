/* Findings for other programs to read. Lines and columns count from 1, and columns in characters.
 */
#ifndef LINT_OUTPUT_H
#define LINT_OUTPUT_H

#include "compiler/lint/project.h"

void print_findings_json(project_report *found, FILE *out);
void print_findings_sarif(project_report *found, FILE *out);
/* As workflow commands of GitHub Actions. */
void print_findings_github(project_report *found, FILE *out);

#endif
