# shellcheck shell=bash
# Runs Debian's server, headless and on loopback, with the mod and one scenario of the probe.
# The worlds are in $scratch.

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# shellcheck disable=SC2034 # for the scripts that source this one
BARE="mg_flags = light, nobiomes, nocaves, nodecorations, nodungeons, noores"

# The server is built without sanitizers, so their library must be loaded first. It must also start
# first, or it starts inside another library's newlocale, and that deadlocks.
sanitizer=()
if [[ ${SANITIZE:-} = *address* ]]; then
    echo 'int starter;' | gcc -shared -fsanitize=address -Wl,-z,initfirst -xc - -o "$scratch/starter.so"
    sanitizer=("LD_PRELOAD=$(gcc -print-file-name=libasan.so) $scratch/starter.so"
        "ASAN_OPTIONS=detect_leaks=0")
fi

# new_world NAME [SBC]...
new_world() {
    local world=$scratch/$1
    shift
    mkdir -p "$world/worldmods" "$world/structures"
    printf '%s\n' "gameid = minetest" {mod_storage,player,auth}"_backend = sqlite3" > "$world/world.mt"
    cp -r "$BUILD/luanti/structvm" tests/luanti/probe "$world/worldmods"
    for file in "$@"; do
        cp "$file" "$world/structures"
    done
}

# start NAME SCENARIO [SETTING]...    The log goes to $scratch/NAME.log.
start() {
    local world=$scratch/$1 scenario=$2
    shift 2
    # Liquids stand still, so that the map can be compared with what was drawn.
    printf '%s\n' "bind_address = 127.0.0.1" "ipv6_server = false" "server_announce = false" \
        "port = $((30000 + BASHPID % 2000))" "fixed_map_seed = 1" "liquid_update = 100000" \
        "dedicated_server_step = 0.02" "server_map_save_interval = 1000" \
        "map_compression_level_disk = 0" "sqlite_synchronous = 0" \
        "secure.trusted_mods = structvm, probe" "probe_scenario = $scenario" "$@" > "$world.conf"
    rm -f "$world/passed"
    # Debian's wrapper in /usr/games would add the system's configuration and log.
    timeout -k 5 300 env HOME="$scratch" "${sanitizer[@]}" /usr/lib/minetest/minetestserver \
        --world "$world" --config "$world.conf" --logfile "" > "$world.log" 2>&1
}

# As start, and shows what the probe said. Fails unless the scenario passes without complaints.
play() {
    local log=$scratch/$1.log
    if ! start "$@" || [ ! -e "$scratch/$1/passed" ] || grep -qE 'ERROR|WARNING.*structvm' "$log"; then
        grep -E 'ERROR|WARNING|^probe|runtime error|^ +#' "$log" >&2
        echo "failed: $2" >&2
        return 1
    fi
    sed -n 's/^probe: //p' "$log"
}

# compile SOURCE    Prints the path of its bytecode.
compile() {
    local output
    output=$scratch/$(basename "$1" .struct).sbc
    "$STRUCTC" build "$1" --target luanti -o "$output" && echo "$output"
}
