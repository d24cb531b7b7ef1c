#!/usr/bin/env bash
# structc build and dump.
source tests/cli/common.sh

exits 0 town.struct
exits 0 build town.struct -o same.sbc
cmp town.sbc same.sbc
exits 0 --no-compress town.struct -o plain.sbc
[ "$(wc -c <plain.sbc)" -gt "$(wc -c <town.sbc)" ]
exits 0 place town.struct
mv out from_source
for file in town.sbc plain.sbc; do
    exits 0 place $file --structure town
    cmp out from_source
done
exits 0 dump town.sbc
grep -q STONE_BRICKS out
exits 0 place town.struct --target minecraft
grep -q ' minecraft:stone_bricks$' out
refuses 2 "already compiled" place town.sbc --target minecraft

cp town.struct before
ln -s town.struct link.sbc
refuses 2 "named like source" town.struct -o town.struct
refuses 2 "is an input" town.struct -o link.sbc
refuses 2 "already compiled" town.sbc
refuses 2 "structc place" town.struct -o town.png
cmp town.struct before

echo 'COND: POS = HEIGHT { {STOEN, 0, 0, 0} }' >bad.struct
refuses 1 "bad.struct:1:23: error:" bad.struct -MD
[ ! -e bad.sbc ]
[ ! -e bad.d ]

# make understands the rules, whatever the files are called.
part='my lib$#1/part.struct'
mkdir "${part%/*}"
echo 'piece part { {STONE, 0, 0, 0} }' >"$part"
printf 'import "part"\nCOND: POS = HEIGHT { place part }\n' >main.struct
exits 0 main.struct -I "${part%/*}" -MD -o out.sbc
printf 'include out.d\nout.sbc:\n\t@echo stale\n' >Makefile
remake() {
    env -u MAKEFLAGS -u MAKELEVEL make -s out.sbc
}
[ "$(remake)" = "" ]
touch -d tomorrow "$part"
[ "$(remake 2>/dev/null)" = stale ]
rm "$part"
[ "$(remake)" = stale ]
