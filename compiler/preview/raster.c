/* Finds the faces that can show, tile by tile and layer by layer, and draws them with a depth test.
 * No mesh is kept, so memory does not grow with the number of faces. */
#include "compiler/preview/raster.h"

#include <math.h>
#include <string.h>

/* A layer of a tile has a rim of one cell. */
enum {
    ROW = TILE_SIZE + 2,
    LAYER = ROW * ROW
};

/* The two axes along a face, by the axis that it faces. */
static const int u_axes[3] = {2, 0, 0}, v_axes[3] = {1, 2, 1};
static const int cell_steps[3] = {1, LAYER, ROW};

/* Light at a corner, by how many of the three cells around it are filled. */
static const float corner_light[4] = {1, 0.80f, 0.68f, 0.56f};

/* How u and v, the place on a face, change from one sample to the next across and down. */
typedef struct {
    float u[2], v[2];
} gradients;

typedef struct {
    const diorama *land;
    const band *target;
    gradients along[3];
    int32_t x0, z0;
    const column *columns[LAYER];
    scene_cell cells[3 * LAYER]; /* the layers below, at and above the current y */
    uint8_t fills[3 * LAYER];
} painter;

typedef struct {
    int axis;
    float at[3];      /* u = 0, v = 0 of its cell, in its plane */
    float u[2], v[2]; /* its extent */
    const shape_box *box;
    float light[4]; /* at the cell's corners, u fastest */
    uint32_t grain; /* a hash of the cell */
    bool natural;
} face;

static uint32_t stir(uint32_t bits) {
    bits = (bits ^ bits >> 16) * 0x45d9f3bu;
    bits = (bits ^ bits >> 15) * 0x2c1b3c6du;
    return bits ^ bits >> 15;
}

/* From -1 to 1. */
static float jitter(uint32_t bits) {
    return (bits & 255) / 127.5f - 1;
}

static float lesser(float a, float b) {
    return a < b ? a : b;
}

static float greater(float a, float b) {
    return a > b ? a : b;
}

static fragment shade_sample(const face *f, float detail, float u, float v, float nearness) {
    fragment sample = {nearness, .axis = f->axis, .glowing = f->box->finish == FINISH_GLOWING};
    float near_edge = f->light[0] + (f->light[1] - f->light[0]) * u;
    float light = near_edge + (f->light[2] + (f->light[3] - f->light[2]) * u - near_edge) * v;
    if (detail >= 10) {
        sample.rim = lesser(lesser(u, 1 - u), lesser(v, 1 - v)) < greater(0.9f / detail, 0.03f);
        if (f->box->finish < FINISH_GLASS && sample.rim && !f->natural)
            light *= 0.90f;
    }
    if (detail >= 24 && f->box->finish != FINISH_GLASS)
        light *= 1 + 0.022f * jitter(stir(f->grain + (int)(u * 3.999f) + 4 * (int)(v * 3.999f)));
    for (int i = 0; i < 3; i++)
        sample.color[i] = lesser((f->box->color >> (16 - 8 * i) & 255) * light, 255);
    return sample;
}

/* The samples, from 0 to limit - 1, whose middles lie in the face's extent across or down. */
static bool sample_span(const face *f, const float *row, float origin, int limit, int span[2]) {
    float a = row[u_axes[f->axis]], b = row[v_axes[f->axis]];
    float low = origin + lesser(a * f->u[0], a * f->u[1]) + lesser(b * f->v[0], b * f->v[1]);
    float high = origin + greater(a * f->u[0], a * f->u[1]) + greater(b * f->v[0], b * f->v[1]);
    span[0] = (int)greater(low + 0.49f, 0);
    span[1] = (int)lesser(high + 0.51f, limit) - 1;
    return span[0] <= span[1];
}

static void draw_face(const painter *p, const face *f) {
    const band *target = p->target;
    const projection *lens = target->lens;
    float origin[3];
    for (int row = 0; row < 3; row++)
        origin[row] = project(lens, row, f->at[0], f->at[1], f->at[2]);
    origin[1] -= target->top;
    int across[2], down[2];
    if (!sample_span(f, lens->matrix[1], origin[1], target->height, down) ||
        !sample_span(f, lens->matrix[0], origin[0], target->width, across))
        return;

    const gradients *g = &p->along[f->axis];
    float near_u = lens->matrix[2][u_axes[f->axis]], near_v = lens->matrix[2][v_axes[f->axis]];
    fragment *samples = target->planes[f->box->finish == FINISH_GLASS   ? PLANE_GLASS
                                       : f->box->finish == FINISH_WATER ? PLANE_WATER
                                                                        : PLANE_SOLID];
    /* Faces overlap a little, so that rounding opens no cracks between them. */
    float slack = 0.01f / target->detail;
    float u0 = f->u[0] - slack, u1 = f->u[1] + slack, v0 = f->v[0] - slack, v1 = f->v[1] + slack;
    for (int y = down[0]; y <= down[1]; y++)
        for (int x = across[0]; x <= across[1]; x++) {
            float dx = x + 0.5f - origin[0], dy = y + 0.5f - origin[1];
            float u = g->u[0] * dx + g->u[1] * dy, v = g->v[0] * dx + g->v[1] * dy;
            if (u < u0 || u > u1 || v < v0 || v > v1)
                continue;
            float nearness = origin[2] + near_u * u + near_v * v;
            size_t i = (size_t)y * target->width + x;
            if (!samples)
                target->nearness[i] = greater(target->nearness[i], nearness);
            else if (nearness > samples[i].nearness)
                samples[i] = shade_sample(f, target->detail, u, v, nearness);
        }
}

/* Darkens the corners that other blocks crowd. `front` is the cell that the face looks into. */
static void light_face(const painter *p, face *f, int front, const int32_t cell[3]) {
    const diorama *land = p->land;
    f->grain = stir((uint32_t)(cell[0] + land->x0) * 73856093u + (uint32_t)cell[1] * 19349663u +
                    (uint32_t)(cell[2] + land->z0) * 83492791u);
    float tone = 1 + (f->natural ? 0.018f : 0.04f) * jitter(f->grain >> 8);
    if (f->natural && f->axis != 1 && f->box->finish == FINISH_MATTE)
        tone *= 0.95f + 0.035f * jitter(stir((uint32_t)cell[1] >> 1));
    for (int corner = 0; corner < 4; corner++) {
        int u = (corner & 1 ? 1 : -1) * cell_steps[u_axes[f->axis]];
        int v = (corner & 2 ? 1 : -1) * cell_steps[v_axes[f->axis]];
        int beside = (p->fills[front + u] == FILL_OPAQUE) + (p->fills[front + v] == FILL_OPAQUE);
        int crowd = beside == 2 ? 3 : beside + (p->fills[front + u + v] == FILL_OPAQUE);
        f->light[corner] = tone * corner_light[f->box->finish == FINISH_MATTE ? crowd : 0];
    }
}

static bool is_hidden(const painter *p, int index, int neighbour) {
    if (p->fills[neighbour] != FILL_CLEAR || p->fills[index] != FILL_CLEAR)
        return p->fills[neighbour] == FILL_OPAQUE;
    const block_shape *shapes = p->land->shapes;
    return shapes[p->cells[index]].boxes[0].finish == shapes[p->cells[neighbour]].boxes[0].finish;
}

static void draw_box(const painter *p, const shape_box *box, int index, const int32_t cell[3]) {
    bool for_sun = p->target->nearness, natural = p->cells[index] >= p->land->first_ground;
    if (for_sun && (box->finish >= FINISH_GLASS || (natural && p->target->skip_ground)))
        return;
    const float unit = 1.0f / SHAPE_UNITS;
    for (int axis = 0; axis < 3; axis++) {
        int side = p->target->lens->facing[axis];
        int offset = side > 0 ? box->max[axis] : box->min[axis];
        bool outermost = offset == (side > 0 ? SHAPE_UNITS : 0);
        int neighbour = index + side * cell_steps[axis];
        if (!side || (outermost && is_hidden(p, index, neighbour)))
            continue;
        face f = {axis,
                  {cell[0], cell[1], cell[2]},
                  {box->min[u_axes[axis]] * unit, box->max[u_axes[axis]] * unit},
                  {box->min[v_axes[axis]] * unit, box->max[v_axes[axis]] * unit},
                  box,
                  .natural = natural};
        f.at[axis] += offset * unit;
        if (!for_sun)
            light_face(p, &f, outermost ? neighbour : index, cell);
        draw_face(p, &f);
    }
}

static void draw_layer(const painter *p, int32_t y) {
    const int *facing = p->target->lens->facing;
    for (int z = 0; z < TILE_SIZE; z++)
        for (int x = 0; x < TILE_SIZE; x++) {
            int index = LAYER + (z + 1) * ROW + x + 1;
            const uint8_t *fill = &p->fills[index];
            if (!*fill || (fill[LAYER] & fill[facing[0]] & fill[facing[2] * ROW]) == FILL_OPAQUE)
                continue;
            const block_shape *shape = &p->land->shapes[p->cells[index]];
            for (int i = 0; i < shape->count; i++)
                draw_box(p, &shape->boxes[i], index, (int32_t[]){p->x0 + x, y, p->z0 + z});
        }
}

static scene_cell ground_at(const diorama *land, const column *here, int32_t y) {
    if (!here || y >= here->water_top || y < land->base)
        return 0;
    if (y >= here->ground_top)
        return ground_id(land, GROUND_WATER, 0);
    return ground_id(land, terrain_ground(land->view->ground, here->natural, here->biome, y),
                     here->biome);
}

static bool in_range(y_range range, int32_t y) {
    return y >= range.low && y <= range.high;
}

/* Shifts the three layers down, and reads y as the highest. */
static void push_layer(painter *p, const tile *spans, int32_t y) {
    const diorama *land = p->land;
    memmove(p->cells, p->cells + LAYER, sizeof *p->cells * 2 * LAYER);
    memmove(p->fills, p->fills + LAYER, sizeof *p->fills * 2 * LAYER);
    for (int z = 0; z < ROW; z++) {
        scene_cell built[ROW] = {0};
        if (in_range(spans->built, y))
            scene_get_row(land->view, land->x0 + p->x0 - 1, y, land->z0 + p->z0 + z - 1, ROW,
                          built);
        for (int x = 0, i = z * ROW; x < ROW; x++, i++) {
            scene_cell cell =
                built[x] && p->columns[i] ? built[x] : ground_at(land, p->columns[i], y);
            p->cells[2 * LAYER + i] = cell;
            p->fills[2 * LAYER + i] = land->fills[cell];
        }
    }
}

static bool reaches_band(const painter *p, int32_t low, int32_t high) {
    const float *down = p->target->lens->matrix[1];
    float half_height = (high + 1 - low) / 2.0f, half_tile = TILE_SIZE / 2.0f;
    float middle =
        project(p->target->lens, 1, p->x0 + half_tile, low + half_height, p->z0 + half_tile);
    float reach = (fabsf(down[0]) + fabsf(down[2])) * half_tile + fabsf(down[1]) * half_height;
    return middle + reach >= p->target->top && middle - reach <= p->target->top + p->target->height;
}

static void draw_tile(painter *p, const tile *spans) {
    const diorama *land = p->land;
    for (int i = 0; i < LAYER; i++) {
        int32_t x = p->x0 + i % ROW - 1, z = p->z0 + i / ROW - 1;
        bool inside = x >= 0 && z >= 0 && x < land->width && z < land->depth;
        p->columns[i] = inside ? &land->columns[(size_t)z * land->width + x] : NULL;
    }
    int32_t unread = INT32_MIN;
    for (int32_t y = spans->all.low; y <= spans->all.high; y++) {
        if (!(in_range(spans->ground, y) || in_range(spans->water, y) ||
              in_range(spans->built, y)) ||
            !reaches_band(p, y, y))
            continue;
        for (unread = larger(unread, y - 1); unread <= y + 1; unread++)
            push_layer(p, spans, unread);
        draw_layer(p, y);
    }
}

static void clear_band(const band *target) {
    size_t count = (size_t)target->width * target->height;
    for (size_t i = 0; target->nearness && i < count; i++)
        target->nearness[i] = NOTHING_THERE;
    for (int layer = 0; layer < PLANE_COUNT && target->planes[layer]; layer++)
        for (size_t i = 0; i < count; i++)
            target->planes[layer][i].nearness = NOTHING_THERE;
}

void draw_band(const diorama *land, const band *target) {
    clear_band(target);
    painter p = {.land = land, .target = target};
    for (int axis = 0; axis < 3; axis++) {
        const float(*m)[4] = target->lens->matrix;
        int u = u_axes[axis], v = v_axes[axis];
        float area = m[0][u] * m[1][v] - m[0][v] * m[1][u];
        if (target->lens->facing[axis])
            p.along[axis] =
                (gradients){{m[1][v] / area, -m[0][v] / area}, {-m[1][u] / area, m[0][u] / area}};
    }
    const tile *spans = land->tiles;
    for (p.z0 = 0; p.z0 < land->depth; p.z0 += TILE_SIZE)
        for (p.x0 = 0; p.x0 < land->width; p.x0 += TILE_SIZE, spans++)
            if (spans->all.low <= spans->all.high &&
                reaches_band(&p, spans->all.low, spans->all.high))
                draw_tile(&p, spans);
}
