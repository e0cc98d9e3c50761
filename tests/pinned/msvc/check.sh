#!/bin/sh
# check.sh hull.c FOLDER WARNING-FLAG...
# Builds the drop-in file with $CLANG for MSVC's targets, and leaves FOLDER/x86_64.obj to be run.
# $MSVC_LEVEL is clang-cl's flag for optimising: /O2 takes many times as long as the default.
#
# Microsoft's headers cannot be had here. Those in include/ stand in for them, and declare only what
# the runtime and Clang's own headers use. Every function in them is in Microsoft's libraries.
set -eu

source=$1
folder=$2
shift 2
warnings="$* -Werror"
headers=$(dirname "$0")/include
mkdir -p "$folder"

fail() {
    echo "FAIL: $*" >&2
    exit 1
}

# plain CPU FLAG...
# shellcheck disable=SC2086 # A list of flags.
plain() {
    cpu=$1
    shift
    ${CLANG:-clang} --target="$cpu-pc-windows-msvc" -isystem "$headers" $warnings "$@" "$source"
}

# cl CPU FLAG...
# /GS- and /Zl leave out the stack cookie and the names of libraries, which MinGW could not link.
# shellcheck disable=SC2046,SC2086 # Lists of flags.
cl() {
    cpu=$1
    shift
    ${CLANG:-clang} --driver-mode=cl --target="$cpu-pc-windows-msvc" /imsvc "$headers" /std:c11 \
        "${MSVC_LEVEL:-/Od}" /GS- /Zl /W4 $(printf '/clang:%s ' $warnings) "$@" -- "$source"
}

# builds NAME DRIVER CPU FLAG...
# The object may call nothing from Clang's own support library, which MSVC does not link.
builds() {
    object=$folder/$1.obj
    shift
    "$@" -c -o "$object"
    case $2 in
    x86_64) symbols=$(x86_64-w64-mingw32-nm -uj "$object") ;;
    aarch64) symbols=$(aarch64-linux-gnu-nm -uj "$object") ;;
    esac
    for symbol in $symbols; do
        case $symbol in
        __chkstk | _fltused) ;; # MSVC's own code needs these too.
        *) grep -qr "[ *]$symbol(" "$headers" || fail "$* needs $symbol" ;;
        esac
    done
}

# holds KERNELS CPU FLAG...
holds() {
    expected=$1
    shift
    found=$(plain "$@" -E -dM |
        sed -En 's/^#define HULL_HAS_(AVX2|NEON|SSE2) $/\1/p' | sort | xargs)
    [ "$found" = "$expected" ] || fail "$* has kernels for '$found', not '$expected'"
}

for cpu in x86_64 aarch64; do
    builds "$cpu" cl "$cpu" -DHULL_WITH_POOL
    builds "$cpu-minimal" plain "$cpu" -DHULL_MINIMAL
done
builds avx2-minimal cl x86_64 -DHULL_MINIMAL /arch:AVX2

# Without the FMA that goes with it, AVX2 cannot be the only instruction set.
holds SSE2 x86_64 -DHULL_MINIMAL -mavx2
holds AVX2 x86_64 -DHULL_MINIMAL -march=x86-64-v3
holds NEON aarch64 -DHULL_MINIMAL
# Clang 14 has no ARM64EC target, so it is given the macros that MSVC and MinGW have there.
holds NEON aarch64 -U__aarch64__ -U_M_ARM64 -D_M_X64 -D_M_ARM64EC
holds NEON aarch64 -U__aarch64__ -U_M_ARM64 -D__x86_64__ -D__arm64ec__
