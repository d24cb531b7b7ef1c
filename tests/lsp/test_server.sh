#!/usr/bin/env bash
# The language server, through a scripted client.
set -euo pipefail
for suite in completion diagnostics navigation protocol; do
    report=$(timeout 120 node "tests/lsp/$suite.test.mjs") || { echo "$report" >&2 && false; }
done
