# shellcheck shell=sh disable=SC2154 # run.sh reads this file in, and sets the variables.
# Tries hull_bake and the root CMakeLists.txt, on the game in baking/.

# Makes that game in a new folder, and goes there.
enter_new_game() {
    mkdir -p "$1/maps" "$1/props"
    cp "$checkout"/tests/install/baking/* "$checkout/maps/sample.map" "$1"
    cp "$checkout/tests/install/game.c" "$1/game.cpp"
    cp "$checkout/maps/terrain.obj" "$1/props"
    cp "$checkout/maps/terrain.map" "$1/maps/the hills.map"
    cd "$1" || exit
    mv sample.map level.map
    printf '%s\n' '{' '"classname" "worldspawn"' '}' '{' '"classname" "misc_external_map"' \
        '"_external_map" "the hills.map"' '}' >'maps/the yard.map'
    echo 'texture grass* tag=grass' >'my game.rules'
    : >notes.txt
}

build() {
    MAKEFLAGS='' cmake --build 'the build' "$@"
}

# fails_saying TEXT COMMAND...
fails_saying() {
    text=$1
    shift
    ! "$@" >said 2>&1 || fail "$* did not fail"
    # CMake wraps its messages.
    tr -s ' \n' ' ' <said | grep -qF -- "$text" || fail "$* did not say '$text': $(cat said)"
}

# bakes 'NAME,NAME,' WHEN: the next build bakes just these hulls.
bakes() {
    build >said 2>&1 || fail "$(cat said)"
    baked=$(sed -n 's|.*/\([^/]*\)\.hull: game .*|\1|p' said | sort | tr '\n' ,)
    [ "$baked" = "$1" ] || fail "$2, the build baked '$baked' and not '$1'"
}

# check_rebaking FOLDER_OF_OUTPUTS
check_rebaking() {
    bakes 'level,the yard,' 'at first'
    plays "$1/game" "$1/level.hull"
    plays "$1/game_built_in"
    bakes '' 'with nothing changed'
    for file in 'maps/the yard.map' 'maps/the hills.map' props/terrain.obj; do
        touch "$file"
        bakes 'the yard,' "after a change to $file"
    done
    for file in 'my game.rules' notes.txt; do
        touch "$file"
        bakes 'level,the yard,' "after a change to $file"
    done

    mv props/terrain.obj props/renamed.obj
    fails_saying terrain.obj build
    sed s/terrain.obj/renamed.obj/ "$checkout/maps/terrain.map" >'maps/the hills.map'
    bakes 'the yard,' 'after a mesh was renamed'
    bakes '' 'with the old name forgotten'

    cmake 'the build' -DMORE_OPTIONS=--mesh
    bakes 'level,the yard,' 'after a change of options'
}

# check_installed_baking PREFIX
check_installed_baking() (
    enter_new_game "$work/with make"
    cmake -B 'the build' -G 'Unix Makefiles' -DCMAKE_PREFIX_PATH="$1"
    check_rebaking 'the build'
    printf '%s\n' "$PWD/the build/level.hull" "$PWD/the build/the yard.hull" |
        diff - 'the build/hulls.txt' || fail 'OUTPUTS_VARIABLE is wrong'
    fails_saying 'cannot hold --watch' cmake 'the build' -DMORE_OPTIONS=--watch

    # A system's name is what makes it a cross build.
    fails_saying 'runs on this machine' cmake -B cross -DCMAKE_SYSTEM_NAME=Linux \
        -DCMAKE_PREFIX_PATH="$1" -DHULL_MAPCC="$PWD/notes.txt"
    cp "$1/bin/mapcc" host-mapcc
    cmake cross -DHULL_MAPCC="$PWD/host-mapcc"
    MAKEFLAGS='' cmake --build cross --target levels --verbose >said
    grep -q host-mapcc said || fail 'a cross build did not run HULL_MAPCC'
    plays 'the build/game' cross/level.hull
    echo 'ok hull_bake with make' >&9

    mkdir narrow
    printf '%s\n' 'cmake_minimum_required(VERSION 3.14)' 'project(narrow NONE)' \
        'find_package(hull REQUIRED)' >narrow/CMakeLists.txt
    cmake -S narrow -B narrow/build -DCMAKE_PREFIX_PATH="$1"
    fails_saying 'byte pointers' cmake narrow/build -DCMAKE_SIZEOF_VOID_P=2

    if ! command -v ninja; then
        echo 'hull_bake with Ninja: skipped, as it is not installed' >&9
        return
    fi
    enter_new_game "$work/with ninja (and brackets)"
    cmake -B 'the build' -G 'Ninja Multi-Config' -DCMAKE_PREFIX_PATH="$1"
    check_rebaking 'the build/Debug'
    build --config Release --target levels
    plays 'the build/Debug/game' 'the build/Release/level.hull'
    bakes '' 'back in the first configuration'
    echo 'ok hull_bake with Ninja' >&9
)

# Prints the command with which CMake compiles a file.
command_for() {
    grep "\"command\".*/$1" 'the build/compile_commands.json'
}

# check_same_as_make SOURCE_FOLDER MAPCC: that folder holds make's build, and MAPCC came from it.
check_same_as_make() {
    (cd "$1/build" && find pic/src pic/mapcc -name '*.o') | sed 's|^pic/||; s|\.o$||' | sort >listed
    sed -En 's#.*_objects\.dir/((src|mapcc)/[^ ]*)\.c\.o .*#\1#p' \
        'the build/compile_commands.json' | sort | diff listed - || fail 'the sources differ'

    make_in "$1" -n -W src/file/load.c V=1 build/pic/src/file/load.o CFLAGS= CPPFLAGS= |
        tr ' ' '\n' | grep -E '^-(f|D|std)' >listed
    while read -r flag; do
        command_for src/file/load.c | grep -qF -- " $flag " || fail "CMake does not give $flag"
    done <listed

    built='the build/_deps/hull-build/cmake/mapcc'
    for rules in "$1"/mapcc/games/*.rules; do
        game=$(basename "$rules" .rules)
        "$2" --print-rules "$game" >listed
        "$built" --print-rules "$game" | cmp - listed || fail "the rules of $game differ"
    done
    "$2" "$1/maps/curves.map" --mesh --voxels 32 -q -o by-make.hull
    "$built" "$1/maps/curves.map" --mesh --voxels 32 -q -o - | cmp - by-make.hull ||
        fail 'the baked bytes differ'
    ! nm "$built" | grep set_fast_math || fail "mapcc has the start-up code of -ffast-math"
}

# check_fetch_content SOURCE_FOLDER PREFIX. One build grows step by step, so no file of the library
# is compiled twice.
check_fetch_content() (
    repository="$work/repository"
    mkdir "$repository"
    tar -xzf "$dist/mapcc-$version.tar.gz" -C "$repository" --strip-components=1
    git init -q -b release "$repository"
    git -C "$repository" add .
    git -C "$repository" -c user.name=test -c user.email=test@example.com -c commit.gpgsign=false \
        commit -q -m Release

    enter_new_game "$work/with fetch"
    if command -v ninja; then export CMAKE_GENERATOR=Ninja; fi
    cmake -B 'the build' -DHULL_URL="file://$repository" -DCMAKE_EXPORT_COMPILE_COMMANDS=ON \
        -DWITH_MAPS=OFF -DHULL_STB_DIR="$work/no stb" -DHULL_DOWNLOAD_STB=OFF
    command_for src/file/load.c | grep -q ' -O2 ' || fail 'the runtime is not optimised by default'
    ! command_for game.dir | grep -E ' -(O2|w|ffp-contract=off) ' ||
        fail 'our flags reached the game'

    # Optimising would only take time.
    cmake 'the build' -DCMAKE_C_FLAGS=-O0
    build
    plays 'the build/game' "$work/game/level.hull"
    [ -z "$(find 'the build' -name '*.o' -path '*/mapcc/*')" ] ||
        fail 'the compiler was built unasked'

    cmake 'the build' -DWITH_MAPS=ON
    fails_saying 'apt-get install libstb-dev' build --target levels
    cmake 'the build' -UHULL_STB_DIR -DCMAKE_INCLUDE_PATH="$1/build/dependencies/include" \
        -DWITH_EDITOR=ON
    bakes 'level,the yard,' 'from source'
    plays 'the build/game' 'the build/level.hull'
    plays 'the build/game_built_in'
    plays 'the build/game_mapcc_static' level.map
    check_same_as_make "$1" "$2/bin/mapcc"

    cmake 'the build' -DBUILD_SHARED_LIBS=ON
    bakes '' 'after a change to shared libraries'
    objdump -p 'the build/game' | grep -q 'NEEDED *libhull' || fail 'hull::hull is not shared'
    plays 'the build/game' 'the build/level.hull'
    plays 'the build/game_mapcc' level.map
    for library in libhull.so libmapcc.so; do
        nm -D --defined-only --just-symbols "$2/lib/$library" >listed
        nm -D --defined-only --just-symbols "the build/_deps/hull-build/cmake/$library" |
            diff listed - || fail "$library exports other names than the installed one"
    done

    fails_saying 'overwrite its Makefile' cmake -S "$repository" -B "$repository"
    git -C "$repository" diff --quiet || fail 'CMake changed the source folder'
    echo 'ok FetchContent' >&9
)
