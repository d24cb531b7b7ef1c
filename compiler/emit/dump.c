/* Prints a loaded program's tables and code, by the same lists that define them. */
#include "compiler/emit/dump.h"

#include "runtime/bytecode/program.h"

static const char *const table_names[] = {
#define X(table, ...) #table,
    SBC_TABLES(X)
#undef X
};

static const char *const column_names[][sizeof((sbc_schema *)0)->columns / sizeof(sbc_column)] = {
#define F(kind, name, table) #name,
#define X(table, row, fields, letter) {SBC_##fields##_FIELDS(F)},
    SBC_TABLES(X)
#undef X
#undef F
};

static const char *const opcode_names[] = {
#define X(name, ...) #name,
    SBC_OPERATORS(X) SBC_INSTRUCTIONS(X)
#undef X
};

/* The file may be a stranger's, so control characters do not reach the terminal. */
static void print_text(FILE *out, const char *text) {
    for (const unsigned char *at = (const unsigned char *)text; *at; at++)
        fprintf(out, *at < ' ' || *at == 127 ? "\\x%02x" : "%c", *at);
}

static void print_summary(const stvm_program *program, size_t size, FILE *out) {
    const stvm_contents *contents = &program->contents;
    fprintf(out, "format version %d, %zu bytes, target ", SBC_VERSION, size);
    print_text(out, *contents->target ? contents->target : "none");
    fprintf(out, "\n\nsections\n  %-12s %d\n  %-12s %d\n", "strings", ROW_COUNT(program, strings),
            "cells", ROW_COUNT(program, bytes));
    for (int table = 0; table < SBC_TABLE_COUNT; table++) {
        if (program->counts[table])
            fprintf(out, "  %-12s %d\n", table_names[table], program->counts[table]);
    }
    fputs("\nstructures\n", out);
    for (uint32_t i = 0; i < contents->structure_count; i++) {
        const stvm_structure *each = &contents->structures[i];
        fputs("  ", out);
        print_text(out, each->name);
        fprintf(out, ": reach %d, ", each->reach);
        if (each->spacing)
            fprintf(out, "spacing %d, separation %d, chance %g%%, priority %d%s\n", each->spacing,
                    each->separation, (double)each->chance / STVM_PERCENT, each->priority,
                    each->overlap ? ", overlap" : "");
        else
            fputs("on request\n", out);
    }
    fputs("\nblocks\n", out);
    for (uint32_t i = 0; i < contents->block_count; i++) {
        fprintf(out, "  %4u  ", i);
        print_text(out, contents->blocks[i].name);
        fputc('\n', out);
    }
}

static void print_table(const stvm_program *program, sbc_table table, FILE *out) {
    const sbc_schema *schema = sbc_schema_of(table);
    const int32_t *word = program->tables[table];
    fprintf(out, "\ntable %s\n", table_names[table]);
    for (int32_t row = 0; row < program->counts[table]; row++) {
        fprintf(out, "  %4d ", row);
        for (int i = 0; i < schema->column_count; i++) {
            sbc_column column = schema->columns[i];
            fprintf(out, " %s=", column_names[table][i]);
            if (column.kind == SBC_IS_LIST)
                fprintf(out, "%d+%d", word[0], word[1]);
            else if (column.kind == SBC_IS_AMOUNT && word[1] >= 0)
                fprintf(out, "function(%d)", word[1]);
            else if (column.table == SBC_TABLE_strings)
                print_text(out, program->strings[*word]);
            else if (table == SBC_TABLE_steps && !i)
                fputs(opcode_names[*word], out);
            else
                fprintf(out, "%d", *word);
            word += column.kind == SBC_IS_LIST || column.kind == SBC_IS_AMOUNT ? 2 : 1;
        }
        fputc('\n', out);
    }
}

static void print_value(int32_t word, FILE *out) {
    fprintf(out, word & 1 ? " %d" : " r%d", word >> 1);
}

static const int32_t *print_instruction(const int32_t *code, FILE *out) {
    sbc_opcode opcode = *code++;
    fprintf(out, "%-11s", opcode_names[opcode]);
    for (const char *letter = sbc_signature(opcode); *letter; letter++, code++) {
        if (*letter == '*') {
            fputs(" ;", out);
            for (int32_t count = *code; count; count--)
                print_value(*++code, out);
        } else if (*letter == 'v') {
            print_value(*code, out);
        } else if (*letter == 'n' && opcode == SBC_READ) {
            fprintf(out, " %s", sbc_variable_name(*code));
        } else {
            fprintf(out,
                    *letter == 'd'   ? " r%d"
                    : *letter == 'j' ? " @%d"
                    : *letter == 'n' ? " %d"
                                     : " #%d",
                    *code);
        }
    }
    fputc('\n', out);
    return code;
}

static void print_function(const stvm_program *program, int32_t index, FILE *out) {
    const sbc_function *function = &program->functions[index];
    const int32_t *start = program->tables[SBC_TABLE_code] + function->code.first;
    fprintf(out, "\nfunction #%d ", index);
    print_text(out, program->strings[function->name]);
    fprintf(out, " (%d parameters, %d registers)\n", function->parameters, function->registers);
    for (const int32_t *code = start; code < start + function->code.count;) {
        fprintf(out, "  %5td  ", code - start);
        code = print_instruction(code, out);
    }
}

bool dump_bytecode(const void *bytes, size_t size, FILE *out, stvm_error *error) {
    stvm_program *program;
    if (stvm_load(bytes, size, NULL, &program, error) != STVM_OK)
        return false;
    print_summary(program, size, out);
    for (int table = SBC_TABLE_biomes; table < SBC_TABLE_COUNT; table++) {
        if (program->counts[table] && table != SBC_TABLE_blocks && table != SBC_TABLE_code &&
            table != SBC_TABLE_functions)
            print_table(program, table, out);
    }
    for (int32_t i = 0; i < ROW_COUNT(program, functions); i++)
        print_function(program, i, out);
    stvm_unload(program);
    return true;
}
