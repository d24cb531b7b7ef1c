#!/usr/bin/env bash
# Help, wrong usage, and output that cannot be written.
docs=$PWD/docs/cli.md
source tests/cli/common.sh

exits 0 --version
grep -qE '^structc [0-9]+\.[0-9]+\.[0-9]+$' out
exits 2
for command in build place world plan locate why bench dump; do
    exits 0 --help
    grep -q "^  $command " out
    exits 0 help "$command"
    mv out help
    exits 0 "$command" town.struct --help
    cmp out help
    # The manual has every option.
    sed -nE 's/^  (-[-a-zA-Z]+).*/\1/p' help | while read -r option; do
        grep -qE -- "\`${option}[ \`]" "$docs" || { echo "$option is not in the manual" >&2 && false; }
    done
done

refuses 2 "did you mean 'place'?" plcae town.struct
refuses 2 "did you mean '--terrain'?" place town.struct --terain=hills
refuses 2 "did you mean 'crypt'?" place town.struct --structure cript
refuses 2 "needs FILE" place
refuses 2 "needs a value" place town.struct --seed
refuses 2 "needs a value" plan town.struct --structure --json
refuses 2 "takes no value" plan town.struct --json=yes
refuses 2 "needs --area" world town.struct
refuses 2 "raster|random" world town.struct --area 0,0,1,1 --order rast
refuses 2 "X0,Z0,X1,Z1" world town.struct --area 0,0,1
refuses 2 "WxHxD" world town.struct --area 0,0,1,1 --chunk 16x0x16
refuses 2 "X,Z" place town.struct --at 1,2,3
refuses 2 "X,Z" place town.struct --at 1000000001,0
refuses 2 "flat:H" place town.struct --terrain flat
refuses 2 "lowest y first" place town.struct --world-y 5..4
refuses 2 ".png" place town.struct -o x.jpg
refuses 2 "contact sheet" place town.struct --seeds 1..2
refuses 2 "not both" plan town.struct --seed 1 --seeds 1..2
refuses 2 "no slot 'tip'" place town.struct --slot tip=flag
for seed in 18446744073709551616 -9223372036854775809 1.5 abc ''; do
    refuses 2 "64-bit" place town.struct --seed "$seed"
done
for seeds in 3..2 3..-2 3 1..2..3; do
    refuses 2 "A..B" plan town.struct --seeds "$seeds"
done

cp town.struct other.struct
refuses 2 "crypt, peak, town" place other.struct
refuses 1 "missing.struct" place missing.struct
refuses 1 "missing.png" place town.struct --terrain missing.png
cp town.struct wrong.sbc
refuses 1 "cannot load 'wrong.sbc'" place wrong.sbc
refuses 1 "cannot load 'wrong.sbc'" dump wrong.sbc

# Options go anywhere, and "--" ends them.
exits 0 place town.struct --at -5,3 --seed -1
mv out first
cp town.struct ./-t.struct
exits 0 place --seed 5 --at=-5,3 --seed=18446744073709551615 --structure town -- -t.struct
cmp out first

# A failure leaves the old file, and no other.
mkdir kept
echo old >kept/x.png
refuses 1 "4096" world town.struct --area 0,0,99999,99999 -o kept/x.png
refuses 1 "pixels" world town.struct --area 0,0,199,199 --scale 256 -o kept/x.png
[ "$(ls -A kept) $(cat kept/x.png)" = "x.png old" ]
refuses 1 "cannot write 'none/x.txt'" place town.struct -o none/x.txt
refuses 1 "limit" world town.struct --area -1000000000,-1000000000,1000000000,1000000000

# A reader that leaves early is not worth a message, but a full disk is.
(trap '' PIPE && exec "$STRUCTC" world town.struct --area 0,0,300,300 2>said) | head -1 >out || true
[ -s out ]
[ ! -s said ]
if [ -w /dev/full ]; then
    status=0
    "$STRUCTC" place town.struct >/dev/full 2>said || status=$?
    [ $status = 1 ]
    grep -q "No space left" said
    for extension in txt png; do
        ln -s /dev/full full.$extension
        refuses 1 "No space left" place town.struct -o full.$extension
    done
fi
