#!/bin/bash
# Writes docs/library.md with its pictures, and the gallery's pictures. It needs pngquant.
set -euo pipefail
source tests/stdlib/reference.sh
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# draw NAME COLOURS ARGUMENT...: runs structc for docs/pictures/NAME.png.
draw() {
    local name=$1 colours=$2
    shift 2
    "$STRUCTC" "$@" -o "$scratch/full.png"
    pngquant --force --strip --nofs --speed 1 --output "docs/pictures/$name.png" "$colours" "$scratch/full.png"
}

reference >"$scratch/library.md"
cp "$scratch/library.md" docs/library.md
reference -v samples=1 >"$scratch/samples.struct"
"$STRUCTC" build "$scratch/samples.struct" -I tests/stdlib
rm -rf docs/pictures/library
mkdir -p docs/pictures/library
for name in $(structures_of "$scratch/samples.struct"); do
    case $name in
    path | trail | bridge) view=(--scale 12) ;;
    bed | chest | table | bench | bookcase | chandelier | lamp_post) view=(--no-terrain --scale 32) ;;
    snow_*) view=(--no-terrain --scale 16 --biome tundra) ;;
    *) view=(--no-terrain --scale 16) ;;
    esac
    draw "library/$name" 64 place "$scratch/samples.sbc" --structure "$name" --seed 1 "${view[@]}"
done

# The gallery gives the command for each of its pictures.
sed -n 's|^structc \(.*\) -o \([a-z_]*\)\.png$|\2 \1|p' docs/gallery.md | while read -ra words; do
    draw "${words[0]}" 80 "${words[@]:1}"
done
