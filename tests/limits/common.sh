# shellcheck shell=bash
# Checks for a program on either side of a limit. Each reads the program from standard input.
source tests/cli/common.sh

# The sanitizers reserve terabytes of address space. Processor time, unlike the clock, does not
# depend on what else runs, and its cap only stops what would never end.
if [ -z "$SANITIZE" ]; then
    ulimit -S -v $((2 << 20))
    ulimit -S -t 30
fi

# works [ARGUMENT...]: it compiles and is placed.
# shellcheck disable=SC2120
works() {
    cat >a.struct
    exits 0 plan a.struct "$@"
}

# stops TEXT: it is refused or not placed, with those words.
stops() {
    cat >a.struct
    exits 1 plan a.struct
    grep -qF -- "$1" said out || { head -5 said out | cut -c -200 >&2 && false; }
}

# edge LIMIT TEXT COMMAND...: the command prints a program of the size that is its last argument.
edge() {
    local limit=$1 text=$2
    shift 2
    "$@" "$limit" | works
    "$@" $((limit + 1)) | stops "$text"
}

# sized TEMPLATE [N]: the template, with N for each @ and a new line for each ;.
sized() {
    local lines=${1//;/$'\n'}
    echo "${lines//@/${2-}}"
}

# repeated HEAD ITEM TAIL N: N items between the two, each with its number for @.
repeated() {
    sized "$1" "$4"
    awk -v item="$2" -v count="$4" 'BEGIN {
        parts = split(item, part, "@")
        for (i = 1; i <= count; i++) {
            line = part[1]
            for (k = 2; k <= parts; k++) line = line i part[k]
            print line
        }
    }'
    sized "$3" "$4"
}

# shellcheck disable=SC2034
cond='COND: POS = 0' stone='{STONE, 0, 0, 0}'

rooms() {
    sized "piece r { {STONE, 0..1, 0, 0..1}; connector north at (0, 0, 0)
        connector south at (0, 0, 1); connector west at (0, 0, 0); connector east at (1, 0, 0) }
        layout l { rooms: @, radius: 4000; room r }
        structure s { spacing: 9000; $cond { place l } }" "$1"
}
