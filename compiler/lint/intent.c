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

static void read_scope(reading *read, const declaration *within, const node *owner, intent *out);

static void include(intent *out, const intent *inner) {
    out->damage |= inner->damage;
    out->damage_to_rooms |= inner->damage_to_rooms;
    out->has_layout |= inner->has_layout;
    out->states_seal |= inner->states_seal;
}

/* Returns the damage that passes in it do to the scope that it stands in. Rooms have intents of
 * their own, so the names in a layout and in pools are not followed. */
static int read_children(reading *read, const declaration *within, const node *parent,
                         intent *out) {
    int damage = 0;
    FOR_CHILDREN (part, parent) {
        verb_id id = part->kind == NODE_VERB ? find_verb(part->text) : VERB_COUNT;
        bool is_pool = part->kind == NODE_PAIR && is_verb(parent, VERB_CONNECTOR) &&
                       word_number("pool cap", part->text) >= 0;
        bool is_own_name = (part->kind == NODE_SUBJECT && is_verb(parent, VERB_SLOT)) ||
                           (parent->kind == NODE_DECLARATION && part == parent->child);
        if (part->kind == NODE_ENTRY || is_pool || is_own_name)
            continue;
        damage |= id == VERB_RUIN || id == VERB_BLAST ? DAMAGE_BREAK
                  : id == VERB_DECAY                  ? DAMAGE_DECAY
                                                      : 0;
        out->states_seal |= part->kind == NODE_PAIR && !strcmp(part->text, "seal");
        const declaration *named =
            (part->kind == NODE_NAME || part->kind == NODE_CALL) &&
                    !declares(within, DECLARE_LAYOUT)
                ? find_declaration(read->files, within->home, part->text, part->where)
                : NULL;
        if (named && !declares(named, DECLARE_BLOCK))
            include(out, intent_of(read, named));
        if (id == VERB_ZONE)
            read_scope(read, within, part, out);
        else
            damage |= read_children(read, within, part, out);
    }
    return damage;
}

static void read_scope(reading *read, const declaration *within, const node *owner, intent *out) {
    intent own = {.has_layout = declares(within, DECLARE_LAYOUT)};
    int damage = read_children(read, within, owner, &own);
    own.damage |= damage;
    own.damage_to_rooms |= own.has_layout ? damage : 0;
    include(out, &own);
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
        read_scope(read, of, of->tree, made);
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
