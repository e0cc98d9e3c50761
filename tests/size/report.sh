#!/bin/sh
# report.sh OBJECT...
# The lines and the code of these objects. Lines are those of every file that they were built from.
set -eu

sources=$(for object; do cat "${object%.o}.d"; done | tr ' :' '\n\n' | grep '\.[ch]$' |
    xargs realpath | sort -u)

# count LABEL GREP-ARGUMENT...
count() {
    label=$1
    shift
    printf '%s\n' "$sources" | grep "$@" | tr '\n' '\0' | xargs -0 awk -v label="$label" '
        { code += !in_comment && !/^ *($|\/\*)/ }
        /\/\*/ { in_comment = 1 }
        /\*\// { in_comment = 0 }
        END { printf "%7d lines, %d without blanks and comments: %s\n", NR, code, label }'
}

count 'the core and its headers' -v '/src/simd/'
count 'the vector layers of this target' '/src/simd/'

size "$@" | awk '
    NR == 1 { next }
    sub(/.*\/kernel_/, "", $6) { sub(/\.o$/, "", $6); kernels[++count] = $6; bytes[count] = $1 + $2; next }
    { shared += $1 + $2 }
    END {
        printf "%7d bytes of code and constants: all but the kernels\n", total = shared
        for (i = 1; i <= count; i++) {
            printf "%7d bytes: the %s kernels\n", bytes[i], kernels[i]
            total += bytes[i]
        }
        printf "%7d bytes in all\n", total
    }'
