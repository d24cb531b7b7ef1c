/* The callbacks that give the runtime ids, heights and biomes. */
#include "compiler/scene/world.h"

#include <stdlib.h>
#include <string.h>

#include "compiler/scene/failure.h"

enum {
    BIOME_BATCH = 256
};

static bool block_id(void *user, const stvm_block *block, uint32_t *id) {
    const world *host = user;
    const map_entry *entry = map_find(&host->ids, block->name, strlen(block->name));
    *id = entry ? entry->number : 0;
    return entry;
}

static void heights(void *user, int32_t x0, int32_t z0, int32_t width, int32_t depth,
                    int32_t *out) {
    const world *host = user;
    for (int32_t z = 0; z < depth; z++)
        terrain_row(&host->ground, x0, z0 + z, width, out + (size_t)z * width, NULL);
}

static void biomes(void *user, int32_t x0, int32_t z0, int32_t width, int32_t depth, int32_t *out) {
    const world *host = user;
    uint8_t found[BIOME_BATCH];
    for (int32_t z = 0; z < depth; z++)
        for (int32_t x = 0; x < width; x += BIOME_BATCH) {
            int32_t count = smaller(BIOME_BATCH, width - x);
            terrain_row(&host->ground, x0 + x, z0 + z, count, out, found);
            for (int32_t i = 0; i < count; i++)
                *out++ = host->biome_ids[found[i]];
        }
}

/* `over STONE` must find the terrain's stone to be the program's. Of several blocks that are like
 * it, the one with the plainest name is taken for the real one. */
static uint32_t id_of_portable(const world *host, const char *portable) {
    const stvm_contents *contents = host->contents;
    const stvm_block *best = NULL;
    size_t length = strlen(portable);
    for (const stvm_block *block = contents->blocks;
         block < contents->blocks + contents->block_count; block++) {
        if (strcspn(block->portable, "[") != length ||
            strncmp(block->portable, portable, length) != 0)
            continue;
        if (!best || !strcmp(block->name, portable) ||
            (strcmp(best->name, portable) != 0 && strlen(block->name) < strlen(best->name)))
            best = block;
    }
    uint32_t id = contents->block_count + 1;
    if (best)
        block_id((void *)host, best, &id);
    return id;
}

bool world_open(world *host, const stvm_program *program, terrain ground, stvm_error *error) {
    const stvm_contents *contents = stvm_program_contents(program);
    *host = (world){program, contents, ground, .options = stvm_default_options()};
    if (contents->block_count > SCENE_MAX_BLOCKS)
        return fail_with(error, "the program has %u blocks; structc can run one of at most %d",
                         contents->block_count, SCENE_MAX_BLOCKS);
    for (uint32_t i = contents->block_count; i; i--) {
        const char *name = contents->blocks[i - 1].name;
        map_put(&host->ids, name, strlen(name))->number = i;
    }
    for (int kind = 0; kind < GROUND_COUNT; kind++)
        host->ground_ids[kind] = id_of_portable(host, ground_names[kind]);
    for (int biome = 0; biome < BIOME_COUNT; biome++)
        host->biome_ids[biome] =
            stvm_biome_id(program, ground.biome ? ground.biome : terrain_biome_names[biome]);

    stvm_options *options = &host->options;
    options->seed = ground.seed;
    options->sea_level = ground.sea_level;
    options->min_y = ground.min_y;
    options->max_y = ground.max_y;
    options->user = host;
    options->block_id = block_id;
    options->heights = heights;
    options->biomes = biomes;
    return true;
}

void world_close(world *host) {
    map_free(&host->ids);
}

void world_set_seed(world *host, stvm_generator *generator, uint64_t seed) {
    host->ground.seed = host->options.seed = seed;
    stvm_set_seed(generator, seed);
}

uint32_t world_ground_id(const world *host, int32_t x, int32_t y, int32_t z) {
    int32_t height;
    uint8_t biome;
    terrain_row(&host->ground, x, z, 1, &height, &biome);
    return host->ground_ids[terrain_ground(&host->ground, height, biome, y)];
}

stvm_box world_columns(const world *host, int32_t x0, int32_t z0, int32_t x1, int32_t z1) {
    stvm_box all = {{-STVM_MAX_COORDINATE, host->ground.min_y, -STVM_MAX_COORDINATE},
                    {STVM_MAX_COORDINATE, host->ground.max_y, STVM_MAX_COORDINATE}};
    return box_overlap(all, (stvm_box){{x0, INT32_MIN, z0}, {x1, INT32_MAX, z1}});
}

bool runtime_succeeded(stvm_status status, stvm_error *error) {
    return status == STVM_OK ||
           fail_with(error, status == STVM_ERROR_MEMORY ? "out of memory"
                                                        : "the runtime refused the area");
}

typedef VECTOR(stvm_site) site_list;

static void add_site(void *user, const stvm_site *site) {
    VECTOR_PUSH(*(site_list *)user, *site);
}

static int compare_sites(const void *left, const void *right) {
    const stvm_site *a = left, *b = right;
    return a->structure != b->structure ? a->structure - b->structure
                                        : compare_cells(a->origin, b->origin);
}

bool visit_instances(stvm_generator *generator, stvm_box area,
                     void (*visit)(void *user, const stvm_report *report), void *user,
                     stvm_error *error) {
    site_list sites = {0};
    bool going = runtime_succeeded(stvm_sites_in(generator, &area, add_site, &sites), error);
    if (sites.count)
        qsort(sites.items, sites.count, sizeof *sites.items, compare_sites);
    for (size_t i = 0; going && i < sites.count; i++) {
        const stvm_site *site = &sites.items[i];
        stvm_request request = {site->structure, site->origin[0], site->origin[2], .natural = true};
        stvm_instance *instance = NULL;
        going = stvm_plan(generator, &request, &instance, error) == STVM_OK;
        if (going)
            visit(user, stvm_instance_report(instance));
        stvm_instance_free(instance);
    }
    free(sites.items);
    return going;
}
