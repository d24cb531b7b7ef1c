#!/bin/sh
# Prints the C source of library_files (compiler/syntax/library.h) for the given stdlib/ files.
set -eu

echo '#include "compiler/syntax/library.h"'
index=0
for file; do
    echo "static const unsigned char text_${index}[] = {"
    od -An -v -tu1 "$file" | sed 's/[0-9][0-9]*/&,/g'
    echo '0};'
    index=$((index + 1))
done

echo 'const library_file library_files[] = {'
index=0
for file; do
    name=${file#stdlib/}
    echo "    {\"std/${name%.struct}\", (const char *)text_$index, sizeof text_$index - 1},"
    index=$((index + 1))
done
echo '};'
echo "const size_t library_file_count = $#;"
