#!/bin/bash
# The library's page is up to date, and all that it shows compiles and places.
set -Eeuo pipefail
source tests/stdlib/reference.sh
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
trap 'echo "failed at line $LINENO" >&2' ERR

reference | diff docs/library.md - || { echo "run 'make docs'" >&2 && false; }
for file in stdlib/*.struct; do
    [ "$file" = stdlib/blocks.struct ] || grep -qx "## std/$(basename "$file" .struct)" docs/library.md
done
sed -n 's|.*](\(pictures/[^)]*\)).*|docs/\1|p' docs/library.md docs/gallery.md | xargs ls >/dev/null

reference -v samples=1 >"$scratch/samples.struct"
for target in luanti minecraft; do
    "$STRUCTC" build "$scratch/samples.struct" -I tests/stdlib --target $target
    "$STRUCTC" build examples/pack.struct --target $target -o "$scratch/pack.sbc"
done
for name in $(structures_of "$scratch/samples.struct"); do
    "$STRUCTC" place "$scratch/samples.sbc" --structure "$name" >"$scratch/cells"
    grep -qv 'minecraft:air$' "$scratch/cells" || { echo "$name draws nothing" >&2 && false; }
done

# cells STATEMENT: "x y z block" for all but the air that it draws, with the origin at 0, 0, 0.
cells() {
    grep '^import' "$scratch/samples.struct" >"$scratch/one.struct"
    echo "structure one { theme: temperate_building
        COND: POS = 0 { $1 } }" >>"$scratch/one.struct"
    "$STRUCTC" place "$scratch/one.struct" -I tests/stdlib --terrain flat:0 --sea -9 | grep -v ' AIR$'
}

# columns STATEMENT: the columns that it covers.
columns() {
    cells "$1" | cut -d' ' -f1,3 | sort -u
}

# same COMMAND STATEMENT STATEMENT
same() {
    local first
    first=$("$1" "$2")
    "$1" "$3" | diff <(echo "$first") -
}

same cells 'place shell(STONE, 0..3, 0..2, 0..4)' '{STONE, 0..3, 0..2, 0..4}
    {AIR, 1..2, 1, 1..3}'
same cells 'place line(STONE, -4, 4, 4)' '{STONE, -4..0, 0..4, 0..4} where y = -x and z = y'
same cells 'place line(STONE, 0, 0, 0)' '{STONE, 0, 0, 0}'
same cells 'place sphere(STONE, 5, thickness: 2)' 'place sphere(STONE, 5)
    place sphere(AIR, 3)'
same cells 'place arch(STONE, 2, 5)
    place archway(STONE, 2, 5)' 'place archway(STONE, 3, 6)'
same cells 'place stack(box(STONE, 0..1, 0..2, 0..0), 3, box(DIRT, 0..0, 0..0, 0..0))' '{STONE, 0..1, 0..8, 0}
    {DIRT, 0, 9, 0}'
same cells 'place stack(box(STONE, 0..0, -1..0, 0..0), 2)' '{STONE, 0, -1..2, 0}'
same cells 'place grid(box(STONE, 0..1, 0..0, 0..0), 2, 2, gap: 1)' '{STONE, 0..4, 0, 0..2} where x != 2 and z != 1'
for turn in 90 270 -90; do
    same cells "place tile(box(STONE, 2..6, 0..0, -3..-2), $turn)" '{STONE, 2..3, 0, -3..1}'
done
same cells 'place tile(box(STONE, 2..6, 0..0, -3..-2), 180)' '{STONE, 2..6, 0, -3..-2}'

# No roof lets the rain in, whether its span is odd or even.
for last in 1 2 5 6 9; do
    for roof in gable_roof hip_roof; do
        same columns "place $roof(0..6, 0..$last)" "{STONE, -1..7, 0, -1..$last + 1}"
    done
done
same columns 'place spire(3)' '{STONE, -4..4, 0, -4..4}'
same columns 'place round_spire(3)' 'place cylinder(STONE, 4, 1)'
