#!/bin/sh
# refused_flags.sh hull.c
# Flags that would change results must stop the build, and say why.
set -eu

source=$1

# refuses COMPILER FLAG...
refuses() {
    if message=$("$@" -fsyntax-only "$source" 2>&1); then
        echo "FAIL: $* was accepted" >&2
        exit 1
    fi
    case $message in
    *'hull needs'*) ;;
    *) printf 'FAIL: %s stopped without the reason:\n%s\n' "$*" "$message" >&2 && exit 1 ;;
    esac
}

for compiler in gcc clang; do
    $compiler -fsyntax-only -fno-math-errno -fno-trapping-math "$source"
    for flag in -ffast-math -Ofast -ffinite-math-only; do
        refuses $compiler $flag
    done
done

refuses clang --driver-mode=cl /fp:fast
refuses gcc -fsingle-precision-constant
compilers=gcc
if [ "$(uname -m)" = x86_64 ]; then
    refuses gcc -mfpmath=387
    compilers='gcc clang'
fi
for compiler in $compilers; do
    refuses "$compiler" -funsafe-math-optimizations
    refuses "$compiler" -freciprocal-math
    refuses "$compiler" -fno-signed-zeros
    refuses "$compiler" -fassociative-math -fno-signed-zeros -fno-trapping-math
done
echo 'ok refused flags'
