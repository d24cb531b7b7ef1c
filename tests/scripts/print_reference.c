/* Prints docs/reference.md from the tables that the checker reads. */
#include <stdio.h>

#include "compiler/check/vocabulary.h"

static void print_options(const char *heading, const option_spec *options) {
    if (options && options->name)
        printf("\n| %s | Takes | Meaning |\n| --- | --- | --- |\n", heading);
    for (const option_spec *each = options; each && each->name; each++)
        printf("| `%s` | %s | %s |\n", each->name, each->takes, each->summary);
}

static void print_builtins(const char *title, const builtin_spec *table) {
    printf("\n## %s\n\n| Form | Meaning |\n| --- | --- |\n", title);
    for (const builtin_spec *each = table; each->name; each++)
        printf("| `%s` | %s |\n", each->form, each->summary);
}

int main(void) {
    static const char *const declarations[] = {
        [DECLARE_STRUCTURE] = "structure", [DECLARE_PIECE] = "piece",
        [DECLARE_LAYOUT] = "layout",       [DECLARE_THEME] = "theme",
        [DECLARE_FEATURE] = "feature",     [DECLARE_BLOCK] = "block",
        [DECLARE_TARGET] = "target"};
    puts(
        "# Language reference\n\n"
        "Every property, verb and built-in, with defaults in brackets. [language.md](language.md)\n"
        "explains them. `make docs` writes this page from the compiler's own tables.\n\n"
        "## Properties of declarations");
    for (size_t i = 0; i < COUNT_OF(declarations); i++) {
        printf("\n### %s\n", declarations[i]);
        print_options("Property", properties[i]);
    }
    puts("\n## Verbs");
    for (const verb_spec *verb = verbs; verb->name; verb++) {
        printf("\n### %s\n\n`%s`\n\n%s\n", verb->name, verb->example, verb->summary);
        print_options("Option", verb->options);
    }
    print_builtins("Functions", builtin_functions);
    print_builtins("Names", builtin_names);
    return ferror(stdout);
}
