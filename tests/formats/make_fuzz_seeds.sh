#!/usr/bin/env bash
# Writes seeds for fuzz_import.c into $1/import-corpus, and for fuzz_packs.c into $1/packs-corpus.
set -euo pipefail
samples=$1/samples
mkdir -p "$samples" "$1/import-corpus" "$1/packs-corpus"
bash "$(dirname "$0")/make_samples.sh" "$samples"

for format in nbt schem litematic vox; do
    "$STRUCTC" place "$samples/showcase.struct" --structure showcase -o "$samples/a.$format"
    { printf 0; gzip -cdf "$samples/a.$format"; } >"$1/import-corpus/$format"
done
{ printf 0; gzip -cd "$samples/tiles/templates/hall/structure.nbt"; } >"$1/import-corpus/jigsaw"
# Formats that are only read, and a .mts with its nodes left for the fuzzer to compress.
printf '0MTSM\0\4\0\1\0\2\0\1\177\100\0\1\0\3m:a\377\377\0\0\0\0\200\77\0\3' >"$1/import-corpus/mts"
printf '%b' '0\012\0\0\02\0\05Width\0\02\02\0\06Height\0\02\02\0\06Length\0\01' \
    '\07\0\06Blocks\0\0\0\04\065\0100\0125\0100\07\0\04Data\0\0\0\04\01\01\0\010\0' \
    >"$1/import-corpus/schematic"
printf '%b' '0\012\0\0\011\04\0size\03\03\0\0\0\01\0\0\0\01\0\0\0\01\0\0\0\012\011\0structure' \
    '\011\015\0block_indices\011\01\0\0\0\03\01\0\0\0\0\0\0\0\012\07\0palette\012\07\0default' \
    '\011\015\0block_palette\012\01\0\0\0\010\04\0name\03\0m:a\0\0\0\0\0' >"$1/import-corpus/bedrock"

letters=({a..z})
mapfile -t paths < <(sed -n 's/^    "\(.*\)",$/\1/p' "$(dirname "$0")/../fuzz/fuzz_packs.c")
for pack in jigsaw city tiles; do
    for index in "${!paths[@]}"; do
        if [ -f "$samples/$pack/${paths[index]}" ]; then
            printf '\377\377%s' "${letters[index]}"
            gzip -cdf "$samples/$pack/${paths[index]}"
        fi
    done >"$1/packs-corpus/$pack"
done
