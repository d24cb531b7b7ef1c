/* Colours, as 0xRRGGBB. */
#ifndef FORMATS_VOXEL_COLOR_H
#define FORMATS_VOXEL_COLOR_H

#include <stddef.h>
#include <stdint.h>

/* The index of the one that looks most like `color`. The eye is keenest on green. */
static inline size_t nearest_color(uint32_t color, const uint32_t *colors, size_t count) {
    static const int weights[] = {2, 4, 3};
    size_t nearest = 0;
    int least = INT32_MAX;
    for (size_t i = 0; i < count; i++) {
        int distance = 0;
        for (int channel = 0; channel < 3; channel++) {
            int step = (int)(color >> 8 * channel & 255) - (int)(colors[i] >> 8 * channel & 255);
            distance += weights[channel] * step * step;
        }
        if (distance < least) {
            least = distance;
            nearest = i;
        }
    }
    return nearest;
}

#endif
