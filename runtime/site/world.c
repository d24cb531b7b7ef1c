/* The world's own instances: drawing those that reach a chunk, and searching among them. */
#include "runtime/draw/chunk.h"
#include "runtime/site/cache.h"

typedef void visitor(void *context, plan *of, const stvm_box *area);

/* Plans the candidate, and says whether it stands and reaches the area. */
static bool look_into(stvm_generator *generator, region_entry *entry, const stvm_box *area) {
    cache_entry *cached = cached_plan(generator, &entry->of);
    if (!cached)
        return false;
    /* Whether it yields matters only once its real extent is known to reach the area. */
    entry->reach = cached->plan ? cached->plan->extent : no_box();
    if (!boxes_overlap(&entry->reach, area))
        return false;
    entry->standing = standing_plan(generator, &entry->of);
    entry->evictions = generator->sites->evictions;
    if (cached->verdict == YIELDS)
        entry->reach = no_box();
    return entry->standing;
}

/* Visits, in drawing order, the standing instances that reach an area within one region. */
ALWAYS_INLINE void visit_region(stvm_generator *generator, const stvm_box *area, visitor *visit,
                                void *context) {
    site_cache *cache = generator->sites;
    region *here = region_at(generator, area->min[0], area->min[2]);
    for (uint32_t i = 0; here && i < here->entries.count; i++) {
        region_entry *entry = &here->entries.items[i];
        if (!columns_overlap(&entry->reach, area) || !boxes_overlap(&entry->reach, area))
            continue;
        if (!(entry->standing && entry->evictions == cache->evictions) &&
            !look_into(generator, entry, area))
            continue;
        if (entry->standing != cache->newest)
            cache_touch(cache, entry->standing);
        visit(context, entry->standing->plan, area);
    }
}

static void visit_box(stvm_generator *generator, const stvm_box *box, visitor *visit,
                      void *context) {
    stvm_box area;
    FOR_SQUARES (area, *box, REGION_SIDE)
        visit_region(generator, &area, visit, context);
}

static void draw_visited_tile(void *job, plan *of, const stvm_box *tile) {
    chunk_draw_tile(job, of, tile);
}

static void draw_visited(void *job, plan *of, const stvm_box *area) {
    chunk_draw(job, of, area);
}

stvm_status stvm_generate(stvm_generator *generator, const stvm_chunk *chunk, stvm_box *touched) {
    chunk_job job;
    if (!chunk_begin(&job, generator, chunk, touched))
        return STVM_ERROR_ARGUMENT;
    const stvm_box *box = &job.box;
    bool in_world = box->min[1] <= box->max[1];
    if (in_world && !(((box->min[0] ^ box->max[0]) | (box->min[2] ^ box->max[2])) >> TILE_BITS))
        visit_region(generator, box, draw_visited_tile, &job);
    else if (in_world)
        visit_box(generator, box, draw_visited, &job);
    return chunk_end(&job, touched);
}

static stvm_site site_of(const plan *of) {
    return (stvm_site){of->structure, {of->origin[0], of->origin[1], of->origin[2]}, of->bounds};
}

typedef struct {
    stvm_generator *generator;
    stvm_box box;
    void (*found)(void *user, const stvm_site *site);
    void *user;
} site_search;

static void report_visited(void *context, plan *of, const stvm_box *area) {
    const site_search *search = context;
    /* Several regions may have it: it is reported from the one with its first column in the box. */
    stvm_box shared = box_clip(&of->extent, &search->box);
    if (box_holds(area, shared.min[0], shared.min[1], shared.min[2]) &&
        plan_claims(of, &search->generator->memory, &search->box)) {
        stvm_site found = site_of(of);
        search->found(search->user, &found);
    }
}

stvm_status stvm_sites_in(stvm_generator *generator, const stvm_box *box,
                          void (*found)(void *user, const stvm_site *site), void *user) {
    if (box_is_empty(box) || !column_is_in_world(box->min[0], box->min[2]) ||
        !column_is_in_world(box->max[0], box->max[2]))
        return STVM_ERROR_ARGUMENT;
    generator->memory.exhausted = false;
    visit_box(generator, box, report_visited, &(site_search){generator, *box, found, user});
    return generator->memory.exhausted ? STVM_ERROR_MEMORY : STVM_OK;
}

typedef struct {
    stvm_generator *generator;
    int32_t structure, x, z;
    int64_t best; /* the squared distance to beat */
    stvm_site *site;
    bool found;
    uint64_t steps; /* that planning its candidates took, now or earlier */
} nearest_search;

static void try_cell(nearest_search *search, int32_t cell_x, int32_t cell_z) {
    int64_t spacing = search->generator->program->structures[search->structure].spacing;
    candidate each;
    if (!column_is_in_world(clamp32(cell_x * spacing, INT32_MIN, INT32_MAX),
                            clamp32(cell_z * spacing, INT32_MIN, INT32_MAX)) ||
        !candidate_of_cell(search->generator, search->structure, cell_x, cell_z, &each))
        return;
    int64_t dx = (int64_t)each.x - search->x, dz = (int64_t)each.z - search->z;
    const cache_entry *entry =
        dx * dx + dz * dz < search->best ? cached_plan(search->generator, &each) : NULL;
    search->steps += entry ? entry->steps : 0;
    entry = entry && entry->plan ? standing_plan(search->generator, &each) : NULL;
    if (entry) {
        search->best = dx * dx + dz * dz;
        search->found = true;
        *search->site = site_of(entry->plan);
    }
}

stvm_status stvm_locate(stvm_generator *generator, int32_t structure, int32_t x, int32_t z,
                        int32_t radius, stvm_site *found) {
    if (structure < 0 || structure >= ROW_COUNT(generator->program, structures) || radius < 0 ||
        !column_is_in_world(x, z))
        return STVM_ERROR_ARGUMENT;
    int32_t spacing = generator->program->structures[structure].spacing;
    nearest_search search = {generator, structure, x, z, (int64_t)radius * radius + 1,
                             found,     false,     0};
    int32_t cell_x = floor_divide(x, spacing), cell_z = floor_divide(z, spacing);
    generator->memory.exhausted = false;
    for (int32_t ring = 0; spacing && 4 * ring * ring <= STVM_LOCATE_CELLS; ring++) {
        int64_t closest = (int64_t)max32(ring - 1, 0) * spacing;
        if (closest > INT32_MAX || closest * closest >= search.best ||
            generator->memory.exhausted ||
            (!search.found && search.steps / BUDGETS_PER_CALL > generator->options.max_steps))
            break;
        for (int32_t dz = -ring; dz <= ring; dz++) {
            for (int32_t dx = -ring; dx <= ring; dx += dz == -ring || dz == ring ? 1 : 2 * ring)
                try_cell(&search, cell_x + dx, cell_z + dz);
        }
    }
    return generator->memory.exhausted ? STVM_ERROR_MEMORY
           : search.found              ? STVM_OK
                                       : STVM_NOT_FOUND;
}
