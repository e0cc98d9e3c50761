#!/bin/sh
# unicode_paths.sh FOLDER NATIVE-BUILD WINDOWS-BUILD WINE...
# Gives the Windows programs names that no one ANSI code page can spell. They must print and write
# what the native programs do. All three folders are absolute.
set -eu

folder=$1
native=$2
windows=$3
shift 3
wine=$*
root=$PWD
name=żółw-亀
capitals=ŻÓŁW-亀
map=$name/$name.map
# Over 260 bytes, and well under the 260 characters that Windows allows.
deep=$(printf '亀亀亀亀亀亀亀亀亀亀亀亀亀亀亀/%.0s' 1 2 3 4 5 6)end
# Wine reads Unix names and arguments by the locale.
export LC_ALL=C.UTF-8

fail() {
    echo "FAIL: $*" >&2
    exit 1
}

# run STATUS PROGRAM ARGUMENT...
run() {
    expected=$1
    program=$2
    shift 2
    status=0
    $launcher "$build/$program$suffix" "$@" >>"$log" 2>&1 || status=$?
    [ "$status" -eq "$expected" ] || fail "status $status from $program $*: $(tail -n 3 "$log")"
}

# A map that leaks, and that names another map, a mesh, a WAD and a texture.
write_inputs() {
    mkdir -p "$name" "$name-search" "$name-textures" "$name-out" "$deep"
    cp "$root/tests/cases/quake_standard_box.map" "$name-search/$name-part.map"
    cp "$root/tests/fuzz/seeds/texture/quake.wad" "$name/$name.wad"
    cp "$root/tests/fuzz/seeds/texture/quake2.wal" "$name-textures/$name.wal"
    printf 'v 0 0 0\nv 9 0 0\nv 0 0 9\nf 1 2 3\n' >"$name/$name.obj"
    echo "tool $name contents=solid" >"$name.rules"
    echo 'textures/floor { surfaceparm slick }' >"$deep/$name.shader"
    {
        sed "s/\*water/$name/; s/\"worldspawn\"/& \"wad\" \"$name.wad\"/" \
            "$root/tests/fuzz/leaky.map"
        echo "{ \"classname\" \"misc_model\" \"_collision_mesh\" \"$name.obj\" }"
        echo "{ \"classname\" \"misc_external_map\" \"_external_map\" \"$name-part.map\" }"
    } >"$map"
    printf 'place copy 0 0 0 64 hull=%s\n%s\n' "$name-out/$name.hull" "$name" >"$name.queries"
}

# use_every_path FOLDER
use_every_path() {
    mkdir -p "$1"
    cd "$1"
    log=$1.log
    write_inputs
    run 0 mapcc "$map" -o "$name.hull" -I "$name-search" --game quake3 --rules "$name.rules" \
        --mesh --textures "$name-textures" --shaders "$deep" --depfile "$name.d"
    for input in "$name.obj" "$name.wad" "$name.wal" "$name.shader" "$name-part.map"; do
        grep -q "/$input" "$name.d" || fail "$input was not read"
    done
    run 1 mapcc "$map" -o "$name-out" -I "$name-search" --game quake2 --wal "$name-textures" \
        --leak-error
    [ -f "$name-out/$name.pts" ] || fail 'there is no leak trail'
    # This map is sealed, so the trail is removed.
    run 0 mapcc - -o "$name-out/$name.hull" <"$root/maps/sample.map"
    run 0 mapcc carve "$map" --texture "$name"
    run 1 hulltrace "$name.hull" "$name.queries"
    run 0 hulldump "$name.hull" --diff "$name-out/$name.hull" --obj "$name.obj" \
        --gltf "$name.glb" --textures "$name-textures"
}

# shows TEXT PROGRAM ARGUMENT...
# `script` supplies a terminal, which Wine makes a console of. The text must come in one piece.
shows() {
    text=$1
    program=$2
    shift 2
    script -qc "stty cols 200; $wine '$windows/$program.exe' $*" /dev/null </dev/null >"$log" 2>&1
    grep -qF "$text" "$log" || fail "a console does not show '$text' from $program $*"
}

# appears FILE
appears() {
    for _ in $(seq 600); do
        [ ! -f "$1" ] || return 0
        sleep 0.1
    done
    fail "--watch did not write $1"
}

rm -rf "$folder"
launcher='' build=$native suffix=''
use_every_path "$folder/native"
launcher=$wine build=$windows suffix=.exe
use_every_path "$folder/windows"
diff -r "$folder/native" "$folder/windows"
diff --strip-trailing-cr "$folder/native.log" "$folder/windows.log"

# To Windows these are one file, so the carve would overwrite its input.
run 2 mapcc carve "$map" --texture "$name" -o "$name/$capitals.map"
cp "$map" "$deep/a.map"
run 2 mapcc carve "$deep/a.map" --texture "$name" -o "$deep/a.map"

shows "$name.hull: game" mapcc "$map" -I "$name-search"
grep -qF "$map: " "$log" || fail 'a console does not show the name of the map'
shows "$name.queries:2" hulltrace "$name.hull" "$name.queries"
shows "$name-missing: error" hulldump "$name-missing"

$wine "$windows/mapcc.exe" "$map" -I "$name-search" -o watched.hull --watch >"$log" 2>&1 &
watcher=$!
trap 'kill "$watcher"' EXIT
appears watched.hull
rm watched.hull
echo 'f 3 2 1' >>"$name/$name.obj"
appears watched.hull
