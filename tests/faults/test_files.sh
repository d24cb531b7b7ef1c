#!/usr/bin/env bash
# Every command that writes, on a full disk, into a closed pipe and when it is interrupted. A file
# is whole or as it was, and no temporary stays behind.
source tests/cli/common.sh

exits 0 town.struct
exits 0 place town.struct -o town.schem
sed 's/^  *//' town.struct >messy.struct
area='--area 0,0,99,99'

# Each of these ends where the name of its output goes.
writers=("build town.struct -o file.sbc" "import town.schem --force -o file.struct"
    "world town.struct $area -o file.txt" "world town.struct $area -o file.mts")
for extension in txt png html nbt schem litematic mts vox; do
    writers+=("place town.struct -o file.$extension")
done
printers=("place town.struct" "world town.struct $area" "plan town.struct --seeds 0..99 --json"
    "plan town.struct" "locate town.struct --structure town" "why town.struct --structure town"
    "lint town.struct --seeds 0 --format json" "lint town.struct --seeds 0 --format sarif"
    "fmt -" "import town.schem -o -" "dump town.sbc" "help" "--version")

no_temporary_is_left() {
    [ -z "$(find . -name '.structc*')" ]
}

# Files cannot grow at all, so the messages leave through a pipe.
fails_without_room() {
    local said
    if said=$(ulimit -f 0 && "$STRUCTC" "$@" 2>&1); then
        echo "structc $* claims to have written" >&2
        return 1
    fi
    [[ $said == *"cannot write"*"File too large"* ]] || { echo "structc $*: $said" >&2 && false; }
    no_temporary_is_left
}

for line in "${writers[@]}"; do
    read -ra words <<<"$line"
    file=${words[-1]}
    echo old >"$file"
    fails_without_room "${words[@]}"
    [ "$(cat "$file")" = old ]
    ln -sf /dev/full "$file"
    refuses 1 "No space left" "${words[@]}"
    rm "$file"
done

cp messy.struct kept.struct
fails_without_room fmt kept.struct
cmp kept.struct messy.struct
fails_without_room export town.struct --datapack --structure crypt --seeds 1 -o pack
[ -z "$(find . -path './pack*' -type f)" ]

# The disk fills up in the middle of a file.
(ulimit -f 4 && refuses 1 "File too large" place town.struct -o half.txt)
[ ! -e half.txt ]
no_temporary_is_left

# Descriptor 4 is a pipe whose reader has left.
mkfifo pipe
exec 3<>pipe
exec 4>pipe 3<&-
for line in "${printers[@]}"; do
    read -ra words <<<"$line"
    status=0
    "$STRUCTC" "${words[@]}" <messy.struct >/dev/full 2>said || status=$?
    [ $status = 1 ] || { echo "structc $line: exit status $status" >&2 && false; }
    grep -q "No space left" said
    status=0
    (trap '' PIPE && exec "$STRUCTC" "${words[@]}" <messy.struct >&4 2>said) || status=$?
    [ $status = 1 ] || { echo "structc $line: exit status $status" >&2 && false; }
    if grep "error" said; then false; fi
done

# strace sends the signal as the first bytes are written, so no timing is involved.
if ! strace -o /dev/null true 2>/dev/null; then
    echo "skipped the interruptions: strace cannot run here"
    exit
fi
interrupt() {
    local signal=$1 status=0
    shift
    strace -o /dev/null -e trace=write -e "inject=write:signal=$signal:when=1" \
        env --default-signal "$STRUCTC" "$@" &
    wait $! 2>/dev/null || status=$?
    [ $status = $((128 + $(kill -l "$signal"))) ]
}
for signal in INT TERM HUP KILL; do
    interrupt $signal fmt kept.struct
    cmp kept.struct messy.struct
    interrupt $signal import town.schem -o new.struct
    [ ! -e new.struct ]
    interrupt $signal import town.schem --force -o kept.struct
    cmp kept.struct messy.struct
    [ $signal = KILL ] || no_temporary_is_left
done
