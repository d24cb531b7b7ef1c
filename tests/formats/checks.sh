# shellcheck shell=bash
# What the scripts of this folder share. They go on in a scratch folder that has the sample packs.
set -euo pipefail
here=$PWD/tests/formats
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
trap 'echo "failed at line $LINENO" >&2' ERR
bash "$here/make_samples.sh" "$scratch"
cd "$scratch"

# Runs structc with its messages going to the file "said", and checks its exit status.
exits() {
    local expected=$1 status=0
    shift
    "$STRUCTC" "$@" 2>said || status=$?
    [ "$status" = "$expected" ] || { cat said >&2 && false; }
}

# Checks that the file has each of the texts.
has() {
    local file=$1 text
    shift
    for text in "$@"; do
        grep -qF -- "$text" "$file" || { echo "no '$text' in $file:" >&2 && head -40 "$file" >&2 && false; }
    done
}

# Checks how many lines of the file match the pattern.
counts() {
    local found
    found=$(grep -c -- "$2" "$1") || true
    [ "$found" = "$3" ] || { echo "$found lines of $1 match '$2', not $3" >&2 && false; }
}
