#!/bin/sh
# Usage: limits.sh MAPCC SCRATCH_FOLDER
# Compiles a map at each limit, and one just past it, under a cap on memory and CPU time.
set -eu
mapcc=$1
folder=$2
mkdir -p "$folder"
trap 'rm -f "$folder"/*.map "$folder"/*.obj "$folder"/*.rules "$folder"/main.* "$folder"/log' EXIT
map=$folder/main.map
failures=0

# try NAME STATUS WORDS MEGABYTES SECONDS [FLAG]...: the output must hold WORDS.
try() {
    name=$1 expected=$2 words=$3 megabytes=$4 seconds=$5
    shift 5
    status=0
    # shellcheck disable=SC3045 # Dash and Bash both have these.
    (ulimit -v $((megabytes * 1024)) && ulimit -t "$seconds" &&
        exec "$mapcc" -j2 "$map" "$@") >"$folder/log" 2>&1 || status=$?
    if [ "$status" = "$expected" ] && grep -q -e "$words" "$folder/log"; then
        echo "ok      $name (within $megabytes MB and $seconds s)"
    else
        echo "FAILED  $name: status $status: $(head -c 300 "$folder/log")"
        failures=$((failures + 1))
    fi
}

# generate PROGRAM N: runs awk statements that can use n and these functions.
generate() {
    awk -v n="$2" '
    function key(name, value) { printf "\"%s\" \"%s\"\n", name, value }
    function entity(class) { print "{"; key("classname", class) }
    function face(x, y, z, a, b, c, d, e, f, texture) {
        printf "( %.9g %.9g %.9g ) ( %.9g %.9g %.9g ) ( %.9g %.9g %.9g ) %s 0 0 0 1 1\n",
            x + a, y + b, z + c, x, y, z, x + d, y + e, z + f, texture
    }
    function brush(x, y, z, slope, texture) {
        print "{"
        face(x, y, z, 0, 0, 1, 0, 1, 0, texture); face(x + 16, y, z, 0, 1, 0, 0, 0, 1, texture)
        face(x, y, z, 1, 0, 0, 0, 0, 1, texture); face(x, y + 16, z, 0, 0, 1, 1, 0, 0, texture)
        face(x, y, z, 0, 1, 0, 1, 0, 0, texture); face(x, y, z + 8, 4, 0, slope, 0, 1, 0, texture)
        print "}"
    }
    function brushes(count, named,   i) {
        for (i = 0; i < count; i++)
            brush(i % 128 * 32, int(i / 128) % 128 * 32, int(i / 16384) * 32, i % 2, named ? "t" i : "t")
    }
    function uses(count, class, name, path,   i) {
        for (i = 0; i < count; i++) {
            entity(class); key(name, path)
            key("origin", i % 8 * 4096 " " int(i / 8) % 8 * 4096 " " int(i / 64) * 32); print "}"
        }
    }
    function repeat(text, count,   result) {
        for (result = ""; count > 0; count = int(count / 2)) {
            if (count % 2) result = result text
            text = text text
        }
        return result
    }
    BEGIN { '"$1"' }'
}
world() { generate "entity(\"worldspawn\"); $1; print \"}\"; ${3-}" "$2"; }
external='uses(n, "misc_external_map", "_external_map", "part.map")'

world 'brushes(n)' 1000000 'entity("light"); key("origin", "24 24 4"); print "}"' >"$map"
try "a million brushes" 0 "1000000 brushes" 3906 120
try "a million brushes in too little memory" 1 "out of memory" 600 20

world 'brushes(4096)' 0 >"$folder/part.map"
world '' 1024 "$external" >"$map"
try "brushes" 0 "4194304 brushes" 8192 240 --no-bsp
world '' 1025 "$external" >"$map"
try "too many brushes" 1 "limit of 4194304 brushes" 256 2

world '' 0 >"$folder/part.map"
world '' 262144 "$external" >"$map"
try "uses of external maps" 0 "262145 entities" 1024 20
world '' 262145 "$external" >"$map"
try "too many uses" 1 "limit of 262144 uses" 1024 20

world 'key("a", repeat("x", n))' 1048576 >"$folder/part.map"
world '' 2047 "$external" >"$map"
try "text after includes, and a long value" 0 "2048 entities" 256 2
world '' 2048 "$external" >"$map"
try "too much text after includes" 1 "limit of 2147483647 bytes" 256 2
world 'key("a", repeat("x", n))' 1048577 >"$map"
try "too long a value" 1 "limit of 1048576 bytes" 256 2

world '' 0 >"$map"
dd if=/dev/null of="$map" bs=1 seek=2147483647 2>/dev/null
try "file size" 0 "1 entity" 2400 60
dd if=/dev/null of="$map" bs=1 seek=2147483648 2>/dev/null
try "too large a file" 1 "limit of 2 GiB" 256 2

lights='uses(n, "light", "light", "300")'
world '' 1048575 "$lights" >"$map"
try "entities" 0 "1048576 entities" 2048 60
world '' 1048576 "$lights" >"$map"
try "too many entities" 1 "limit of 1048576 entities" 1024 20

# The planes touch a sphere at evenly spread points, so each is a face.
ball='print "{"; for (i = 0; i < n; i++) {
    z = 1 - (2 * i + 1) / n; r = sqrt(1 - z * z); c = cos(i * 2.399963); s = sin(i * 2.399963)
    face(999 * r * c, 999 * r * s, 999 * z, -64 * s, 64 * c, 0, -64 * z * c, -64 * z * s, 64 * r, "t")
}; print "}"'
world "$ball" 4096 'entity("light"); key("origin", "0 0 1200"); print "}"' >"$map"
try "faces on a brush" 0 "1 brush," 1024 60
world "$ball" 4097 >"$map"
try "too many faces" 1 "limit of 4096 faces" 256 2

patch='print "{ patchDef2 { t (", n, n, "0 0 0 ) ("
for (a = 0; a < n; a++) {
    print "("; for (b = 0; b < n; b++) print "(", a * 32, b * 32, a * b % 7 * 4, "0 0 )"; print ")"
}; print ") } }"'
world "$patch" 255 >"$map"
try "patch size" 0 "1 patch" 1024 20
world "$patch" 257 >"$map"
try "too large a patch" 1 "limit of 255" 256 2

generate 'for (i = 0; i < 257 * 129; i++) print "v", i % 257 * 8, i * i % 5, int(i / 257) * 8
    for (i = 1; i <= 257 * 128; i++) if (i % 257) print "f", i, i + 1, i + 258, i + 257' 0 \
    >"$folder/part.obj"
meshes='uses(n, "misc_model", "_collision_mesh", "part.obj")'
world '' 128 "$meshes" >"$map"
try "triangles" 0 "8388608 triangles" 8192 240
world '' 129 "$meshes" >"$map"
try "too many triangles" 1 "limit of 8388608 triangles" 256 2

comb='for (i = 2; i < n; i++) print "v", i, 0, i % 2 * 64 + 8
    print "v", n, 0, 0; print "v 0 0 0"; printf "f"; for (i = 1; i <= n; i++) printf " %d", i; print ""'
world '' 1 "$meshes" >"$map"
generate "$comb" 1024 >"$folder/part.obj"
try "corners of a mesh's face" 0 "1 mesh" 256 5
generate "$comb" 1025 >"$folder/part.obj"
try "too many corners" 1 "limit of 1024" 256 2

rules='for (i = 0; i < n; i++) print "texture *" i "? tag=a" i'
generate "$rules" 1024 >"$folder/game.rules"
world 'brushes(n, 1)' 65535 >"$map"
try "textures and rules" 0 "65535 brushes" 1024 30 --rules "$folder/game.rules"
world 'brushes(n, 1)' 65536 >"$map"
try "too many textures" 1 "limit of 65535 textures" 512 5
generate "$rules" 1025 >"$folder/game.rules"
try "too many rules" 1 "limit of 1024 rules" 512 5 --rules "$folder/game.rules"

world 'brush(0, 0, 0, 0, repeat("x", n))' 1024 >"$map"
try "length of a texture's name" 0 "1 brush" 256 2
world 'brush(0, 0, 0, 0, repeat("x", n))' 1025 >"$map"
try "too long a name" 1 "limit of 1024 bytes" 256 2

world 'brush(n, 0, 0, 0, "t")' 1048560 >"$map"
try "range" 0 "1 brush" 256 2
world 'brush(n, 0, 0, 0, "t")' 1048561 >"$map"
try "out of range" 1 "1048576" 256 2

for depth in $(seq 17); do
    world '' 1 "uses(n, \"misc_external_map\", \"_external_map\", \"$((depth + 1)).map\")" \
        >"$folder/$depth.map"
done
world 'brushes(1)' 0 >"$folder/18.map"
cp "$folder/2.map" "$map"
try "include depth" 0 "1 brush" 256 2
cp "$folder/1.map" "$map"
try "too deep an include" 1 "limit of 16" 256 2

[ "$failures" = 0 ]
