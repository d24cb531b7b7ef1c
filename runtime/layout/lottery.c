/* Draws kinds of room by weight, striking out those that do not fit. */
#include "runtime/layout/state.h"

sbc_list offers_in(const layout *of, int32_t pool) {
    const sbc_pool *pools = of->p->program->pools + of->row->pools.first;
    for (int32_t low = 0, high = of->row->pools.count; low < high;) {
        int32_t middle = (low + high) / 2;
        if (pools[middle].id == pool)
            return pools[middle].offers;
        if (pools[middle].id < pool)
            low = middle + 1;
        else
            high = middle;
    }
    return (sbc_list){0};
}

static bool is_wanted(layout *of, int32_t index, int32_t depth, uint64_t docking,
                      const wish *wanted) {
    room_kind *kind = &of->kinds[index];
    bool one_shape = kind->row->flags & SBC_ONE_SHAPE;
    if ((wanted->only_kind && index != wanted->only_kind - 1) ||
        (wanted->not_yet && !kind->distance) ||
        (wanted->only_owed && kind->count >= kind->fewest) || kind->count >= kind->most ||
        (wanted->mid_trail && kind->ends_a_trail && kind->most != UNLIMITED) ||
        (one_shape && kind->sample->opening_count < wanted->least_openings))
        return false;
    if (docking && one_shape && !(kind->sample->entrances & docking)) {
        kind->blocked[BLOCKED_BY_CONNECTORS]++;
        return false;
    }
    if (depth < kind->shallowest || depth > kind->deepest) {
        kind->blocked[BLOCKED_BY_DEPTH]++;
        return false;
    }
    return true;
}

static int32_t weight_of(layout *of, const sbc_offer *offer, const wish *wanted) {
    if (offer->weight.function >= 0)
        return setting(of, offer->weight);
    /* A room with a count and a plain weight of 0 comes only as often as it must. */
    return max32(offer->weight.constant, wanted->only_kind || wanted->only_owed);
}

static void keep_nearest(const layout *of, lottery *from) {
    int32_t nearest = UNLIMITED;
    for (int32_t i = 0; i < from->count; i++)
        nearest = min32(nearest, of->kinds[from->tickets[i].kind].distance);
    for (int32_t i = from->count; i--;) {
        if (of->kinds[from->tickets[i].kind].distance > nearest)
            strike_out(from, &from->tickets[i]);
    }
}

lottery open_lottery(layout *of, int32_t pool, int32_t depth, uint64_t docking,
                     const wish *wanted) {
    sbc_list list = offers_in(of, pool);
    const sbc_offer *offers = of->p->program->offers + list.first;
    lottery made = {SCRATCH(of->p->memory, ticket, list.count), 0, 0};
    if (!planner_spend(of->p, (uint64_t)list.count))
        return made;
    for (int32_t i = 0; i < list.count; i++) {
        int32_t kind = offers[i].kind;
        if (kind == NOWHERE ? wanted->must_grow : !is_wanted(of, kind, depth, docking, wanted))
            continue;
        int32_t weight = weight_of(of, &offers[i], wanted);
        if (weight > 0) {
            made.tickets[made.count++] = (ticket){kind, weight, false};
            made.total += (uint64_t)weight;
        }
    }
    if (wanted->leads_on)
        keep_nearest(of, &made);
    return made;
}

ticket *draw_ticket(layout *of, const lottery *from) {
    if (!from->count || !planner_spend(of->p, 1 + (uint64_t)from->count / 8))
        return NULL;
    uint64_t hash = next_random(of);
    uint64_t left = (from->total >> 32) * hash + ((from->total & UINT32_MAX) * hash >> 32);
    ticket *drawn = from->tickets;
    for (; left >= (uint64_t)drawn->weight; drawn++)
        left -= (uint64_t)drawn->weight;
    return drawn;
}

void strike_out(lottery *from, ticket *struck) {
    from->total -= (uint64_t)struck->weight;
    *struck = from->tickets[--from->count];
}
