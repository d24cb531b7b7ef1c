/* The cache of plans, and each region's list of candidates. */
#include "runtime/site/cache.h"

static cache_entry **bucket_of(const site_cache *cache, const candidate *of) {
    return &cache->buckets[of->seed & (cache->bucket_count - 1)];
}

static void unlink_use(site_cache *cache, cache_entry *entry) {
    *(entry->newer ? &entry->newer->older : &cache->newest) = entry->older;
    *(entry->older ? &entry->older->newer : &cache->oldest) = entry->newer;
}

static void link_as_newest(site_cache *cache, cache_entry *entry) {
    entry->newer = NULL;
    entry->older = cache->newest;
    *(cache->newest ? &cache->newest->newer : &cache->oldest) = entry;
    cache->newest = entry;
}

void cache_touch(site_cache *cache, cache_entry *entry) {
    unlink_use(cache, entry);
    link_as_newest(cache, entry);
}

static void evict(stvm_generator *generator, cache_entry *entry) {
    site_cache *cache = generator->sites;
    cache_entry **link = bucket_of(cache, &entry->of);
    while (*link != entry)
        link = &(*link)->next;
    *link = entry->next;
    unlink_use(cache, entry);
    cache->bytes -= entry->bytes;
    cache->entry_count--;
    cache->evictions++;
    plan_free(entry->plan, &generator->memory);
    heap_release(&generator->memory, entry);
}

static void evict_down_to(stvm_generator *generator, size_t cap) {
    site_cache *cache = generator->sites;
    for (cache_entry *entry = cache->oldest, *next; entry && cache->bytes > cap; entry = next) {
        next = entry->newer;
        if (!entry->pinned)
            evict(generator, entry);
    }
}

static bool grow_buckets(stvm_generator *generator) {
    site_cache *cache = generator->sites;
    uint32_t count = cache->bucket_count ? cache->bucket_count * 2 : 64;
    cache_entry **buckets = heap_zeroed(&generator->memory, (uint64_t)count * sizeof *buckets);
    if (!buckets)
        return false;
    heap_release(&generator->memory, cache->buckets);
    cache->buckets = buckets;
    cache->bucket_count = count;
    for (cache_entry *entry = cache->oldest; entry; entry = entry->newer) {
        entry->next = *bucket_of(cache, &entry->of);
        *bucket_of(cache, &entry->of) = entry;
    }
    return true;
}

static cache_entry *add_entry(stvm_generator *generator, const candidate *of) {
    site_cache *cache = generator->sites;
    heap *memory = &generator->memory;
    if (cache->entry_count >= cache->bucket_count && !grow_buckets(generator))
        return NULL;
    uint64_t steps;
    plan *made = plan_candidate(generator, of, NULL, NULL, &steps);
    /* A plan that lacked memory says nothing about the candidate, and must not be kept. */
    cache_entry *entry = memory->exhausted ? NULL : heap_resize(memory, NULL, sizeof *entry);
    if (!entry) {
        plan_free(made, memory);
        return NULL;
    }
    size_t bytes = sizeof *entry + 2 * sizeof entry + (made ? plan_bytes(made) : 0);
    size_t cap = generator->options.cache_bytes;
    evict_down_to(generator, cap > bytes ? cap - bytes : 0);
    *entry = (cache_entry){
        .of = *of, .plan = made, .bytes = bytes, .steps = steps, .next = *bucket_of(cache, of)};
    *bucket_of(cache, of) = entry;
    link_as_newest(cache, entry);
    cache->bytes += bytes;
    cache->entry_count++;
    return entry;
}

cache_entry *cached_plan(stvm_generator *generator, const candidate *of) {
    site_cache *cache = generator->sites;
    for (cache_entry *entry = cache->entry_count ? *bucket_of(cache, of) : NULL; entry;
         entry = entry->next) {
        if (entry->of.structure != of->structure || entry->of.x != of->x || entry->of.z != of->z)
            continue;
        cache_touch(cache, entry);
        return entry;
    }
    return add_entry(generator, of);
}

static void forget_regions(stvm_generator *generator) {
    site_cache *cache = generator->sites;
    for (int i = 0; cache->region_bytes && i < REGIONS_ACROSS * REGIONS_ACROSS; i++) {
        heap_release(&generator->memory, cache->regions[i].entries.items);
        cache->regions[i] = (region){0};
    }
    cache->region_bytes = 0;
}

void cache_clear(stvm_generator *generator) {
    site_cache *cache = generator->sites;
    evict_down_to(generator, 0);
    heap_release(&generator->memory, cache->buckets);
    cache->buckets = NULL;
    cache->bucket_count = 0;
    forget_regions(generator);
}

/* A heap sort: qsort cannot pass the program to its comparison. */
static void sift_down(const stvm_program *program, region_entry *entries, uint32_t at,
                      uint32_t count) {
    region_entry moved = entries[at];
    for (uint32_t child; (child = 2 * at + 1) < count; at = child) {
        child += child + 1 < count && outranks(program, &entries[child + 1].of, &entries[child].of);
        if (!outranks(program, &entries[child].of, &moved.of))
            break;
        entries[at] = entries[child];
    }
    entries[at] = moved;
}

static void sort_by_rank(const stvm_program *program, region_entry *entries, uint32_t count) {
    for (uint32_t i = count / 2; i--;)
        sift_down(program, entries, i, count);
    while (count > 1) {
        region_entry last = entries[0];
        entries[0] = entries[--count];
        entries[count] = last;
        sift_down(program, entries, 0, count);
    }
}

static bool list_candidates(stvm_generator *generator, region *into) {
    const stvm_program *program = generator->program;
    stvm_box columns = {{into->x, 0, into->z},
                        {into->x + REGION_SIDE - 1, 0, into->z + REGION_SIDE - 1}};
    into->entries.count = 0;
    for (int32_t i = 0; i < ROW_COUNT(program, structures); i++) {
        const sbc_structure *row = &program->structures[i];
        stvm_box cells = row->spacing ? cells_near(row, &columns, row->reach) : no_box();
        FOR_COLUMNS (x, z, cells) {
            region_entry entry = {0};
            if (!candidate_of_cell(generator, i, x, z, &entry.of))
                continue;
            entry.reach = box_with_y(box_grow(cell_box(entry.of.x, 0, entry.of.z), row->reach),
                                     -FAR_AWAY, FAR_AWAY);
            if (columns_overlap(&entry.reach, &columns) &&
                !ARRAY_PUSH(&generator->memory, into->entries, entry))
                return false;
        }
    }
    sort_by_rank(program, into->entries.items, into->entries.count);
    return true;
}

/* A bit for each of a region's 8 squares along one axis that the columns meet. */
static uint32_t squares_between(int32_t low, int32_t high) {
    const int bits = REGION_BITS - 3;
    return (1U << clamp32((high >> bits) + 1, 0, 8)) - (1U << clamp32(low >> bits, 0, 8));
}

uint64_t stvm_occupancy(stvm_generator *generator, int32_t x, int32_t z) {
    _Static_assert(REGION_SIDE == 128, "as the header promises");
    generator->memory.exhausted = false;
    const region *here = column_is_in_world(x, z) ? region_at(generator, x, z) : NULL;
    if (!here)
        return UINT64_MAX;
    uint64_t squares = 0;
    for (uint32_t i = 0; i < here->entries.count; i++) {
        const stvm_box *reach = &here->entries.items[i].reach;
        if (box_is_empty(reach))
            continue;
        uint64_t row = squares_between(reach->min[0] - here->x, reach->max[0] - here->x);
        uint32_t rows = squares_between(reach->min[2] - here->z, reach->max[2] - here->z);
        for (; rows; rows >>= 1, row <<= 8)
            squares |= rows & 1 ? row : 0;
    }
    return squares;
}

region *list_region(stvm_generator *generator, region *slot, int32_t x, int32_t z) {
    site_cache *cache = generator->sites;
    if (cache->region_bytes > generator->options.cache_bytes)
        forget_regions(generator);
    slot->x = x;
    slot->z = z;
    size_t capacity = slot->entries.capacity;
    slot->listed = list_candidates(generator, slot);
    cache->region_bytes += 1 + (slot->entries.capacity - capacity) * sizeof(region_entry);
    return slot->listed ? slot : NULL;
}
