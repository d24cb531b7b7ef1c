/* Decides which programs to compile, and sends their diagnostics. */
#include "compiler/lsp/publisher.h"

#include <stdlib.h>
#include <string.h>

#include "compiler/lsp/findings.h"
#include "compiler/lsp/main_files.h"

static void forget_problems(checked_program *program) {
    json_object_put(program->problems);
    program->problems = NULL;
    map_free(&program->files);
    program->files = (map){0};
}

static bool includes(const checked_program *program, const document *file) {
    return map_find(&program->files, file->identity, strlen(file->identity));
}

void publisher_note_edit(publisher *out, const document *edited) {
    for (size_t i = 0; i < out->programs.count; i++) {
        if (includes(out->programs.items[i], edited))
            forget_problems(out->programs.items[i]);
    }
    out->behind = true;
}

void publisher_note_files(publisher *out) {
    for (size_t i = 0; i < out->programs.count; i++)
        forget_problems(out->programs.items[i]);
    out->behind = out->files_changed = true;
}

static checked_program *check(publisher *out, const editor *user, const char *main_file) {
    checked_program *program = NULL;
    for (size_t i = 0; i < out->programs.count && !program; i++) {
        if (!strcmp(out->programs.items[i]->main_file, main_file))
            program = out->programs.items[i];
    }
    if (!program) {
        program = must_calloc(1, sizeof *program);
        program->main_file = copy_of_text(main_file);
        VECTOR_PUSH(out->programs, program);
    }
    if (!program->problems)
        program->problems = find_problems(user, main_file, &program->files);
    return program;
}

static void check_document(publisher *out, const editor *user, const document *file) {
    checked_program *program = file->main_file ? check(out, user, file->main_file) : NULL;
    /* An edit may have taken its import away. */
    if (!program || !includes(program, file))
        program = check(out, user, file->path);
    program->needed = true;
}

static void drop_unneeded(publisher *out) {
    size_t kept = 0;
    for (size_t i = 0; i < out->programs.count; i++) {
        checked_program *each = out->programs.items[i];
        if (each->needed) {
            out->programs.items[kept++] = each;
        } else {
            forget_problems(each);
            free(each->main_file);
            free(each);
        }
    }
    out->programs.count = kept;
}

/* Programs that share a file may find the same in it. */
static void add_new_problems(json_object *to, json_object *found) {
    size_t earlier = json_object_array_length(to);
    for (size_t i = 0; i < json_object_array_length(found); i++) {
        json_object *problem = json_object_array_get_idx(found, i);
        size_t same = 0;
        while (same < earlier && !json_object_equal(json_object_array_get_idx(to, same), problem))
            same++;
        if (same == earlier)
            json_object_array_add(to, json_object_get(problem));
    }
}

/* Every open file has an array, and so has each file whose last problem is gone. */
static json_object *gather_problems(const publisher *out, const editor *user) {
    json_object *all = json_object_new_object();
    json_object_iter each;
    for (size_t i = 0; i < out->programs.count; i++) {
        json_object_object_foreachC(out->programs.items[i]->problems, each) {
            add_new_problems(problems_of_file(all, each.key), each.val);
        }
    }
    for (size_t i = 0; i < user->open.count; i++)
        problems_of_file(all, user->open.items[i]->uri);
    if (out->published) {
        json_object_object_foreachC(out->published, each) {
            if (json_object_array_length(each.val))
                problems_of_file(all, each.key);
        }
    }
    return all;
}

static void publish(publisher *out, editor *user, channel *line) {
    json_object *all = gather_problems(out, user);
    json_object_iter each;
    json_object_object_foreachC(all, each) {
        document *open = document_at_uri(user, each.key);
        if (!(open && open->edited) &&
            json_object_equal(each.val, json_object_object_get(out->published, each.key)))
            continue;
        json_object *params = OBJECT({"uri", text_json(each.key)},
                                     {"version", open ? number_json(open->version) : NULL},
                                     {"diagnostics", json_object_get(each.val)});
        channel_send(line, OBJECT({"method", text_json("textDocument/publishDiagnostics")},
                                  {"params", params}));
        if (open)
            open->edited = false;
    }
    json_object_put(out->published);
    out->published = all;
}

void publisher_catch_up(publisher *out, editor *user, channel *line, bool yields) {
    if (!out->behind || (yields && channel_has_input(line)))
        return;
    if (out->files_changed)
        find_main_files(user);
    out->files_changed = false;
    for (size_t i = 0; i < out->programs.count; i++)
        out->programs.items[i]->needed = false;
    for (size_t i = 0; i < user->open.count; i++) {
        if (i && yields && channel_has_input(line))
            return;
        if (!is_library_copy(user, user->open.items[i]))
            check_document(out, user, user->open.items[i]);
    }
    drop_unneeded(out);
    publish(out, user, line);
    out->behind = false;
}

static json_object *action_json(const document *file, json_object *problem, json_object *fix) {
    json_object *edits = array_of_one(json_object_get(json_object_object_get(fix, "edit")));
    return OBJECT({"title", text_json(text_field(fix, "title"))}, {"kind", text_json("quickfix")},
                  {"isPreferred", json_object_new_boolean(true)},
                  {"diagnostics", array_of_one(json_object_get(problem))},
                  {"edit", OBJECT({"changes", OBJECT({file->uri, edits})})});
}

json_object *publisher_fixes(const publisher *out, const document *file, position start,
                             position end) {
    json_object *problems = json_object_object_get(out->published, file->uri);
    json_object *actions = json_object_new_array();
    for (size_t i = 0; problems && i < json_object_array_length(problems); i++) {
        json_object *problem = json_object_array_get_idx(problems, i);
        json_object *fix = field(problem, "data", json_type_object);
        position first, last;
        /* By lines, since some editors send only where the cursor is. */
        if (fix && range_field(problem, &first, &last) && first.line <= end.line &&
            start.line <= last.line)
            json_object_array_add(actions, action_json(file, problem, fix));
    }
    return actions;
}

void publisher_free(publisher *out) {
    for (size_t i = 0; i < out->programs.count; i++)
        out->programs.items[i]->needed = false;
    drop_unneeded(out);
    free(out->programs.items);
    json_object_put(out->published);
}
