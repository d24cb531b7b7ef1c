#!/usr/bin/env bash
# The near side of the importers' limits, and the limits of output. tests/formats has the far side.
bash tests/formats/make_samples.sh "${samples:=$(mktemp -d)}"
source tests/limits/common.sh
mv "$samples"/* . && rmdir "$samples"

tall() {
    sized "$cond { {STONE, 0, -@, 0}; {STONE, 0, 16383, 0} }" "$1" >a.struct
}
tall 16383
exits 0 place a.struct --world-y -20000..20000 -o tall.schem
exits 0 import tall.schem
tall 16384
refuses 1 "32,767" place a.struct --world-y -20000..20000 -o taller.schem

deep=$(printf 'a/%.0s' {1..32})
mkdir -p "folders/$deep"
cp tall.schem "folders/$deep"
exits 0 import folders

list=jigsaw/data/m/worldgen/processor_list/age.json
rule='{"processor_type": "block_rot", "integrity": 1}'
repeated '{"processors": [' "$rule," "$rule]}" 999 >$list
head -c $(((16 << 20) - $(wc -c <$list))) /dev/zero | tr '\0' ' ' >padding
cat padding >>$list

# The pack also names a file outside itself. Nothing but the output is written.
before=$(find . -type f | sort)
exits 0 import jigsaw -o only.struct
grep -qF "../../../../outside" said
[ "$(find . -type f ! -name only.struct | sort)" = "$before" ]

sized "structure s { spacing: 9000; $cond { {STONE, 0..@, 0, 0} } }" 127 >a.struct
exits 0 export a.struct --datapack --seeds 1000 -o pack
sized "structure s { spacing: 9000; $cond { {STONE, 0..@, 0, 0} } }" 256 >a.struct
refuses 1 "256" export a.struct --datapack -o wide

refuses 1 "4096 by 4096" world a.struct --area 0,0,4096,4095 -o land.png
refuses 1 "2048 by 2048" world a.struct --area 0,0,2048,2047 -o land.html
