#!/usr/bin/env bash
# Gives each fuzzer its seeds, a few seeded changes of them, and what it has found before.
set -euo pipefail
shopt -s nullglob
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
bash tests/fuzz/make_seeds.sh "$scratch/seeds"

for folder in "$scratch"/seeds/*; do
    run=${folder##*/}
    case $run in
    source) changes=0 ;;
    bytecode | syntax) changes=3 ;;
    *) changes=100 ;;
    esac
    if ! FUZZ_RUN=$run "$BUILD/tests/fuzz/fuzz_${run%.*}" "$changes" "$folder"/* \
        "tests/fuzz/found/$run"/* 2>"$scratch/log"; then
        tail -n 40 "$scratch/log"
        exit 1
    fi
done
