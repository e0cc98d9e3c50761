#!/bin/sh
# run.sh FOLDER LEVEL.hull NATIVE-COMMAND WASM-COMMAND
# Each build saves a game part-way and plays on, and the other resumes from that save. Both saves
# must be the same bytes, and all four runs must print the same digest.
set -eu

folder=$1
level=$2
native=$3
wasm=$4

# The scene is nearly full at the first tick, and has a long free list at the second.
for tick in 1301 2150; do
    name=$folder/$tick
    $native "$level" "$name-native.save" $tick >"$name-native.txt"
    $wasm "$level" "$name-wasm.save" $tick >"$name-wasm.txt"
    $wasm "$level" "$name-native.save" >"$name-native-to-wasm.txt"
    $native "$level" "$name-wasm.save" >"$name-wasm-to-native.txt"
    cmp "$name-native.save" "$name-wasm.save"
    for run in wasm native-to-wasm wasm-to-native; do
        diff -u "$name-native.txt" "$name-$run.txt"
    done
done
