/* Lowers statements to code. A piece becomes one function for each set of constant arguments and
 * each setting that it is placed with, so themes, tags and most arithmetic are gone at run time. */
#ifndef LOWER_LOWERING_H
#define LOWER_LOWERING_H

#include "compiler/emit/code.h"
#include "compiler/palette/palette.h"
#include "runtime/base/geometry.h"

typedef struct term_box {
    const term *min[3], *max[3];
} term_box;

/* The rooms that a connector or a trail allows. */
typedef struct {
    int32_t id;
    given rooms;
    bool of_caps;
} pool;

/* What is known of a connector when compiling; UNKNOWN where that is left to run time. */
enum {
    UNKNOWN = -1
};

typedef struct {
    const char *type, *to;
    int32_t side, size[3];
    stvm_box box; /* empty unless it is constant */
    const pool *rooms, *caps;
    span where;
} connector_fact;

/* What is known of all that a function may draw, in its own coordinates. */
typedef struct summary {
    stvm_box hull;         /* all cells that it may write: the proof of reach */
    stvm_box footprint;    /* without what passes spread and layouts grow */
    stvm_box claim;        /* the most that it claims as a room */
    stvm_box certain;      /* the least */
    bool varies;           /* its connectors may differ between placements */
    span unbounded_layout; /* a layout that it places outside any stated bounds, or nowhere */
    span furthest;         /* the statement that reaches furthest */
    VECTOR(connector_fact) connectors;
} summary;

/* Cells known when compiling, waiting to become stamps. */
typedef struct {
    map bricks, ink_numbers;
    VECTOR(struct brick *) brick_list;
    VECTOR(struct ink) inks;
    struct brick *last;
    int32_t last_key[3];
    uint16_t recent_inks[64];
    const term *const *offset; /* of all the cells; NULL for none */
} cell_store;

/* The function being written. */
typedef struct writer {
    code_writer code;
    summary made;
    cell_store cells;
    stvm_box stated; /* by `bounds` */
    bool stated_exactly;
    const term *scope_start; /* of the innermost piece or zone */
    int64_t spread;          /* of that scope's passes, all told */
    int32_t doubt_at_start;
    int64_t unrolled; /* rounds of the loops being unrolled, multiplied */
    const declaration *piece;
    struct layout_draft *layout; /* while its lines are being gathered */
    int32_t layout_doubt;
    struct writer *outer;
} writer;

typedef struct {
    int32_t function;
    bool done;
    int32_t doubt_at_start;
    int32_t relay; /* a function that calls it, made if it calls itself; or ABSENT */
    summary made;
} routine;

typedef struct {
    checker checker; /* first, so that the checker's hook can find the rest */
    checker *c;
    palette palette;
    writer *w;
    const char *axis_names[3]; /* interned */
    int32_t doubt; /* run-time conditions around the statement being lowered, through all calls */
    int32_t ground_changes; /* rises at each statement that may level the ground */
    int64_t cells_left;     /* that shapes may still be baked into */
    map routines, pools, legends, piece_cycles, voxel_pieces;
    VECTOR(routine *) routine_list;
    VECTOR(map *) legend_maps;
} lowering;

static inline term_pool *terms_of(lowering *l) {
    return &l->checker.terms;
}

static inline const term *number(lowering *l, int32_t of) {
    return constant(&l->checker.terms, of);
}

/* A register of which nothing is known, such as the parameter that holds a seed. */
static inline const term *any_value_in(lowering *l, int32_t register_number) {
    return term_register(terms_of(l), register_number, INT32_MIN, INT32_MAX, ON_RUN);
}

#define BOX_VALUES(box)                                                                            \
    (box).min[0], (box).min[1], (box).min[2], (box).max[0], (box).max[1], (box).max[2]

/* writer.c */
void begin_function(lowering *l, writer *w, int32_t parameters);
/* The caller owns the summary's connectors afterwards. */
int32_t end_function(lowering *l, const char *name, const term *result);
/* A constant, or a function with the same parameters as the one being written. */
sbc_amount amount_of(lowering *l, const term *computed, const char *name);
/* Emits an instruction after the cells that wait. */
void emit(lowering *l, sbc_opcode opcode, const int32_t *numbers, const term *const *values,
          size_t count);

typedef struct {
    size_t jump;
    bool open;
} branch;

/* Statements between these two are built only where the condition holds. */
branch begin_branch(lowering *l, const term *condition);
void end_branch(lowering *l, branch opened);

/* Goes through cases, each in its own branch: for (case_walk w = {cases}; next_case(l, &w);) */
typedef struct {
    const value *cases;
    uint32_t next;
    const value *current;
    branch opened;
} case_walk;

bool next_case(lowering *l, case_walk *walk);

/* All cells that the box may cover. */
stvm_box possible_cells(const term_box *box);
bool is_constant_box(const term_box *box);
term_box constant_box(lowering *l, stvm_box box);
/* How far it goes from the origin in x or z. */
int32_t reach_of(const stvm_box *box);
void note_hull(lowering *l, stvm_box box, span where);
/* Passes may write this far beyond what has been drawn. */
void note_spread(lowering *l, int64_t spread);
/* `exact`: it is just this box, whenever the statement runs. */
void note_drawn(lowering *l, stvm_box box, bool exact, span where);
/* Where a box of a piece may lie once it is placed. */
stvm_box placed_box(stvm_box box, const term *const at[3], const term *transform);

/* places.c: coordinates, and the placeholders in them. */
/* With placeholders read in the piece's column x, z. */
const term *in_column(lowering *l, const term *of, const term *x, const term *z);
given given_in_column(lowering *l, given it, const term *x, const term *z);
/* Evaluates an expression that stands in no cell; its placeholders are read at the origin. */
given give_here(lowering *l, const scope *in, const node *expression);
/* The option's value, with its bare words in scope; `value` is NULL if it is not given. */
given option(lowering *l, const scope *in, const node *owner, const option_spec *options,
             const char *name);
given verb_option(lowering *l, const scope *in, const node *verb, const char *name);
given verb_subject(lowering *l, const scope *in, const node *verb);
/* These take the result of the three above. */
const term *integer_or(lowering *l, given it, int32_t absent);
const term *chance_or(lowering *l, given it, int32_t absent);
bool flag_or(lowering *l, given it, bool absent);
/* A paint that does not depend on the cell, or `absent`. */
const term *even_paint(lowering *l, given it, int32_t absent);
const term *transform_of(lowering *l, given turn, given mirror);
/* The verb's `at`, or the origin. */
void point_of(lowering *l, const scope *in, const node *verb, const term *at[3]);
/* The same, with the placeholders in its y left for each cell to read. */
void point_by_cell(lowering *l, const scope *in, const node *verb, const term *at[3]);
term_box as_box(lowering *l, given it);

/* cells.c */
void put_cell(lowering *l, int32_t x, int32_t y, int32_t z, const term *paint);
/* Emits the waiting cells as stamps. */
void flush_cells(lowering *l);

/* entries.c */
scope with_cell_names(lowering *l, scope in, const stvm_box *cells);
void draw_box(lowering *l, term_box box, const term *paint, const term *condition, span where);
void lower_entry(lowering *l, const scope *in, const node *entry);

/* layers.c */
void lower_layer(lowering *l, const scope *in, const node *verb);

/* statements.c */
void lower_body(lowering *l, scope in, const node *body);
/* Adds the body's own lets and legends, for properties that use them. */
scope with_definitions(lowering *l, scope in, const node *body);

/* zones.c */
/* Goes through the settings that a verb or a declaration may come to:
 * for (setting_walk w = settings_of(...); next_setting(l, &w);) */
typedef struct {
    case_walk cases;
    setting outer;
    span where[4];
    bool tagged; /* it has `tags` of its own */
} setting_walk;

setting_walk settings_of(lowering *l, const scope *in, const node *owner,
                         const option_spec *options);
bool next_setting(lowering *l, setting_walk *walk);
/* Lowers a body as the scope of its passes and, if `zone_name` is given, as a zone. Its box may be
 * NULL. */
void lower_scope(lowering *l, const scope *in, const node *body, const char *zone_name,
                 const term_box *box);
void lower_zone(lowering *l, const scope *in, const node *verb);
void lower_mark(lowering *l, const scope *in, const node *verb);

/* pieces.c */
typedef struct placement {
    const term *at[3], *transform, *seed;
    span where;
    bool in_slot;
} placement;

placement at_origin(lowering *l, const term *seed, span where);
/* By the verb's `at`, `turn` and `mirror`. */
placement placement_of(lowering *l, const scope *in, const node *verb);
/* Builds whichever piece the value comes to; none builds nothing. */
void place_value(lowering *l, given pieces, const placement *how);
void lower_place(lowering *l, const scope *in, const node *verb);
void lower_voxels(lowering *l, const scope *in, const node *verb);
const value *bounds_of_piece(checker *c, const value *piece, span where);

/* slots.c */
void lower_slot(lowering *l, const scope *in, const node *verb);

/* passes.c */
void lower_pass(lowering *l, const scope *in, const node *verb, verb_id id);

/* connectors.c */
const pool *pool_of(lowering *l, given rooms, bool of_caps);
void lower_connector(lowering *l, const scope *in, const node *verb);
void lower_bounds(lowering *l, const scope *in, const node *expression);

/* layouts.c */
void lower_layout(lowering *l, const scope *in, const declaration *layout);
/* A room, cap, trunk or branch line. */
void add_layout_line(lowering *l, const scope *in, const node *verb);

/* structures.c */
void lower_structures(lowering *l);

#endif
