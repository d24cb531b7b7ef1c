/* Checks what the schema cannot: code, fills, and the numbers that the runtime relies on. What code
 * computes (paints, coordinates, strings) is checked where it is used. */
#include "runtime/bytecode/program.h"

#define X(table, row, fields, letter) letter,
static const char table_letters[] = {SBC_TABLES(X)};
#undef X

static bool within(int64_t value, int64_t low, int64_t high) {
    return value >= low && value <= high;
}

static bool materials_are_sound(const stvm_program *program) {
    if (!within(ROW_COUNT(program, materials), SBC_FIXED_MATERIALS, SBC_MAX_MATERIALS))
        return false;
    const sbc_material *keep = &program->materials[SBC_KEEP];
    if (keep->block >= 0 || keep->turned || keep->mirrored || program->material_traits[SBC_KEEP])
        return false;
    for (int32_t i = 0; i < ROW_COUNT(program, materials); i++) {
        const sbc_material *row = &program->materials[i];
        uint16_t traits = program->material_traits[i];
        int variants = traits & SBC_CONNECTS ? 16 : traits & SBC_ATTACHES ? 5 : 0;
        if (row->variants.count < (variants              ? variants
                                   : traits & SBC_FLOODS ? 2
                                                         : 0) ||
            program->material_traits[row->turned] != traits ||
            program->material_traits[row->mirrored] != traits ||
            program->material_traits[row->settled] & TRAIT_OVER)
            return false;
        for (int32_t wet = 0; traits & SBC_FLOODS && wet < 2; wet++) {
            int32_t form = program->variants[row->variants.first + wet].material;
            if (program->material_traits[form] & SBC_FLOODS)
                return false;
        }
    }
    return true;
}

static bool paints_are_sound(const stvm_program *program) {
    for (int32_t i = 0; i < ROW_COUNT(program, paints); i++) {
        sbc_list list = program->paints[i].arms;
        const sbc_arm *arms = program->arms + list.first;
        if (!list.count || arms[0].start)
            return false;
        for (int32_t arm = 1; arm < list.count; arm++) {
            if (arms[arm].start <= arms[arm - 1].start)
                return false;
        }
    }
    return true;
}

static bool stamps_are_sound(const stvm_program *program) {
    for (int32_t i = 0; i < ROW_COUNT(program, grids); i++) {
        const sbc_grid *grid = &program->grids[i];
        if (!within(grid->width, 1, SBC_MAX_GRID_SIDE) ||
            !within(grid->height, 1, SBC_MAX_GRID_SIDE) ||
            !within(grid->depth, 1, SBC_MAX_GRID_SIDE) ||
            grid->cells.count != grid->width * grid->height * grid->depth)
            return false;
    }
    for (int32_t i = 0; i < ROW_COUNT(program, stamps); i++) {
        if (program->stamps[i].legend.count > SBC_MAX_LEGEND)
            return false;
    }
    return true;
}

static bool fill_is_sound(const stvm_program *program, const sbc_fill *fill) {
    if (!within(fill->paints, 1, SBC_MAX_LEGEND) ||
        !within(fill->captures, 0, SBC_MAX_FILL_REGISTERS - SBC_CELL_INPUTS - fill->steps.count))
        return false;
    int32_t last = SBC_CELL_INPUTS + fill->captures - 1;
    for (int32_t i = 0; i < fill->steps.count; i++, last++) {
        const sbc_step *step = &program->steps[fill->steps.first + i];
        if (!within(step->opcode, 0, SBC_LAST_STEP) ||
            !(step->opcode == SBC_CONSTANT || within(step->a, 0, last)) ||
            !within(step->b, 0, last) || !within(step->c, 0, last) || !within(step->d, 0, last))
            return false;
    }
    return within(fill->result, 0, last) && within(fill->low, -1, last) &&
           within(fill->high, -1, last) && (fill->low < 0) == (fill->high < 0);
}

static bool marker_is_sound(const stvm_program *program, const sbc_marker *marker) {
    int64_t owed = 0; /* items that open lists and records still lack */
    for (int32_t i = 0; i < marker->fields.count; i++) {
        const sbc_field *field = &program->fields[marker->fields.first + i];
        owed -= owed > 0;
        if (field->type == STVM_FIELD_LIST || field->type == STVM_FIELD_RECORD) {
            if (field->computed || field->value < 0)
                return false;
            owed += field->value;
        } else if (!within(field->type, 0, STVM_FIELD_TEXT) && field->type != SBC_FIELD_SIDE) {
            return false;
        }
    }
    return !owed;
}

static bool layout_is_sound(const stvm_program *program, const sbc_layout *layout) {
    for (int32_t i = 0; i < layout->pools.count; i++) {
        sbc_list offers = program->pools[layout->pools.first + i].offers;
        for (int32_t offer = offers.first; offer < offers.first + offers.count; offer++) {
            if (!within(program->offers[offer].kind, -1, layout->kinds.count - 1))
                return false;
        }
    }
    return within(layout->style, 0, SBC_PLOTS) && within(layout->plot, 0, SBC_MAX_REACH) &&
           (layout->style != SBC_BRANCHING || layout->trails.count > 0);
}

static bool structure_is_sound(const stvm_program *program, const sbc_structure *structure) {
    for (int32_t i = 0; i < structure->conds.count; i++) {
        const sbc_cond *cond = &program->conds[structure->conds.first + i];
        if (!within(cond->west, -SBC_MAX_REACH, cond->east) || cond->east > SBC_MAX_REACH ||
            !within(cond->north, -SBC_MAX_REACH, cond->south) || cond->south > SBC_MAX_REACH)
            return false;
    }
    int32_t spacing = structure->spacing;
    return structure->conds.count > 0 && structure->parameters.count < SBC_MAX_PARAMETERS &&
           within(structure->reach, 0, SBC_MAX_REACH) && within(spacing, 0, SBC_MAX_SPACING) &&
           (!spacing || (within(structure->separation, 0, spacing - 1) &&
                         structure->reach / spacing <= SBC_MAX_REACH_IN_CELLS));
}

typedef struct {
    const stvm_program *program;
    const sbc_function *function;
    const int32_t *code;
    uint8_t *starts; /* marks the words that begin an instruction */
} code_check;

static bool value_is_sound(const code_check *check, int32_t word) {
    return word & 1 || within(word / 2, 0, check->function->registers - 1);
}

static bool operand_is_sound(const code_check *check, char letter, int32_t word, bool jumps_too) {
    switch (letter) {
    case 'd':
        return within(word, 0, check->function->registers - 1);
    case 'v':
        return value_is_sound(check, word);
    case 'n':
        return true;
    case 'j':
        return within(word, 0, check->function->code.count - 1) &&
               (!jumps_too || check->starts[word]);
    default:
        for (int table = 0; table < SBC_TABLE_COUNT; table++) {
            if (table_letters[table] == letter)
                return within(word, 0, check->program->counts[table] - 1);
        }
        return false;
    }
}

static bool list_fits(const stvm_program *program, const int32_t *instruction, int32_t count) {
    if (instruction[0] == SBC_CALL)
        return count == program->functions[instruction[1]].parameters;
    if (instruction[0] != SBC_FILL)
        return true;
    const sbc_fill *fill = &program->fills[instruction[1]];
    return count == fill->paints + fill->captures;
}

/* The offset after the instruction, or -1. */
static int32_t check_instruction(const code_check *check, int32_t start, bool jumps_too) {
    const int32_t *code = check->code;
    int32_t end = check->function->code.count, at = start + 1;
    if (!within(code[start], 0, SBC_OPCODE_COUNT - 1))
        return -1;
    for (const char *letter = sbc_signature(code[start]); *letter; letter++) {
        if (at == end)
            return -1;
        int32_t word = code[at++];
        if (*letter != '*') {
            if (!operand_is_sound(check, *letter, word, jumps_too))
                return -1;
            continue;
        }
        if (!within(word, 0, end - at) || !list_fits(check->program, code + start, word))
            return -1;
        for (; word; word--) {
            if (!value_is_sound(check, code[at++]))
                return -1;
        }
    }
    if ((code[start] == SBC_READ && !within(code[start + 2], 0, SBC_VARIABLE_COUNT - 1)) ||
        (code[start] == SBC_PASS && !within(code[start + 1], 0, SBC_PASS_COUNT - 1)))
        return -1;
    return at;
}

static bool function_is_sound(const code_check *check) {
    const sbc_function *function = check->function;
    if (!within(function->parameters, 0, SBC_MAX_PARAMETERS) ||
        !within(function->registers, function->parameters, SBC_MAX_REGISTERS))
        return false;
    int32_t last = -1;
    for (int jumps_too = 0; jumps_too < 2; jumps_too++) {
        for (int32_t at = 0; at < function->code.count;) {
            check->starts[at] = 1;
            last = at;
            at = check_instruction(check, at, jumps_too);
            if (at < 0)
                return false;
        }
    }
    return last >= 0 && check->code[last] == SBC_RETURN;
}

static bool code_is_sound(const stvm_program *program, heap *memory) {
    uint8_t *starts = heap_zeroed(memory, (uint64_t)ROW_COUNT(program, code));
    bool sound = starts;
    for (int32_t i = 0; sound && i < ROW_COUNT(program, functions); i++) {
        const sbc_function *function = &program->functions[i];
        code_check check = {program, function,
                            program->tables[SBC_TABLE_code] + function->code.first,
                            starts + function->code.first};
        sound = function_is_sound(&check);
    }
    heap_release(memory, starts);
    return sound;
}

#define EVERY_ROW(table, is_sound, fault)                                                          \
    for (int32_t i = 0; i < ROW_COUNT(program, table); i++) {                                      \
        if (!is_sound(program, &program->table[i]))                                                \
            return fault;                                                                          \
    }

const char *verify_program(const stvm_program *program, heap *memory) {
    if (!materials_are_sound(program))
        return "a material is malformed";
    if (!paints_are_sound(program))
        return "a choice of blocks is malformed";
    if (!stamps_are_sound(program))
        return "a stamp is malformed";
    if (ROW_COUNT(program, structures) > SBC_MAX_STRUCTURES)
        return "it has too many structures";
    EVERY_ROW(fills, fill_is_sound, "a fill is malformed")
    EVERY_ROW(markers, marker_is_sound, "a marker is malformed")
    EVERY_ROW(layouts, layout_is_sound, "a layout is malformed")
    EVERY_ROW(structures, structure_is_sound, "a structure is malformed")
    int64_t crowd = 0;
    for (int32_t i = 0; i < ROW_COUNT(program, structures); i++)
        crowd += sbc_crowd(&program->structures[i]);
    if (crowd > SBC_MAX_CROWD)
        return "its structures stand too thickly";
    return code_is_sound(program, memory) ? NULL : "a function's code is malformed";
}
