#!/usr/bin/env bash
# structc fmt on files, folders and standard input.
set -euo pipefail
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
trap 'echo "failed at line $LINENO" >&2' ERR
cd "$scratch"

# Runs fmt with its messages going to the file "said", and checks its exit status.
fmt_exits() {
    local expected=$1 status=0
    shift
    "$STRUCTC" fmt "$@" 2>said || status=$?
    [ "$status" = "$expected" ]
}

mkdir -p src/deep src/.hidden empty
for file in src/deep/a.struct src/.hidden/b.struct src/notes.txt; do
    printf 'let a=1\r\n' >"$file"
done
ln -s .. src/deep/loop
cp src/notes.txt messy
echo 'let a = 1' >clean

fmt_exits 1 src --check
grep -qx 'src/deep/a.struct:1:6: error: this file is not formatted, starting here \[unformatted\]' said
cmp src/deep/a.struct messy

# A file with errors is left alone, and the others are still formatted.
printf 'let  a = (' | tee broken >src/broken.struct
fmt_exits 1 src
grep -q '^src/broken.struct:1:10: error' said
cmp src/broken.struct broken
cmp src/deep/a.struct clean
cmp src/.hidden/b.struct messy
cmp src/notes.txt messy

# A formatted file is not written again.
rm src/broken.struct
ln src/deep/a.struct same
fmt_exits 0 src
fmt_exits 0 --check src
[ same -ef src/deep/a.struct ]
[ ! -s said ]

fmt_exits 0 - <messy >piped
cmp piped clean
fmt_exits 1 - --check <messy
fmt_exits 1 missing.struct
grep -q "cannot read 'missing.struct'" said
fmt_exits 0 empty
grep -q 'no .struct files' said
fmt_exits 2
