/* What a script's run gave, and whether a claim about it holds. */
#ifndef TESTS_SCRIPTS_CLAIMS_H
#define TESTS_SCRIPTS_CLAIMS_H

#include "tests/support/stage.h"

/* The cells are the stage's. The facts are lines, in world coordinates:
 *
 *   instance NAME at X Y Z turn DEGREES [mirrored]       failed: REASON
 *   rule passed|failed: TEXT (VALUES)                    slot NAME PIECE|none at X Y Z
 *   room|cap PIECE depth N on PARENT|none turn DEGREES [mirrored] at XS YS ZS
 *   connector SIDE of PIECE STATE at XS YS ZS            zone NAME (TAG TAG) at XS YS ZS
 *   mark KIND at X Y Z JSON
 *
 * An area has only those of instances and markers. The caller frees them. */
typedef struct {
    const stage *run;
    buffer facts;
} outcome;

/* Builds the stage's request or, unless it is NULL, generates the area. */
outcome observe(stage *s, uint64_t seed, const stvm_box *area);
/* A hash of the cells and of the facts, but for those that quote the source. */
uint64_t fingerprint(const outcome *seen);

/* A claim has one of these forms, where COUNT, XS, YS and ZS are numbers or ranges:
 *
 *   BLOCKS at XS YS ZS           every cell there is one of them; see stage_holds
 *   COUNT BLOCKS [at XS YS ZS]   so many are
 *   [COUNT] FACT                 so many facts (1) match, with * for any text
 *
 * Where it does not hold, `miss` says what was found. */
bool claim_holds(const outcome *seen, const char *claim, stvm_error *miss);

#endif
