#!/usr/bin/env bash
# -o FILE.html, as far as that needs no browser.
set -e
node --test-reporter=dot tests/viewer/meshes.test.mjs
sample=$PWD/tests/viewer/sample.struct
# shellcheck source=tests/cli/common.sh
source tests/cli/common.sh

# Only the page's own three scripts end, and it names no address.
exits 0 place "$sample" -o one.html
[ "$(grep -o '</script>' one.html | wc -l)" = 3 ]
if grep -E 'https?:|<img|<!--' one.html; then false; fi

exits 0 world "$sample" --area -80,-80,80,80 -o plain.html
exits 0 world "$sample" --area -80,-80,80,80 --chunk 7x50x13 --order random --threads 2 -o odd.html
cmp plain.html odd.html

echo 'structure rare { spacing: 4000
  {STONE, 0, 0, 0} }' >rare.struct
refuses 1 'at most as much land as 2048 by 2048' world rare.struct --area 0,0,2048,2047 -o wide.html
[ ! -e wide.html ]
exits 0 world rare.struct --area 0,0,8000,8000 --no-terrain -o wide.html
