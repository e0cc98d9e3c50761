#!/bin/sh
# report.sh DIST FOLDER
# The code and data that the drop-in file adds to a program. On x86-64 it fails past the limits that
# docs/performance.md gives.
set -eu

dist=$1
folder=$2
mkdir -p "$folder"

# linked ARGUMENT...
linked() {
    ${CC:-cc} -O2 -ffunction-sections -fdata-sections -I"$dist" "$@" tests/size/one_trace.c -lm \
        -o "$folder/program"
    size "$folder/program" | awk 'NR == 2 { print $1 + $2 }'
}

# report LABEL LIMIT-IN-KB ARGUMENT...
report() {
    label=$1
    limit=$(($2 * 1000))
    shift 2
    total=$(linked "$@" "$dist/hull.c")
    printf '%7d bytes of code and data: %s\n' $((total - empty)) "$label"
    if [ "$limit" -gt 0 ] && [ $((total - empty)) -gt "$limit" ] && [ "$(uname -m)" = x86_64 ]; then
        echo "size: that is over the limit of $limit" >&2
        exit 1
    fi
}

empty=$(linked -DCALLS_NOTHING -Wl,--gc-sections)
report 'hull_load and hull_trace, with HULL_MINIMAL' 64 -DHULL_MINIMAL -Wl,--gc-sections
report 'hull_load and hull_trace' 240 -Wl,--gc-sections
report 'the whole runtime but the pool' 0
