/* Notes rules and the values that they read. */
#include "runtime/vm/trace.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void trace_value(trace *notes, const char *format, ...) {
    if (!notes)
        return;
    char value[TRACE_TEXT_BYTES];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(value, sizeof value, format, arguments);
    va_end(arguments);
    size_t used = strlen(notes->values), length = strlen(value);
    if (used + length + 3 > sizeof notes->values)
        return;
    if (used) {
        notes->values[used++] = ',';
        notes->values[used++] = ' ';
    }
    memcpy(notes->values + used, value, length + 1);
}

void trace_rule(trace *notes, heap *memory, const char *text, bool passed) {
    if (!notes)
        return;
    size_t size = strlen(notes->values) + 1;
    char *values = ARRAY_ROOM(memory, notes->rules, 1) ? heap_resize(memory, NULL, size) : NULL;
    if (values)
        notes->rules.items[notes->rules.count++] =
            (stvm_rule){notes->cond, text, memcpy(values, notes->values, size), passed};
    notes->values[0] = '\0';
}

void trace_free(trace *notes, heap *memory) {
    for (uint32_t i = 0; i < notes->rules.count; i++)
        heap_release(memory, (char *)notes->rules.items[i].values);
    heap_release(memory, notes->rules.items);
    heap_release(memory, notes->rooms.items);
    heap_release(memory, notes->connectors.items);
    heap_release(memory, notes->slots.items);
}
