/* The rooms placed so far, which the styles add to and take back in the order of a stack. */
#ifndef STVM_LAYOUT_STATE_H
#define STVM_LAYOUT_STATE_H

#include "runtime/vm/planner.h"

enum {
    NOWHERE = -1, /* no room, opening, kind or pool */
    UNLIMITED = INT32_MAX
};

typedef struct {
    const sbc_connector *row;
    stvm_box box;
    int32_t side, facing, chance;
    int32_t opening; /* connectors with the same box and side share one */
} shape_connector;

/* A room's bounds and connectors, in its own coordinates. */
typedef struct {
    stvm_box bounds;
    uint64_t entrances; /* a bit for each docking_bit that it has */
    bool has_caps;      /* some connector names its own */
    int32_t opening_count, connector_count;
    shape_connector connectors[];
} shape;

/* What kept a room from a place. */
typedef enum {
    BLOCKED_BY_DEPTH,
    BLOCKED_BY_CONNECTORS,
    BLOCKED_BY_RADIUS,
    BLOCKED_BY_ROOM,
    BLOCKED_BY_REPEAT,
    BLOCKED_BY_CONDITION,
    BLOCKER_COUNT
} blocker;

typedef struct {
    const sbc_kind *row;
    const shape *sample; /* with SBC_ONE_SHAPE, its only shape */
    int32_t fewest, most, shallowest, deepest, penalty;
    int32_t count;
    int32_t distance; /* in rooms, to an opening where the room being steered to can dock */
    bool ends_a_trail, needs_antechamber;
    uint32_t blocked[BLOCKER_COUNT];
} room_kind;

typedef struct {
    stvm_box box;
    frame at;
    const shape *shape;
    uint32_t seed;
    int32_t kind, depth;
    int32_t parent, container; /* rooms */
    int32_t first_opening, entrance;
    uint32_t first_link; /* its entries in the grid start here */
    uint32_t visit;      /* the last search of the grid that met it */
    bool is_cap;
} room;

typedef struct {
    stvm_box box;
    int32_t room;
    int32_t partner;   /* the opening that it is joined to */
    int32_t connector; /* of its room's shape: the one that was joined, else the first */
    uint8_t side;
    bool joined; /* in a layout of plots, with no partner */
    bool full;   /* nothing fits here */
} opening;

typedef struct {
    stvm_box space; /* the room's */
    int32_t room;
    uint32_t next, cell;
} grid_link;

typedef struct {
    planner *p;
    const sbc_layout *row;
    frame at;
    int32_t *arguments; /* a seed, then the layout's own */
    int32_t argument_count;
    uint32_t layout_seed, random;

    int32_t fewest, most, deepest, chance;
    stvm_box limits;
    room_kind *kinds;
    int32_t kind_count;
    int32_t owed;              /* rooms that the kinds' counts still lack */
    uint64_t tries;            /* of a room at an opening */
    uint64_t openings_blocked; /* by a room right in front of them */
    int32_t most_reached;      /* the most rooms that stood at once */

    ARRAY(room) rooms;
    ARRAY(opening) openings;

    /* A hashed grid over the rooms. Heads and links count from 1. */
    int cell_bits[3];
    uint32_t *heads, head_count;
    ARRAY(grid_link) links;
    uint32_t visit, last_in_the_way;
    ARRAY(int32_t) found; /* by the last search */
} layout;

static inline uint32_t next_random(layout *of) {
    return mix32(of->random += 0x9e3779b9U);
}

static inline int32_t random_below(layout *of, uint32_t count) {
    return (int32_t)hash_below(next_random(of), count);
}

static inline bool is_running(const layout *of) {
    return planner_spend(of->p, 1);
}

static inline int32_t setting(layout *of, sbc_amount amount) {
    of->arguments[0] = (int32_t)of->layout_seed;
    return amount_value(of->p, amount, of->arguments, of->argument_count);
}

static inline const room *room_of(const layout *of, int32_t at_opening) {
    return &of->rooms.items[of->openings.items[at_opening].room];
}

static inline bool stands_on_ground(const layout *of, int32_t kind) {
    return of->kinds[kind].row->flags & SBC_ON_GROUND;
}

/* rooms.c */
/* Connectors can dock only if their bits are equal. */
uint64_t docking_bit(int32_t type, int side, const stvm_box *box);
/* Runs a room for its shape, which stays on the scratch stack. NULL when planning has failed. */
const shape *measure_room(layout *of, int32_t kind, uint32_t seed);
/* Sets DEPTH and PARENT for a room that would join `parent`. */
void set_room_variables(layout *of, int32_t parent);
/* The space that a room keeps others from: with `ground`, all of its columns. */
stvm_box room_space(const layout *of, const room *placed);
/* Lists in `found` the rooms whose space overlaps the box. */
void find_rooms(layout *of, const stvm_box *box);
/* Whether a room other than `container` and those around it is in the box. */
bool is_occupied(layout *of, const stvm_box *box, int32_t container);
/* The room's index, or NOWHERE without memory. It is not yet joined. */
int32_t add_room(layout *of, room added);
void join_openings(layout *of, int32_t a, int32_t b);
void take_back_to(layout *of, uint32_t room_count);

/* lottery.c and docking.c */
/* Narrows what may be placed at an opening. Zero allows all that the pool offers. */
typedef struct {
    int32_t pool;      /* plus 1, in place of the connector's */
    int32_t only_kind; /* plus 1 */
    int32_t least_openings;
    bool only_owed;
    bool as_cap;
    bool must_grow; /* a pool's `none` is not drawn */
    bool leads_on;  /* prefers the kinds with the least `distance` */
    bool not_yet;   /* leaves out the kinds with a `distance` of 0 */
    bool mid_trail; /* leaves out the kinds that trails must end with */
} wish;

typedef enum {
    GREW,
    DECLINED, /* `none` was drawn */
    NOTHING_FITS
} outcome;

/* A weighted draw without replacement. */
typedef struct {
    int32_t kind;
    int32_t weight;
    bool penalised;
} ticket;

typedef struct {
    ticket *tickets; /* on the scratch stack */
    int32_t count;
    uint64_t total;
} lottery;

sbc_list offers_in(const layout *of, int32_t pool);
lottery open_lottery(layout *of, int32_t pool, int32_t depth, uint64_t docking, const wish *wanted);
ticket *draw_ticket(layout *of, const lottery *from);
void strike_out(lottery *from, ticket *struck);
/* Checks all but connectors and collisions, noting what blocked it. */
bool room_may_stand(layout *of, const room *tried);
/* Lifts a room so that this cell of its own is the first above the ground. */
void stand_on_ground(layout *of, room *tried, const stvm_box *entrance);
/* A room with a seed and a shape, and no place yet. The shape is NULL when planning has failed. */
room new_room(layout *of, int32_t kind, int32_t parent);
bool place_start(layout *of);
outcome grow_at(layout *of, int32_t at_opening, const wish *wanted);
void close_loops(layout *of);
void place_caps(layout *of);

/* The styles. Each returns whether every guarantee is met, and else fails planning with the reason.
 */
bool grow_freely(layout *of);
bool grow_trails(layout *of);
bool fill_plots(layout *of);

/* layout.c */
/* Whether backtracking may go on, given the tries made before it first began. */
bool has_tries_left(const layout *of, uint64_t first_tries);
/* Fails planning, saying that this kind's count, or with NOWHERE the number of rooms, is unmet. */
void fail_count(layout *of, int32_t kind);
void fail_layout(layout *of, const char *requirement, int32_t kind);
int32_t first_owed_kind(const layout *of);

/* build.c */
void build_rooms(layout *of);

#endif
