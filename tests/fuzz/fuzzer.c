/* The checks that several fuzzers make. */
#include "tests/fuzz/fuzzer.h"

#include <string.h>

#include "runtime/base/geometry.h"

enum {
    SIDE = 16,
    STRUCTURES_TRIED = 3
};

void show_diagnostics(workspace *work) {
    char *text;
    size_t size;
    FILE *stream = open_memstream(&text, &size);
    print_diagnostics(work, stream);
    fclose(stream);
    REQUIRE(size && strlen(text) == size && !strchr(text, '\033'));
    free(text);
}

/* The sanitizers see to it that the text is there. */
static void read_text(const char *text) {
    REQUIRE(text && strlen(text) < SIZE_MAX);
}

static void heights(void *user, int32_t x0, int32_t z0, int32_t width, int32_t depth,
                    int32_t *out) {
    (void)user;
    for (int32_t z = z0; z < z0 + depth; z++)
        for (int32_t x = x0; x < x0 + width; x++)
            *out++ = 61 + (x >> 3 & 3) + (z >> 4 & 3);
}

static void read_marker(void *box, const stvm_marker *marker) {
    read_text(marker->kind);
    read_text(marker->structure);
    FOR_AXES (axis) {
        REQUIRE(marker->position[axis] >= ((stvm_box *)box)->min[axis]);
        REQUIRE(marker->position[axis] <= ((stvm_box *)box)->max[axis]);
    }
    REQUIRE(marker->facing <= STVM_NO_SIDE);
    int64_t owed = 0;
    for (uint32_t i = 0; i < marker->field_count; i++) {
        const stvm_field *field = &marker->fields[i];
        read_text(field->key);
        REQUIRE(field->type <= STVM_FIELD_RECORD);
        if (field->type == STVM_FIELD_TEXT)
            read_text(field->text);
        owed -= owed > 0;
        if (field->type >= STVM_FIELD_LIST) {
            REQUIRE(field->number >= 0);
            owed += field->number;
        }
    }
    REQUIRE(!owed);
}

static void read_zone(void *user, const stvm_zone *zone) {
    (void)user;
    read_text(zone->name);
    for (uint32_t i = 0; i < zone->tag_count; i++)
        read_text(zone->tags[i]);
}

static void read_site(void *program, const stvm_site *site) {
    REQUIRE((uint32_t)site->structure < stvm_program_contents(program)->structure_count);
}

static void read_report(const stvm_report *report) {
    read_text(report->reason);
    for (uint32_t i = 0; i < report->rule_count; i++) {
        read_text(report->rules[i].text);
        read_text(report->rules[i].values);
    }
    for (uint32_t i = 0; i < report->zone_count; i++)
        read_zone(NULL, &report->zones[i]);
    for (uint32_t i = 0; i < report->slot_count; i++)
        read_text(report->slots[i].name);
    for (uint32_t index = 0; index < report->room_count; index++) {
        const stvm_room *room = &report->rooms[index];
        read_text(room->piece);
        read_text(room->layout);
        REQUIRE(room->parent >= -1 && room->parent < (int32_t)report->room_count);
        for (uint32_t i = 0; i < room->connector_count; i++) {
            const stvm_connector *connector = &room->connectors[i];
            read_text(connector->type);
            REQUIRE(connector->side < STVM_NO_SIDE && connector->state <= STVM_OPEN);
            REQUIRE(connector->to >= -1 && connector->to < (int32_t)report->room_count);
        }
    }
}

/* Draws about a point: the instance or, if that is NULL, the world. */
static void draw_near(const stvm_program *program, stvm_generator *generator,
                      stvm_instance *instance, const int32_t *point) {
    static uint16_t cells[SIDE * SIDE * SIDE];
    memset(cells, 0, sizeof cells);
    int32_t y = abs(point[1]) < STVM_MAX_Y - SIDE ? point[1] : 0;
    stvm_chunk chunk =
        stvm_chunk_at(point[0] - 5, y - 5, point[2] - 5, SIDE, SIDE, SIDE, cells, 16);
    chunk.user = &chunk.box;
    chunk.on_marker = read_marker;
    chunk.on_zone = read_zone;
    stvm_status status = instance ? stvm_instance_draw(instance, &chunk, NULL)
                                  : stvm_generate(generator, &chunk, NULL);
    REQUIRE(status == STVM_OK);
    uint16_t highest = 0;
    for (size_t i = 0; i < COUNT_OF(cells); i++)
        highest = cells[i] > highest ? cells[i] : highest;
    REQUIRE(!highest || highest < stvm_program_contents(program)->block_count);
    if (!instance)
        REQUIRE(stvm_sites_in(generator, &chunk.box, read_site, (void *)program) == STVM_OK);
}

static void exercise_structure(const stvm_program *program, stvm_generator *generator,
                               int32_t index) {
    stvm_instance *instance;
    stvm_request request = {.structure = index, .x = 7, .z = -3};
    REQUIRE(stvm_plan(generator, &request, &instance, NULL) == STVM_OK);
    const stvm_report *report = stvm_instance_report(instance);
    read_report(report);
    if (report->placed) {
        draw_near(program, generator, instance, report->origin);
        if (report->box_count)
            draw_near(program, generator, instance, report->boxes[report->box_count - 1].min);
    }
    stvm_instance_free(instance);

    const stvm_structure *structure = &stvm_program_contents(program)->structures[index];
    stvm_site site;
    if (stvm_locate(generator, index, 0, 0, structure->spacing, &site) == STVM_OK)
        draw_near(program, generator, NULL, site.origin);
}

void exercise_program(const stvm_program *program, uint64_t seed) {
    stvm_options options = stvm_default_options();
    options.seed = seed;
    options.heights = heights;
    options.path = (stvm_path)(seed % 3);
    options.max_steps = 20000;
    options.max_work = 2000000;
    options.max_plan_bytes = options.cache_bytes = 1 << 20;
    stvm_generator *generator;
    if (stvm_generator_new(program, &options, &generator, NULL) != STVM_OK)
        return;
    uint32_t count = stvm_program_contents(program)->structure_count;
    for (uint32_t i = 0; i < count && i < STRUCTURES_TRIED; i++)
        exercise_structure(program, generator, (int32_t)((seed + i) % count));
    stvm_generator_free(generator);
}
