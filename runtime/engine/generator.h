/* One thread's state. All that it caches can be worked out again, so none of it affects a result.
 */
#ifndef STVM_GENERATOR_H
#define STVM_GENERATOR_H

#include "runtime/base/geometry.h"
#include "runtime/bytecode/program.h"

/* A marker that waits for its chunk to be finished. */
typedef struct {
    int32_t structure, marker;
    int32_t position[3];
    int32_t transform;
    uint32_t seed;
    uint32_t values; /* offset of its computed fields in the generator's marker_values */
    bool on_block;
    uint32_t block_id;
} pending_marker;

/* One of a ring of `over` blocks that wait on the same cell. */
typedef struct {
    uint32_t material, next;
} chain_link;

struct stvm_generator {
    const stvm_program *program;
    stvm_options options;
    heap memory;
    const struct kernels *kernels;

    uint32_t *ids;        /* the engine's, by material; keep_id where there is no block */
    uint32_t *direct_ids; /* the same, with keep_id for conditional materials too */
    uint32_t keep_id;     /* a 16-bit id that no block has */
    uint32_t highest_id;

    struct terrain_cache *terrain;

    struct baked_stamp **baked_by_stamp; /* and by transform */
    struct baked_header *baked;          /* all baked stamps and craters, for freeing */
    size_t baked_bytes;
    uint64_t baked_era; /* rises whenever they are freed */

    struct site_cache *sites;

    ARRAY(pending_marker) markers;
    ARRAY(int32_t) marker_values;
    ARRAY(chain_link) chain_links;
};

#endif
