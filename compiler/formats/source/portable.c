/* Finds blocks of the built-in library. */
#include "compiler/formats/source/portable.h"

#include <stdlib.h>
#include <string.h>

#include "compiler/formats/voxel/color.h"
#include "compiler/syntax/library.h"
#include "compiler/syntax/tree.h"

struct portable_blocks {
    const char **plain;
    uint32_t *colors;
    size_t plain_count;
    const char **walls, **minecraft_names;
    size_t wall_count;
};

static const node *parse_library_file(workspace *work, const char *name) {
    const library_file *file = library_files;
    while (strcmp(file->name, name) != 0)
        file++;
    return parse_source(work, source_from_text(work, name, file->text, file->size));
}

static bool has_any_word(const char *name, const char *const *words) {
    while (*words && !strstr(name, *words))
        words++;
    return *words;
}

/* NULL unless it is a cube with nothing but a colour: one that neither falls, grows nor works. */
static const char *plain_color(const node *block) {
    static const char *const lively[] = {
        "_ORE",   "GRAVEL",  "FARMLAND", "PATH",   "GRASS",   "PODZOL", "BEDROCK", "TNT",
        "CACTUS", "LANTERN", "GLOW",     "BARREL", "FURNACE", "TABLE",  "SHELF",   NULL};
    const char *name = block->child->text, *color = NULL, *sand = strstr(name, "SAND");
    if (has_any_word(name, lively) || (sand && !sand[4]))
        return NULL;
    FOR_CHILDREN (line, tree_child(block, NODE_BODY)) {
        FOR_CHILDREN (pair, line) {
            if (!strcmp(pair->text, "color"))
                color = pair->child->text;
            else if (strcmp(pair->text, "damaged") != 0)
                return NULL;
        }
    }
    return color;
}

static void find_plain(struct portable_blocks *found, arena *pool, const node *file) {
    found->plain = ARENA_ARRAY(pool, const char *, tree_child_count(file));
    found->colors = ARENA_ARRAY(pool, uint32_t, tree_child_count(file));
    FOR_CHILDREN (each, file) {
        bool is_block = each->kind == NODE_DECLARATION && each->op == DECLARE_BLOCK;
        const char *color = is_block && each->child->kind == NODE_NAME ? plain_color(each) : NULL;
        if (color) {
            found->plain[found->plain_count] = arena_format(pool, "%s", each->child->text);
            found->colors[found->plain_count++] = strtoul(color + 1, NULL, 16);
        }
    }
}

static void find_walls(struct portable_blocks *found, arena *pool, const node *file) {
    const node *body = tree_child(tree_child(file, NODE_DECLARATION), NODE_BODY);
    found->walls = ARENA_ARRAY(pool, const char *, tree_child_count(body));
    found->minecraft_names = ARENA_ARRAY(pool, const char *, tree_child_count(body));
    FOR_CHILDREN (line, body) {
        const node *key = line->kind == NODE_BINDINGS ? line->child->child : NULL;
        if (!key || !strstr(key->text, "_WALL"))
            continue;
        const node *value = key->next->kind == NODE_CALL ? key->next->child : key->next;
        if (value->kind == NODE_STRING) {
            found->walls[found->wall_count] = arena_format(pool, "%s", key->text);
            found->minecraft_names[found->wall_count++] = arena_format(pool, "%s", value->text);
        }
    }
}

static const struct portable_blocks *library(source_writer *out) {
    if (!out->portable) {
        workspace work = {0};
        out->portable = ARENA_NEW(&out->work->pool, struct portable_blocks);
        find_plain(out->portable, &out->work->pool, parse_library_file(&work, "std/blocks"));
        find_walls(out->portable, &out->work->pool,
                   parse_library_file(&work, "std/targets/minecraft"));
        workspace_free(&work);
    }
    return out->portable;
}

const char *nearest_portable(source_writer *out, uint32_t color) {
    const struct portable_blocks *blocks = library(out);
    return blocks->plain[nearest_color(color, blocks->colors, blocks->plain_count)];
}

const char *portable_wall(source_writer *out, const char *minecraft_name) {
    const struct portable_blocks *blocks = library(out);
    for (size_t i = 0; i < blocks->wall_count; i++)
        if (!strcmp(blocks->minecraft_names[i], minecraft_name))
            return blocks->walls[i];
    return NULL;
}
