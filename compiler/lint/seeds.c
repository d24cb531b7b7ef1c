/* In each world, takes the structure's own candidates from cells all over the map until one passes
 * its COND, and inspects that one. */
#include "compiler/lint/seeds.h"

#include <ctype.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "compiler/scene/parallel.h"
#include "compiler/scene/world.h"
#include "runtime/base/arithmetic.h"

enum {
    LEAST_RADIUS = 8000,      /* of the map: enough for every biome */
    LEAST_CANDIDATES = 64,    /* that a world may offer before the search gives up, */
    CANDIDATES_IN_ALL = 2048, /* or all the worlds together */
    MOST_CELLS = 100000,
    PLANS_FOR_STATS = 8,
    RADIUS_IN_CELLS = 100
};

typedef struct {
    const stvm_program *program;
    const lint_job *intents;
    const seed_options *options;
    const bool *wanted;
    pthread_mutex_t lock; /* of the rest */
    tally *tallies;
    uint64_t next_job;
    stvm_status status;
    stvm_error *error;
} survey;

typedef struct {
    survey *all;
    world host;
    stvm_generator *generator;
    inspector eye;
    stvm_error error;
    int32_t structure;
    tally found;
    bool has_stand_in;
    stvm_request stand_in; /* where only the engine's biome or claims are missing */
} surveyor;

/* Beside those of CONDs, a report has a rule for each step that the candidate got to. */
static outcome outcome_of(const stvm_report *report, bool natural) {
    outcome step = natural ? OUTCOME_EMPTY : OUTCOME_UNPLANNED;
    for (uint32_t i = 0; i < report->rule_count && !report->placed; i++) {
        if (report->rules[i].cond)
            continue;
        if (!report->rules[i].passed)
            return step;
        step = step == OUTCOME_EMPTY ? OUTCOME_UNPLANNED : OUTCOME_YIELDED;
    }
    return report->placed ? OUTCOME_PLACED : OUTCOME_NO_COND;
}

static bool asks_the_engine(const stvm_rule *rule) {
    return strstr(rule->values, "BIOME") || strstr(rule->text, "BIOME") ||
           strstr(rule->text, "biome(") || strstr(rule->text, "claimed(");
}

/* Counts the first rule that each COND failed. */
static void count_failed_conds(surveyor *own, const stvm_report *report, sighting seen) {
    int32_t counted_cond = 0;
    bool needs_only_engine = true;
    for (uint32_t i = 0; i < report->rule_count; i++) {
        const stvm_rule *rule = &report->rules[i];
        if (rule->passed)
            continue;
        needs_only_engine &= rule->cond > 1 || asks_the_engine(rule);
        if (rule->cond != counted_cond)
            count(&own->found.failed_conds, rule->text, report->reason, seen);
        counted_cond = rule->cond;
    }
    if (needs_only_engine && !own->has_stand_in)
        own->stand_in = (stvm_request){own->structure, .x = seen.x, .z = seen.z};
    own->has_stand_in |= needs_only_engine;
}

/* Reasons that differ only in their numbers are one. */
static void count_reason(counter *in, const char *reason, sighting seen) {
    buffer key = {0};
    for (const char *at = reason; *at; at++) {
        if (!isdigit((unsigned char)*at) && *at != '-')
            buffer_append(&key, at, 1);
    }
    count(in, key.items ? key.items : "", reason, seen);
    free(key.items);
}

static void check_budget(inspector *eye, const char *name, const char *what, uint64_t spent,
                         uint64_t budget) {
    if (spent >= budget / 2)
        add_flaw(eye, RULE_NEAR_BUDGET, NULL, what,
                 "'%s' takes %llu %s, which is %d%% of the budget past which it is not placed",
                 name, (unsigned long long)spent, what,
                 (int)(100.0 * (double)spent / (double)budget));
}

static void count_parts(tally *into, const stvm_report *report, sighting seen) {
    uint32_t rooms = 0;
    for (uint32_t i = 0; i < report->room_count; i++) {
        rooms += !report->rooms[i].cap;
        count(&into->pieces, report->rooms[i].piece, "", seen);
    }
    for (uint32_t i = 0; i < report->slot_count; i++) {
        buffer key = {0};
        const stvm_slot *slot = &report->slots[i];
        buffer_format(&key, "%s=%s", slot->name, slot->piece ? slot->piece : "none");
        count(&into->slots, key.items, "", seen);
        free(key.items);
    }
    into->instances = 1;
    into->rooms = into->fewest_rooms = into->most_rooms = rooms;
}

static stvm_status inspect(surveyor *own, stvm_instance *instance, bool on_its_ground) {
    const stvm_report *report = stvm_instance_report(instance);
    const stvm_options *budgets = &own->host.options;
    sighting seen = {budgets->seed, report->origin[0], report->origin[2]};
    inspector *eye = &own->eye;
    count_parts(&own->found, report, seen);
    check_budget(eye, report->structure, "steps of planning", report->steps, budgets->max_steps);
    check_budget(eye, report->structure, "steps of drawing", report->work, budgets->max_work);
    check_budget(eye, report->structure, "bytes for its plan", report->plan_bytes,
                 budgets->max_plan_bytes);
    /* To draw what is near that budget takes many seconds. */
    stvm_status status = report->work < budgets->max_work / 2
                             ? inspect_instance(eye, instance, on_its_ground)
                             : STVM_OK;
    own->found.on_their_ground = eye->saw_footing;
    for (size_t i = 0; i < eye->flaws.count; i++) {
        const flaw *each = &eye->flaws.items[i];
        const char *key = arena_format(&eye->messages, "%s %s %s", lint_rules[each->rule].name,
                                       each->piece ? each->piece : "", each->subject);
        counted *row = count(&own->found.flaws, key, each->message, seen);
        row->rule = each->rule;
        row->piece = each->piece;
    }
    forget_flaws(eye);
    runtime_succeeded(status, &own->error);
    return status;
}

/* Builds at the very column, as `structc place` does. */
static stvm_status inspect_column(surveyor *own, stvm_request request, bool on_its_ground) {
    stvm_instance *instance;
    stvm_status status = stvm_plan(own->generator, &request, &instance, &own->error);
    if (status == STVM_OK && stvm_instance_report(instance)->placed)
        status = inspect(own, instance, on_its_ground);
    stvm_instance_free(instance);
    return status;
}

static stvm_status try_candidate(surveyor *own, stvm_request request) {
    stvm_instance *instance;
    stvm_status status = stvm_plan(own->generator, &request, &instance, &own->error);
    if (status)
        return status;
    const stvm_report *report = stvm_instance_report(instance);
    sighting seen = {own->host.options.seed, report->origin[0], report->origin[2]};
    outcome result = outcome_of(report, request.natural);
    tally *found = &own->found;
    found->outcomes[result]++;
    found->stands |= result == OUTCOME_PLACED && !request.alone;
    if (result == OUTCOME_NO_COND)
        count_failed_conds(own, report, seen);
    else if (result == OUTCOME_UNPLANNED || result == OUTCOME_YIELDED)
        count_reason(result == OUTCOME_YIELDED ? &found->yields : &found->failed_plans,
                     report->reason, seen);
    if (result == OUTCOME_PLACED && !found->instances)
        status = inspect(own, instance, request.natural);
    else if (result == OUTCOME_YIELDED && !found->instances)
        status =
            inspect_column(own, (stvm_request){own->structure, .x = seen.x, .z = seen.z}, true);
    stvm_instance_free(instance);
    return status;
}

static int32_t map_radius(const stvm_structure *structure, int32_t least) {
    return clamp32((int64_t)structure->spacing * RADIUS_IN_CELLS, least, STVM_MAX_COORDINATE / 2);
}

/* The runtime's own search is far quicker than reports, and finds what is merely rare. */
static stvm_status search_widely(surveyor *own, const stvm_structure *structure) {
    stvm_site site;
    /* A candidate that gives way has been planned first, which takes far longer than a COND. */
    int32_t radius = map_radius(structure, 0) / (own->found.outcomes[OUTCOME_YIELDED] ? 10 : 1);
    stvm_status status = stvm_locate(own->generator, own->structure, 0, 0, radius, &site);
    if (status == STVM_NOT_FOUND)
        return STVM_OK;
    if (!runtime_succeeded(status, &own->error))
        return status;
    own->found.stands = true;
    if (own->found.instances)
        return STVM_OK;
    return inspect_column(
        own, (stvm_request){own->structure, .x = site.origin[0], .z = site.origin[2]}, true);
}

static stvm_status run_world(surveyor *own, uint64_t seed) {
    const seed_options *options = own->all->options;
    const stvm_structure *structure = &own->host.contents->structures[own->structure];
    const uint64_t *outcomes = own->found.outcomes;
    world_set_seed(&own->host, own->generator, seed);
    own->has_stand_in = false;
    if (!structure->spacing)
        return try_candidate(own, (stvm_request){.structure = own->structure});
    uint64_t most_refused = (uint64_t)larger(LEAST_CANDIDATES, CANDIDATES_IN_ALL / options->count);
    uint64_t plans = 0;
    /* Planning the rivals costs more than all the rest, and but for statistics one world tells
     * enough. */
    bool alone = seed && !options->for_stats;
    int32_t radius = map_radius(structure, LEAST_RADIUS);
    stvm_status status = STVM_OK;
    for (uint64_t cell = 0;
         !status && cell < MOST_CELLS && outcomes[OUTCOME_NO_COND] < most_refused &&
         plans < (options->for_stats ? PLANS_FOR_STATS : 1);
         cell++) {
        uint64_t hash = mix64(mix64(seed + 1) + cell);
        status = try_candidate(own, (stvm_request){own->structure,
                                                   hash_between((uint32_t)hash, -radius, radius),
                                                   hash_between(hash >> 32, -radius, radius),
                                                   .natural = true, .alone = alone});
        plans = outcomes[OUTCOME_UNPLANNED] + outcomes[OUTCOME_YIELDED] + outcomes[OUTCOME_PLACED];
    }
    own->found.needs_engine = own->has_stand_in;
    if (status || outcomes[OUTCOME_PLACED] || outcomes[OUTCOME_UNPLANNED])
        return status;
    if (!plans && own->has_stand_in)
        return inspect_column(own, own->stand_in, false);
    return seed ? STVM_OK : search_widely(own, structure);
}

/* Hands in the last job's result, if there was one, and takes the next. */
static bool take_job(surveyor *own, stvm_status status, uint64_t *seed) {
    survey *all = own->all;
    const seed_options *options = all->options;
    uint64_t jobs = stvm_program_contents(all->program)->structure_count * options->count;
    pthread_mutex_lock(&all->lock);
    if (own->structure >= 0)
        tally_absorb(&all->tallies[own->structure], &own->found);
    if (status && !all->status) {
        all->status = status;
        *all->error = own->error;
    }
    while (all->next_job < jobs && !all->wanted[all->next_job / options->count])
        all->next_job += options->count;
    uint64_t job = all->next_job < jobs && !all->status ? all->next_job++ : jobs;
    if (options->progress && job < jobs)
        options->progress((double)job / (double)jobs);
    pthread_mutex_unlock(&all->lock);
    own->found = (tally){0};
    own->structure = (int32_t)(job / options->count);
    *seed = job % options->count;
    return job < jobs;
}

static void *work_on_survey(void *shared) {
    survey *all = shared;
    surveyor own = {all, .structure = -1};
    stvm_status status =
        world_open(&own.host, all->program, all->options->ground, &own.error)
            ? stvm_generator_new(all->program, &own.host.options, &own.generator, &own.error)
            : STVM_ERROR_ARGUMENT;
    own.eye = (inspector){own.host.contents, &own.host.ground, own.host.ground_ids,
                          .intents = all->intents};
    for (uint64_t seed; take_job(&own, status, &seed);)
        status = run_world(&own, seed);
    inspector_free(&own.eye);
    stvm_generator_free(own.generator);
    world_close(&own.host);
    return NULL;
}

bool run_seeds(const stvm_program *program, const lint_job *intents, const seed_options *options,
               const bool *wanted, tally *tallies, stvm_error *error) {
    survey all = {program, intents,       options, wanted, PTHREAD_MUTEX_INITIALIZER,
                  tallies, .error = error};
    run_on_threads(options->threads, work_on_survey, &all);
    for (uint32_t i = 0; i < stvm_program_contents(program)->structure_count; i++)
        tally_sort(&tallies[i]);
    return all.status == STVM_OK;
}
