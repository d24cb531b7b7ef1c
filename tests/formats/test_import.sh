#!/usr/bin/env bash
# structc import as a command: its output, its refusals and its limits.
# shellcheck source=tests/formats/checks.sh
. tests/formats/checks.sh
cp tiles/templates/hall/structure.nbt "My Hall.nbt"

# The source is formatted, and places what the file holds.
exits 0 import "My Hall.nbt"
exits 0 fmt --check "My Hall.struct"
exits 0 place "My Hall.struct" --structure my_hall --terrain flat:70 -o hall.txt
counts hall.txt stone_bricks 40
has hall.txt "0 70 0 minecraft:stone_bricks" "0 71 1 AIR"
exits 0 import "My Hall.nbt" --verbatim -o verbatim.struct
exits 0 place verbatim.struct --terrain flat:70 -o hall.txt
has hall.txt "0 71 1 minecraft:jigsaw[orientation=west_up]" "mark 0 71 1 block_entity"

# An edit is never lost unasked.
exits 0 import "My Hall.nbt"
echo "// mine" >>"My Hall.struct"
exits 1 import "My Hall.nbt"
has said "exists" "--force"
exits 1 import "My Hall.nbt" -o "My Hall.struct"
has "My Hall.struct" "// mine"
exits 0 import "My Hall.nbt" --force
counts "My Hall.struct" "// mine" 0

# A file in place gives the same cells as its import, turned and cut into any chunks.
exits 0 place showcase.struct --structure showcase -o showcase.litematic
exits 0 import showcase.litematic -o imported.struct
sed -i '/^structure/,/^}/d' imported.struct
echo 'piece showcase { voxels "showcase.litematic" }' >in_place.struct
for name in imported in_place; do
    echo 'structure s { spacing: 24, turn: any, mirror: any
            COND: POS = HEIGHT { place showcase } }' >>$name.struct
done
exits 0 world imported.struct --area 0,0,95,95 -o one.txt
exits 0 world in_place.struct --area 0,0,95,95 --chunk 5x7x3 --order random --threads 2 -o two.txt
cmp one.txt two.txt
has one.txt "stone_stairs[facing=north" "stone_stairs[facing=west"
exits 0 build in_place.struct -o in_place.sbc -MD
has in_place.d showcase.litematic

# Bad files are named for what they are, and leave no output.
head -c 100 "My Hall.nbt" >cut.nbt
exits 1 import cut.nbt
has said "cut.nbt: it is truncated"
cp showcase.litematic wrong.nbt
exits 1 import wrong.nbt
has said "it is a Litematica schematic, not a Minecraft structure"
exits 1 import absent.schem
has said "No such file"
truncate -s 401M large.schem
exits 1 import large.schem
has said "larger than the limit of 400 MB"
if [ -z "$SANITIZE" ]; then
    head -c 401M /dev/zero | gzip -1 >bomb.nbt
    exits 1 import bomb.nbt
    has said "inflates past the limit of 400 MB"
fi
[ ! -e cut.struct ] && [ ! -e wrong.struct ] && [ ! -e large.struct ]
echo 'piece p { voxels "cut.nbt" } COND: POS = 0 { place p }' >uses_cut.struct
exits 1 build uses_cut.struct
has said "uses_cut.struct:1:" "truncated"

# A folder of files gives a structure for each.
mkdir -p library/old empty
cp "My Hall.nbt" library/if.nbt
cp showcase.litematic library/old/if.litematic
exits 0 import library
exits 0 place library.struct --structure if__2 -o /dev/null
exits 1 import empty
has said "holds no data pack"
mkdir -p "empty/$(printf 'a/%.0s' {1..33})"
exits 1 import empty
has said "limit of 32 folders"
if [ -z "$SANITIZE" ]; then
    mkdir many vast
    (cd many && seq 100001 | xargs touch)
    exits 1 import many
    has said "limit of 100,000 files"
    echo 'COND: POS = 0 { {STONE, -2048, 0, -2048}
        {STONE, 2047, 0, 2047} }' >corners.struct
    exits 0 place corners.struct -o corners.vox
    for copy in {1..17}; do cp corners.vox "vast/$copy.vox"; done
    exits 1 import vast
    has said "limit of 256 MB"
fi
