/* Chooses a character for each block, so that layers read like a plan. */
#include "compiler/formats/source/legend.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "compiler/support/utf8.h"

static const struct {
    const char *word, *characters;
} customs[] = {
    {"water", "~"},     {"lava", "%"},    {"slab", "_="},     {"fence", "|+"},
    {"bars", "|+"},     {"pane", "|+"},   {"torch", "!i"},    {"ladder", "H"},
    {"leaves", "*&"},   {"carpet", ",_"}, {"flower", ",'"},   {"rail", "=-"},
    {"trapdoor", "-/"}, {"door", "Dd/"},  {"lantern", "!oO"}, {"glass", "oO"},
};
static const char *const arrows[][2] = {
    {"facing=north", "^"}, {"facing=south", "v"}, {"facing=east", ">"}, {"facing=west", "<"}};

static const char spare_ascii[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"
                                  "@$&%+=*?;:()[]{}/!|-_~^<>,'`#";
/* Letters of one column's width that run left to right, then, for vast palettes, wide ones. */
static const uint32_t spare_ranges[][2] = {{0xc0, 0x17f},    {0x3b1, 0x3c9},   {0x431, 0x44f},
                                           {0x180, 0x2af},   {0x1e00, 0x1eff}, {0x1401, 0x166c},
                                           {0x4e00, 0x9fff}, {0xac00, 0xd7a3}, {0x20000, 0x2a6d6}};

typedef struct {
    bool taken[128];
    size_t range;
    uint32_t used_of_range;
} key_supply;

static bool take_any(key_supply *supply, legend_entry *entry, const char *characters) {
    for (; *characters && !*entry->key; characters++) {
        unsigned char character = (unsigned char)*characters;
        if (character < 128 && !supply->taken[character]) {
            supply->taken[character] = true;
            *entry->key = *characters;
        }
    }
    return *entry->key;
}

/* The initials of the name's words, from the last, which says what the block is. */
static void take_initial(key_supply *supply, legend_entry *entry) {
    const char *colon = strchr(entry->name, ':'), *start = colon ? colon + 1 : entry->name;
    for (size_t i = strcspn(start, "["); i--;) {
        unsigned char letter = (unsigned char)start[i];
        if (isalpha(letter) && (!i || start[i - 1] == '_'))
            take_any(supply, entry, (char[]){(char)tolower(letter), (char)toupper(letter), 0});
    }
}

static void take_customary(key_supply *supply, legend_entry *entry) {
    const char *states = entry->name + strcspn(entry->name, "[");
    if (states - entry->name >= 3 && !strncmp(states - 3, "air", 3))
        take_any(supply, entry, ".`");
    for (size_t i = 0; i < COUNT_OF(arrows) && strstr(entry->name, "stair"); i++)
        if (strstr(states, arrows[i][0]))
            take_any(supply, entry, arrows[i][1]);
    for (size_t i = 0; i < COUNT_OF(customs); i++) {
        const char *word = strstr(entry->name, customs[i].word);
        if (word && word < states)
            take_any(supply, entry, customs[i].characters);
    }
}

static void take_spare(key_supply *supply, legend_entry *entry) {
    if (take_any(supply, entry, spare_ascii))
        return;
    uint32_t character = spare_ranges[supply->range][0] + supply->used_of_range++;
    if (character == spare_ranges[supply->range][1]) {
        supply->range++;
        supply->used_of_range = 0;
    }
    buffer key = {0};
    utf8_append(&key, character);
    memcpy(entry->key, key.items, key.count);
    free(key.items);
}

static int by_value(const void *left, const void *right) {
    return strcmp((*(legend_entry *const *)left)->value, (*(legend_entry *const *)right)->value);
}

static int commonest_first(const void *left, const void *right) {
    uint32_t a = (*(legend_entry *const *)left)->cell_count;
    uint32_t b = (*(legend_entry *const *)right)->cell_count;
    return a != b ? (a < b) - (a > b) : by_value(left, right);
}

void put_legend(source_writer *out, legend_entry **entries, size_t count) {
    if (!count)
        return;
    key_supply supply = {0};
    qsort(entries, count, sizeof *entries, commonest_first);
    for (size_t i = 0; i < count; i++) {
        take_customary(&supply, entries[i]);
        take_any(&supply, entries[i], "#");
        take_initial(&supply, entries[i]);
        /* Common blocks must not be left with the odd letters. */
        if (i < 40)
            take_spare(&supply, entries[i]);
    }
    for (size_t i = 0; i < count; i++)
        take_spare(&supply, entries[i]);

    qsort(entries, count, sizeof *entries, by_value);
    open_body(out, "legend");
    for (size_t i = 0; i < count; i++)
        put_line(out, "\"%s\" = %s", entries[i]->key, entries[i]->value);
    close_body(out);
}
