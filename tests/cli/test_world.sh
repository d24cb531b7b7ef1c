#!/usr/bin/env bash
# structc world gives the same output however the runtime is called.
source tests/cli/common.sh

exits 0 town.struct
area=--area=-70,-45,80,60
exits 0 world town.sbc $area --seed 9 -o usual.txt
for word in GOLD_ORE BRICKS AIR '^mark .* loot' '^mark .* cloud'; do
    grep -q "$word" usual.txt
done
grep -v ^mark usual.txt | sort -c -u -k 2,2n -k 3,3n -k 1,1n
grep ^mark usual.txt | LC_ALL=C sort -c -u -k 3,3n -k 4,4n -k 2,2n -k 5

while read -r -a options; do
    exits 0 world town.sbc $area --seed 9 "${options[@]}"
    cmp out usual.txt
done <<'END'
--chunk 1x1x1
--chunk 3x5x7 --order random --cache 100000
--chunk 32x32x32 --order random --threads 3
--chunk 80x80x80 --id-bits 32 --path portable
--chunk 4096x4096x4096 --path plain
--order random --cache 0 --threads 2
--area 80,60,-70,-45
END
exits 0 world town.sbc $area --seed 10
differ out usual.txt

# A part of the area is a part of the listing.
exits 0 world town.sbc --area -9,-30,41,17 --seed 9
awk '{ m = $1 == "mark"; x = $(1 + m); z = $(3 + m) } x >= -9 && x <= 41 && z >= -30 && z <= 17' \
    usual.txt | cmp - out

exits 0 world town.sbc $area --scale 2 -o usual.png
exits 0 world town.sbc $area --scale 2 --chunk 5x9x11 --order random --threads 2 -o other.png
cmp usual.png other.png

exits 0 world town.sbc --area 999999800,-1000000000,1000000000,-999999800
grep -q '^9999998' out

# This one is too long to sort in memory.
cat >rods.struct <<'END'
structure rods {
  spacing: 16, separation: 15, overlap: true
  COND: POS = 0 { {STONE, 0, 0..99, 0..15} }
}
END
exits 0 world rods.struct --area 0,0,255,255 --order random --threads 2
[ "$(wc -l <out)" = 409600 ]
sort -c -u -k 2,2n -k 3,3n -k 1,1n out
TMPDIR=missing refuses 1 "temporary file in 'missing'" world rods.struct --area 0,0,255,255
