#!/bin/sh
# compile_samples.sh FOLDER
# Compiles each ```c block of the manual as a file of its own, against the public headers alone;
# the page on testing may use the tests' own. follow_readme.sh has the README's.
set -eu

folder=$1
rm -rf "$folder"
mkdir -p "$folder/include"
cp src/hull*.h mapcc/mapcc.h "$folder/include"

find docs -maxdepth 1 -name '*.md' -exec awk -v folder="$folder" '
    /^ *```c *$/ {
        sample = folder "/" ++count ".c"
        printf "#line %d \"%s\"\n", FNR + 1, FILENAME >sample
        next
    }
    /^ *```/ && sample { close(sample); sample = "" }
    sample { print >sample }' {} +

total=0
failed=0
for sample in "$folder"/*.c; do
    total=$((total + 1))
    case $(head -n 1 "$sample") in
    *docs/developing.md*) includes='-iquote . -iquote tests -iquote src -iquote mapcc -iquote tools' ;;
    *) includes="-I $folder/include" ;;
    esac
    # shellcheck disable=SC2086
    # A sample may leave a value for the reader to use.
    ${CC:-cc} -std=c11 -Wall -Wextra -Werror -Wno-unused -Wno-unused-parameter \
        $includes -fsyntax-only "$sample" || failed=$((failed + 1))
done
echo "$((100 * (total - failed) / total))%: Checks: $total, Failures: $failed, Errors: 0"
[ "$failed" -eq 0 ]
