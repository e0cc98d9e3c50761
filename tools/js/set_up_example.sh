#!/bin/sh
# set_up_example.sh PACKAGE.tgz FOLDER
# Makes FOLDER a game of its own: the example, with this package, three.js and the baked level.
set -eu

mkdir -p "$2"
cp "$1" "$2/mapcc.tgz"
cp tools/js/example/* maps/sample.map "$2"
cd "$2"
rm -rf node_modules/mapcc
${NPM:-npm} install --no-save --no-package-lock --prefer-offline --ignore-scripts --no-audit \
    --no-fund --loglevel=error ./mapcc.tgz >/dev/null
${NODE:-node} bake.js
