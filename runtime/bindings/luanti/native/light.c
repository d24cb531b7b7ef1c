/* Sunlight falls straight down undimmed; all light loses a level with each step. So: redo the sun
 * below the changes, take back what dimmed nodes gave, and let the light around flow in again. */
#include "runtime/bindings/luanti/native/light.h"

#include <stdlib.h>

enum {
    DAY = 0x0f,
    NIGHT = 0xf0,
    SUN = DAY,
    BOTH_BANKS = 0x11
};

typedef struct {
    land *map;
    light_queues *queues;
    int32_t water_level;
} lighting;

#define FOR_SIDES(side) _Pragma("GCC unroll 6") for (int side = 0; (side) < STVM_NO_SIDE; (side)++)

static uint8_t brighter(uint8_t a, uint8_t b) {
    return (uint8_t)(max32(a & DAY, b & DAY) | max32(a & NIGHT, b & NIGHT));
}

static uint8_t a_step_further(uint8_t light) {
    return (uint8_t)(light - (light & DAY ? 0x01 : 0) - (light & NIGHT ? 0x10 : 0));
}

/* What a node gives off, if its param1 is `stored`. */
static uint8_t shown_by(const content_traits *traits, uint8_t stored) {
    return brighter(traits->holds_light ? stored : 0, traits->light_source * BOTH_BANKS);
}

static void grow(const lighting *job, light_queue *queue) {
    size_t capacity = queue->capacity ? 2 * queue->capacity : BLOCK_VOLUME;
    light_spot *spots = realloc(queue->spots, capacity * sizeof *spots);
    if (!spots)
        raise_out_of_memory(job->map->lua);
    queue->spots = spots;
    queue->capacity = capacity;
}

ALWAYS_INLINE void push(const lighting *job, light_queue *queue, light_spot spot, uint8_t lost) {
    if (queue->count == queue->capacity)
        grow(job, queue);
    queue->spots[queue->count++] = (light_spot){spot.block, spot.index, lost};
}

ALWAYS_INLINE light_spot beside(const lighting *job, light_spot spot, int side) {
    static const int strides[3] = {1, BLOCK_SIDE, BLOCK_AREA};
    int stride = strides[side_axis(side)];
    int field = (BLOCK_SIDE - 1) * stride;
    if ((spot.index & field) != (side_sign(side) > 0 ? field : 0))
        return (light_spot){spot.block, (uint16_t)(spot.index + side_sign(side) * stride), 0};
    return (light_spot){land_beside(job->map, spot.block, side), (uint16_t)(spot.index ^ field), 0};
}

ALWAYS_INLINE const content_traits *traits_at(const lighting *job, light_spot spot) {
    return &job->map->traits[spot.block->now.content[spot.index]];
}

/* NULL for a node that holds no light, whose mapblock's light then need not be read. */
ALWAYS_INLINE uint8_t *light_at(const lighting *job, light_spot spot) {
    if (!traits_at(job, spot)->holds_light)
        return NULL;
    if (!spot.block->has_light)
        land_read_light(job->map, spot.block);
    return &spot.block->now.light[spot.index];
}

ALWAYS_INLINE uint8_t shown_at(const lighting *job, light_spot spot) {
    const uint8_t *stored = light_at(job, spot);
    return shown_by(traits_at(job, spot), stored ? *stored : 0);
}

static bool is_new(light_spot spot) {
    return spot.block->now.content[spot.index] != spot.block->was.content[spot.index];
}

static void note_change(const lighting *job, light_spot spot) {
    const content_traits *was = &job->map->traits[spot.block->was.content[spot.index]];
    const content_traits *now = traits_at(job, spot);
    uint8_t *stored = &spot.block->now.light[spot.index], shown = shown_by(was, *stored);
    bool dims = now->holds_light < was->holds_light || now->light_source < was->light_source;
    if (dims || !was->holds_light)
        *stored = 0;
    if (now->holds_light != was->holds_light || now->light_source != was->light_source)
        push(job, &job->queues->dimmed, spot, dims ? shown : 0);
}

static void note_changes(const lighting *job, mapblock *block) {
    if (!block->has_light)
        land_read_light(job->map, block);
    for (light_spot spot = {block, 0, 0}; spot.index < BLOCK_VOLUME; spot.index++) {
        if (is_new(spot))
            note_change(job, spot);
    }
}

/* Whether the sun reaches a node at the top of its mapblock. One that has not changed knows. */
static bool is_under_sun(const lighting *job, light_spot spot) {
    for (; traits_at(job, spot)->passes_sun; spot = beside(job, spot, STVM_UP)) {
        const uint8_t *stored = is_new(spot) ? NULL : light_at(job, spot);
        if (stored)
            return (*stored & DAY) == SUN;
    }
    return traits_at(job, spot)->is_missing &&
           spot.block->corner[1] + spot.index / BLOCK_SIDE % BLOCK_SIDE > job->water_level;
}

/* Moves the sun, or the shadow, into the node. Gives whether that differs from what left it before;
 * `differs` says so of what enters, for a node that keeps no light to tell by. */
ALWAYS_INLINE bool step_sun(const lighting *job, light_spot spot, bool *sun, bool differs) {
    const content_traits *traits = traits_at(job, spot);
    uint8_t *stored = light_at(job, spot);
    *sun &= traits->passes_sun | traits->is_missing;
    if (!stored)
        return differs && traits->passes_sun;
    if (*sun == ((*stored & DAY) == SUN))
        return false;
    *stored = *sun ? *stored | SUN : *stored & NIGHT;
    push(job, *sun ? &job->queues->brightened : &job->queues->dimmed, spot, SUN);
    return true;
}

/* The mapgen will light what is not generated yet. Only its shadow on other land matters. */
static bool is_left_to_mapgen(const lighting *job, light_spot top, light_spot bottom) {
    return traits_at(job, top)->is_missing &&
           traits_at(job, beside(job, bottom, STVM_DOWN))->is_missing;
}

/* Through every column, since a mapgen leaves the sun on under a neighbour's overhanging trees. */
static void cast_sun(const lighting *job, mapblock *block) {
    for (int column = 0; column < BLOCK_AREA; column++) {
        const light_spot bottom = {block, (uint16_t)mapblock_index(column, 0, column / BLOCK_SIDE),
                                   0};
        light_spot spot = {block, (uint16_t)(bottom.index + BLOCK_AREA - BLOCK_SIDE), 0};
        if (is_left_to_mapgen(job, spot, bottom))
            continue;
        bool sun = is_under_sun(job, spot), goes_on = false;
        for (int y = BLOCK_SIDE - 1; y >= 0; y--) {
            spot.index = (uint16_t)(bottom.index + y * BLOCK_SIDE);
            goes_on = step_sun(job, spot, &sun, goes_on) || is_new(spot);
        }
        while (goes_on) {
            spot = beside(job, spot, STVM_DOWN);
            goes_on = step_sun(job, spot, &sun, true);
        }
    }
}

/* A darker neighbour may have had its light from a dimmed node, and is dimmed in turn. */
static void take_back(const lighting *job) {
    light_queue *dimmed = &job->queues->dimmed;
    for (size_t i = 0; i < dimmed->count; i++) {
        light_spot spot = dimmed->spots[i];
        if (!a_step_further(spot.lost))
            continue;
        FOR_SIDES (side) {
            light_spot next = beside(job, spot, side);
            uint8_t *stored = light_at(job, next), light = stored ? *stored : 0;
            uint8_t lost = light & (((light & DAY) < (spot.lost & DAY) ? DAY : 0) |
                                    ((light & NIGHT) < (spot.lost & NIGHT) ? NIGHT : 0));
            if (lost) {
                *stored = light - lost;
                push(job, dimmed, next, lost);
            }
        }
    }
}

ALWAYS_INLINE void brighten(const lighting *job, light_spot spot, uint8_t offered) {
    uint8_t *stored = light_at(job, spot);
    if (stored && brighter(*stored, offered) != *stored) {
        *stored = brighter(*stored, offered);
        push(job, &job->queues->brightened, spot, 0);
    }
}

static void draw_in(const lighting *job, light_spot spot) {
    const content_traits *traits = traits_at(job, spot);
    if (!traits->holds_light) {
        if (traits->light_source)
            push(job, &job->queues->brightened, spot, 0);
        return;
    }
    uint8_t around = 0;
    FOR_SIDES (side)
        around = brighter(around, shown_at(job, beside(job, spot, side)));
    brighten(job, spot, shown_by(traits, a_step_further(around)));
}

static void spread(const lighting *job) {
    const light_queue *brightened = &job->queues->brightened;
    for (size_t i = 0; i < brightened->count; i++) {
        light_spot spot = brightened->spots[i];
        uint8_t offered = a_step_further(shown_at(job, spot));
        if (!offered)
            continue;
        FOR_SIDES (side)
            brighten(job, beside(job, spot, side), offered);
    }
}

void light_mend(land *map, light_queues *queues, int32_t water_level) {
    const lighting job = {map, queues, water_level};
    queues->dimmed.count = queues->brightened.count = 0;
    int32_t highest = INT32_MIN, lowest = INT32_MAX;
    for (mapblock *block = map->blocks; block; block = block->next) {
        if (block->edited) {
            note_changes(&job, block);
            highest = max32(highest, block->corner[1]);
            lowest = min32(lowest, block->corner[1]);
        }
    }
    for (int32_t y = highest; y >= lowest; y -= BLOCK_SIDE) {
        for (mapblock *block = map->blocks; block; block = block->next) {
            if (block->edited && block->corner[1] == y)
                cast_sun(&job, block);
        }
    }
    take_back(&job);
    for (size_t i = 0; i < queues->dimmed.count; i++)
        draw_in(&job, queues->dimmed.spots[i]);
    spread(&job);
}

void light_free(light_queues *queues) {
    free(queues->dimmed.spots);
    free(queues->brightened.spots);
    *queues = (light_queues){0};
}
