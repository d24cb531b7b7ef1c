#!/usr/bin/env bash
# Installs the packed package in a new project, and uses it from Node, TypeScript and Chromium.
source tests/install/common.sh
cd "$scratch"
echo '{"private": true, "type": "module"}' >package.json
quietly npm install --offline --no-audit --no-fund "$BUILD/javascript/structvm-$version.tgz"
cp "$top"/tests/javascript/*.{mjs,ts,struct} "$top"/tests/portability/kept/*.sbc .
"$STRUCTC" build "$top/examples/pack.struct" -o pack.sbc
"$STRUCTC" build "$top"/tests/runtime/programs/*.struct -o features.sbc
"$STRUCTC" build api.struct
"$STRUCTC" build sparse.struct

# The manual's sample gives what the embedding guide's engine in C gives.
sample struct >tower.struct
sample c >engine.c
"$STRUCTC" build tower.struct
cc -I"$top/runtime" engine.c "$BUILD/libstructvm.a" -lz -o engine
./engine >towers
sample js 1 javascript.md >sample.mjs
node sample.mjs | diff towers -
[ -s towers ]

"$top/runtime/bindings/javascript/node_modules/.bin/tsc" --strict --noEmit --module nodenext \
    --target es2022 --lib es2022 typed.ts
node --expose-gc package.test.mjs >results || { cat results && false; }
grep -E '^. (pass|fail) ' results

files=(features.sbc pack.sbc format-*.sbc)
"$BUILD/tests/portability/hash" best 16 "${files[@]}" | cut -d' ' -f1-7 >native
node print_hashes.mjs "${files[@]}" | diff native -
echo "Node: the native runtime's blocks"
node in_browser.mjs "${files[@]}" | diff native -
echo "Chromium: the native runtime's blocks"
