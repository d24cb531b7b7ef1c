/* structc why: each rule that the candidate of a cell had to pass. */
#include "compiler/cli/session.h"
#include "compiler/scene/json.h"

static void print_json(const stvm_report *report) {
    json_object *object = json_object_new_object(), *rules = json_object_new_array();
    json_object_object_add(object, "structure", json_object_new_string(report->structure));
    json_object_object_add(object, "placed", json_object_new_boolean(report->placed));
    json_object_object_add(object, "reason", json_object_new_string(report->reason));
    json_object_object_add(object, "origin", cell_json(report->origin));
    json_object_object_add(object, "rules", rules);
    for (uint32_t i = 0; i < report->rule_count; i++) {
        const stvm_rule *rule = &report->rules[i];
        json_object *entry = json_object_new_object();
        json_object_object_add(entry, "cond", rule->cond ? json_object_new_int(rule->cond) : NULL);
        json_object_object_add(entry, "text", json_object_new_string(rule->text));
        json_object_object_add(entry, "values", json_object_new_string(rule->values));
        json_object_object_add(entry, "passed", json_object_new_boolean(rule->passed));
        json_object_array_add(rules, entry);
    }
    puts(json_line(object));
    json_object_put(object);
}

static void print_rules(const stvm_report *report) {
    printf("%s, the candidate at column %d,%d:\n", report->structure, report->origin[0],
           report->origin[2]);
    for (uint32_t i = 0; i < report->rule_count; i++) {
        const stvm_rule *rule = &report->rules[i];
        printf("  %s  ", rule->passed ? "passed" : "failed");
        if (rule->cond)
            printf("COND %d: ", rule->cond);
        printf(*rule->values ? "%s  (%s)\n" : "%s%s\n", rule->text, rule->values);
    }
    if (report->placed)
        printf("placed at (%d, %d, %d)\n", report->origin[0], report->origin[1], report->origin[2]);
    else
        printf("not placed: %s\n", report->reason);
}

static int why(session *run) {
    stvm_request request;
    stvm_instance *instance;
    int status = session_load_request(run, &request);
    if (status)
        return status;
    /* A structure that is placed only on request has no candidates but the one asked for. */
    request.natural = run->host.contents->structures[request.structure].spacing != 0;
    status = session_plan(run, &request, run->seeds.first, &instance);
    if (status)
        return status;
    (option_given(&run->line, "--json") ? print_json : print_rules)(stvm_instance_report(instance));
    stvm_instance_free(instance);
    return EXIT_SUCCESS;
}

int command_why(int argc, char **argv) {
    return run_session(argc, argv, why);
}
