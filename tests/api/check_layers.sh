#!/bin/sh
# Fails if two folders of the source include each other, directly or through others. A header that
# lies loose in src/ or mapcc/ is public, and counts as a folder of its own.
set -eu

edges=$(mktemp)
trap 'rm -f "$edges"' EXIT

part_of() {
    case $1 in
    */*/*) echo "${1%/*}" ;;
    *) echo "$1" ;;
    esac
}

grep -r --include='*.[ch]' --include='*.cpp' '^#include "' src mapcc tools |
    sed 's/:#include "/ /; s/".*//' | while read -r file name; do
    for folder in "${file%/*}" . src mapcc tools; do
        [ -f "$folder/$name" ] || continue
        echo "$(part_of "$file") $(part_of "$(realpath --relative-to=. "$folder/$name")")"
        break
    done
done >"$edges"

[ -s "$edges" ]
tsort "$edges" >/dev/null
