/* One instance on request, with a report of how it was planned. */
#include <stdio.h>
#include <string.h>

#include "runtime/draw/chunk.h"
#include "runtime/draw/render.h"
#include "runtime/site/cache.h"

struct stvm_instance {
    stvm_generator *generator;
    plan *plan; /* NULL unless it is placed */
    trace notes;
    ARRAY(stvm_zone) zones;
    ARRAY(stvm_box) boxes;
    stvm_report report;
};

static stvm_status check_argument(const stvm_program *program, const sbc_structure *structure,
                                  const stvm_argument *given, stvm_error *error) {
    for (int32_t i = 0; i < structure->parameters.count; i++) {
        const sbc_parameter *parameter = &program->parameters[structure->parameters.first + i];
        if (strcmp(given->name, program->strings[parameter->name]) != 0)
            continue;
        if (!parameter->is_text != !given->text)
            return set_error(error, STVM_ERROR_ARGUMENT, "the parameter '%s' takes %s", given->name,
                             parameter->is_text ? "text" : "a number");
        if (given->text && string_number(program, given->text) < 0)
            return set_error(error, STVM_ERROR_ARGUMENT,
                             "the parameter '%s' takes only text that the program has: list it, as "
                             "in %s = (\"a\", \"b\")",
                             given->name, given->name);
        if (!given->text && (given->number < parameter->low || given->number > parameter->high))
            return set_error(error, STVM_ERROR_ARGUMENT, "the parameter '%s' takes %d..%d",
                             given->name, parameter->low, parameter->high);
        return STVM_OK;
    }
    return set_error(error, STVM_ERROR_ARGUMENT, "'%s' has no parameter '%s'",
                     program->strings[structure->name], given->name);
}

static stvm_status check_slot(const stvm_program *program, const stvm_argument *wish,
                              stvm_error *error) {
    bool named = false;
    for (int32_t i = 0; wish->text && i < ROW_COUNT(program, slots); i++) {
        const sbc_slot *slot = &program->slots[i];
        if (strcmp(wish->name, program->strings[slot->name]) != 0)
            continue;
        named = true;
        if (!strcmp(wish->text, "none"))
            return STVM_OK;
        for (int32_t k = slot->options.first; k < slot->options.first + slot->options.count; k++) {
            if (!strcmp(wish->text, program->strings[program->options[k].piece]))
                return STVM_OK;
        }
    }
    return named ? set_error(error, STVM_ERROR_ARGUMENT, "the slot '%s' has no option '%s'",
                             wish->name, wish->text)
                 : set_error(error, STVM_ERROR_ARGUMENT, "there is no slot '%s'", wish->name);
}

static stvm_status check_request(const stvm_program *program, const stvm_request *request,
                                 stvm_error *error) {
    if (request->structure < 0 || request->structure >= ROW_COUNT(program, structures))
        return set_error(error, STVM_ERROR_ARGUMENT, "there is no structure number %d",
                         request->structure);
    if (!column_is_in_world(request->x, request->z))
        return set_error(error, STVM_ERROR_ARGUMENT, "x and z must lie within %d of 0",
                         STVM_MAX_COORDINATE);
    stvm_status status = STVM_OK;
    for (uint32_t i = 0; i < request->argument_count && status == STVM_OK; i++)
        status = check_argument(program, &program->structures[request->structure],
                                &request->arguments[i], error);
    for (uint32_t i = 0; i < request->slot_count && status == STVM_OK; i++)
        status = check_slot(program, &request->slots[i], error);
    return status;
}

/* Finds the world's candidate; false, with the reason noted, if the cell has none. */
static bool find_natural(stvm_instance *instance, const stvm_request *request, candidate *out) {
    stvm_generator *generator = instance->generator;
    const sbc_structure *row = &generator->program->structures[request->structure];
    trace *notes = &instance->notes;
    bool exists = row->spacing && candidate_of_cell(generator, request->structure,
                                                    floor_divide(request->x, row->spacing),
                                                    floor_divide(request->z, row->spacing), out);
    if (row->spacing)
        trace_value(notes, "spacing = %d, chance = %g%%", row->spacing,
                    (double)row->chance / STVM_PERCENT);
    else
        trace_value(notes, "spacing = none");
    trace_rule(notes, &generator->memory, "its cell has a candidate", exists);
    if (!exists)
        snprintf(notes->reason, sizeof notes->reason, "%s",
                 row->spacing ? "chance leaves its cell empty" : "it is placed only on request");
    return exists;
}

static void measure(stvm_instance *instance) {
    stvm_generator *generator = instance->generator;
    instance_view view = {.generator = generator, .plan = instance->plan};
    stvm_report *report = &instance->report;
    for (uint32_t i = 0; i < view.plan->operations.count; i++) {
        const operation *op = &view.plan->operations.items[i];
        stvm_box box = true_box(&view, op, &op->box);
        if (op->kind != OP_ZONE && op->kind != OP_CANCELLED)
            box_join(&report->extent, &box);
        if (claims_space(op))
            box_join(&report->bounds, &box);
        if (op->kind == OP_ZONE)
            (void)ARRAY_PUSH(&generator->memory, instance->zones, zone_of(generator->program, op));
        if (is_geometry(op) && !box_is_empty(&box))
            (void)ARRAY_PUSH(&generator->memory, instance->boxes, box);
    }
    report->extent =
        box_with_y(report->extent, max32(report->extent.min[1], generator->options.min_y),
                   min32(report->extent.max[1], generator->options.max_y));
    report->plan_bytes = plan_bytes(view.plan);
}

/* A rule that failed says more than "no COND holds". */
static void name_failed_rule(trace *notes) {
    const stvm_rule *last = notes->rules.count ? &notes->rules.items[notes->rules.count - 1] : NULL;
    if (!last || !last->cond || strcmp(notes->reason, "no COND holds") != 0)
        return;
    const stvm_rule *rule = notes->rules.items;
    while (rule < last && rule->passed)
        rule++;
    snprintf(notes->reason, sizeof notes->reason,
             *rule->values ? "no COND holds: %s fails (%s)" : "no COND holds: %s fails%s",
             rule->text, rule->values);
}

static void write_report(stvm_instance *instance, const candidate *of) {
    trace *notes = &instance->notes;
    stvm_report *report = &instance->report;
    bool placed = instance->plan;
    name_failed_rule(notes);
    *report = (stvm_report){
        .structure = instance->generator->program->contents.structures[of->structure].name,
        .placed = placed,
        .reason = placed ? "" : notes->reason,
        .origin = {of->x, notes->y, of->z},
        .turn = 90 * (notes->transform & 3),
        .mirrored = notes->transform & MIRRORED,
        .bounds = no_box(),
        .extent = no_box(),
        .rules = notes->rules.items,
        .rule_count = notes->rules.count,
        .steps = notes->steps,
        .work = notes->work};
    if (!placed)
        return;
    measure(instance);
    for (uint32_t i = 0, first = 0; i < notes->rooms.count; i++) {
        stvm_room *room = &notes->rooms.items[i];
        room->connectors = room->connector_count ? notes->connectors.items + first : NULL;
        first += room->connector_count;
    }
    report->rooms = notes->rooms.items;
    report->room_count = notes->rooms.count;
    report->slots = notes->slots.items;
    report->slot_count = notes->slots.count;
    report->zones = instance->zones.items;
    report->zone_count = instance->zones.count;
    report->boxes = instance->boxes.items;
    report->box_count = instance->boxes.count;
}

stvm_status stvm_plan(stvm_generator *generator, const stvm_request *request,
                      stvm_instance **instance, stvm_error *error) {
    *instance = NULL;
    stvm_status status = check_request(generator->program, request, error);
    if (status != STVM_OK)
        return status;
    heap *memory = &generator->memory;
    memory->exhausted = false;
    stvm_instance *made = heap_zeroed(memory, sizeof *made);
    if (!made)
        return memory_error(error);
    made->generator = generator;
    candidate of = candidate_at(generator, request->structure, request->x, request->z);
    if (!request->natural || find_natural(made, request, &of))
        made->plan = plan_candidate(generator, &of, request, &made->notes, &made->notes.steps);
    if (made->plan && request->natural && !request->alone &&
        !keeps_its_ground(generator, &of, made->plan, &made->notes)) {
        plan_free(made->plan, memory);
        made->plan = NULL;
    }
    if (!memory->exhausted)
        write_report(made, &of);
    if (memory->exhausted) {
        stvm_instance_free(made);
        return memory_error(error);
    }
    *instance = made;
    return STVM_OK;
}

const stvm_report *stvm_instance_report(const stvm_instance *instance) {
    return &instance->report;
}

stvm_status stvm_instance_draw(stvm_instance *instance, const stvm_chunk *chunk,
                               stvm_box *touched) {
    chunk_job job;
    if (!chunk_begin(&job, instance->generator, chunk, touched))
        return STVM_ERROR_ARGUMENT;
    if (instance->plan)
        chunk_draw(&job, instance->plan, &job.box);
    return chunk_end(&job, touched);
}

void stvm_instance_free(stvm_instance *instance) {
    if (!instance)
        return;
    heap *memory = &instance->generator->memory;
    plan_free(instance->plan, memory);
    trace_free(&instance->notes, memory);
    heap_release(memory, instance->zones.items);
    heap_release(memory, instance->boxes.items);
    heap_release(memory, instance);
}
