/* A tally as text and as JSON. */
#include "compiler/lint/stats.h"

#include <inttypes.h>

static uint64_t candidates_of(const tally *of) {
    uint64_t all = 0;
    for (outcome each = OUTCOME_NO_COND; each < OUTCOME_COUNT; each++)
        all += of->outcomes[each];
    return all;
}

static double ratio(uint64_t part, uint64_t whole) {
    return whole ? (double)part / (double)whole : 0;
}

static double per_square_kilometre(const stvm_structure *structure, const tally *of) {
    double cells = 1e6 / structure->spacing / structure->spacing;
    return cells * structure->chance / (100.0 * STVM_PERCENT) *
           ratio(of->outcomes[OUTCOME_PLACED], candidates_of(of));
}

static void add_count(json_object *to, const char *key, uint64_t number) {
    json_object_object_add(to, key, json_object_new_uint64(number));
}

static json_object *rounded(double number) {
    char digits[32];
    snprintf(digits, sizeof digits, "%.4g", number);
    return json_object_new_double_s(number, digits);
}

static json_object *reasons_json(const counter *reasons, bool by_key) {
    json_object *object = json_object_new_object();
    for (size_t i = 0; i < reasons->rows.count; i++) {
        const counted *row = reasons->rows.items[i];
        add_count(object, by_key ? row->key : row->text, row->count);
    }
    return object;
}

static json_object *parts_json(const counter *parts) {
    json_object *object = json_object_new_object();
    for (size_t i = 0; i < parts->rows.count; i++) {
        json_object *part = json_object_new_object();
        add_count(part, "count", parts->rows.items[i]->count);
        add_count(part, "instances", parts->rows.items[i]->seeds);
        json_object_object_add(object, parts->rows.items[i]->key, part);
    }
    return object;
}

json_object *stats_json(const char *path, const stvm_structure *structure, const tally *of) {
    json_object *object = json_object_new_object(), *rooms = json_object_new_object();
    json_object_object_add(object, "structure", json_object_new_string(structure->name));
    json_object_object_add(object, "file", json_object_new_string(path));
    json_object_object_add(object, "per_km2",
                           structure->spacing ? rounded(per_square_kilometre(structure, of))
                                              : NULL);
    add_count(object, "candidates", candidates_of(of));
    add_count(object, "no_cond", of->outcomes[OUTCOME_NO_COND]);
    add_count(object, "unplanned", of->outcomes[OUTCOME_UNPLANNED]);
    add_count(object, "yielded", of->outcomes[OUTCOME_YIELDED]);
    add_count(object, "placed", of->outcomes[OUTCOME_PLACED]);
    json_object_object_add(object, "failed_rules", reasons_json(&of->failed_conds, true));
    json_object_object_add(object, "failed_plans", reasons_json(&of->failed_plans, false));
    add_count(object, "instances", of->instances);
    add_count(rooms, "min", of->fewest_rooms);
    json_object_object_add(rooms, "mean", rounded(ratio(of->rooms, of->instances)));
    add_count(rooms, "max", of->most_rooms);
    json_object_object_add(object, "rooms", rooms);
    json_object_object_add(object, "pieces", parts_json(&of->pieces));
    json_object_object_add(object, "slots", parts_json(&of->slots));
    return object;
}

static void append_reasons(buffer *out, const tally *of, const counter *reasons,
                           const char *label) {
    for (size_t i = 0; i < reasons->rows.count; i++) {
        const counted *row = reasons->rows.items[i];
        buffer_format(out, "    %5.1f%%  %s%s\n", 100 * ratio(row->count, candidates_of(of)), label,
                      reasons == &of->failed_conds ? row->key : row->text);
    }
}

static void append_parts(buffer *out, const tally *of, const counter *parts, const char *title) {
    if (parts->rows.count)
        buffer_format(out, "  %-32s %12s %14s\n", title, "per instance", "in instances");
    for (size_t i = 0; i < parts->rows.count; i++) {
        const counted *row = parts->rows.items[i];
        buffer_format(out, "    %-30s %12.2f %13.0f%%\n", row->key,
                      ratio(row->count, of->instances), 100 * ratio(row->seeds, of->instances));
    }
}

void append_stats_text(buffer *out, const char *path, const stvm_structure *structure,
                       const tally *of) {
    buffer_format(out, "%s%s (%s): ", out->count ? "\n" : "", structure->name, path);
    if (structure->spacing)
        buffer_format(out, "%.4g per square kilometre\n", per_square_kilometre(structure, of));
    else
        buffer_text(out, "placed only on request\n");
    buffer_format(out, "  of %" PRIu64 " candidates\n    %5.1f%%  stand\n", candidates_of(of),
                  100 * ratio(of->outcomes[OUTCOME_PLACED], candidates_of(of)));
    append_reasons(out, of, &of->failed_conds, "fail ");
    append_reasons(out, of, &of->failed_plans, "cannot be planned, as in: ");
    append_reasons(out, of, &of->yields, "collide, as in: ");
    if (of->rooms)
        buffer_format(out, "  rooms in %" PRIu64 " instances: %u..%u, %.1f on average\n",
                      of->instances, of->fewest_rooms, of->most_rooms,
                      ratio(of->rooms, of->instances));
    append_parts(out, of, &of->pieces, "room or cap");
    append_parts(out, of, &of->slots, "slot=piece");
}
