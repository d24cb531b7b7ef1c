/* Runs the compiler over a program, and words its diagnostics for the editor. */
#include "compiler/lsp/findings.h"

#include <stdlib.h>
#include <string.h>

#include "compiler/lint/lint.h"
#include "compiler/lint/rules.h"
#include "compiler/lsp/fixes.h"

enum {
    MAX_PROBLEMS = 200, /* of each severity, in one program */
    PROTOCOL_ERROR = 1,
    PROTOCOL_WARNING = 2,
    TAG_UNNECESSARY = 1
};

typedef struct {
    const editor *user;
    map *files;
} reading;

static const buffer *note_file(const void *context, const char *path) {
    const reading *run = context;
    char *identity = identity_of(path);
    map_put(run->files, identity, strlen(identity));
    free(identity);
    const document *open = document_at_path(run->user, path);
    return open ? &open->text : NULL;
}

/* The others are built in, or made from voxel files. */
static bool is_editable(const reading *run, const source *file) {
    if (!file || file->built_in)
        return false;
    char *identity = identity_of(file->path);
    bool was_read = map_find(run->files, identity, strlen(identity));
    free(identity);
    return was_read;
}

static json_object *problem_json(const editor *user, workspace *work, const diagnostic *problem,
                                 span where) {
    buffer message = {0};
    buffer_text(&message, problem->message);
    json_object *related = NULL;
    for (const remark *each = problem->remarks; each; each = each->next) {
        json_object *place = location_in_editor(user, work, each->where);
        if (!place) {
            buffer_format(&message, "\n%s", each->message);
            continue;
        }
        related = related ? related : json_object_new_array();
        json_object_array_add(related,
                              OBJECT({"location", place}, {"message", text_json(each->message)}));
    }
    bool unused = find_rule(problem->rule) == RULE_UNUSED_NAME;
    bool is_error = problem->level == SEVERITY_ERROR;
    json_object *made =
        OBJECT({"range", range_in_editor(user, work, where)},
               {"severity", number_json(is_error ? PROTOCOL_ERROR : PROTOCOL_WARNING)},
               {"code", text_json(problem->rule)}, {"source", text_json("structc")},
               {"message", text_json(message.items)}, {"relatedInformation", related},
               {"tags", unused ? array_of_one(number_json(TAG_UNNECESSARY)) : NULL},
               {"data", where.start ? fix_json(user, work, problem) : NULL});
    free(message.items);
    return made;
}

json_object *problems_of_file(json_object *by_uri, const char *uri) {
    json_object *list = json_object_object_get(by_uri, uri);
    if (!list)
        json_object_object_add(by_uri, uri, list = json_object_new_array());
    return list;
}

json_object *find_problems(const editor *user, const char *main_file, map *files) {
    reading run = {user, files};
    compile_options options = editor_options(user, &main_file, 1);
    options.unsaved_text = note_file;
    options.editor = &run;
    options.uncompressed = true;
    workspace work = {0};
    buffer bytecode = {0};
    lint_source_rules(&work, &options, &bytecode);
    free(bytecode.items);

    json_object *by_uri = json_object_new_object();
    size_t shown[] = {[SEVERITY_ERROR] = 0, [SEVERITY_WARNING] = 0};
    for (size_t i = 0; i < work.diagnostics.count; i++) {
        const diagnostic *each = work.diagnostics.items[i];
        if (shown[each->level]++ >= MAX_PROBLEMS)
            continue;
        /* What has no place that the user could mend is shown at the top of the main file. */
        const source *file = locate_offset(&work, each->where.start).file;
        bool placed = is_editable(&run, file);
        json_object *uri = uri_in_editor(user, placed ? file : &(source){.path = main_file});
        json_object_array_add(problems_of_file(by_uri, json_object_get_string(uri)),
                              problem_json(user, &work, each, placed ? each->where : (span){0}));
        json_object_put(uri);
    }
    workspace_free(&work);
    return by_uri;
}
