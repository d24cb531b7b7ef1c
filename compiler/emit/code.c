/* Turns terms into instructions and into the steps of fills. */
#include "compiler/emit/code.h"

#include <stdlib.h>

static void open_block(code_writer *out) {
    code_block *block = ARENA_NEW(&out->terms->notes, code_block);
    *block = (code_block){out, out->block, out->next_register};
    out->block = block;
}

static void close_block(code_writer *out) {
    out->block->owner = NULL;
    out->next_register = out->block->first_register;
    out->block = out->block->outer;
}

void code_begin(code_writer *out, term_pool *terms, int32_t parameters) {
    *out = (code_writer){.terms = terms,
                         .parameters = parameters,
                         .next_register = parameters,
                         .registers = parameters};
    open_block(out);
}

int32_t code_end(code_writer *out, image *into, const char *name, const term *result) {
    code_emit(out, SBC_RETURN,
              (operand_list){NULL, VALUES(result ? result : constant(out->terms, 0))});
    close_block(out);
    sbc_function row = {
        image_string(into, name), out->parameters, out->registers, {0, (int32_t)out->words.count}};
    int32_t index = image_share(into, SBC_TABLE_functions, &row, out->words.items);
    free(out->words.items);
    return index;
}

int32_t code_new_register(code_writer *out) {
    out->registers = max32(out->registers, out->next_register + 1);
    return out->next_register++;
}

static size_t operand_count(const term *of) {
    size_t count = 0;
    while (count < 4 && of->operands[count])
        count++;
    return count;
}

static int32_t value_word(code_writer *out, const term *of) {
    while (of->op == TERM_NARROWED)
        of = of->operands[0];
    if (is_constant(of) && of->number >= INT32_MIN / 2 && of->number <= INT32_MAX / 2)
        return of->number * 2 + 1;
    if (of->op == TERM_REGISTER)
        return of->number * 2;
    term_notes *notes = of->notes;
    if (!notes->block || notes->block->owner != out) {
        int32_t result = code_new_register(out);
        code_emit(out, of->op,
                  (operand_list){NUMBERS(result, of->number), of->operands, operand_count(of)});
        notes->block = out->block;
        notes->in_register = result;
    }
    return notes->in_register * 2;
}

size_t code_emit(code_writer *out, sbc_opcode opcode, operand_list operands) {
    for (size_t i = 0; i < operands.value_count; i++)
        value_word(out, operands.values[i]);
    /* Every value now has its register, so asking again adds no code. */
    word_list *words = &out->words;
    size_t taken = 0;
    VECTOR_PUSH(*words, (int32_t)opcode);
    for (const char *letter = sbc_signature(opcode); *letter; letter++) {
        size_t end = *letter == '*' ? operands.value_count : taken + (*letter == 'v');
        if (*letter != 'v')
            VECTOR_PUSH(*words, *letter == '*' ? (int32_t)(end - taken) : *operands.numbers++);
        while (taken < end) {
            int32_t word = value_word(out, operands.values[taken++]);
            VECTOR_PUSH(*words, word);
        }
    }
    return words->count - 1;
}

size_t code_open_branch(code_writer *out, const term *condition) {
    size_t jump = code_emit(out, SBC_JUMP_UNLESS, (operand_list){NUMBERS(0), VALUES(condition)});
    open_block(out);
    return jump;
}

void code_close_branch(code_writer *out, size_t jump) {
    close_block(out);
    out->words.items[jump] = (int32_t)out->words.count;
}

static const term *any_register(code_writer *out, int32_t number) {
    return term_register(out->terms, number, INT32_MIN, INT32_MAX, 0);
}

/* Rounds are counted down, so a counter that ends at the largest integer cannot wrap. */
code_loop code_open_loop(code_writer *out, const term *first, const term *last, const term *step) {
    term_pool *terms = out->terms;
    const term *further =
        term_binary(terms, SBC_DIVIDE, term_binary(terms, SBC_SUBTRACT, last, first), step);
    code_loop loop = {.step = step};
    loop.skip = code_open_branch(out, term_at_most(terms, constant(terms, 0), further));
    loop.counter = code_new_register(out);
    loop.left = any_register(out, code_new_register(out));
    code_emit(out, SBC_MOVE, (operand_list){NUMBERS(loop.counter), VALUES(first)});
    code_emit(out, SBC_MOVE, (operand_list){NUMBERS(loop.left->number), VALUES(further)});
    value_word(out, step);
    loop.top = out->words.count;
    open_block(out);
    return loop;
}

void code_close_loop(code_writer *out, const code_loop *loop) {
    close_block(out);
    const term *counter = any_register(out, loop->counter), *one = constant(out->terms, 1);
    int32_t done = code_new_register(out);
    code_emit(out, SBC_ADD, (operand_list){NUMBERS(loop->counter), VALUES(counter, loop->step)});
    code_emit(out, SBC_LESS, (operand_list){NUMBERS(done), VALUES(loop->left, one)});
    code_emit(out, SBC_SUBTRACT,
              (operand_list){NUMBERS(loop->left->number), VALUES(loop->left, one)});
    code_emit(out, SBC_JUMP_UNLESS,
              (operand_list){NUMBERS((int32_t)loop->top), VALUES(any_register(out, done))});
    code_close_branch(out, loop->skip);
}

/* ---- fills ---- */

static bool is_captured(const term *of) {
    return !(of->depends & PER_CELL) && !is_constant(of);
}

static bool gather_captures(fill_writer *out, const term *of) {
    if (of->notes->walk == out->terms->walks)
        return true;
    of->notes->walk = out->terms->walks;
    of->notes->index = of->op == TERM_INPUT ? of->number : -1;
    if (is_captured(of)) {
        of->notes->index = SBC_CELL_INPUTS + (int32_t)out->captures.count;
        VECTOR_PUSH(out->captures, of);
        return true;
    }
    bool possible = of->op <= SBC_LAST_STEP || of->op == TERM_INPUT || of->op == TERM_NARROWED;
    for (size_t i = 0; i < operand_count(of); i++)
        possible &= gather_captures(out, of->operands[i]);
    return possible;
}

static int32_t write_steps(fill_writer *out, const term *of) {
    if (of->notes->index >= 0)
        return of->notes->index;
    int32_t operands[4] = {of->number};
    for (size_t i = 0; i < operand_count(of); i++)
        operands[i] = write_steps(out, of->operands[i]);
    if (of->op == TERM_NARROWED)
        return of->notes->index = operands[0];
    of->notes->index = SBC_CELL_INPUTS + (int32_t)(out->captures.count + out->steps.count);
    VECTOR_PUSH(out->steps, (sbc_step){of->op, operands[0], operands[1], operands[2], operands[3]});
    return of->notes->index;
}

bool fill_write(fill_writer *out, const term *const *roots, size_t count, int32_t *registers) {
    out->terms->walks++;
    bool possible = true;
    for (size_t i = 0; i < count; i++)
        possible &= gather_captures(out, roots[i]);
    for (size_t i = 0; i < count; i++)
        registers[i] = write_steps(out, roots[i]);
    return possible;
}
