/* The guarantees that only the blocks show: all rooms can be reached, and no air gets out. */
#include "compiler/scene/failure.h"
#include "tests/layouts/guarantees.h"

enum {
    UNWRITTEN = 0,
    FLOODED = UINT16_MAX
};

typedef struct {
    stvm_chunk chunk; /* with a margin, so that a flood is stopped before it leaves */
    scene_cell *cells;
    scene_cell air;
} basin;

static scene_cell *cell_at(const basin *b, int32_t x, int32_t y, int32_t z) {
    const int32_t *min = b->chunk.box.min;
    const ptrdiff_t *stride = b->chunk.stride;
    return b->cells + (x - min[0]) * stride[0] + (y - min[1]) * stride[1] +
           (z - min[2]) * stride[2];
}

static scene_cell *find_cell(const basin *b, stvm_box box, scene_cell wanted) {
    FOR_CELLS (box, x, y, z)
        if (*cell_at(b, x, y, z) == wanted)
            return cell_at(b, x, y, z);
    return NULL;
}

/* False if it leaks. */
static bool flood_from(const basin *b, scene_cell *start) {
    VECTOR(scene_cell *) waiting = {0};
    VECTOR_PUSH(waiting, start);
    *start = FLOODED;
    bool enclosed = true;
    while (waiting.count) {
        scene_cell *cell = waiting.items[--waiting.count];
        for (int side = 0; side < 6; side++) {
            scene_cell *next = cell + (side % 2 ? 1 : -1) * b->chunk.stride[side / 2];
            enclosed &= *next != UNWRITTEN;
            if (*next == b->air) {
                *next = FLOODED;
                VECTOR_PUSH(waiting, next);
            }
        }
    }
    free(waiting.items);
    return enclosed;
}

static bool check_basin(const basin *b, const stvm_report *plan, stvm_error *broken) {
    scene_cell *start = find_cell(b, plan->rooms[0].bounds, b->air);
    if (!start)
        return fail_with(broken, "the start has no air");
    if (!flood_from(b, start))
        return fail_with(broken, "air leaks out");
    for (uint32_t i = 0; i < plan->room_count; i++)
        if (!find_cell(b, plan->rooms[i].bounds, FLOODED) ||
            find_cell(b, plan->rooms[i].bounds, b->air))
            return fail_with(broken, "room %u cannot be reached", i);
    return true;
}

bool air_is_whole_and_enclosed(const stage *s, stvm_error *broken) {
    stvm_box box = box_grown(s->report->extent, 1);
    basin b = {.cells = must_calloc(volume_of(box), sizeof(scene_cell))};
    b.chunk = stvm_chunk_at(box.min[0], box.min[1], box.min[2], box_length(box, 0),
                            box_length(box, 1), box_length(box, 2), b.cells, 16);
    b.air = map_find(&s->host.ids, "AIR", strlen("AIR"))->number;
    assert_int_equal(stvm_instance_draw(s->instance, &b.chunk, NULL), STVM_OK);
    bool holds = check_basin(&b, s->report, broken);
    free(b.cells);
    return holds;
}
