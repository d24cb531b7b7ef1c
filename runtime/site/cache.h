/* Plans, and verdicts on candidates, kept up to a cap with the least recently used going first. */
#ifndef STVM_CACHE_H
#define STVM_CACHE_H

#include "runtime/vm/candidate.h"

typedef enum {
    UNJUDGED,
    STANDS,
    YIELDS
} verdict;

typedef struct cache_entry {
    candidate of;
    plan *plan; /* NULL: it failed */
    verdict verdict;
    bool pinned; /* in use, so not to be evicted */
    size_t bytes;
    uint64_t steps; /* that planning took */
    struct cache_entry *next, *newer, *older;
} cache_entry;

/* A candidate that may reach a region. */
typedef struct {
    stvm_box reach; /* once it has been planned, its plan's extent */
    candidate of;
    cache_entry *standing; /* NULL, or valid while `evictions` is the cache's */
    uint64_t evictions;
} region_entry;

enum {
    REGION_BITS = 7,
    REGION_SIDE = 1 << REGION_BITS,
    REGIONS_ACROSS = 16
};

/* Its candidates are in drawing order. Those that turn out not to stand lose their reach. */
typedef struct {
    int32_t x, z;
    bool listed;
    ARRAY(region_entry) entries;
} region;

typedef struct site_cache {
    cache_entry **buckets;
    uint32_t bucket_count, entry_count;
    cache_entry *newest, *oldest;
    size_t bytes;
    uint64_t evictions;
    region regions[REGIONS_ACROSS * REGIONS_ACROSS];
    size_t region_bytes;
} site_cache;

/* Plans the candidate if need be. The entry is valid until the next call, unless it is pinned.
 * NULL without memory. */
cache_entry *cached_plan(stvm_generator *generator, const candidate *of);
/* Makes it the last to be evicted. */
void cache_touch(site_cache *cache, cache_entry *entry);
void cache_clear(stvm_generator *generator);

region *list_region(stvm_generator *generator, region *slot, int32_t x, int32_t z);

/* The region that holds the column; NULL without memory. Valid until the next call. */
static inline region *region_at(stvm_generator *generator, int32_t x, int32_t z) {
    /* The odd stride keeps a long strip, in either direction, from evicting its own regions. */
    uint32_t place = (uint32_t)((z >> REGION_BITS) * (REGIONS_ACROSS + 1) + (x >> REGION_BITS));
    region *slot = &generator->sites->regions[place % (REGIONS_ACROSS * REGIONS_ACROSS)];
    x &= -REGION_SIDE;
    z &= -REGION_SIDE;
    return slot->listed && slot->x == x && slot->z == z ? slot : list_region(generator, slot, x, z);
}

/* overlap.c */
/* The entry of a candidate that passes, plans and does not yield; else NULL. */
cache_entry *standing_plan(stvm_generator *generator, const candidate *of);
/* Whether the planned candidate keeps its ground. The plan must stay valid meanwhile. */
bool keeps_its_ground(stvm_generator *generator, const candidate *of, const plan *planned,
                      trace *notes);
/* Whether it has a piece or a room in the box. */
bool plan_claims(const plan *of, heap *memory, const stvm_box *box);

#endif
