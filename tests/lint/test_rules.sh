#!/bin/bash
# Every rule fires where cases.txt expects it and nowhere else, and on its example in the manual.
here=$PWD/tests/lint
manual=$PWD/docs/lint.md
# shellcheck source=tests/cli/common.sh
source tests/cli/common.sh

# Prints "file line rule" for each finding in the folder.
findings() {
    exits 0 lint "$@" --blocks "$here/blocks.json" --format json
    jq -r '.findings[] | "\(.file) \(.line) \(.rule)"' out | sort -u
}

mkdir cases
awk '/^=== / { file = $2 == "parts" ? "cases/parts.struct" : "cases/" $2 "." $3 "." NR ".struct"; next }
    file { print > file }' "$here/cases.txt"
grep -rno 'expect: .*' cases | sed 's/:expect: / /; s/:/ /' | sort -u >expected
findings cases --seeds 10 | diff expected -

mkdir manual
awk '/^##/ { name = $1 == "###" ? $2 : "clean" }
    /^```/ { file = $0 == "```struct" ? "manual/" name ".struct" : ""; next }
    file { print > file }' "$manual"
findings manual --seeds 3 >in_manual
if grep clean.struct in_manual; then false; fi

exits 0 lint cases/parts.struct --format sarif
jq -r '.runs[0].tool.driver.rules[] | "\(.id) \(.shortDescription.text)"' out >rules
sed -n 's/^### //p' "$manual" | diff <(cut -d ' ' -f 1 rules) -
lacks() {
    echo "$rule lacks $1" >&2
    exit 1
}
while read -r rule summary; do
    [[ $(grep -A 2 -x "### $rule" "$manual") == *"$summary"* ]] || lacks "its summary in the manual"
    grep -qx "manual/$rule.struct [0-9]* $rule" in_manual || lacks "an example that fires"
    grep -qx "cases/$rule.fires.* $rule" expected || lacks "a case that fires"
    grep -q "^=== $rule quiet" "$here/cases.txt" || lacks "a quiet case"
done <rules
