#!/bin/bash
# The formats that other programs read. SARIF is checked against its schema.
modules=$PWD/tests/lint/node_modules
# shellcheck source=tests/cli/common.sh
source tests/cli/common.sh

is_sarif() {
    "$modules/.bin/ajv" validate -s "$modules/@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json" \
        -d "$1" >said 2>&1
}

mkdir 'a b'
cat >'a b/é,1%.struct' <<'END'
COND: POS = HEIGHT {
  {STONE, 0, [HEIGHT], 0}
  /* é */ {DIRT, 0, [HEIGHT], 0}
  {TORCH, 0, 40, 0}
}
END
printf 'import "{0}[a](b)"\n' >'a b/wrong.struct'

exits 1 lint './a b' absent.struct --stats --seeds 2 --format sarif
[ ! -s said ]
mv out found.json
is_sarif found.json || { cat said >&2 && false; }
jq '.runs[0].results[0].level = "grave"' found.json >spoilt.json
if is_sarif spoilt.json; then false; fi
jq -r '.runs[0] | .tool.driver.rules as $rules | .results[] | select(.ruleId == "duplicate-cell") |
    $rules[.ruleIndex].id, .message.text, (.locations[0], .relatedLocations[0] | .physicalLocation |
    "\(.artifactLocation.uri) \([.region[]] | join(" "))")' found.json >out
printed duplicate-cell 'the cell (0, [HEIGHT], 0) is written twice' \
    'a%20b/%C3%A9%2C1%25.struct 3 11 3 33' 'a%20b/%C3%A9%2C1%25.struct 2 3 2 26'
jq -e '.runs[0] | .properties.stats[0].instances == 2 and
    ([.results[] | select(.level == "error") | .message.text] |
    length == 2 and (.[1] | contains("{{0}}[a] (b)")))' found.json >out

echo 'piece fine { {STONE, 0, 0, 0} }' >clean.struct
exits 0 lint clean.struct --format sarif
mv out clean.json
is_sarif clean.json
exits 0 lint clean.struct --format json
[ "$(jq -c . out)" = '{"findings":[]}' ]

exits 0 lint 'a b/é,1%.struct' --format github
printed '::warning file=a b/é%2C1%25.struct,line=3,endLine=3,col=11,endColumn=33,title=duplicate-cell::the cell (0, [HEIGHT], 0) is written twice%0Aa b/é,1%25.struct:2: so this entry has no effect'
exits 1 lint absent.struct --format github
grep -q "^::error title=unreadable-file::cannot read 'absent.struct'" out

exits 0 lint 'a b/é,1%.struct' --format json
jq -c '.findings[] | del(.message), .notes[0].message' out >fields
mv fields out
printed '{"rule":"duplicate-cell","severity":"warning","file":"a b/é,1%.struct","line":3,"column":11,"end_line":3,"end_column":33,"notes":[{"file":"a b/é,1%.struct","line":2,"column":3,"end_line":2,"end_column":26,"message":"so this entry has no effect"}],"help":[]}' \
    '"so this entry has no effect"'
