/* structvm.h as functions of plain numbers, for WebAssembly. Results go to JavaScript a value at a
 * time, in the order that src/results.ts reads them, so it depends on no struct's layout. */
#include <malloc.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "runtime/bytecode/checksum.h"
#include "runtime/bytecode/format.h"
#include "structvm.h"

#define IMPORT(name) __attribute__((import_module("host"), import_name(#name)))
#define EXPORT(name) __attribute__((export_name(#name)))

IMPORT(putNumber) void put(int32_t number);
IMPORT(putText) void put_text(const char *text);
IMPORT(blockId) double host_block_id(int32_t block); /* negative if there is none */
IMPORT(heights) stvm_columns_fn host_heights;
IMPORT(biomes) stvm_columns_fn host_biomes;
IMPORT(claimed) bool host_claimed(void *user, const stvm_box *box);
IMPORT(terrainId) uint32_t host_terrain_id(void *user, int32_t x, int32_t y, int32_t z);

/* JavaScript hands these two over as arrays of words. */
_Static_assert(sizeof(stvm_box) == 24 && offsetof(stvm_box, max) == 12, "min, max");
_Static_assert(sizeof(stvm_argument) == 12 && offsetof(stvm_argument, text) == 4 &&
                   offsetof(stvm_argument, number) == 8,
               "name, text, number");

/* ---- Memory ---- */

static size_t bytes_in_use;

EXPORT(resize) void *resize(void *user, void *memory, size_t size) {
    (void)user;
    size_t before = malloc_usable_size(memory);
    void *resized = NULL;
    if (!size)
        free(memory);
    else if (!(resized = realloc(memory, size)))
        return NULL;
    bytes_in_use += malloc_usable_size(resized) - before;
    return resized;
}

EXPORT(bytesInUse) size_t count_bytes_in_use(void) {
    return bytes_in_use;
}

/* ---- Results ---- */

static void put_cell(const int32_t at[3]) {
    for (int axis = 0; axis < 3; axis++)
        put(at[axis]);
}

static void put_box(const stvm_box *box) {
    put_cell(box->min);
    put_cell(box->max);
}

#define PUT_LIST(items, count, put_item)                                                           \
    do {                                                                                           \
        put(count);                                                                                \
        for (uint32_t i = 0; i < (count); i++)                                                     \
            put_item(&(items)[i]);                                                                 \
    } while (0)

static void put_name(const char *const *name) {
    put_text(*name);
}

static void put_block(const stvm_block *block) {
    put_text(block->name);
    put_text(block->portable);
    put_text(block->shape);
    put(block->color);
    put(block->solid);
    put(block->attaches);
}

static void put_structure(const stvm_structure *structure) {
    put_text(structure->name);
    put(structure->spacing);
    put(structure->separation);
    put(structure->chance);
    put(structure->priority);
    put(structure->reach);
    put(structure->overlap);
}

static void put_field(const stvm_field *field) {
    put_text(field->key);
    put(field->type);
    if (field->type == STVM_FIELD_TEXT)
        put_text(field->text);
    else
        put(field->number);
}

static void put_zone(const stvm_zone *zone) {
    put_text(zone->name);
    PUT_LIST(zone->tags, zone->tag_count, put_name);
    put_box(&zone->bounds);
}

static void put_connector(const stvm_connector *connector) {
    put(connector->side);
    put_box(&connector->bounds);
    put(connector->state);
    put(connector->to);
    put_text(connector->type);
}

static void put_room(const stvm_room *room) {
    put_text(room->piece);
    put_text(room->layout);
    put(room->cap);
    put(room->ground);
    put(room->mirrored);
    put(room->turn);
    put(room->depth);
    put(room->parent);
    put_box(&room->bounds);
    PUT_LIST(room->connectors, room->connector_count, put_connector);
}

static void put_slot(const stvm_slot *slot) {
    put_text(slot->name);
    put_text(slot->piece);
    put_cell(slot->position);
}

static void put_rule(const stvm_rule *rule) {
    put(rule->cond);
    put_text(rule->text);
    put_text(rule->values);
    put(rule->passed);
}

static void put_site(void *user, const stvm_site *site) {
    (void)user;
    put(site->structure);
    put_cell(site->origin);
    put_box(&site->bounds);
}

/* A failure's message is the last value. */
static stvm_status explained(stvm_status status, const stvm_error *error) {
    if (status != STVM_OK)
        put_text(error->message);
    return status;
}

/* ---- Programs ---- */

typedef struct {
    char magic[4];
    uint16_t version, flags;
    uint32_t payload_size, checksum;
    uint8_t stored[];
} file_header;

_Static_assert(sizeof(file_header) == SBC_HEADER_BYTES, "the header of a .sbc file");

/* JavaScript inflates, as this build has no zlib. Gives the size that the file's payload must
 * inflate to, or -1 if it is for the loader to take or refuse as it is. */
EXPORT(inflatedSize) int32_t inflated_size(const file_header *file, size_t size) {
    bool sound = size >= sizeof *file && !memcmp(file->magic, SBC_MAGIC, sizeof file->magic) &&
                 file->version == SBC_VERSION && file->flags == SBC_COMPRESSED &&
                 file->payload_size <= SBC_MAX_PAYLOAD &&
                 file->checksum == sbc_checksum(file->stored, size - sizeof *file);
    return sound ? (int32_t)file->payload_size : -1;
}

EXPORT(load) stvm_status load(file_header *file, size_t size, bool inflated) {
    if (inflated) {
        file->flags = 0;
        file->checksum = sbc_checksum(file->stored, size - sizeof *file);
    }
    stvm_program *program;
    stvm_error error;
    stvm_status status = stvm_load(file, size, &(stvm_allocator){resize, NULL}, &program, &error);
    if (status != STVM_OK)
        return explained(status, &error);
    const stvm_contents *contents = stvm_program_contents(program);
    put((intptr_t)program);
    put_text(contents->target);
    put(contents->left_handed);
    PUT_LIST(contents->blocks, contents->block_count, put_block);
    PUT_LIST(contents->structures, contents->structure_count, put_structure);
    PUT_LIST(contents->biomes, contents->biome_count, put_name);
    return STVM_OK;
}

/* ---- Generators ---- */

static bool block_id(void *program, const stvm_block *block, uint32_t *id) {
    double given = host_block_id(block - stvm_program_contents(program)->blocks);
    *id = given < 0 ? 0 : (uint32_t)given;
    return given >= 0;
}

#define SET_IF_GIVEN(name)                                                                         \
    options.name = isnan(name) ? options.name : (__typeof__(options.name))(name)

EXPORT(newGenerator)
stvm_status new_generator(stvm_program *program, uint64_t seed, bool heights, bool biomes,
                          bool claimed, double sea_level, double min_y, double max_y,
                          double cache_bytes, double max_steps, double max_work,
                          double max_plan_bytes) {
    stvm_options options = stvm_default_options();
    options.seed = seed;
    options.user = program;
    options.block_id = block_id;
    options.heights = heights ? host_heights : NULL;
    options.biomes = biomes ? host_biomes : NULL;
    options.claimed = claimed ? host_claimed : NULL;
    SET_IF_GIVEN(sea_level);
    SET_IF_GIVEN(min_y);
    SET_IF_GIVEN(max_y);
    SET_IF_GIVEN(cache_bytes);
    SET_IF_GIVEN(max_steps);
    SET_IF_GIVEN(max_work);
    SET_IF_GIVEN(max_plan_bytes);
    stvm_generator *generator;
    stvm_error error;
    stvm_status status = stvm_generator_new(program, &options, &generator, &error);
    put((intptr_t)generator);
    return explained(status, &error);
}

/* ---- Drawing ---- */

enum {
    MARKER,
    ZONE,
    TOUCHED
};

static void on_marker(void *user, const stvm_marker *marker) {
    (void)user;
    put(MARKER);
    put_text(marker->kind);
    put_text(marker->structure);
    put_cell(marker->position);
    put(marker->facing);
    put(marker->seed);
    put(marker->on_block);
    PUT_LIST(marker->fields, marker->field_count, put_field);
}

static void on_zone(void *user, const stvm_zone *zone) {
    (void)user;
    put(ZONE);
    put_zone(zone);
}

/* Draws the instance, or with NULL the world's. STVM_NOT_FOUND if that touches nothing. */
static stvm_status draw_chunk(stvm_generator *generator, stvm_instance *instance,
                              const stvm_chunk *chunk) {
    stvm_box touched;
    stvm_status status = instance ? stvm_instance_draw(instance, chunk, &touched)
                                  : stvm_generate(generator, chunk, &touched);
    if (status != STVM_OK)
        return status;
    if (touched.min[0] > touched.max[0] || touched.min[1] > touched.max[1] ||
        touched.min[2] > touched.max[2])
        return STVM_NOT_FOUND;
    put(TOUCHED);
    put_box(&touched);
    return STVM_OK;
}

EXPORT(probe)
stvm_status probe(stvm_generator *generator, stvm_instance *instance, int32_t x, int32_t y,
                  int32_t z, int32_t width, int32_t height, int32_t depth) {
    stvm_chunk chunk = stvm_chunk_at(x, y, z, width, height, depth, NULL, 0);
    return draw_chunk(generator, instance, &chunk);
}

EXPORT(draw)
stvm_status draw(stvm_generator *generator, stvm_instance *instance, int32_t x, int32_t y,
                 int32_t z, int32_t width, int32_t height, int32_t depth, void *cells, int id_bits,
                 int32_t stride_x, int32_t stride_y, int32_t stride_z, bool markers, bool zones,
                 bool overlay, uint32_t blank_id) {
    stvm_chunk chunk = stvm_chunk_at(x, y, z, width, height, depth, cells, id_bits);
    chunk.stride[0] = stride_x;
    chunk.stride[1] = stride_y;
    chunk.stride[2] = stride_z;
    chunk.on_marker = markers ? on_marker : NULL;
    chunk.on_zone = zones ? on_zone : NULL;
    chunk.terrain_id = overlay ? host_terrain_id : NULL;
    chunk.blank_id = blank_id;
    return draw_chunk(generator, instance, &chunk);
}

/* ---- Single instances, and searching ---- */

/* The slots follow the arguments. */
EXPORT(plan)
stvm_status plan(stvm_generator *generator, int32_t structure, int32_t x, int32_t z, bool natural,
                 bool has_y, int32_t y, const stvm_argument *arguments, uint32_t argument_count,
                 uint32_t slot_count) {
    stvm_request request = {.structure = structure,
                            .x = x,
                            .z = z,
                            .natural = natural,
                            .has_y = has_y,
                            .y = y,
                            .arguments = arguments,
                            .argument_count = argument_count,
                            .slots = arguments + argument_count,
                            .slot_count = slot_count};
    stvm_instance *instance;
    stvm_error error;
    stvm_status status = stvm_plan(generator, &request, &instance, &error);
    put((intptr_t)instance);
    return explained(status, &error);
}

EXPORT(report) stvm_status put_report(const stvm_instance *instance) {
    const stvm_report *report = stvm_instance_report(instance);
    put_text(report->structure);
    put(report->placed);
    put_text(report->reason);
    put_cell(report->origin);
    put(report->turn);
    put(report->mirrored);
    put_box(&report->bounds);
    put_box(&report->extent);
    PUT_LIST(report->rules, report->rule_count, put_rule);
    PUT_LIST(report->rooms, report->room_count, put_room);
    PUT_LIST(report->slots, report->slot_count, put_slot);
    PUT_LIST(report->zones, report->zone_count, put_zone);
    return STVM_OK;
}

EXPORT(locate)
stvm_status locate(stvm_generator *generator, int32_t structure, int32_t x, int32_t z,
                   int32_t radius) {
    stvm_site site;
    stvm_status status = stvm_locate(generator, structure, x, z, radius, &site);
    if (status == STVM_OK)
        put_site(NULL, &site);
    return status;
}

EXPORT(sitesIn)
stvm_status sites_in(stvm_generator *generator, int32_t x, int32_t y, int32_t z, int32_t width,
                     int32_t height, int32_t depth) {
    stvm_box box = stvm_chunk_at(x, y, z, width, height, depth, NULL, 0).box;
    return stvm_sites_in(generator, &box, put_site, NULL);
}
