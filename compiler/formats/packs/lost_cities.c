/* Finds Lost Cities' assets, and writes its buildings as pieces and structures. */
#include "compiler/formats/packs/lost_cities.h"

#include <stdlib.h>
#include <string.h>

#include "compiler/formats/packs/importers.h"
#include "compiler/scene/box.h"

enum {
    CHUNK = 16,
    FLOOR_HEIGHT = 6,
    /* As the mod's default profile has them. */
    USUAL_FLOORS = 6,
    USUAL_CELLARS = 3,
    MAX_FLOORS = 1000,
};

city_asset *find_city_asset(lost_cities *city, const char *kind, const char *id) {
    arena *pool = &city->out->pool;
    pack_file *file = pack_resource(
        city->folder, arena_format(pool, "lostcities/%s", kind),
        arena_format(pool, "%s%s", strchr(id, ':') ? "" : "lostcities:", id), ".json");
    if (!file)
        put_note(city->out, "'%s' is not among the folder's %s", id, kind);
    return file ? file->user : NULL;
}

static void list_assets(lost_cities *city, const char *kind, const char *suffix,
                        city_assets *assets) {
    pack *folder = city->folder;
    arena *pool = &city->out->pool;
    const char *path = arena_format(pool, "lostcities/%s", kind);
    for (size_t i = 0; i < folder->files.count; i++) {
        pack_file *file = folder->files.items[i];
        const char *id = resource_id(folder, file, path, ".json");
        if (!id)
            continue;
        city_asset *asset = file->user = ARENA_NEW(pool, city_asset);
        asset->id = id;
        asset->name = new_name(city->out, arena_format(pool, "%s%s", id_path(id), suffix));
        asset->file = file;
        pack_document(folder, file);
        VECTOR_PUSH(*assets, asset);
    }
}

/* ---- Buildings ---- */

static bool has_top(const city_asset *building) {
    json_object *parts = member(building->file->document, "parts");
    for (size_t i = 0; i < item_count(parts); i++)
        if (json_object_get_boolean(member(item_at(parts, i), "top")))
            return true;
    return false;
}

/* In a city the floors are followed by a top. A building that stands alone has just its floors. */
static bool is_in_city(const city_asset *building) {
    return !building->is_scattered && has_top(building);
}

static void put_floor_slot(lost_cities *city, const city_asset *building, const char *key,
                           const char *slot) {
    arena *pool = &city->out->pool;
    json_object *entries = list_member(city->folder, building->file->document, key);
    buffer arms = {0};
    for (size_t i = 0; i < item_count(entries); i++) {
        json_object *entry = item_at(entries, i);
        const city_asset *part =
            find_city_asset(city, "parts", required_text(city->folder, entry, "part"));
        const char *where = where_clause(city, entry, false);
        if (part)
            buffer_format(&arms, "%s%s%s,\n", part->name,
                          part->has_markers ? "(" CITY_PARAMETERS ")" : "", where);
    }
    if (arms.count)
        put_line(city->out, "slot %s at (0, %d * floor, 0), options: [\n%s]", slot, FLOOR_HEIGHT,
                 keep_text(pool, &arms));
}

static void put_cellar_walls(lost_cities *city, json_object *document) {
    if (!member(document, "filler") || !flag_member(city->folder, document, "allowFillers", true))
        return;
    uint32_t filler = city_character(city, document, "filler");
    if (filler == ' ')
        return;
    map_put(&city->used, &filler, sizeof filler);
    open_body(city->out, "if cellars > 0");
    put_line(city->out, "{$%s, 0..15, -%d * cellars..0, 0..15} where x in (0, 15) or z in (0, 15)",
             character_role(city, filler), FLOOR_HEIGHT);
    close_body(city->out);
}

static void put_building(lost_cities *city, const city_asset *building) {
    source_writer *out = city->out;
    json_object *document = pack_document(city->folder, building->file), *entries;
    const char *theme = put_own_palette(city, building, true, &entries);
    open_body(out, "piece %s(floors, cellars)", building->name);
    note_other_members(city->folder, document, "a building's",
                       "filler palette refpalette parts parts2 minfloors maxfloors mincellars "
                       "maxcellars allowFillers");
    if (theme)
        put_line(out, "theme: %s", theme);
    put_line(out, "let building = \"%s\"", building->name);
    if (is_in_city(building))
        put_line(out, "{$empty, 0..15, -%d * cellars..%d * floors + %d, 0..15}", FLOOR_HEIGHT,
                 FLOOR_HEIGHT, FLOOR_HEIGHT - 1);
    open_body(out, "for floor in -cellars..floors%s", is_in_city(building) ? "" : " - 1");
    put_floor_slot(city, building, "parts", "storey");
    put_floor_slot(city, building, "parts2", "interior");
    close_body(out);
    if (is_in_city(building))
        put_cellar_walls(city, document);
    close_body(out);
    put_gap(out);
}

static void put_count(lost_cities *city, const city_asset *building, const char *what,
                      int32_t least, int32_t usual) {
    arena *pool = &city->out->pool;
    json_object *document = building->file->document;
    const char *min_key = arena_format(pool, "min%s", what),
               *max_key = arena_format(pool, "max%s", what);
    int32_t low =
        larger(least, integer_member(city->folder, document, min_key, -1, -1, MAX_FLOORS));
    int32_t high = integer_member(city->folder, document, max_key, -1, -1, MAX_FLOORS);
    high = larger(low, high < 0 ? usual : high);
    put_line(city->out, "let %s = %s%s", what, low < high ? "pick " : "",
             range_text(pool, low, high));
}

/* Opens the piece that draws a building's height. The buildings of a group share the first one's.
 */
static void open_whole(lost_cities *city, const city_asset *whole, const city_asset *first,
                       const char *fallback_theme, const char *level) {
    source_writer *out = city->out;
    const char *piece = new_name(out, arena_format(&out->pool, "whole_%s", whole->name));
    open_body(out, "structure %s", whole->name);
    put_line(out, "spacing: none, theme: %s", fallback_theme);
    put_line(out, "COND: POS = %s { place %s(%s) }", level, city->dresser, piece);
    close_body(out);
    put_gap(out);
    open_body(out, "piece %s", piece);
    out->file = first->file->path;
    put_count(city, first, "floors", 1, is_in_city(first) ? USUAL_FLOORS : 1);
    if (is_in_city(first))
        put_count(city, first, "cellars", 0, USUAL_CELLARS);
    else
        put_line(out, "let cellars = 0");
}

static const city_asset *building_at(lost_cities *city, json_object *columns, size_t x, size_t z) {
    const char *id = scalar_text(item_at(item_at(columns, x), z));
    return id ? find_city_asset(city, "buildings", id) : NULL;
}

static void put_multibuilding(lost_cities *city, const city_asset *group, const char *theme,
                              const char *level) {
    json_object *columns =
        list_member(city->folder, pack_document(city->folder, group->file), "buildings");
    const city_asset *first = building_at(city, columns, 0, 0);
    if (!first)
        return;
    open_whole(city, group, first, theme, level);
    for (size_t x = 0; x < item_count(columns); x++) {
        for (size_t z = 0; z < item_count(item_at(columns, x)); z++) {
            const city_asset *building = building_at(city, columns, x, z);
            if (building)
                put_line(city->out, "place %s(floors, cellars) at (%zu, 0, %zu)", building->name,
                         CHUNK * x, CHUNK * z);
        }
    }
    close_body(city->out);
    put_gap(city->out);
}

/* Marks the buildings that stand alone, and gives them and their groups the level to stand at. */
static void read_scattered(lost_cities *city, const city_asset *scattered, map *levels) {
    pack *folder = city->folder;
    json_object *document = pack_document(folder, scattered->file);
    const char *rule = text_member(folder, document, "terrainheight", "");
    int32_t offset = integer_member(folder, document, "heightoffset", 0, -MAX_FLOORS, MAX_FLOORS);
    const char *ground = !strcmp(rule, "ocean") ? "SEA" : "HEIGHT";
    const char *level = offset ? arena_format(&city->out->pool, "%s %c %d", ground,
                                              offset < 0 ? '-' : '+', abs(offset))
                               : ground;
    note_other_members(folder, document, "a scattered building's",
                       "buildings multibuilding terrainheight heightoffset");
    const char *id = text_member(folder, document, "multibuilding", NULL);
    const city_asset *group = id ? find_city_asset(city, "multibuildings", id) : NULL;
    if (group)
        map_put(levels, group->name, strlen(group->name))->pointer = (void *)level;
    json_object *list = member(group ? group->file->document : document, "buildings");
    for (size_t x = 0; x < item_count(list); x++) {
        for (size_t z = 0; z < (group ? item_count(item_at(list, x)) : 1); z++) {
            id = scalar_text(group ? item_at(item_at(list, x), z) : item_at(list, x));
            city_asset *building = id ? find_city_asset(city, "buildings", id) : NULL;
            if (building) {
                building->is_scattered = true;
                map_put(levels, building->name, strlen(building->name))->pointer = (void *)level;
            }
        }
    }
}

/* A ground floor's lowest layer takes the top of the ground. */
static const char *level_of(const map *levels, const city_asset *asset) {
    const map_entry *found = map_find(levels, asset->name, strlen(asset->name));
    return found ? found->pointer : "HEIGHT - 1";
}

static void put_buildings(lost_cities *city, const char *theme) {
    map levels = {0};
    for (size_t i = 0; i < city->scattered.count; i++)
        read_scattered(city, city->scattered.items[i], &levels);
    for (size_t i = 0; i < city->buildings.count && pack_is_sound(city->folder); i++) {
        const city_asset *building = city->buildings.items[i];
        put_building(city, building);
        open_whole(city, building, building, theme, level_of(&levels, building));
        put_line(city->out, "place %s(floors, cellars)", building->name);
        close_body(city->out);
        put_gap(city->out);
    }
    for (size_t i = 0; i < city->multibuildings.count && pack_is_sound(city->folder); i++)
        put_multibuilding(city, city->multibuildings.items[i], theme,
                          level_of(&levels, city->multibuildings.items[i]));
    map_free(&levels);
}

/* ---- The whole ---- */

static void note_other_kinds(lost_cities *city) {
    static const char known[] =
        " palettes variants conditions styles parts buildings multibuildings scattered ";
    map seen = {0};
    for (size_t i = 0; i < city->folder->files.count; i++) {
        const pack_file *file = city->folder->files.items[i];
        const char *id = resource_id(city->folder, file, "lostcities", ".json");
        const char *kind = id ? id_path(id) : "";
        int length = (int)strcspn(kind, "/");
        city->out->file = file->path;
        if (id && !strstr(known, arena_format(&city->out->pool, " %.*s ", length, kind)) &&
            !map_put(&seen, kind, length)->number++)
            put_note(city->out, "no equivalent for '%.*s'", length, kind);
    }
    map_free(&seen);
}

static void put_city(lost_cities *city) {
    for (size_t i = 0; i < city->styles.count; i++)
        if (!city->style || !strcmp(id_path(city->styles.items[i]->id), "standard"))
            city->style = city->styles.items[i];
    city->dresser = city->style ? city->style->name : NULL;
    const char *fallback_theme = new_name(city->out, "missing_characters");
    put_comment(city->out, "The mod lays out its cities in code, so each building is placed on");
    put_comment(city->out, "request: structc place FILE --structure NAME");
    note_other_kinds(city);
    put_gap(city->out);
    put_conditions(city);
    put_palettes(city);
    put_styles(city);
    put_parts(city);
    put_buildings(city, fallback_theme);
    put_characters(city, fallback_theme);
    put_block_descriptions(city);
}

bool import_lost_cities(pack *folder) {
    lost_cities city = {.folder = folder, .out = folder->out};
    const struct {
        const char *kind, *suffix;
        city_assets *assets;
    } kinds[] = {
        {"buildings", "", &city.buildings},   {"multibuildings", "", &city.multibuildings},
        {"parts", "", &city.parts},           {"palettes", "_palette", &city.palettes},
        {"variants", "_mix", &city.variants}, {"conditions", "", &city.conditions},
        {"styles", "_style", &city.styles},   {"scattered", "_scattered", &city.scattered}};
    bool found = false;
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        list_assets(&city, kinds[i].kind, kinds[i].suffix, kinds[i].assets);
        found |= kinds[i].assets->count > 0;
    }
    if (found && pack_is_sound(folder))
        put_city(&city);
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        free(kinds[i].assets->items);
    map *maps[] = {&city.style_entries, &city.certain, &city.defined, &city.used, &city.described};
    for (size_t i = 0; i < COUNT_OF(maps); i++)
        map_free(maps[i]);
    return found;
}
