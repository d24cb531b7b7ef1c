/* Applies an instance's `level` passes to the terrain's heights. */
#include "runtime/plan/ground.h"

#include "runtime/engine/terrain.h"

int32_t known_height(instance_view *view, int32_t height) {
    if (height != STVM_UNKNOWN_HEIGHT)
        return height;
    const int32_t *origin = view->plan->origin;
    view->met_unknown_height = true;
    height = terrain_lone_height(view->generator, origin[0], origin[2]);
    return height == STVM_UNKNOWN_HEIGHT ? origin[1] : height;
}

int32_t distance_from_level(const plan *of, const operation *level, int32_t x, int32_t z) {
    stvm_box flat = box_grow(level->box, -pass_data_of(of, level)->settings[1]);
    int32_t across = max32(max32(flat.min[0] - x, x - flat.max[0]), 0);
    int32_t along = max32(max32(flat.min[2] - z, z - flat.max[2]), 0);
    return across && along ? square_root(across * across + along * along) : across + along;
}

int32_t levelled_height(const plan *of, const operation *level, int32_t x, int32_t z,
                        int32_t height) {
    const int32_t *settings = pass_data_of(of, level)->settings;
    int32_t flat = settings[3] + 1, distance = distance_from_level(of, level, x, z);
    if (distance > settings[1])
        return height;
    /* Half eased and half straight: a full ease is too steep in its middle. */
    int32_t share = distance * 4096 / (settings[1] + 1);
    return flat + (((height - flat) * (share + smooth_share(share)) + 4096) >> 13);
}

static void apply_levels(const plan *of, const stvm_box *columns, uint32_t before,
                         int32_t *heights) {
    for (uint32_t i = 0; i < of->levels.count && of->levels.items[i] < before; i++) {
        const operation *level = &of->operations.items[of->levels.items[i]];
        if (!columns_overlap(&level->box, columns))
            continue;
        stvm_box both = box_clip(&level->box, columns);
        FOR_COLUMNS (x, z, both) {
            int32_t *height = &heights[column_index(columns, x, z)];
            *height = levelled_height(of, level, x, z, *height);
        }
    }
}

int32_t ground_at(instance_view *view, int32_t x, int32_t z, uint32_t before) {
    int32_t height = known_height(view, terrain_height(view->generator, x, z));
    stvm_box column = cell_box(x, 0, z);
    apply_levels(view->plan, &column, before, &height);
    return height;
}

int32_t *ground_under(instance_view *view, const stvm_box *columns, uint32_t before) {
    size_t area = box_area(columns);
    int32_t *heights = SCRATCH(&view->generator->memory, int32_t, area);
    if (!heights)
        return NULL;
    terrain_heights(view->generator, columns, heights);
    int32_t stand_in = STVM_UNKNOWN_HEIGHT;
    for (size_t i = 0; i < area; i++) {
        if (heights[i] == STVM_UNKNOWN_HEIGHT)
            heights[i] = stand_in = known_height(view, stand_in);
    }
    apply_levels(view->plan, columns, before, heights);
    return heights;
}
