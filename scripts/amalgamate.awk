# awk -v part=header|source -v version=V -f amalgamate.awk FILE...
# Joins the runtime's files into hull.h or hull.c.
#
# A header with an include guard is written once, ahead of the first file that needs it. One with
# none is written in place each time: those are the kernels and vector layers, whose names get a
# prefix for each instruction set.

function folder_of(path) {
    sub(/[^\/]*$/, "", path)
    return path
}

function exists(path,    line, found) {
    found = path in line_count || (getline line <path) >= 0
    close(path)
    return found
}

function load(path,    line, count) {
    if (path in line_count)
        return
    while ((getline line <path) > 0) {
        text[path, ++count] = line
        if (line ~ /^#define [A-Z_]+_H$/)
            is_guarded[path] = 1
    }
    close(path)
    line_count[path] = count
}

# The file that a line includes with quotes, loaded, or "".
function included_by(path, line,    parts, target) {
    if (line !~ /^#include "/)
        return ""
    split(line, parts, "\"")
    target = folder_of(path) parts[2]
    while (sub(/[^\/.]+\/\.\.\//, "", target)) {}
    if (!exists(target)) {
        print path ": cannot find " parts[2] >"/dev/stderr"
        exit 1
    }
    load(target)
    return target
}

function is_public(path) {
    return path ~ /^src\/hull[a-z_]*\.h$/
}

function renamed(line, prefix,    done, word) {
    while (prefix && match(line, /[A-Za-z0-9_]+/)) {
        word = substr(line, RSTART, RLENGTH)
        done = done substr(line, 1, RSTART - 1)
        line = substr(line, RSTART + RLENGTH)
        done = done (word ~ /^(kernel_|v[fdb][0-9]*(_|$))/ ? prefix : "") word
    }
    return done line
}

function write_needs(path,    i, target) {
    for (i = 1; i <= line_count[path]; i++) {
        target = included_by(path, text[path, i])
        if (target in is_guarded)
            write_once(target)
        else if (target)
            write_needs(target)
    }
}

function write_lines(path, prefix,    i, target) {
    print "\n/* ======== " path " ======== */\n"
    for (i = 1; i <= line_count[path]; i++) {
        target = included_by(path, text[path, i])
        if (!target)
            print renamed(text[path, i], prefix)
        else if (!(target in is_guarded))
            write_lines(target, prefix)
    }
}

# "avx2_" for kernels_avx2.c, and so on.
function prefix_of(path) {
    return sub(/.*\/kernels_/, "", path) && sub(/\.c$/, "_", path) ? path : ""
}

function write_once(path) {
    if (path in is_written || (part == "source" && is_public(path)))
        return
    is_written[path] = 1
    load(path)
    write_needs(path)
    write_lines(path, prefix_of(path))
}

# What HULL_MINIMAL keeps: loading, entities, lines, boxes and points.
function is_core(path) {
    if (path ~ /^src\/narrowphase\//)
        return path !~ /\/(advancement|gjk|round|sat)\.c$/
    if (path ~ /^src\/query\//)
        return path !~ /\/(crossing|multi|obstacles|overlap|unstick)\.c$/
    return path ~ /^src\/(base|file)\//
}

function write_source(    i) {
    print "/* Build this as C11 or later, as a file of its own, and link with libm. Define"
    print " * HULL_WITH_POOL for the thread pool, which also needs POSIX or Windows threads, or"
    print " * HULL_MINIMAL for only loading, entities, lines, boxes and points. */"
    write_once("src/base/float_rules.h")
    print "\n#include \"hull.h\""
    for (i = 1; i < ARGC; i++)
        if (is_core(ARGV[i]))
            write_once(ARGV[i])
    print "\n#ifndef HULL_MINIMAL"
    for (i = 1; i < ARGC; i++)
        if (ARGV[i] !~ /^src\/pool\//)
            write_once(ARGV[i])
    # Last, because windows.h defines common words as macros.
    print "\n#ifdef HULL_WITH_POOL"
    for (i = 1; i < ARGC; i++)
        write_once(ARGV[i])
    print "\n#endif /* HULL_WITH_POOL */"
    print "#endif /* HULL_MINIMAL */"
}

BEGIN {
    print "/* hull " version ": the whole runtime of mapcc. Made by `make dist`; edit src/ instead. */"
    if (part == "source")
        write_source()
    else
        for (argument = 1; argument < ARGC; argument++)
            write_once(ARGV[argument])
}
