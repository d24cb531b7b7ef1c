/* Checks what the language guarantees of a layout. It knows the planner only by its public report
 * and by the blocks that come of it. */
#ifndef TESTS_LAYOUTS_GUARANTEES_H
#define TESTS_LAYOUTS_GUARANTEES_H

#include "tests/support/stage.h"

enum {
    MAX_KINDS = 16,
    NO_LIMIT = 1000000
};

/* A zeroed one allows any number. */
typedef struct {
    int32_t low, high;
} limits;

typedef struct {
    const char *piece; /* NULL ends the list */
    limits count, depth;
    bool no_repeat, cap;
    bool never_mirrored;
} room_terms;

/* What the source asked for. The layout's origin is the structure's. A connector of type "plug" has
 * `to: "socket"` and the reverse; all others dock on their own type. */
typedef struct {
    limits rooms;
    int32_t depth;  /* 0: any */
    int32_t radius; /* 0: 128 */
    const char *start;
    bool plots, no_loops;
    room_terms kinds[MAX_KINDS];
} layout_terms;

/* On false, `broken` names the first guarantee that does not hold. */
bool plan_keeps_terms(const stage *s, const stvm_report *plan, const layout_terms *terms,
                      stvm_error *broken);
/* Floods the AIR of the stage's instance from its start room. The flood must enter every room, fill
 * all the AIR, and meet no cell that the instance left as it was. */
bool air_is_whole_and_enclosed(const stage *s, stvm_error *broken);

/* Plans so many seeds, floods the first `floods`, and returns how many were placed. A broken
 * guarantee fails the test. */
int check_seeds(stage *s, const layout_terms *terms, int seeds, int floods);
/* How many times more seeds to try than usual: $THOROUGH, or 1. */
int thoroughness(void);

bool rooms_touch(const stvm_room *a, const stvm_room *b);
int count_rooms(const stvm_report *plan, const char *piece);

#endif
