/* Layers of rows, and the legends that give their characters meaning. */
#include <stdlib.h>
#include <string.h>

#include "compiler/lower/lowering.h"

enum {
    MOST_BAKED_LAYERS = 256 /* more are drawn by a loop */
};

static size_t character_size(const char *text) {
    size_t size = 1;
    while ((text[size] & 0xc0) == 0x80)
        size++;
    return size;
}

/* A legend's values by character, made on first use. */
static const map *legend_map(lowering *l, const node *legend) {
    map_entry *entry = map_put(&l->legends, &legend, sizeof legend);
    if (entry->pointer)
        return entry->pointer;
    map *made = entry->pointer = ARENA_NEW(&l->c->work->pool, map);
    VECTOR_PUSH(l->legend_maps, made);
    FOR_CHILDREN (line, tree_child(legend, NODE_BODY)) {
        FOR_CHILDREN (pair, line) {
            const char *key = pair->child->text;
            if (!*key || key[character_size(key)] || *key == ' ')
                fail(l->c, "legend", pair->child->where,
                     *key == ' ' ? "a space is always KEEP" : "a legend's key is one character");
            map_put(made, key, strlen(key))->pointer = pair->child->next;
        }
    }
    return made;
}

static const node *in_legend(lowering *l, const node *legend, const char *character, size_t size) {
    const map_entry *entry = map_find(legend_map(l, legend), character, size);
    return entry ? entry->pointer : NULL;
}

/* The character's value, and in `in` the scope that it stands in. The nearest legend wins; in one
 * body, the last before the layer, else the first after it. */
static const node *find_character(lowering *l, scope *in, const char *character, size_t size) {
    const node *found = NULL;
    for (const binding *each = in->names; each; each = each->outer) {
        if (each->name)
            continue;
        found = each->tree->kind == NODE_VERB ? in_legend(l, each->tree, character, size) : NULL;
        in->names = found ? each : in->names;
        for (const node *later = each->tree->kind == NODE_BODY ? each->tree->child : NULL;
             later && !found; later = later->next)
            found = is_verb(later, VERB_LEGEND) ? in_legend(l, later, character, size) : NULL;
        if (found)
            return found;
    }
    const module *home = in->home;
    *in = (scope){
        .home = in->home, .seed = term_read(terms_of(l), SBC_READ_INSTANCE_SEED), .at_top = true};
    for (size_t i = home->legends.count; i-- && !found;)
        found = in_legend(l, home->legends.items[i], character, size);
    for (size_t i = 0; i < home->imports.count && !found; i++) {
        in->home = home->imports.items[i].target;
        for (size_t k = in->home->legends.count; k-- && !found && !home->imports.items[i].alias;)
            found = in_legend(l, in->home->legends.items[k], character, size);
    }
    return found;
}

typedef struct {
    lowering *l;
    const scope *in;
    const node *verb;
    const term *at[3];
    stvm_box cells; /* all that it may cover */
    stvm_box put;   /* the cells given to the store */
    const term *ascii[128];
    map others;
    bool any_by_cell;
    bool draped; /* its y follows the ground */
} layer;

/* Escapes make a row's text shorter than its source; then the whole row is pointed at. */
static span character_span(const node *row, const char *character, size_t size) {
    uint32_t start = row->where.start + 1 + (uint32_t)(character - row->text);
    bool plain = row->where.end - row->where.start == strlen(row->text) + 2;
    return plain ? (span){start, start + (uint32_t)size} : row->where;
}

static const term *look_up(layer *drawn, const node *row, const char *character, size_t size) {
    lowering *l = drawn->l;
    scope in = *drawn->in;
    const node *meaning = *character == ' ' ? NULL : find_character(l, &in, character, size);
    if (!meaning && *character == '\t')
        fail(l->c, "legend", character_span(row, character, size),
             "a row cannot have a tab: use spaces");
    else if (!meaning && *character != ' ')
        report_help(l->c->work,
                    fail(l->c, "legend", character_span(row, character, size),
                         "no legend has '%.*s'", (int)size, character),
                    "add it: legend { \"%.*s\" = STONE }", (int)size, character);
    if (!meaning)
        return number(l, 0);
    in = with_cell_names(l, in, &drawn->cells);
    given what = give(l->c, &in, meaning);
    what.seed = drawn->in->seed;
    what.site = hash_pair(drawn->verb->site, hash_bytes(character, size));
    const term *paint = as_paint(&l->palette, what);
    drawn->any_by_cell |= (paint->depends & PER_CELL) != 0;
    return paint;
}

static const term *paint_of(layer *drawn, const node *row, const char *character, size_t size) {
    if (size == 1) {
        const term **kept = &drawn->ascii[*character & 127];
        return *kept ? *kept : (*kept = look_up(drawn, row, character, size));
    }
    map_entry *kept = map_put(&drawn->others, character, size);
    return kept->pointer ? kept->pointer
                         : (kept->pointer = (void *)look_up(drawn, row, character, size));
}

/* Calls `draw` for each run of one paint, west to east and north to south. */
static void each_run(layer *drawn, const term_range *ys,
                     void (*draw)(layer *, const term_range *, stvm_box run, const term *paint)) {
    int32_t z = 0;
    FOR_CHILDREN (row, tree_child(drawn->verb, NODE_BODY)) {
        int32_t x = 0;
        for (const char *at = row->text; *at && !drawn->l->c->halted;) {
            size_t size = character_size(at);
            const term *paint = paint_of(drawn, row, at, size);
            stvm_box run = cell_box(x, 0, z);
            for (at += size; size == 1 && *at == at[-1]; at++)
                run.max[0]++;
            x = run.max[0] + 1;
            if (!is_number(paint, 0))
                draw(drawn, ys, run, paint);
        }
        z++;
    }
}

static void draw_run_by_cell(layer *drawn, const term_range *ys, stvm_box run, const term *paint) {
    lowering *l = drawn->l;
    if (!(paint->depends & PER_CELL) && !drawn->draped)
        return;
    term_box box = {{0, ys->low, 0}, {0, ys->high, 0}};
    for (int axis = AXIS_X; axis <= AXIS_Z; axis += 2) {
        box.min[axis] = term_with(terms_of(l), SBC_ADD, drawn->at[axis], run.min[axis]);
        box.max[axis] = term_with(terms_of(l), SBC_ADD, drawn->at[axis], run.max[axis]);
    }
    draw_box(l, box, paint, number(l, 1), drawn->verb->where);
}

/* With the cells' offset set, `ys` is NULL and the run lies at y = 0. */
static void put_run(layer *drawn, const term_range *ys, stvm_box run, const term *paint) {
    lowering *l = drawn->l;
    if (paint->depends & PER_CELL)
        return;
    if (ys)
        run = box_with_y(
            box_shift(run, (const int32_t[]){drawn->at[0]->number, 0, drawn->at[2]->number}),
            ys->low->number, ys->high->number);
    box_join(&drawn->put, &run);
    if (!spend(l->c, 1 + (int64_t)box_volume(&run) / 16, drawn->verb->where))
        return;
    FOR_CELLS (x, y, z, run)
        put_cell(l, x, y, z, paint);
}

/* Stamps one layer at each y, where the place is known only at run time. */
static void stamp_in_loop(layer *drawn, term_range ys) {
    lowering *l = drawn->l;
    writer *w = l->w;
    const term *offset[3] = {drawn->at[0], ys.low, drawn->at[2]};
    code_loop loop = {0};
    flush_cells(l);
    if (ys.low != ys.high) {
        loop = code_open_loop(&w->code, ys.low, ys.high, number(l, 1));
        offset[1] = any_value_in(l, loop.counter);
    }
    w->cells.offset = offset;
    each_run(drawn, NULL, put_run);
    flush_cells(l);
    w->cells.offset = NULL;
    if (ys.low != ys.high)
        code_close_loop(&w->code, &loop);
    offset[1] = number(l, 0);
    stvm_box hull = placed_box(drawn->put, offset, number(l, 0));
    if (!box_is_empty(&hull))
        note_drawn(l, box_with_y(hull, drawn->cells.min[1], drawn->cells.max[1]), false,
                   drawn->verb->where);
}

void lower_layer(lowering *l, const scope *in, const node *verb) {
    term_pool *terms = terms_of(l);
    layer drawn = {.l = l, .in = in, .verb = verb, .put = no_box()};
    point_by_cell(l, in, verb, drawn.at);
    given levels = give(l->c, in, tree_child(verb, NODE_SUBJECT)->child);
    term_range ys = as_range(l->c, levels, VALUE_INTEGER, true);
    ys = (term_range){term_binary(terms, SBC_ADD, ys.low, drawn.at[1]),
                      term_binary(terms, SBC_ADD, ys.high, drawn.at[1])};
    term_box corner = {{drawn.at[0], ys.low, drawn.at[2]}, {drawn.at[0], ys.high, drawn.at[2]}};
    stvm_box corners = drawn.cells = possible_cells(&corner);
    FOR_CHILDREN (row, tree_child(verb, NODE_BODY)) {
        drawn.cells.max[0] =
            max32(drawn.cells.max[0], corners.max[0] + (int32_t)strlen(row->text) - 1);
        drawn.cells.max[2] += row->next != NULL;
    }
    if (box_is_empty(&corners))
        return;
    drawn.draped = (ys.low->depends | ys.high->depends) & PER_CELL;
    if (is_constant_box(&corner) && box_size(&corners, AXIS_Y) <= MOST_BAKED_LAYERS &&
        reach_of(&corners) < FAR_AWAY && max32(-corners.min[1], corners.max[1]) < FAR_AWAY) {
        each_run(&drawn, &ys, put_run);
        note_drawn(l, drawn.put, true, verb->where);
    } else if (!drawn.draped) {
        stamp_in_loop(&drawn, ys);
    }
    if (drawn.any_by_cell || drawn.draped)
        each_run(&drawn, &ys, draw_run_by_cell);
    map_free(&drawn.others);
}
