#!/usr/bin/env bash
# What structc writes, as independent readers and the Luanti server see it.
# shellcheck source=tests/formats/checks.sh
. tests/formats/checks.sh
showcase=(showcase.struct --structure showcase --terrain flat:70 --biome desert --seed 5)

# The cells that `place` lists for the target, counted from the box's corner.
expected_cells() {
    "$STRUCTC" place "${showcase[@]}" --target "$1" |
        awk '$1 != "mark" { print $1 + 3, $2 - 68, $3 + 2, $4 }' | sort
}

expected_cells minecraft >expected.txt
for format in nbt schem litematic; do
    exits 0 place "${showcase[@]}" --target minecraft -o "a.$format"
    node "$here/read_back.mjs" "a.$format" >seen.txt
    grep -v ^data seen.txt | sort | diff expected.txt -
    has seen.txt 'data 7 1 0 {' '"LootTable":"m:crypt"' '"minecraft:mob_spawner"' \
        '"SpawnData":{"entity":{"id":"minecraft:zombie"}}' 'data 3.5 1 2.5' \
        '"data":{"structc":{"kind":"boss","level":3}}' 'data 4.5 2 3.5' '"Health":10'
    # With no target, the format's own is taken.
    exits 0 place "${showcase[@]}" -o "b.$format"
    cmp "a.$format" "b.$format"
done
exits 1 place "${showcase[@]}" --target luanti -o wrong.nbt
has said "compiled for luanti"
[ ! -e wrong.nbt ]

# Data survives a trip through source, and an entity turns with its piece.
exits 0 import a.schem -o again.struct
sed -i 's/place a /place a, turn: 90 /' again.struct
exits 0 place again.struct -o again.nbt
node "$here/read_back.mjs" again.nbt >seen.txt
has seen.txt '"LootTable":"m:crypt"' '"Health":10,"Rotation":[90,0]' '"odds":[{"":1},{"":0.5}]'

exits 0 place "${showcase[@]}" -o a.vox
has said "holds no markers"
exits 0 import a.vox -o vox.struct
exits 0 place vox.struct -o vox.txt
counts vox.txt . "$(grep -vc minecraft:air expected.txt)"

# ---- Luanti ----
exits 0 place "${showcase[@]}" -o a.mts
expected_cells luanti >expected.txt
mkdir -p world/game/mods/reader
touch world/game/game.conf
echo "gameid = game" >world/world.mt
cp "$here/read_back.lua" world/game/mods/reader/init.lua
cp a.mts world/
printf '%s\n' "bind_address = 127.0.0.1" "ipv6_server = false" "server_announce = false" \
    "mg_name = singlenode" "port = $((20000 + $$ % 10000))" >server.conf
HOME=$scratch timeout 60 /usr/lib/minetest/minetestserver --world "$PWD/world" --config server.conf \
    --logfile "" >server.log 2>&1 || { cat server.log >&2 && false; }
sort world/seen.txt | diff <(sed 's/\[param2=0\]//' expected.txt) -

# ---- Data packs ----
exits 0 export showcase.struct --datapack --seeds 3 --namespace m -o pack
tr -d ' \n' <pack/data/m/worldgen/structure/showcase.json >flat.json
has flat.json '"minecraft:desert"' '"minecraft:taiga"' '"start_height":{"absolute":-1}' OCEAN_FLOOR_WG
counts flat.json 'plains\|ocean' 0
has pack/data/m/worldgen/structure_set/showcase.json '"spacing": 20' '"separation": 4' '"frequency": 0.5'
counts pack/data/m/worldgen/template_pool/showcase.json '"m:showcase/[123]"' 3
has pack/data/m/worldgen/structure/road.json structc:anchor minecraft:ocean '"absolute": 20'
counts pack/data/m/worldgen/structure/road.json heightmap 0
node "$here/read_back.mjs" pack/data/m/structure/road/1.nbt >seen.txt
has seen.txt "100 0 1 minecraft:jigsaw" "0 1 0 minecraft:gravel" structc:anchor

# The importer follows the game's rules for heights, so the pack comes back where it was.
exits 0 import pack -o back.struct
exits 0 place back.struct --structure showcase --terrain flat:90 -o back.txt
counts back.txt "^[-0-9]* 88 " 48

exits 2 export showcase.struct -o pack
exits 2 export showcase.struct --datapack --seeds 1001
exits 2 export showcase.struct --datapack --namespace ../up
exits 2 export showcase.struct --datapack --structure raod
has said "did you mean 'road'"
echo 'COND: POS = HEIGHT { {STONE, 0..256, 0, 0} }' >wide.struct
exits 1 export wide.struct --datapack
has said "wider than the 256 blocks"
[ ! -e wide_datapack ]
