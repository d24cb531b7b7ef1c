/* Markers wait until their chunk is drawn, then go to the engine. */
#include <string.h>

#include "runtime/draw/chunk.h"

void queue_mark(chunk_job *job, const plan *of, const operation *mark) {
    stvm_generator *generator = job->generator;
    const int32_t *data = of->data.items + mark->data, *at = mark->box.min;
    uint32_t count = (uint32_t)data[1];
    pending_marker pending = {.structure = of->structure,
                              .marker = mark->index,
                              .position = {at[0], at[1], at[2]},
                              .transform = mark->transform,
                              .seed = (uint32_t)data[0],
                              .values = generator->marker_values.count};
    if (!job->chunk->on_marker ||
        !ARRAY_ROOM(&generator->memory, generator->marker_values, count + 1) ||
        !ARRAY_PUSH(&generator->memory, generator->markers, pending))
        return;
    memcpy(generator->marker_values.items + pending.values, data + 1, (count + 1) * sizeof *data);
    generator->marker_values.count += count + 1;
}

void queue_block_marker(chunk_job *job, const plan *of, int32_t material, int32_t x, int32_t y,
                        int32_t z) {
    stvm_generator *generator = job->generator;
    pending_marker pending = {.structure = of->structure,
                              .marker = generator->program->materials[material].marker,
                              .position = {x, y, z},
                              .seed = hash_pair(of->seed, cell_key(x, y, z)),
                              .on_block = true,
                              .block_id = generator->ids[material]};
    if (job->chunk->on_marker)
        (void)ARRAY_PUSH(&generator->memory, generator->markers, pending);
}

static void fill_fields(const stvm_generator *generator, const pending_marker *pending,
                        stvm_field *fields, stvm_marker *marker) {
    static const char *const side_names[] = {"north", "east", "south", "west", "up", "down", ""};
    const stvm_program *program = generator->program;
    const sbc_field *stored = program->fields + program->markers[pending->marker].fields.first;
    const int32_t *values =
        pending->on_block ? NULL : generator->marker_values.items + pending->values;
    int32_t taken = 0;
    for (uint32_t i = 0; i < marker->field_count; i++) {
        int32_t value = stored[i].value;
        if (stored[i].computed && values && taken < values[0])
            value = values[++taken];
        fields[i] = (stvm_field){program->strings[stored[i].key], STVM_FIELD_TEXT, 0, ""};
        if (stored[i].type == SBC_FIELD_SIDE) {
            bool known = value >= 0 && value < STVM_NO_SIDE;
            marker->facing = known ? transform_side(pending->transform, value) : STVM_NO_SIDE;
            fields[i].text = side_names[marker->facing];
        } else if (stored[i].type == STVM_FIELD_TEXT) {
            fields[i].text = string_or_empty(program, value);
        } else {
            fields[i].type = stored[i].type;
            fields[i].number = value;
        }
    }
}

static void deliver(chunk_job *job, const pending_marker *pending) {
    stvm_generator *generator = job->generator;
    const stvm_program *program = generator->program;
    const int32_t *at = pending->position;
    /* An instance drawn later may have overwritten its block. */
    if (pending->on_block &&
        canvas_get(&job->on, canvas_offset(&job->on, at[0], at[1], at[2])) != pending->block_id)
        return;
    const sbc_marker *row = &program->markers[pending->marker];
    stvm_field *fields = SCRATCH(&generator->memory, stvm_field, row->fields.count);
    if (!fields)
        return;
    stvm_marker marker = {.kind = program->strings[row->kind],
                          .structure = program->contents.structures[pending->structure].name,
                          .position = {at[0], at[1], at[2]},
                          .facing = STVM_NO_SIDE,
                          .seed = pending->seed,
                          .on_block = pending->on_block,
                          .fields = fields,
                          .field_count = (uint32_t)row->fields.count};
    fill_fields(generator, pending, fields, &marker);
    job->chunk->on_marker(job->chunk->user, &marker);
}

void deliver_markers(chunk_job *job) {
    stvm_generator *generator = job->generator;
    scratch_mark mark = generator->memory.top;
    /* After a failure the engine will draw the chunk again, and must not get them twice. */
    for (uint32_t i = 0; i < generator->markers.count && !generator->memory.exhausted; i++) {
        deliver(job, &generator->markers.items[i]);
        generator->memory.top = mark;
    }
    generator->markers.count = 0;
    generator->marker_values.count = 0;
}

stvm_zone zone_of(const stvm_program *program, const operation *zone) {
    const sbc_zone *row = &program->zones[zone->index];
    return (stvm_zone){program->strings[row->name], program->tag_names + row->tags.first,
                       (uint32_t)row->tags.count, zone->box};
}
