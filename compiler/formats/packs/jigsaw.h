/* What the parts of the importer of Minecraft's jigsaw structures share. */
#ifndef FORMATS_PACKS_JIGSAW_H
#define FORMATS_PACKS_JIGSAW_H

#include "compiler/formats/packs/values.h"
#include "compiler/formats/source/body.h"

typedef struct jigsaw_pool jigsaw_pool;

typedef struct {
    jigsaw block;
    jigsaw_pool *pool; /* NULL for minecraft:empty */
    bool needs_facing; /* it is aligned, or an aligned one can draw it */
} pool_joint;

/* One way of placing a template, a feature or a list of them. It becomes a piece. */
typedef struct pool_element {
    const char *name;
    json_object *settings; /* NULL for a template that no pool names */
    pack_file *pool_file, *template;
    const char *feature;
    struct pool_element **parts; /* of a list, whose first has the connectors */
    size_t part_count;
    bool is_later_part, ignores_air, follows_ground;

    int32_t size[3];
    pool_joint *joints;
    size_t joint_count;
    bool stands_on_ground, has_foundation;
    const void *reached_from;
} pool_element;

typedef struct {
    pool_element *element; /* NULL for the empty element, and with a problem */
    int32_t weight;
    const char *problem;
} pool_arm;

struct jigsaw_pool {
    const char *id, *name;
    pack_file *file; /* NULL when the pack lacks it */
    pool_arm *arms;
    size_t arm_count;
    jigsaw_pool *fallback; /* NULL for minecraft:empty */
    const void *reached_from;
};

typedef struct {
    pack *folder;
    source_writer *out;
    VECTOR(jigsaw_pool *) pools;
    VECTOR(pool_element *) elements;
    map pool_by_id, element_by_key;
} jigsaw_pack;

/* NULL for minecraft:empty. A new one has no arms until read_pools. */
jigsaw_pool *pool_named(jigsaw_pack *all, const char *id);
/* Reads every pool and template of the pack, and works out how they dock. */
void read_pools(jigsaw_pack *all);
/* A choice of the pool's pieces, on one line. */
const char *pool_choice(jigsaw_pack *all, const jigsaw_pool *pool, bool with_empty);
void put_pools(jigsaw_pack *all);
void put_pool_elements(jigsaw_pack *all);

typedef VECTOR(const char *) id_list;

/* Adds the ids that a value names, which is an id, a #tag or a list of them, through the tags under
 * `tags/KIND`. A tag that the pack lacks is added as it is, with its #. */
void expand_ids(pack *folder, const char *kind, json_object *value, id_list *ids);

typedef struct processor_rule processor_rule;

/* Reads an element's `processors`, noting those without an equivalent. NULL if none is left. */
const processor_rule *read_processors(pack *folder, json_object *value);
/* A block after the rules, as source: a choice where they draw. NULL where nothing is placed. */
const char *processed_value(source_writer *out, const processor_rule *rules, const char *name,
                            const char *data);

#endif
