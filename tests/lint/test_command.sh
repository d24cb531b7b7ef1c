#!/bin/bash
# structc lint on folders, its statistics, its lists of blocks, and the commands that it prints.
here=$PWD/tests/lint
project=$PWD
# shellcheck source=tests/cli/common.sh
source tests/cli/common.sh

# finds "file:line rule"... -- ARGUMENT...: just these are found.
finds() {
    local wanted=()
    while [ "$1" != -- ]; do
        wanted+=("$1")
        shift
    done
    exits 0 lint "${@:2}" --format json
    mv out found.json
    jq -r '.findings[] | "\(.file):\(.line) \(.rule)"' found.json >out
    if [ ${#wanted[@]} = 0 ]; then [ ! -s out ]; else printed "${wanted[@]}"; fi
}

# A shared file is blamed only for what no program uses, and its structure is run once.
mkdir -p mod/sub
cat >mod/common.struct <<'END'
piece for_a { {STONE, 0, 0, 0} }
piece for_b { {STONE, 0, 0, 0}, {DIRT, 0, 0, 0} }
piece for_none { {STONE, 0, 0, 0} }
structure shared { {TORCH, 0, 40, 0} }
END
printf 'import "common"\nstructure a { place for_a }\n' >mod/a.struct
printf 'import "../common"\nstructure b { place for_b }\n' >mod/sub/b.struct
finds "mod/common.struct:2 duplicate-cell" "mod/common.struct:3 unused-name" \
    "mod/common.struct:4 unsupported-block" -- mod --seeds 2 --stats
[ "$(jq -c '[.stats[].structure]' found.json)" = '["a","shared","b"]' ]
finds "mod/common.struct:2 duplicate-cell" -- mod/a.struct mod/a.struct
finds "mod/common.struct:3 unused-name" -- mod --allow duplicate-cell

mkdir ring
printf 'import "b"\npiece p { {STONE, 0, 0, 0}, {DIRT, 0, 0, 0} }\n' >ring/a.struct
printf 'import "a"\nstructure s { place p }\n' >ring/b.struct
finds "ring/a.struct:2 duplicate-cell" -- ring

# Exit statuses.
exits 0 lint mod
[ ! -s out ]
grep -q '^mod/common.struct:3:7: warning: .* \[unused-name\]$' said
exits 1 lint mod --deny-warnings
printf 'piece spare { {STON, 0, 0, 0} }\nstructure s { place spare }\nlet unused = 1\n' >wrong.struct
refuses 1 "unknown name 'STON'" lint wrong.struct --seeds 2
if grep warning said; then false; fi
refuses 1 "cannot read 'absent.struct'" lint absent.struct
refuses 2 "did you mean 'dead-arm'" lint mod --allow dead-arms
refuses 2 "--seeds" lint mod --seeds many
refuses 2 "--format" lint mod --format xml

# Comments are found whatever the line ends and spaces are.
printf '\xef\xbb\xbf//\xc2\xa0allow(duplicate-cell)\r\nCOND: POS = HEIGHT {\r\n{STONE,0,0,0}\r\n{DIRT,0,0,0}\r\n}' \
    >windows.struct
finds -- windows.struct

# The printed command builds the instance that was seen, whatever the file is called.
name="it's \$(touch ran) a.struct"
printf 'structure lamp { turn: any\n {STONE, 0, 0..pick 1..9, 0}, {TORCH, pick 3..9, 30, 0} }\n' >"$name"
finds "$name:1 unsupported-block" -- "$name" --seeds 3 --terrain flat:70
cell=$(jq -r '.findings[0].message' found.json | sed 's/.*(\(.*\)).*/\1/; s/,//g')
command=$(jq -r '.findings[0].reproduce' found.json)
PATH=$(dirname "$STRUCTC"):$PATH bash -c "${command% -o *}" >out
grep -qx -- "$cell TORCH" out
[ ! -e ran ]

# Statistics agree with the odds, and threads change nothing.
cat >odds.struct <<'END'
piece flag { {RED_WOOL, 0, 0, 0} }
piece yard {
  {STONE, 0..4, 0, 0..4}
  connector north at (2, 1..2, 0), open: AIR
  connector south at (2, 1..2, 4), open: AIR
}
layout row {
  rooms: 2..4
  room yard
}
structure odds {
  spacing: 100, chance: 50%, overlap: true
  COND: POS = HEIGHT - 1 and X mod 2 = 0 {
    place row
    slot top at (0, 1, 0), options: [25%: flag]
  }
}
END
finds -- odds.struct --stats --seeds 400 --terrain flat:70 --threads 1
jq -e '.stats[0] | (.per_km2 - 25 | fabs) < 1.5 and .instances == 400 and
    .rooms.min == 2 and .rooms.max == 4 and .pieces.yard.instances == 400 and
    (.slots["top=flag"].count - 100 | fabs) < 30 and .failed_rules["X mod 2 = 0"] == .no_cond' \
    found.json >out
exits 0 lint odds.struct --stats
grep -q 'per square kilometre' out
grep -q 'top=flag' out
exits 0 lint odds.struct mod town.struct --stats --format json --threads 1
mv out one_thread
exits 0 lint odds.struct mod town.struct --stats --format json --threads 5
cmp out one_thread

# Lists of blocks.
echo '{"nodes": {"default:stone": {"paramtype2": "none"}, "mod:sign": {"paramtype2": "wallmounted"},
    "mod:oven": {"paramtype2": "facedir"}}}' >nodes.json
cat >nodes.struct <<'END'
COND: POS = HEIGHT {
  {STONE, 0, 0, 0}, {AIR, 0, 1, 0}, {"mod:oven[param2=1]", 1, 0, 0}
  {DIRT, 2, 0, 0}
  {"mod:sign[param2=2]", 3, 0, 0}
  {"mod:oven[lit=true]", 4, 0, 0}
}
END
finds "nodes.struct:3 missing-block" "nodes.struct:4 missing-state" "nodes.struct:5 missing-state" \
    -- nodes.struct --blocks nodes.json --target luanti
echo 'block "mod:sign" { param2: "wallmounted" }' >>nodes.struct
finds "nodes.struct:5 missing-state" -- nodes.struct --blocks nodes.json
printf '{\n"minecraft:stone": {' >cut.json
refuses 1 "cut.json:2:" lint windows.struct --blocks cut.json
refuses 1 "is neither" lint windows.struct --blocks "$here/package.json"

# No false alarms.
exits 0 lint "$project/examples" "$project/stdlib" --seeds 20 --deny-warnings
if [ -e "$project/../shared/samples/dungeon.struct" ]; then
    exits 0 lint "$project/../shared/samples/dungeon.struct" --seeds 20 --deny-warnings
else
    echo "skipped the sample dungeon: there is no ../shared"
fi
