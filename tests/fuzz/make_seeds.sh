#!/usr/bin/env bash
# Writes the seeds of each run in rules.mk into a folder of its name under $1.
set -euo pipefail
here=$(dirname "$0")
out=$1
samples=$(mktemp -d)
trap 'rm -rf "$samples"' EXIT
bash "$here/../formats/make_samples.sh" "$samples"

# Standard input becomes seed $2 of run $1.
seed() {
    mkdir -p "$out/$1"
    cat >"$out/$1/$2"
}

seed syntax tour <tests/syntax/tour.txt
split -l 8 tests/syntax/errors.txt "$out/syntax/errors-"

for format in nbt schem litematic vox; do
    "$STRUCTC" place "$samples/showcase.struct" --structure showcase -o "$samples/a.$format" 2>/dev/null
    { printf 0; gzip -cdf "$samples/a.$format"; } | seed "import.$format" showcase
done
{ printf 0; gzip -cd "$samples/tiles/templates/hall/structure.nbt"; } | seed import.nbt jigsaw
# Formats that are only read, and a .mts with its nodes left for the fuzzer to compress.
printf '0MTSM\0\4\0\1\0\2\0\1\177\100\0\1\0\3m:a\377\377\0\0\0\0\200\77\0\3' | seed import.mts small
printf '%b' '0\012\0\0\02\0\05Width\0\02\02\0\06Height\0\02\02\0\06Length\0\01' \
    '\07\0\06Blocks\0\0\0\04\065\0100\0125\0100\07\0\04Data\0\0\0\04\01\01\0\010\0' |
    seed import.schematic small
printf '%b' '0\012\0\0\011\04\0size\03\03\0\0\0\01\0\0\0\01\0\0\0\01\0\0\0\012\011\0structure' \
    '\011\015\0block_indices\011\01\0\0\0\03\01\0\0\0\0\0\0\0\012\07\0palette\012\07\0default' \
    '\011\015\0block_palette\012\01\0\0\0\010\04\0name\03\0m:a\0\0\0\0\0' |
    seed import.mcstructure small

letters=({a..z})
mapfile -t paths < <(sed -n 's/^    "\(.*\)",$/\1/p' "$here/fuzz_packs.c")
for pack in jigsaw city tiles; do
    for index in "${!paths[@]}"; do
        if [ -f "$samples/$pack/${paths[index]}" ]; then
            printf '\377\377%s' "${letters[index]}"
            gzip -cdf "$samples/$pack/${paths[index]}"
        fi
    done | seed "packs.$pack" sample
done

# Each case of the scripts, without comments and with the rooms that it imports written out.
mkdir -p "$out/source" "$out/bytecode"
cp tests/runtime/programs/*.struct "$out/source"
awk -v folder="$out/source" '
    FILENAME ~ /rooms.struct$/ { rooms = rooms $0 "\n"; next }
    FNR == 1 || /^\/\/ ---/ { close(file); file = folder "/case-" ++count ".struct" }
    $0 == "import \"tests/layouts/rooms\"" { printf "%s", rooms >file; next }
    { sub(/ *\/\/ .*/, "") }
    /./ { print >file }' tests/layouts/rooms.struct tests/scripts/*.structs
for number in {1..20}; do
    "$BUILD/tests/fuzz/test_random_programs" "$number" 0 | seed source "random-$number.struct"
done
for file in "$out"/source/*.struct; do
    "$STRUCTC" build "$file" --no-compress -o "$out/bytecode/${file##*/}.sbc" >/dev/null 2>&1 || true
done
