/* What the source rules share while they watch one compilation. */
#ifndef LINT_LINTER_H
#define LINT_LINTER_H

#include "compiler/lint/program.h"
#include "compiler/lower/draft.h"

/* A piece is lowered many times, so "never" can be said of a place in it only at the end. */
typedef struct {
    const char *reason; /* why it was not drawn; NULL once it may have been */
} verdict;

/* What an entry came to when it was last lowered. */
typedef struct {
    const term *cell[3];
    bool ever_several, ever_see_through;
} entry_facts;

/* An entry's y that is a level of the world. */
typedef struct {
    span where;
    const char *name;
} world_y;

/* A COND of the structure being lowered. */
typedef struct {
    const node *test;
    const term *holds;
    stvm_box footprint;
} earlier_cond;

typedef struct {
    workspace *work;
    lint_job *job;
    arena pool;
    map verdicts, entries; /* by node */
    map slot_cycles;       /* likewise: those that were reported */

    const declaration *structure; /* that `conds` belong to */
    VECTOR(earlier_cond) conds;
    stvm_box footprint;       /* of the body that was lowered last */
    VECTOR(world_y) world_ys; /* likewise */

    map open_outlines; /* by writer */
    map outlines;      /* by summary, of pieces */
    map room_outlines; /* by what their summaries hold */
    VECTOR(struct outline *) all_outlines;
} linter;

static inline lowering *lowering_of(checker *c) {
    return (lowering *)c;
}

/* dead.c */
void watch_choice(void *user, checker *c, const node *choice, const value *made);
void watch_slot_option(void *user, checker *c, const node *slot, const value *piece, bool cyclic);
void judge_rooms(linter *lint, layout_draft *draft);
/* Whether one of the caps that the connector allows fits it. */
bool may_be_capped(const layout_draft *draft, const connector_fact *fact);
/* Drops the verdict on a place that other arguments or another theme might bring to life. */
void excuse(linter *lint, const node *place);
/* Reports the verdicts on a choice's arms, a slot or a layout's line. */
void report_dead_arms(linter *lint, const node *choice);
void report_dead_room(linter *lint, const node *line);
/* Returns whether it did. */
bool report_dead_slot(linter *lint, const node *slot);

/* conds.c */
void watch_cond(void *user, checker *c, const node *test, const term *low, const term *high,
                const term *const *rules, size_t rule_count);
void note_footprint(linter *lint, const writer *w);

/* cells.c */
void note_entry(linter *lint, checker *c, const node *entry, const term_box *box, const term *paint,
                const term *condition);
void report_world_ys(linter *lint);
void check_duplicate_cells(linter *lint, const node *body);
void check_rows(linter *lint, const node *layer);

/* outlines.c */
void outline_entry(linter *lint, lowering *l, const term_box *box, const term *paint);
void watch_connector(void *user, checker *c, const node *verb, const term_box *box);
void watch_placed(void *user, checker *c, const value *piece, const placement *how,
                  const summary *made);
void close_outline(linter *lint, lowering *l);
void check_outlines(linter *lint, layout_draft *draft);
void free_outlines(linter *lint);

/* walk.c: goes through the user's files once all is lowered. */
void walk_files(linter *lint, checker *c);

/* engine_blocks.c */
void check_engine_blocks(const engine_blocks *engine, palette *p);

/* intent.c */
void note_intents(lint_job *job, checker *c);

#endif
