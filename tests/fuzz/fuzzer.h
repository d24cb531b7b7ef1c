/* What the fuzzers share. Each is linked with libFuzzer, or with replay.c. */
#ifndef TESTS_FUZZ_FUZZER_H
#define TESTS_FUZZ_FUZZER_H

#include <stdint.h>
#include <stdlib.h>

#include "compiler/support/workspace.h"
#include "runtime/structvm.h"
#include "tests/support/random.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t capacity);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed);

#define REQUIRE(holds)                                                                             \
    ((holds) ? (void)0                                                                             \
             : (fprintf(stderr, "%s:%d: broken: %s\n", __FILE__, __LINE__, #holds), abort()))

/* There must be some, and they must not be able to steer a terminal. */
void show_diagnostics(workspace *work);
/* Calls all that an engine can, with small budgets, and checks what structvm.h promises. */
void exercise_program(const stvm_program *program, uint64_t seed);

#endif
