/* Connects the source rules to the compiler. */
#include <stdlib.h>

#include "compiler/lint/lint.h"
#include "compiler/lint/linter.h"

static void watch_entry(void *lint, checker *c, const node *entry, const term_box *box,
                        const term *paint, const term *condition) {
    note_entry(lint, c, entry, box, paint, condition);
    outline_entry(lint, lowering_of(c), box, paint);
}

static void watch_function_end(void *lint, checker *c) {
    note_footprint(lint, lowering_of(c)->w);
    close_outline(lint, lowering_of(c));
}

static void watch_layout(void *lint, checker *c, layout_draft *draft) {
    if (c->work->error_count || c->halted)
        return;
    judge_rooms(lint, draft);
    check_outlines(lint, draft);
}

static void watch_finish(void *user, checker *c) {
    linter *lint = user;
    if (c->work->error_count)
        return;
    report_world_ys(lint);
    walk_files(lint, c);
    if (lint->job->engine)
        check_engine_blocks(lint->job->engine, &lowering_of(c)->palette);
    if (lint->job->notes_intents)
        note_intents(lint->job, c);
}

/* After an error, values stand in for what is missing, and the rules draw wrong conclusions. */
static void drop_findings(workspace *work) {
    size_t kept = 0;
    for (size_t i = 0; i < work->diagnostics.count; i++) {
        diagnostic *each = work->diagnostics.items[i];
        rule_id rule = find_rule(each->rule);
        if (rule == RULE_COUNT || lint_rules[rule].finder == BY_COMPILER)
            work->diagnostics.items[kept++] = each;
    }
    work->diagnostics.count = kept;
}

bool lint_program(workspace *work, const compile_options *options, lint_job *job, buffer *out) {
    linter lint = {work, job, .footprint = no_box()};
    compile_options watched = *options;
    watched.observer = &(observer){.choice = watch_choice,
                                   .entry = watch_entry,
                                   .cond = watch_cond,
                                   .slot_option = watch_slot_option,
                                   .connector = watch_connector,
                                   .placed = watch_placed,
                                   .function_end = watch_function_end,
                                   .layout = watch_layout,
                                   .finished = watch_finish,
                                   .user = &lint};
    bool compiled = compile(work, &watched, out);
    if (!compiled)
        drop_findings(work);
    free_outlines(&lint);
    free(lint.conds.items);
    free(lint.world_ys.items);
    map_free(&lint.verdicts);
    map_free(&lint.entries);
    map_free(&lint.slot_cycles);
    arena_free(&lint.pool);
    return compiled;
}

bool lint_source_rules(workspace *work, const compile_options *options, buffer *out) {
    bool compiled = lint_program(work, options, &(lint_job){0}, out);
    apply_allow_comments(work);
    return compiled;
}
