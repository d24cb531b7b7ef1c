#!/usr/bin/env bash
# An editing session in Neovim, set up by the very lines that the manual gives.
set -euo pipefail
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
awk '/^```/ { inside = $0 == "```lua"; next } inside' docs/editors.md >"$scratch/init.lua"
cp tests/lsp/session.lua "$scratch"
mkdir -p "$scratch/my mod/é"
cd "$scratch/my mod/é"
PATH=$(dirname "$STRUCTC"):$PATH XDG_CACHE_HOME=$scratch XDG_CONFIG_HOME=$scratch \
    XDG_DATA_HOME=$scratch XDG_STATE_HOME=$scratch \
    timeout 120 nvim --headless -n -i NONE -u "$scratch/init.lua" \
    -c "luafile ../../session.lua" -c cquit </dev/null >"$scratch/log" 2>&1 ||
    { cat "$scratch/log" >&2 && false; }
