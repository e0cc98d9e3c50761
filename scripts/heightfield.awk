# Writes a random 64 x 64 terrain for the benchmark, as NAME.obj and NAME.map:
# awk -v name=build/heightfield -f scripts/heightfield.awk
BEGIN {
    cells = 64; side = 32; height = 96; half = cells * side / 2
    mesh = name ".obj"; map = name ".map"
    # Park and Miller's generator, since rand differs between awks.
    seed = 1
    for (y = 0; y <= cells; y++)
        for (x = 0; x <= cells; x++) {
            seed = seed * 48271 % 2147483647
            printf "v %d %d %.3f\n", x * side - half, y * side - half, height * seed / 2147483647 >mesh
        }
    for (y = 0; y < cells; y++)
        for (x = 0; x < cells; x++) {
            low = y * (cells + 1) + x + 1; high = low + cells + 1
            printf "f %d %d %d\nf %d %d %d\n", low, low + 1, high + 1, low, high + 1, high >mesh
        }
    sub(/.*\//, "", mesh)
    print "{\n\"classname\" \"worldspawn\"\n}" >map
    print "{\n\"classname\" \"func_group\"\n\"_collision_mesh\" \"" mesh "\"" >map
    print "\"_collision_mesh_up\" \"z\"\n}" >map
    for (y = -768; y <= 768; y += 256)
        for (x = -768; x <= 768; x += 256)
            printf "{\n\"classname\" \"info_player_start\"\n\"origin\" \"%d %d 128\"\n}\n", x, y >map
}
