#!/bin/bash
# What the example pack adds to mapgen, and our drawing beside the engine's schematic placer.
set -euo pipefail

# shellcheck source=tests/luanti/server.sh
. tests/luanti/server.sh

pack=$(compile examples/pack.struct)
new_world mapgen "$pack"
play mapgen bench_mapgen "mg_name = v7"
