#!/bin/bash
# Every portable block in every state, on both targets, and the list of them in the manual.
set -euo pipefail

node tests/blocks/minecraft.test.mjs
node tests/blocks/luanti.test.mjs
node tests/blocks/reference.mjs | diff docs/blocks.md - || {
    echo "docs/blocks.md is out of date: run make block-list" >&2
    exit 1
}
