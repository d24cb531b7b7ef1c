# shellcheck shell=bash
# What the test of the library and the script that draws its page share.

# reference [AWK OPTION...]: the page; with "-v samples=1", the program that its pictures show.
reference() {
    awk "$@" -f tests/stdlib/reference.awk \
        stdlib/{shapes,arrange,roofs,stairs,walls,paths,furniture,trees,themes,features}.struct
}

# structures_of FILE
structures_of() {
    awk '$1 == "structure" { print $2 }' "$1"
}
