/* Putting a reason in an stvm_error. */
#include "compiler/scene/failure.h"

#include <stdio.h>

bool fail_with(stvm_error *error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    return false;
}
