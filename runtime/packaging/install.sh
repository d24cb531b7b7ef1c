#!/usr/bin/env bash
# install.sh install|uninstall: one list of files serves both. Make sets the INSTALL_ variables.
# shellcheck disable=SC2153
set -euo pipefail
umask 022
action=$1 here=runtime/packaging
build=$INSTALL_BUILD version=$INSTALL_VERSION abi=$INSTALL_ABI_VERSION

# Only bash expands the tilde of `make PREFIX=~/.local`, and pkg-config needs whole paths.
absolute() {
    realpath --canonicalize-missing --no-symlinks -- "${1/#\~\//$HOME/}"
}
stage=${INSTALL_DESTDIR:+$(absolute "$INSTALL_DESTDIR")}
prefix=$(absolute "${INSTALL_PREFIX:-/}")
bin=$(absolute "$INSTALL_BINDIR")
lib=$(absolute "$INSTALL_LIBDIR")
include=$(absolute "$INSTALL_INCLUDEDIR")
data=$(absolute "$INSTALL_DATADIR")
cmake=$lib/cmake/structvm
manual=$data/doc/structc

# put MODE SOURCE PATH; with the mode `link`, PATH becomes a link to SOURCE.
put() {
    if [ "$action" = uninstall ]; then
        rm -f -- "$stage$3"
    elif [ "$1" = link ]; then
        ln -sf -- "$2" "$stage$3"
    else
        install -D -m "$1" -- "$2" "$stage$3"
    fi
}

# fill TEMPLATE PATH [NAME VALUE]...: puts the template with each @NAME@ replaced.
filled=$(mktemp)
trap 'rm -f "$filled"' EXIT
fill() {
    local text path=$2
    text=$(<"$here/$1")
    shift 2
    set -- VERSION "$version" ABI_VERSION "$abi" "$@"
    for (( ; $#; )); do
        text=${text//"@$1@"/"$2"}
        shift 2
    done
    printf '%s\n' "$text" >"$filled"
    put 644 "$filled" "$path"
}

# A folder under the prefix is spelt through it, so that pkg-config can move the two together.
for_pkg_config() {
    local path=$1
    [[ $path != "$prefix"/* ]] || path="\${prefix}${path#"$prefix"}"
    printf '%s\n' "$path" | sed "s/[ #'\"\\]/\\\\&/g"
}

from_cmake() {
    realpath --canonicalize-missing --no-symlinks --relative-to="$cmake" -- "$1"
}

put 755 "$build/structc" "$bin/structc"
put 644 runtime/structvm.h "$include/structvm.h"
put 644 "$build/libstructvm.a" "$lib/libstructvm.a"
put 755 "$build/libstructvm.so.$version" "$lib/libstructvm.so.$version"
put link "libstructvm.so.$version" "$lib/libstructvm.so.$abi"
put link "libstructvm.so.$abi" "$lib/libstructvm.so"
fill structvm.pc.in "$lib/pkgconfig/structvm.pc" PREFIX "$(for_pkg_config "$prefix")" \
    LIBDIR "$(for_pkg_config "$lib")" INCLUDEDIR "$(for_pkg_config "$include")"
fill structvm-config.cmake.in "$cmake/structvm-config.cmake" \
    BINDIR "$(from_cmake "$bin")" INCLUDEDIR "$(from_cmake "$include")"
fill structvm-config-version.cmake.in "$cmake/structvm-config-version.cmake"
put 644 "$build/manual/structc.1" "$data/man/man1/structc.1"
put 644 "$build/manual/structc.bash" "$data/bash-completion/completions/structc"
put 644 "$build/manual/structc.zsh" "$data/zsh/site-functions/_structc"
put 644 "$build/manual/structc.fish" "$data/fish/vendor_completions.d/structc.fish"
while IFS= read -r page; do
    put 644 "docs/$page" "$manual/$page"
done < <(find docs -type f -printf '%P\n')

if [ "$action" = uninstall ]; then
    for folder in "$stage$cmake" "$stage$manual"; do
        [ ! -d "$folder" ] || find "$folder" -type d -empty -delete
    done
    echo "Removed structc $version from $stage$prefix"
else
    echo "Installed structc $version in $stage$prefix"
fi

# The loader finds libraries in /usr/local/lib through its cache.
if [ -z "$stage" ] && [ "$(id -u)" = 0 ] && [[ $lib = /usr/* ]]; then
    PATH=$PATH:/sbin ldconfig
fi
