/* Reads and writes frames. After a malformed one, reading goes on at the next header. */
#include "compiler/lsp/channel.h"

#include <ctype.h>
#include <errno.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

enum {
    READ_SIZE = 64 << 10,
    MAX_HEADER = 8 << 10,
    MAX_MESSAGE = 256 << 20
};

static size_t unread_size(const channel *line) {
    return line->received.count - line->taken;
}

static bool read_more(channel *line) {
    buffer *in = &line->received;
    if (line->taken) {
        in->count -= line->taken;
        memmove(in->items, in->items + line->taken, in->count);
        line->taken = 0;
    }
    VECTOR_RESERVE(*in, in->count + READ_SIZE);
    ssize_t got;
    do
        got = read(line->input, in->items + in->count, READ_SIZE);
    while (got < 0 && errno == EINTR);
    in->count += got > 0 ? (size_t)got : 0;
    return got > 0;
}

static bool skip_refused(channel *line) {
    while (line->to_skip > unread_size(line)) {
        line->to_skip -= unread_size(line);
        line->taken = line->received.count;
        if (!read_more(line))
            return false;
    }
    line->taken += line->to_skip;
    line->to_skip = 0;
    return true;
}

/* With its empty line, or the limit if none comes by then. 0 at the end of input. */
static size_t await_header(channel *line) {
    size_t size = 4;
    for (; size < MAX_HEADER; size++) {
        while (unread_size(line) < size) {
            if (!read_more(line))
                return 0;
        }
        if (!memcmp(line->received.items + line->taken + size - 4, "\r\n\r\n", 4))
            break;
    }
    return size;
}

/* The field need not start a line: the rest of a message whose length was wrong may precede it. */
static bool find_length(const char *header, size_t size, size_t *length) {
    static const char field[] = "Content-Length:";
    const size_t field_size = sizeof field - 1;
    for (size_t i = 0; size < MAX_HEADER && i + field_size < size; i++) {
        if (strncasecmp(header + i, field, field_size) != 0)
            continue;
        const char *digits = header + i + field_size;
        digits += strspn(digits, " \t");
        *length = isdigit((unsigned char)*digits) ? strtoul(digits, NULL, 10) : 0;
        return *length > 0;
    }
    return false;
}

static json_object *parse(const char *text, size_t size, const char **fault) {
    json_tokener *parser = json_tokener_new();
    if (!parser)
        out_of_memory();
    json_tokener_set_flags(parser, JSON_TOKENER_STRICT | JSON_TOKENER_VALIDATE_UTF8);
    json_object *message = json_tokener_parse_ex(parser, text, (int)size);
    enum json_tokener_error error = json_tokener_get_error(parser);
    if (error != json_tokener_success)
        *fault = error == json_tokener_continue ? "the JSON is incomplete"
                                                : json_tokener_error_desc(error);
    json_tokener_free(parser);
    return message;
}

bool channel_receive(channel *line, json_object **message, const char **fault) {
    *message = NULL;
    *fault = NULL;
    size_t length, header = !line->closed && skip_refused(line) ? await_header(line) : 0;
    if (!header)
        return false;
    bool has_length = find_length(line->received.items + line->taken, header, &length);
    line->taken += header;
    if (!has_length) {
        *fault = "the header has no valid Content-Length";
        return true;
    }
    if (length > MAX_MESSAGE) {
        line->to_skip = length;
        *fault = "the message is past the limit of 256 MB";
        return true;
    }
    while (unread_size(line) < length) {
        if (!read_more(line))
            return false;
    }
    *message = parse(line->received.items + line->taken, length, fault);
    line->taken += length;
    return true;
}

bool channel_has_input(channel *line) {
    /* A line end after the last message starts no other. */
    for (size_t i = line->taken; i < line->received.count; i++) {
        if (!isspace((unsigned char)line->received.items[i]))
            return true;
    }
    return poll(&(struct pollfd){.fd = line->input, .events = POLLIN}, 1, 0) > 0;
}

void channel_send(channel *line, json_object *message) {
    json_object_object_add(message, "jsonrpc", json_object_new_string("2.0"));
    size_t size;
    const char *text = json_object_to_json_string_length(
        message, JSON_C_TO_STRING_PLAIN | JSON_C_TO_STRING_NOSLASHESCAPE, &size);
    if (!text)
        out_of_memory();
    fprintf(line->output, "Content-Length: %zu\r\n\r\n%s", size, text);
    line->closed |= fflush(line->output) != 0;
    json_object_put(message);
}

void channel_close(channel *line) {
    free(line->received.items);
}
