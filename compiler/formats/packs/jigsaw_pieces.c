/* Writes a data pack's pools as choices, and their elements as pieces. */
#include <string.h>

#include "compiler/formats/packs/jigsaw.h"

/* NULL for an arm that is left out. */
static const char *arm_text(jigsaw_pack *all, const pool_arm *arm) {
    if (arm->problem)
        return NULL;
    return arena_format(&all->out->pool, "%d: %s", arm->weight,
                        arm->element ? arm->element->name : "none");
}

const char *pool_choice(jigsaw_pack *all, const jigsaw_pool *pool, bool with_empty) {
    buffer arms = {0};
    for (size_t i = 0; pool && i < pool->arm_count; i++)
        if (arm_text(all, &pool->arms[i]) && (with_empty || pool->arms[i].element))
            list_item(&arms, "%s", arm_text(all, &pool->arms[i]));
    return arms.count ? arena_format(&all->out->pool, "[%s]", keep_text(&all->out->pool, &arms))
                      : NULL;
}

/* Whether any of its pieces has a jigsaw that grows, beside the one that it docks by. */
static bool grows_on(const jigsaw_pool *pool) {
    for (size_t i = 0; pool && i < pool->arm_count; i++) {
        const pool_element *element = pool->arms[i].element;
        for (size_t k = 0; element && element->joint_count > 1 && k < element->joint_count; k++)
            if (element->joints[k].pool)
                return true;
    }
    return false;
}

static void put_pool(jigsaw_pack *all, const jigsaw_pool *pool) {
    source_writer *out = all->out;
    if (pool->file) {
        put_comment(out, "%s", pool->id);
        note_other_members(all->folder, pack_document(all->folder, pool->file), "a pool's",
                           "name fallback elements");
    } else {
        out->file = all->folder->real_root;
        put_note(out, "the pool '%s' is not in the pack, so nothing grows from it", pool->id);
    }
    for (size_t i = 0; i < pool->arm_count; i++)
        if (pool->arms[i].problem)
            put_note(out, "%s", pool->arms[i].problem);
    if (grows_on(pool->fallback))
        put_note(out, "the pieces of the fallback '%s' are caps, from which nothing grows",
                 pool->fallback->id);
    const char *choice = pool_choice(all, pool, true);
    if (!choice || strlen(choice) + strlen(pool->name) < 90) {
        put_line(out, "let %s = %s", pool->name, choice ? choice : "[none]");
        return;
    }
    put_line(out, "let %s = [", pool->name);
    for (size_t i = 0; i < pool->arm_count; i++)
        if (arm_text(all, &pool->arms[i]))
            put_line(out, "  %s,", arm_text(all, &pool->arms[i]));
    put_line(out, "]");
}

void put_pools(jigsaw_pack *all) {
    for (size_t i = 0; i < all->pools.count; i++) {
        put_pool(all, all->pools.items[i]);
        put_gap(all->out);
    }
}

typedef struct {
    source_writer *out;
    const pool_element *element;
    const processor_rule *rules;
    size_t next_joint;
} template_writer;

/* The game places no structure blocks of a pool's templates. */
static const char *template_value(void *user, const char *name, const char *data) {
    const template_writer *writer = user;
    if (is_vanilla(name, "structure_block") || is_vanilla(name, "structure_void") ||
        (writer->element->ignores_air && is_vanilla(name, "air")))
        return NULL;
    return processed_value(writer->out, writer->rules, name, data);
}

static void put_joint(source_writer *out, const pool_joint *joint) {
    const jigsaw_pool *pool = joint->pool;
    const char *cap =
        pool && pool->fallback ? arena_format(&out->pool, ", cap: %s", pool->fallback->name) : "";
    put_connector(out, &joint->block, joint->needs_facing,
                  arena_format(&out->pool, ", pool: %s%s", pool ? pool->name : "[none]", cap));
}

/* They come in the order in which they were first read. */
static void template_connector(void *user, const jigsaw *block) {
    template_writer *writer = user;
    (void)block;
    if (writer->next_joint < writer->element->joint_count)
        put_joint(writer->out, &writer->element->joints[writer->next_joint++]);
}

static void put_template(jigsaw_pack *all, const pool_element *element) {
    template_writer writer = {.out = all->out, .element = element};
    const char *type = scalar_text(member(element->settings, "element_type"));
    if (type && !is_vanilla(type, "single_pool_element") &&
        !is_vanilla(type, "legacy_single_pool_element"))
        put_note(all->out, "an element of '%s' is read as a single one", type);
    writer.rules = read_processors(all->folder, member(element->settings, "processors"));
    body_style style = {.claims_box = true,
                        .follows_ground = element->follows_ground,
                        .user = &writer,
                        .value = template_value,
                        .connector = template_connector};
    voxel_grid grid = {0};
    if (load_grid(all->out, element->template->path, &grid))
        put_body(all->out, &grid, &style);
    grid_free(&grid);
}

static void put_element(jigsaw_pack *all, const pool_element *element) {
    source_writer *out = all->out;
    if (element->template)
        put_comment(out, "%s", element->template->relative);
    open_body(out, "piece %s", element->name);
    if (element->pool_file)
        out->file = element->pool_file->path;
    note_other_members(all->folder, element->settings, "an element's",
                       "element_type location processors projection elements feature");
    if (element->template) {
        put_template(all, element);
    } else if (element->feature) {
        put_note(out, "the feature '%s' is left to the engine, as a marker", element->feature);
        put_line(out, "bounds: (0..0, 0..0, 0..0)");
        put_line(out, "mark \"feature\" at (0, 0, 0), id: %s", quote(&out->pool, element->feature));
        if (element->joint_count)
            put_joint(out, element->joints);
    } else {
        put_line(out, "bounds: (0..%d, 0..%d, 0..%d)", element->size[0] - 1, element->size[1] - 1,
                 element->size[2] - 1);
        for (size_t i = 0; i < element->part_count; i++)
            put_line(out, "place %s", element->parts[i]->name);
    }
    if (element->has_foundation)
        put_line(out, "foundation DIRT, skirt: 3");
    close_body(out);
    put_gap(out);
}

void put_pool_elements(jigsaw_pack *all) {
    for (size_t i = 0; i < all->elements.count && pack_is_sound(all->folder); i++)
        put_element(all, all->elements.items[i]);
}
