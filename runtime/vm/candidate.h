/* Candidates: where a structure might stand, whether its COND holds there, and its plan. */
#ifndef STVM_CANDIDATE_H
#define STVM_CANDIDATE_H

#include "runtime/vm/planner.h"

enum {
    BUDGETS_PER_CALL = 256 /* for the candidates of one chunk, or of one search */
};

typedef struct {
    int32_t structure;
    int32_t x, z;
    uint32_t seed; /* from the column, so that a request there builds what the world would */
} candidate;

candidate candidate_at(const stvm_generator *generator, int32_t structure, int32_t x, int32_t z);
/* The candidate of a cell of the structure's spacing. False if `chance` leaves the cell empty. */
bool candidate_of_cell(const stvm_generator *generator, int32_t structure, int32_t cell_x,
                       int32_t cell_z, candidate *out);
/* The cells whose candidates may lie within `distance` of the columns. */
stvm_box cells_near(const sbc_structure *structure, const stvm_box *columns, int32_t distance);
/* Whether `a` is drawn after `b`, and makes it yield. No two candidates tie. */
bool outranks(const stvm_program *program, const candidate *a, const candidate *b);

/* Its index among the program's strings, or -1. */
int32_t string_number(const stvm_program *program, const char *text);
/* The indexed plan, or NULL if it fails. `request` and `notes` may be NULL. `steps` receives what
 * it took. */
plan *plan_candidate(stvm_generator *generator, const candidate *of, const stvm_request *request,
                     trace *notes, uint64_t *steps);
/* `near`: whether a candidate of that structure that passes its COND is so close to the site. */
bool candidate_is_near(planner *p, int32_t structure, int32_t distance);

#endif
