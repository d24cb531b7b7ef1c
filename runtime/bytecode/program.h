/* A loaded program: the file's tables, and what the loader works out from them. */
#ifndef STVM_PROGRAM_H
#define STVM_PROGRAM_H

#include "runtime/base/heap.h"
#include "runtime/bytecode/format.h"

/* Beside the SBC_ flags, in the traits of materials, paints and stamps. */
enum {
    TRAIT_OVER = 1024,
    TRAIT_MARKED = 2048,
    TRAITS_CONDITIONAL = TRAIT_OVER | SBC_FLOODS, /* what it writes depends on the cell */
    TRAITS_SPECIAL = TRAITS_CONDITIONAL | TRAIT_MARKED | SBC_ATTACHES | SBC_CONNECTS | SBC_LEANS
};

struct stvm_program {
    stvm_allocator allocator;
    stvm_contents contents;
    uint8_t *payload;
    void *rows;    /* one allocation behind all tables */
    void *derived; /* and one behind the arrays below them */

    int32_t counts[SBC_TABLE_none];
    union {
        const int32_t *tables[SBC_TABLE_COUNT];
        struct {
#define X(table, row, ...) const sbc_##row *table;
            SBC_TABLES(X)
#undef X
        };
    };
    const uint8_t *bytes;

    const char **strings;
    const char **tag_names;
    uint16_t *material_traits;
    uint16_t *paint_traits; /* of all arms together */
    uint16_t *stamp_traits;
};

#define ROW_COUNT(program, table) ((program)->counts[SBC_TABLE_##table])

/* "" for a number that is no string: values come from untrusted code. */
static inline const char *string_or_empty(const stvm_program *program, int32_t index) {
    return index >= 0 && index < ROW_COUNT(program, strings) ? program->strings[index] : "";
}

/* Checks what the schema cannot. NULL when all is well, else what is wrong. */
const char *verify_program(const stvm_program *program, heap *memory);

#endif
