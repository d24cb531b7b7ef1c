/* What the instances of one structure came to over the seeds. The order in which they are added
 * makes no difference, so threads do not either. */
#ifndef LINT_TALLY_H
#define LINT_TALLY_H

#include "compiler/lint/inspect.h"

typedef enum {
    OUTCOME_EMPTY, /* chance left the cell without a candidate */
    OUTCOME_NO_COND,
    OUTCOME_UNPLANNED,
    OUTCOME_YIELDED,
    OUTCOME_PLACED,
    OUTCOME_COUNT
} outcome;

typedef struct {
    uint64_t seed;
    int32_t x, z;
} sighting;

/* Things that are counted by a key, each with the text of its earliest sighting. */
typedef struct {
    const char *key;
    uint64_t count;
    uint64_t seeds; /* in which it was seen */
    sighting first;
    const char *text;
    rule_id rule;      /* of a flaw */
    const char *piece; /* likewise */
} counted;

typedef struct {
    map by_key;
    VECTOR(counted *) rows;
    arena pool;
} counter;

/* A zeroed one is empty. */
typedef struct {
    uint64_t outcomes[OUTCOME_COUNT];
    uint64_t instances, on_their_ground; /* that were looked at */
    uint64_t rooms;
    uint32_t fewest_rooms, most_rooms;
    bool stands;       /* somewhere, with its rivals looked at */
    bool needs_engine; /* only a biome or claimed ground kept some candidate out */
    counter failed_conds, failed_plans, yields, pieces, slots, flaws;
} tally;

/* Copies the key and the text. */
counted *count(counter *in, const char *key, const char *text, sighting seen);
uint64_t count_of(const counter *in, const char *key);
/* Adds the tally of one seed, and frees it. */
void tally_absorb(tally *whole, tally *seed);
/* Orders each counter's rows by count, the highest first, and then by key. */
void tally_sort(tally *of);
void tally_free(tally *of);

#endif
