#!/usr/bin/env bash
# The example engine builds what the program says.
[ "$(wc -l <examples/engine.c)" -lt 100 ] || exit 1
source tests/cli/common.sh

cat >posts.struct <<'END'
structure posts {
  spacing: 64, separation: 63
  COND: POS = HEIGHT {
    {STONE, 14..17, 0, 1}
    mark "flag" at (14, 1, 1)
  }
}
END
exits 0 posts.struct
"$BUILD/examples/engine" posts.sbc >map
[ "$(grep -c '^flag at ' map)" = 9 ]
grep -qx 'flag at 14 69 1' map
grep -qx 'flag at 78 65 1' map
[ "$(grep -cE '^(\.{14}#{4}\.{46}){3}$' map)" = 3 ]
[ "$(grep -c '#' map)" = 3 ]

if "$BUILD/examples/engine" posts.struct 2>said; then
    exit 1
fi
grep -q '^engine: .' said
