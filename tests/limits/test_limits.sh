#!/usr/bin/env bash
# Both sides of the limits in docs/limits.md that are quick to reach; large.sh has the others.
source tests/limits/common.sh

# ---- Structures ----
edge 4096 "4096" sized "structure s { spacing: 9000; $cond { {STONE, -@..4096, 0, 0} } }"
edge 4096 "0..4096" sized "structure s { spacing: 9000, reach: @; $cond { $stone } }"
edge 129 "64 times" sized "structure s { spacing: 2; $cond { {STONE, @, 0, 0} } }"
edge 16777216 "1..16777216" sized "structure s { spacing: @; $cond { $stone } }"
edge 4095 "4096 parameters" repeated "structure s(" "p@ = 1," ") { $stone }"
repeated "" "$cond { $stone }" "" 16384 | works --structure a
repeated "" "$cond { $stone }" "" 16385 | stops "at most 16384 structures"
edge 256 "0..256" sized "structure s { slot_depth: @; $cond { $stone } }"
rooms 1000001 | stops "limit of 1000000 rooms"
sized "structure s { spacing: 9000; $cond { {STONE, -@, 0, -@}; {GLASS, @, 0, @} } }" 4096 >a.struct
exits 0 place a.struct
printed "-4096 0 -4096 STONE" "4096 0 4096 GLASS"

# ---- Passes ----
edge 64 "64" sized "$cond { $stone; blast at (0, 0, 0), radius: @ }"
edge 16 "16" sized "$cond { $stone; foundation STONE, skirt: @ }"
edge 64 "64" sized "$cond { level at (0..3, 0, 0..3), blend: @ }"
edge 63 "limit of 64 cells" sized "$cond { $stone; for i in 1..@ { overgrow VINE } }"

# ---- Nesting ----
edge 500 "limit of 500" sized "piece p(n) { $stone; if n > 1 { place p(n - 1) } }; $cond { place p(@) }"
edge 500 "limit of 500" sized "let f(n) = if n > 1 then f(n - 1) else 0; $cond { {STONE, 0, f(@), 0} }"
at_run_time() {
    sized "piece p(n) { $stone; if n > 1 { place p(n - 1) } }
        structure s { reach: 9; $cond { place p(@ + X) } }" "$1"
}
at_run_time 500 | works
at_run_time 512 | stops "limit of 512"
nested() {
    repeated "$cond {" "$1" "$stone" "$2"
    repeated "" "}" "}" "$2"
}
nested 'zone "z@" {' 256 | works
nested 'if X < @ {' 256 | works
nested 'for i@ in X..X {' 256 | works
nested 'if X < @ {' 2000 | stops "limit of 2000 levels"
sized "piece p(n) { if n > 1 { $(repeated '' 'if n + @ > 0 {' 'place p(n - 1)' 20)
    $(repeated '' '}' '' 20) } }; $cond { place p(400) }" | stops "limit of 4000"
chain() {
    sized "$cond { let v0 = X"
    seq "$1" | awk '{ print "let v" $1 " = v" $1 - 1 " * Z" }'
    sized "mark \"m\" at (0, 0, 0), v: v@ }" "$1"
}
edge 10000 "limit of 10000 operations deep" chain

# ---- Values and blocks ----
edge 4096 "at most 4096 possible values" \
    sized "block B { states: (a: 1..9999) }; $cond { {B[a = pick 1..@], 0, 0, 0} }"
edge 32 "up to 32 states" repeated "block B { states: (" "s@: 0..1," ") }; $cond { {B, 0, 0, 0} }"
edge 65536 "1 to 65536 values" sized "block B { states: (a: 1..@) }; $cond { {B, 0, 0, 0} }"
edge 19 "limit of 1048576 items" sized "let f(v, n) = if n = 0 then v else f((v, v), n - 1)
    $cond { {STONE, 0, length(f(1, @)), 0} }"
parts() {
    repeated "piece p(v) { mark \"m\" at (0, 0, 0), v: v }; $cond { place p((" "X + @," ")) }" "$1"
}
edge 4095 "limit of 4096 run-time parts" parts
terms() {
    repeated "$cond { {STONE, 0..99, 0, 0..9} where 0 <" "abs(x * x * @ + Z) * z * x +" "0 }" "$1"
}
terms 1000 | works
terms 1900 | stops "limit of 8192 operations"

# ---- Small programs that ask for endless work ----
sized "$cond { for i in 0..2000000000 { if random(i) < 0% { $stone } } }" | stops "100000000 steps"
sized "structure s { spacing: 9000; $cond { {STONE, -@..@, -@..@, -@..@} } }" 4096 |
    stops "20000000000 cell steps"
sized "let f(s, n) = if n = 0 then s else f(s + s, n - 1); $cond { mark f(\"a\", 60) at (0, 0, 0) }" |
    stops "multiplies itself"
mkfifo silent.struct silent.nbt
echo 'import "silent"' | stops "a pipe or a device"
sized "$cond { voxels \"silent.nbt\" }" | stops "a pipe or a device"

# ---- The command line ----
sized "$cond { $stone }" | works --at 1000000000,-1000000000 --world-y -32767..32767
refuses 2 "1000000000" plan a.struct --at 1000000001,0
refuses 2 "32767" plan a.struct --world-y 0..32768
exits 0 world a.struct --area 0,0,0,0 --threads 256 --chunk 65536x1x1
refuses 2 "256" world a.struct --area 0,0,0,0 --threads 257
refuses 2 "65536" world a.struct --area 0,0,0,0 --chunk 65537x1x1
refuses 1 "cells" world a.struct --area 0,0,2047,2047 --chunk 2048x384x2048
refuses 1 "262144" bench a.struct --area 0,0,8192,8191
refuses 2 "1000000" lint a.struct --seeds 1000001
refuses 2 "1000" export a.struct --datapack --seeds 0..1000
truncate -s $(((512 << 20) + 1)) large.struct large.sbc
refuses 1 "limit of 512 MB" large.struct
refuses 1 "limit of 256 MB" dump large.sbc
refuses 2 "at most 400 seeds" place a.struct --seeds 0..400 -o sheet.png
