/* The protocol's frames: a header with the length, then that much JSON. */
#ifndef LSP_CHANNEL_H
#define LSP_CHANNEL_H

#include <json-c/json.h>
#include <stdbool.h>
#include <stdio.h>

#include "compiler/support/memory.h"

/* Set the first two members; the rest start as zero. */
typedef struct {
    int input;
    FILE *output;
    buffer received;
    size_t taken;
    size_t to_skip; /* of a message that is past the limit */
    bool closed;
} channel;

/* Waits for a frame. False at the end of input. Otherwise the caller gets a message to release or,
 * if the frame was malformed, the reason in `fault`. */
bool channel_receive(channel *line, json_object **message, const char **fault);
/* Whether the start of another frame, or the end of input, is there to be read. */
bool channel_has_input(channel *line);
/* Adds the protocol's version, and releases the message. */
void channel_send(channel *line, json_object *message);
void channel_close(channel *line);

#endif
