/* Sorts rows of cells and markers, and prints them. */
#include "compiler/scene/listing.h"

#include <stdlib.h>
#include <string.h>

#include "compiler/scene/json.h"

enum {
    ROW_MEMORY = 4 << 20,
    MARKER_MEMORY = 1 << 20,
    WRITE_SIZE = 64 << 10,
    NUMBER_SIZE = 12, /* a sign, ten digits and a space */
    PLACE_SIZE = 2 * NUMBER_SIZE
};

typedef struct {
    const stvm_block *blocks;
    size_t *name_lengths;
    buffer text;
    FILE *out;
} printer;

listing listing_new(const stvm_contents *contents) {
    return (listing){contents, {.memory_limit = ROW_MEMORY}, {.memory_limit = MARKER_MEMORY}};
}

void listing_free(listing *lines) {
    sorter_free(&lines->rows);
    sorter_free(&lines->markers);
}

static bool take_row(void *user, const int32_t start[3], const scene_cell *cells, size_t count,
                     stvm_error *error) {
    listing *lines = user;
    size_t first = 0;
    while (first < count && !cells[first])
        first++;
    while (count > first && !cells[count - 1])
        count--;
    return sorter_add(&lines->rows, (int32_t[]){start[0] + (int32_t)first, start[1], start[2]},
                      cells + first, (count - first) * sizeof *cells, error);
}

/* The record is the kind and the data, each with its NUL. */
static bool take_marker(void *user, const stvm_marker *marker, stvm_error *error) {
    listing *lines = user;
    json_object *data = marker_data_json(marker);
    buffer record = {0};
    buffer_append(&record, marker->kind, strlen(marker->kind) + 1);
    buffer_text(&record, json_line(data));
    bool added =
        sorter_add(&lines->markers, marker->position, record.items, record.count + 1, error);
    free(record.items);
    json_object_put(data);
    return added;
}

cell_sink listing_sink(listing *lines) {
    return (cell_sink){lines, take_row, take_marker};
}

/* With a space after it. printf would take most of the time of a large listing. */
static char *put_number(char *out, int32_t number) {
    uint32_t size = number < 0 ? -(uint32_t)number : (uint32_t)number;
    *out = '-';
    out += (number < 0) + 1;
    for (uint32_t rest = size; rest >= 10; rest /= 10)
        out++;
    char *digit = out;
    do
        *--digit = (char)('0' + size % 10);
    while (size /= 10);
    *out = ' ';
    return out + 1;
}

static bool flush_text(printer *p) {
    if (p->text.count)
        fwrite(p->text.items, 1, p->text.count, p->out);
    p->text.count = 0;
    return !ferror(p->out);
}

static bool print_row(void *user, const sorted_record *row) {
    printer *p = user;
    char place[PLACE_SIZE] = {0};
    size_t place_length = put_number(put_number(place, row->at[1]), row->at[2]) - place;
    const scene_cell *cells = (const scene_cell *)row->bytes;
    for (uint32_t i = 0; i < row->size / sizeof *cells; i++) {
        if (!cells[i])
            continue;
        size_t name_length = p->name_lengths[cells[i] - 1];
        char *next = put_number(p->text.items + p->text.count, row->at[0] + (int32_t)i);
        memcpy(next, place, sizeof place);
        next += place_length;
        memcpy(next, p->blocks[cells[i] - 1].name, name_length);
        next[name_length] = '\n';
        p->text.count = next + name_length + 1 - p->text.items;
        if (p->text.count >= WRITE_SIZE && !flush_text(p))
            return false;
    }
    return true;
}

static bool is_one_word(const char *text) {
    for (const char *c = text; *c; c++)
        if ((unsigned char)*c <= ' ' || *c == '"')
            return false;
    return *text;
}

static bool print_marker(void *user, const sorted_record *marker) {
    FILE *out = user;
    const char *kind = marker->bytes, *data = kind + strlen(kind) + 1;
    json_object *quoted = is_one_word(kind) ? NULL : json_object_new_string(kind);
    fprintf(out, "mark %d %d %d %s %s\n", marker->at[0], marker->at[1], marker->at[2],
            quoted ? json_line(quoted) : kind, data);
    json_object_put(quoted);
    return !ferror(out);
}

bool listing_write(listing *lines, FILE *out, stvm_error *error) {
    uint32_t block_count = lines->contents->block_count;
    printer p = {lines->contents->blocks, must_calloc(block_count + 1, sizeof(size_t)), .out = out};
    size_t longest = 0;
    for (uint32_t i = 0; i < block_count; i++) {
        p.name_lengths[i] = strlen(p.blocks[i].name);
        longest = larger(longest, p.name_lengths[i]);
    }
    VECTOR_RESERVE(p.text, WRITE_SIZE + NUMBER_SIZE + PLACE_SIZE + longest + 1);
    bool sorted = sorter_drain(&lines->rows, print_row, &p, error) &&
                  (!flush_text(&p) || sorter_drain(&lines->markers, print_marker, out, error));
    free(p.text.items);
    free(p.name_lengths);
    return sorted;
}
