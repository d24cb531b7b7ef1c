/* Decides which instances yield. A candidate is judged against its neighbours' plans, never against
 * their verdicts, so nothing cascades. */
#include <stdio.h>

#include "runtime/engine/terrain.h"
#include "runtime/site/cache.h"

bool plan_claims(const plan *of, heap *memory, const stvm_box *box) {
    if (!boxes_overlap(&of->bounds, box))
        return false;
    scratch_mark mark = memory->top;
    stvm_box part = box_clip(box, &of->bounds);
    hit_list hits = plan_hits(of, memory, &part, 0, 0, UINT32_MAX);
    bool found = false;
    for (uint32_t i = 0; i < hits.count && !found; i++) {
        stvm_box bounds = operation_bounds(of, hits.items[i].op);
        found =
            claims_space(hits.items[i].op) && !box_is_empty(&bounds) && boxes_overlap(&bounds, box);
    }
    memory->top = mark;
    return found;
}

/* Steps through the boxes that a plan claims. `next` starts as 0. */
static bool next_claim(const plan *of, uint32_t *next, stvm_box *box) {
    while (*next < of->operations.count) {
        const operation *op = &of->operations.items[(*next)++];
        *box = operation_bounds(of, op);
        if (claims_space(op) && !box_is_empty(box))
            return true;
    }
    return false;
}

static bool plans_collide(const plan *a, const plan *b, heap *memory) {
    if (!boxes_overlap(&a->bounds, &b->bounds))
        return false;
    const plan *smaller = a->operations.count < b->operations.count ? a : b;
    stvm_box box;
    for (uint32_t next = 0; next_claim(smaller, &next, &box);) {
        if (plan_claims(smaller == a ? b : a, memory, &box))
            return true;
    }
    return false;
}

static bool is_on_claimed_ground(stvm_generator *generator, const plan *of) {
    stvm_box box;
    if (!terrain_claimed(generator, &of->bounds))
        return false;
    for (uint32_t next = 0; next_claim(of, &next, &box);) {
        if (terrain_claimed(generator, &box))
            return true;
    }
    return false;
}

static bool find_rival(stvm_generator *generator, const candidate *of, const plan *planned,
                       candidate *rival) {
    const stvm_program *program = generator->program;
    for (int32_t i = 0; i < ROW_COUNT(program, structures); i++) {
        const sbc_structure *row = &program->structures[i];
        if (!row->spacing || row->overlap ||
            row->priority < program->structures[of->structure].priority)
            continue;
        stvm_box cells = cells_near(row, &planned->bounds, row->reach);
        stvm_box near = box_grow(planned->bounds, row->reach);
        FOR_COLUMNS (x, z, cells) {
            if (!candidate_of_cell(generator, i, x, z, rival) ||
                !box_holds(&near, rival->x, near.min[1], rival->z) || !outranks(program, rival, of))
                continue;
            const cache_entry *entry = cached_plan(generator, rival);
            if (!entry || (entry->plan && plans_collide(planned, entry->plan, &generator->memory)))
                return true;
        }
    }
    return false;
}

bool keeps_its_ground(stvm_generator *generator, const candidate *of, const plan *planned,
                      trace *notes) {
    const stvm_program *program = generator->program;
    if (program->structures[of->structure].overlap || box_is_empty(&planned->bounds))
        return true;
    bool claimed = is_on_claimed_ground(generator, planned);
    if (generator->options.claimed)
        trace_rule(notes, &generator->memory, "its ground is not claimed", !claimed);
    if (claimed) {
        if (notes)
            snprintf(notes->reason, sizeof notes->reason, "the engine has claimed its ground");
        return false;
    }
    candidate rival;
    bool yields = find_rival(generator, of, planned, &rival);
    if (yields && notes) {
        const sbc_structure *row = &program->structures[rival.structure];
        snprintf(notes->reason, sizeof notes->reason, "it yields to %s at %d,%d (priority %d)",
                 program->strings[row->name], rival.x, rival.z, row->priority);
        trace_value(notes, "%s", notes->reason);
    }
    trace_rule(notes, &generator->memory, "it collides with nothing of higher priority", !yields);
    return !yields;
}

cache_entry *standing_plan(stvm_generator *generator, const candidate *of) {
    cache_entry *entry = cached_plan(generator, of);
    if (!entry || !entry->plan)
        return NULL;
    if (entry->verdict == UNJUDGED) {
        entry->pinned = true;
        bool stands = keeps_its_ground(generator, of, entry->plan, NULL);
        entry->pinned = false;
        if (!generator->memory.exhausted)
            entry->verdict = stands ? STANDS : YIELDS;
    }
    return entry->verdict == STANDS ? entry : NULL;
}
