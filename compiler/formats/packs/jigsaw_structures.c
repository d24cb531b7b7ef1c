/* Writes a data pack's jigsaw structures, each as a structure and a layout. */
#include <stdlib.h>
#include <string.h>

#include "compiler/formats/biomes.h"
#include "compiler/formats/packs/importers.h"
#include "compiler/formats/packs/jigsaw.h"
#include "compiler/scene/box.h"

enum {
    CHUNK = 16,
    WORLD_BOTTOM = -64,
    WORLD_TOP = 319,
    MAX_Y = 4096
};

typedef struct {
    const char *id, *name;
    pack_file *file;
    pack_file *set; /* the first that lists it, or NULL */
    double share;   /* of that set's weight */
} jigsaw_structure;

static void read_set(pack *folder, pack_file *set) {
    json_object *entries = list_member(folder, pack_document(folder, set), "structures");
    double total = 0;
    for (size_t i = 0; i < item_count(entries); i++)
        total += number_member(folder, item_at(entries, i), "weight", 1, 1, INT32_MAX);
    for (size_t i = 0; i < item_count(entries); i++) {
        json_object *entry = item_at(entries, i);
        const char *id = full_id(&folder->out->pool, required_text(folder, entry, "structure"));
        pack_file *file = pack_resource(folder, "worldgen/structure", id, ".json");
        jigsaw_structure *structure = file ? file->user : NULL;
        if (structure && !structure->set) {
            structure->set = set;
            structure->share = number_member(folder, entry, "weight", 1, 1, INT32_MAX) / total;
        } else {
            put_note(folder->out, "the structure '%s' of this set %s", id,
                     structure ? "is listed twice; the first counts" : "is not in the pack");
        }
    }
}

static void put_spacing(pack *folder, const jigsaw_structure *structure) {
    source_writer *out = folder->out;
    json_object *placement =
        structure->set ? member(pack_document(folder, structure->set), "placement") : NULL;
    int32_t spacing = integer_member(folder, placement, "spacing", 0, 0, 4096);
    if (!spacing) {
        put_note(out, "%s, so '%s' is placed only on request",
                 placement ? "its placement has no spacing" : "no structure set lists it",
                 structure->id);
        put_line(out, "spacing: none, turn: any");
        return;
    }
    note_other_members(folder, placement, "a placement's",
                       "type salt spacing separation frequency");
    if (structure->share < 1)
        put_note(out,
                 "the structures of a set do not share a grid; each has its weight as a chance");
    int32_t separation = integer_member(folder, placement, "separation", 0, 0, spacing - 1);
    double chance = structure->share * number_member(folder, placement, "frequency", 1, 0, 1);
    put_line(out, "spacing: %d, separation: %d%s%s, turn: any", spacing * CHUNK, separation * CHUNK,
             chance < 1 ? ", chance: " : "", chance < 1 ? percent(&out->pool, chance) : "");
}

static int32_t read_anchor(pack *folder, json_object *anchor) {
    if (member(anchor, "above_bottom"))
        return WORLD_BOTTOM + integer_member(folder, anchor, "above_bottom", 0, -MAX_Y, MAX_Y);
    if (member(anchor, "below_top"))
        return WORLD_TOP - integer_member(folder, anchor, "below_top", 0, -MAX_Y, MAX_Y);
    return integer_member(folder, anchor, "absolute", 0, -MAX_Y, MAX_Y);
}

/* The game sinks the start piece by one, so that its lowest layer takes the top of the ground. */
static const char *level_text(arena *pool, const char *ground, int32_t start_height) {
    int32_t y = start_height - 1;
    if (!ground)
        return arena_format(pool, "%d", y);
    return y ? arena_format(pool, "%s %c %d", ground, y < 0 ? '-' : '+', abs(y)) : ground;
}

static const char *height_condition(pack *folder, json_object *settings) {
    arena *pool = &folder->out->pool;
    const char *map_name = text_member(folder, settings, "project_start_to_heightmap", NULL);
    const char *ground = !map_name ? NULL : strstr(map_name, "OCEAN_FLOOR") ? "HEIGHT" : "SURFACE";
    json_object *height = member(settings, "start_height");
    if (member(height, "distribution")) {
        put_note(folder->out, "of a weighted start_height, the first entry is taken");
        height = member(item_at(member(height, "distribution"), 0), "data");
    }
    if (!member(height, "min_inclusive")) {
        json_object *anchor = member(height, "value") ? member(height, "value") : height;
        int32_t y = scalar_text(member(settings, "start_height"))
                        ? integer_member(folder, settings, "start_height", 0, -MAX_Y, MAX_Y)
                        : read_anchor(folder, anchor);
        return arena_format(pool, "POS = %s",
                            level_text(pool, height || ground ? ground : "SURFACE", y));
    }
    const char *type = text_member(folder, height, "type", "uniform");
    if (!is_vanilla(type, "uniform"))
        put_note(folder->out, "a start_height of '%s' is drawn evenly from its range", type);
    return arena_format(
        pool, "POS in %s..%s",
        level_text(pool, ground, read_anchor(folder, member(height, "min_inclusive"))),
        level_text(pool, ground, read_anchor(folder, member(height, "max_inclusive"))));
}

static void add_biome(buffer *names, map *seen, arena *pool, const char *name) {
    if (!map_put(seen, name, strlen(name))->number++)
        list_item(names, "%s", quote(pool, name));
}

/* The `minecraft` target spells the game's own biomes without their namespace. */
static const char *biome_condition(pack *folder, json_object *value) {
    arena *pool = &folder->out->pool;
    id_list ids = {0};
    expand_ids(folder, "worldgen/biome", value, &ids);
    buffer names = {0};
    map seen = {0};
    bool anywhere = false;
    for (size_t i = 0; i < ids.count; i++) {
        const char *id = ids.items[i];
        if (*id != '#') {
            add_biome(&names, &seen, pool, is_vanilla(id, id_path(id)) ? id_path(id) : id);
            continue;
        }
        bool known = false;
        for (size_t k = 0; k < vanilla_biome_count && is_vanilla(id + 1, id_path(id)); k++) {
            if (biome_has_tag(&vanilla_biomes[k], id_path(id))) {
                add_biome(&names, &seen, pool, vanilla_biomes[k].name);
                known = true;
            }
        }
        anywhere |= is_vanilla(id + 1, "is_overworld");
        if (!known)
            put_note(folder->out, "the biome tag '%s' is not in the pack", id);
    }
    if (!seen.count)
        put_note(folder->out, "none of its biomes is known, so it stands in any");
    const char *list = keep_text(pool, &names);
    const char *condition = anywhere || !seen.count ? ""
                            : seen.count == 1       ? arena_format(pool, " and BIOME = %s", list)
                                              : arena_format(pool, " and BIOME in (%s)", list);
    map_free(&seen);
    free(ids.items);
    return condition;
}

/* Only the rooms that stand on the ground need a line, as pools carry the weights. */
static void put_ground_rooms(jigsaw_pack *all, jigsaw_pool *start, const void *visit) {
    VECTOR(jigsaw_pool *) waiting = {0};
    VECTOR_PUSH(waiting, start);
    while (waiting.count) {
        jigsaw_pool *pool = waiting.items[--waiting.count];
        if (!pool || pool->reached_from == visit)
            continue;
        pool->reached_from = visit;
        VECTOR_PUSH(waiting, pool->fallback);
        for (size_t i = 0; i < pool->arm_count; i++) {
            pool_element *element = pool->arms[i].element;
            if (!element || element->reached_from == visit)
                continue;
            element->reached_from = visit;
            if (element->stands_on_ground)
                put_line(all->out, "room %s, ground: true", element->name);
            for (size_t k = 0; k < element->joint_count; k++)
                VECTOR_PUSH(waiting, element->joints[k].pool);
        }
    }
    free(waiting.items);
}

static void put_layout(jigsaw_pack *all, json_object *settings, const char *name,
                       jigsaw_pool *start) {
    pack *folder = all->folder;
    json_object *distance = member(settings, "max_distance_from_center");
    int32_t radius =
        member(distance, "horizontal")
            ? integer_member(folder, distance, "horizontal", 80, 1, 4096)
            : integer_member(folder, settings, "max_distance_from_center", 80, 1, 4096);
    /* The game measures from the start's middle, and lets the start itself be of any size. */
    int32_t to_middle = 0;
    for (size_t i = 0; i < start->arm_count; i++) {
        const pool_element *element = start->arms[i].element;
        for (int axis = 0; element && axis < 3; axis++)
            to_middle = larger(to_middle, larger(axis == 1 ? 0 : element->size[axis] / 2,
                                                 element->size[axis] - radius));
    }
    open_body(all->out, "layout %s", name);
    put_line(all->out, "style: sprawl, depth: %d, radius: %d, loops: 0%%, seal: none",
             integer_member(folder, settings, "size", 7, 0, 1000), radius + to_middle);
    put_line(all->out, "start: %s", pool_choice(all, start, false));
    put_ground_rooms(all, start, settings);
    close_body(all->out);
    put_gap(all->out);
}

static void adapt_terrain(pack *folder, json_object *settings, const jigsaw_pool *start) {
    const char *kind = text_member(folder, settings, "terrain_adaptation", "none");
    if (!strncmp(kind, "beard", 5)) {
        put_note(folder->out, "terrain_adaptation '%s' is only a foundation under the start", kind);
        for (size_t i = 0; i < start->arm_count; i++)
            if (start->arms[i].element && !start->arms[i].element->follows_ground)
                start->arms[i].element->has_foundation = true;
    } else if (strcmp(kind, "none") != 0) {
        put_note(folder->out, "no equivalent for terrain_adaptation '%s'", kind);
    }
}

static void put_structure(jigsaw_pack *all, const jigsaw_structure *structure) {
    pack *folder = all->folder;
    source_writer *out = all->out;
    json_object *settings = pack_document(folder, structure->file);
    const char *type = text_member(folder, settings, "type", "jigsaw");
    const char *start_id = text_member(folder, settings, "start_pool", NULL);
    jigsaw_pool *start = start_id ? pool_named(all, start_id) : NULL;
    if (!pool_choice(all, start, false)) {
        put_note(out, "the structure '%s' of type '%s' is left out, as %s", structure->id, type,
                 start_id ? "the pack has no template for its start" : "it is not a jigsaw");
        put_gap(out);
        return;
    }
    const char *layout = new_name(out, arena_format(&out->pool, "%s_layout", structure->name));
    put_comment(out, "%s", structure->id);
    open_body(out, "structure %s", structure->name);
    if (!is_vanilla(type, "jigsaw"))
        put_note(out, "the type '%s' is read as a jigsaw, without what its code adds", type);
    if (strcmp(pool_choice(all, start, true), pool_choice(all, start, false)) != 0)
        put_note(out, "the empty elements of a start pool are left out");
    note_other_members(folder, settings, "a structure's",
                       "type biomes start_pool size start_height project_start_to_heightmap "
                       "max_distance_from_center terrain_adaptation");
    adapt_terrain(folder, settings, start);
    put_spacing(folder, structure);
    out->file = structure->file->path;
    const char *height = height_condition(folder, settings);
    const char *biomes = biome_condition(folder, member(settings, "biomes"));
    open_body(out, "COND: %s%s", height, biomes);
    put_line(out, "place %s", layout);
    close_body(out);
    close_body(out);
    put_gap(out);
    put_layout(all, settings, layout, start);
}

static void note_unused_files(pack *folder) {
    map kinds = {0};
    for (size_t i = 0; i < folder->files.count && pack_is_sound(folder); i++) {
        const pack_file *file = folder->files.items[i];
        const char *id = file->is_parsed ? NULL : resource_id(folder, file, "worldgen", ".json");
        const char *kind = id ? id_path(id) : "";
        int length = (int)strcspn(kind, "/");
        folder->out->file = file->path;
        if (id && !map_put(&kinds, kind, length)->number++)
            put_note(folder->out,
                     "the files of 'worldgen/%.*s' that no structure uses are left out", length,
                     kind);
    }
    map_free(&kinds);
}

bool import_jigsaw_pack(pack *folder) {
    source_writer *out = folder->out;
    VECTOR(jigsaw_structure *) structures = {0};
    bool found = false;
    for (size_t i = 0; i < folder->files.count; i++) {
        pack_file *file = folder->files.items[i];
        const char *id = resource_id(folder, file, "worldgen/structure", ".json");
        found |= id || resource_id(folder, file, "worldgen/template_pool", ".json");
        if (id) {
            jigsaw_structure structure = {
                .id = id, .name = new_name(out, id_path(id)), .file = file};
            file->user = arena_copy(&out->pool, &structure, sizeof structure);
            VECTOR_PUSH(structures, file->user);
        }
    }
    if (!found)
        return false;
    for (size_t i = 0; i < folder->files.count; i++)
        if (resource_id(folder, folder->files.items[i], "worldgen/structure_set", ".json"))
            read_set(folder, folder->files.items[i]);

    jigsaw_pack all = {.folder = folder, .out = out};
    read_pools(&all);
    for (size_t i = 0; i < structures.count && pack_is_sound(folder); i++)
        put_structure(&all, structures.items[i]);
    put_pools(&all);
    put_pool_elements(&all);
    note_unused_files(folder);

    free(structures.items);
    free(all.pools.items);
    free(all.elements.items);
    map_free(&all.pool_by_id);
    map_free(&all.element_by_key);
    return true;
}
