/* Reads a data pack's template pools and the jigsaws of their templates. */
#include <stdlib.h>
#include <string.h>

#include "compiler/formats/packs/jigsaw.h"

jigsaw_pool *pool_named(jigsaw_pack *all, const char *id) {
    arena *memory = &all->out->pool;
    if (is_vanilla(id, "empty"))
        return NULL;
    id = full_id(memory, id);
    map_entry *known = map_put(&all->pool_by_id, id, strlen(id));
    if (!known->pointer) {
        jigsaw_pool *pool = known->pointer = ARENA_NEW(memory, jigsaw_pool);
        pool->id = id;
        pool->name = new_name(all->out, arena_format(memory, "%s_pool", id_path(id)));
        pool->file = pack_resource(all->folder, "worldgen/template_pool", id, ".json");
        VECTOR_PUSH(all->pools, pool);
    }
    return known->pointer;
}

static void read_joints(jigsaw_pack *all, pool_element *element) {
    source_writer *out = all->out;
    const char *file = out->file;
    voxel_grid grid = {0};
    if (load_grid(out, element->template->path, &grid)) {
        memcpy(element->size, grid.size, sizeof grid.size);
        VECTOR(pool_joint) joints = {0};
        for (size_t i = 0; i < grid.block_entities.count && !element->is_later_part; i++) {
            pool_joint joint = {0};
            if (!read_jigsaw(&grid, &grid.block_entities.items[i], &out->pool, &joint.block))
                continue;
            joint.pool = pool_named(all, joint.block.pool);
            VECTOR_PUSH(joints, joint);
        }
        element->joints = arena_copy(&out->pool, joints.items, joints.count * sizeof(pool_joint));
        element->joint_count = joints.count;
        free(joints.items);
    }
    grid_free(&grid);
    out->file = file;
}

static pool_element *add_element(jigsaw_pack *all, pool_element element, const char *title) {
    pool_element *added = arena_copy(&all->out->pool, &element, sizeof element);
    added->name = new_name(all->out, title);
    VECTOR_PUSH(all->elements, added);
    if (added->template) {
        added->template->user = added;
        read_joints(all, added);
    }
    return added;
}

/* The game gives a feature one cell, with a jigsaw that points down. */
static pool_element *add_feature(jigsaw_pack *all, pool_element element) {
    element.feature = scalar_text(member(element.settings, "feature"));
    if (!element.feature)
        return NULL;
    element.size[0] = element.size[1] = element.size[2] = 1;
    element.joints = ARENA_NEW(&all->out->pool, pool_joint);
    element.joints->block =
        (jigsaw){.side = "down", .name = "minecraft:bottom", .target = "minecraft:bottom"};
    element.joint_count = !element.is_later_part;
    return add_element(all, element, id_path(element.feature));
}

static pool_arm read_element(jigsaw_pack *all, pack_file *file, json_object *settings,
                             bool is_later_part);

static pool_arm add_list(jigsaw_pack *all, pool_element element) {
    json_object *parts = list_member(all->folder, element.settings, "elements");
    element.parts = ARENA_ARRAY(&all->out->pool, pool_element *, item_count(parts));
    for (size_t i = 0; i < item_count(parts); i++) {
        pool_arm part = read_element(all, element.pool_file, item_at(parts, i),
                                     element.part_count || element.is_later_part);
        if (part.problem)
            return part;
        for (int axis = 0; part.element && axis < 3; axis++)
            if (part.element->size[axis] > element.size[axis])
                element.size[axis] = part.element->size[axis];
        if (part.element)
            element.parts[element.part_count++] = part.element;
    }
    if (!element.part_count)
        return (pool_arm){0};
    element.joints = element.parts[0]->joints;
    element.joint_count = element.parts[0]->joint_count;
    const char *title = arena_format(&all->out->pool, "%s_list", element.parts[0]->name);
    return (pool_arm){.element = add_element(all, element, title)};
}

static pack_file *find_template(pack *folder, const char *id) {
    pack_file *file = pack_resource(folder, "structure", id, ".nbt");
    return file ? file : pack_resource(folder, "structures", id, ".nbt");
}

static pool_arm read_new_element(jigsaw_pack *all, pool_element element) {
    pack *folder = all->folder;
    arena *memory = &all->out->pool;
    const char *type = required_text(folder, element.settings, "element_type");
    const char *projection = text_member(folder, element.settings, "projection", "rigid");
    element.follows_ground = element.stands_on_ground = !strcmp(projection, "terrain_matching");
    if (is_vanilla(type, "empty_pool_element"))
        return (pool_arm){0};
    if (is_vanilla(type, "list_pool_element"))
        return add_list(all, element);
    pool_element *feature =
        is_vanilla(type, "feature_pool_element") ? add_feature(all, element) : NULL;
    if (feature)
        return (pool_arm){.element = feature};
    /* A mod's own kind of element is read as a single one, if it names a template. */
    const char *id = text_member(folder, element.settings, "location", NULL);
    if (!id)
        return (pool_arm){.problem =
                              arena_format(memory, "no equivalent for an element of '%s'", type)};
    element.ignores_air = strstr(type, "legacy_single");
    element.template = find_template(folder, full_id(memory, id));
    if (!element.template)
        return (pool_arm){.problem =
                              arena_format(memory, "the template '%s' is not in the pack", id)};
    return (pool_arm){.element = add_element(all, element, id_path(id))};
}

/* Elements that are spelt alike share their piece. */
static pool_arm read_element(jigsaw_pack *all, pack_file *file, json_object *settings,
                             bool is_later_part) {
    const char *key =
        arena_format(&all->out->pool, "%d%s", is_later_part,
                     json_object_to_json_string_ext(settings, JSON_C_TO_STRING_PLAIN));
    map_entry *known = map_put(&all->element_by_key, key, strlen(key));
    if (!known->pointer) {
        pool_element element = {
            .settings = settings, .pool_file = file, .is_later_part = is_later_part};
        pool_arm arm = read_new_element(all, element);
        known->pointer = arena_copy(&all->out->pool, &arm, sizeof arm);
    }
    return *(pool_arm *)known->pointer;
}

static void read_pool(jigsaw_pack *all, jigsaw_pool *pool) {
    pack *folder = all->folder;
    json_object *document = pack_document(folder, pool->file);
    json_object *entries = list_member(folder, document, "elements");
    pool->fallback = pool_named(all, text_member(folder, document, "fallback", "empty"));
    pool->arms = ARENA_ARRAY(&all->out->pool, pool_arm, item_count(entries));
    for (size_t i = 0; i < item_count(entries) && pack_is_sound(folder); i++) {
        pool_arm arm = read_element(all, pool->file, member(item_at(entries, i), "element"), false);
        arm.weight = integer_member(folder, item_at(entries, i), "weight", 1, 0, 1000000);
        if (arm.weight)
            pool->arms[pool->arm_count++] = arm;
    }
}

/* In the game the jigsaw that grows decides whether both must point the same way, and whether the
 * new piece stands on the ground. Here each room says so for itself. */
static void pass_demands(const pool_element *parent, const pool_joint *joint,
                         const jigsaw_pool *pool) {
    bool aligned = joint->block.aligned && joint->block.top;
    for (size_t i = 0; pool && i < pool->arm_count; i++) {
        pool_element *child = pool->arms[i].element;
        if (!child)
            continue;
        child->stands_on_ground |=
            parent->follows_ground && !joint->block.top && strcmp(joint->block.side, "up") != 0;
        for (size_t k = 0; aligned && k < child->joint_count; k++) {
            const jigsaw *other = &child->joints[k].block;
            child->joints[k].needs_facing |=
                other->side != joint->block.side && !strcmp(other->name, joint->block.target);
        }
    }
}

void read_pools(jigsaw_pack *all) {
    pack *folder = all->folder;
    for (size_t i = 0; i < folder->files.count; i++) {
        const char *id =
            resource_id(folder, folder->files.items[i], "worldgen/template_pool", ".json");
        if (id)
            pool_named(all, id);
    }
    for (size_t i = 0; i < all->pools.count && pack_is_sound(folder); i++)
        if (all->pools.items[i]->file)
            read_pool(all, all->pools.items[i]);
    for (size_t i = 0; i < folder->files.count && pack_is_sound(folder); i++) {
        pack_file *file = folder->files.items[i];
        const char *id = resource_id(folder, file, "structure", ".nbt");
        id = id ? id : resource_id(folder, file, "structures", ".nbt");
        if (id && !file->user)
            add_element(all, (pool_element){.template = file}, id_path(id));
    }

    for (size_t i = 0; i < all->elements.count; i++) {
        const pool_element *element = all->elements.items[i];
        for (size_t k = 0; k < element->joint_count; k++) {
            pool_joint *joint = &element->joints[k];
            joint->needs_facing |= joint->block.aligned && joint->pool;
            pass_demands(element, joint, joint->pool);
            pass_demands(element, joint, joint->pool ? joint->pool->fallback : NULL);
        }
    }
}
