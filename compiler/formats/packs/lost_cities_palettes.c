/* Writes Lost Cities' variants as choices, its palettes as themes, and its styles as pieces that
 * draw a theme from each group of palettes. */
#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "compiler/blocks/guess.h"
#include "compiler/formats/packs/lost_cities.h"
#include "compiler/formats/source/body.h"
#include "compiler/formats/source/portable.h"
#include "compiler/scene/box.h"
#include "compiler/support/utf8.h"

enum {
    SLOTS = 128, /* that the weights of a list of blocks fill, in order */
    MAX_STYLE_GROUPS = 16
};

uint32_t city_character(lost_cities *city, json_object *owner, const char *key) {
    const char *text = required_text(city->folder, owner, key);
    uint32_t character = ' ';
    if (*text)
        utf8_decode(text, text + strlen(text), &character);
    return character == UTF8_INVALID ? 0xfffd : character;
}

const char *character_role(lost_cities *city, uint32_t character) {
    static const char signs[] = "!\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~";
    static const char *const names[] = {
        "bang",    "quote",    "hash",      "dollar",   "percent", "ampersand",  "apostrophe",
        "lparen",  "rparen",   "star",      "plus",     "comma",   "dash",       "dot",
        "slash",   "colon",    "semicolon", "less",     "equals",  "greater",    "question",
        "at_sign", "lbracket", "backslash", "rbracket", "caret",   "underscore", "backtick",
        "lbrace",  "bar",      "rbrace",    "tilde"};
    arena *pool = &city->out->pool;
    int ascii = character < 128 ? (int)character : 0;
    if (isalnum(ascii))
        return arena_format(pool, "%s_%c",
                            isdigit(ascii)   ? "digit"
                            : isupper(ascii) ? "upper"
                                             : "lower",
                            tolower(ascii));
    return ispunct(ascii) ? names[strchr(signs, ascii) - signs]
                          : arena_format(pool, "char_%x", character);
}

const char *quoted_character(lost_cities *city, uint32_t character) {
    buffer text = {0};
    utf8_append(&text, character);
    return quote(&city->out->pool, keep_text(&city->out->pool, &text));
}

static block_text read_block(lost_cities *city, json_object *owner, const char *key) {
    arena *pool = &city->out->pool;
    const char *text = required_text(city->folder, owner, key);
    block_text block = {.name = "air"};
    const char *problem = *text ? block_text_parse(pool, text, &block) : NULL;
    if (problem)
        refuse_input(city->out, "'%.200s' is not a block: %s", text, problem);
    block.name = full_id(pool, block.name);
    return block;
}

/* The properties that make a native fence or pane join its neighbours, or NULL. */
static const char *joining_properties(const char *name) {
    const char *kind = strrchr(name, '_');
    if (kind && (!strcmp(kind, "_pane") || !strcmp(kind, "_bars")))
        return "connect: \"pane\"";
    return kind && !strcmp(kind, "_fence") ? "connect: \"fence\"" : NULL;
}

/* The mod skips air, carves with structure voids, and joins fences and panes as it places them. */
static const char *block_of(lost_cities *city, json_object *owner, json_object *entry) {
    arena *pool = &city->out->pool;
    block_text block = read_block(city, owner, "block");
    if (is_vanilla(block.name, "air"))
        return "KEEP";
    if (is_vanilla(block.name, "structure_void"))
        return "$empty";
    if (member(entry, "damaged")) {
        block_text damaged = read_block(city, entry, "damaged");
        map_put(&city->described, block.name, strlen(block.name))->pointer =
            (void *)quote(pool, block_text_print(pool, &damaged));
    }
    if (joining_properties(block.name))
        map_put(&city->described, block.name, strlen(block.name));
    /* A wall's arms are not true or false, so only its target can spell them. */
    const char *wall = block.state_count ? NULL : portable_wall(city->out, block.name);
    return wall ? wall : quote(pool, block_text_print(pool, &block));
}

static const char *weighted_blocks(lost_cities *city, json_object *owner, json_object *entry) {
    json_object *blocks = list_member(city->folder, owner, "blocks");
    buffer arms = {0};
    int32_t left = SLOTS;
    for (size_t i = 0; i < item_count(blocks); i++) {
        json_object *each = item_at(blocks, i);
        int32_t weight =
            smaller(left, integer_member(city->folder, each, "random", 1, 0, INT32_MAX));
        if (weight)
            list_item(&arms, "%d: %s", weight, block_of(city, each, entry));
        left -= weight;
    }
    if (left)
        put_note(city->out, "a list of blocks fills only %d of 128 slots", SLOTS - left);
    return arms.count ? arena_format(&city->out->pool, "[%s]", keep_text(&city->out->pool, &arms))
                      : "KEEP";
}

/* A variant has no damaged form of its own, but takes that of the entry that uses it. */
static const char *variant_of(lost_cities *city, json_object *entry) {
    const city_asset *variant =
        find_city_asset(city, "variants", required_text(city->folder, entry, "variant"));
    json_object *blocks = variant ? member(variant->file->document, "blocks") : NULL;
    for (size_t i = 0; i < item_count(blocks); i++)
        block_of(city, item_at(blocks, i), entry);
    return variant ? variant->name : "KEEP";
}

static const char *entry_value(lost_cities *city, json_object *entry, const char *context) {
    arena *pool = &city->out->pool;
    if (member(entry, "frompalette")) {
        uint32_t other = city_character(city, entry, "frompalette");
        map_put(&city->used, &other, sizeof other);
        return other == ' ' ? "KEEP" : arena_format(pool, "$%s", character_role(city, other));
    }
    const char *value = member(entry, "variant")  ? variant_of(city, entry)
                        : member(entry, "blocks") ? weighted_blocks(city, entry, entry)
                                                  : block_of(city, entry, entry);
    if (flag_member(city->folder, entry, "torch", false))
        return "TORCH";
    const char *marker = context ? drawn_marker(city, entry, context) : NULL;
    if (member(entry, "tag") && !member(entry, "loot") && !member(entry, "mob")) {
        const char *data = json_object_to_json_string_ext(
            member(entry, "tag"), JSON_C_TO_STRING_PLAIN | JSON_C_TO_STRING_NOSLASHESCAPE);
        marker = arena_format(pool, "kind: \"block_entity\", nbt: %s", quote(pool, data));
    }
    return marker && strcmp(value, "KEEP") != 0 ? arena_format(pool, "%s with (%s)", value, marker)
                                                : value;
}

/* Of two entries for a character the later counts. */
static void put_theme(lost_cities *city, const char *name, json_object *entries,
                      const char *context) {
    map last = {0};
    for (size_t i = 0; i < item_count(entries); i++) {
        uint32_t character = city_character(city, item_at(entries, i), "char");
        map_put(&last, &character, sizeof character)->number = i;
        map_put(&city->defined, &character, sizeof character);
    }
    open_body(city->out, "theme %s", name);
    for (size_t i = 0; i < item_count(entries); i++) {
        json_object *entry = item_at(entries, i);
        uint32_t character = city_character(city, entry, "char");
        if (map_put(&last, &character, sizeof character)->number != i)
            continue;
        note_other_members(city->folder, entry, "a palette entry's",
                           "char block blocks variant frompalette damaged torch loot mob tag");
        const char *value = entry_value(city, entry, context);
        if (character != ' ')
            put_line(city->out, "%s = %s", character_role(city, character), value);
        else if (strcmp(value, "KEEP") != 0)
            put_note(city->out, "a space always leaves its cell alone, and cannot be %s", value);
    }
    close_body(city->out);
    put_gap(city->out);
    map_free(&last);
}

static json_object *palette_entries(lost_cities *city, const city_asset *palette) {
    return palette ? list_member(city->folder, palette->file->document, "palette") : NULL;
}

void put_palettes(lost_cities *city) {
    for (size_t i = 0; i < city->variants.count; i++) {
        const city_asset *variant = city->variants.items[i];
        const char *value = weighted_blocks(city, pack_document(city->folder, variant->file), NULL);
        put_line(city->out, "let %s = %s", variant->name, value);
    }
    put_gap(city->out);
    for (size_t i = 0; i < city->palettes.count; i++) {
        const city_asset *palette = city->palettes.items[i];
        city->out->file = palette->file->path;
        put_theme(city, palette->name, palette_entries(city, palette), NULL);
    }
}

const char *put_own_palette(lost_cities *city, const city_asset *owner, bool with_markers,
                            json_object **entries) {
    arena *pool = &city->out->pool;
    json_object *document = owner->file->document, *own = member(document, "palette");
    const char *id = own ? NULL : text_member(city->folder, document, "refpalette", NULL);
    const city_asset *shared = id ? find_city_asset(city, "palettes", id) : NULL;
    *entries = shared            ? palette_entries(city, shared)
               : item_count(own) ? own
                                 : list_member(city->folder, own, "palette");
    if (shared && !with_markers)
        return shared->name;
    if (!item_count(*entries))
        return NULL;
    const char *name = new_name(city->out, arena_format(pool, "%s_palette", owner->name));
    const char *context = arena_format(pool, "0, 1, %s, \"\"", quote(pool, owner->name));
    put_theme(city, name, *entries, with_markers ? context : NULL);
    return name;
}

/* ---- Styles ---- */

/* A character is certain when every palette of the group has it. */
static void learn_group(lost_cities *city, const city_assets *group) {
    map holders = {0};
    for (size_t i = 0; i < group->count; i++) {
        json_object *entries = palette_entries(city, group->items[i]);
        for (size_t k = 0; k < item_count(entries); k++) {
            uint32_t character = city_character(city, item_at(entries, k), "char");
            map_put(&city->style_entries, &character, sizeof character)->pointer =
                item_at(entries, k);
            map_entry *so_far = map_put(&holders, &character, sizeof character);
            so_far->number += so_far->number == i;
            if (so_far->number == group->count)
                map_put(&city->certain, &character, sizeof character);
        }
    }
    map_free(&holders);
}

int32_t city_weight(lost_cities *city, json_object *entries, size_t index, int32_t *scale) {
    for (size_t i = 0; !*scale; i++) {
        double factor = number_member(city->folder, item_at(entries, i), "factor", 1, 0, 10000);
        *scale = factor != (int)factor ? 1000 : i >= item_count(entries);
    }
    double factor = number_member(city->folder, item_at(entries, index), "factor", 1, 0, 10000);
    return factor > 0 ? larger(1, lround(factor * *scale)) : 0;
}

static const char *group_theme(lost_cities *city, json_object *entries, bool is_chosen) {
    city_assets group = {0};
    buffer arms = {0};
    int32_t scale = 0;
    for (size_t i = 0; i < item_count(entries); i++) {
        json_object *entry = item_at(entries, i);
        city_asset *palette =
            find_city_asset(city, "palettes", required_text(city->folder, entry, "palette"));
        int32_t weight = city_weight(city, entries, i, &scale);
        if (palette && weight) {
            list_item(&arms, "%d: %s", weight, palette->name);
            VECTOR_PUSH(group, palette);
        }
    }
    if (is_chosen)
        learn_group(city, &group);
    const char *list = keep_text(&city->out->pool, &arms);
    const char *theme = !group.count       ? NULL
                        : group.count == 1 ? group.items[0]->name
                                           : arena_format(&city->out->pool, "[%s]", list);
    free(group.items);
    return theme;
}

/* Later palettes win, as inner themes do. Returns the name for the next step. */
static const char *put_style_step(lost_cities *city, const char *style, const char *name,
                                  const char *theme, bool is_last) {
    const char *next = is_last ? NULL : new_name(city->out, style);
    open_body(city->out, "piece %s(building)", name);
    put_line(city->out, "place %s%s%s%s", next ? next : "building", next ? "(building)" : "",
             theme ? ", theme: " : "", theme ? theme : "");
    close_body(city->out);
    put_gap(city->out);
    return next;
}

/* With no style, all palettes apply at once. */
static void put_all_palettes_style(lost_cities *city) {
    city->dresser = new_name(city->out, "in_all_palettes");
    put_note(city->out, "there is no style, so all palettes apply, in the order of their names");
    const char *theme = new_name(city->out, "all_palettes");
    json_object *all = json_object_new_array();
    for (size_t i = 0; i < city->palettes.count; i++) {
        json_object *entries = palette_entries(city, city->palettes.items[i]);
        for (size_t k = 0; k < item_count(entries); k++)
            json_object_array_add(all, json_object_get(item_at(entries, k)));
        learn_group(city, &(city_assets){&city->palettes.items[i], 1, 1});
    }
    put_theme(city, theme, all, NULL);
    json_object_put(all);
    put_style_step(city, city->dresser, city->dresser, theme, true);
}

void put_styles(lost_cities *city) {
    if (!city->style)
        put_all_palettes_style(city);
    for (size_t i = 0; i < city->styles.count; i++) {
        const city_asset *style = city->styles.items[i];
        json_object *document = pack_document(city->folder, style->file);
        json_object *groups = list_member(city->folder, document, "randompalettes");
        if (item_count(groups) > MAX_STYLE_GROUPS)
            refuse_input(city->out, "it is past the limit of 16 groups of palettes");
        put_comment(city->out, "The style %s: a palette is drawn from each group.", style->id);
        const char *name = style->name;
        for (size_t k = 0; name; k++) {
            const char *theme = group_theme(city, item_at(groups, k), style == city->style);
            name = put_style_step(city, style->name, name, theme, k + 1 >= item_count(groups));
        }
    }
}

/* ---- Characters ---- */

static int by_key(const void *left, const void *right) {
    return strcmp((*(map_entry *const *)left)->key, (*(map_entry *const *)right)->key);
}

static int by_character(const void *left, const void *right) {
    uint32_t a, b;
    memcpy(&a, (*(map_entry *const *)left)->key, sizeof a);
    memcpy(&b, (*(map_entry *const *)right)->key, sizeof b);
    return (a > b) - (a < b);
}

static map_entry **sorted_entries(arena *pool, const map *table,
                                  int (*order)(const void *, const void *)) {
    map_entry **entries = ARENA_ARRAY(pool, map_entry *, table->count), **next = entries;
    for (size_t i = 0; i < table->capacity; i++)
        if (table->slots[i])
            *next++ = table->slots[i];
    qsort(entries, table->count, sizeof *entries, order);
    return entries;
}

void put_characters(lost_cities *city, const char *fallback_theme) {
    source_writer *out = city->out;
    map_entry **used = sorted_entries(&out->pool, &city->used, by_character);
    for (int is_theme = 0; is_theme < 2; is_theme++) {
        if (is_theme)
            put_comment(out, "For the characters that only some palettes have.");
        open_body(out, "%s%s", is_theme ? "theme " : "legend", is_theme ? fallback_theme : "");
        for (size_t i = 0; i < city->used.count; i++) {
            uint32_t character;
            memcpy(&character, used[i]->key, sizeof character);
            const char *key = quoted_character(city, character),
                       *role = character_role(city, character);
            if (character == ' ' ||
                (is_theme && map_find(&city->certain, &character, sizeof character)))
                continue;
            if (is_theme && !map_find(&city->defined, &character, sizeof character))
                put_note(out, "no palette has the character %s, so it leaves its cell alone", key);
            if (is_theme)
                put_line(out, "%s = KEEP", role);
            else
                put_line(out, "%s = $%s", key, role);
        }
        close_body(out);
        put_gap(out);
    }
}

void put_block_descriptions(lost_cities *city) {
    arena *pool = &city->out->pool;
    map_entry **blocks = sorted_entries(pool, &city->described, by_key);
    for (size_t i = 0; i < city->described.count; i++) {
        buffer properties = {0};
        /* A block that is described is no longer guessed at. */
        if (guess_portable(blocks[i]->key))
            list_item(&properties, "like: %s", guess_portable(blocks[i]->key));
        if (joining_properties(blocks[i]->key))
            list_item(&properties, "%s", joining_properties(blocks[i]->key));
        if (blocks[i]->pointer)
            list_item(&properties, "damaged: %s", (const char *)blocks[i]->pointer);
        put_line(city->out, "block %s { %s }", quote(pool, blocks[i]->key),
                 keep_text(pool, &properties));
    }
    put_gap(city->out);
}
