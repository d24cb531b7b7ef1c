/* A layout while it is being lowered. */
#ifndef LOWER_DRAFT_H
#define LOWER_DRAFT_H

#include "compiler/lower/lowering.h"

typedef struct {
    const value *piece;
    const char *name;
    const node *line; /* its `room` or `cap` line, or NULL if only a pool names it */
    span where;
    bool is_cap, is_start, is_used;
    const term *weight;
    term_range count, depth;
    sbc_kind row;
    summary made;
} room_draft;

typedef struct {
    const node *line;
    term_range count, rooms;
    sbc_trail row;
} trail_draft;

typedef struct {
    int32_t id;
    VECTOR(sbc_offer) offers;
} pool_draft;

typedef struct {
    const node *verb;
    scope in;
} layout_line;

typedef struct layout_draft {
    lowering *l;
    const declaration *declared;
    scope in;
    sbc_style style;
    term_range rooms;
    const term *depth, *radius;
    const term *grid[2], *group[2], *corridor;
    VECTOR(layout_line) lines;
    VECTOR(room_draft) kinds;
    VECTOR(trail_draft) trails; /* the trunk first */
    VECTOR(pool_draft) pools;
} layout_draft;

/* layout_checks.c: reports what can never be met, and connectors that can never dock. */
void check_layout(layout_draft *draft);

/* Whether a room may dock by `entrance` on `exit`, given any turn. */
bool can_dock(const connector_fact *exit, const connector_fact *entrance);

#endif
