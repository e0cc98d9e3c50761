#!/bin/sh
# break_triangles.sh COMPILE LINK_INPUT...
# Breaks the line-against-triangle test in six ways, one at a time, and fails unless test_triangles.c
# notices each. A broken copy is linked ahead of the libraries, and so stands in for their own.
set -eu

compile=$1
shift
link_inputs=$*
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
trap 'exit 1' HUP INT TERM
original=src/narrowphase/line_triangle.c
status=0

# build SOURCE
# shellcheck disable=SC2086 # These are lists of words.
build() {
    $compile -w -iquote src/narrowphase "$1" $link_inputs -o "$scratch/test"
}

# try NAME SED-SCRIPT
try() {
    sed "$2" "$original" >"$scratch/broken.c"
    if cmp -s "$original" "$scratch/broken.c"; then
        echo "$1: the edit no longer applies to $original"
        status=1
        return
    fi
    build "$scratch/broken.c"
    if "$scratch/test" >"$scratch/log" 2>&1; then
        echo "$1: NOT NOTICED"
        status=1
    else
        echo "$1: noticed by $(awk -F: '$3 ~ /^[FE]$/ { print $5 }' "$scratch/log" | sort -u | xargs)"
    fi
}

build "$original"
"$scratch/test"

try 'float weights' \
    's/double left = p.x \* q.y, right = p.y \* q.x;/return (float)p.x * (float)q.y - (float)p.y * (float)q.x; &/'
try 'no shared-edge rule' 's/if (HULL_UNLIKELY(u == 0 || v == 0 || w == 0))/if (0)/'
try 'edges excluded' 's/^    double depth;/if (u == 0 || v == 0 || w == 0) return PASSES_CLEAR; &/'
try 'one-sided' 's/^    double depth;/if (u + v + w < 0) return PASSES_CLEAR; &/'
try 'a fixed main axis' 's/(size_t)dvec_main_axis(move)/2/'
try 'a flipped shear' 's/- depth \* across/+ depth * across/'
exit $status
