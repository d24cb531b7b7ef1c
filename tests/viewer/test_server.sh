#!/usr/bin/env bash
# structc view, through HTTP.
sample=$PWD/tests/viewer/sample.struct
# shellcheck source=tests/cli/common.sh
source tests/cli/common.sh
server=
trap '[ -z "$server" ] || kill "$server"; rm -rf "$scratch"' EXIT

start() {
    rm -f address && mkfifo address
    "$STRUCTC" view "$@" --port 0 >address 2>log &
    server=$!
    url=$(head -n 1 address | grep -o 'http://127.0.0.1:[0-9]*')
    port=${url##*:}
}

# Under the sanitizers, a leak would change the status.
stop() {
    kill "$server"
    wait "$server" || { cat log >&2 && false; }
    server=
}

# answers STATUS PATH [OPTION...]: leaves the body in "body".
answers() {
    local expected=$1 path=$2 status
    shift 2
    status=$(curl --silent --noproxy '*' --path-as-is -o body -w '%{http_code}' "$@" "$url$path")
    [ "$status" = "$expected" ] || { echo "$path: $status, not $expected" >&2 && cat body >&2 && false; }
}

# shows STATUS PATH TEXT
shows() {
    answers "$1" "$2"
    grep -qF -- "$3" body || { head -c 2000 body >&2 && false; }
}

# For what the server notices only by trying again.
soon_shows() {
    for _ in $(seq 100); do
        answers 200 "$1"
        if grep -qF -- "$2" body; then return; fi
        sleep 0.1
    done
    false
}

exits 0 build "$sample" -o sample.sbc
refuses 1 "cannot read 'absent.struct'" view absent.struct
refuses 2 "did you mean 'crypt'" view "$sample" --structure crpyt
refuses 2 '--port' view "$sample" --port 65536
refuses 2 '2048 by 2048' view "$sample" --area 0,0,5000,5000

cp "$sample" sample.struct
start sample.struct --seed -5
refuses 1 "cannot listen on port $port" view sample.struct --port "$port"
grep -q "0100007F:$(printf %04X "$port") 00000000:0000 0A" /proc/net/tcp

shows 200 / '<canvas'
answers 200 /state -H "Host: localhost:$port"
for host in example.test "localhost.example.test:$port" "127.0.0.1.example.test" "localhost:1@example.test" ''; do
    answers 403 /state -H "Host: $host"
done
answers 403 /state -H 'Sec-Fetch-Site: cross-site'
answers 200 / -H 'Sec-Fetch-Site: cross-site'
answers 405 /state --data x=1
for path in /sample.struct "/..$scratch/sample.struct" /%2e%2e/town.struct "/$scratch/town.struct"; do
    answers 404 "$path"
done

shows 200 /state '"seed":"-5"'
shows 200 /state '"structures":["crypt","sample"]'
shows 200 /state '"obstacle":"needs arguments: height"'
shows 422 '/scene?structure=town.struct' 'there is no structure'
shows 422 '/scene?structure=crypt&seed=1x' 'a seed is'
shows 422 '/scene?area=99999' 'an area is'
shows 422 '/scene?piece=pillar' 'needs arguments'
shows 422 /scene 'name a structure'
shows 200 '/thumbnail?piece=hall' PNG

# A scene is the one that place or world writes.
same_as() {
    local path=$1
    shift
    answers 200 "$path"
    exits 0 "$@" -o page.html
    sed -n 's/.*id="model">\(.*\)<\/script>/\1/p' page.html | sed 's/\\u003c/</g' | tr -d '\n' | cmp - body
}
same_as '/scene?structure=crypt&seed=18446744073709551615' place sample.struct --structure crypt --seed -1
same_as '/scene?area=64&seed=2' world sample.struct --area -32,-32,31,31 --seed 2

# A piece has the theme of the structure that places it, and its connectors.
shows 200 /state '"name":"hall","file":"sample.struct","theme":"rose"'
shows 200 '/scene?piece=hall' '"side":"west"'
grep -q '"cellCount":140,' body
stop

mkdir 'my "rooms"'
cat >main.struct <<'END'
import "my \"rooms\"/hut"
piece odd { {$no_such_role, 0, 0, 0} }
piece spare { {$wall, 0..1, 0, 0} }
theme _bare { stone = STONE }
piece _own {
  {$stone, 0..2, 0, 0}
  connector west at (0, 0, 0)
}
layout deep { rooms: 1
  room _own, when: POS < HEIGHT - 10 }
structure main { place hut }
structure below { place deep, theme: _bare }
structure other { place _own, theme: _bare } // Private names are shown too.
END
hut='my "rooms"/hut.struct'
hut_of() { echo "piece hut { {STONE, 1..$1, 0, 0} }"; }
hut_of 2 >"$hut"
start main.struct
# One piece's error leaves the others in the gallery.
shows 422 '/scene?piece=odd' "no theme fills the role"
shows 200 '/scene?piece=spare' '"cellCount":2,'
shows 200 '/scene?piece=deep' '"origin":[0,24,0]'
shows 200 '/scene?piece=_own' '"cellCount":3,'

answers 200 /version && mv body before
answers 200 /version && cmp body before
# Saved in place, with the size and the date that it had.
touch -r "$hut" date && hut_of 3 >"$hut" && touch -r date "$hut"
answers 200 /version && differ body before
shows 200 '/scene?structure=main' '"cellCount":3,'
for length in 4 5; do
    hut_of "$length" >saving && mv saving "$hut"
    shows 200 '/scene?piece=hut' "\"cellCount\":$length,"
done

echo 'piece hut { {STOEN, 0, 0, 0} }' >"$hut"
shows 200 /state 'hut.struct:1:14: error:'
shows 200 '/scene?structure=main' '"cellCount":5,'
shows 200 '/scene?piece=hut' '"cellCount":5,'
rm "$hut"
shows 200 /state 'cannot find'
hut_of 6 >"$hut"
soon_shows /state '"failed":false'
shows 200 '/scene?structure=main' '"cellCount":6,'
stop

exits 0 build main.struct
start main.sbc
shows 200 '/scene?structure=main' '"cellCount":6,'
hut_of 7 >"$hut"
exits 0 build main.struct
shows 200 '/scene?structure=main' '"cellCount":7,'
stop

exits 0 place main.sbc --structure main -o hut.nbt
echo 'structure built { voxels "hut.nbt" }' >built.struct
start built.struct
shows 200 '/scene?structure=built' '"cellCount":7,'
exits 0 place main.sbc --structure other -o hut.nbt
shows 200 '/scene?structure=built' '"cellCount":3,'
stop
