#!/bin/bash
# Draws the manual's picture of the example pack in a generated world. Needs minetestmapper.
set -euo pipefail

# shellcheck source=tests/luanti/server.sh
. tests/luanti/server.sh

new_world picture "$(compile examples/pack.struct)"
area=$(play picture picture "mg_name = v7")
PATH=$PATH:/usr/games minetestmapper -i "$scratch/picture" -o docs/pictures/luanti.png \
    --colors /usr/share/minetest/colors.txt --geometry "$area" --zoom 2 --drawalpha > /dev/null
