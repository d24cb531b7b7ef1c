/* Applies an instance's `level` passes to the terrain's heights. */
#include "runtime/plan/ground.h"

#include <string.h>

#include "runtime/engine/terrain.h"

enum {
    MOST_REMEMBERED_LEVELS = 32
};

/* The ground of some columns before any level, and after each that touches them. */
typedef struct ground_history {
    stvm_box columns;
    uint32_t count;
    uint32_t levels[MOST_REMEMBERED_LEVELS];
    const int32_t *stages[MOST_REMEMBERED_LEVELS + 1];
} ground_history;

int32_t known_height(instance_view *view, int32_t height) {
    if (height != STVM_UNKNOWN_HEIGHT)
        return height;
    const int32_t *origin = view->plan->origin;
    view->met_unknown_height = true;
    height = terrain_lone_height(view->generator, origin[0], origin[2]);
    return height == STVM_UNKNOWN_HEIGHT ? origin[1] : height;
}

inline int32_t distance_from_level(const plan *of, const operation *level, int32_t x, int32_t z) {
    stvm_box flat = box_grow(level->box, -pass_data_of(of, level)->settings[1]);
    int32_t across = max32(max32(flat.min[0] - x, x - flat.max[0]), 0);
    int32_t along = max32(max32(flat.min[2] - z, z - flat.max[2]), 0);
    return across && along ? square_root(across * across + along * along) : across + along;
}

inline int32_t levelled_height(const plan *of, const operation *level, int32_t x, int32_t z,
                               int32_t height) {
    const int32_t *settings = pass_data_of(of, level)->settings;
    int32_t flat = settings[3] + 1, distance = distance_from_level(of, level, x, z);
    if (!distance)
        return flat;
    if (distance > settings[1])
        return height;
    /* Half eased and half straight: a full ease is too steep in its middle. */
    int32_t share = distance * 4096 / (settings[1] + 1);
    return flat + (((height - flat) * (share + smooth_share(share)) + 4096) >> 13);
}

/* The first level from `next` on that comes before the operation and touches the columns, or NULL.
 */
static const operation *next_level(const plan *of, const stvm_box *columns, uint32_t before,
                                   uint32_t *next) {
    while (*next < of->levels.count && of->levels.items[*next].operation < before) {
        const level_entry *entry = &of->levels.items[*next];
        bool skipped = *next % LEVEL_GROUP == 0 && !columns_overlap(&entry->group, columns);
        *next += skipped ? LEVEL_GROUP : 1;
        if (!skipped && columns_overlap(&of->operations.items[entry->operation].box, columns))
            return &of->operations.items[entry->operation];
    }
    return NULL;
}

static void apply_level(const plan *of, const operation *level, const stvm_box *columns,
                        int32_t *heights) {
    stvm_box both = box_clip(&level->box, columns);
    FOR_COLUMNS (x, z, both) {
        int32_t *height = &heights[column_index(columns, x, z)];
        *height = levelled_height(of, level, x, z, *height);
    }
}

static void apply_levels(const plan *of, const stvm_box *columns, uint32_t before,
                         int32_t *heights) {
    const operation *level;
    for (uint32_t next = 0; (level = next_level(of, columns, before, &next));)
        apply_level(of, level, columns, heights);
}

void remember_ground(instance_view *view, const stvm_box *columns) {
    const plan *of = view->plan;
    heap *memory = &view->generator->memory;
    uint32_t count = 0, next = 0;
    while (count <= MOST_REMEMBERED_LEVELS && next_level(of, columns, UINT32_MAX, &next))
        count++;
    size_t area = box_area(columns);
    ground_history *history =
        count && count <= MOST_REMEMBERED_LEVELS ? SCRATCH(memory, ground_history, 1) : NULL;
    int32_t *heights = history ? ground_under(view, columns, 0) : NULL;
    if (!heights)
        return;
    *history = (ground_history){.columns = box_with_y(*columns, INT32_MIN, INT32_MAX),
                                .stages = {heights}};
    next = 0;
    for (const operation *level; (level = next_level(of, columns, UINT32_MAX, &next));) {
        int32_t *later = SCRATCH(memory, int32_t, area);
        if (!later)
            return;
        heights = memcpy(later, heights, area * sizeof *heights);
        apply_level(of, level, columns, heights);
        history->levels[history->count++] = operation_number(of, level);
        history->stages[history->count] = heights;
    }
    view->history = history;
}

/* The heights of the remembered columns as that operation sees them, if these are among them. */
static const int32_t *remembered(const instance_view *view, const stvm_box *columns,
                                 uint32_t before) {
    const ground_history *history = view->history;
    if (!history || !box_contains(&history->columns, columns))
        return NULL;
    uint32_t stage = 0;
    while (stage < history->count && history->levels[stage] < before)
        stage++;
    return history->stages[stage];
}

int32_t ground_at(instance_view *view, int32_t x, int32_t z, uint32_t before) {
    stvm_box column = cell_box(x, 0, z);
    const int32_t *known = remembered(view, &column, before);
    if (known)
        return known[column_index(&view->history->columns, x, z)];
    int32_t height = known_height(view, terrain_height(view->generator, x, z));
    apply_levels(view->plan, &column, before, &height);
    return height;
}

int32_t *ground_under(instance_view *view, const stvm_box *columns, uint32_t before) {
    size_t area = box_area(columns);
    int32_t *heights = SCRATCH(&view->generator->memory, int32_t, area);
    if (!heights)
        return NULL;
    const int32_t *known = remembered(view, columns, before);
    for (int32_t z = columns->min[2]; known && z <= columns->max[2]; z++)
        memcpy(heights + column_index(columns, columns->min[0], z),
               known + column_index(&view->history->columns, columns->min[0], z),
               (size_t)box_size(columns, AXIS_X) * sizeof *heights);
    if (known)
        return heights;
    terrain_heights(view->generator, columns, heights);
    int32_t stand_in = STVM_UNKNOWN_HEIGHT;
    for (size_t i = 0; i < area; i++) {
        if (heights[i] == STVM_UNKNOWN_HEIGHT)
            heights[i] = stand_in = known_height(view, stand_in);
    }
    apply_levels(view->plan, columns, before, heights);
    return heights;
}
