/* Stands in for libFuzzer in `make test`: tries each file as it is, then with seeded changes. */
#include "compiler/support/files.h"
#include "tests/fuzz/fuzzer.h"

#pragma weak LLVMFuzzerCustomMutator

enum {
    LARGEST_INPUT = 1 << 20,
    SPARE_BYTES = 16
};

static uint32_t random_state;

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t capacity) {
    (void)capacity;
    if (size) {
        uint8_t other = data[next_random(&random_state) % size];
        data[next_random(&random_state) % size] = other;
    }
    return size;
}

static void replay(const char *path, long changes) {
    buffer input = {0};
    fprintf(stderr, "%s\n", path);
    REQUIRE(read_file(path, LARGEST_INPUT, &input));
    LLVMFuzzerTestOneInput((uint8_t *)input.items, input.count);
    for (long i = 0; i < changes; i++) {
        buffer copy = {0};
        VECTOR_RESERVE(copy, input.count + SPARE_BYTES);
        buffer_append(&copy, input.items, input.count);
        uint8_t *data = (uint8_t *)copy.items;
        size_t size = LLVMFuzzerCustomMutator
                          ? LLVMFuzzerCustomMutator(data, copy.count, copy.capacity,
                                                    next_random(&random_state))
                          : LLVMFuzzerMutate(data, copy.count, copy.capacity);
        LLVMFuzzerTestOneInput(data, size);
        free(copy.items);
    }
    free(input.items);
}

/* The arguments are how many changed copies to try of each file, and the files. */
int main(int count, char **arguments) {
    for (int i = 2; i < count; i++)
        replay(arguments[i], strtol(arguments[1], NULL, 10));
    return count < 3;
}
