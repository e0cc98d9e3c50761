#!/bin/sh
# Fails if a public header has a function, a struct or a constant that test_released.c does not hold.
set -eu

unheld=$(cat src/hull*.h mapcc/mapcc.h | sed -n -E \
    -e 's/^(HULL_API|static inline) [^(]*[ *]([a-z0-9_]+)\(.*/\2/p' \
    -e 's/^typedef struct ([a-z0-9_]+) \{/\1/p' \
    -e 's/^#define ([A-Z0-9_]+)(\([a-z]*\))? +[^ ].*/\1/p' \
    -e 's/^    ([A-Z0-9_]+) = .*/\1/p' |
    grep -v -x -e HULL_API -e 'HULL_VERSION.*' | while read -r name; do
    grep -q -w "$name" tests/api/test_released.c || echo "$name"
done)
[ -z "$unheld" ] || { printf 'Not in tests/api/test_released.c:\n%s\n' "$unheld" >&2 && exit 1; }
