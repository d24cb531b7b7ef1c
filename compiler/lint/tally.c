/* Counters that add up in any order. */
#include "compiler/lint/tally.h"

#include <stdlib.h>
#include <string.h>

#define COUNTERS_OF(of)                                                                            \
    {                                                                                              \
        &(of)->failed_conds, &(of)->failed_plans, &(of)->yields, &(of)->pieces, &(of)->slots,      \
            &(of)->flaws                                                                           \
    }

static counted *row_for(counter *in, const char *key, const char *text, sighting seen) {
    map_entry *entry = map_put(&in->by_key, key, strlen(key));
    if (!entry->pointer) {
        entry->pointer = ARENA_NEW(&in->pool, counted);
        VECTOR_PUSH(in->rows, entry->pointer);
    }
    counted *row = entry->pointer;
    if (!row->key || seen.seed < row->first.seed) {
        row->key = entry->key;
        row->first = seen;
        row->text = arena_text(&in->pool, text, strlen(text));
    }
    return row;
}

counted *count(counter *in, const char *key, const char *text, sighting seen) {
    counted *row = row_for(in, key, text, seen);
    row->count++;
    return row;
}

uint64_t count_of(const counter *in, const char *key) {
    const map_entry *entry = map_find(&in->by_key, key, strlen(key));
    return entry ? ((const counted *)entry->pointer)->count : 0;
}

void tally_absorb(tally *whole, tally *seed) {
    counter *into[] = COUNTERS_OF(whole), *from[] = COUNTERS_OF(seed);
    for (size_t i = 0; i < COUNT_OF(into); i++) {
        for (size_t k = 0; k < from[i]->rows.count; k++) {
            const counted *part = from[i]->rows.items[k];
            counted *row = row_for(into[i], part->key, part->text, part->first);
            row->count += part->count;
            row->seeds++;
            row->rule = part->rule;
            row->piece = part->piece;
        }
    }
    for (int i = 0; i < OUTCOME_COUNT; i++)
        whole->outcomes[i] += seed->outcomes[i];
    if (seed->instances && (!whole->instances || seed->fewest_rooms < whole->fewest_rooms))
        whole->fewest_rooms = seed->fewest_rooms;
    if (seed->most_rooms > whole->most_rooms)
        whole->most_rooms = seed->most_rooms;
    whole->instances += seed->instances;
    whole->on_their_ground += seed->on_their_ground;
    whole->rooms += seed->rooms;
    whole->needs_engine |= seed->needs_engine;
    whole->stands |= seed->stands;
    tally_free(seed);
}

static int by_count(const void *left, const void *right) {
    const counted *a = *(counted *const *)left, *b = *(counted *const *)right;
    return a->count != b->count ? (a->count < b->count ? 1 : -1) : strcmp(a->key, b->key);
}

void tally_sort(tally *of) {
    counter *all[] = COUNTERS_OF(of);
    for (size_t i = 0; i < COUNT_OF(all); i++) {
        if (all[i]->rows.count)
            qsort(all[i]->rows.items, all[i]->rows.count, sizeof(counted *), by_count);
    }
}

void tally_free(tally *of) {
    counter *all[] = COUNTERS_OF(of);
    for (size_t i = 0; i < COUNT_OF(all); i++) {
        map_free(&all[i]->by_key);
        free(all[i]->rows.items);
        arena_free(&all[i]->pool);
    }
}
