/* The register machine that runs verified code once for each instance. */
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "runtime/vm/candidate.h"

void planner_fail(planner *p, const char *format, ...) {
    if (p->notes && !p->failed) {
        va_list arguments;
        va_start(arguments, format);
        vsnprintf(p->notes->reason, sizeof p->notes->reason, format, arguments);
        va_end(arguments);
    }
    p->failed = true;
}

void planner_halt(planner *p) {
    if (p->memory->exhausted)
        planner_fail(p, "out of memory");
    else if (p->view.met_unknown_height)
        planner_fail(p, "the engine does not know the height of the ground there");
    else
        planner_fail(p, "planning takes more than the budget of %llu steps",
                     (unsigned long long)p->max_steps);
}

ALWAYS_INLINE int32_t value_of(const int32_t *registers, int32_t word) {
    return word & 1 ? word >> 1 : registers[word >> 1];
}

/* An instruction's operands: values are read, and all else is as it stands in the code. */
typedef struct {
    int32_t fixed[SBC_MOST_OPERANDS];
    int32_t *list;
    int32_t list_count;
} operands;

static const int32_t *decode(planner *p, const int32_t *code, const int32_t *registers,
                             operands *out) {
    int32_t *fixed = out->fixed;
    for (const char *letter = sbc_signature(*code++); *letter; letter++, code++) {
        if (*letter != '*') {
            *fixed++ = *letter == 'v' ? value_of(registers, *code) : *code;
            continue;
        }
        out->list_count = *code;
        out->list = SCRATCH(p->memory, int32_t, out->list_count);
        if (!planner_spend(p, (uint64_t)out->list_count))
            return NULL;
        for (int32_t i = 0; i < out->list_count; i++)
            out->list[i] = value_of(registers, *++code);
    }
    return code;
}

static void perform(planner *p, sbc_opcode opcode, const operands *given, int32_t *registers) {
    const int32_t first = given->fixed[0], *rest = given->fixed + 1;
    frame inner;
    int32_t hull[6];
    switch (opcode) {
    case SBC_NEAR:
        registers[first] = candidate_is_near(p, rest[0], rest[1]);
        break;
    case SBC_CLAIMED:
        registers[first] = read_claimed(p, rest);
        break;
    case SBC_HERE:
        registers[first] = (int32_t)operation_count(p);
        break;
    case SBC_CALL:
        inner = frame_within(p, rest, rest[3]);
        run_piece(p, &inner, first, given->list, given->list_count);
        break;
    case SBC_STAMP:
        add_stamp(p, first, rest);
        break;
    case SBC_BOX:
        add_box(p, frame_box(&p->at, local_box(given->fixed)), p->at.transform, rest[5]);
        break;
    case SBC_FILL:
        add_fill(p, first, rest, given->list);
        break;
    case SBC_MARK:
        inner = frame_within(p, rest, 0);
        add_mark(p, &inner, first, (uint32_t)rest[3], given->list, given->list_count);
        break;
    case SBC_SLOT:
        registers[first] = choose_slot(p, rest[0], rest + 1);
        break;
    case SBC_ZONE:
        add_zone(p, first, rest);
        break;
    case SBC_HULL:
        scope_hull(p, first, hull);
        for (int i = 0; i < 6; i++)
            registers[rest[i]] = hull[i];
        break;
    case SBC_BOUNDS:
        state_bounds(p, given->fixed);
        break;
    case SBC_CONNECTOR:
        add_connector(p, first, rest);
        break;
    case SBC_LAYOUT:
        place_layout(p, first, given->list, given->list_count);
        break;
    case SBC_PASS:
        add_pass(p, first, rest);
        break;
    case SBC_SCATTER:
        scatter(p, first, rest);
        break;
    default:
        registers[first] = read_column(p, opcode, rest[0], rest[1]);
    }
}

/* Kept out of the interpreter's loop, whose frame stays small. NULL when planning must stop. */
static __attribute__((noinline)) const int32_t *act(planner *p, const int32_t *code,
                                                    int32_t *registers) {
    scratch_mark mark = p->memory->top;
    operands given = {0};
    const int32_t *next = decode(p, code, registers, &given);
    if (next)
        perform(p, *code, &given, registers);
    p->memory->top = mark;
    return planner_spend(p, 2) ? next : NULL;
}

static int32_t interpret(planner *p, const int32_t *start, int32_t *registers) {
    for (const int32_t *code = start; code; p->steps++) {
        switch (*code) {
#define OPERAND(i, count) ((i) <= (count) ? value_of(registers, code[1 + (i)]) : 0)
#define X(name, count, result)                                                                     \
    case SBC_##name:                                                                               \
        registers[code[1]] = sbc_apply(SBC_##name, OPERAND(1, count), OPERAND(2, count),           \
                                       OPERAND(3, count), OPERAND(4, count));                      \
        code += 2 + (count);                                                                       \
        break;
            SBC_OPERATORS(X)
#undef X
#undef OPERAND
        case SBC_CONSTANT:
            registers[code[1]] = code[2];
            code += 3;
            break;
        case SBC_MOVE:
            registers[code[1]] = value_of(registers, code[2]);
            code += 3;
            break;
        case SBC_READ:
            registers[code[1]] = read_variable(p, code[2]);
            code += 3;
            break;
        case SBC_JUMP:
            code = planner_spend(p, 0) ? start + code[1] : NULL;
            break;
        case SBC_JUMP_UNLESS:
            code = value_of(registers, code[1]) ? code + 3
                   : planner_spend(p, 0)        ? start + code[2]
                                                : NULL;
            break;
        case SBC_RETURN:
            return value_of(registers, code[1]);
        default:
            code = act(p, code, registers);
        }
    }
    return 0;
}

int32_t run_function(planner *p, int32_t function, const int32_t *arguments, int32_t count) {
    const sbc_function *row = &p->program->functions[function];
    if (p->call_depth >= SBC_MAX_CALL_DEPTH)
        planner_fail(p, "pieces nest deeper than the limit of %d, at '%s'", SBC_MAX_CALL_DEPTH,
                     p->program->strings[row->name]);
    /* Registers are charged in full, which bounds the memory of a deep stack of calls. */
    if (!planner_spend(p, 1 + (uint64_t)row->registers))
        return 0;
    scratch_mark mark = p->memory->top;
    int32_t *registers = SCRATCH(p->memory, int32_t, row->registers), result = 0;
    if (registers) {
        memset(registers, 0, (size_t)row->registers * sizeof *registers);
        for (int32_t i = 0; i < count && i < row->parameters; i++)
            registers[i] = arguments[i];
        p->call_depth++;
        result = interpret(p, p->program->tables[SBC_TABLE_code] + row->code.first, registers);
        p->call_depth--;
    }
    p->memory->top = mark;
    planner_spend(p, 0);
    return result;
}

void run_piece(planner *p, const frame *at, int32_t function, const int32_t *arguments,
               int32_t count) {
    frame outer_frame = p->at;
    claim outer = p->claim;
    p->at = *at;
    p->claim = (claim){no_box(), no_box()};
    run_function(p, function, arguments, count);
    box_join(&outer.drawn, box_is_empty(&p->claim.stated) ? &p->claim.drawn : &p->claim.stated);
    p->claim = outer;
    p->at = outer_frame;
}
