#!/usr/bin/env bash
# Copies the sample packs into the folder $1, with their templates as .nbt files.
set -euo pipefail
cp -r "$(dirname "$0")/samples/." "$1"
cd "$1"
for name in hall end; do
    mkdir -p jigsaw/data/m/structure "tiles/templates/$name"
    "$STRUCTC" place templates.struct --structure "$name" -o "jigsaw/data/m/structure/$name.nbt"
    cp "jigsaw/data/m/structure/$name.nbt" "tiles/templates/$name/structure.nbt"
done
