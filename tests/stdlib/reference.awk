# Reads the library's files and prints docs/library.md. With -v samples=1 it prints a program in
# its place, with a structure for each picture of the page.
#
# A file's first comment introduces it, and the comment above a declaration describes that. A
# piece's comment ends in "Example: " and what to place. Public names must have all of this.

function fail(message) {
    print FILENAME ":" FNR ": " message > "/dev/stderr"
    failed = 1
}

function say(text) {
    if (!samples)
        print text
}

function sample(name, settings, statement) {
    if (samples)
        printf "structure %s {\n  %s\n  COND: POS = HEIGHT { %s }\n}\n", name, settings, statement
    return "![" name "](pictures/library/" name ".png)"
}

function row(heading, cells, rule) {
    if (heading != open_table) {
        rule = heading
        gsub(/[^|]+/, " --- ", rule)
        say("\n" heading "\n" rule)
    }
    open_table = heading
    say(cells)
}

function describe_piece(name, head, setting) {
    if (name ~ /^(doorway|window|lancet)$/)
        setting = "{$masonry, -2..3, -1..3, 0}\n"
    if (example == "")
        fail(name " has no example")
    row("| Piece | |", "| `" head "`<br><br>" comment "<br><br>`place " example "` | " \
        sample(name, "theme: temperate_building", setting "place " example) " |")
}

function describe_theme(name, kind) {
    kind = name
    sub(/.*_/, "", kind)
    row("| Theme | |", "| `" name "`<br><br>" comment " | " \
        sample(name, "theme: " name, "place " kind "_scene") " |")
}

function describe_feature(name, text, tag, picture) {
    while (text !~ /tag: "/ && (getline text) > 0)
        continue
    match(text, /tag: "[a-z]+"/)
    tag = substr(text, RSTART + 5, RLENGTH - 5)
    if (comment !~ /marker/)
        picture = sample(name, "theme: snow_building", "place tagged_scene(" tag ")")
    row("| Feature | Tag | |", "| `" name "`<br><br>" comment " | `" tag "` | " picture " |")
}

BEGIN {
    if (samples)
        print "import \"scenes\""
    while (!samples && (getline line < "tests/stdlib/preface.md") > 0)
        print line
}

FNR == 1 {
    module = FILENAME
    gsub(/^stdlib|\.struct$/, "", module)
    if (samples)
        print "import \"std" module "\""
    say("\n## std" module "\n")
    introducing = 1
    open_table = ""
}

/^\/\// {
    text = substr($0, 4)
    if (introducing)
        say(text)
    else if (sub(/^Example: /, "", text))
        example = text
    else
        comment = comment (comment == "" ? "" : " ") text
    next
}

/^(piece|theme|feature|let) [a-z]/ {
    name = $2
    sub(/\(.*/, "", name)
    head = substr($0, length($1) + 2)
    if (comment == "")
        fail(name " has no comment")
    if ($1 == "piece") {
        sub(/ \{.*/, "", head)
        describe_piece(name, head)
    } else if ($1 == "theme") {
        describe_theme(name)
    } else if ($1 == "feature") {
        describe_feature(name, $0)
    } else {
        sub(/ = .*/, "", head)
        row("| Value | |", "| `" head "` | " comment " |")
    }
}

{
    introducing = 0
    comment = example = ""
}

END {
    exit failed
}
