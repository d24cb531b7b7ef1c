/* Brings the light up to date around changed nodes, by the engine's rules. The engine can only
 * relight whole mapblocks, which takes it longer than all else that the mod does. */
#ifndef LUANTI_LIGHT_H
#define LUANTI_LIGHT_H

#include "runtime/bindings/luanti/native/land.h"

typedef struct {
    mapblock *block;
    uint16_t index;
    uint8_t lost; /* among the dimmed: the light that it had, and may have given to others */
} light_spot;

typedef struct {
    light_spot *spots;
    size_t count, capacity;
} light_queue;

/* Kept between uses. Zeroed, it is empty. */
typedef struct {
    light_queue dimmed, brightened;
} light_queues;

/* For all nodes that differ from what was read. Under land that is not generated, the sun shines
 * above the water level. */
void light_mend(land *map, light_queues *queues, int32_t water_level);
void light_free(light_queues *queues);

#endif
