/* Tile palettes and blueprints in YAML. A palette becomes a layout, and a blueprint's variants the
 * slots of its template. Templates are at templates/ID/structure.nbt. */
#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "compiler/formats/packs/importers.h"
#include "compiler/formats/packs/values.h"
#include "compiler/formats/source/body.h"
#include "compiler/scene/box.h"

enum {
    DEFAULT_ROOMS = 12,
    DEFAULT_COUNT = 99,
    DEFAULT_RADIUS = 128,
    MAX_RADIUS = 1024,
    MAX_NUMBER = 1000000
};

typedef struct {
    const char *id;
    pack_file *voxels;    /* NULL for a blueprint that has only variants */
    pack_file *blueprint; /* or NULL */
    const char *name;     /* of its plain piece, once that is wanted */
} tile_template;

typedef struct {
    pack *folder;
    source_writer *out;
    map templates, structures;
    VECTOR(tile_template *) wanted;
} tile_pack;

/* An entry of a list, or of a mapping from ids. */
typedef struct {
    const char *id;
    json_object *settings;
} named_entry;

static named_entry *entries_of(pack *folder, json_object *owner, const char *key, size_t *count) {
    json_object *list = member(owner, key);
    bool keyed = json_object_is_type(list, json_type_object);
    *count = keyed ? (size_t)json_object_object_length(list)
                   : item_count(list_member(folder, owner, key));
    named_entry *entries = ARENA_ARRAY(&folder->out->pool, named_entry, *count), *next = entries;
    if (keyed) {
        json_object_object_foreach(list, id, settings) {
            *next++ = (named_entry){id, settings};
        }
    }
    for (size_t i = 0; !keyed && i < *count; i++)
        entries[i] =
            (named_entry){text_member(folder, item_at(list, i), "id", NULL), item_at(list, i)};
    return entries;
}

static tile_template *template_of(tile_pack *all, const char *id) {
    map_entry *known = map_put(&all->templates, id, strlen(id));
    if (!known->pointer) {
        tile_template *added = known->pointer = ARENA_NEW(&all->out->pool, tile_template);
        added->id = known->key;
        added->voxels =
            pack_find(all->folder, arena_format(&all->out->pool, "templates/%s/structure.nbt", id));
    }
    return known->pointer;
}

static tile_template *required_template(tile_pack *all, json_object *owner, const char *id) {
    tile_template *found = template_of(all, id);
    if (!found->voxels)
        refuse_value(all->folder, owner, "the folder has no 'templates/%s/structure.nbt'", id);
    return found;
}

static const char *piece_of(tile_pack *all, tile_template *template) {
    if (!template->name) {
        template->name = new_name(all->out, template->id);
        VECTOR_PUSH(all->wanted, template);
    }
    return template->name;
}

static int32_t coordinate(pack *folder, json_object *owner, const char *key) {
    return integer_member(folder, owner, key, 0, -GRID_MAX_SIDE, GRID_MAX_SIDE);
}

/* ---- Blueprints ---- */

static const char *options_of(tile_pack *all, json_object *variant) {
    json_object *options = list_member(all->folder, variant, "options");
    buffer arms = {0};
    for (size_t i = 0; i < item_count(options); i++) {
        json_object *option = item_at(options, i);
        const char *id = scalar_text(option);
        id = id ? id : text_member(all->folder, option, "template", "");
        bool is_empty = !*id || ((!strcasecmp(id, "none") || !strcasecmp(id, "empty")) &&
                                 !template_of(all, id)->voxels);
        note_other_members(all->folder, option, "an option's", "template weight");
        int32_t weight = integer_member(all->folder, option, "weight", 1, -MAX_NUMBER, MAX_NUMBER);
        if (weight > 0)
            list_item(&arms, "%d: %s", weight,
                      is_empty ? "none" : piece_of(all, required_template(all, option, id)));
    }
    return arms.count ? keep_text(&all->out->pool, &arms) : "none";
}

static void put_slots(tile_pack *all, pack_file *blueprint) {
    pack *folder = all->folder;
    arena *pool = &all->out->pool;
    json_object *document = pack_document(folder, blueprint);
    note_other_members(folder, document, "a blueprint's",
                       "id template variants tiles start max-rooms");
    size_t count;
    const named_entry *variants = entries_of(folder, document, "variants", &count);
    for (size_t i = 0; i < count && pack_is_sound(folder); i++) {
        json_object *variant = variants[i].settings;
        note_other_members(folder, variant, "a variant's", "id x y z surface y-min y-max options");
        int32_t x = coordinate(folder, variant, "x"), y = coordinate(folder, variant, "y");
        int32_t z = coordinate(folder, variant, "z"), low = coordinate(folder, variant, "y-min");
        int32_t high = larger(low, coordinate(folder, variant, "y-max"));
        const char *level = flag_member(folder, variant, "surface", false)
                                ? "[HEIGHT]"
                                : arena_format(pool, "%d", y);
        const char *jitter = low || high ? arena_format(pool, ", jitter: %d..%d", low, high) : "";
        const char *options = options_of(all, variant);
        put_line(all->out, "slot %s at (%d, %s, %d), options: [%s]%s",
                 identifier(all->out, variants[i].id ? variants[i].id : "variant"), x, level, z,
                 options, jitter);
    }
}

static void note_jigsaw(void *out, const jigsaw *joint) {
    put_note(out, "a palette gives its own connectors, so the jigsaw '%s' is only its final state",
             joint->name);
}

/* Writes the template's cells and slots, and returns its longest side. */
static int32_t put_template(tile_pack *all, const tile_template *template, bool is_room) {
    voxel_grid grid = {0};
    if (template->voxels && load_grid(all->out, template->voxels->path, &grid))
        put_body(all->out, &grid,
                 &(body_style){.claims_box = is_room, .user = all->out, .connector = note_jigsaw});
    int32_t side = larger(grid.size[1], larger(grid.size[0], grid.size[2]));
    grid_free(&grid);
    if (template->blueprint)
        put_slots(all, template->blueprint);
    return side;
}

static const char *file_stem(arena *pool, const char *path) {
    const char *slash = strrchr(path, '/'), *name = slash ? slash + 1 : path;
    return arena_text(pool, name, strrchr(name, '.') - name);
}

/* A blueprint belongs to the template that it names, lies beside, or is named after. */
static tile_template *owner_of(tile_pack *all, pack_file *blueprint) {
    json_object *document = pack_document(all->folder, blueprint);
    const char *path = blueprint->relative, *slash = strrchr(path, '/');
    const char *id = text_member(all->folder, document, "template", NULL);
    if (id)
        return required_template(all, document, id);
    if (!strncmp(path, "templates/", 10) && slash > path + 10)
        return template_of(all, arena_text(&all->out->pool, path + 10, slash - path - 10));
    return template_of(all,
                       text_member(all->folder, document, "id", file_stem(&all->out->pool, path)));
}

/* Structures have a namespace of their own, so one can have the name that its piece could not. */
static void put_structure(tile_pack *all, const char *title, const char *piece, int32_t reach) {
    source_writer *out = all->out;
    const char *name = identifier(out, title);
    while (map_put(&all->structures, name, strlen(name))->number++)
        name = new_name(out, title);
    open_body(out, "structure %s", name);
    put_line(out, "spacing: %d", 2 * (int32_t)larger(reach, DEFAULT_RADIUS));
    put_line(out, "COND: POS = HEIGHT { place %s }", piece);
    close_body(out);
    put_gap(out);
}

/* ---- Palettes ---- */

typedef struct {
    const char *id, *template, *name, *role;
    json_object *settings;
    unsigned sides; /* a bit for each that has a connector */
} tile;

static void put_tile_connector(tile_pack *all, tile *owner, json_object *connector) {
    static const char *const sides[] = {"north", "south", "east", "west", "up", "down"};
    pack *folder = all->folder;
    const char *side = required_text(folder, connector, "side");
    size_t index = 0;
    while (index < COUNT_OF(sides) && strcasecmp(side, sides[index]) != 0 &&
           !(tolower((unsigned char)*side) == *sides[index] && !side[1]))
        index++;
    if (index == COUNT_OF(sides)) {
        refuse_value(folder, connector,
                     "the side '%.40s' is not north, south, east, west, up or down", side);
        return;
    }
    owner->sides |= 1u << index;
    note_other_members(folder, connector, "a connector's", "side x y z");
    int32_t x = coordinate(folder, connector, "x"), y = coordinate(folder, connector, "y");
    put_line(all->out, "connector %s at (%d, %d, %d)", sides[index], x, y,
             coordinate(folder, connector, "z"));
}

static int32_t put_tile(tile_pack *all, pack_file *palette, tile *each) {
    all->out->file = palette->path;
    open_body(all->out, "piece %s", each->name);
    int32_t side = put_template(all, required_template(all, each->settings, each->template), true);
    all->out->file = palette->path;
    json_object *connectors = list_member(all->folder, each->settings, "connectors");
    for (size_t i = 0; i < item_count(connectors); i++)
        put_tile_connector(all, each, item_at(connectors, i));
    close_body(all->out);
    put_gap(all->out);
    return side;
}

static bool has_role(const tile *each, const char *roles) {
    char word[32] = {' '};
    size_t length = 1;
    for (const char *at = each->role; *at && length < sizeof word - 2; at++)
        if (isalpha((unsigned char)*at))
            word[length++] = (char)tolower(*at);
    word[length] = ' ';
    return strstr(roles, word);
}

static bool is_cap(const tile *each) {
    return has_role(each, " cap endcap end deadend terminal terminator ");
}

/* Says whether rows of this tile alone can make any number of rooms. */
static bool put_room(tile_pack *all, const tile *each, int32_t max_rooms, buffer *lines) {
    pack *folder = all->folder;
    json_object *settings = each->settings;
    note_other_members(folder, settings, "a tile's",
                       "id template weight max-count role repetition-penalty no-repeat connectors");
    if (!is_cap(each) && !has_role(each, "  start room normal default any body corridor "))
        put_note(all->out, "no equivalent for the role '%s'; '%s' is a plain room", each->role,
                 each->name);
    int32_t weight = integer_member(folder, settings, "weight", 1, -MAX_NUMBER, MAX_NUMBER);
    int32_t count = integer_member(folder, settings, "max-count", DEFAULT_COUNT, 0, MAX_NUMBER);
    int32_t penalty = integer_member(folder, settings, "repetition-penalty", 0, 0, MAX_NUMBER);
    bool no_repeat = flag_member(folder, settings, "no-repeat", false);
    if (has_role(each, " start "))
        return false;
    buffer_format(lines, "  %s %s", is_cap(each) ? "cap" : "room", each->name);
    if (weight != 1)
        buffer_format(lines, ", weight: %d", weight);
    if (count < max_rooms || member(settings, "max-count"))
        buffer_format(lines, ", count: 0..%d", count);
    if (penalty)
        buffer_format(lines, ", repeat_penalty: %d", penalty);
    buffer_text(lines, no_repeat ? ", no_repeat: true\n" : "\n");
    bool runs_through = (each->sides & 3) == 3 || (each->sides & 12) == 12;
    return runs_through && !is_cap(each) && !no_repeat && weight > 0 && count >= max_rooms;
}

static const char *start_of(tile_pack *all, json_object *palette, const tile *tiles, size_t count) {
    const char *id = text_member(all->folder, palette, "start", NULL);
    buffer starts = {0};
    size_t found = 0;
    for (size_t i = 0; i < count; i++) {
        if (id ? !strcmp(id, tiles[i].id) || !strcmp(id, tiles[i].template)
               : has_role(&tiles[i], " start ")) {
            list_item(&starts, "%s", tiles[i].name);
            found++;
        }
    }
    if (id && !found)
        refuse_value(all->folder, palette, "the start '%.100s' is not among the tiles", id);
    const char *names = keep_text(&all->out->pool, &starts);
    return !found
               ? ""
               : arena_format(&all->out->pool, found > 1 ? ", start: [%s]" : ", start: %s", names);
}

static void put_palette(tile_pack *all, pack_file *file) {
    pack *folder = all->folder;
    source_writer *out = all->out;
    json_object *palette = pack_document(folder, file);
    const char *name = new_name(out, file_stem(&out->pool, file->path));
    size_t count;
    const named_entry *entries = entries_of(folder, palette, "tiles", &count);
    tile *tiles = ARENA_ARRAY(&out->pool, tile, count);
    if (!count)
        refuse_value(folder, palette, "'tiles' lists none");
    int64_t longest = 0;
    for (size_t i = 0; i < count && pack_is_sound(folder); i++) {
        tile *each = &tiles[i];
        each->settings = entries[i].settings;
        each->template = entries[i].id
                             ? text_member(folder, each->settings, "template", entries[i].id)
                             : required_text(folder, each->settings, "template");
        each->id = entries[i].id ? entries[i].id : each->template;
        each->name = new_name(out, each->id);
        each->role = text_member(folder, each->settings, "role", "");
    }
    for (size_t i = 0; i < count && pack_is_sound(folder); i++)
        longest = larger(longest, put_tile(all, file, &tiles[i]));
    if (!pack_is_sound(folder))
        return;

    int32_t max_rooms = integer_member(folder, palette, "max-rooms", DEFAULT_ROOMS, 1, MAX_NUMBER);
    int32_t radius = larger(longest, smaller(longest * max_rooms, MAX_RADIUS));
    open_body(out, "layout %s", name);
    note_other_members(folder, palette, "a palette's", "id max-rooms start tiles variants");
    buffer rooms = {0};
    bool is_endless = false;
    for (size_t i = 0; i < count; i++)
        is_endless |= put_room(all, &tiles[i], max_rooms, &rooms);
    /* The low end is a guarantee here, so it is asked for only where it can be met. */
    put_line(out, "rooms: %s, radius: %d%s, seal: none",
             range_text(&out->pool, is_endless && radius < MAX_RADIUS ? max_rooms : 1, max_rooms),
             (int32_t)larger(radius, DEFAULT_RADIUS), start_of(all, palette, tiles, count));
    buffer_text(&out->text, keep_text(&out->pool, &rooms));
    close_body(out);
    put_gap(out);
    put_structure(all, name, name, radius);
}

static json_object *yaml_member(pack *folder, pack_file *file, const char *key) {
    return is_yaml(file->path) ? member(pack_document(folder, file), key) : NULL;
}

bool import_tiles(pack *folder, pack_file *only) {
    tile_pack all = {.folder = folder, .out = folder->out};
    bool found = false;
    for (size_t i = 0; i < folder->files.count; i++) {
        pack_file *file = folder->files.items[i];
        if (yaml_member(folder, file, "variants"))
            owner_of(&all, file)->blueprint = file;
    }
    for (size_t i = 0; i < folder->files.count && pack_is_sound(folder); i++) {
        pack_file *file = folder->files.items[i];
        if (only && file != only)
            continue;
        if (yaml_member(folder, file, "tiles")) {
            put_palette(&all, file);
            found = true;
        }
        if (yaml_member(folder, file, "variants")) {
            tile_template *owner = owner_of(&all, file);
            if (owner->blueprint != file)
                refuse_input(all.out, "'%s' is a blueprint for '%s' too", owner->blueprint->path,
                             owner->id);
            put_structure(&all, owner->id, piece_of(&all, owner), 0);
            found = true;
        }
    }
    for (size_t i = 0; i < all.wanted.count && pack_is_sound(folder); i++) {
        open_body(all.out, "piece %s", all.wanted.items[i]->name);
        put_template(&all, all.wanted.items[i], false);
        close_body(all.out);
        put_gap(all.out);
    }
    map_free(&all.templates);
    map_free(&all.structures);
    free(all.wanted.items);
    return found;
}
