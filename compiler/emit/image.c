/* Fills tables and writes them as a .sbc file. */
#include "compiler/emit/image.h"

#include <stdlib.h>
#include <string.h>

#include "runtime/bytecode/checksum.h"

enum {
    /* Above this many bytes, the best compression takes too long for what it saves. */
    THOROUGH_BYTES = 256 * 1024
};

void image_free(image *out) {
    for (int table = 0; table < SBC_TABLE_COUNT; table++)
        free(out->tables[table].items);
    free(out->strings.items);
    free(out->bytes.items);
    map_free(&out->string_numbers);
    map_free(&out->shared_rows);
}

int32_t image_string(image *out, const char *text) {
    size_t length = strlen(text);
    map_entry *entry = map_put(&out->string_numbers, text, length);
    if (!entry->number) {
        entry->number = out->string_numbers.count;
        buffer_append(&out->strings, text, length + 1);
    }
    return (int32_t)entry->number - 1;
}

int32_t image_count(const image *out, sbc_table table) {
    return (int32_t)(out->tables[table].count / sbc_schema_of(table)->words);
}

sbc_list image_add(image *out, sbc_table table, const void *rows, size_t count) {
    sbc_list added = {image_count(out, table), (int32_t)count};
    word_list *words = &out->tables[table];
    size_t size = count * sbc_schema_of(table)->words;
    VECTOR_RESERVE(*words, words->count + size);
    if (size)
        memcpy(words->items + words->count, rows, size * sizeof(int32_t));
    words->count += size;
    return added;
}

void *image_row(image *out, sbc_table table, int32_t index) {
    return out->tables[table].items + (size_t)index * sbc_schema_of(table)->words;
}

int32_t image_share(image *out, sbc_table table, const void *row, const void *items) {
    const sbc_schema *schema = sbc_schema_of(table);
    const int32_t *words = row;
    sbc_column last = schema->columns[schema->column_count - 1];
    size_t count = last.kind == SBC_IS_LIST ? (size_t)words[schema->words - 1] : 0;
    bool in_bytes = last.table == SBC_TABLE_bytes;
    buffer key = {0};
    buffer_append(&key, &table, sizeof table);
    buffer_append(&key, row, schema->words * sizeof *words);
    if (count)
        buffer_append(&key, items,
                      in_bytes ? count : count * sbc_schema_of(last.table)->words * sizeof *words);
    map_entry *entry = map_put(&out->shared_rows, key.items, key.count);
    free(key.items);
    if (!entry->number) {
        int32_t index = image_add(out, table, row, 1).first;
        entry->number = (size_t)index + 1;
        if (in_bytes)
            buffer_append(&out->bytes, items, count);
        else if (last.kind == SBC_IS_LIST)
            ((int32_t *)image_row(out, table, index))[schema->words - 2] =
                image_add(out, last.table, items, count).first;
    }
    return (int32_t)entry->number - 1;
}

static void write_number(buffer *out, int32_t number) {
    uint32_t rest = (uint32_t)number << 1 ^ (uint32_t)(number >> 31);
    VECTOR_RESERVE(*out, out->count + 5);
    for (; rest > 127; rest >>= 7)
        out->items[out->count++] = (char)(rest | 128);
    out->items[out->count++] = (char)rest;
}

static void write_rows(buffer *out, const word_list *words, const sbc_schema *schema) {
    for (size_t at = 0; at < words->count;) {
        for (int i = 0; i < schema->column_count; i++) {
            int kind = schema->columns[i].kind;
            if (kind == SBC_IS_AMOUNT)
                write_number(out, words->items[at]);
            at += kind == SBC_IS_AMOUNT || kind == SBC_IS_LIST; /* lists follow one another */
            write_number(out, words->items[at++]);
        }
    }
}

static void write_little_endian(buffer *out, size_t value, int size) {
    for (int i = 0; i < size; i++)
        buffer_append(out, &(unsigned char){(unsigned char)(value >> 8 * i)}, 1);
}

static buffer deflated(const buffer *payload) {
    uLongf size = compressBound(payload->count);
    buffer out = {must_realloc(NULL, size, 1), 0, size};
    if (compress2((Bytef *)out.items, &size, (const Bytef *)payload->items, payload->count,
                  payload->count > THOROUGH_BYTES ? 4 : Z_BEST_COMPRESSION) != Z_OK)
        out_of_memory(); /* with room enough, zlib fails only for memory */
    out.count = size;
    return out;
}

bool image_write(const image *in, bool compressed, buffer *file) {
    buffer payload = {0};
    const buffer *blobs[] = {&in->strings, &in->bytes};
    for (size_t i = 0; i < COUNT_OF(blobs); i++) {
        write_number(&payload, (int32_t)blobs[i]->count);
        buffer_append(&payload, blobs[i]->items, blobs[i]->count);
    }
    for (int table = 0; table < SBC_TABLE_COUNT; table++)
        write_number(&payload, image_count(in, table));
    for (int table = 0; table < SBC_TABLE_COUNT; table++)
        write_rows(&payload, &in->tables[table], sbc_schema_of(table));
    bool fits = payload.count <= SBC_MAX_PAYLOAD;
    if (fits) {
        buffer stored = compressed ? deflated(&payload) : payload;
        buffer_text(file, SBC_MAGIC);
        write_little_endian(file, SBC_VERSION, 2);
        write_little_endian(file, compressed ? SBC_COMPRESSED : 0, 2);
        write_little_endian(file, payload.count, 4);
        write_little_endian(file, sbc_checksum((const uint8_t *)stored.items, stored.count), 4);
        buffer_append(file, stored.items, stored.count);
        if (compressed)
            free(stored.items);
    }
    free(payload.items);
    return fits;
}
