# shellcheck shell=bash
# Moves to a scratch folder that holds town.struct, and gives the tests their checks.
set -Eeuo pipefail
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
trap 'echo "failed at line $LINENO, from ${BASH_LINENO[*]}" >&2' ERR
cp tests/cli/town.struct "$scratch"
cd "$scratch"

# exits STATUS ARGUMENT...: runs structc, with its output in "out" and its messages in "said".
exits() {
    local expected=$1 status=0
    shift
    "$STRUCTC" "$@" >out 2>said || status=$?
    if [ "$status" != "$expected" ]; then
        echo "structc $*: exit status $status, not $expected" >&2
        cat said >&2
        return 1
    fi
}

# refuses STATUS TEXT ARGUMENT...: it fails, says that, and prints nothing else.
refuses() {
    local status=$1 text=$2
    shift 2
    exits "$status" "$@"
    grep -qF -- "$text" said || { cat said >&2 && false; }
    [ ! -s out ]
}

# The output is exactly these lines.
printed() {
    printf '%s\n' "$@" | diff - out
}

differ() {
    if cmp -s "$1" "$2"; then
        return 1
    fi
}
