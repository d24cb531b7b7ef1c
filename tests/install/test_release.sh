#!/usr/bin/env bash
# Installs from a clone, and from its tarball without flex and bison. Neither tree is needed after.
source tests/install/common.sh

# A repository of the files as they are now, committed or not.
unset "${!GIT_@}"
export GIT_CONFIG_GLOBAL=/dev/null
git init --quiet --bare "$scratch/origin.git"
origin=(git --git-dir="$scratch/origin.git" --work-tree=. -c user.name=test -c user.email=test@localhost)
"${origin[@]}" add --all
"${origin[@]}" commit --quiet --message "All files"

cd "$scratch"
git clone --quiet "file://$scratch/origin.git" clone
quietly make -C clone install dist CFLAGS=-O0 PREFIX="$scratch/from-git"
[ -z "$(git -C clone status --porcelain)" ]
tar -xzf "clone/build/structc-$version.tar.gz"
rm -rf clone

mkdir tools
IFS=: read -ra folders <<<"$PATH"
for folder in "${folders[@]}"; do
    [ ! -d "$folder" ] || cp -sn "$folder"/* tools 2>/dev/null || true
done
rm -f tools/{flex,lex,bison,yacc,git}*
PATH=$scratch/tools quietly make -C "structc-$version" install CFLAGS=-O0 PREFIX="$scratch/from-tarball"

# What flex and bison wrote is not used for a grammar that was edited.
echo >>"structc-$version/grammar/scanner.l"
make -C "structc-$version" --dry-run >planned
grep -q '^flex ' planned
rm -rf "structc-$version"

for prefix in from-git from-tarball; do
    follows_the_guide "$scratch/$prefix"
done
