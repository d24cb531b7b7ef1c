/* Runs a program's structures in many worlds, on all processors. */
#ifndef LINT_SEEDS_H
#define LINT_SEEDS_H

#include "compiler/lint/tally.h"

typedef struct {
    uint64_t count; /* seeds 0 to count - 1; with none, nothing is run */
    terrain ground;
    int threads;
    bool for_stats;                      /* take more candidates from each world */
    void (*progress)(double share_done); /* may be NULL */
} seed_options;

/* Fills tallies[i] for each structure i that is wanted. */
bool run_seeds(const stvm_program *program, const lint_job *intents, const seed_options *options,
               const bool *wanted, tally *tallies, stvm_error *error);

/* seed_findings.c. `arguments` are the shell words that name the program and the terrain. */
void report_tally(workspace *work, const lint_job *intents, const stvm_structure *structure,
                  const tally *of, const char *arguments);

#endif
