#!/bin/sh
# Prints the C source of viewer_page (page.h): the folder's index.html, with its style sheet in
# place of the link to it, and each of its modules in the import map as a data URL.
set -eu
cd "$1"

import_map() {
    separator=
    printf '<script type="importmap">{"imports": {'
    for module in *.js; do
        printf '%s\n"#%s": "data:text/javascript;charset=utf-8;base64,' "$separator" "${module%.js}"
        base64 <"$module" | tr -d '\r\n'
        printf '"'
        separator=,
    done
    printf '}}</script>\n'
}

page() {
    while IFS= read -r line; do
        case $line in
        *'href="style.css"'*) echo '<style>' && cat style.css && echo '</style>' ;;
        *'type="importmap"'*) import_map ;;
        *) printf '%s\n' "$line" ;;
        esac
    done <index.html
}

echo '#include "compiler/viewer/page.h"'
echo 'const unsigned char viewer_page[] = {'
page | od -An -v -tu1 | sed 's/[0-9][0-9]*/&,/g'
echo '};'
echo 'const size_t viewer_page_size = sizeof viewer_page;'
