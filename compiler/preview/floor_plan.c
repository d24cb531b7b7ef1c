/* Sorts rooms into floors, lays out a panel for each, and draws them under a title and a key. */
#include "compiler/preview/floor_plan.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "compiler/preview/lettering.h"
#include "compiler/scene/box.h"
#include "compiler/scene/json.h"
#include "compiler/support/map.h"

enum {
    MAX_FLOORS = 9,
    LEAST_FLOOR_HEIGHT = 4,
    USUAL_SIDE = 1300,
    LARGEST_SIDE = 3600,
    LEGIBLE_SCALE = 6,
    CLOSEST_SCALE = 28,
    LEAST_WIDTH = 720,
    MARGIN = 24,
    PADDING = 16,
    TITLE_HEIGHT = 36,
    LINE_HEIGHT = 24,
    TEXT_SIZE = 11,
    LEAST_TEXT_SIZE = 7,
    GRID_BLOCKS = 16
};

enum {
    COLOR_PANEL = 0xffffff,
    COLOR_GRID = 0xe8ebf0,
    COLOR_OTHER_FLOOR = 0xeceef2,
    COLOR_DRAWN = 0x7f93b5,
    COLOR_ZONE = 0x8a4fc7,
    COLOR_SLOT = 0xe08a00
};

static const uint32_t piece_colors[] = {0xa9cdf0, 0xf6d49b, 0xb7e0b0, 0xf3b5b0, 0xd3c0ee, 0xa5e0dc,
                                        0xeee8a0, 0xf2c0de, 0xd6c3ad, 0xb9c1ea, 0xd2e59c, 0xf7c3a0};
static const uint32_t connector_colors[] = {
    [STVM_JOINED] = 0x1f9d55, [STVM_SEALED] = 0x596273, [STVM_OPEN] = COLOR_ALARM};

typedef struct {
    const char *name;
    uint32_t count;
} piece_use;

typedef struct {
    int x, y, width, height;
} rectangle;

typedef struct {
    const stvm_report *report;
    bool left_handed;
    canvas image;
    stvm_box extent;
    double scale;
    VECTOR(int32_t) floors; /* the lowest y of each */
    VECTOR(piece_use) pieces;
    map piece_index;
    rectangle panel; /* the one being drawn */
} sheet;

static int compare_numbers(const void *a, const void *b) {
    return *(const int32_t *)a - *(const int32_t *)b;
}

/* The y under its lowest doorway, since a bridge's piers are not where one walks. Rooms that follow
 * the ground count as one floor, that of the origin. */
static int32_t level_of(const sheet *s, const stvm_room *room) {
    if (room->ground)
        return s->report->origin[1];
    int32_t level = INT32_MAX;
    for (uint32_t i = 0; i < room->connector_count; i++)
        if (room->connectors[i].side < STVM_UP)
            level = smaller(level, room->connectors[i].bounds.min[1] - 1);
    return level == INT32_MAX ? room->bounds.min[1] : level;
}

static void find_floors(sheet *s) {
    uint32_t count = s->report->room_count;
    int32_t *levels = must_calloc(count + 1, sizeof *levels);
    for (uint32_t i = 0; i < count; i++)
        levels[i] = level_of(s, &s->report->rooms[i]);
    qsort(levels, count, sizeof *levels, compare_numbers);
    int32_t height = LEAST_FLOOR_HEIGHT;
    do {
        s->floors.count = 0;
        VECTOR_PUSH(s->floors, levels[0]);
        for (uint32_t i = 1; i < count; i++)
            if (levels[i] >= s->floors.items[s->floors.count - 1] + height)
                VECTOR_PUSH(s->floors, levels[i]);
        height += 1 + height / 8;
    } while (s->floors.count > MAX_FLOORS);
    free(levels);
}

static size_t floor_at(const sheet *s, int32_t y) {
    size_t floor = s->floors.count - 1;
    while (floor && y < s->floors.items[floor])
        floor--;
    return floor;
}

static size_t index_of_piece(sheet *s, const char *name) {
    map_entry *entry = map_put(&s->piece_index, name, strlen(name));
    if (!entry->number) {
        VECTOR_PUSH(s->pieces, (piece_use){name, 0});
        entry->number = s->pieces.count;
    }
    return entry->number - 1;
}

/* Later rounds of the palette are darker. */
static uint32_t piece_color(size_t index) {
    return mix_colors(piece_colors[index % COUNT_OF(piece_colors)], COLOR_FAINT_INK,
                      0.2f * (index / COUNT_OF(piece_colors) % 3));
}

static rectangle place_box(const sheet *s, stvm_box box) {
    int32_t x = box.min[0] - s->extent.min[0];
    int32_t z = s->left_handed ? s->extent.max[2] - box.max[2] : box.min[2] - s->extent.min[2];
    int left = lrint(x * s->scale), top = lrint(z * s->scale);
    return (rectangle){s->panel.x + PADDING + left, s->panel.y + PADDING + top,
                       larger(lrint((x + box_length(box, 0)) * s->scale) - left, 1),
                       larger(lrint((z + box_length(box, 2)) * s->scale) - top, 1)};
}

static void fill(sheet *s, rectangle r, uint32_t color, float opacity) {
    canvas_fill(&s->image, r.x, r.y, r.width, r.height, color, opacity);
}

static void outline(sheet *s, rectangle r, int thickness, uint32_t color) {
    canvas_frame(&s->image, r.x, r.y, r.width, r.height, thickness, color);
}

/* The largest size at which the text fits across the room. */
static float fitting_size(rectangle r, const char *text) {
    return fminf(TEXT_SIZE, (r.width * 0.84f - 4) / text_width(text, 1));
}

static void centre_text(sheet *s, rectangle r, float rise, float size, const char *text) {
    draw_text(&s->image, r.x + (r.width - text_width(text, size)) / 2,
              r.y + (r.height - size) / 2 - rise, size, COLOR_INK, text);
}

static void label_room(sheet *s, uint32_t index) {
    const stvm_room *room = &s->report->rooms[index];
    rectangle r = place_box(s, room->bounds);
    char number[16];
    snprintf(number, sizeof number, "%u", index);
    float name_size = fitting_size(r, room->piece), number_size = fitting_size(r, number);
    bool named = name_size >= LEAST_TEXT_SIZE && r.height >= 3 * TEXT_SIZE;
    if (named)
        centre_text(s, r, -0.7f * TEXT_SIZE, name_size, room->piece);
    if (number_size >= LEAST_TEXT_SIZE && r.height >= number_size + 3)
        centre_text(s, r, named ? 0.7f * TEXT_SIZE : 0, number_size, number);
}

/* An arrowhead that points up or down. */
static void draw_chevron(sheet *s, float x, float y, float size, bool up, uint32_t color) {
    float tip = up ? -size / 2 : size / 2;
    for (int side = -1; side <= 1; side += 2)
        canvas_line(&s->image, x, y + tip, x + side * size, y - tip, fmaxf(size / 2, 1.5f), color);
}

static void draw_connector(sheet *s, const stvm_connector *connector) {
    rectangle r = place_box(s, connector->bounds);
    uint32_t color = connector_colors[connector->state];
    if (connector->side >= STVM_UP) {
        outline(s, r, 1, color);
        bool up = connector->side == STVM_UP;
        float size = fminf(fmaxf(smaller(r.width, r.height) / 4.0f, 3), 6);
        draw_chevron(s, r.x + r.width / 2.0f, r.y + r.height / 2.0f + (up ? -size : size), size, up,
                     color);
        return;
    }
    int thickness = larger(lrint(s->scale / 2), 2);
    if (connector->side == STVM_EAST)
        r.x += r.width - thickness;
    if (connector->side == (s->left_handed ? STVM_NORTH : STVM_SOUTH))
        r.y += r.height - thickness;
    *(connector->side == STVM_EAST || connector->side == STVM_WEST ? &r.width : &r.height) =
        thickness;
    fill(s, r, color, 1);
}

/* The borders of chunks. */
static void draw_grid(sheet *s) {
    fill(s, s->panel, COLOR_PANEL, 1);
    for (int axis = 0; axis < 3 && s->scale >= 1; axis += 2)
        for (int32_t at = s->extent.min[axis]; at <= s->extent.max[axis]; at++) {
            if (at % GRID_BLOCKS)
                continue;
            stvm_box line = s->extent;
            line.min[axis] = line.max[axis] = at - (axis && s->left_handed);
            rectangle r = place_box(s, line);
            fill(s,
                 axis ? (rectangle){s->panel.x, r.y, s->panel.width, 1}
                      : (rectangle){r.x, s->panel.y, 1, s->panel.height},
                 COLOR_GRID, 1);
        }
    outline(s, s->panel, 1, 0xd5dae2);
}

static void draw_rooms(sheet *s, size_t floor) {
    const stvm_report *report = s->report;
    for (uint32_t i = 0; i < report->room_count; i++)
        fill(s, place_box(s, report->rooms[i].bounds), COLOR_OTHER_FLOOR, 1);
    for (uint32_t i = 0; i < report->room_count; i++) {
        const stvm_room *room = &report->rooms[i];
        if (floor_at(s, level_of(s, room)) != floor)
            continue;
        rectangle r = place_box(s, room->bounds);
        fill(s, r, piece_color(index_of_piece(s, room->piece)), room->cap ? 0.55f : 1);
        outline(s, r, room->parent < 0 && s->scale >= 3 ? 3 : 1,
                room->parent < 0 ? COLOR_INK : COLOR_FAINT_INK);
        for (uint32_t j = 0; j < room->connector_count; j++)
            draw_connector(s, &room->connectors[j]);
        label_room(s, i);
    }
}

static void draw_zones_and_slots(sheet *s, size_t floor) {
    const stvm_report *report = s->report;
    bool legible = s->scale >= LEGIBLE_SCALE;
    for (const stvm_zone *zone = report->zones; zone != report->zones + report->zone_count;
         zone++) {
        rectangle r = place_box(s, zone->bounds);
        if (floor_at(s, zone->bounds.min[1]) != floor)
            continue;
        outline(s, r, 1 + legible, COLOR_ZONE);
        if (legible && text_width(zone->name, 8) < r.width - 8)
            draw_text(&s->image, r.x + 5, r.y + 5, 8, COLOR_ZONE, zone->name);
    }
    /* Slots in one column, as a tower and its top, get a line each. */
    map columns = {0};
    for (const stvm_slot *slot = report->slots; slot != report->slots + report->slot_count;
         slot++) {
        if (floor_at(s, slot->position[1]) != floor)
            continue;
        rectangle r = place_box(s, box_of_cell(slot->position));
        float x = r.x + r.width / 2.0f, y = r.y + r.height / 2.0f;
        size_t line = map_put(&columns, &r, sizeof r)->number++;
        char label[128];
        snprintf(label, sizeof label, "%s: %s", slot->name, slot->piece ? slot->piece : "none");
        canvas_line(&s->image, x, y, x, y, legible ? 8 : 4, COLOR_SLOT);
        if (legible && !report->room_count)
            draw_text(&s->image, x + 8, y - 4 + 14 * line, 9, COLOR_INK, label);
    }
    map_free(&columns);
}

static void draw_panel(sheet *s, size_t floor) {
    const stvm_report *report = s->report;
    int32_t low = INT32_MAX, high = INT32_MIN;
    uint32_t count = 0;
    for (uint32_t i = 0; i < report->room_count; i++)
        if (floor_at(s, level_of(s, &report->rooms[i])) == floor) {
            low = smaller(low, level_of(s, &report->rooms[i]));
            high = larger(high, level_of(s, &report->rooms[i]));
            count++;
        }
    char heading[96] = "no rooms: the boxes that it draws";
    if (count)
        snprintf(heading, sizeof heading,
                 low < high ? "%u room%s at y %d to %d" : "%u room%s at y %d", count,
                 count == 1 ? "" : "s", low, high);
    draw_text(&s->image, s->panel.x, s->panel.y - LINE_HEIGHT + 5, TEXT_SIZE, COLOR_INK, heading);
    draw_grid(s);
    for (uint32_t i = 0; !count && i < report->box_count; i++) {
        rectangle r = place_box(s, box_overlap(report->boxes[i], s->extent));
        fill(s, r, COLOR_DRAWN, 0.1f);
        outline(s, r, 1, COLOR_DRAWN);
    }
    draw_rooms(s, floor);
    draw_zones_and_slots(s, floor);
}

/* Moves the pen past one entry. On a canvas with no pixels this only measures. */
static void add_to_key(sheet *s, rectangle *pen, uint32_t color, const char *text) {
    int width = 20 + (int)text_width(text, TEXT_SIZE);
    if (pen->x > MARGIN && pen->x + width > pen->width - MARGIN) {
        pen->x = MARGIN;
        pen->y += LINE_HEIGHT;
    }
    fill(s, (rectangle){pen->x, pen->y - 1, 14, 14}, color, 1);
    draw_text(&s->image, pen->x + 20, pen->y, TEXT_SIZE, COLOR_INK, text);
    pen->x += width + 18;
}

/* Returns the y below it. */
static int draw_key(sheet *s, int width) {
    rectangle pen = {MARGIN, MARGIN + TITLE_HEIGHT, width, 0};
    for (size_t i = 0; i < s->pieces.count; i++) {
        char text[128];
        snprintf(text, sizeof text, "%s (%u)", s->pieces.items[i].name, s->pieces.items[i].count);
        add_to_key(s, &pen, piece_color(i), text);
    }
    if (s->pieces.count) {
        pen.x = MARGIN;
        pen.y += LINE_HEIGHT;
        add_to_key(s, &pen, COLOR_INK, "start");
        for (stvm_connector_state state = STVM_JOINED; state <= STVM_OPEN; state++)
            add_to_key(s, &pen, connector_colors[state], connector_state_name(state));
    }
    if (s->floors.count > 1)
        add_to_key(s, &pen, COLOR_OTHER_FLOOR, "other floors");
    if (s->report->zone_count)
        add_to_key(s, &pen, COLOR_ZONE, "zone");
    if (s->report->slot_count)
        add_to_key(s, &pen, COLOR_SLOT, "slot");
    return pen.y + LINE_HEIGHT + 8;
}

/* Of the panels side by side, as many as make the sheet most nearly square. */
static int choose_columns(const sheet *s) {
    double wanted =
        sqrt((double)s->floors.count * box_length(s->extent, 2) / box_length(s->extent, 0));
    return smaller(larger(lrint(wanted + 0.2), 1), s->floors.count);
}

static double choose_scale(const sheet *s, int columns, int rows) {
    double blocks = larger(columns * box_length(s->extent, 0), rows * box_length(s->extent, 2));
    double scale =
        fmax(fmin(USUAL_SIDE / blocks, CLOSEST_SCALE), fmin(LARGEST_SIDE / blocks, LEGIBLE_SCALE));
    return scale > 1 ? floor(scale) : scale;
}

static bool draw_sheet(sheet *s, const char *title, stvm_error *error) {
    int columns = choose_columns(s), rows = ((int)s->floors.count + columns - 1) / columns;
    if (!s->scale)
        s->scale = choose_scale(s, columns, rows);
    double across = ceil(box_length(s->extent, 0) * s->scale) + 2 * PADDING + MARGIN;
    double down = ceil(box_length(s->extent, 2) * s->scale) + 2 * PADDING + MARGIN + LINE_HEIGHT;
    double width =
        fmax(MARGIN + columns * across, fmax(LEAST_WIDTH, text_width(title, 16) + 2 * MARGIN));
    int top = draw_key(s, (int)fmin(width, MAX_PICTURE_SIDE));
    if (!canvas_size_allowed(width, top + rows * down, error))
        return false;
    s->image = canvas_new((int)width, (int)(top + rows * down), COLOR_PAPER);
    draw_text(&s->image, MARGIN, MARGIN, 16, COLOR_INK, title);
    draw_key(s, s->image.width);
    for (int floor = 0; floor < (int)s->floors.count; floor++) {
        int row = floor / columns;
        s->panel = (rectangle){MARGIN + floor % columns * across, top + LINE_HEIGHT + row * down,
                               across - MARGIN, down - MARGIN - LINE_HEIGHT};
        draw_panel(s, floor);
    }
    return true;
}

bool draw_floor_plan(const stvm_report *report, const char *title, bool left_handed, double scale,
                     canvas *image, stvm_error *error) {
    sheet s = {report, left_handed, .scale = scale};
    s.extent = box_around(report->bounds, box_of_cell(report->origin));
    for (uint32_t i = 0; i < report->room_count; i++) {
        size_t piece = index_of_piece(&s, report->rooms[i].piece);
        s.pieces.items[piece].count++;
    }
    find_floors(&s);
    bool drawn = draw_sheet(&s, title, error);
    *image = s.image;
    free(s.floors.items);
    free(s.pieces.items);
    map_free(&s.piece_index);
    return drawn;
}
