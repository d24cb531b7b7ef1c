/* JSON, SARIF 2.1.0 and GitHub's annotations. */
#include "compiler/lint/output.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    const char *path; /* NULL for nowhere */
    location start, end;
} place;

static place place_of(workspace *work, span where) {
    place found = {NULL, locate_offset(work, where.start), locate_offset(work, where.end)};
    found.path = found.start.file ? found.start.file->path : NULL;
    while (found.path && !strncmp(found.path, "./", 2))
        found.path += 1 + strspn(found.path + 1, "/");
    return found;
}

static const char *level_of(const diagnostic *of) {
    return of->level == SEVERITY_ERROR ? "error" : "warning";
}

static json_object *add(json_object *to, const char *key, json_object *item) {
    if (key)
        json_object_object_add(to, key, item);
    else
        json_object_array_add(to, item);
    return item;
}

static json_object *add_object(json_object *to, const char *key) {
    return add(to, key, json_object_new_object());
}

static json_object *add_array(json_object *to, const char *key) {
    return add(to, key, json_object_new_array());
}

static void add_text(json_object *to, const char *key, const char *text) {
    add(to, key, text ? json_object_new_string(text) : NULL);
}

static void add_region(json_object *to, place at, const char *const keys[4]) {
    const uint32_t numbers[] = {at.start.line, at.start.column, at.end.line, at.end.column};
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        add(to, keys[i], at.path ? json_object_new_int64(numbers[i]) : NULL);
}

static void print_and_release(json_object *document, FILE *out) {
    fprintf(out, "%s\n",
            json_object_to_json_string_ext(document, JSON_C_TO_STRING_PRETTY |
                                                         JSON_C_TO_STRING_SPACED |
                                                         JSON_C_TO_STRING_NOSLASHESCAPE));
    json_object_put(document);
}

static void add_placed_message(json_object *to, place at, const char *message) {
    add_text(to, "file", at.path);
    add_region(to, at, (const char *[]){"line", "column", "end_line", "end_column"});
    add_text(to, "message", message);
}

void print_findings_json(project_report *found, FILE *out) {
    workspace *work = &found->work;
    json_object *document = json_object_new_object(), *list = add_array(document, "findings");
    for (size_t i = 0; i < work->diagnostics.count; i++) {
        const diagnostic *each = work->diagnostics.items[i];
        json_object *finding = add_object(list, NULL);
        add_text(finding, "rule", each->rule);
        add_text(finding, "severity", level_of(each));
        add_placed_message(finding, place_of(work, each->where), each->message);
        json_object *notes = add_array(finding, "notes"), *help = add_array(finding, "help");
        for (const remark *note = each->remarks; note; note = note->next) {
            if (note->where.start)
                add_placed_message(add_object(notes, NULL), place_of(work, note->where),
                                   note->message);
            else if (!strncmp(note->message, REPRODUCE_PREFIX, strlen(REPRODUCE_PREFIX)))
                add_text(finding, "reproduce", note->message + strlen(REPRODUCE_PREFIX));
            else
                add_text(help, NULL, note->message);
        }
    }
    if (found->stats)
        add(document, "stats", json_object_get(found->stats));
    print_and_release(document, out);
}

/* The message and its lines of help. The caller frees it. */
static char *full_message(workspace *work, const diagnostic *of, bool with_notes) {
    buffer text = {0};
    buffer_text(&text, of->message);
    for (const remark *note = of->remarks; note; note = note->next) {
        place at = place_of(work, note->where);
        if (!at.path)
            buffer_format(&text, "\n%s", note->message);
        else if (with_notes)
            buffer_format(&text, "\n%s:%u: %s", at.path, at.start.line, note->message);
    }
    return text.items;
}

/* In SARIF, a single brace starts a placeholder, and `[text](target)` is a link. */
static void add_sarif_message(json_object *to, const char *message) {
    buffer text = {0};
    buffer_text(&text, "");
    for (const char *at = message; *at; at++) {
        buffer_append(&text, at, 1);
        if (*at == '{' || *at == '}')
            buffer_append(&text, at, 1);
        else if (*at == ']' && at[1] == '(')
            buffer_text(&text, " ");
    }
    add_text(add_object(to, "message"), "text", text.items);
    free(text.items);
}

static json_object *add_sarif_location(json_object *list, place at) {
    json_object *added = add_object(list, NULL), *physical = add_object(added, "physicalLocation");
    buffer uri = {0};
    buffer_text(&uri, *at.path == '/' ? "file://" : "");
    for (const unsigned char *next = (const unsigned char *)at.path; *next; next++)
        buffer_format(&uri,
                      (*next < 128 && isalnum(*next)) || strchr("-._~/", *next) ? "%c" : "%%%02X",
                      *next);
    add_text(add_object(physical, "artifactLocation"), "uri", uri.items);
    add_region(add_object(physical, "region"), at,
               (const char *[]){"startLine", "startColumn", "endLine", "endColumn"});
    free(uri.items);
    return added;
}

static void add_sarif_result(workspace *work, json_object *results, const diagnostic *of) {
    json_object *result = add_object(results, NULL);
    char *message = full_message(work, of, false);
    add_text(result, "ruleId", of->rule);
    if (find_rule(of->rule) < RULE_COUNT)
        add(result, "ruleIndex", json_object_new_int((int)find_rule(of->rule)));
    add_text(result, "level", level_of(of));
    add_sarif_message(result, message);
    free(message);
    json_object *locations = add_array(result, "locations");
    json_object *related = add_array(result, "relatedLocations");
    if (of->where.start)
        add_sarif_location(locations, place_of(work, of->where));
    for (const remark *note = of->remarks; note; note = note->next) {
        if (!note->where.start)
            continue;
        json_object *added = add_sarif_location(related, place_of(work, note->where));
        add(added, "id", json_object_new_uint64(json_object_array_length(related)));
        add_sarif_message(added, note->message);
    }
}

void print_findings_sarif(project_report *found, FILE *out) {
    json_object *document = json_object_new_object();
    add_text(document, "$schema", "https://json.schemastore.org/sarif-2.1.0.json");
    add_text(document, "version", "2.1.0");
    json_object *run = add_object(add_array(document, "runs"), NULL);
    json_object *driver = add_object(add_object(run, "tool"), "driver");
    add_text(driver, "name", "structc");
    add_text(driver, "version", STVM_VERSION);
    json_object *rules = add_array(driver, "rules");
    for (rule_id id = 0; id < RULE_COUNT; id++) {
        json_object *rule = add_object(rules, NULL);
        add_text(rule, "id", lint_rules[id].name);
        add_text(add_object(rule, "shortDescription"), "text", lint_rules[id].summary);
    }
    add_text(run, "columnKind", "unicodeCodePoints");
    json_object *results = add_array(run, "results");
    for (size_t i = 0; i < found->work.diagnostics.count; i++)
        add_sarif_result(&found->work, results, found->work.diagnostics.items[i]);
    if (found->stats)
        add(add_object(run, "properties"), "stats", json_object_get(found->stats));
    print_and_release(document, out);
}

static void print_escaped(const char *text, const char *special, FILE *out) {
    for (; *text; text++)
        fprintf(out, strchr(special, *text) ? "%%%02X" : "%c", *text);
}

void print_findings_github(project_report *found, FILE *out) {
    workspace *work = &found->work;
    for (size_t i = 0; i < work->diagnostics.count; i++) {
        const diagnostic *each = work->diagnostics.items[i];
        place at = place_of(work, each->where);
        fprintf(out, "::%s ", level_of(each));
        if (at.path) {
            fputs("file=", out);
            print_escaped(at.path, "%\r\n:,", out);
            fprintf(out, ",line=%u,endLine=%u,", at.start.line, at.end.line);
        }
        /* GitHub takes columns only within one line. */
        if (at.path && at.start.line == at.end.line)
            fprintf(out, "col=%u,endColumn=%u,", at.start.column, at.end.column);
        fprintf(out, "title=%s::", each->rule);
        char *message = full_message(work, each, true);
        print_escaped(message, "%\r\n", out);
        fputc('\n', out);
        free(message);
    }
}
