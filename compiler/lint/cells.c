/* Slips in hand-written geometry: a cell written twice, rows of unequal length, and a world's y
 * where a local one belongs. */
#include <stdlib.h>
#include <string.h>

#include "compiler/lint/linter.h"
#include "compiler/support/utf8.h"

/* HEIGHT, SEA or SURFACE, give or take a constant. */
static void check_local_y(linter *lint, const node *entry, const term *y) {
    while ((y->op == SBC_ADD || y->op == SBC_SUBTRACT) && y->operands[1]->op == SBC_CONSTANT)
        y = y->operands[0];
    if (y->op != SBC_READ || y->number < SBC_READ_HEIGHT || y->number > SBC_READ_SURFACE)
        return;
    VECTOR_PUSH(lint->world_ys,
                (world_y){entry->child->next->next->where, sbc_variable_name(y->number)});
}

void report_world_ys(linter *lint) {
    for (size_t i = 0; i < lint->world_ys.count; i++) {
        world_y each = lint->world_ys.items[i];
        diagnostic *found =
            WARN(lint->work, RULE_WORLD_Y, each.where,
                 "%s is a y of the world, but an entry's y counts from the origin", each.name);
        report_help(lint->work, found, "write [%s] for that level as a local y", each.name);
    }
    lint->world_ys.count = 0;
}

void note_entry(linter *lint, checker *c, const node *entry, const term_box *box, const term *paint,
                const term *condition) {
    map_entry *known = map_put(&lint->entries, &entry, sizeof entry);
    if (!known->pointer)
        check_local_y(lint, entry, box->min[AXIS_Y]);
    entry_facts *facts = known->pointer =
        known->pointer ? known->pointer : ARENA_NEW(&lint->pool, entry_facts);
    FOR_AXES (axis) {
        facts->cell[axis] = box->min[axis];
        facts->ever_several |= box->min[axis] != box->max[axis];
    }
    facts->ever_see_through |=
        !is_number(condition, 1) || is_see_through(&lowering_of(c)->palette, paint);
}

static bool has_names(const node *expression) {
    bool found = expression->kind == NODE_NAME || expression->kind == NODE_CALL ||
                 expression->kind == NODE_ROLE;
    FOR_CHILDREN (child, expression)
        found = found || has_names(child);
    return found;
}

/* Entries at `0` and at `width - 1` meet for one width only, which is no slip. */
static bool always_coincide(const node *first, const node *second) {
    const node *a = first->child, *b = second->child;
    FOR_AXES (axis) {
        a = a->next;
        b = b->next;
        if (!tree_equal(a, b) && (has_names(a) || has_names(b)))
            return false;
    }
    return true;
}

static void report_duplicate(linter *lint, const node *earlier, const node *later) {
    buffer cell = {0};
    const node *coordinate = later->child;
    FOR_AXES (axis) {
        coordinate = coordinate->next;
        buffer_text(&cell, axis ? ", " : "");
        tree_print_expression(&cell, coordinate);
    }
    diagnostic *found = WARN(lint->work, RULE_DUPLICATE_CELL, later->where,
                             "the cell (%s) is written twice", cell.items);
    report_note(lint->work, found, earlier->where, "so this entry has no effect");
    free(cell.items);
}

void check_duplicate_cells(linter *lint, const node *body) {
    map written = {0};
    FOR_CHILDREN (statement, body) {
        /* A pass may have made use of what was there. */
        if (statement->kind == NODE_VERB && find_verb(statement->text) >= VERB_REPLACE)
            map_free(&written);
        const map_entry *known = map_find(&lint->entries, &statement, sizeof statement);
        const entry_facts *facts = known ? known->pointer : NULL;
        if (!facts || facts->ever_several)
            continue;
        map_entry *earlier = map_put(&written, facts->cell, sizeof facts->cell);
        if (earlier->pointer && !facts->ever_see_through &&
            always_coincide(earlier->pointer, statement))
            report_duplicate(lint, earlier->pointer, statement);
        earlier->pointer = (void *)statement;
    }
    map_free(&written);
}

static size_t row_length(const node *row) {
    return utf8_count(row->text, strlen(row->text));
}

void check_rows(linter *lint, const node *layer) {
    const node *body = tree_child(layer, NODE_BODY), *usual = NULL;
    /* If most rows have one length, this vote finds it. */
    size_t usual_length = 0, lead = 0;
    FOR_CHILDREN (row, body) {
        size_t length = row_length(row);
        if (!lead) {
            usual = row;
            usual_length = length;
        }
        lead = length == usual_length ? lead + 1 : lead - 1;
    }
    FOR_CHILDREN (row, body) {
        size_t length = row_length(row);
        if (!usual || length == usual_length)
            continue;
        diagnostic *found = WARN(lint->work, RULE_RAGGED_ROWS, row->where,
                                 "this row has %zu character%s, but others have %zu", length,
                                 length == 1 ? "" : "s", usual_length);
        report_help(lint->work, found, "if that is meant, pad with spaces, which draw nothing");
        return;
    }
}
