#!/bin/bash
# The mod in a real server. The scenarios are in probe/scenarios.
set -euo pipefail

if [ "${SANITIZE:-}" = thread ]; then
    echo "Luanti: skipped, since the server is not built with ThreadSanitizer"
    exit
fi
# shellcheck source=tests/luanti/server.sh
. tests/luanti/server.sh

pack=$(compile examples/pack.struct)
fixtures=$(compile tests/luanti/structures/fixtures.struct)
rival=$(compile tests/luanti/structures/rival.struct)

same_as_structc_world() {
    local terrain=(--seed 1 --terrain flat:9 --sea 2 --biome grassland --world-y -112..127)
    local x z
    # The mapchunks around the nearest city.
    read -r x _ z _ < <("$STRUCTC" locate "$pack" --structure city "${terrain[@]}")
    x=$(((x + 32032) / 80 * 80 - 32112)) z=$(((z + 32032) / 80 * 80 - 32112))
    new_world flat "$pack"
    "$STRUCTC" world "$pack" "${terrain[@]}" --area "$x,$z,$((x + 239)),$((z + 239))" \
        -o "$scratch/flat/expected.txt"
    play flat flat "mg_name = flat" "$BARE" "structvm_min_y = -112" "structvm_max_y = 127" \
        "probe_minp = ($x,-112,$z)" "probe_maxp = ($((x + 239)),127,$((z + 239)))" \
        "$(climate 50 35)"
}

# climate HEAT HUMIDITY    The settings for one biome everywhere.
climate() {
    printf 'mg_biome_np_%s = {\noffset = %s\nscale = 0\n}\n' \
        heat "$1" heat_blend 0 humidity "$2" humidity_blend 0
}

same_in_two_orders() {
    for order in 1 2; do
        new_world "order$order" "$pack"
        play "order$order" order "mg_name = v7" "probe_order = $order" "num_emerge_threads = $order"
    done
    diff "$scratch/order1/found.txt" "$scratch/order2/found.txt"
}

heights_are_right() {
    new_world v7 && play v7 heights "mg_name = v7" "$BARE" "fixed_map_seed = any words"
    new_world hills && play hills heights "mg_name = flat" "$BARE" "mgflat_spflags = hills, lakes"
    new_world valleys && play valleys heights "mg_name = valleys" "$BARE" "probe_partial = true"
}

features_work() {
    new_world hall "$fixtures" "$rival"
    cp -r tests/luanti/early "$scratch/hall/worldmods"
    echo "optional_depends = early" >> "$scratch/hall/worldmods/structvm/mod.conf"
    play hall first_visit "mg_name = flat" "$BARE" "liquid_update = 0.02"
    for scenario in second_visit commands; do
        play hall "$scenario" "mg_name = flat" "$BARE"
    done
    new_world light && play light light "mg_name = flat" "$BARE"
    new_world lua_mapgen
    cp "$rival" "$scratch/lua_mapgen/worldmods/probe"
    play lua_mapgen lua_mapgen "mg_name = singlenode"
}

no_plants_float() {
    new_world "forest$1" "$(compile tests/luanti/structures/quarry.struct)"
    play "forest$1" forest "mg_name = flat" "mg_flags = nocaves, nodungeons" "$(climate "$1" "$2")"
}

# refuses MESSAGE SBC [SETTING]...
refuses() {
    rm -rf "$scratch/fault"
    new_world fault "$2"
    rm -r "$scratch/fault/worldmods/probe"
    if start fault none "${@:3}" || ! grep -qE "$1" "$scratch/fault.log"; then
        cat "$scratch/fault.log" >&2
        echo "the server did not stop with: $1" >&2
        return 1
    fi
}

faults_say_what_to_do() {
    refuses "Add the line 'secure.trusted_mods = structvm'" "$fixtures" "secure.trusted_mods ="
    head -c 100 "$fixtures" > "$scratch/cut.sbc"
    refuses "cut.sbc cannot be loaded .* Copy it again" "$scratch/cut.sbc"
    "$STRUCTC" build tests/luanti/structures/rival.struct -o "$scratch/portable.sbc"
    refuses "lacks: .*GOLD_BLOCK.* '--target luanti'" "$scratch/portable.sbc"
    echo 'COND: POS = HEIGHT { {"moon:rock", 0, 0, 0} }' > "$scratch/moon.struct"
    refuses "moon.sbc needs nodes that this game lacks: moon:rock. Enable" \
        "$(compile "$scratch/moon.struct")" "structvm_write_nodes = true"
    grep -q '"default:stone"' "$scratch/fault/structvm_nodes.json"
}

# A server mostly waits as it starts and stops, so two run at a time.
(
    features_work
    faults_say_what_to_do
    heights_are_right
    no_plants_float 60 68 # broadleaved
    no_plants_float 25 70 # pines, under snow
    no_plants_float 86 65 # jungle
) &
(
    same_as_structc_world
    same_in_two_orders
) &
status=0
wait -n || status=1
wait -n || status=1
exit $status
