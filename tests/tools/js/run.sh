#!/bin/sh
# run.sh PACKAGE.tgz BUILD_FOLDER
# Installs the package as a game would, outside the checkout, and runs the tests beside it.
set -eu

game=$(mktemp -d)
trap 'rm -rf "$game"' EXIT

CHECKOUT=$PWD
BUILD=$(cd "$2" && pwd)
export CHECKOUT BUILD
sh tools/js/set_up_example.sh "$1" "$game"
cp -R tests/tools/js "$game/tests"
cd "$game"

${TSC:-tsc} --strict --noEmit --skipDefaultLibCheck --target es2020 --module node16 tests/consumer.ts

# The flags are for test_garbage.js. Code is optimised at the same point however busy the machine
# is, and the young heap is large enough that nothing is collected while it is being measured.
${NODE:-node} --expose-gc --no-concurrent-recompilation --min-semi-space-size=32 \
    --max-semi-space-size=32 --test --test-reporter=spec tests/test_*.js
