#include "open_room.h"

void add_open_room(map_text *map, const brush_pose *pose)
{
    for (int side = 0; side < 6; side++) {
        dvec3 mins = dvec(-128, -128, -128), maxs = dvec(128, 128, 128);
        mins.at[side % 3] = side < 3 ? -144 : 128;
        maxs.at[side % 3] = side < 3 ? -128 : 144;
        if (side != 3)
            map_posed_box(map, pose, mins, maxs, "wall");
    }
}

map_text begin_open_room(void)
{
    map_text map = map_begin();
    brush_pose pose = upright_pose(dvec(0, 0, 0));
    add_open_room(&map, &pose);
    return map;
}

void add_last_wall(map_text *map, const char *texture)
{
    map_box(map, dvec(128, -128, -128), dvec(144, 128, 128), texture);
}
