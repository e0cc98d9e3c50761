#!/bin/sh
# write.sh BUILD NAME
# Writes NAME.hull, which has every section of the format, with NAME.queries and NAME.answers.
set -eu

build=$1
name=$2

# A golden file stands for the hulls that games have shipped, so none is ever replaced.
for file in "$name.hull" "$name.queries" "$name.answers"; do
    if [ -e "$file" ]; then
        echo "$file exists, and a golden file is never written again" >&2
        exit 1
    fi
done

# The sample level, with the terrain's triangles across its main hall.
cat maps/sample.map - <<'END' |
{
"classname" "misc_model"
"origin" "0 0 0"
"modelscale" "0.25"
"_collision_mesh" "terrain.obj"
}
END
    "$build/mapcc" - --search maps --rules tests/golden/golden.rules --voxels 32 --strict \
        --leak-error -o "$name.hull"

awk '
    # Park and Miller, in numbers small enough for any awk to get exactly.
    function between(low, high) {
        seed = seed * 16807 % 2147483647
        return low + seed % ((high - low) * 16) / 16
    }
    function place(is_in_hall,    x, y) {
        x = is_in_hall ? between(-160, 160) : between(-900, 1100)
        y = is_in_hall ? between(-160, 160) : between(-650, 350)
        return x " " y " " between(-100, 250)
    }
    BEGIN {
        seed = 1
        CONVFMT = "%.4f"
        count = split("line %s %s|box %s %s -16 -16 -24 16 16 32|sphere %s %s 6|" \
            "capsule %s %s 16 56|oriented-box %s %s -20 -8 -4 20 8 4 30 40 50|" \
            "through line %s %s|multi box %s %s -4 -4 -4 4 4 4 profile=swimmer|" \
            "line %s %s profile=ghost|any line %s %s|contents %s|space %s|voxel %s|" \
            "overlaps sphere %s 12|voxel-ray %s %s 512", forms, "|")
        for (round = 0; round < 24; round++)
            for (i = 1; i <= count; i++) {
                query = forms[i]
                while (index(query, "%s"))
                    sub(/%s/, place(round % 2), query)
                print query
            }
        for (model = 1; model <= 5; model++)
            print "through box -8 -8 -8 8 8 8 -1000 -1000 -400 1000 1000 400 mask=all model=" model
    }' >"$name.queries"

"$build/hulltrace" "$name.hull" "$name.queries" >"$name.answers"
