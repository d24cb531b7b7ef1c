/* The state of planning one instance. After a failure every step does nothing, so callers need
 * check only before they loop or use a result. */
#ifndef STVM_PLANNER_H
#define STVM_PLANNER_H

#include "runtime/plan/ground.h"
#include "runtime/vm/trace.h"

/* The terrain at an origin, asked for on first use. */
typedef struct {
    int32_t origin[3];
    stvm_box footprint;
    bool has_height, has_relief, has_biome;
    int32_t height, lowest, highest, biome;
} site;

/* A connector as a piece declared it, in the coordinates that the piece was run in. */
typedef struct {
    const sbc_connector *row;
    stvm_box box;
    frame corner;         /* the declaring piece's frame, moved to its low corner of the opening */
    int32_t side, facing; /* facing may be STVM_NO_SIDE */
    int32_t chance;       /* -1: the layout's */
    int32_t open, seal, door;
} connector_site;

/* What the running piece claims. */
typedef struct {
    stvm_box drawn;
    stvm_box stated; /* empty without `bounds` */
} claim;

typedef struct {
    uint32_t first, end;
    int32_t margin;
    int32_t depth; /* of the layers that drawing it opens, one within another */
} pass_scope;

typedef struct {
    uint32_t first, end; /* its operations */
    stvm_box room;
} placed_door;

typedef struct {
    instance_view view;
    const stvm_program *program;
    heap *memory;
    const stvm_request *request; /* NULL for the world's own candidates */
    trace *notes;                /* NULL unless someone asks why */
    bool failed;
    uint64_t steps, work, bytes;
    uint64_t max_steps, max_work; /* its share of the generator's budgets */

    site site;
    frame at;
    int32_t call_depth;
    int32_t room_depth, parent_piece; /* DEPTH and PARENT */
    bool measuring; /* a room is run only for its bounds and connectors, and draws nothing */
    bool in_room;
    claim claim;
    int32_t cyclic_slots;
    uint32_t damage_passes;

    ARRAY(connector_site) connectors;
    ARRAY(stvm_box) doorways; /* of the room being built, known before it declares them */
    ARRAY(pass_scope) scopes; /* of the passes so far that no later one encloses */
    ARRAY(placed_door) doors;
} planner;

void planner_fail(planner *p, const char *format, ...) __attribute__((format(printf, 2, 3)));
/* Says why planning must stop, now that a check has found that it must. */
void planner_halt(planner *p);

/* Spends steps of the budget. False when planning must stop. */
static inline bool planner_spend(planner *p, uint64_t steps) {
    p->steps += steps;
    if (p->steps > p->max_steps || p->view.met_unknown_height || p->memory->exhausted)
        planner_halt(p);
    return !p->failed;
}

static inline uint32_t operation_count(const planner *p) {
    return p->view.plan->operations.count;
}

/* machine.c. Missing arguments are 0. */
int32_t run_function(planner *p, int32_t function, const int32_t *arguments, int32_t count);
/* Runs a piece in a frame of its own. */
void run_piece(planner *p, const frame *at, int32_t function, const int32_t *arguments,
               int32_t count);

static inline int32_t amount_value(planner *p, sbc_amount amount, const int32_t *arguments,
                                   int32_t count) {
    return amount.function < 0 ? amount.constant
                               : run_function(p, amount.function, arguments, count);
}

/* surroundings.c: what code may ask about the world. */
int32_t read_variable(planner *p, sbc_variable variable);
int32_t read_column(planner *p, sbc_opcode opcode, int32_t x, int32_t z);
bool read_claimed(planner *p, const int32_t *values);

/* operations.c. Values come straight from code and are checked here. */
stvm_box local_box(const int32_t *six_values);
/* The running piece's frame, moved to a point of its own and turned further. */
frame frame_within(const planner *p, const int32_t *three_values, int32_t transform);
/* All cells that the instance may write. */
stvm_box reach_box(const planner *p);
/* Fails planning if it is no paint. */
bool check_paint(planner *p, int32_t paint);
/* Adds an operation with `words` of data, which the caller fills in. NULL if it was not added. */
operation *add_operation(planner *p, operation op, uint32_t words, uint64_t work_per_cell);
void add_box(planner *p, stvm_box box, int transform, int32_t paint);
void add_claim(planner *p, stvm_box box);
void add_stamp(planner *p, int32_t stamp, const int32_t *values);
void add_fill(planner *p, int32_t fill, const int32_t *box_values, const int32_t *values);
void add_mark(planner *p, const frame *at, int32_t marker, uint32_t seed, const int32_t *values,
              int32_t count);
void add_zone(planner *p, int32_t zone, const int32_t *box_values);
void add_connector(planner *p, int32_t connector, const int32_t *values);
void state_bounds(planner *p, const int32_t *box_values);
void scope_hull(planner *p, int32_t first, int32_t *six_values);
int32_t choose_slot(planner *p, int32_t slot, const int32_t *values);

/* passes.c and scatter.c take the operands of their instructions. */
void add_pass(planner *p, sbc_pass kind, const int32_t *values);
void scatter(planner *p, int32_t function, const int32_t *values);
/* Pays for looking at what the operations from `first` on have drawn in the box. */
bool spend_on_render(planner *p, uint32_t first, const stvm_box *box);

/* runtime/layout: arranges rooms in the layout's own coordinates, and only then builds them. */
void place_layout(planner *p, int32_t index, const int32_t *arguments, int32_t count);

#endif
