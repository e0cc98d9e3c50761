# Writes rolling ground for the benchmark, as NAME.obj and NAME.map. It has 2 x cells x cells
# triangles, and spawn points all over it but for a margin:
# awk -v name=build/terrain -v cells=192 -f scripts/heightfield.awk

# Hills, mounds and bumps. Their waves cross at odd angles, so that no two places are alike.
function height(x, y,    hills, mounds, bumps) {
    hills = 70 * (sin((3 * x + 2 * y) / 1450) + cos((2 * x - 3 * y) / 1550))
    mounds = 22 * (sin((4 * x - y) / 560) + sin((x + 3 * y) / 410))
    bumps = 3 * (cos((5 * x + 2 * y) / 150) + sin((x - 2 * y) / 63))
    return hills + mounds + bumps
}

function write_mesh(path,    row, column, x, y, low, high) {
    for (row = 0; row <= cells; row++)
        for (column = 0; column <= cells; column++) {
            x = column * side - half; y = row * side - half
            printf "v %d %d %.3f\n", x, y, height(x, y) >path
        }
    for (row = 0; row < cells; row++)
        for (column = 0; column < cells; column++) {
            low = row * (cells + 1) + column + 1; high = low + cells + 1
            printf "f %d %d %d\nf %d %d %d\n", low, low + 1, high + 1, low, high + 1, high >path
        }
}

function write_map(path, mesh,    reach, x, y) {
    sub(/.*\//, "", mesh)
    print "{\n\"classname\" \"worldspawn\"\n}" >path
    print "{\n\"classname\" \"func_group\"\n\"_collision_mesh\" \"" mesh "\"" >path
    print "\"_collision_mesh_up\" \"z\"\n}" >path
    reach = half > margin ? int((half - margin) / spacing) * spacing : 0
    for (y = -reach; y <= reach; y += spacing)
        for (x = -reach; x <= reach; x += spacing) {
            print "{\n\"classname\" \"info_player_start\"" >path
            printf "\"origin\" \"%d %d %d\"\n}\n", x, y, height(x, y) + 64 >path
        }
}

BEGIN {
    if (cells !~ /^[1-9][0-9]*$/) {
        print "heightfield.awk: cells must be a whole number above zero" >"/dev/stderr"
        exit 2
    }
    side = 48; half = cells * side / 2
    spacing = 512; margin = 1536
    write_mesh(name ".obj")
    write_map(name ".map", name ".obj")
}
