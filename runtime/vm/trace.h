/* What planning notes down for a report. Cached plans have none of it. */
#ifndef STVM_TRACE_H
#define STVM_TRACE_H

#include "runtime/base/heap.h"

enum {
    TRACE_TEXT_BYTES = 400
};

typedef struct {
    char reason[TRACE_TEXT_BYTES];
    char values[TRACE_TEXT_BYTES]; /* read since the last rule */
    int32_t cond;                  /* of the rules being noted */
    int transform;
    int32_t y;
    uint64_t steps, work;
    ARRAY(stvm_rule) rules; /* each owns its `values` */
    ARRAY(stvm_room) rooms;
    ARRAY(stvm_connector) connectors; /* room by room */
    ARRAY(stvm_slot) slots;
} trace;

/* These two do nothing when `notes` is NULL. */
void trace_value(trace *notes, const char *format, ...) __attribute__((format(printf, 2, 3)));
/* The text must outlive the trace. */
void trace_rule(trace *notes, heap *memory, const char *text, bool passed);
void trace_free(trace *notes, heap *memory);

#endif
