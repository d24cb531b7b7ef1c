#!/usr/bin/env bash
# The limits that take seconds or gigabytes to reach, under a cap of 2 GB. `make test-limits` runs it.
source tests/limits/common.sh

# 256 MB of entries, in the form that converters write: a cell each.
awk 'BEGIN {
    split("STONE_BRICKS MOSSY_COBBLE OAK_PLANKS SANDSTONE", blocks, " ")
    print "structure s { spacing: 2000\nCOND: POS = 0 {"
    for (i = 0; i < 8400000; i++)
        printf "    {%s, %d, %d, %d},\n", blocks[1 + i % 7 % 4], i % 500, i / 250000, i / 500 % 500
    print "} }"
}' >large.struct
[ "$(wc -c <large.struct)" -ge $((256 << 20)) ]
exits 0 large.struct
rm large.struct
exits 0 plan large.sbc --json
grep -qF '"bounds":[[0,0,0],[499,33,499]]' out

rooms 100000 | works --json
[ "$(grep -o '"piece":"r"' out | wc -l)" = 100000 ]

states() {
    repeated "structure s { spacing: 999; $cond {" '{"mod:block[a=@]", @ mod 256, 0, @ / 256}' "} }" "$1"
}
states 65000 >a.struct
exits 0 place a.struct
[ "$(cut -d ' ' -f 4 out | sort -u | wc -l)" = 65000 ]
states 65001 | stops "65000"
states 65528 >a.struct
exits 0 a.struct
states 65529 | stops "limit of 65528 block states"

# Small programs that multiply themselves, while compiling and while planning.
sized "let f(n) = if n < 2 then n else f(n - 1) + f(n - 2); $cond { {STONE, 0, f(60) mod 5, 0} }" |
    stops "limit of 400 MB"
sized "piece p(n, k) { {[k: STONE, 9: GLASS], 0..9, 0, 0} where x * k > X
    if n > 0 { place p(n - 1, 2 * k); place p(n - 1, 2 * k + 1) } }; $cond { place p(29, 1) }" |
    stops "limit of 400 MB"
sized "piece p(n) { $stone; if n > 0 { place p(n - 1); place p(n - 1) at (1, 0, 0) } }
    $cond { place p(60) }" | stops "268435456 bytes"
sized "$cond { for i in 0..2000000000 { $stone } }" | stops "268435456 bytes"
sized "legend { \"#\" = STONE }; $cond { layer 0..2000000000 { \"###\" } }" | stops "100000000 steps"
sized "piece p { $stone; for i in 0..20 { slot s at (0, 1, 0), options: [p] } }
    structure s { slot_depth: 64, slot_limit: 1000000; $cond { place p } }" | stops "100000000 steps"

# Long lists, of which each item looks through all the others.
repeated "structure s {" "$cond and X = @ { $stone }" "}" 40000 | stops "limit of steps"
repeated "$cond { {STONE over (" '"m:@",' "), 0, 0, 0} }" 40000 | stops "limit of steps"
repeated "$cond {" 'let v@ = X' "}" 100000 | stops "limit of steps"
repeated "$cond { mark \"m\" at (0, 0, 0)" ', k@: 1' "}" 100000 | tr -d '\n' | stops "limit of steps"

# Every zone tries every feature.
{
    repeated "" 'feature f@ { tag: "t@", on: floor, put: STONE }' "" 2500
    repeated "$cond {" 'zone "z" at (0..3, 0..3, 0..3), tags: "t@" { }' "}" 2500
} | works

# Each imported piece has a legend of its own.
repeated "$cond { place p1 }" 'piece p@ { legend { "#" = STONE }\nlayer 0 { "#" } }' "" 20000 | works

# A source without an end.
refuses 1 "limit of 512 MB" build /dev/zero -o zero.sbc
