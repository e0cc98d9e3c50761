#!/bin/sh
# follow_readme.sh BUILD
# Builds and runs the README's program, and holds it to the output that the README gives. If there
# is a C++ compiler, that program and those of docs/game.md must also be clean C++.
set -eu

build=$(cd "$1" && pwd)
folder=$build/tests/readme
rm -rf "$folder"
mkdir -p "$folder"

# code_blocks PAGE PREFIX: writes PREFIX1.c and so on.
code_blocks() {
    awk -v prefix="$2" '/^```c$/ { file = prefix (++count) ".c"; next } /^```/ { file = "" }
        file { print >file }' "$1"
}
code_blocks README.md "$folder/readme"
code_blocks docs/game.md "$folder/game"
"$build/mapcc" -q maps/sample.map -o "$folder/level.hull"
expected=$(sed -n 's|^ *\./game *# ||p' README.md)
warnings='-Wall -Wextra -Wpedantic -Wconversion -Werror'

# The library stands in for hull.c, which takes long to compile.
# shellcheck disable=SC2086 # These are lists of flags.
run_readme() {
    "$@" $warnings ${CFLAGS:-} -I"$build/dist" "$folder/readme1.c" -x none "$build/libhull.a" -lm \
        -o "$folder/game"
    found=$(cd "$folder" && ./game)
    [ "$found" = "$expected" ] || { echo "$1 gives '$found', and not '$expected'" && exit 1; }
}

# shellcheck disable=SC2086
run_readme ${CC:-cc} -std=c11
command -v "${CXX:-c++}" >/dev/null || exit 0
run_readme "${CXX:-c++}" -std=c++11 -x c++
for standard in c++11 c++20; do
    # shellcheck disable=SC2086
    "${CXX:-c++}" -std=$standard $warnings -Isrc -fsyntax-only -x c++ "$folder"/game*.c
done
