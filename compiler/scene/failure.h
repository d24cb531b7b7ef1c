/* Putting a reason in an stvm_error. */
#ifndef SCENE_FAILURE_H
#define SCENE_FAILURE_H

#include "compiler/support/memory.h"
#include "structvm.h"

/* Returns false, for `return fail_with(error, ...)`. */
bool fail_with(stvm_error *error, const char *format, ...) PRINTF_LIKE(2);

#endif
