/* Finds candidates, tries their CONDs and runs their bodies. */
#include "runtime/vm/candidate.h"

#include <string.h>

#include "runtime/draw/fill.h"

enum {
    CHUNK_SIDE = 16
};

static uint64_t place_hash(const stvm_generator *generator, int32_t structure, uint64_t purpose,
                           int32_t x, int32_t z) {
    uint64_t salt = (uint32_t)generator->program->structures[structure].salt | purpose << 32;
    uint64_t world = mix64(generator->options.seed + 0x9e3779b97f4a7c15U);
    return mix64(mix64(world ^ salt) ^ ((uint64_t)(uint32_t)x << 32 | (uint32_t)z));
}

candidate candidate_at(const stvm_generator *generator, int32_t structure, int32_t x, int32_t z) {
    return (candidate){structure, x, z,
                       (uint32_t)(place_hash(generator, structure, 1, x, z) >> 32)};
}

bool candidate_of_cell(const stvm_generator *generator, int32_t structure, int32_t cell_x,
                       int32_t cell_z, candidate *out) {
    const sbc_structure *row = &generator->program->structures[structure];
    uint64_t hash = place_hash(generator, structure, 0, cell_x, cell_z);
    uint32_t columns = (uint32_t)(row->spacing - row->separation);
    *out = candidate_at(generator, structure,
                        cell_x * row->spacing + (int32_t)hash_below((uint32_t)hash, columns),
                        cell_z * row->spacing + (int32_t)hash_below(hash >> 32, columns));
    return hash_chance((uint32_t)(mix64(hash) >> 32), row->chance);
}

stvm_box cells_near(const sbc_structure *structure, const stvm_box *columns, int32_t distance) {
    stvm_box cells = cell_box(0, 0, 0);
    for (int axis = AXIS_X; axis <= AXIS_Z; axis += 2) {
        cells.min[axis] =
            floor_divide(columns->min[axis] - distance + structure->separation, structure->spacing);
        cells.max[axis] = floor_divide(columns->max[axis] + distance, structure->spacing);
    }
    return cells;
}

bool outranks(const stvm_program *program, const candidate *a, const candidate *b) {
    int32_t first = program->structures[a->structure].priority;
    int32_t second = program->structures[b->structure].priority;
    return first != second                ? first > second
           : a->seed != b->seed           ? a->seed > b->seed
           : a->structure != b->structure ? a->structure > b->structure
           : a->x != b->x                 ? a->x > b->x
                                          : a->z > b->z;
}

typedef struct {
    planner p;
    plan plan;
    const sbc_structure *row;
    int32_t *arguments; /* the instance's seed, then the structure's parameters */
    int32_t argument_count;
} attempt;

int32_t string_number(const stvm_program *program, const char *text) {
    for (int32_t i = 0; i < ROW_COUNT(program, strings); i++) {
        if (!strcmp(program->strings[i], text))
            return i;
    }
    return -1;
}

static void bind_parameters(attempt *run) {
    const stvm_program *program = run->p.program;
    const stvm_request *request = run->p.request;
    run->arguments[0] = (int32_t)run->plan.seed;
    for (int32_t i = 0; i < run->row->parameters.count; i++) {
        const sbc_parameter *parameter = &program->parameters[run->row->parameters.first + i];
        run->arguments[i + 1] = parameter->initial;
        for (uint32_t k = 0; request && k < request->argument_count; k++) {
            const stvm_argument *given = &request->arguments[k];
            if (!strcmp(given->name, program->strings[parameter->name]))
                run->arguments[i + 1] =
                    given->text ? string_number(program, given->text) : given->number;
        }
    }
}

/* However thickly a file sows its structures, those that reach a chunk have only so many budgets
 * between them. Each structure has an equal part of those, for its own candidates to share. */
static void share_budgets(attempt *run) {
    planner *p = &run->p;
    const sbc_structure *row = run->row;
    uint64_t side = 2 * (uint64_t)row->reach + CHUNK_SIDE;
    uint64_t cell = (uint64_t)row->spacing * (uint64_t)row->spacing;
    uint64_t demand = side * side * (uint64_t)ROW_COUNT(p->program, structures) *
                      (uint64_t)clamp32(row->chance, 0, CERTAIN) / CERTAIN / BUDGETS_PER_CALL;
    if (cell && demand > cell && (!p->request || p->request->natural)) {
        p->max_steps /= demand / cell;
        p->max_work /= demand / cell;
    }
}

static bool attempt_begin(attempt *run, stvm_generator *generator, const candidate *of,
                          const stvm_request *request) {
    *run = (attempt){
        .p = {.view = {.generator = generator, .plan = &run->plan},
              .program = generator->program,
              .memory = &generator->memory,
              .request = request,
              .max_steps = generator->options.max_steps,
              .max_work = generator->options.max_work,
              .site.origin = {of->x, 0, of->z},
              .at.origin = {of->x, 0, of->z},
              .parent_piece = -1,
              .claim = {no_box(), no_box()}},
        .plan = {.structure = of->structure, .origin = {of->x, 0, of->z}, .seed = of->seed},
        .row = &generator->program->structures[of->structure]};
    run->argument_count = 1 + run->row->parameters.count;
    run->arguments = SCRATCH(&generator->memory, int32_t, run->argument_count);
    if (run->arguments)
        bind_parameters(run);
    return run->arguments;
}

static void attempt_end(attempt *run) {
    heap *memory = run->p.memory;
    heap_release(memory, run->p.connectors.items);
    heap_release(memory, run->p.doorways.items);
    heap_release(memory, run->p.scopes.items);
    heap_release(memory, run->p.doors.items);
    plan_release(&run->plan, memory);
}

static int32_t evaluate(attempt *run, sbc_amount amount) {
    return amount_value(&run->p, amount, run->arguments, run->argument_count);
}

static void set_pos(attempt *run, int32_t y) {
    run->plan.origin[1] = run->p.site.origin[1] = run->p.at.origin[1] = y;
}

static bool draw_pos(attempt *run, const sbc_cond *cond) {
    planner *p = &run->p;
    const stvm_options *options = &p->view.generator->options;
    if (p->request && p->request->has_y) {
        set_pos(run, clamp32(p->request->y, -STVM_MAX_Y, STVM_MAX_Y));
        return true;
    }
    int32_t low = max32(evaluate(run, cond->low), options->min_y);
    if (p->notes && cond->low.function == cond->high.function)
        p->notes->values[0] = '\0';
    int32_t high = min32(evaluate(run, cond->high), options->max_y);
    set_pos(run, hash_between(mix32(run->plan.seed), min32(low, options->max_y), high));
    if (low < high)
        trace_value(p->notes, "POS = %d, drawn from %d..%d", run->plan.origin[1], low, high);
    else if (low == high)
        trace_value(p->notes, "POS = %d", low);
    else
        trace_value(p->notes, "%d..%d is empty", low, high);
    trace_rule(p->notes, p->memory, p->program->strings[cond->text], low <= high && !p->failed);
    return low <= high;
}

/* The rules that need no POS, then POS, then the others. */
static bool step_holds(attempt *run, const sbc_cond *cond, int32_t step, bool *pos_drawn) {
    planner *p = &run->p;
    const sbc_rule *rules = p->program->rules + cond->rules.first;
    if (!*pos_drawn && (step == cond->rules.count || rules[step].needs_pos)) {
        *pos_drawn = true;
        return draw_pos(run, cond);
    }
    const sbc_rule *rule = &rules[step - *pos_drawn];
    bool holds = evaluate(run, rule->test) && !p->failed;
    trace_rule(p->notes, p->memory, p->program->strings[rule->text], holds);
    return holds;
}

static void enter_cond(attempt *run, const sbc_cond *cond) {
    planner *p = &run->p;
    set_pos(run, 0);
    p->site.has_relief = false;
    p->site.footprint =
        frame_box(&p->at, (stvm_box){{cond->west, 0, cond->north}, {cond->east, 0, cond->south}});
}

static bool cond_holds(attempt *run, const sbc_cond *cond) {
    planner *p = &run->p;
    enter_cond(run, cond);
    int32_t step = 0;
    bool pos_drawn = false;
    while (step <= cond->rules.count && step_holds(run, cond, step, &pos_drawn))
        step++;
    if (step > cond->rules.count || !p->notes)
        return step > cond->rules.count;
    /* A report shows the remaining rules too, but trying them must not change the outcome. */
    planner before = *p;
    while (++step <= cond->rules.count && !p->failed)
        step_holds(run, cond, step, &pos_drawn);
    p->site = before.site;
    p->steps = before.steps;
    p->failed = before.failed;
    p->view = before.view;
    return false;
}

static const sbc_cond *first_cond_that_holds(attempt *run) {
    planner *p = &run->p;
    const sbc_cond *conds = p->program->conds + run->row->conds.first, *found = NULL;
    p->at.transform = evaluate(run, run->row->transform) & (TRANSFORM_COUNT - 1);
    for (int32_t i = 0; i < run->row->conds.count && !found && planner_spend(p, 1); i++) {
        if (p->notes)
            p->notes->cond = i + 1;
        found = cond_holds(run, &conds[i]) ? &conds[i] : NULL;
    }
    if (p->notes)
        p->notes->cond = 0;
    return p->failed ? NULL : found;
}

static plan *finish_plan(attempt *run) {
    plan *made = &run->plan;
    made->bounds = made->extent = no_box();
    made->is_plain = !made->margin;
    for (uint32_t i = 0; i < made->operations.count; i++) {
        const operation *op = &made->operations.items[i];
        stvm_box bounds = operation_bounds(made, op);
        box_join(&made->extent, &op->box);
        made->is_plain &=
            op->kind != OP_FOUNDATION && op->kind != OP_LEVEL && !fill_is_draped(&run->p.view, op);
        if (claims_space(op))
            box_join(&made->bounds, &bounds);
    }
    plan *kept =
        plan_index(made, run->p.memory) ? heap_resize(run->p.memory, NULL, sizeof *kept) : NULL;
    if (kept) {
        *kept = *made;
        *made = (plan){0};
    }
    return kept;
}

static void run_body(attempt *run) {
    planner *p = &run->p;
    trace *notes = p->notes;
    const sbc_cond *cond = first_cond_that_holds(run);
    if (!cond && p->request && !p->request->natural) {
        cond = &p->program->conds[run->row->conds.first];
        p->notes = NULL;
        enter_cond(run, cond);
        draw_pos(run, cond);
        p->notes = notes;
    }
    if (!cond) {
        planner_fail(p, "no COND holds");
        return;
    }
    run_function(p, cond->body, run->arguments, run->argument_count);
    if (notes && p->failed)
        trace_value(notes, "%s", notes->reason);
    trace_rule(notes, p->memory, "it can be planned", !p->failed);
}

plan *plan_candidate(stvm_generator *generator, const candidate *of, const stvm_request *request,
                     trace *notes, uint64_t *steps) {
    scratch_mark mark = generator->memory.top;
    attempt run;
    plan *made = NULL;
    if (attempt_begin(&run, generator, of, request)) {
        share_budgets(&run);
        run.p.notes = notes;
        run_body(&run);
        if (notes) {
            notes->transform = run.p.at.transform;
            notes->y = run.plan.origin[1];
            notes->work = run.p.work;
        }
        made = planner_spend(&run.p, 0) ? finish_plan(&run) : NULL;
    }
    *steps = run.p.steps;
    attempt_end(&run);
    generator->memory.top = mark;
    return made;
}

/* Never cached, and paid for by the asker: so budgets give the same verdict in any order. */
static bool passes_cond(planner *asker, const candidate *of) {
    scratch_mark mark = asker->memory->top;
    attempt run;
    bool passes = attempt_begin(&run, asker->view.generator, of, NULL);
    run.p.steps = asker->steps + (uint64_t)run.argument_count;
    run.p.max_steps = asker->max_steps;
    run.p.call_depth = asker->call_depth + 8;
    passes = passes && first_cond_that_holds(&run);
    asker->steps = run.p.steps;
    attempt_end(&run);
    asker->memory->top = mark;
    return passes;
}

bool candidate_is_near(planner *p, int32_t structure, int32_t distance) {
    const sbc_structure *row = &p->program->structures[structure];
    const int32_t *origin = p->site.origin;
    if (!row->spacing || distance < 0)
        return false;
    distance = min32(distance, FAR_AWAY);
    stvm_box column = cell_box(origin[0], 0, origin[2]), cells = cells_near(row, &column, distance);
    FOR_COLUMNS (x, z, cells) {
        candidate other;
        if (!planner_spend(p, 8))
            return false;
        if (!candidate_of_cell(p->view.generator, structure, x, z, &other))
            continue;
        int64_t dx = other.x - origin[0], dz = other.z - origin[2];
        if (dx * dx + dz * dz <= (int64_t)distance * distance && passes_cond(p, &other)) {
            if (p->notes && p->notes->cond)
                trace_value(p->notes, "%s at %d,%d", p->program->strings[row->name], other.x,
                            other.z);
            return true;
        }
    }
    return false;
}
