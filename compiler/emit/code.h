/* Writes one function's instructions. A term is computed where it is first needed, and its register
 * serves for as long as that block of code is open. */
#ifndef EMIT_CODE_H
#define EMIT_CODE_H

#include "compiler/emit/image.h"
#include "compiler/emit/term.h"

typedef struct code_block {
    const struct code_writer *owner; /* NULL once it is closed */
    struct code_block *outer;
    int32_t first_register;
} code_block;

typedef struct code_writer {
    term_pool *terms;
    word_list words;
    code_block *block;
    int32_t parameters, next_register, registers;
} code_writer;

void code_begin(code_writer *out, term_pool *terms, int32_t parameters);
/* Adds the function to the image and returns its index there. */
int32_t code_end(code_writer *out, image *into, const char *name, const term *result);

int32_t code_new_register(code_writer *out);

/* Operands in the order of the opcode's signature: `numbers` for registers to write, indexes and
 * plain numbers, and `values` for the rest, of which any left over make up its list. */
typedef struct {
    const int32_t *numbers;
    const term *const *values;
    size_t value_count;
} operand_list;

/* Returns the offset of its last word, which for a jump is the one to patch. */
size_t code_emit(code_writer *out, sbc_opcode opcode, operand_list operands);

#define NUMBERS(...) ((const int32_t[]){__VA_ARGS__})
#define VALUES(...)                                                                                \
    (const term *const[]){__VA_ARGS__}, sizeof((const term *const[]){__VA_ARGS__}) / sizeof(term *)

/* Code between these two runs only if the condition holds. */
size_t code_open_branch(code_writer *out, const term *condition);
void code_close_branch(code_writer *out, size_t jump);

typedef struct {
    int32_t counter;
    const term *step, *left;
    size_t skip, top;
} code_loop;

/* Code between these two runs for each step from `first` towards `last`. The step is not 0. */
code_loop code_open_loop(code_writer *out, const term *first, const term *last, const term *step);
void code_close_loop(code_writer *out, const code_loop *loop);

/* The part of some terms that varies by cell, as a fill's steps, and the parts that do not. */
typedef struct {
    term_pool *terms;
    VECTOR(const term *) captures;
    VECTOR(sbc_step) steps;
} fill_writer;

/* Sets each root's register. False if a root asks what only the planner can answer. Free the two
 * vectors afterwards. */
bool fill_write(fill_writer *out, const term *const *roots, size_t count, int32_t *registers);

#endif
