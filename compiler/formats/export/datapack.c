/* Bakes seeds of a structure into a data pack. The game cannot run a COND, so each is tried on flat
 * ground of several heights, in each biome that the program tells apart. Biomes that give the same
 * templates share one jigsaw structure. */
#include "compiler/formats/export/datapack.h"

#include <ctype.h>
#include <json-c/json.h>
#include <stdlib.h>
#include <string.h>

#include "compiler/formats/biomes.h"
#include "compiler/formats/export/scene_grid.h"
#include "compiler/formats/source/text.h"
#include "compiler/scene/failure.h"
#include "compiler/scene/sweep.h"

enum {
    PACK_FORMAT = 48, /* 1.21 and 1.21.1 */
    CHUNK = 16,
    GAME_REACH = 128, /* the game cuts a structure off beyond 8 chunks from its start */
    PROBE_STEP = 3,
    LAND_HEIGHTS = 5
};

/* The first LAND_HEIGHTS are at or above the sea. */
static const int32_t ground_heights[] = {70, 64, 63, 90, 130, 58, 50, 36};

typedef struct {
    world host;
    stvm_generator *generator;
} flat_world;

/* What is baked for some biomes. */
typedef struct {
    const char *elements; /* the pool's, as JSON; equal ones are the same pointer */
    int32_t start_height;
    bool follows_ground, is_anchored;
    buffer biomes; /* a JSON list's items */
} baked_group;

typedef struct {
    datapack *pack;
    const bake_request *request;
    const char *name;
    const char *const *block_names;
    stvm_error *error;
    bool failed;
    map templates; /* by their bytes, to their number */
    map texts;
    VECTOR(baked_group) groups;
    char reason[256]; /* why an instance was not placed */
} baker;

const char *datapack_name(arena *pool, const char *text) {
    char *name = arena_format(pool, "%s", *text ? text : "_");
    for (char *at = name; *at; at++)
        *at = (unsigned char)*at < 128 && isalnum(*at) ? (char)tolower(*at) : '_';
    return name;
}

void datapack_free(datapack *pack) {
    for (size_t i = 0; i < pack->files.count; i++)
        free(pack->files.items[i].bytes.items);
    free(pack->files.items);
    arena_free(&pack->pool);
}

/* Takes JSON on one line, in which every text is a name of the game's, and lays it out. */
static void add_json(datapack *pack, const char *path, const char *text) {
    json_object *document = json_tokener_parse(text);
    datapack_file file = {.path = path};
    buffer_format(&file.bytes, "%s\n",
                  json_object_to_json_string_ext(document, JSON_C_TO_STRING_PRETTY |
                                                               JSON_C_TO_STRING_SPACED |
                                                               JSON_C_TO_STRING_NOSLASHESCAPE));
    VECTOR_PUSH(pack->files, file);
    json_object_put(document);
}

static const char *data_path(baker *job, const char *kind, const char *name,
                             const char *extension) {
    return arena_format(&job->pack->pool, "data/%s/%s/%s%s", job->request->space, kind, name,
                        extension);
}

static void open_flat(baker *job, flat_world *flat, int32_t height, const char *biome) {
    terrain ground = terrain_default();
    ground.kind = TERRAIN_FLAT;
    ground.flat_height = height;
    ground.biome = biome;
    *flat = (flat_world){0};
    job->failed = job->failed ||
                  !world_open(&flat->host, job->request->program, ground, job->error) ||
                  stvm_generator_new(job->request->program, &flat->host.options, &flat->generator,
                                     job->error);
}

static void close_flat(flat_world *flat) {
    stvm_generator_free(flat->generator);
    world_close(&flat->host);
}

/* NULL unless a COND holds and the instance is placed. */
static stvm_instance *plan_seed(baker *job, flat_world *flat, size_t index) {
    stvm_instance *instance = NULL;
    if (job->failed)
        return NULL;
    world_set_seed(&flat->host, flat->generator, job->request->first_seed + index);
    job->failed = stvm_plan(flat->generator, &job->request->request, &instance, job->error);
    if (job->failed)
        return NULL;
    const stvm_report *report = stvm_instance_report(instance);
    int32_t last_cond = 0, last_failed = 0;
    for (uint32_t i = 0; i < report->rule_count; i++) {
        last_cond = larger(last_cond, report->rules[i].cond);
        if (!report->rules[i].passed)
            last_failed = larger(last_failed, report->rules[i].cond);
    }
    if (report->placed && (!last_cond || last_failed < last_cond))
        return instance;
    if (!report->placed)
        snprintf(job->reason, sizeof job->reason, "%s", report->reason);
    stvm_instance_free(instance);
    return NULL;
}

/* The origin's y for the first seed that stands at that height, or INT32_MIN. */
static int32_t probe(baker *job, int32_t height, const char *biome) {
    flat_world flat;
    open_flat(job, &flat, height, biome);
    int32_t y = INT32_MIN;
    for (size_t i = 0; i < job->request->seed_count && i < 8 && y == INT32_MIN; i++) {
        stvm_instance *instance = plan_seed(job, &flat, i);
        y = instance ? stvm_instance_report(instance)->origin[1] : y;
        stvm_instance_free(instance);
    }
    close_flat(&flat);
    return y;
}

/* A jigsaw at the middle, which the game puts at the start so that a wide template fits its reach.
 */
static void add_anchor(voxel_grid *grid, const void *unused) {
    (void)unused;
    grid_object object = {.cell = {grid->size[0] / 2, 0, grid->size[2] / 2},
                          .id = "minecraft:jigsaw"};
    *grid_at(grid, object.cell[0], 0, object.cell[2]) =
        grid_add_named(grid, "minecraft:jigsaw[orientation=up_north]");
    grid->scratch.count = 0;
    snbt_parse(&grid->scratch, "{name:'structc:anchor',target:'minecraft:empty',joint:'rollable',"
                               "pool:'minecraft:empty',final_state:'minecraft:structure_void'}");
    nbt_open(&grid->document, arena_copy(&grid->pool, grid->scratch.items, grid->scratch.count),
             grid->scratch.count, &object.data);
    VECTOR_PUSH(grid->block_entities, object);
    grid_object *objects = grid->block_entities.items;
    memmove(objects + 1, objects, (grid->block_entities.count - 1) * sizeof object);
    objects[0] = object;
}

/* Returns the template's id. */
static const char *add_template(baker *job, const scene *view, int32_t bottom, bool is_anchored) {
    stvm_box box = scene_box(view);
    box.min[1] = bottom;
    voxel_grid grid = {0};
    buffer bytes = {0};
    const char *problem = grid_of_scene(&grid, view, box, job->block_names);
    if (!problem && larger(grid.size[0], grid.size[2]) > 2 * GAME_REACH)
        problem = "it is wider than the 256 blocks that Minecraft lets a structure span";
    if (!problem && is_anchored)
        problem = grid_try(&grid, add_anchor, NULL);
    if (!problem)
        problem = write_voxels(&grid, voxel_format_of(".nbt"), job->name, &bytes);
    if (problem)
        job->failed = !fail_with(job->error, "cannot bake %s: %s", view->title, problem);
    grid_free(&grid);
    if (job->failed) {
        free(bytes.items);
        return "";
    }
    map_entry *known = map_put(&job->templates, bytes.items, bytes.count);
    bool is_new = !known->number;
    if (is_new)
        known->number = job->templates.count;
    const char *name = arena_format(&job->pack->pool, "%s/%zu", job->name, known->number);
    if (is_new)
        VECTOR_PUSH(job->pack->files,
                    (datapack_file){data_path(job, "structure", name, ".nbt"), bytes});
    else
        free(bytes.items);
    return name;
}

/* All templates start at one depth, as the game has one start height for them. So the seeds are
 * drawn twice: to measure, and to bake. */
static baked_group bake_group(baker *job, int32_t height, const char *biome) {
    baked_group group = {0};
    flat_world flat;
    open_flat(job, &flat, height, biome);
    int32_t bottom = INT32_MAX;
    buffer elements = {0};
    for (size_t step = 0, count = job->request->seed_count; step < 2 * count; step++) {
        stvm_instance *instance = plan_seed(job, &flat, step < count ? step : step - count);
        if (!instance)
            continue;
        scene view;
        job->failed = !scene_of_instance(&flat.host, instance, &view, job->error);
        stvm_box box = job->failed ? EMPTY_BOX : scene_box(&view);
        if (!box_is_empty(box) && step < count) {
            bottom = smaller(bottom, box.min[1]);
            group.is_anchored |= larger(box_length(box, 0), box_length(box, 2)) > GAME_REACH;
        } else if (!box_is_empty(box)) {
            list_item(
                &elements,
                "{\"weight\":1,\"element\":{\"element_type\":\"minecraft:single_pool_element\","
                "\"location\":\"%s:%s\",\"processors\":\"minecraft:empty\","
                "\"projection\":\"rigid\"}}",
                job->request->space,
                add_template(job, &view, bottom - group.is_anchored, group.is_anchored));
        }
        scene_free(&view);
        stvm_instance_free(instance);
    }
    close_flat(&flat);
    if (elements.count) {
        group.elements = map_put(&job->texts, elements.items, elements.count)->key;
        int32_t here = probe(job, height, biome), above = probe(job, height + PROBE_STEP, biome);
        int32_t other = above != INT32_MIN ? above : probe(job, height - PROBE_STEP, biome);
        group.follows_ground = other != here;
        /* The game sinks a template by one. */
        group.start_height = bottom - group.is_anchored + 1 - (group.follows_ground ? height : 0);
    }
    free(elements.items);
    return group;
}

static bool is_watery(const char *name) {
    for (size_t i = 0; i < vanilla_biome_count; i++)
        if (!strcmp(vanilla_biomes[i].name, name))
            return biome_has_tag(&vanilla_biomes[i], "is_ocean") ||
                   biome_has_tag(&vanilla_biomes[i], "is_river");
    return false;
}

/* The biomes of the overworld, and any others of the game's or a mod's that the program names. */
static size_t list_biomes(const stvm_program *program, const char **names) {
    const stvm_contents *contents = stvm_program_contents(program);
    size_t count = 0;
    for (size_t i = 0; i < vanilla_biome_count; i++)
        if (biome_has_tag(&vanilla_biomes[i], "is_overworld") ||
            stvm_biome_id(program, vanilla_biomes[i].name) != STVM_OTHER_BIOME)
            names[count++] = vanilla_biomes[i].name;
    for (uint32_t i = 0; i < contents->biome_count; i++) {
        const char *name = contents->biomes[i];
        if (strchr(name, ':') && !name[strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789_-./:")])
            names[count++] = name;
    }
    return count;
}

static void add_to_group(baker *job, baked_group group, const char *biome) {
    size_t index = 0;
    for (; index < job->groups.count; index++) {
        const baked_group *other = &job->groups.items[index];
        if (other->elements == group.elements && other->start_height == group.start_height &&
            other->follows_ground == group.follows_ground)
            break;
    }
    if (index == job->groups.count)
        VECTOR_PUSH(job->groups, group);
    list_item(&job->groups.items[index].biomes, "\"%s%s\"",
              strchr(biome, ':') ? "" : "minecraft:", biome);
}

/* Seas and rivers are baked under water and the rest on land, so a COND on SEA picks biomes. */
static void bake_biomes(baker *job) {
    const stvm_program *program = job->request->program;
    const char **names =
        ARENA_ARRAY(&job->pack->pool, const char *,
                    vanilla_biome_count + stvm_program_contents(program)->biome_count);
    map baked = {0};
    for (size_t i = 0, count = list_biomes(program, names); i < count && !job->failed; i++) {
        int32_t key[] = {stvm_biome_id(program, names[i]), is_watery(names[i])};
        map_entry *known = map_put(&baked, key, sizeof key);
        if (!known->pointer) {
            baked_group *group = known->pointer = ARENA_NEW(&job->pack->pool, baked_group);
            size_t at = key[1] ? LAND_HEIGHTS : 0,
                   end = key[1] ? COUNT_OF(ground_heights) : LAND_HEIGHTS;
            while (at < end && probe(job, ground_heights[at], names[i]) == INT32_MIN)
                at++;
            if (at < end)
                *group = bake_group(job, ground_heights[at], names[i]);
        }
        if (((baked_group *)known->pointer)->elements)
            add_to_group(job, *(baked_group *)known->pointer, names[i]);
    }
    map_free(&baked);
}

static void add_worldgen(baker *job, const stvm_structure *structure) {
    arena *pool = &job->pack->pool;
    const char *space = job->request->space;
    buffer members = {0};
    for (size_t i = 0; i < job->groups.count; i++) {
        const baked_group *group = &job->groups.items[i];
        const char *name = i ? arena_format(pool, "%s/biomes_%zu", job->name, i + 1) : job->name;
        add_json(job->pack, data_path(job, "worldgen/template_pool", name, ".json"),
                 arena_format(pool, "{\"fallback\":\"minecraft:empty\",\"elements\":[%s]}",
                              group->elements));
        add_json(
            job->pack, data_path(job, "worldgen/structure", name, ".json"),
            arena_format(
                pool,
                "{\"type\":\"minecraft:jigsaw\",\"biomes\":[%s],"
                "\"step\":\"surface_structures\",\"spawn_overrides\":{},"
                "\"terrain_adaptation\":\"none\",\"start_pool\":\"%s:%s\",\"size\":1,"
                "\"start_height\":{\"absolute\":%d},%s%s"
                "\"liquid_settings\":\"ignore_waterlogging\","
                "\"max_distance_from_center\":%d,\"use_expansion_hack\":false}",
                group->biomes.items, space, name, group->start_height,
                group->follows_ground ? "\"project_start_to_heightmap\":\"OCEAN_FLOOR_WG\"," : "",
                group->is_anchored ? "\"start_jigsaw_name\":\"structc:anchor\"," : "", GAME_REACH));
        list_item(&members, "{\"structure\":\"%s:%s\",\"weight\":1}", space, name);
    }
    const char *list = keep_text(pool, &members);
    if (!structure->spacing)
        return;
    int spacing = (int)larger(1, smaller((structure->spacing + CHUNK / 2) / CHUNK, 4096));
    int separation = (int)smaller((structure->separation + CHUNK / 2) / CHUNK, spacing - 1);
    add_json(
        job->pack, data_path(job, "worldgen/structure_set", job->name, ".json"),
        arena_format(pool,
                     "{\"structures\":[%s],\"placement\":{\"type\":\"minecraft:random_spread\","
                     "\"spacing\":%d,\"separation\":%d,\"frequency\":%g,\"salt\":%u}}",
                     list, spacing, separation, structure->chance / (100.0 * STVM_PERCENT),
                     hash_text(arena_format(pool, "%s:%s", space, job->name)) >> 1));
}

bool bake_structure(datapack *pack, const bake_request *request, stvm_error *error) {
    const stvm_contents *contents = stvm_program_contents(request->program);
    const stvm_structure *structure = &contents->structures[request->request.structure];
    baker job = {.pack = pack, .request = request, .error = error};
    job.name = datapack_name(&pack->pool, structure->name);
    job.block_names = engine_names(contents, "minecraft", &pack->pool, error);
    job.failed = !job.block_names;
    if (!pack->files.count)
        add_json(pack, "pack.mcmeta",
                 arena_format(&pack->pool, "{\"pack\":{\"pack_format\":%d,\"description\":\"%s\"}}",
                              PACK_FORMAT, request->space));
    bake_biomes(&job);
    if (!job.failed && !job.groups.count)
        job.failed = !fail_with(
            error, "cannot bake %s: %s", structure->name,
            *job.reason ? job.reason
                        : "no COND of it holds on flat ground in any of Minecraft's biomes");
    if (!job.failed)
        add_worldgen(&job, structure);
    for (size_t i = 0; i < job.groups.count; i++)
        free(job.groups.items[i].biomes.items);
    free(job.groups.items);
    map_free(&job.templates);
    map_free(&job.texts);
    return !job.failed;
}
