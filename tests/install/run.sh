#!/bin/sh
# run.sh DIST VERSION
# Outside the checkout, builds and runs a small game against an install from the source archive, an
# install that was moved, a clone of the last commit, CMake's FetchContent and the drop-in file.
set -eu

dist=$(cd "$1" && pwd)
version=$2
checkout=$PWD
work=$(mktemp -d)
trap '[ $? -eq 0 ] || tail -n 40 "$work/log" >&2; rm -rf "$work"' EXIT
# Make keeps its job server on the low descriptors.
exec 9>&1 >"$work/log"

mkdir "$work/game"
cp tests/install/game.c tests/install/CMakeLists.txt "$work/game"
cp maps/sample.map "$work/game/level.map"
# shellcheck source=tests/install/cmake.sh
. tests/install/cmake.sh
cd "$work/game"

fail() {
    echo "FAIL install: $*" >&2
    exit 1
}

# make_in FOLDER ARGUMENT...
make_in() {
    ${MAKE:-make} -C "$@" BUILD=build
}

# The floor is at 0, the box reaches 24 below its origin, and it stops 1/32 short.
plays() {
    [ "$("$@")" = 'flagstone at 24.03125' ] || fail "$* gave a wrong answer"
}

# exports_only_public_names PREFIX LIBRARY HEADER...
exports_only_public_names() {
    library=$1/lib/lib$2
    name=$2
    shift 2
    cat "$@" | tr '\n' ' ' | grep -o "HULL_API [a-z][^(;#]*[ *]${name}_[a-z0-9_]*(" |
        sed 's/.*[ *]//; s/($//' | sort >declared
    nm -g --defined-only "$library.a" | awk 'NF == 3 { print $3 }' | sort | diff declared - ||
        fail "$library.a does not export just its public names"
    nm -D --defined-only "$library.so" | awk '{ print $3 }' | sort | diff declared - ||
        fail "$library.so does not export just its public names"
    objdump -p "$library.so" | grep -q "SONAME *lib$name.so.${version%%.*}\$" ||
        fail "$library.so has the wrong soname"
}

# cc_with 'CC ARGUMENTS' PKG_CONFIG_ARGUMENT...
cc_with() {
    arguments=$1
    shift
    # pkg-config escapes the spaces in a path, for a shell to read.
    eval "cc $arguments $(pkg-config --cflags --libs "$@") -o game"
}

# builds_with_pkg_config PREFIX PKG_CONFIG_OPTION...
builds_with_pkg_config() {
    prefix=$1
    shift
    export PKG_CONFIG_PATH="$prefix/lib/pkgconfig"
    [ "$(pkg-config --modversion hull)" = "$version" ] || fail 'hull.pc has the wrong version'
    "$prefix/bin/mapcc" level.map -o level.hull
    cc_with game.c "$@" hull
    plays env LD_LIBRARY_PATH="$prefix/lib" ./game level.hull
    cc_with '-DWITH_COMPILER game.c' "$@" mapcc
    plays env LD_LIBRARY_PATH="$prefix/lib" ./game level.map
    cc_with '-static -DWITH_COMPILER game.c' "$@" --static mapcc
    plays ./game level.map
}

# The game is compiled with the first release's headers, and given today's shared libraries.
check_first_release() {
    first_release=c84df7b
    if ! git -C "$checkout" cat-file -e "$first_release:src/hull.h" 2>/dev/null; then
        echo 'headers of 1.0.0: skipped, as the history is not here' >&9
        return
    fi
    mkdir old
    git -C "$checkout" show "$first_release:src/hull.h" >old/hull.h
    git -C "$checkout" show "$first_release:mapcc/mapcc.h" >old/mapcc.h
    cc -Iold -DWITH_COMPILER game.c -L"$1/lib" -l:libmapcc.so.1 -l:libhull.so.1 -o game
    plays env LD_LIBRARY_PATH="$1/lib" ./game level.map
    echo 'ok headers of 1.0.0' >&9
}

# This project is written as one for 1.0.0 would be.
builds_with_cmake() {
    rm -rf cmake
    cmake -S . -B cmake -DCMAKE_PREFIX_PATH="$1"
    MAKEFLAGS='' cmake --build cmake
    plays cmake/game_hull cmake/level.hull
    plays cmake/game_hull_static cmake/level.hull
    plays cmake/game_mapcc level.map
    plays cmake/game_mapcc_static level.map
}

# It is the example that users copy, so it must build from the installed files alone.
# shellcheck disable=SC2046 # pkg-config prints lists of flags.
check_hullwalk() {
    if ! pkg-config --exists sdl2 gl; then
        echo 'install of hullwalk: skipped, as there is no SDL2' >&9
        return
    fi
    [ "$("$1/bin/hullwalk" --version)" = "hullwalk $version" ] || fail 'hullwalk does not run'
    warnings=$(groff -man -ww -z "$1/share/man/man1/hullwalk.1" 2>&1)
    [ -z "$warnings" ] || fail "$warnings"
    mkdir common
    cp "$source"/tools/common/mechanisms.[ch] "$source"/tools/common/vectors.h common
    cp -R "$source/tools/hullwalk" .
    cc -I. -isystem "$source/build/dependencies/include" hullwalk/*.c hullwalk/game/*.c common/*.c \
        $(PKG_CONFIG_PATH="$1/lib/pkgconfig" pkg-config --cflags --libs mapcc sdl2 gl) -lm -o walk ||
        fail 'hullwalk needs more than the public API'
}

check_install() {
    exports_only_public_names "$1" hull "$1"/include/hull*.h
    exports_only_public_names "$1" mapcc "$1/include/mapcc.h"
    for page in man1/mapcc.1 man1/mapcc-carve.1 man1/hulldump.1 man1/hulltrace.1 man3/hull.3; do
        warnings=$(groff -man -ww -z "$1/share/man/$page" 2>&1)
        [ -z "$warnings" ] || fail "$warnings"
    done
    builds_with_pkg_config "$1"
    builds_with_cmake "$1"
}

tar -xzf "$dist/mapcc-$version.tar.gz" -C "$work"
source=$work/mapcc-$version
make_in "$source" install PREFIX="$work/from-archive"
check_install "$work/from-archive"
check_hullwalk "$work/from-archive"
check_first_release "$work/from-archive"
make_in "$source" dist
cmp "$source/build/dist/mapcc-$version.tar.gz" "$dist/mapcc-$version.tar.gz" ||
    fail 'the archive does not make itself again'
echo 'ok install from the archive' >&9

make_in "$source" install DESTDIR="$work/a stage" PREFIX=/opt/hull
grep -qx prefix=/opt/hull "$work/a stage/opt/hull/lib/pkgconfig/hull.pc" ||
    fail 'DESTDIR got into hull.pc'
make_in "$source" uninstall DESTDIR="$work/a stage" PREFIX=/opt/hull
[ -z "$(find "$work/a stage" ! -type d)" ] || fail 'uninstall left files behind'
echo 'ok install to a stage, and uninstall' >&9

moved="$work/moved here"
mv "$work/from-archive" "$moved"
builds_with_pkg_config "$moved" --define-prefix
builds_with_cmake "$moved"
echo 'ok install that was moved' >&9

check_installed_baking "$moved"
check_fetch_content "$source" "$moved"

if [ -e "$checkout/.git" ]; then
    git clone -q "file://$checkout" "$work/clone"
    # If the last commit is what the archive holds, it has been built and tried above.
    if ! diff -rq -x .git -x build "$source" "$work/clone"; then
        make_in "$work/clone" install PREFIX="$work/from-clone" CFLAGS=-O0
        check_install "$work/from-clone"
    fi
    echo 'ok install from a clone' >&9
else
    echo 'install from a clone: skipped, as this is not a git checkout' >&9
fi

cp "$dist/hull.c" "$dist/hull.h" .
cc -I. game.c hull.c -lm -o game
plays ./game level.hull
! nm -u game | grep -E 'pthread|alloc' || fail 'the drop-in file needs threads or allocates'
echo 'ok drop-in file' >&9
