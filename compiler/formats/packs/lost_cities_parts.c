/* Writes Lost Cities' conditions as functions, and its parts as pieces. */
#include <stdlib.h>
#include <string.h>

#include "compiler/formats/packs/lost_cities.h"
#include "compiler/scene/box.h"
#include "compiler/support/utf8.h"

enum {
    MAX_FLOOR = 1000,
    MAX_PART_SIDE = 1024
};

static void add_test(buffer *tests, const char *test) {
    buffer_format(tests, "%s%s", tests->count ? " and " : " where ", test);
}

static const char *range_test(lost_cities *city, const char *range) {
    char *end;
    long low = strtol(range, &end, 10), high = 0;
    bool valid = end > range && end[strspn(end, " ")] == ',';
    if (valid) {
        const char *second = strchr(end, ',') + 1;
        high = strtol(second, &end, 10);
        valid = end > second && !end[strspn(end, " ")];
    }
    if (!valid)
        refuse_input(city->out, "the range '%.40s' should be two floors, as in \"3,10\"", range);
    return arena_format(&city->out->pool, "floor in %d..%d",
                        (int)larger(-MAX_FLOOR, smaller(low, MAX_FLOOR)),
                        (int)larger(-MAX_FLOOR, smaller(high, MAX_FLOOR)));
}

/* Parts and buildings are told by their names in the source. */
static const char *asset_test(lost_cities *city, json_object *entry, const char *key,
                              const char *kind, const char *parameter) {
    const city_asset *asset = find_city_asset(city, kind, required_text(city->folder, entry, key));
    return asset && parameter
               ? arena_format(&city->out->pool, "%s = \"%s\"", parameter, asset->name)
               : "false";
}

const char *where_clause(lost_cities *city, json_object *entry, bool knows_part) {
    static const char *const flags[][3] = {{"top", "floor < floors", "floor >= floors"},
                                           {"ground", "floor != 0", "floor = 0"},
                                           {"cellar", "floor >= 0", "floor < 0"},
                                           {"isbuilding", "false", NULL},
                                           {"issphere", NULL, "false"}};
    pack *folder = city->folder;
    arena *pool = &city->out->pool;
    buffer tests = {0};
    for (size_t i = 0; i < COUNT_OF(flags); i++) {
        const char *test = flags[i][1 + flag_member(folder, entry, flags[i][0], false)];
        if (member(entry, flags[i][0]) && test)
            add_test(&tests, test);
    }
    if (member(entry, "floor"))
        add_test(&tests,
                 arena_format(pool, "floor = %d",
                              integer_member(folder, entry, "floor", 0, -MAX_FLOOR, MAX_FLOOR)));
    if (member(entry, "range"))
        add_test(&tests, range_test(city, required_text(folder, entry, "range")));
    if (member(entry, "inpart"))
        add_test(&tests, asset_test(city, entry, "inpart", "parts", knows_part ? "part" : NULL));
    if (member(entry, "inbuilding"))
        add_test(&tests, asset_test(city, entry, "inbuilding", "buildings", "building"));
    const char *biome = text_member(folder, entry, "inbiome", NULL);
    if (biome)
        add_test(&tests,
                 arena_format(pool, "BIOME = %s",
                              quote(pool, strncmp(biome, "minecraft:", 10) ? biome : biome + 10)));
    note_other_members(folder, entry, "a condition's",
                       "factor value part top ground cellar isbuilding issphere floor range inpart "
                       "inbuilding inbiome");
    return keep_text(pool, &tests);
}

void put_conditions(lost_cities *city) {
    source_writer *out = city->out;
    for (size_t i = 0; i < city->conditions.count; i++) {
        const city_asset *condition = city->conditions.items[i];
        json_object *values =
            list_member(city->folder, pack_document(city->folder, condition->file), "values");
        int32_t scale = 0;
        put_line(out, "let %s(" CITY_PARAMETERS ", part) = [", condition->name);
        for (size_t k = 0; k < item_count(values); k++) {
            json_object *entry = item_at(values, k);
            const char *where = where_clause(city, entry, true);
            int32_t weight = city_weight(city, values, k, &scale);
            put_line(out, "  %d: %s%s,", weight,
                     quote(&out->pool, required_text(city->folder, entry, "value")), where);
        }
        put_line(out, "%s]", item_count(values) ? "" : "\"\"");
        put_gap(out);
    }
}

const char *drawn_marker(lost_cities *city, json_object *entry, const char *context) {
    arena *pool = &city->out->pool;
    const char *key = member(entry, "loot") ? "loot" : "mob";
    const char *id = text_member(city->folder, entry, key, "");
    if (!*id)
        return NULL;
    const city_asset *condition = find_city_asset(city, "conditions", id);
    return arena_format(pool, "%s: %s", key,
                        condition ? arena_format(pool, "%s(%s)", condition->name, context)
                                  : quote(pool, id));
}

/* ---- Parts ---- */

typedef struct {
    int32_t width, depth;
    size_t height;
    VECTOR(uint32_t) cells;
} part_cells;

/* The mod joins a slice's rows, so where they break does not matter. */
static bool read_slices(lost_cities *city, json_object *document, part_cells *part) {
    pack *folder = city->folder;
    json_object *slices = list_member(folder, document, "slices");
    part->width = integer_member(folder, document, "xsize", 16, 1, MAX_PART_SIDE);
    part->depth = integer_member(folder, document, "zsize", 16, 1, MAX_PART_SIDE);
    size_t area = (size_t)part->width * part->depth;
    for (; part->height < item_count(slices); part->height++) {
        json_object *rows = item_at(slices, part->height);
        size_t start = part->cells.count;
        for (size_t z = 0; z < item_count(rows); z++) {
            const char *text = scalar_text(item_at(rows, z));
            for (const char *end = text ? text + strlen(text) : NULL; text && text < end;) {
                uint32_t character;
                text += utf8_decode(text, end, &character);
                VECTOR_PUSH(part->cells, character == UTF8_INVALID ? 0xfffd : character);
            }
        }
        size_t count = part->cells.count - start;
        if (count < area)
            return refuse_input(city->out, "slice %zu has %zu characters, but its size is %d by %d",
                                part->height, count, part->width, part->depth);
        if (count > area)
            put_note(city->out, "a slice has %zu characters too many, which are left out",
                     count - area);
        part->cells.count = start + area;
    }
    return true;
}

static void put_layers(lost_cities *city, const part_cells *part) {
    source_writer *out = city->out;
    size_t area = (size_t)part->width * part->depth;
    for (size_t low = 0, high = 0; low < part->height; low = ++high) {
        const uint32_t *cells = part->cells.items + low * area;
        while (high + 1 < part->height &&
               !memcmp(cells, part->cells.items + (high + 1) * area, area * sizeof *cells))
            high++;
        size_t blank = 0;
        while (blank < area && cells[blank] == ' ')
            blank++;
        if (blank == area)
            continue;
        open_body(out, "layer %s", range_text(&out->pool, (int64_t)low, (int64_t)high));
        for (int32_t z = 0; z < part->depth; z++) {
            buffer row = {0};
            for (int32_t x = 0; x < part->width; x++)
                utf8_append(&row, *cells++);
            put_line(out, "%s", quote(&out->pool, row.items));
            free(row.items);
        }
        close_body(out);
    }
}

/* Loot and mobs depend on the floor, which a theme cannot know, so the part adds them itself. */
static const char *marker_legend(lost_cities *city, const city_asset *asset, const part_cells *part,
                                 json_object *own_entries) {
    arena *pool = &city->out->pool;
    const char *context = arena_format(pool, CITY_PARAMETERS ", \"%s\"", asset->name);
    map own = {0}, seen = {0};
    for (size_t i = 0; i < item_count(own_entries); i++) {
        uint32_t character = city_character(city, item_at(own_entries, i), "char");
        map_put(&own, &character, sizeof character)->pointer = item_at(own_entries, i);
    }
    buffer lines = {0};
    for (size_t i = 0; i < part->cells.count; i++) {
        const uint32_t *character = &part->cells.items[i];
        if (*character == ' ' || map_put(&seen, character, sizeof *character)->number++)
            continue;
        map_put(&city->used, character, sizeof *character);
        const map_entry *entry = map_find(&own, character, sizeof *character);
        entry = entry ? entry : map_find(&city->style_entries, character, sizeof *character);
        const char *marker = entry ? drawn_marker(city, entry->pointer, context) : NULL;
        if (marker)
            buffer_format(&lines, "%s = $%s with (%s)\n", quoted_character(city, *character),
                          character_role(city, *character), marker);
    }
    map_free(&own);
    map_free(&seen);
    return keep_text(pool, &lines);
}

static void put_part(lost_cities *city, city_asset *asset) {
    source_writer *out = city->out;
    json_object *document = pack_document(city->folder, asset->file), *entries;
    const char *theme = put_own_palette(city, asset, false, &entries);
    part_cells part = {0};
    if (read_slices(city, document, &part)) {
        const char *legend = marker_legend(city, asset, &part, entries);
        asset->has_markers = *legend;
        open_body(out, "piece %s%s", asset->name,
                  *legend ? "(floor = 0, floors = 1, building = \"\")" : "");
        note_other_members(city->folder, document, "a part's",
                           "xsize zsize slices palette refpalette");
        if (theme)
            put_line(out, "theme: %s", theme);
        if (*legend)
            put_line(out, "legend {\n%s}", legend);
        put_layers(city, &part);
        close_body(out);
        put_gap(out);
    }
    free(part.cells.items);
}

void put_parts(lost_cities *city) {
    for (size_t i = 0; i < city->parts.count && pack_is_sound(city->folder); i++)
        put_part(city, city->parts.items[i]);
}
