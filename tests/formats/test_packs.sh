#!/usr/bin/env bash
# Data packs, Lost Cities assets and tile palettes, from their folders to placed blocks.
# shellcheck source=tests/formats/checks.sh
. tests/formats/checks.sh

# Imports a copy of a pack in which the file holds standard input, and expects that error.
refuses() {
    rm -rf copy && cp -r "$1" copy
    cat >"copy/$2"
    exits 1 import copy -o copy.struct
    has said "$3"
}

obeys_the_law() {
    exits 0 world "$@" --area 0,0,399,399 -o one.txt
    exits 0 world "$@" --area 0,0,399,399 --chunk 23x50x11 --order random --threads 2 -o two.txt
    [ -s one.txt ] && cmp one.txt two.txt
}

# ---- Jigsaws ----
cp jigsaw/data/m/structure/end.nbt outside.nbt
ln -s "$PWD/outside.nbt" jigsaw/data/m/structure/link.nbt
exits 0 import jigsaw
for lost in "'m:../../../../outside' is not in the pack" "link.nbt' is not a file inside" \
    spawn_overrides minecraft:gravity location_predicate "#other:damp" m:own_kind; do
    has said "$lost"
    has jigsaw.struct "$lost"
done
has jigsaw.struct 'spacing: 160, separation: 32, chance: 50%' \
    'POS in HEIGHT + 1..HEIGHT + 3 and BIOME in ("beach", "snowy_beach", "m:glade")' \
    '[25%: "minecraft:stone_bricks", 25%: "minecraft:oak_log[axis=y]", 40%: "minecraft:mossy_stone_bricks"]'
exits 0 place jigsaw.struct --terrain flat:70 -o cells.txt
counts cells.txt " AIR$" 35 # seven halls; the two legacy ends carve nothing but their jigsaw's cell
counts cells.txt gold_block 32
counts cells.txt "^mark .* feature" 2
counts cells.txt jigsaw 0
obeys_the_law jigsaw.struct --biome beach

# Halls that match the terrain follow it column by column, here up to the sea's surface.
pools=data/m/worldgen/template_pool
cp -r jigsaw roads
sed -i 's/"m:age"/"minecraft:empty", "projection": "terrain_matching"/' roads/$pools/halls.json
sed -i 's/"minecraft:empty",$/"m:halls",/' roads/$pools/start.json
exits 0 import roads
has said "the fallback 'm:halls' are caps"
has roads.struct "room hall, ground: true" "{AIR, 0..4, [SURFACE], 1}"
exits 0 place roads.struct --terrain flat:40 -o cells.txt
counts cells.txt "^[-0-9]* 62 .*stone_bricks" 90
obeys_the_law roads.struct --biome beach

printf '{\n  "elements": [}\n' | refuses jigsaw $pools/ends.json "ends.json:2:"
echo '{"elements": {"a": 1}}' | refuses jigsaw $pools/ends.json "'elements' should be a list"
sed 's/"weight": 3/"weight": "many"/' jigsaw/$pools/halls.json |
    refuses jigsaw $pools/halls.json "halls.json: 'weight' is 'many'"
printf '{"a":%.0s' {1..40} | refuses jigsaw $pools/ends.json "nesting too deep"
head -c 17M /dev/zero | refuses jigsaw $pools/ends.json "limit of 16 MB"
rule='{"processor_type": "block_rot", "integrity": 1}'
echo "{\"processors\": [$(printf "$rule,%.0s" {1..1000}) $rule]}" |
    refuses jigsaw data/m/worldgen/processor_list/age.json "limit of 1,000 rules"
for depth in {1..32}; do
    echo "{\"values\": [\"#m:$((depth + 1))\"]}" >"jigsaw/data/m/tags/block/$depth.json"
done
echo '{"values": ["#m:1"]}' | refuses jigsaw data/m/tags/block/soft.json "limit of 32 levels"

# ---- Lost Cities ----
exits 0 import city
has said "'lost' is not among the folder's parts" "'rubble'"
has city.struct '[9: "minecraft:granite", 8: "minecraft:diorite", 111: "minecraft:stone"]'
exits 0 place city.struct --structure tower --terrain flat:70 -o cells.txt
has cells.txt "1 70 0 minecraft:cobweb" "1 82 0 minecraft:cobweb" "0 87 0 minecraft:bricks" \
    "2 87 1 minecraft:glowstone" "1 87 1 AIR" 'mark 0 70 0 loot {"loot":"m:ground"}' \
    'mark 0 76 0 loot {"loot":"m:upper"}' "mark 2 70 0 block_entity" "0 70 1 minecraft:oak_fence[east=true"
exits 0 place city.struct --structure pair --terrain flat:70 -o cells.txt
has cells.txt "2 87 1 minecraft:glowstone" "18 87 1 minecraft:glowstone"
sed -i 's/spacing: none/spacing: 150/' city.struct
obeys_the_law city.struct

assets=data/lostcities/lostcities
cp -r city plain && rm -r plain/$assets/styles
mkdir plain/$assets/scattered
echo '{"buildings": ["tower"], "terrainheight": "ocean", "heightoffset": 2}' >plain/$assets/scattered/a.json
exits 0 import plain
exits 0 place plain.struct --structure tower -o cells.txt
has cells.txt "1 66 0 minecraft:cobweb" "1 78 0 minecraft:cobweb"
counts cells.txt bricks 0 # one that stands alone has no top

echo '{"xsize": 2, "zsize": 2, "slices": [["##", "#"]]}' |
    refuses city $assets/parts/roof.json "slice 0 has 3 characters"
echo "{\"randompalettes\": [$(printf '[],%.0s' {1..16}) []]}" |
    refuses city $assets/styles/standard.json "limit of 16 groups"

# ---- Tiles and blueprints ----
exits 0 import tiles/dungeon.yml
has dungeon.struct "room hall, weight: 10, repeat_penalty: 2" "count: 0..2, no_repeat: true" \
    "connector east at (4, 1, 1)" "options: [3: end_2], jitter: 1..2"
exits 0 plan dungeon.struct --json >plan.json
grep -o '"cap":false' plan.json >rooms.txt
counts rooms.txt cap 5
obeys_the_law dungeon.struct
exits 0 import tiles/templates/hall/blueprint.yml
exits 0 place blueprint.struct --terrain flat:70 -o cells.txt
has cells.txt "0 70 20 minecraft:gold_block"
counts cells.txt "^2 8[0-9] 0 minecraft:gold_block" 3
exits 0 import tiles
exits 0 place tiles.struct --structure hall -o /dev/null

sed 's/template: hall/template: ..\/..\/tiles\/templates\/hall/' tiles/dungeon.yml |
    refuses tiles dungeon.yml "from line 4: the folder has no 'templates/../../tiles"
sed 's/WEST/left/' tiles/dungeon.yml | refuses tiles dungeon.yml "the side 'left'"
sed 's/start: end/start: hub/' tiles/dungeon.yml | refuses tiles dungeon.yml "the start 'hub'"
printf 'tiles:\n  - a\n\t- b\n' | refuses tiles dungeon.yml "dungeon.yml:3:"
printf 'tiles: []\ntiles: []\n' | refuses tiles dungeon.yml "given twice"
printf '[%.0s' {1..5000} | refuses tiles dungeon.yml "limit of 32 levels"
printf -- '- &a%d x\n' {0..1001} | refuses tiles dungeon.yml "limit of 1,000 anchors"
echo "<<: {$(printf 'k%d: 1, ' {0..256})}" | refuses tiles dungeon.yml "at most 256 keys"
