/* The bare terrain, asked of the engine as seldom as possible. */
#ifndef STVM_TERRAIN_H
#define STVM_TERRAIN_H

#include "runtime/engine/generator.h"

/* Heights are within the world's limits, or STVM_UNKNOWN_HEIGHT. */
void terrain_heights(stvm_generator *generator, const stvm_box *columns, int32_t *out);
/* For a column whose neighbours are likely to be wanted too. Any coordinates will do. */
int32_t terrain_height(stvm_generator *generator, int32_t x, int32_t z);
/* For a column on its own. */
int32_t terrain_lone_height(stvm_generator *generator, int32_t x, int32_t z);
int32_t terrain_biome(stvm_generator *generator, int32_t x, int32_t z);
bool terrain_claimed(stvm_generator *generator, const stvm_box *box);
void terrain_forget(stvm_generator *generator);
struct terrain_cache *terrain_cache_new(heap *memory);

#endif
