/* A program for the build alone: writes the man page, or a shell's completion, from the table of
 * commands. Its argument is the extension of the file: 1, bash, zsh or fish. */
#include <ctype.h>
#include <string.h>

#include "compiler/cli/commands.h"
#include "structvm.h"

/* Prints text with a backslash before each special character, and apostrophes as given. */
static void print_escaped(const char *text, const char *special, const char *apostrophe) {
    for (; *text; text++) {
        if (*text == '\'')
            fputs(apostrophe, stdout);
        else
            printf(strchr(special, *text) ? "\\%c" : "%c", *text);
    }
}

/* ---- The man page ---- */

static void print_roff(const char *before, const char *text, const char *after) {
    fputs(before, stdout);
    print_escaped(text, "-\\", "\\(aq");
    fputs(after, stdout);
}

static void print_man_command(const command *subject) {
    print_roff(".SS \"structc ", subject->name, *subject->operands ? " " : "");
    print_roff("", subject->operands, "\"\n");
    print_roff("", subject->summary, ".\n");
    const option *row;
    for (size_t i = 0; (row = command_option(subject, i)); i++) {
        puts(".TP");
        if (row->alias)
            print_roff("\\fB", row->alias, "\\fR, ");
        print_roff("\\fB", row->name, "\\fR");
        if (row->value)
            print_roff(" \\fI", row->value, "\\fR");
        print_roff("\n\\&", row->help, "\n");
    }
}

static void print_man_page(void) {
    puts(".TH STRUCTC 1 \"\" \"structc " STVM_VERSION "\" \"User Commands\"\n"
         ".SH NAME\n"
         "structc \\- compile structures for voxel worlds, and show what they build\n"
         ".SH SYNOPSIS\n"
         ".B structc\n.I COMMAND\n.RI [ ARGUMENT ]...\n.br\n"
         ".B structc\n.IR FILE ...\n.br\n"
         ".B structc \\-\\-version\n"
         ".SH DESCRIPTION\n"
         "structc compiles .struct files to .sbc bytecode, from which libstructvm places\n"
         "blocks in an engine's chunks.\n"
         "Given files and no command, it builds them.\n"
         "A command that runs a .struct file also takes a .sbc file.\n"
         ".SH COMMANDS");
    for (const command *each = commands; each->name; each++)
        print_man_command(each);
    puts(".SH EXIT STATUS\n"
         ".TP\n.B 0\nFine.\n"
         ".TP\n.B 1\nThe input has errors, or nothing was placed.\n"
         ".TP\n.B 2\nWrong usage.\n"
         ".SH EXAMPLES\n"
         ".nf\n"
         "structc place keep.struct \\-\\-seed 7 \\-o keep.png\n"
         "structc world keep.struct \\-\\-area \\-200,\\-200,199,199 \\-o map.png\n"
         "structc build keep.struct \\-\\-target luanti\n"
         ".fi\n"
         ".SH SEE ALSO\n"
         "The manual, in\n.I share/doc/structc\nunder the prefix of the installation.");
}

/* ---- Completion ---- */

/* In an option's value, words in lower case stand for themselves: "iso|top". */
static bool has_choices(const option *row) {
    return row->value && strchr(row->value, '|') && islower((unsigned char)*row->value);
}

static void print_choices(const option *row) {
    for (const char *at = row->value; *at; at++)
        putchar(*at == '|' ? ' ' : *at);
}

static bool takes_path(const char *value) {
    return strstr(value, "FILE") || strstr(value, "DIR") || strstr(value, "PATH") ||
           strstr(value, "OUT") || strstr(value, "TERRAIN");
}

static bool takes_command(const command *subject) {
    return strstr(subject->operands, "COMMAND");
}

static void print_command_names(void) {
    for (const command *each = commands; each->name; each++)
        printf(each == commands ? "%s" : " %s", each->name);
}

static void print_bash_command(const command *subject) {
    const option *row;
    printf("    %s)\n        options='--help", subject->name);
    for (size_t i = 0; (row = command_option(subject, i)); i++)
        printf(" %s", row->name);
    printf("'\n%s        case $previous in\n",
           takes_command(subject) ? "        words=$commands\n" : "");
    for (size_t i = 0; (row = command_option(subject, i)); i++) {
        if (!row->value || takes_path(row->value))
            continue;
        printf("        %s) words='", row->name);
        if (has_choices(row))
            print_choices(row);
        puts("' ;;");
    }
    puts("        esac\n        ;;");
}

static void print_bash(void) {
    fputs("# Completion of structc for bash.\n"
          "_structc() {\n"
          "    local word=$2 previous=$3 words options='--help --version' commands='",
          stdout);
    print_command_names();
    puts("'\n"
         "    [ \"$previous\" != = ] || previous=${COMP_WORDS[COMP_CWORD - 2]}\n"
         "    case ${COMP_WORDS[1]} in");
    for (const command *each = commands; each->name; each++)
        print_bash_command(each);
    puts("    esac\n"
         "    if [ \"$COMP_CWORD\" = 1 ] && [[ $word != -* ]]; then\n"
         "        words=$commands\n"
         "    elif [ -n \"${words+set}\" ]; then\n"
         "        compopt +o default 2>/dev/null\n"
         "    elif [[ $word = -* ]]; then\n"
         "        words=$options\n"
         "    fi\n"
         "    mapfile -t COMPREPLY < <(compgen -W \"${words-}\" -- \"$word\")\n"
         "}\n"
         "complete -o default -F _structc structc");
}

static void print_zsh_option(const option *row, const char *spelling) {
    printf(" \\\n        '*%s%s[", spelling, row->value && spelling[1] == '-' ? "=" : "");
    print_escaped(row->help, "[]\\", "'\\''");
    putchar(']');
    if (row->value) {
        putchar(':');
        print_escaped(row->value, ":\\", "'\\''");
        fputs(has_choices(row) ? ":(" : takes_path(row->value) ? ":_files" : ": ", stdout);
    }
    if (has_choices(row)) {
        print_choices(row);
        putchar(')');
    }
    putchar('\'');
}

static void print_zsh(void) {
    puts("#compdef structc\nlocal -a subcommands=(");
    for (const command *each = commands; each->name; each++) {
        printf("    '%s:", each->name);
        print_escaped(each->summary, "", "'\\''");
        puts("'");
    }
    puts(")\n"
         "if ((CURRENT == 2)); then\n"
         "    _describe command subcommands || _files\n"
         "    return\n"
         "fi\n"
         "shift words\n"
         "((CURRENT--))\n"
         "case $words[1] in");
    for (const command *each = commands; each->name; each++) {
        printf("%s)\n    _arguments '*:%s'", each->name,
               takes_command(each) ? "command:{_describe command subcommands}" : "file:_files");
        const option *row;
        for (size_t i = 0; (row = command_option(each, i)); i++) {
            print_zsh_option(row, row->name);
            if (row->alias)
                print_zsh_option(row, row->alias);
        }
        puts("\n    ;;");
    }
    puts("*) _files ;;\nesac");
}

static void print_fish_spelling(const char *spelling) {
    if (spelling[1] == '-')
        printf(" -l %s", spelling + 2);
    else
        printf(spelling[2] ? " -o %s" : " -s %s", spelling + 1);
}

static void print_fish_description(const char *text) {
    fputs(" -d '", stdout);
    print_escaped(text, "\\", "\\'");
    puts("'");
}

static void print_fish(void) {
    puts("# Completion of structc for fish.");
    for (const command *each = commands; each->name; each++) {
        printf("complete -c structc -n '__fish_use_subcommand; or __fish_seen_subcommand_from help'"
               " -a %s",
               each->name);
        print_fish_description(each->summary);
        const option *row;
        for (size_t i = 0; (row = command_option(each, i)); i++) {
            printf("complete -c structc -n '__fish_seen_subcommand_from %s'", each->name);
            print_fish_spelling(row->name);
            if (row->alias)
                print_fish_spelling(row->alias);
            if (row->value)
                fputs(takes_path(row->value) ? " -r" : " -x", stdout);
            if (has_choices(row)) {
                fputs(" -a '", stdout);
                print_choices(row);
                putchar('\'');
            }
            print_fish_description(row->help);
        }
    }
}

int main(int argc, char **argv) {
    static const struct {
        const char *extension;
        void (*print)(void);
    } forms[] = {
        {"1", print_man_page}, {"bash", print_bash}, {"zsh", print_zsh}, {"fish", print_fish}};
    for (size_t i = 0; argc == 2 && i < sizeof forms / sizeof *forms; i++) {
        if (!strcmp(argv[1], forms[i].extension)) {
            forms[i].print();
            return fflush(stdout) || ferror(stdout) ? EXIT_FAILURE : EXIT_SUCCESS;
        }
    }
    fputs("give one of: 1, bash, zsh, fish\n", stderr);
    return EXIT_USAGE;
}
