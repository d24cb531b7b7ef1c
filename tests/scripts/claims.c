/* Puts what a script built into words, and judges claims about it. */
#include "tests/scripts/claims.h"

#include <ctype.h>
#include <zlib.h>

#include "compiler/scene/failure.h"
#include "compiler/scene/json.h"
#include "compiler/support/sides.h"

static void end_with_box(buffer *facts, stvm_box box) {
    buffer_text(facts, " at");
    for (int axis = 0; axis < 3; axis++)
        buffer_format(facts, box.min[axis] == box.max[axis] ? " %d" : " %d..%d", box.min[axis],
                      box.max[axis]);
    buffer_text(facts, "\n");
}

static void describe_instance(void *facts, const stvm_report *plan) {
    buffer_format(facts, "instance %s at %d %d %d turn %d%s\n", plan->structure, plan->origin[0],
                  plan->origin[1], plan->origin[2], plan->turn, plan->mirrored ? " mirrored" : "");
}

static void describe_room(buffer *facts, const stvm_report *plan, const stvm_room *room) {
    buffer_format(facts, "%s %s depth %d on %s turn %d%s", room->cap ? "cap" : "room", room->piece,
                  room->depth, room->parent < 0 ? "none" : plan->rooms[room->parent].piece,
                  room->turn, room->mirrored ? " mirrored" : "");
    end_with_box(facts, room->bounds);
    for (uint32_t i = 0; i < room->connector_count; i++) {
        const stvm_connector *opening = &room->connectors[i];
        buffer_format(facts, "connector %s of %s %s", side_name(opening->side), room->piece,
                      connector_state_name(opening->state));
        end_with_box(facts, opening->bounds);
    }
}

static void describe_plan(buffer *facts, const stvm_report *plan) {
    for (uint32_t i = 0; i < plan->rule_count; i++)
        buffer_format(facts, "rule %s: %s (%s)\n", plan->rules[i].passed ? "passed" : "failed",
                      plan->rules[i].text, plan->rules[i].values);
    if (!plan->placed) {
        buffer_format(facts, "failed: %s\n", plan->reason);
        return;
    }
    describe_instance(facts, plan);
    for (uint32_t i = 0; i < plan->room_count; i++)
        describe_room(facts, plan, &plan->rooms[i]);
    for (uint32_t i = 0; i < plan->slot_count; i++) {
        const stvm_slot *slot = &plan->slots[i];
        buffer_format(facts, "slot %s %s", slot->name, slot->piece ? slot->piece : "none");
        end_with_box(facts, box_of_cell(slot->position));
    }
    for (uint32_t i = 0; i < plan->zone_count; i++) {
        const stvm_zone *zone = &plan->zones[i];
        buffer_format(facts, "zone %s (", zone->name);
        for (uint32_t tag = 0; tag < zone->tag_count; tag++)
            buffer_format(facts, tag ? " %s" : "%s", zone->tags[tag]);
        buffer_text(facts, ")");
        end_with_box(facts, zone->bounds);
    }
}

outcome observe(stage *s, uint64_t seed, const stvm_box *area) {
    outcome seen = {.run = s};
    buffer_text(&seen.facts, "");
    if (area) {
        stvm_error error;
        stage_seed(s, seed);
        assert_true(visit_instances(s->generator, *area, describe_instance, &seen.facts, &error));
    } else {
        describe_plan(&seen.facts, stage_plan(s, seed));
    }
    if (area || s->report->placed)
        stage_draw(s, area);
    for (size_t i = 0; i < s->view.markers.count; i++) {
        const stvm_marker *marker = &s->view.markers.items[i];
        json_object *data = marker_data_json(marker);
        buffer_format(&seen.facts, "mark %s at %d %d %d %s\n", marker->kind, marker->position[0],
                      marker->position[1], marker->position[2], json_line(data));
        json_object_put(data);
    }
    return seen;
}

uint64_t fingerprint(const outcome *seen) {
    uint64_t hash = 0;
    for (const char *line = seen->facts.items; *line; line = strchr(line, '\n') + 1)
        if (strncmp(line, "rule", 4) != 0 && strncmp(line, "failed", 6) != 0)
            hash = crc32(hash, (const Bytef *)line, strcspn(line, "\n"));
    const scene *view = &seen->run->view;
    for (size_t i = 0; i < view->sections.count; i++) {
        const scene_section *section = view->sections.items[i];
        hash = crc32(hash, (const Bytef *)section->origin, sizeof section->origin);
        for (int cell = 0; cell < SECTION_CELLS; cell++) {
            if (!section->cells[cell])
                continue;
            const char *name = view->contents->blocks[section->cells[cell] - 1].name;
            hash = crc32(hash, (const Bytef *)&cell, sizeof cell);
            hash = crc32(hash, (const Bytef *)name, strlen(name));
        }
    }
    return hash;
}

/* Returns the text after it. */
static const char *read_range(const char *text, int32_t *low, int32_t *high) {
    char *end;
    *low = *high = strtol(text, &end, 10);
    assert_ptr_not_equal(end, text);
    if (!strncmp(end, "..", 2))
        *high = strtol(end + 2, &end, 10);
    return end + (*end == ' ');
}

static bool line_matches(const char *line, const char *pattern) {
    if (*pattern == '*')
        return line_matches(line, pattern + 1) ||
               (*line != '\n' && line_matches(line + 1, pattern));
    return *pattern ? *line == *pattern && line_matches(line + 1, pattern + 1) : *line == '\n';
}

static bool is_about_facts(const char *claim) {
    static const char *const kinds[] = {"instance ", "failed: ",   "rule ", "slot ", "room ",
                                        "cap ",      "connector ", "zone ", "mark "};
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        if (!strncmp(claim, kinds[i], strlen(kinds[i])))
            return true;
    return false;
}

bool claim_holds(const outcome *seen, const char *claim, stvm_error *miss) {
    int32_t least = 1, most = 1;
    bool counted = isdigit((unsigned char)*claim);
    if (counted)
        claim = read_range(claim, &least, &most);
    int64_t found = 0;
    if (is_about_facts(claim)) {
        for (const char *line = seen->facts.items; *line; line = strchr(line, '\n') + 1)
            found += line_matches(line, claim);
        return (found >= least && found <= most) ||
               fail_with(miss, "%d match among:\n%s", (int)found, seen->facts.items);
    }
    const stage *s = seen->run;
    if (s->report && !s->report->placed)
        return fail_with(miss, "not placed: %s", s->report->reason);

    char blocks[256];
    assert_int_equal(sscanf(claim, "%255s", blocks), 1);
    const char *rest = claim + strlen(blocks);
    stvm_box box = s->view.bounds;
    assert_true(counted || *rest);
    if (*rest) {
        assert_memory_equal(rest, " at ", 4);
        rest += 4;
        for (int axis = 0; axis < 3; axis++)
            rest = read_range(rest, &box.min[axis], &box.max[axis]);
        assert_false(box_is_empty(box) || *rest);
    }
    if (!counted)
        least = most = volume_of(box);
    found = stage_count(s, blocks, box);
    return (found >= least && found <= most) ||
           fail_with(miss, "found %d, and %s in the first cell", (int)found,
                     stage_block(s, box.min[0], box.min[1], box.min[2]));
}
