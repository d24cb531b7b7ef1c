/* Turns block values into paints. Choices are flattened to one weighted list wherever their weights
 * are known, so that a cell costs one hash however deeply they nest. */
#include <stdlib.h>
#include <string.h>

#include "compiler/palette/palette.h"

#define WHOLE ((uint64_t)1 << 31)

enum {
    MOST_SPLITS = 128 /* of a choice by its run-time conditions, before it is drawn by a fill */
};

/* part / total of WHOLE, in integers so that every machine writes the same file. */
static uint64_t share_of(uint64_t part, uint64_t total) {
    for (; total >= 2 * WHOLE; total /= 2)
        part /= 2;
    return total ? part * WHOLE / total : 0;
}

int32_t paint_number(palette *p, const paint_arm *arms, size_t count) {
    uint64_t total = 0, passed = 0;
    for (size_t i = 0; i < count; i++)
        total += arms[i].weight;
    /* Coarse starts are drawn faster, and move no share by more than a hundredth of itself. */
    uint64_t grain = SBC_COARSE_START;
    for (size_t i = 0; i < count; i++)
        grain =
            arms[i].weight && arms[i].weight * (WHOLE / SBC_COARSE_START / 100) < total ? 1 : grain;
    VECTOR(sbc_arm) rows = {0};
    /* The salt comes from what the choice says, so that equal choices are one paint, and moving or
     * adding others changes no cell. */
    uint32_t salt = 0;
    for (size_t i = 0; i < count; passed += arms[i++].weight) {
        uint64_t start = share_of(passed, total);
        sbc_arm row = {clamp32((int64_t)((start + grain / 2) / grain * grain), 0, INT32_MAX),
                       arms[i].material};
        const sbc_arm *last = rows.count ? &rows.items[rows.count - 1] : NULL;
        if (!arms[i].weight ||
            (last && (last->material == row.material || last->start == row.start)))
            continue;
        const block *own = p->materials.items[row.material].block;
        salt = hash_pair(hash_pair(salt, (uint32_t)row.start), own ? hash_text(own->name) : 0);
        VECTOR_PUSH(rows, row);
    }
    if (!rows.count)
        VECTOR_PUSH(rows, (sbc_arm){0, SBC_KEEP});
    sbc_paint paint = {rows.count > 1 ? (int32_t)salt : 0, {0, (int32_t)rows.count}};
    int32_t number = image_share(&p->c->out, SBC_TABLE_paints, &paint, rows.items);
    free(rows.items);
    return number;
}

static const sbc_arm *stored_arms(palette *p, int32_t paint, size_t *count) {
    const sbc_paint *row = image_row(&p->c->out, SBC_TABLE_paints, paint);
    *count = (size_t)row->arms.count;
    return image_row(&p->c->out, SBC_TABLE_arms, row->arms.first);
}

paint_arm *paint_arms(palette *p, int32_t paint, size_t *count) {
    const sbc_arm *rows = stored_arms(p, paint, count);
    paint_arm *arms = ARENA_ARRAY(&p->c->values, paint_arm, *count);
    for (size_t i = 0; i < *count; i++) {
        uint64_t end = i + 1 < *count ? (uint64_t)rows[i + 1].start : WHOLE;
        arms[i] = (paint_arm){(uint32_t)(end - (uint64_t)rows[i].start), rows[i].material};
    }
    return arms;
}

/* States, `over` or `with`, with a constant operand, waiting for a block to apply to. */
typedef struct modifier {
    const value *kind;
    given operand;
    const struct modifier *outer;
} modifier;

static const char *marker_kind(palette *p, given *data) {
    checker *c = p->c;
    const value *all = data->value;
    for (uint32_t i = 0; i < all->count; i++) {
        if (!all->keys[i] || strcmp(all->keys[i], "kind") != 0)
            continue;
        value *rest = new_value(&c->values, VALUE_TUPLE, all->count - 1);
        rest->keys = ARENA_ARRAY(&c->values, const char *, rest->count);
        for (uint32_t k = 0; k < rest->count; k++) {
            rest->items[k] = all->items[k + (k >= i)];
            rest->keys[k] = all->keys[k + (k >= i)];
        }
        const char *kind = as_text(c, given_item(*data, i));
        data->value = rest;
        return kind;
    }
    return all->keys[0] ? all->keys[0] : "";
}

static void modify(palette *p, material *made, const modifier *by) {
    given operand = by->operand;
    if (by->kind->kind == VALUE_STATES) {
        made->block =
            block_with_states(p->c, made->block, operand.value, by->kind->strict, operand.where);
    } else if (by->kind->kind == VALUE_OVER) {
        made->over = made->over == ABSENT ? as_set(p, operand) : made->over;
    } else if (made->block != &keep_block) {
        const char *kind = marker_kind(p, &operand);
        made->marker = marker_number(p, kind, operand, NULL);
    }
}

static int32_t sapling_paint(palette *p, material sapling) {
    checker *c = p->c;
    const state_spec *stage = find_state(sapling.block->type, "stage");
    if (c->setting.foliage == FOLIAGE_GROWN && sapling.marker == ABSENT)
        sapling.marker =
            marker_number(p, "grow", (given){.value = new_value(&c->values, VALUE_TUPLE, 0)}, NULL);
    bool staged = c->setting.foliage == FOLIAGE_STAGED && stage && sapling.block->type->portable &&
                  !is_stated(sapling.block, "stage");
    size_t count = staged ? stage->count : 1;
    paint_arm *arms = ARENA_ARRAY(&c->values, paint_arm, count);
    for (size_t i = 0; i < count; i++) {
        material each = sapling;
        each.block =
            staged ? block_with_state(c, each.block, "stage", stage->values[i]) : each.block;
        arms[i] = (paint_arm){1, material_number(p, each)};
    }
    return paint_number(p, arms, count);
}

static int32_t block_paint(palette *p, const block *of, const modifier *modifiers) {
    material made = {of, ABSENT, ABSENT, p->c->setting.protected, false};
    for (; modifiers; modifiers = modifiers->outer)
        modify(p, &made, modifiers);
    const char *foliage = made.block->type->foliage;
    if (foliage && p->c->setting.foliage == FOLIAGE_NONE)
        made = (material){library_block(p->c, "AIR", of->first_used), made.over, ABSENT,
                          made.protected, false};
    else if (foliage && !strcmp(foliage, "sapling"))
        return sapling_paint(p, made);
    int32_t number = material_number(p, made);
    map_entry *entry = map_put(&p->plain_paints, &number, sizeof number);
    if (!entry->number)
        entry->number = (size_t)paint_number(p, &(paint_arm){1, number}, 1);
    return (int32_t)entry->number;
}

static int32_t flattened_paint(palette *p, const term **weights, const term **paints,
                               uint32_t count) {
    VECTOR(paint_arm) all = {0};
    uint64_t total = 0;
    for (uint32_t i = 0; i < count; i++)
        total += (uint64_t)weights[i]->number;
    for (uint32_t i = 0; i < count; i++) {
        size_t arm_count;
        const paint_arm *arms = paint_arms(p, paints[i]->number, &arm_count);
        for (size_t k = 0; weights[i]->number && k < arm_count && spend(p->c, 1, (span){0}); k++) {
            uint64_t share = (uint64_t)arms[k].weight * (uint64_t)weights[i]->number / total;
            VECTOR_PUSH(all, (paint_arm){share ? (uint32_t)share : 1, arms[k].material});
        }
    }
    int32_t number = paint_number(p, all.items, all.count);
    free(all.items);
    return number;
}

/* `parts` has the weights, then the paints. It becomes one flat paint for each outcome of the
 * conditions among them. NULL if there are too many, or a weight is more than a selection. */
static const term *split_choice(palette *p, const term **parts, uint32_t count, int *splits) {
    checker *c = p->c;
    const term *condition = NULL;
    for (uint32_t i = 0; i < 2 * count; i++) {
        if (parts[i]->op != SBC_SELECT && !is_constant(parts[i]))
            return NULL;
        condition = !condition && parts[i]->op == SBC_SELECT ? parts[i]->operands[0] : condition;
    }
    if (!condition)
        return constant(&c->terms, flattened_paint(p, parts, parts + count, count));
    const term *outcomes[2] = {0};
    for (int branch = 0; branch < 2 && ++*splits <= MOST_SPLITS; branch++) {
        const term **taken = arena_copy(&c->values, parts, 2 * (size_t)count * sizeof *parts);
        for (uint32_t i = 0; i < 2 * count; i++) {
            if (parts[i]->op == SBC_SELECT && parts[i]->operands[0] == condition)
                taken[i] = parts[i]->operands[1 + branch];
        }
        outcomes[branch] = split_choice(p, taken, count, splits);
    }
    return outcomes[0] && outcomes[1] ? term_select(&c->terms, condition, outcomes[0], outcomes[1])
                                      : NULL;
}

static const term *paint_term(palette *p, given it, const modifier *modifiers);

static const term *choice_paint(palette *p, given it, const modifier *modifiers) {
    checker *c = p->c;
    uint32_t count = it.value->count;
    const term **parts = ARENA_ARRAY(&c->values, const term *, 2 * (size_t)count);
    for (uint32_t i = 0; i < count; i++) {
        parts[i] = it.value->terms[i];
        parts[count + i] =
            is_number(parts[i], 0) ? parts[i] : paint_term(p, given_item(it, i), modifiers);
    }
    int splits = 0;
    const term *paint = split_choice(p, parts, count, &splits);
    if (paint)
        return paint;
    const term *cell = term_input(&c->terms, SBC_CELL_KEY, INT32_MIN, INT32_MAX);
    const term **conditions = arm_conditions(c, it.value, draw_key(c, cell, it.site));
    paint = constant(&c->terms, 0);
    for (uint32_t i = count; i--;)
        paint = term_select(&c->terms, conditions[i], parts[count + i], paint);
    return paint;
}

/* With `modified`, the cases are operands for it; else they are blocks. */
static const term *cases_paint(palette *p, given it, const value *cases, const value *modified,
                               const modifier *modifiers) {
    const term *paint = NULL;
    for (uint32_t i = cases->count; i--;) {
        given each = given_as(it, cases->items[i]);
        modifier added = {modified, each, modifiers};
        added.operand.where = modified ? modified->where : it.where;
        const term *own = !modified || is_error(each.value)
                              ? paint_term(p, each, modifiers)
                              : paint_term(p, given_as(it, modified->items[0]), &added);
        paint = paint ? term_select(&p->c->terms, cases->terms[i], own, paint) : own;
    }
    return paint;
}

/* The block that a constant names; NULL after an error. */
static const block *as_block(checker *c, given it) {
    const value *v = it.value;
    if (v->kind == VALUE_BLOCK || v->kind == VALUE_NONE)
        return v->kind == VALUE_NONE ? &keep_block : v->subject;
    const declaration *portable =
        v->text && *v->text >= 'A' && *v->text <= 'Z'
            ? find_declaration(&c->files, c->files.blocks, v->text, it.where)
            : NULL;
    if (portable && v->kind == VALUE_STRING) {
        report_help(c->work,
                    fail(c, "block", it.where,
                         "a name in quotes is an engine's own, and no target maps it"),
                    "did you mean '%s'?", v->text);
        return NULL;
    }
    if ((v->kind == VALUE_STRING || (v->kind == VALUE_INTEGER && v->term->number >= 0)) &&
        state_text(c, v))
        return native_block(c, state_text(c, v), it.where);
    mismatch(c, it.where, "a block", v);
    return NULL;
}

static const term *resolved_paint(palette *p, given it, const modifier *modifiers) {
    checker *c = p->c;
    const value *v = it.value;
    if (v->kind == VALUE_CHOICE)
        return choice_paint(p, it, modifiers);
    if (v->kind == VALUE_CASES)
        return cases_paint(p, it, v, NULL, modifiers);
    if (v->kind >= VALUE_STATES) {
        given operand = given_item(it, 1);
        operand.where = v->where;
        if (v->kind == VALUE_OVER)
            return paint_term(p, given_item(it, 0), &(modifier){v, operand, modifiers});
        return cases_paint(p, it, constant_cases(c, operand), v, modifiers);
    }
    if ((v->kind == VALUE_INTEGER || v->kind == VALUE_STRING) && v->term && !is_constant(v->term))
        return cases_paint(p, it, constant_cases(c, it), NULL, modifiers);
    const block *named = as_block(c, it);
    return constant(&c->terms, named ? block_paint(p, named, modifiers) : 0);
}

static const term *paint_term(palette *p, given it, const modifier *modifiers) {
    checker *c = p->c;
    if (!spend(c, 1, it.where) || !descend(c, it.where))
        return constant(&c->terms, 0);
    const term *paint = resolved_paint(p, given_as(it, resolve_role(c, it.value)), modifiers);
    c->descents--;
    return paint;
}

const term *as_paint(palette *p, given it) {
    return paint_term(p, it, NULL);
}

typedef VECTOR(const block *) block_list;

static void gather_blocks(palette *p, given it, block_list *found) {
    checker *c = p->c;
    if (!spend(c, 1, it.where) || !descend(c, it.where))
        return;
    const value *v = it.value = resolve_role(c, it.value);
    bool plural = v->kind == VALUE_TUPLE || v->terms || v->kind >= VALUE_STATES;
    for (uint32_t i = 0; plural && i < (v->kind >= VALUE_STATES ? 1 : v->count); i++)
        gather_blocks(p, given_item(it, i), found);
    const block *named = plural ? NULL : as_block(c, it);
    if (named == &flood_block) {
        VECTOR_PUSH(*found, library_block(c, "AIR", it.where));
        VECTOR_PUSH(*found, library_block(c, "WATER", it.where));
    } else if (named && named != &keep_block) {
        VECTOR_PUSH(*found, named);
    }
    c->descents--;
}

int32_t as_set(palette *p, given it) {
    block_list found = {0};
    size_t errors = p->c->work->error_count;
    gather_blocks(p, it, &found);
    if (!found.count && errors == p->c->work->error_count && !errors && !p->c->setting.on_trial)
        fail(p->c, "type", it.where, "expected one or more blocks; KEEP is none");
    int32_t number = set_number(p, found.items, found.count);
    free(found.items);
    return number;
}

bool is_see_through(palette *p, const term *paint) {
    if (!is_constant(paint))
        return !spend(p->c, 1, (span){0}) || paint->op != SBC_SELECT ||
               is_see_through(p, paint->operands[1]) || is_see_through(p, paint->operands[2]);
    size_t count;
    const sbc_arm *arms = stored_arms(p, paint->number, &count);
    for (size_t i = 0; i < count; i++) {
        if (arms[i].material == SBC_KEEP || p->materials.items[arms[i].material].over != ABSENT)
            return true;
    }
    return false;
}

const term *map_paints(palette *p, const term *paint, int32_t (*change)(palette *, int32_t, void *),
                       void *context) {
    if (paint->op != SBC_SELECT || !spend(p->c, 1, (span){0}))
        return constant(&p->c->terms, change(p, is_constant(paint) ? paint->number : 0, context));
    const term *yes = map_paints(p, paint->operands[1], change, context);
    return term_select(&p->c->terms, paint->operands[0], yes,
                       map_paints(p, paint->operands[2], change, context));
}

const block *first_block(palette *p, const term *paint) {
    while (paint->op == SBC_SELECT)
        paint = paint->operands[1];
    size_t count;
    return is_constant(paint)
               ? p->materials.items[stored_arms(p, paint->number, &count)->material].block
               : NULL;
}
