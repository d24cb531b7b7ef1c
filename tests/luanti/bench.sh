#!/bin/bash
# What the example pack adds to mapgen, and our drawing beside the engine's schematic placer.
set -euo pipefail

# shellcheck source=tests/luanti/server.sh
. tests/luanti/server.sh

pack=$(compile examples/pack.struct)
new_world mapgen "$pack"
play mapgen bench_mapgen "mg_name = v7"

new_world placing
for name in cemetery dungeon keep lodge village; do
    schematic=$scratch/placing/$name.mts
    "$STRUCTC" place "$pack" --structure "$name" --terrain flat:9 --sea 2 -o "$schematic" 2>&1 |
        sed "/holds no markers/d"
    "$STRUCTC" import "$schematic" --verbatim -o "$scratch/$name.struct"
    cp "$(compile "$scratch/$name.struct")" "$scratch/placing/structures"
done
play placing bench_placing "mg_name = flat" "$BARE"
