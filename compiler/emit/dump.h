/* Shows what a .sbc file holds. */
#ifndef EMIT_DUMP_H
#define EMIT_DUMP_H

#include <stdio.h>

#include "runtime/structvm.h"

/* Prints sections, structures with their reach, blocks and a disassembly. False if it does not
 * load. */
bool dump_bytecode(const void *bytes, size_t size, FILE *out, stvm_error *error);

#endif
