/* Reads MagicaVoxel's files (.vox): models of coloured voxels, and a scene that places them. Their
 * z is up and their y is north. */
#include <stdlib.h>
#include <string.h>

#include "compiler/formats/voxel/bytes.h"
#include "compiler/formats/voxel/formats.h"
#include "compiler/scene/box.h"

enum {
    MAX_NODE_ID = 1 << 20,
    MAX_VISITS = 1 << 20, /* groups can share nodes, and so multiply them */
    MAX_SCENE_DEPTH = 256,
    MAX_TRANSLATION = 1 << 20
};

typedef struct {
    int32_t size[3];
    const uint8_t *voxels; /* x, y, z, colour */
    size_t count;
} vox_model;

typedef struct {
    const uint8_t *id; /* NULL where there is no such chunk */
    byte_reader content;
} vox_chunk;

/* Axis i takes `sign[i]` times the coordinate `from[i]`, and then moves by `shift[i]`. */
typedef struct {
    int from[3], sign[3];
    int64_t shift[3];
} vox_transform;

typedef struct {
    voxel_grid *grid;
    vox_model *models;
    vox_chunk *nodes;
    size_t model_count, node_count;
    bool hidden_layers[256];
    const uint8_t *rgba;
    grid_cell cells[256];

    bool drawing; /* the scene is walked twice: to measure, then to draw */
    int64_t min[3], max[3];
    size_t visits, voxel_count, hidden_count;
    bool animated;
} vox_file;

typedef struct {
    bool hidden;
    const char *rotation, *translation;
} vox_attributes;

static const vox_transform unmoved = {{0, 1, 2}, {1, 1, 1}, {0}};

static vox_attributes take_attributes(byte_reader *from) {
    vox_attributes found = {0};
    for (uint32_t count = take_little_32(from); count; count--) {
        const char *key = take_text(from, take_little_32(from));
        const char *value = take_text(from, take_little_32(from));
        if (!strcmp(key, "_hidden"))
            found.hidden = *value == '1';
        else if (!strcmp(key, "_r"))
            found.rotation = value;
        else if (!strcmp(key, "_t"))
            found.translation = value;
    }
    return found;
}

static vox_chunk take_chunk(byte_reader *from) {
    const uint8_t *id = take_bytes(from, 4);
    size_t size = take_little_32(from), children = take_little_32(from);
    size += memcmp(id, "MAIN", 4) ? 0 : children;
    return (vox_chunk){id, {from->grid, take_bytes(from, size), size}};
}

static bool is_chunk(vox_chunk chunk, const char *id) {
    return chunk.id && !memcmp(chunk.id, id, 4);
}

static bool is_node(vox_chunk chunk) {
    return is_chunk(chunk, "nTRN") || is_chunk(chunk, "nGRP") || is_chunk(chunk, "nSHP");
}

static void read_chunks(vox_file *file, byte_reader chunks) {
    size_t model_count = 0;
    for (byte_reader each = chunks; each.left;) {
        vox_chunk chunk = take_chunk(&each);
        model_count += is_chunk(chunk, "XYZI");
        if (is_node(chunk))
            file->node_count = larger(file->node_count, take_little_32(&chunk.content) + 1ll);
    }
    if (file->node_count > MAX_NODE_ID)
        grid_fail(file->grid, "its scene is past the limit of 1,048,576 nodes");
    file->models = ARENA_ARRAY(&file->grid->pool, vox_model, model_count);
    file->nodes = ARENA_ARRAY(&file->grid->pool, vox_chunk, file->node_count);

    vox_model model = {0};
    while (chunks.left) {
        vox_chunk chunk = take_chunk(&chunks);
        byte_reader *content = &chunk.content;
        if (is_chunk(chunk, "SIZE")) {
            for (int axis = 0; axis < 3; axis++)
                model.size[axis] = smaller(take_little_32(content), GRID_MAX_SIDE + 1);
        } else if (is_chunk(chunk, "XYZI")) {
            model.count = take_little_32(content);
            model.voxels = take_bytes(content, 4 * (uint64_t)model.count);
            file->models[file->model_count++] = model;
        } else if (is_chunk(chunk, "RGBA")) {
            file->rgba = take_bytes(content, 4 * 255);
        } else if (is_chunk(chunk, "LAYR")) {
            uint32_t layer = take_little_32(content);
            if (layer < COUNT_OF(file->hidden_layers))
                file->hidden_layers[layer] = take_attributes(content).hidden;
        } else if (is_node(chunk)) {
            uint32_t node = take_little_32(content);
            file->nodes[node] = chunk;
        }
    }
}

/* The palette of a file that has none: a colour cube, then ramps of red, green, blue and grey. */
static uint32_t default_color(unsigned index) {
    static const uint32_t ramp[] = {0xee, 0xdd, 0xbb, 0xaa, 0x88, 0x77, 0x55, 0x44, 0x22, 0x11};
    static const uint32_t hues[] = {0x010000, 0x000100, 0x000001, 0x010101};
    if (index >= 216)
        return ramp[(index - 216) % 10] * hues[(index - 216) / 10];
    unsigned step = index - 1;
    return 0xffffff - 0x33 * (step / 36 << 16 | step / 6 % 6 << 8 | step % 6);
}

static grid_cell color_cell(vox_file *file, unsigned index) {
    if (index && !file->cells[index]) {
        const uint8_t *rgb = file->rgba ? file->rgba + 4 * (index - 1) : NULL;
        const char *name = arena_format(&file->grid->pool, "index:%u", index);
        grid_block block = {.name = grid_intern(file->grid, name)};
        block.color = rgb ? (uint32_t)(rgb[0] << 16 | rgb[1] << 8 | rgb[2]) : default_color(index);
        file->cells[index] = grid_add(file->grid, block);
    }
    return file->cells[index];
}

/* A model turns about the corner at half its size, rounded down. */
static int64_t place_along(const vox_model *model, const vox_transform *move, int axis,
                           int64_t coordinate) {
    int64_t from_pivot = coordinate - model->size[move->from[axis]] / 2;
    return move->shift[axis] + (move->sign[axis] > 0 ? from_pivot : -from_pivot - 1);
}

static void measure_model(vox_file *file, const vox_model *model, const vox_transform *move) {
    file->voxel_count += model->count;
    if (file->voxel_count > GRID_MAX_CELLS)
        grid_fail(file->grid, "its scene is past the limit of 134,217,728 cells");
    for (int axis = 0; axis < 3; axis++) {
        int64_t first = place_along(model, move, axis, 0);
        int64_t last = place_along(model, move, axis, larger(model->size[move->from[axis]] - 1, 0));
        file->min[axis] = smaller(file->min[axis], smaller(first, last));
        file->max[axis] = larger(file->max[axis], larger(first, last));
    }
}

static void place_model(vox_file *file, const vox_model *model, const vox_transform *move) {
    if (!file->drawing) {
        measure_model(file, model, move);
        return;
    }
    for (const uint8_t *voxel = model->voxels; voxel < model->voxels + 4 * model->count;
         voxel += 4) {
        int64_t at[3];
        for (int axis = 0; axis < 3; axis++) {
            if (voxel[axis] >= model->size[axis])
                grid_fail(file->grid, "it is damaged: a voxel lies outside its model");
            at[axis] = place_along(model, move, axis, voxel[move->from[axis]]);
        }
        *grid_at(file->grid, at[0] - file->min[0], at[2] - file->min[2], file->max[1] - at[1]) =
            color_cell(file, voxel[3]);
    }
}

static vox_transform frame_transform(vox_file *file, vox_attributes frame) {
    vox_transform own = unmoved;
    if (frame.rotation) {
        unsigned long bits = strtoul(frame.rotation, NULL, 10);
        int first = bits & 3, second = bits >> 2 & 3;
        if (first == 3 || second == 3 || first == second)
            grid_fail(file->grid, "it is damaged: its scene has an impossible rotation");
        own = (vox_transform){.from = {first, second, 3 - first - second}};
        for (int axis = 0; axis < 3; axis++)
            own.sign[axis] = bits >> (4 + axis) & 1 ? -1 : 1;
    }
    char *text = (char *)frame.translation;
    for (int axis = 0; text && axis < 3; axis++) {
        own.shift[axis] = strtoll(text, &text, 10);
        if (own.shift[axis] < -MAX_TRANSLATION || own.shift[axis] > MAX_TRANSLATION)
            grid_fail(file->grid, "it is damaged: its scene moves a model impossibly far");
    }
    return own;
}

static vox_transform compose(const vox_transform *outer, vox_transform inner) {
    vox_transform both;
    for (int axis = 0; axis < 3; axis++) {
        int from = outer->from[axis];
        both.from[axis] = inner.from[from];
        both.sign[axis] = outer->sign[axis] * inner.sign[from];
        both.shift[axis] = outer->shift[axis] + outer->sign[axis] * inner.shift[from];
    }
    return both;
}

static void place_node(vox_file *file, uint32_t id, vox_transform move, int depth) {
    if (id >= file->node_count || !file->nodes[id].id)
        grid_fail(file->grid, "it is damaged: its scene lacks node %u", id);
    vox_chunk node = file->nodes[id];
    byte_reader *content = &node.content;
    file->visits += 1 + content->left / 256;
    if (depth > MAX_SCENE_DEPTH || file->visits > MAX_VISITS)
        grid_fail(file->grid, "its scene contains itself, or is past the limit of 1,048,576 nodes");
    arena mark = file->grid->pool;
    bool hidden = take_attributes(content).hidden;
    uint32_t first = take_little_32(content); /* a transform's child, else a count */
    if (is_chunk(node, "nTRN")) {
        take_little_32(content);
        uint32_t layer = take_little_32(content), frames = take_little_32(content);
        hidden |= layer < COUNT_OF(file->hidden_layers) && file->hidden_layers[layer];
        file->animated |= frames > 1;
        if (frames)
            move = compose(&move, frame_transform(file, take_attributes(content)));
    }
    arena_rewind(&file->grid->pool, mark);

    if (hidden) {
        file->hidden_count++;
    } else if (is_chunk(node, "nTRN")) {
        place_node(file, first, move, depth + 1);
    } else if (is_chunk(node, "nGRP")) {
        for (; first; first--)
            place_node(file, take_little_32(content), move, depth + 1);
    } else if (first) {
        uint32_t model = take_little_32(content);
        if (model >= file->model_count)
            grid_fail(file->grid, "it is damaged: its scene lacks model %u", model);
        file->animated |= first > 1;
        place_model(file, &file->models[model], &move);
    }
}

/* Each model once, from west to east, with its north-west bottom corner on one line. */
static void place_side_by_side(vox_file *file) {
    int64_t x = 0;
    for (size_t i = 0; i < file->model_count; i++) {
        const int32_t *size = file->models[i].size;
        vox_transform move = unmoved;
        move.shift[0] = x + size[0] / 2;
        move.shift[1] = size[1] / 2 - size[1];
        move.shift[2] = size[2] / 2;
        place_model(file, &file->models[i], &move);
        x += size[0] + 1;
    }
}

static void place_all(vox_file *file, bool as_scene) {
    file->visits = file->hidden_count = 0;
    if (as_scene)
        place_node(file, 0, unmoved, 0);
    else
        place_side_by_side(file);
}

void read_vox(voxel_grid *grid, nbt root) {
    (void)root;
    byte_reader bytes = read_bytes_of(grid, &grid->file);
    take_bytes(&bytes, 8);
    vox_chunk main_chunk = take_chunk(&bytes);
    if (!is_chunk(main_chunk, "MAIN"))
        grid_fail(grid, "it is damaged: its first chunk is not MAIN");
    vox_file file = {.grid = grid,
                     .min = {INT32_MAX, INT32_MAX, INT32_MAX},
                     .max = {INT32_MIN, INT32_MIN, INT32_MIN}};
    read_chunks(&file, main_chunk.content);

    bool as_scene = file.node_count && !grid->verbatim;
    place_all(&file, as_scene);
    int64_t size[3];
    for (int axis = 0; axis < 3; axis++)
        size[axis] = larger(file.max[axis] - file.min[axis] + 1, 0);
    grid_resize(grid, (int64_t[]){size[0], size[2], size[1]});
    grid->of_colors = file.drawing = true;
    place_all(&file, as_scene);

    if (!as_scene && file.model_count > 1)
        grid_note(grid, "its %zu models stand side by side, %s", file.model_count,
                  file.node_count ? "as a verbatim import applies no scene" : "as it has no scene");
    if (file.hidden_count)
        grid_note(grid, "%zu hidden parts of its scene are left out", file.hidden_count);
    if (file.animated)
        grid_note(grid, "its animation has no equivalent; this is the first frame");
}
