#!/usr/bin/env bash
# check_builds.sh FILE.sbc...: every build of the runtime gives the pinned hashes, on every path.
set -euo pipefail
here=tests/portability
mapfile -t files < <(realpath --relative-to=. "$@")

# build NAME VARIABLE=VALUE...: builds the hash program by the project's own rules.
build() {
    local folder=$BUILD/portability/$1
    shift
    env -u MAKEFLAGS make --silent --no-print-directory BUILD="$folder" SANITIZE= JOBS="$JOBS" \
        WERROR="$WERROR" "$@" "$folder/$here/hash"
    program=$folder/$here/hash
}

# agrees NAME "PATH..." COMMAND...
agrees() {
    local name=$1 paths=$2 path bits
    shift 2
    for path in $paths; do
        for bits in 16 32; do
            "$@" "$path" "$bits" "${files[@]}" | diff $here/pins.txt - || {
                echo "$name, path $path, $bits-bit ids: the hashes are not those of $here/pins.txt." >&2
                echo "If the blocks were meant to change, run: make pins" >&2
                exit 1
            }
        done
    done
    echo "$name: the pinned hashes on the paths $paths"
}

agrees "the default build" "best portable plain" "$BUILD/$here/hash"
for kept in "$here"/kept/*.sbc; do
    "$BUILD/$here/hash" best 16 "$kept" | diff "${kept%.sbc}.txt" - || {
        echo "$kept no longer gives the blocks that it gave." >&2
        exit 1
    }
    echo "$kept: loads, and gives the same blocks"
done

for compiler in gcc clang; do
    for level in -O0 -O3; do
        build "$compiler$level" CC="$compiler" CFLAGS="$level"
        agrees "$compiler $level" "best portable plain" "$program"
    done
done

agrees WebAssembly "portable plain" node --no-warnings $here/run_wasi.mjs "$BUILD/$here/hash.wasm"

arm=aarch64-linux-gnu
build aarch64 CC=$arm-gcc AR=$arm-ar OBJCOPY=$arm-objcopy CFLAGS=-O2 CPPFLAGS=-DSTVM_NO_ZLIB LDFLAGS=-static
$arm-objdump -d "$BUILD/portability/aarch64/runtime/draw/kernels_portable.o" | grep 'v[0-9]*\.4s' >/dev/null
agrees "aarch64 with NEON" "portable plain" qemu-aarch64 "$program"

windows=x86_64-w64-mingw32
build windows CC=$windows-gcc AR=$windows-ar OBJCOPY=$windows-objcopy CFLAGS=-O2
$windows-objdump -f "$program.exe" | grep -q pei-x86-64
echo "Windows: builds and links with mingw-w64"
