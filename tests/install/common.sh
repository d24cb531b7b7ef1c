# shellcheck shell=bash
# Gives the tests of installing a scratch folder and their checks. They build without sanitizers.
set -Eeuo pipefail
if [ -n "${SANITIZE:-}" ]; then
    echo "$0: skipped under sanitizers"
    exit 0
fi
top=$PWD
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
trap 'echo "failed at line $LINENO, from ${BASH_LINENO[*]}" >&2' ERR
unset MAKEFLAGS MAKELEVEL DESTDIR PREFIX
export -n BUILD
version=$("$STRUCTC" --version | cut -d' ' -f2)

# Shows a command's output only if it fails.
quietly() {
    "$@" >"$scratch/log" 2>&1 || { cat "$scratch/log" >&2 && false; }
}

# sample LANGUAGE [N [PAGE]]: the Nth fenced block in that language, of the embedding guide or PAGE.
sample() {
    awk -v fence="\`\`\`$1" -v wanted="${2:-1}" \
        '/^```/ { inside = $0 == fence && ++seen == wanted; next } inside' "$top/docs/${3:-embedding.md}"
}

# follows_the_guide PREFIX: its commands, as they stand, give four towers. Stays in their folder.
follows_the_guide() {
    cd "$(mktemp -d -p "$scratch")"
    sample struct >tower.struct
    sample c >engine.c
    sample sh 2 >commands
    PATH=$1/bin:$PATH PKG_CONFIG_PATH=$1/lib/pkgconfig LD_LIBRARY_PATH=$1/lib sh -e commands >towers
    [ "$(grep -cE '^loot at [0-9]+ 6[57] [0-9]+: tower$' towers)" = 4 ]
    [ "$("$1/bin/structc" --version)" = "structc $version" ]
}
