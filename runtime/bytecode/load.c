/* Reads a .sbc file into tables, checking every index and list against the schema on the way. */
#include <string.h>
#ifndef STVM_NO_ZLIB
#include <zlib.h>
#endif

#include "runtime/bytecode/checksum.h"
#include "runtime/bytecode/program.h"

enum {
    DEFLATE_BEST_RATIO = 1032
};

typedef struct {
    const uint8_t *at, *end;
    bool bad;
} reader;

static uint32_t little_endian(const uint8_t *bytes, int size) {
    uint32_t value = 0;
    while (size--)
        value = value << 8 | bytes[size];
    return value;
}

/* A zigzag varint. */
static int32_t read_number(reader *in) {
    uint32_t value = 0;
    for (int shift = 0; shift < 35 && in->at < in->end; shift += 7) {
        uint8_t byte = *in->at++;
        value |= (uint32_t)(byte & 127) << shift;
        if (byte < 128)
            return (int32_t)(value >> 1 ^ -(value & 1));
    }
    in->bad = true;
    return 0;
}

static int32_t read_within(reader *in, int32_t low, int64_t high) {
    int32_t value = read_number(in);
    if (value >= low && value <= high)
        return value;
    in->bad = true;
    return 0;
}

static const uint8_t *read_blob(reader *in, int32_t *size) {
    *size = read_within(in, 0, INT32_MAX);
    if (*size > in->end - in->at) {
        in->bad = true;
        *size = 0;
    }
    in->at += *size;
    return in->at - *size;
}

static stvm_status damaged(stvm_error *error, const char *what) {
    return set_error(error, STVM_ERROR_BYTECODE, "the bytecode is damaged: %s", what);
}

#ifndef STVM_NO_ZLIB
static void *zlib_allocate(void *memory, unsigned count, unsigned size) {
    return heap_resize(memory, NULL, (uint64_t)count * size);
}

static void zlib_release(void *memory, void *block) {
    heap_release(memory, block);
}

static stvm_status inflate_payload(heap *memory, const uint8_t *stored, size_t stored_size,
                                   uint8_t *payload, uint32_t size, stvm_error *error) {
    z_stream stream = {.next_in = (uint8_t *)stored,
                       .avail_in = (unsigned)stored_size,
                       .next_out = payload,
                       .avail_out = size,
                       .zalloc = zlib_allocate,
                       .zfree = zlib_release,
                       .opaque = memory};
    if (inflateInit(&stream) != Z_OK)
        return memory_error(error);
    bool whole =
        inflate(&stream, Z_FINISH) == Z_STREAM_END && !stream.avail_out && !stream.avail_in;
    inflateEnd(&stream);
    return whole ? STVM_OK : damaged(error, "it does not inflate to its stated size");
}
#else
static stvm_status inflate_payload(heap *memory, const uint8_t *stored, size_t stored_size,
                                   uint8_t *payload, uint32_t size, stvm_error *error) {
    (void)memory, (void)stored, (void)stored_size, (void)payload, (void)size;
    return set_error(error, STVM_ERROR_BYTECODE,
                     "this runtime was built without zlib: compile with --no-compress");
}
#endif

static stvm_status read_payload(stvm_program *program, heap *memory, const uint8_t *file,
                                size_t file_size, reader *in, stvm_error *error) {
    if (file_size < 4 || memcmp(file, SBC_MAGIC, 4) != 0)
        return set_error(error, STVM_ERROR_BYTECODE, "this is not a .sbc file");
    if (file_size < SBC_HEADER_BYTES)
        return damaged(error, "it is cut short");
    uint32_t version = little_endian(file + 4, 2), flags = little_endian(file + 6, 2);
    if (version != SBC_VERSION)
        return set_error(error, STVM_ERROR_BYTECODE,
                         "the bytecode has format version %u, and this runtime reads version %d",
                         (unsigned)version, SBC_VERSION);
    const uint8_t *stored = file + SBC_HEADER_BYTES;
    size_t stored_size = file_size - SBC_HEADER_BYTES;
    uint32_t size = little_endian(file + 8, 4);
    if (size > SBC_MAX_PAYLOAD || stored_size > 2 * (size_t)SBC_MAX_PAYLOAD)
        return set_error(error, STVM_ERROR_BYTECODE, "the bytecode is past the limit of %d MB",
                         SBC_MAX_PAYLOAD >> 20);
    if (sbc_checksum(stored, stored_size) != little_endian(file + 12, 4))
        return damaged(error, "the checksum is wrong, so it is cut short or altered");
    if (flags > SBC_COMPRESSED ||
        (flags ? size / DEFLATE_BEST_RATIO > stored_size : size != stored_size))
        return damaged(error, "the header is wrong");
    program->payload = heap_resize(memory, NULL, size);
    if (!program->payload)
        return memory_error(error);
    *in = (reader){program->payload, program->payload + size, false};
    if (flags)
        return inflate_payload(memory, stored, stored_size, program->payload, size, error);
    memcpy(program->payload, stored, size);
    return STVM_OK;
}

static int32_t *read_rows(const stvm_program *program, reader *in, sbc_table table, int32_t *out) {
    const sbc_schema *schema = sbc_schema_of(table);
    int32_t listed[sizeof schema->columns / sizeof *schema->columns] = {0};
    for (int32_t row = 0; row < program->counts[table] && !in->bad; row++) {
        for (int i = 0; i < schema->column_count; i++) {
            sbc_column column = schema->columns[i];
            if (column.kind == SBC_IS_NUMBER || column.kind == SBC_IS_AMOUNT)
                *out++ = read_number(in);
            if (column.kind == SBC_IS_NUMBER)
                continue;
            int32_t count = program->counts[column.table];
            if (column.kind == SBC_IS_LIST) {
                *out++ = listed[i];
                *out = read_within(in, 0, count - listed[i]);
                listed[i] += *out++;
            } else {
                *out++ = read_within(in, column.kind == SBC_IS_INDEX ? 0 : -1, count - 1);
            }
        }
    }
    return out;
}

static bool read_tables(stvm_program *program, heap *memory, reader *in) {
    uint64_t words = 0, least_bytes = 0;
    for (int table = 0; table < SBC_TABLE_COUNT; table++) {
        const sbc_schema *schema = sbc_schema_of(table);
        program->counts[table] = read_within(in, 0, INT32_MAX);
        words += (uint64_t)program->counts[table] * schema->words;
        least_bytes += (uint64_t)program->counts[table] * schema->column_count;
    }
    if (in->bad || least_bytes > (uint64_t)(in->end - in->at))
        return false;
    int32_t *out = program->rows = heap_resize(memory, NULL, words * sizeof *out);
    for (int table = 0; out && table < SBC_TABLE_COUNT; table++) {
        program->tables[table] = out;
        out = read_rows(program, in, table, out);
    }
    return out && !in->bad && in->at == in->end;
}

static void *carve(char **from, int32_t count, size_t size) {
    void *part = *from;
    *from += (size_t)count * size;
    return part;
}

static void list_contents(stvm_program *program, stvm_block *blocks, stvm_structure *structures,
                          const char **biomes) {
    const char **strings = program->strings;
    for (int32_t i = 0; i < ROW_COUNT(program, tags); i++)
        program->tag_names[i] = strings[program->tags[i].name];
    for (int32_t i = 0; i < ROW_COUNT(program, blocks); i++) {
        const sbc_block *row = &program->blocks[i];
        blocks[i] = (stvm_block){strings[row->name],   strings[row->portable], strings[row->shape],
                                 (uint32_t)row->color, row->solid != 0,        row->attaches != 0};
    }
    for (int32_t i = 0; i < ROW_COUNT(program, structures); i++) {
        const sbc_structure *row = &program->structures[i];
        structures[i] =
            (stvm_structure){strings[row->name], row->spacing, row->separation,  row->chance,
                             row->priority,      row->reach,   row->overlap != 0};
    }
    uint32_t biome_count = 0;
    for (int32_t i = 0; i < ROW_COUNT(program, biomes); i++) {
        if (program->biomes[i].native)
            biomes[biome_count++] = strings[program->biomes[i].name];
    }
    program->contents = (stvm_contents){strings[program->program->target],
                                        program->program->left_handed != 0,
                                        blocks,
                                        (uint32_t)ROW_COUNT(program, blocks),
                                        structures,
                                        (uint32_t)ROW_COUNT(program, structures),
                                        biomes,
                                        biome_count};
}

static void gather_traits(stvm_program *program) {
    for (int32_t i = 0; i < ROW_COUNT(program, materials); i++) {
        const sbc_material *row = &program->materials[i];
        program->material_traits[i] =
            (uint16_t)((row->flags & SBC_MATERIAL_FLAGS) | (row->over >= 0 ? TRAIT_OVER : 0) |
                       (row->marker >= 0 ? TRAIT_MARKED : 0));
    }
    for (int32_t i = 0; i < ROW_COUNT(program, paints); i++) {
        sbc_list arms = program->paints[i].arms;
        for (int32_t arm = arms.first; arm < arms.first + arms.count; arm++)
            program->paint_traits[i] |= program->material_traits[program->arms[arm].material];
    }
    for (int32_t i = 0; i < ROW_COUNT(program, stamps); i++) {
        sbc_list legend = program->stamps[i].legend;
        for (int32_t entry = legend.first; entry < legend.first + legend.count; entry++)
            program->stamp_traits[i] |= program->paint_traits[program->legends[entry].paint];
    }
}

static bool derive(stvm_program *program, heap *memory, const char *text) {
    int32_t pointers =
        ROW_COUNT(program, strings) + ROW_COUNT(program, tags) + ROW_COUNT(program, biomes);
    int32_t traits =
        ROW_COUNT(program, materials) + ROW_COUNT(program, paints) + ROW_COUNT(program, stamps);
    char *from = program->derived = heap_zeroed(
        memory, (uint64_t)pointers * sizeof(char *) + (uint64_t)traits * sizeof(uint16_t) +
                    (uint64_t)ROW_COUNT(program, blocks) * sizeof(stvm_block) +
                    (uint64_t)ROW_COUNT(program, structures) * sizeof(stvm_structure));
    if (!from)
        return false;
    program->strings = carve(&from, ROW_COUNT(program, strings), sizeof(char *));
    program->tag_names = carve(&from, ROW_COUNT(program, tags), sizeof(char *));
    const char **biomes = carve(&from, ROW_COUNT(program, biomes), sizeof(char *));
    stvm_block *blocks = carve(&from, ROW_COUNT(program, blocks), sizeof *blocks);
    stvm_structure *structures = carve(&from, ROW_COUNT(program, structures), sizeof *structures);
    program->material_traits = carve(&from, ROW_COUNT(program, materials), sizeof(uint16_t));
    program->paint_traits = carve(&from, ROW_COUNT(program, paints), sizeof(uint16_t));
    program->stamp_traits = carve(&from, ROW_COUNT(program, stamps), sizeof(uint16_t));
    for (int32_t i = 0; i < ROW_COUNT(program, strings); i++, text += strlen(text) + 1)
        program->strings[i] = text;
    list_contents(program, blocks, structures, biomes);
    gather_traits(program);
    return true;
}

static stvm_status read_program(stvm_program *program, heap *memory, const uint8_t *file,
                                size_t size, stvm_error *error) {
    reader in = {0};
    stvm_status status = read_payload(program, memory, file, size, &in, error);
    if (status != STVM_OK)
        return status;
    int32_t text_size;
    const char *text = (const char *)read_blob(&in, &text_size);
    for (int32_t i = 0; i < text_size; i++)
        ROW_COUNT(program, strings) += !text[i];
    program->bytes = read_blob(&in, &ROW_COUNT(program, bytes));
    if (!read_tables(program, memory, &in) || ROW_COUNT(program, program) != 1)
        return damaged(error, "a count or an index is out of range");
    if (!derive(program, memory, text))
        return memory_error(error);
    const char *fault = verify_program(program, memory);
    return fault ? damaged(error, fault) : STVM_OK;
}

stvm_status stvm_load(const void *bytes, size_t size, const stvm_allocator *allocator,
                      stvm_program **program, stvm_error *error) {
    heap memory = heap_using(allocator);
    *program = heap_zeroed(&memory, sizeof **program);
    if (!*program)
        return memory_error(error);
    (*program)->allocator = memory.allocator;
    stvm_status status = read_program(*program, &memory, bytes, size, error);
    if (memory.exhausted)
        status = memory_error(error);
    if (status != STVM_OK) {
        stvm_unload(*program);
        *program = NULL;
    }
    return status;
}

void stvm_unload(stvm_program *program) {
    if (!program)
        return;
    heap memory = heap_using(&program->allocator);
    heap_release(&memory, program->payload);
    heap_release(&memory, program->rows);
    heap_release(&memory, program->derived);
    heap_release(&memory, program);
}

const stvm_contents *stvm_program_contents(const stvm_program *program) {
    return &program->contents;
}

int32_t stvm_find_structure(const stvm_program *program, const char *name) {
    for (int32_t i = 0; i < ROW_COUNT(program, structures); i++) {
        if (!strcmp(program->contents.structures[i].name, name))
            return i;
    }
    return -1;
}

int32_t stvm_biome_id(const stvm_program *program, const char *name) {
    for (int32_t i = 0; i < ROW_COUNT(program, biomes); i++) {
        if (!strcmp(program->strings[program->biomes[i].name], name))
            return program->biomes[i].value;
    }
    return STVM_OTHER_BIOME;
}
