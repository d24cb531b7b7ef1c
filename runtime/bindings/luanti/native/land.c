/* Finds mapblocks, and calls the functions of the world's option `transfer` to move their nodes. */
#include "runtime/bindings/luanti/native/land.h"

#include <stdlib.h>
#include <string.h>

enum {
    /* Up to this many, nodes are set one by one for less than their arrays cost. */
    FEW_NODES = 200,
    MAX_SPARE = 400
};

/* Pushes that method of `transfer`, with its first two arguments. */
static void begin_call(const land *map, const char *name, const mapblock *block) {
    lua_State *lua = map->lua;
    lua_getfenv(lua, 1);
    lua_getfield(lua, -1, "transfer");
    lua_getfield(lua, -1, name);
    lua_replace(lua, -3);
    lua_pushinteger(lua, block->number);
}

static void move_array(const land *map, const char *way, const mapblock *block, const char *array) {
    begin_call(map, way, block);
    lua_pushstring(map->lua, array);
    lua_call(map->lua, 3, 0);
}

static void read_bytes(const land *map, const mapblock *block, const char *array,
                       uint8_t *restrict now, uint8_t *restrict was) {
    move_array(map, "read", block, array);
    const uint16_t *values = map->staging;
    for (int i = 0; i < BLOCK_VOLUME; i++)
        now[i] = was[i] = (uint8_t)values[i];
}

void land_read_param2(land *map, mapblock *block) {
    read_bytes(map, block, "param2", block->now.param2, block->was.param2);
    block->has_param2 = true;
}

void land_read_light(land *map, mapblock *block) {
    read_bytes(map, block, "light", block->now.light, block->was.light);
    block->has_light = true;
}

static mapblock *new_block(land *map) {
    if (!map->spare) {
        map->spare = calloc(1, sizeof *map->spare);
        map->spare_count = map->spare != NULL;
    }
    if (!map->spare)
        raise_out_of_memory(map->lua);
    return map->spare;
}

/* It stays among the spare ones until it has been read, in case that fails. */
static mapblock *read_block(land *map, const int32_t corner[3], mapblock **bucket) {
    mapblock *block = new_block(map);
    block->number = map->blocks ? map->blocks->number + 1 : 1;
    begin_call(map, "open", block);
    push_position(map->lua, corner);
    lua_call(map->lua, 3, 0);
    move_array(map, "read", block, "content");
    memcpy(block->now.content, map->staging, sizeof block->now.content);
    memcpy(block->was.content, block->now.content, sizeof block->was.content);
    memcpy(block->corner, corner, sizeof block->corner);
    memset((void *)block->beside, 0, sizeof block->beside);
    block->has_param2 = block->has_light = block->edited = false;
    map->spare = block->next;
    map->spare_count--;
    block->next = map->blocks;
    block->next_in_bucket = *bucket;
    return map->blocks = *bucket = block;
}

static bool is_at(const mapblock *block, const int32_t corner[3]) {
    return block->corner[0] == corner[0] && block->corner[1] == corner[1] &&
           block->corner[2] == corner[2];
}

mapblock *land_block(land *map, int32_t x, int32_t y, int32_t z) {
    const int32_t corner[3] = {x & -BLOCK_SIDE, y & -BLOCK_SIDE, z & -BLOCK_SIDE};
    if (map->last_used && is_at(map->last_used, corner))
        return map->last_used;
    mapblock **bucket =
        &map->buckets[hash_below(cell_hash(0, corner[0], corner[1], corner[2]), LAND_BUCKETS)];
    mapblock *found = *bucket;
    while (found && !is_at(found, corner))
        found = found->next_in_bucket;
    return map->last_used = found ? found : read_block(map, corner, bucket);
}

static bool has_changed(const mapblock *block, int i) {
    return (block->now.content[i] != block->was.content[i]) |
           (block->now.param2[i] != block->was.param2[i]) |
           (block->now.light[i] != block->was.light[i]);
}

static void write_singly(const land *map, const mapblock *block) {
    for (int i = 0; i < BLOCK_VOLUME; i++) {
        if (!has_changed(block, i))
            continue;
        const int32_t values[] = {block->corner[0] + i % BLOCK_SIDE,
                                  block->corner[1] + i / BLOCK_SIDE % BLOCK_SIDE,
                                  block->corner[2] + i / BLOCK_AREA,
                                  block->now.content[i],
                                  block->now.light[i],
                                  block->now.param2[i]};
        begin_call(map, "set", block);
        for (size_t k = 0; k < sizeof values / sizeof *values; k++)
            lua_pushinteger(map->lua, values[k]);
        lua_call(map->lua, 2 + sizeof values / sizeof *values, 0);
    }
}

/* Gives whether they differ from what was read. */
static bool write_bytes(const land *map, const mapblock *block, const char *array,
                        const uint8_t *restrict now, const uint8_t *was) {
    if (!memcmp(now, was, BLOCK_VOLUME))
        return false;
    uint16_t *values = map->staging;
    for (int i = 0; i < BLOCK_VOLUME; i++)
        values[i] = now[i];
    move_array(map, "write", block, array);
    return true;
}

/* Gives whether anything has changed. An edited mapblock has all its arrays. */
static bool write_block(const land *map, const mapblock *block) {
    const node_arrays *now = &block->now, *was = &block->was;
    if (!block->edited)
        return block->has_light && write_bytes(map, block, "light", now->light, was->light);
    int count = 0;
    for (int i = 0; i < BLOCK_VOLUME; i++)
        count += has_changed(block, i);
    if (count <= FEW_NODES) {
        write_singly(map, block);
    } else {
        if (memcmp(now->content, was->content, sizeof now->content) != 0) {
            memcpy(map->staging, now->content, sizeof now->content);
            move_array(map, "write", block, "content");
        }
        write_bytes(map, block, "param2", now->param2, was->param2);
        write_bytes(map, block, "light", now->light, was->light);
    }
    return count;
}

static void free_spare(land *map, int most) {
    for (; map->spare_count > most; map->spare_count--) {
        mapblock *freed = map->spare;
        map->spare = freed->next;
        free(freed);
    }
}

static mapblock *forget_block(land *map) {
    mapblock *block = map->blocks;
    map->blocks = block->next;
    block->next = map->spare;
    map->spare_count++;
    return map->spare = block;
}

void land_write(land *map) {
    if (!map->blocks)
        return;
    memset((void *)map->buckets, 0, sizeof map->buckets);
    map->last_used = NULL;
    while (map->blocks) {
        mapblock *block = forget_block(map);
        bool changed = write_block(map, block);
        begin_call(map, "close", block);
        lua_pushboolean(map->lua, changed);
        lua_call(map->lua, 3, 0);
    }
    free_spare(map, MAX_SPARE);
}

void land_free(land *map) {
    memset((void *)map->buckets, 0, sizeof map->buckets);
    map->last_used = NULL;
    while (map->blocks)
        forget_block(map);
    free_spare(map, 0);
}
