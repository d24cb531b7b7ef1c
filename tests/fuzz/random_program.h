/* Valid programs, drawn at random from all of the language. */
#ifndef TESTS_FUZZ_RANDOM_PROGRAM_H
#define TESTS_FUZZ_RANDOM_PROGRAM_H

#include <stdbool.h>
#include <stdint.h>

#include "compiler/support/memory.h"

/* No structure states its reach. With `overlapping`, none yields to another. */
buffer random_program(uint32_t seed, bool overlapping);

#endif
