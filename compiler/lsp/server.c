/* Takes the editor's messages in turn, and brings diagnostics up to date whenever none is waiting.
 */
#include "compiler/lsp/server.h"

#include <string.h>

#include "compiler/lsp/publisher.h"
#include "compiler/lsp/requests.h"
#include "structvm.h"

enum {
    PARSE_ERROR = -32700,
    INVALID_REQUEST = -32600,
    METHOD_NOT_FOUND = -32601,
    INVALID_PARAMS = -32602,
    SERVER_NOT_INITIALIZED = -32002
};

typedef enum {
    STARTING,
    SERVING,
    SHUT_DOWN
} server_phase;

typedef struct {
    channel line;
    editor user;
    publisher diagnostics;
    server_phase phase;
    bool nests_symbols;
} server;

static const char capabilities[] =
    "{\"positionEncoding\": \"utf-16\","
    " \"textDocumentSync\": {\"openClose\": true, \"change\": 2, \"save\": true},"
    " \"completionProvider\": {\"triggerCharacters\": [\"$\", \"[\", \"=\", \":\", \".\", "
    "\"\\\"\", "
    "\"/\"]},"
    " \"signatureHelpProvider\": {\"triggerCharacters\": [\"(\", \",\"]},"
    " \"codeActionProvider\": {\"codeActionKinds\": [\"quickfix\"]},"
    " \"hoverProvider\": true, \"definitionProvider\": true,"
    " \"documentSymbolProvider\": true, \"documentFormattingProvider\": true}";

static const struct {
    const char *method;
    json_object *(*answer)(const question *);
    bool has_cursor;
} questions[] = {
    {"textDocument/completion", answer_completion, true},
    {"textDocument/hover", answer_hover, true},
    {"textDocument/definition", answer_definition, true},
    {"textDocument/signatureHelp", answer_signature, true},
    {"textDocument/documentSymbol", answer_symbols, false},
    {"textDocument/formatting", answer_formatting, false},
};

static void reply(server *s, json_object *id, const char *key, json_object *value) {
    json_object *message = json_object_new_object();
    json_object_object_add(message, "id", json_object_get(id));
    json_object_object_add(message, key, value);
    channel_send(&s->line, message);
}

static void refuse(server *s, json_object *id, int code, const char *reason) {
    reply(s, id, "error", OBJECT({"code", number_json(code)}, {"message", text_json(reason)}));
}

/* A notification cannot be answered, so its fault goes to the editor's log. */
static void log_error(server *s, const char *text) {
    json_object *params = OBJECT({"type", number_json(1)}, {"message", text_json(text)});
    channel_send(&s->line, OBJECT({"method", text_json("window/logMessage")}, {"params", params}));
}

static document *document_of(const server *s, json_object *params) {
    const char *uri = text_field(field(params, "textDocument", json_type_object), "uri");
    return uri ? document_at_uri(&s->user, uri) : NULL;
}

static void initialize(server *s, json_object *id, json_object *params) {
    json_object *nests = params;
    static const char *const path[] = {"capabilities", "textDocument", "documentSymbol",
                                       "hierarchicalDocumentSymbolSupport"};
    for (size_t i = 0; i < COUNT_OF(path); i++)
        nests = json_object_object_get(nests, path[i]);
    s->nests_symbols = json_object_get_boolean(nests);
    s->phase = SERVING;
    json_object *about =
        OBJECT({"name", text_json("structc")}, {"version", text_json(STVM_VERSION)});
    reply(s, id, "result",
          OBJECT({"capabilities", json_tokener_parse(capabilities)}, {"serverInfo", about}));
}

static void offer_fixes(server *s, json_object *id, json_object *params) {
    const document *file = document_of(s, params);
    position start, end;
    if (!file || !range_field(params, &start, &end)) {
        refuse(s, id, INVALID_PARAMS, "expected an open document and a range");
        return;
    }
    publisher_catch_up(&s->diagnostics, &s->user, &s->line, false);
    reply(s, id, "result", publisher_fixes(&s->diagnostics, file, start, end));
}

static void answer_question(server *s, json_object *id, const char *method, json_object *params) {
    size_t row = 0;
    while (row < COUNT_OF(questions) && strcmp(questions[row].method, method) != 0)
        row++;
    const document *file = document_of(s, params);
    position cursor = {0};
    if (row == COUNT_OF(questions)) {
        refuse(s, id, METHOD_NOT_FOUND, "the server has no such method");
    } else if (!file) {
        refuse(s, id, INVALID_PARAMS, "expected an open document");
    } else if (questions[row].has_cursor && !position_field(params, "position", &cursor)) {
        refuse(s, id, INVALID_PARAMS, "expected a position");
    } else {
        size_t offset = offset_of_position(file->text.items, file->text.count, cursor);
        question asked = {&s->user, file, offset, params, s->nests_symbols};
        reply(s, id, "result", questions[row].answer(&asked));
    }
}

static void take_request(server *s, json_object *id, const char *method, json_object *params) {
    bool starts = !strcmp(method, "initialize");
    if (s->phase == STARTING && starts) {
        initialize(s, id, params);
    } else if (s->phase == STARTING) {
        refuse(s, id, SERVER_NOT_INITIALIZED, "'initialize' must come first");
    } else if (s->phase == SHUT_DOWN || starts) {
        refuse(s, id, INVALID_REQUEST,
               s->phase == SHUT_DOWN ? "the server is shut down" : "the server is initialized");
    } else if (!strcmp(method, "shutdown")) {
        s->phase = SHUT_DOWN;
        reply(s, id, "result", NULL);
    } else if (!strcmp(method, "textDocument/codeAction")) {
        offer_fixes(s, id, params);
    } else {
        answer_question(s, id, method, params);
    }
}

static void note_version(document *file, json_object *params) {
    json_object *named = field(params, "textDocument", json_type_object);
    file->version = json_object_get_int64(field(named, "version", json_type_int));
}

static void did_open(server *s, json_object *params) {
    json_object *opened = field(params, "textDocument", json_type_object);
    json_object *text = field(opened, "text", json_type_string);
    const char *uri = text_field(opened, "uri");
    if (!uri || !text) {
        log_error(s, "didOpen needs a document's uri and text");
        return;
    }
    document *file = open_document(&s->user, uri);
    json_object *changes = array_of_one(OBJECT({"text", json_object_get(text)}));
    change_document(file, changes);
    json_object_put(changes);
    note_version(file, params);
    publisher_note_files(&s->diagnostics);
}

static void did_change(server *s, json_object *params) {
    document *file = document_of(s, params);
    if (!file || !change_document(file, field(params, "contentChanges", json_type_array))) {
        log_error(s, "didChange needs an open document and well-formed changes; none was made");
        return;
    }
    note_version(file, params);
    publisher_note_edit(&s->diagnostics, file);
}

static void did_close(server *s, json_object *params) {
    document *file = document_of(s, params);
    if (file)
        close_document(&s->user, file);
    publisher_note_files(&s->diagnostics);
}

static void take_notification(server *s, const char *method, json_object *params) {
    if (!strcmp(method, "exit"))
        s->line.closed = true;
    else if (s->phase != SERVING)
        return;
    else if (!strcmp(method, "textDocument/didOpen"))
        did_open(s, params);
    else if (!strcmp(method, "textDocument/didChange"))
        did_change(s, params);
    else if (!strcmp(method, "textDocument/didClose"))
        did_close(s, params);
    else if (!strcmp(method, "textDocument/didSave") ||
             !strcmp(method, "workspace/didChangeWatchedFiles"))
        publisher_note_files(&s->diagnostics);
}

static void take_message(server *s, json_object *message) {
    const char *method = text_field(message, "method");
    json_object *params = json_object_object_get(message, "params");
    json_object *id = field(message, "id", json_type_int);
    id = id ? id : field(message, "id", json_type_string);
    bool is_response = json_object_object_get_ex(message, "result", NULL) ||
                       json_object_object_get_ex(message, "error", NULL);
    if (method && id)
        take_request(s, id, method, params);
    else if (method && !json_object_object_get_ex(message, "id", NULL))
        take_notification(s, method, params);
    else if (!is_response)
        refuse(s, id, INVALID_REQUEST, "expected a method, and a number or a string as any id");
}

bool serve_editor(int input, FILE *output, const compile_options *settings) {
    server s = {.line = {input, output}};
    editor_open(&s.user, settings);
    json_object *message;
    const char *fault;
    while (channel_receive(&s.line, &message, &fault)) {
        if (fault)
            refuse(&s, NULL, PARSE_ERROR, fault);
        else
            take_message(&s, message);
        json_object_put(message);
        if (s.phase == SERVING && !s.line.closed)
            publisher_catch_up(&s.diagnostics, &s.user, &s.line, true);
    }
    publisher_free(&s.diagnostics);
    editor_close(&s.user);
    channel_close(&s.line);
    return s.phase == SHUT_DOWN;
}
