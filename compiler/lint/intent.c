/* Reads from the source what the rules over seeds must not take for faults: damage, and openings
 * that are left open on purpose. */
#include <string.h>

#include "compiler/lint/linter.h"

typedef struct {
    program_files *files;
    map known; /* by declaration: its intent */
    int depth;
} reading;

static const intent *intent_of(reading *read, const declaration *of);

/* Rooms have intents of their own, so the names in a layout and in pools are not followed. */
static void read_part(reading *read, const declaration *within, const node *part, intent *out) {
    verb_id id = part->kind == NODE_VERB ? find_verb(part->text) : VERB_COUNT;
    out->breaks |= id == VERB_RUIN || id == VERB_BLAST;
    out->decays |= id == VERB_DECAY;
    out->states_seal |= part->kind == NODE_PAIR && !strcmp(part->text, "seal");
    if ((part->kind == NODE_NAME || part->kind == NODE_CALL) && !declares(within, DECLARE_LAYOUT)) {
        const declaration *named =
            find_declaration(read->files, within->home, part->text, part->where);
        const intent *inner =
            named && !declares(named, DECLARE_BLOCK) ? intent_of(read, named) : out;
        out->breaks |= inner->breaks;
        out->decays |= inner->decays;
        out->states_seal |= inner->states_seal;
    }
    FOR_CHILDREN (child, part) {
        bool is_pool = id == VERB_CONNECTOR && child->kind == NODE_PAIR &&
                       word_number("pool cap", child->text) >= 0;
        bool is_own_name = (id == VERB_SLOT && child->kind == NODE_SUBJECT) ||
                           (part->kind == NODE_DECLARATION && child == part->child);
        if (child->kind != NODE_ENTRY && !is_pool && !is_own_name)
            read_part(read, within, child, out);
    }
}

static const intent *intent_of(reading *read, const declaration *of) {
    static const intent unknown;
    if (read->depth == MAX_NESTING)
        return &unknown;
    map_entry *entry = map_put(&read->known, &of, sizeof of);
    if (!entry->pointer) {
        intent *made = entry->pointer = ARENA_NEW(&read->files->work->pool, intent);
        made->where = of->home->file->built_in ? (span){0} : of->where;
        read->depth++;
        read_part(read, of, of->tree, made);
        read->depth--;
    }
    return entry->pointer;
}

/* The bytecode has only plain names. Of two pieces with one name, the user's first is taken. */
static void note_all(reading *read, const declaration_list *list, map *by_name) {
    for (size_t i = 0; i < list->count; i++) {
        const declaration *each = list->items[i];
        map_entry *entry = map_put(by_name, each->name, strlen(each->name));
        const intent *earlier = entry->pointer;
        if (!earlier || (each->used && !earlier->where.start))
            entry->pointer = (void *)intent_of(read, each);
    }
}

void note_intents(lint_job *job, checker *c) {
    reading read = {.files = &c->files};
    note_all(&read, &c->files.structures, &job->structures);
    note_all(&read, &c->files.pieces, &job->pieces);
    map_free(&read.known);
}
