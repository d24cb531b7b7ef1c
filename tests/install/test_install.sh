#!/usr/bin/env bash
# make install, and what an engine's build does with the result.
source tests/install/common.sh
make_here() {
    quietly make -C "$top" BUILD="$(realpath --relative-to="$top" "$BUILD")" "$@"
}

prefix=$scratch/prefix
(umask 077 && make_here install PREFIX="$prefix")
[ -z "$(find "$prefix" ! -type l ! -perm -o=r)" ]
follows_the_guide "$prefix"
library=$prefix/lib/libstructvm.so
readelf -d engine | grep -qF "[libstructvm.so.${version%.*}]"

export PKG_CONFIG_PATH=$prefix/lib/pkgconfig
[ "$(pkg-config --modversion structvm)" = "$version" ]
read -ra flags < <(pkg-config --static --cflags --libs structvm)
cc -static engine.c "${flags[@]}" -o static
./static | diff towers -

for standard in c99 c11 c++11 c++20; do
    gcc -x "${standard%%[0-9]*}" -std=$standard -pedantic -Wall -Wextra -Werror -fsyntax-only \
        -include "$prefix/include/structvm.h" - <<<'int main(void) { return 0; }'
done

# Both libraries offer the header's functions and nothing else, and need only libc and zlib.
grep -oP 'STVM_API [^(]*\Kstvm_\w+(?=\()' "$prefix/include/structvm.h" | sort >declared
[ "$(wc -l <declared)" -le 40 ]
nm -D --defined-only --format=just-symbols "$library" | sort | diff declared -
nm -g --defined-only --format=just-symbols "$prefix/lib/libstructvm.a" | grep -vE '^$|:$' | sort | diff declared -
[ "$(readelf -d "$library" | grep -oP 'NEEDED.*\[\K\w+' | sort | xargs)" = "libc libz" ]
readelf -sW "$library" | awk '$4 == "FILE" { print $8 }' | sort -u >sources
grep -qx load.c sources
find "$top/runtime" -name '*.c' -printf '%f\n' | sort -u | comm -13 - sources | grep -vE '^(crt.*|cpuinfo.*|)$' >strangers || true
diff /dev/null strangers
strip -o stripped.so "$library"
echo "The stripped library has $(stat -c %s stripped.so) bytes."
[ "$(stat -c %s stripped.so)" -le $((160 * 1024)) ]

# Staged for a package, with blanks in the path, and then moved: CMake still finds everything.
staging=(DESTDIR="$scratch/the stage" PREFIX="/opt/a & b" LIBDIR="/opt/a & b/lib/$(cc -print-multiarch)")
make_here install "${staging[@]}"
[ "$(ls "$scratch/the stage")" = opt ]
if grep -rlF "the stage" "$scratch/the stage"; then false; fi
pc=$(find "$scratch/the stage" -name structvm.pc)
[ "$(PKG_CONFIG_PATH=${pc%/*} pkg-config --cflags structvm | xargs)" = "-I/opt/a & b/include" ]
cp -a "$scratch/the stage/opt/a & b" "$scratch/moved"
make_here uninstall "${staging[@]}"
[ -z "$(find "$scratch/the stage" ! -type d)" ]

sample cpp >quest.cpp
sample cmake >CMakeLists.txt
cat >>CMakeLists.txt <<'END'
add_executable(shared quest.cpp)
target_link_libraries(shared structvm::structvm)
find_package(structvm 99 QUIET)
if(structvm_FOUND)
  message(FATAL_ERROR "any version is accepted")
endif()
END
quietly cmake -B out -DCMAKE_PREFIX_PATH="$scratch/moved" -DCMAKE_CXX_FLAGS='-Wall -Wextra -Werror'
quietly cmake --build out
[ "$(cd out && ./quest && ./shared)" = $'300 blocks\n300 blocks' ]
[ "$(readelf -d out/quest out/shared | grep -c 'NEEDED.*libstructvm')" = 1 ]

# The man page and the completions know every command and option that help shows.
page=$prefix/share/man/man1/structc.1
mandoc -T lint -W error "$page"
mandoc -T ascii "$page" | sed 's/.\x08//g' >manual
# shellcheck source=/dev/null
source "$prefix/share/bash-completion/completions/structc"
completions() {
    trap - ERR
    COMP_WORDS=(structc "$@") COMP_CWORD=$#
    _structc structc "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}" || true
    echo "${COMPREPLY[*]}"
}
[ "$(completions wo)" = world ]
[ "$(completions help pla)" = "place plan" ]
[ "$(completions world --order r)" = "raster random" ]
[ "$(completions world --seed '')" = "" ]
for command in $(completions ''); do
    grep -q "^   structc $command" manual
    for option in $("$STRUCTC" help "$command" | grep -oP '^  (-\w, )?\K-[\w-]+' || true); do
        grep -qe "$option" manual
        [[ " $(completions "$command" -) " = *" $option "* ]]
    done
done
