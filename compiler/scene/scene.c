/* Sparse storage of written cells, markers, zones and rooms. */
#include "compiler/scene/scene.h"

#include <stdlib.h>
#include <string.h>

#include "compiler/scene/json.h"

scene scene_new(const stvm_contents *contents, const terrain *ground, stvm_box area) {
    return (scene){
        .contents = contents, .ground = ground, .title = "", .area = area, .bounds = EMPTY_BOX};
}

void scene_free(scene *view) {
    free(view->sections.items);
    free(view->markers.items);
    free(view->zones.items);
    free(view->rooms.items);
    map_free(&view->section_at);
    arena_free(&view->pool);
}

static scene_section *find_section(const scene *view, int32_t x, int32_t y, int32_t z) {
    int32_t origin[3] = {x & ~15, y & ~15, z & ~15};
    const map_entry *entry = map_find(&view->section_at, origin, sizeof origin);
    return entry ? entry->pointer : NULL;
}

const scene_section *scene_section_at(const scene *view, int32_t x, int32_t y, int32_t z) {
    return find_section(view, x, y, z);
}

/* NULL past the limit. */
static scene_section *need_section(scene *view, int32_t x, int32_t y, int32_t z) {
    scene_section *section = find_section(view, x, y, z);
    if (section || view->sections.count == SCENE_MAX_SECTIONS)
        return section;
    int32_t origin[3] = {x & ~15, y & ~15, z & ~15};
    section = ARENA_NEW(&view->pool, scene_section);
    memcpy(section->origin, origin, sizeof origin);
    map_put(&view->section_at, origin, sizeof origin)->pointer = section;
    VECTOR_PUSH(view->sections, section);
    return section;
}

bool scene_put_row(scene *view, const int32_t start[3], const scene_cell *cells, size_t count) {
    scene_section *section = NULL;
    stvm_box written = box_of_cell(start);
    for (size_t i = 0; i < count; i++) {
        if (!cells[i])
            continue;
        int32_t x = start[0] + (int32_t)i;
        if (!section)
            written.min[0] = x;
        written.max[0] = x;
        if (!section || section->origin[0] != (x & ~15))
            section = need_section(view, x, start[1], start[2]);
        if (!section)
            return false;
        scene_cell *cell = &section->cells[section_index(x, start[1], start[2])];
        view->cell_count += !*cell;
        *cell = cells[i];
    }
    if (section)
        view->bounds = box_around(view->bounds, written);
    return true;
}

bool scene_put(scene *view, int32_t x, int32_t y, int32_t z, scene_cell cell) {
    return scene_put_row(view, (int32_t[]){x, y, z}, &cell, 1);
}

scene_cell scene_get(const scene *view, int32_t x, int32_t y, int32_t z) {
    const scene_section *section = find_section(view, x, y, z);
    return section ? section->cells[section_index(x, y, z)] : 0;
}

void scene_get_row(const scene *view, int32_t x, int32_t y, int32_t z, size_t count,
                   scene_cell *out) {
    while (count) {
        size_t part = smaller((int64_t)count, SECTION_SIZE - (x & 15));
        const scene_section *section = find_section(view, x, y, z);
        if (section)
            memcpy(out, &section->cells[section_index(x, y, z)], part * sizeof *out);
        else
            memset(out, 0, part * sizeof *out);
        x += (int32_t)part;
        out += part;
        count -= part;
    }
}

static void *copy_array(scene *view, const void *items, size_t count, size_t size) {
    return count ? arena_copy(&view->pool, items, count * size) : NULL;
}

void scene_add_marker(scene *view, const stvm_marker *marker) {
    stvm_marker copy = *marker;
    copy.fields = copy_array(view, marker->fields, marker->field_count, sizeof *marker->fields);
    VECTOR_PUSH(view->markers, copy);
}

void scene_add_zone(scene *view, const stvm_zone *zone) {
    stvm_zone copy = *zone;
    copy.tags = copy_array(view, zone->tags, zone->tag_count, sizeof *zone->tags);
    VECTOR_PUSH(view->zones, copy);
}

void scene_add_rooms(scene *view, const stvm_report *report) {
    int32_t first = (int32_t)view->rooms.count;
    for (uint32_t i = 0; i < report->room_count; i++) {
        stvm_room room = report->rooms[i];
        stvm_connector *connectors =
            copy_array(view, room.connectors, room.connector_count, sizeof *connectors);
        for (uint32_t j = 0; j < room.connector_count; j++)
            connectors[j].to += connectors[j].to < 0 ? 0 : first;
        room.connectors = connectors;
        room.parent += room.parent < 0 ? 0 : first;
        VECTOR_PUSH(view->rooms, room);
    }
}

static int compare_sections(const void *a, const void *b) {
    return compare_cells((*(scene_section *const *)a)->origin,
                         (*(scene_section *const *)b)->origin);
}

static int compare_markers(const void *left, const void *right) {
    const stvm_marker *a = left, *b = right;
    int order = compare_cells(a->position, b->position);
    if (order || (order = strcmp(a->kind, b->kind)))
        return order;
    json_object *data[2] = {marker_data_json(a), marker_data_json(b)};
    order = strcmp(json_line(data[0]), json_line(data[1]));
    json_object_put(data[0]);
    json_object_put(data[1]);
    return order;
}

void scene_finish(scene *view) {
    if (view->sections.count)
        qsort(view->sections.items, view->sections.count, sizeof(void *), compare_sections);
    if (view->markers.count)
        qsort(view->markers.items, view->markers.count, sizeof(stvm_marker), compare_markers);
}
