/* Any payload is refused, or runs within its budgets. The input is an uncompressed .sbc file whose
 * size and checksum are mended here, so that the fuzzer works past them. */
#include <string.h>

#include "runtime/bytecode/checksum.h"
#include "runtime/bytecode/format.h"
#include "tests/fuzz/fuzzer.h"

enum {
    LONGEST_NUMBER = 5
};

static void put_word(uint8_t *at, size_t word) {
    for (int i = 0; i < 4; i++)
        at[i] = (uint8_t)(word >> 8 * i);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size < SBC_HEADER_BYTES)
        return 0;
    uint8_t *file = memcpy(must_calloc(size, 1), data, size);
    put_word(file + 8, size - SBC_HEADER_BYTES);
    put_word(file + 12, sbc_checksum(file + SBC_HEADER_BYTES, size - SBC_HEADER_BYTES));
    stvm_program *program;
    stvm_status status = stvm_load(file, size, NULL, &program, NULL);
    free(file);
    REQUIRE(status == STVM_OK || status == STVM_ERROR_BYTECODE);
    if (program)
        exercise_program(program, size);
    stvm_unload(program);
    return 0;
}

/* As it is stored: doubled, with the sign in the lowest bit. */
static uint32_t stored_number(const uint8_t *data, size_t size, size_t *at) {
    uint32_t number = 0;
    for (int i = 0; i < LONGEST_NUMBER && *at < size; i++) {
        number |= (uint32_t)(data[*at] & 127) << 7 * i;
        if (data[(*at)++] < 128)
            break;
    }
    return number;
}

static uint32_t other_number(uint32_t old, uint32_t *state) {
    switch (next_random(state) % 5) {
    case 0:
        return old + 2 * (next_random(state) % 7) - 6;
    case 1:
        return old ^ 1U << next_random(state) % 32;
    case 2:
        return (2U << next_random(state) % 32) - next_random(state) % 4;
    case 3:
        return next_random(state) % 16;
    default:
        return next_random(state) % 256;
    }
}

/* Nearly all changes to bytes shift the tables, and the loader refuses that. So most changes here
 * put one whole number in place of another. */
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed) {
    uint32_t state = seed;
    size_t tables = SBC_HEADER_BYTES;
    for (int blob = 0; blob < 2; blob++) {
        size_t length = stored_number(data, size, &tables) / 2;
        tables += length;
    }
    if (tables >= size || size + LONGEST_NUMBER > capacity || next_random(&state) % 8 == 0)
        return LLVMFuzzerMutate(data, size, capacity);
    size_t start = tables + next_random(&state) % (size - tables);
    while (start > tables && data[start - 1] >= 128)
        start--;
    size_t end = start, length = 0;
    uint32_t number = other_number(stored_number(data, size, &end), &state);
    uint8_t bytes[LONGEST_NUMBER];
    for (; number > 127; number >>= 7)
        bytes[length++] = (uint8_t)(number | 128);
    bytes[length++] = (uint8_t)number;
    memmove(data + start + length, data + end, size - end);
    memcpy(data + start, bytes, length);
    return size - (end - start) + length;
}
