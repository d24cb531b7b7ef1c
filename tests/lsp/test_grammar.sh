#!/usr/bin/env bash
# The grammar of the VS Code extension.
set -euo pipefail
report=$(timeout 120 node tests/lsp/grammar.test.mjs) || { echo "$report" >&2 && false; }
