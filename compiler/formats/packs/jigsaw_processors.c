/* Folds a processor list into a template's legend. Each block becomes a choice with the very odds
 * that the rules give it, which costs nothing at run time. */
#include <stdlib.h>
#include <string.h>

#include "compiler/formats/packs/jigsaw.h"

enum {
    MAX_RULES = 1000
};

/* Every processor that has an equivalent is a run of these, of which the first that fires wins. */
struct processor_rule {
    bool starts_processor;
    bool takes_any;
    const char *const *names; /* the blocks that it takes */
    size_t name_count;
    block_text states; /* that they must have */
    double chance;
    const char *output; /* NULL places nothing */
    const char *data;   /* the output's marker; NULL keeps it only if the block stays */
    processor_rule *next;
};

typedef struct {
    pack *folder;
    processor_rule *first, **end;
    size_t count;
    bool at_start;
} rule_list;

static void add_rule(rule_list *rules, processor_rule rule) {
    if (++rules->count > MAX_RULES) {
        refuse_input(rules->folder->out, "its processors are past the limit of 1,000 rules");
        return;
    }
    rule.starts_processor = rules->at_start;
    rules->at_start = false;
    *rules->end = arena_copy(&rules->folder->out->pool, &rule, sizeof rule);
    rules->end = &(*rules->end)->next;
}

static block_text read_state(pack *folder, json_object *state) {
    arena *pool = &folder->out->pool;
    buffer text = {0};
    buffer_format(&text, "%s[", full_id(pool, required_text(folder, state, "Name")));
    json_object *properties = member(state, "Properties");
    if (json_object_is_type(properties, json_type_object)) {
        json_object_object_foreach(properties, key, value) {
            buffer_format(&text, "%s=%s,", key, scalar_text(value) ? scalar_text(value) : "");
        }
    }
    buffer_text(&text, "]");
    block_text block = {.name = ""};
    const char *spelt = keep_text(pool, &text), *problem = block_text_parse(pool, spelt, &block);
    if (problem)
        refuse_input(folder->out, "'%.200s' is not a block: %s", spelt, problem);
    return block;
}

static void take_blocks(pack *folder, processor_rule *rule, json_object *value) {
    id_list ids = {0};
    expand_ids(folder, "block", value, &ids);
    for (size_t i = 0; i < ids.count; i++)
        if (*ids.items[i] == '#')
            put_note(folder->out, "the block tag '%s' is not in the pack, so it matches nothing",
                     ids.items[i]);
    rule->names = arena_copy(&folder->out->pool, ids.items, ids.count * sizeof *ids.items);
    rule->name_count = ids.count;
    free(ids.items);
}

static void take_state(pack *folder, processor_rule *rule, json_object *state) {
    rule->states = read_state(folder, state);
    rule->names = arena_copy(&folder->out->pool, &rule->states.name, sizeof rule->states.name);
    rule->name_count = 1;
}

static bool read_input(pack *folder, json_object *test, processor_rule *rule) {
    const char *type = required_text(folder, test, "predicate_type");
    rule->chance = number_member(folder, test, "probability", 1, 0, 1);
    if (is_vanilla(type, "always_true")) {
        rule->takes_any = true;
    } else if (is_vanilla(type, "block_match") || is_vanilla(type, "random_block_match")) {
        take_blocks(folder, rule, member(test, "block"));
    } else if (is_vanilla(type, "blockstate_match") ||
               is_vanilla(type, "random_blockstate_match")) {
        take_state(folder, rule, member(test, "block_state"));
    } else if (is_vanilla(type, "tag_match")) {
        json_object *tag = json_object_new_string(
            arena_format(&folder->out->pool, "#%s", required_text(folder, test, "tag")));
        take_blocks(folder, rule, tag);
        json_object_put(tag);
    } else {
        put_note(folder->out, "no equivalent for the predicate '%s'; its rule is left out", type);
        return false;
    }
    return true;
}

static void read_rule(rule_list *rules, json_object *settings) {
    static const char *const surroundings[] = {"location_predicate", "position_predicate"};
    pack *folder = rules->folder;
    arena *pool = &folder->out->pool;
    block_text output = read_state(folder, member(settings, "output_state"));
    processor_rule rule = {.output = block_text_print(pool, &output)};
    for (size_t i = 0; i < COUNT_OF(surroundings); i++) {
        const char *type =
            text_member(folder, member(settings, surroundings[i]), "predicate_type", "always_true");
        if (!is_vanilla(type, "always_true")) {
            put_note(folder->out,
                     "no equivalent for a %s of '%s'; the rule that gives '%s' is left out",
                     surroundings[i], type, rule.output);
            return;
        }
    }
    json_object *modifier = member(settings, "block_entity_modifier");
    const char *change = text_member(folder, modifier, "type", "passthrough");
    if (is_vanilla(change, "append_loot"))
        rule.data = arena_format(pool, "loot: %s",
                                 quote(pool, required_text(folder, modifier, "loot_table")));
    else if (!is_vanilla(change, "passthrough"))
        put_note(folder->out, "no equivalent for the block entity modifier '%s'", change);
    note_other_members(folder, settings, "a rule's",
                       "input_predicate location_predicate position_predicate output_state "
                       "block_entity_modifier");
    if (read_input(folder, member(settings, "input_predicate"), &rule))
        add_rule(rules, rule);
}

static void read_processor(rule_list *rules, json_object *settings) {
    pack *folder = rules->folder;
    const char *type = required_text(folder, settings, "processor_type");
    rules->at_start = true;
    if (is_vanilla(type, "rule")) {
        json_object *list = list_member(folder, settings, "rules");
        for (size_t i = 0; i < item_count(list); i++)
            read_rule(rules, item_at(list, i));
    } else if (is_vanilla(type, "block_rot")) {
        processor_rule rule = {.takes_any = !member(settings, "rottable_blocks"),
                               .chance = 1 - number_member(folder, settings, "integrity", 1, 0, 1)};
        take_blocks(folder, &rule, member(settings, "rottable_blocks"));
        add_rule(rules, rule);
    } else if (is_vanilla(type, "block_ignore")) {
        json_object *list = list_member(folder, settings, "blocks");
        for (size_t i = 0; i < item_count(list); i++) {
            processor_rule rule = {.chance = 1};
            take_state(folder, &rule, item_at(list, i));
            rule.states.state_count = 0;
            add_rule(rules, rule);
        }
    } else if (!is_vanilla(type, "nop") && !is_vanilla(type, "jigsaw_replacement")) {
        put_note(folder->out, "no equivalent for the processor '%s'", type);
    }
}

const processor_rule *read_processors(pack *folder, json_object *value) {
    source_writer *out = folder->out;
    const char *id = scalar_text(value);
    if (id && !is_vanilla(id, "empty")) {
        pack_file *file =
            pack_resource(folder, "worldgen/processor_list", full_id(&out->pool, id), ".json");
        if (file)
            put_comment(out, "The legend's odds come from the processors of %s.", id);
        else
            put_note(out, "the processor list '%s' is not in the pack", id);
        value = file ? pack_document(folder, file) : NULL;
    }
    json_object *list = item_count(value) ? value : list_member(folder, value, "processors");
    rule_list rules = {.folder = folder, .end = &rules.first};
    for (size_t i = 0; i < item_count(list); i++)
        read_processor(&rules, item_at(list, i));
    return rules.first;
}

/* ---- Applying ---- */

typedef struct {
    const char *name, *data; /* the name is NULL where nothing is placed */
    double share;
} outcome;

typedef VECTOR(outcome) outcomes;

static bool same_text(const char *a, const char *b) {
    return a == b || (a && b && !strcmp(a, b));
}

static void add_outcome(outcomes *list, outcome added) {
    if (added.share < 1e-7)
        return;
    for (size_t i = 0; i < list->count; i++) {
        if (same_text(list->items[i].name, added.name) &&
            same_text(list->items[i].data, added.data)) {
            list->items[i].share += added.share;
            return;
        }
    }
    VECTOR_PUSH(*list, added);
}

static bool takes(const processor_rule *rule, const block_text *block) {
    bool named = rule->takes_any;
    for (size_t i = 0; i < rule->name_count && !named; i++)
        named = !strcmp(rule->names[i], block->name);
    for (size_t i = 0; i < rule->states.state_count && named; i++)
        named = same_text(block_text_get(block, rule->states.states[i].key),
                          rule->states.states[i].value);
    return named;
}

/* Runs the processor that starts at `rule`. */
static void process(arena *pool, const processor_rule *rule, outcome input, outcomes *results) {
    arena mark = *pool;
    block_text block;
    bool is_block = input.name && !block_text_parse(pool, input.name, &block);
    for (bool more = is_block; more; rule = rule->next, more = rule && !rule->starts_processor) {
        if (!takes(rule, &block))
            continue;
        size_t length = strlen(block.name);
        bool stays = rule->output && !strncmp(rule->output, block.name, length) &&
                     strcspn(rule->output, "[") == length;
        const char *data = rule->data ? rule->data : stays ? input.data : NULL;
        add_outcome(results, (outcome){rule->output, data, input.share * rule->chance});
        input.share *= 1 - rule->chance;
    }
    add_outcome(results, input);
    arena_rewind(pool, mark);
}

static const char *outcome_value(source_writer *out, outcome result) {
    return result.name ? block_value(out, result.name, result.data) : NULL;
}

/* The shares are rounded as a running sum, so that they never pass 100%. */
static const char *choice_of(source_writer *out, const outcomes *results) {
    buffer arms = {0};
    double sum = 0;
    long given = 0;
    for (size_t i = results->count; i--;) {
        sum += results->items[i].share;
        long reached = i ? (long)(sum * 1e6 + 0.5) : 1000000;
        const char *value = outcome_value(out, results->items[i]);
        if (value && reached > given)
            list_item(&arms, "%s: %s", percent(&out->pool, (double)(reached - given) / 1e6), value);
        given = reached;
    }
    return arms.count ? arena_format(&out->pool, "[%s]", keep_text(&out->pool, &arms)) : NULL;
}

const char *processed_value(source_writer *out, const processor_rule *rules, const char *name,
                            const char *data) {
    outcomes results = {0};
    VECTOR_PUSH(results, (outcome){name, data, 1});
    for (const processor_rule *rule = rules; rule; rule = rule->next) {
        if (!rule->starts_processor)
            continue;
        outcomes next = {0};
        for (size_t i = 0; i < results.count; i++)
            process(&out->pool, rule, results.items[i], &next);
        free(results.items);
        results = next;
    }
    const char *value =
        results.count == 1 ? outcome_value(out, results.items[0]) : choice_of(out, &results);
    free(results.items);
    return value;
}
