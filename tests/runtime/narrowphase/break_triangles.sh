#!/bin/sh
# Breaks the line-against-triangle test in six ways, one at a time, in a scratch copy of the project,
# and fails unless test_triangles.c notices each. Run it from the project's root.
set -eu

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
trap 'exit 1' HUP INT TERM
cp -R Makefile mk scripts src mapcc tools tests "$scratch"
original=$PWD/src/narrowphase/line_triangle.c
cd "$scratch"
status=0

build() {
    "${MAKE:-make}" -s BUILD=build CFLAGS='-O0 -w' build/tests/test_triangles
}

# try NAME SED-SCRIPT
try() {
    sed "$2" "$original" >src/narrowphase/line_triangle.c
    if cmp -s "$original" src/narrowphase/line_triangle.c; then
        echo "$1: the edit no longer applies to src/narrowphase/line_triangle.c"
        status=1
        return
    fi
    rm -f build/obj/src/narrowphase/line_triangle.o
    build
    if build/tests/test_triangles >log 2>&1; then
        echo "$1: NOT NOTICED"
        status=1
    else
        echo "$1: noticed by $(awk -F: '$3 ~ /^[FE]$/ { print $5 }' log | sort -u | xargs)"
    fi
}

build
build/tests/test_triangles

try 'float weights' \
    's/double left = p.x \* q.y, right = p.y \* q.x;/return (float)p.x * (float)q.y - (float)p.y * (float)q.x; &/'
try 'no shared-edge rule' 's/if (HULL_UNLIKELY(u == 0 || v == 0 || w == 0))/if (0)/'
try 'edges excluded' 's/^    double depth;/if (u == 0 || v == 0 || w == 0) return PASSES_CLEAR; &/'
try 'one-sided' 's/^    double depth;/if (u + v + w < 0) return PASSES_CLEAR; &/'
try 'a fixed main axis' 's/(size_t)dvec_main_axis(move)/2/'
try 'a flipped shear' 's/- depth \* across/+ depth * across/'
exit $status
