/* Numbers materials and, at the end, closes them under turning, damage, attaching and replacing. */
#include <stdlib.h>
#include <string.h>

#include "compiler/palette/palette.h"
#include "compiler/support/sides.h"
#include "runtime/base/geometry.h"

void palette_begin(palette *p) {
    for (int i = 0; i < SBC_FIXED_MATERIALS; i++)
        VECTOR_PUSH(p->materials,
                    (material){NULL, i >= SBC_CRATER_AIR ? ONLY_TERRAIN : ABSENT, ABSENT, 0, 0});
    set_number(p, NULL, 0);
    paint_number(p, &(paint_arm){1, SBC_KEEP}, 1);
}

void palette_free(palette *p) {
    free(p->materials.items);
    free(p->sets.items);
    free(p->swaps.items);
    map *maps[] = {&p->material_numbers, &p->set_numbers,  &p->swap_numbers,
                   &p->block_numbers,    &p->kinds,        &p->plain_paints,
                   &p->target.blocks,    &p->target.biomes};
    for (size_t i = 0; i < COUNT_OF(maps); i++)
        map_free(maps[i]);
}

int32_t material_number(palette *p, material of) {
    if (of.block == &keep_block)
        return SBC_KEEP;
    map_entry *entry = map_put(&p->material_numbers, &of, sizeof of);
    if (entry->number)
        return (int32_t)entry->number;
    if (p->materials.count == SBC_MAX_MATERIALS) {
        if (!p->c->halted)
            fail(p->c, "limit", of.block->first_used,
                 "the program has more than the limit of %d block states, turned ones included",
                 SBC_MAX_MATERIALS - SBC_FIXED_MATERIALS);
        p->c->halted = true;
        return SBC_KEEP;
    }
    entry->number = p->materials.count;
    VECTOR_PUSH(p->materials, of);
    return (int32_t)entry->number;
}

int32_t set_number(palette *p, const block **blocks, size_t count) {
    map_entry *entry = map_put(&p->set_numbers, blocks, count * sizeof *blocks);
    if (!entry->number) {
        VECTOR_PUSH(p->sets, (block_set){(const block **)entry->key, count});
        entry->number = p->sets.count;
    }
    return (int32_t)entry->number - 1;
}

int32_t swap_number(palette *p, swap of) {
    map_entry *entry = map_put(&p->swap_numbers, &of, sizeof of);
    if (!entry->number) {
        VECTOR_PUSH(p->swaps, of);
        entry->number = p->swaps.count;
    }
    return (int32_t)entry->number - 1;
}

static int32_t name_number(palette *p, const char *name) {
    map_entry *entry = map_put(&p->kinds, name, strlen(name));
    entry->number = entry->number ? entry->number : p->kinds.count;
    return (int32_t)entry->number;
}

static bool is_liquid(const block_type *type) {
    return type->shape && !strcmp(type->shape, "liquid");
}

/* `over` and `replace` tell blocks apart by name, and all air is alike. */
static int32_t kind_of(palette *p, const block *of) {
    bool air = of->type->empty && !is_liquid(of->type) && of != &flood_block;
    return name_number(p, air ? "AIR" : of->type->name);
}

static bool has_stated_states(const block *of, const block *pattern) {
    for (size_t i = 0; i < pattern->text.state_count; i++) {
        block_state wanted = pattern->text.states[i];
        if (is_stated(pattern, wanted.key) && block_text_get(&of->text, wanted.key) != wanted.value)
            return false;
    }
    return true;
}

/* With a block, it must also have the states that the set's own states. */
static bool set_has(palette *p, int32_t set, int32_t kind, const block *of) {
    size_t count = p->sets.items[set].count;
    if (!spend(p->c, 1 + (int64_t)count / 2, (span){0}))
        return false;
    for (size_t i = 0; i < count; i++) {
        const block *member = p->sets.items[set].blocks[i];
        if (kind_of(p, member) == kind && (!of || has_stated_states(of, member)))
            return true;
    }
    return false;
}

static int32_t block_number(palette *p, const block *of) {
    const void *key[] = {of->type, of->name};
    map_entry *entry = map_put(&p->block_numbers, key, sizeof key);
    if (!entry->number) {
        image *out = &p->c->out;
        const block_type *type = of->type, *like = type;
        while (!like->portable && like->like)
            like = like->like;
        sbc_block row = {image_string(out, target_name(p, of)),
                         0,
                         0,
                         (int32_t)type->color,
                         type->solid,
                         type->attaches};
        row.portable = image_string(out, type->portable   ? of->name
                                         : like->portable ? like->name
                                                          : "");
        row.shape = image_string(out, type->shape);
        entry->number = (size_t)IMAGE_ADD(out, blocks, row) + 1;
    }
    return (int32_t)entry->number - 1;
}

static int32_t with_block(palette *p, material of, const block *other) {
    of.block = other;
    return material_number(p, of);
}

static int32_t moved_material(palette *p, material of, block_move move) {
    of.marker = of.marker == ABSENT ? ABSENT : moved_marker(p, of.marker, move);
    return with_block(p, of, moved_block(p->c, of.block, move));
}

static bool states_a_side(const block *of) {
    for (int side = 0; side < 4; side++) {
        if (is_stated(of, side_name(side)))
            return true;
    }
    return false;
}

/* The block as it hangs on a support at that side (4 is below), or NULL if it cannot. */
static const block *attached(palette *p, const block *of, int side) {
    const state_spec *facing = find_state(of->type, "facing");
    const char *away = side < 4 ? side_name(side ^ 2) : "up";
    if (facing && side == 4 && !strcmp(facing->values[0], away))
        return of;
    if (facing)
        return state_allows(facing, away) ? block_with_state(p->c, of, "facing", away) : NULL;
    return side < 4 && state_allows(find_state(of->type, side_name(side)), "true")
               ? block_with_state(p->c, of, side_name(side), "true")
               : NULL;
}

static int side_of(const block *of, const char *key) {
    const char *side = block_text_get(&of->text, key);
    return side ? word_number(SIDE_WORDS, side) : -1;
}

/* A bit for each side where a block that says how it stands has its support, or its other half. */
static int leaning_sides(const block *of) {
    const block_type *type = of->type;
    const char *half = block_text_get(&of->text, "half"), *part = block_text_get(&of->text, "part");
    int facing = side_of(of, "facing"), sides = 0;
    if (half && word_number("lower upper", half) >= 0)
        return 1 << (*half == 'l' ? STVM_UP : STVM_DOWN);
    if (part && facing >= 0 && word_number("foot head", part) >= 0)
        return 1 << (*part == 'f' ? facing : opposite_side(facing));
    if (!type->attaches)
        return word_number("plant carpet rail chest", type->shape) >= 0 &&
                       !strstr(type->name, "COBWEB")
                   ? 1 << STVM_DOWN
                   : 0;
    for (int side = 0; side < 4; side++) {
        const char *joined = block_text_get(&of->text, side_name(side));
        sides |= (joined && !strcmp(joined, "true")) << side;
    }
    return facing >= 0 ? 1 << opposite_side(facing) : sides;
}

static const block *connected(palette *p, const block *of, int sides) {
    for (int side = 0; side < 4; side++)
        of = block_with_state(p->c, of, side_name(side), sides >> side & 1 ? "true" : "false");
    return of;
}

/* The forms among which the runtime chooses; returns the flags that say how. */
static int32_t list_variants(palette *p, material of, word_list *variants) {
    const block *own = of.block;
    const block_type *type = own->type;
    if (own == &flood_block) {
        VECTOR_PUSH(*variants, with_block(p, of, library_block(p->c, "AIR", (span){0})));
        VECTOR_PUSH(*variants, with_block(p, of, library_block(p->c, "WATER", (span){0})));
        return SBC_FLOODS;
    }
    if (of.decided || !type->finds_neighbours)
        return 0;
    of.decided = true;
    bool unstated = !states_a_side(own) && !is_stated(own, "facing");
    if (type->family && unstated && state_allows(find_state(type, "north"), "true")) {
        for (int sides = 0; sides < 16; sides++)
            VECTOR_PUSH(*variants, with_block(p, of, connected(p, own, sides)));
        return SBC_CONNECTS;
    }
    if (!type->attaches || !unstated) {
        int sides = p->first_damage.start && !of.protected ? leaning_sides(own) : 0;
        return sides ? SBC_LEANS | sides << SBC_LEAN_SHIFT : 0;
    }
    for (int side = 0; side < 5; side++) {
        const block *form = attached(p, own, side);
        VECTOR_PUSH(*variants, form ? with_block(p, of, form) : SBC_KEEP);
    }
    return SBC_ATTACHES;
}

static int32_t flags_of(const block_type *type) {
    return (type->solid ? SBC_SOLID : 0) | (type->empty ? SBC_EMPTY : 0) |
           (is_liquid(type) ? SBC_LIQUID : 0) | (type->fragile ? SBC_FRAGILE : 0) |
           (type->unbreakable ? SBC_PROTECTED : 0);
}

static sbc_material fixed_row(palette *p, int32_t index) {
    sbc_material row = {.block = ABSENT,
                        .over = p->materials.items[index].over,
                        .marker = ABSENT,
                        .turned = index,
                        .mirrored = index};
    row.settled = row.plain =
        index >= SBC_CRATER_AIR ? index - SBC_CRATER_AIR + SBC_GONE_AIR : index;
    if (index != SBC_KEEP && p->first_carving.start) {
        const block *own = library_block(p->c, index % 2 ? "AIR" : "WATER", p->first_carving);
        row.block = block_number(p, own);
        row.kind = kind_of(p, own);
        row.flags = flags_of(own->type) | (index >= SBC_GONE_AIR ? SBC_GONE : 0);
    }
    return row;
}

static sbc_material row_of(palette *p, int32_t index, word_list *variants) {
    material of = p->materials.items[index], bare = of;
    const block_type *type = of.block->type;
    sbc_material row = {.block = of.block == &flood_block ? ABSENT : block_number(p, of.block),
                        .over = of.over,
                        .marker = of.marker};
    row.kind = kind_of(p, of.block);
    row.family = type->family ? name_number(p, type->family) : 0;
    row.turned = moved_material(p, of, MOVE_TURN);
    row.mirrored = moved_material(p, of, MOVE_MIRROR_X);
    row.flags =
        flags_of(type) | (of.protected ? SBC_PROTECTED : 0) | list_variants(p, of, variants);
    bare.over = ABSENT;
    row.settled = material_number(p, bare);
    bare.marker = of.marker = ABSENT;
    row.plain = material_number(p, bare);
    const block *damaged = p->uses_damaged_forms && !of.protected && !of.decided
                               ? damaged_block(p->c, of.block)
                               : NULL;
    row.damaged = damaged ? with_block(p, of, damaged) : SBC_KEEP;
    return row;
}

/* The paint that a swap makes of this material. */
static int32_t replacement(palette *p, material from, int32_t paint) {
    size_t count;
    paint_arm *arms = paint_arms(p, paint, &count);
    for (size_t i = 0; i < count; i++) {
        material to = p->materials.items[arms[i].material];
        if (!to.block)
            continue;
        if (from.block && to.block != &flood_block)
            to.block = block_with_shared_states(p->c, to.block, from.block);
        to.over = to.over == ABSENT ? from.over : to.over;
        to.protected |= from.protected;
        arms[i].material = material_number(p, to);
    }
    return paint_number(p, arms, count);
}

typedef VECTOR(sbc_pair) pair_list;

static void add_material(palette *p, int32_t index, pair_list *pairs) {
    image *out = &p->c->out;
    material of = p->materials.items[index];
    word_list variants = {0};
    sbc_material row = of.block ? row_of(p, index, &variants) : fixed_row(p, index);
    row.variants = image_add(out, SBC_TABLE_variants, variants.items, variants.count);
    IMAGE_ADD(out, materials, row);
    free(variants.items);
    for (size_t i = 0; i < p->swaps.count && row.block != ABSENT && !of.decided; i++) {
        swap each = p->swaps.items[i];
        if (set_has(p, each.from, row.kind, of.block))
            VECTOR_PUSH(pairs[i], (sbc_pair){index, replacement(p, of, each.to)});
    }
}

/* A set has one material for each block of its kinds, so that the engine's ids can be compared. */
static void add_set(palette *p, int32_t set, bool used_by_over) {
    image *out = &p->c->out;
    word_list members = {0};
    bool *listed = must_calloc((size_t)IMAGE_COUNT(out, blocks), sizeof *listed);
    for (int32_t i = 0;
         used_by_over && i < IMAGE_COUNT(out, materials) && spend(p->c, 1, (span){0}); i++) {
        const sbc_material *row = image_row(out, SBC_TABLE_materials, i);
        if (row->block != ABSENT && !listed[row->block] && set_has(p, set, row->kind, NULL)) {
            listed[row->block] = true;
            VECTOR_PUSH(members, i);
        }
    }
    IMAGE_ADD(out, sets,
              (sbc_set){image_add(out, SBC_TABLE_members, members.items, members.count)});
    free(members.items);
    free(listed);
}

void palette_finish(palette *p) {
    image *out = &p->c->out;
    bool *used_by_over = must_calloc(p->sets.count, sizeof *used_by_over);
    pair_list *pairs = must_calloc(p->swaps.count, sizeof *pairs);
    for (size_t i = 0; i < p->materials.count && !p->c->halted; i++) {
        int32_t set = p->materials.items[i].over;
        for (size_t k = 0; set != ABSENT && !used_by_over[set] && k < p->sets.items[set].count; k++)
            material_number(p, (material){p->sets.items[set].blocks[k], ABSENT, ABSENT, 0, 0});
        if (set != ABSENT)
            used_by_over[set] = true;
        add_material(p, (int32_t)i, pairs);
    }
    for (size_t i = 0; i < p->sets.count; i++)
        add_set(p, (int32_t)i, used_by_over[i]);
    for (size_t i = 0; i < p->swaps.count; i++) {
        IMAGE_ADD(out, swaps,
                  (sbc_swap){image_add(out, SBC_TABLE_pairs, pairs[i].items, pairs[i].count)});
        free(pairs[i].items);
    }
    free(pairs);
    free(used_by_over);
    write_biomes(p);
}
