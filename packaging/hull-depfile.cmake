# cmake -DDEPFILE=... -DBASE=... -DMERGED=... -P hull-depfile.cmake
# Run by hull_bake. mapcc names files from BASE, the folder that it ran in, but CMake would read
# them from the build folder. This makes them absolute.
cmake_minimum_required(VERSION 3.21...3.31)

string(REGEX REPLACE "[ #]" "\\\\\\0" base "${BASE}")
string(REPLACE "$" "$$" base "${base}")

# The first rule has the hull and the map, then a file on each line. Drop the other rules, which are
# empty, and give the map a line too.
file(READ "${DEPFILE}" text)
string(REGEX REPLACE "([^\\\\])\n.*" "\\1\n" text "${text}")
string(REPLACE ": " ": \\\n  " text "${text}")
# Give every file the base, then take it back from those that start at a root or a drive.
string(REPLACE "\n  " "\n  <base>" text "${text}")
string(REGEX REPLACE "\n  <base>(/|\\\\\\\\|[A-Za-z]:)" "\n  \\1" text "${text}")
string(REPLACE "\n  <base>" "\n  ${base}/" text "${text}")
file(WRITE "${DEPFILE}" "${text}")

# The Makefile generators merge a target's depfiles into MERGED, and some versions only ever add to
# it. A mesh that was renamed would then cause a bake at every build. Without it they start afresh.
file(REMOVE "${MERGED}")
