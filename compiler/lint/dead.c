/* Arms, slots and rooms that can never be drawn, and cycles of slots. */
#include <stdlib.h>
#include <string.h>

#include "compiler/lint/linter.h"
#include "compiler/lint/logic.h"

static verdict *verdict_on(const linter *lint, const node *place) {
    const map_entry *entry = map_find(&lint->verdicts, &place, sizeof place);
    return entry ? entry->pointer : NULL;
}

/* `reason` is NULL if it may be drawn this time. */
static void judge(linter *lint, const node *place, const char *reason) {
    map_entry *entry = map_put(&lint->verdicts, &place, sizeof place);
    if (!entry->pointer)
        entry->pointer = arena_copy(&lint->pool, &(verdict){reason}, sizeof(verdict));
    else if (!reason)
        ((verdict *)entry->pointer)->reason = NULL;
}

void excuse(linter *lint, const node *place) {
    verdict *found = verdict_on(lint, place);
    if (found)
        found->reason = NULL;
}

static const char *why_dead(const linter *lint, const node *place) {
    const verdict *found = verdict_on(lint, place);
    return found ? found->reason : NULL;
}

static bool may_be_positive(checker *c, const term *weight) {
    return weight->low > 0 ||
           may_hold(&c->terms, term_binary(&c->terms, SBC_LESS, constant(&c->terms, 0), weight));
}

void watch_choice(void *user, checker *c, const node *choice, const value *made) {
    uint32_t index = 0;
    FOR_CHILDREN (arm, choice) {
        const term *weight = made->terms[index++];
        bool conditional = arm->op & ARM_CONDITIONAL;
        if (!conditional && (!arm->op || arm->child->kind <= NODE_PERCENT) && weight->low > 0)
            continue;
        const verdict *earlier = verdict_on(user, arm);
        if (!earlier || earlier->reason)
            judge(user, arm,
                  may_be_positive(c, weight) ? NULL
                  : !conditional             ? "its weight is 0"
                  : arm->op & ARM_WEIGHTED   ? "its condition never holds with a weight above 0"
                                             : "its condition never holds");
    }
}

void report_dead_arms(linter *lint, const node *choice) {
    FOR_CHILDREN (arm, choice) {
        if (why_dead(lint, arm))
            WARN(lint->work, RULE_DEAD_ARM, arm->where, "this arm can never be drawn: %s",
                 why_dead(lint, arm));
    }
}

static bool states_slot_depth(const declaration *structure) {
    return structure->tree->kind != NODE_COND && find_pair(body_of(structure), "slot_depth");
}

void watch_slot_option(void *user, checker *c, const node *slot, const value *piece, bool cyclic) {
    linter *lint = user;
    if (c->structure)
        judge(lint, slot,
              cyclic && !c->setting.slots_left ? "it leads back to its own piece, and slot_depth "
                                                 "is used up before it is reached"
                                               : NULL);
    bool meant = c->structure ? states_slot_depth(c->structure) : c->files.structures.count > 0;
    if (!cyclic || meant || locate_offset(c->work, slot->where.start).file->built_in ||
        map_put(&lint->slot_cycles, &slot, sizeof slot)->number++)
        return;
    diagnostic *found = WARN(c->work, RULE_SLOT_CYCLE, slot->where,
                             "this slot leads back to itself through '%s', so slot_depth cuts it",
                             ((const declaration *)piece->subject)->name);
    report_help(c->work, found, "if that is meant, state the structure's depth: 'slot_depth: 3'");
}

static bool is_none(const node *expression) {
    return expression->kind == NODE_NAME && !strcmp(expression->text, "none");
}

static bool offers_nothing(const linter *lint, const node *options) {
    if (options->kind != NODE_CHOICE)
        return is_none(options);
    FOR_CHILDREN (arm, options) {
        if (!why_dead(lint, arm) &&
            !is_none(arm->op & ARM_WEIGHTED ? arm->child->next : arm->child))
            return false;
    }
    return true;
}

bool report_dead_slot(linter *lint, const node *slot) {
    const node *options = find_pair(slot, "options");
    const char *reason = options && offers_nothing(lint, options)
                             ? "none of its pieces can be drawn"
                             : why_dead(lint, slot);
    if (reason)
        WARN(lint->work, RULE_DEAD_SLOT, slot->where, "this slot always stays empty: %s", reason);
    return reason;
}

void report_dead_room(linter *lint, const node *line) {
    if (why_dead(lint, line))
        WARN(lint->work, RULE_DEAD_ROOM, line->where, "this %s can never be drawn: %s", line->text,
             why_dead(lint, line));
}

static bool is_zero(sbc_amount amount) {
    return amount.function == ABSENT && amount.constant <= 0;
}

static const pool_draft *pool_with_id(const layout_draft *draft, int32_t id) {
    const pool_draft *found = draft->pools.items;
    while (found->id != id)
        found++;
    return found;
}

/* The room that an offer may bring, or NULL. One that is owed comes whatever its weight. */
static const room_draft *offered(const layout_draft *draft, sbc_offer offer) {
    const room_draft *kind = offer.kind == ABSENT ? NULL : &draft->kinds.items[offer.kind];
    return kind && (!is_zero(offer.weight) || kind->count.low->high > 0) ? kind : NULL;
}

static bool can_enter(const room_draft *kind, const connector_fact *exit) {
    for (size_t i = 0; i < kind->made.connectors.count; i++) {
        if (can_dock(exit, &kind->made.connectors.items[i]))
            return true;
    }
    return false;
}

bool may_be_capped(const layout_draft *draft, const connector_fact *fact) {
    const pool_draft *caps = pool_with_id(draft, fact->caps ? fact->caps->id : SBC_POOL_CAPS);
    for (size_t i = 0; i < caps->offers.count; i++) {
        const room_draft *cap = offered(draft, caps->offers.items[i]);
        if (cap && can_enter(cap, fact))
            return true;
    }
    return false;
}

/* Follows the connectors from the start, to every kind of room that growth may come to. */
typedef struct {
    const layout_draft *draft;
    bool *reached; /* by kind */
    VECTOR(const room_draft *) waiting;
    map tried; /* pools, at connectors of some shape */
} growth;

/* `exit` is NULL where no docking is needed. */
static void draw_from(growth *grown, int32_t pool_id, const connector_fact *exit) {
    const layout_draft *draft = grown->draft;
    if (pool_id == ABSENT)
        return;
    if (exit) {
        const intptr_t key[] = {pool_id,       (intptr_t)exit->to, exit->side,
                                exit->size[0], exit->size[1],      exit->size[2]};
        if (map_put(&grown->tried, key, sizeof key)->number++)
            return;
    }
    const pool_draft *from = pool_with_id(draft, pool_id);
    for (size_t i = 0; i < from->offers.count; i++) {
        const room_draft *kind = offered(draft, from->offers.items[i]);
        if (!kind || grown->reached[kind - draft->kinds.items] || (exit && !can_enter(kind, exit)))
            continue;
        grown->reached[kind - draft->kinds.items] = true;
        VECTOR_PUSH(grown->waiting, kind);
    }
}

static void grow(growth *grown) {
    const layout_draft *draft = grown->draft;
    draw_from(grown, SBC_POOL_START, NULL);
    draw_from(grown, draft->style == SBC_PLOTS ? SBC_POOL_ROOMS : ABSENT, NULL);
    for (size_t i = 0; i < grown->waiting.count; i++) {
        const room_draft *kind = grown->waiting.items[i];
        const summary *made = &kind->made;
        /* A lone connector is the entrance. */
        if (kind->is_cap || (made->connectors.count == 1 && !kind->is_start))
            continue;
        for (size_t k = 0; k < made->connectors.count; k++) {
            const connector_fact *exit = &made->connectors.items[k];
            bool uses_own_pool = !draft->trails.count;
            for (size_t t = 0; t < draft->trails.count; t++) {
                uses_own_pool |= draft->trails.items[t].row.pool == ABSENT;
                draw_from(grown, draft->trails.items[t].row.pool, exit);
                draw_from(grown, draft->trails.items[t].row.end, exit);
            }
            if (uses_own_pool)
                draw_from(grown, exit->rooms ? exit->rooms->id : SBC_POOL_ROOMS, exit);
            draw_from(grown, exit->caps ? exit->caps->id : SBC_POOL_CAPS, exit);
        }
    }
}

static bool fits_another_kind(const layout_draft *draft, const room_draft *kind) {
    for (size_t i = 0; i < draft->kinds.count; i++) {
        const room_draft *other = &draft->kinds.items[i];
        for (size_t k = 0; other != kind && k < other->made.connectors.count; k++) {
            if (can_enter(kind, &other->made.connectors.items[k]))
                return true;
        }
    }
    return false;
}

static const char *why_never_drawn(const layout_draft *draft, const room_draft *kind,
                                   bool reached) {
    int64_t deepest =
        (int64_t)min32(draft->depth->high, draft->rooms.high->high - 1) + kind->is_cap;
    if (kind->count.high->high <= 0)
        return "its count is 0";
    if (is_zero(kind->row.when))
        return "its 'when' never holds";
    if (kind->depth.low->low > deepest)
        return "the layout never gets as deep as its depth";
    if (kind->depth.high->high < 1 && !kind->is_start && draft->style != SBC_PLOTS)
        return "only the start has depth 0";
    if (reached)
        return NULL;
    if (!may_be_positive(draft->l->c, kind->weight))
        return "its weight is 0, and no count or pool asks for it";
    /* Otherwise cannot-dock has told. */
    return fits_another_kind(draft, kind) ? "no connector that growth can come to offers it" : NULL;
}

void judge_rooms(linter *lint, layout_draft *draft) {
    growth grown = {draft, .reached = must_calloc(draft->kinds.count, sizeof(bool))};
    grow(&grown);
    for (size_t i = 0; i < draft->kinds.count; i++) {
        const room_draft *kind = &draft->kinds.items[i];
        if (kind->line)
            judge(lint, kind->line, why_never_drawn(draft, kind, grown.reached[i]));
    }
    free(grown.reached);
    free(grown.waiting.items);
    map_free(&grown.tried);
}
