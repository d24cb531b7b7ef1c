#!/usr/bin/env bash
# What place, plan, locate, why and bench print, and their pictures.
source tests/cli/common.sh

cat >tiny.struct <<'END'
COND: POS = HEIGHT {
  {AIR, 0, 1, 0}
  {17, -1..0, 0, 1}
  {CHEST with (loot: "a \"b\"", odds: 40%), 1, 0, 0}
  {GOLD_ORE over STONE, 0, -1..0, -1}
  {SAND over WATER, 0, -1..0, -2}
  mark "two words" at (0, 5, 0)
}
END
exits 0 place tiny.struct --terrain flat:10 --at -5,3
sed -i 's/CHEST[^ ]*/CHEST/' out
printed '-5 9 2 GOLD_ORE' '-5 10 1 SAND' '-4 10 3 CHEST' '-6 10 4 17' '-5 10 4 17' '-5 11 3 AIR' \
    'mark -4 10 3 loot {"loot":"a \"b\"","odds":0.4}' 'mark -5 15 3 "two words" {}'
exits 0 place tiny.struct --terrain flat:10 --sea 10 --world-y 0..10 --target minecraft
cut -d ' ' -f 1-3 out | paste -sd ' ' | grep -qx '0 9 -1 1 10 0 -1 10 1 0 10 1 mark 1 10'

cat >biome.struct <<'END'
COND: POS = HEIGHT { {if BIOME = "desert" then 1 else 2, 0, 0, 0} }
END
for target in minecraft luanti; do
    exits 0 place biome.struct --terrain flat:5 --biome desert --target $target
    printed '0 5 0 1'
    exits 0 place biome.struct --terrain flat:5 --target $target
    printed '0 5 0 2'
done
exits 0 place biome.struct --biome dessert
grep -q "did you mean 'desert'" said

exits 0 place town.struct --slot top=flag
[ "$(grep -c RED_WOOL out)" = 2 ]
exits 0 plan town.struct --slot top=none --json
grep -qF '"slots":[{"name":"top","piece":null,' out

cat >pole.struct <<'END'
structure pole(height = 1, lit = false) {
  spacing: none
  COND: POS = HEIGHT { {if lit then GLOWSTONE else STONE, 0, 1..height, 0} }
}
END
exits 0 place pole.struct --terrain flat:0 --arg height=2 --arg lit=true
printed '0 1 0 GLOWSTONE' '0 2 0 GLOWSTONE'
refuses 2 "no parameter 'width'" place pole.struct --arg width=2
refuses 2 "takes a number" place pole.struct --arg 'height="2"'
refuses 2 "32-bit integer" place pole.struct --arg height=1.5
refuses 1 "only on request" locate pole.struct

cat >stuck.struct <<'END'
piece cell {
  {STONE, 0..2, 0..2, 0..2}
  connector east at (2, 1, 1)
  connector west at (0, 1, 1)
}
layout maze { rooms: 30, radius: 12, start: cell
  room cell }
COND: POS = HEIGHT { place maze }
END
refuses 1 "stuck was not placed: " place stuck.struct -o stuck.txt
refuses 1 "stuck was not placed: " place stuck.struct --seeds 1..2 -o stuck.png
[ ! -e stuck.txt ]
[ ! -e stuck.png ]
exits 1 plan stuck.struct --json
grep -q '^{"seed":0,"structure":"stuck","placed":false,"reason":"..*"}$' out

exits 0 plan town.struct --structure crypt --terrain flat:64 --json --seeds -1..1
[ "$(cut -d , -f 1 out | paste -sd ' ')" = '{"seed":-1 {"seed":0 {"seed":1' ]
grep -qF '"rooms":[{"piece":"hall","cap":false,"depth":0,"parent":null,' out
grep -qF '"tags":["dark","damp"]' out
[ "$(grep -o '"state":"joined"' out | wc -l) $(grep -o '"state":"sealed"' out | wc -l)" = "18 6" ]
exits 0 plan town.struct --structure crypt --json --seeds 5..7
sed -n 3p out >in_a_row
exits 0 plan town.struct --structure crypt --json --seed 7
cmp out in_a_row
exits 0 plan town.struct --json --seeds 18446744073709551614..18446744073709551615
grep -q '^{"seed":18446744073709551615,' out
exits 0 plan town.struct --structure crypt
[ "$(grep -cE '^ +[0-3]  hall ' out)" = 4 ]

# What locate finds, why explains and world builds.
exits 0 locate town.struct --at -900,700 --seed 3
read -r x y z _ <out
exits 0 why town.struct --at "$x,$z" --seed 3
grep -qx "placed at ($x, $y, $z)" out
exits 0 world town.struct --area "$x,$z,$x,$z" --seed 3
grep -qE "^$x $y $z (STONE_BRICKS|COBBLE)$" out
refuses 1 "found no peak within 500 blocks" locate town.struct --structure peak --radius 500
exits 0 why town.struct --structure peak --terrain flat:70
grep -q '^  failed  COND 1: HEIGHT > 300  (HEIGHT = 70)$' out

# Each option changes the picture.
exits 0 place town.struct --scale 4 -o plain.png
[ "$(head -c 4 plain.png | tail -c 3)" = PNG ]
for options in --view=top --angle=90 --no-terrain --cut=60 --slice=1 --seeds=1..2 --target=luanti; do
    exits 0 place town.struct --scale 4 "$options" -o other.png
    differ plain.png other.png
done
exits 0 plan town.struct --structure crypt -o plan.png
[ -s plan.png ]

exits 0 world town.struct --area 0,0,127,127
blocks=$(grep -vc ^mark out)
exits 0 bench town.struct --area 0,0,127,127 --json
grep -qF "\"blocks\":$blocks," out
for figure in load_us plan_ns_per_room draw_ns_per_cell blend_ns_per_cell chunks_per_s empty_chunk_ns rooms; do
    grep -qE "\"$figure\":[0.]*[1-9]" out
done
