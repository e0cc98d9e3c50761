#include "random_brushes.h"

brush_pose upright_pose(dvec3 origin)
{
    return (brush_pose){origin, {dvec(1, 0, 0), dvec(0, 1, 0), dvec(0, 0, 1)}};
}

brush_pose turned_pose(random_state *random, dvec3 origin)
{
    dvec3 up = random_below(random, 2) ? dvec(0, 0, 1) : random_direction(random);
    dvec3 across = dvec_unit(dvec_cross(up, random_direction(random)));
    return (brush_pose){origin, {across, dvec_cross(up, across), up}};
}

dvec3 pose_point(const brush_pose *pose, dvec3 local)
{
    dvec3 point = pose->origin;
    for (int axis = 0; axis < 3; axis++)
        point = dvec_along(point, pose->axes[axis], local.at[axis]);
    return point;
}

void map_posed_box(map_text *map, const brush_pose *pose, dvec3 mins, dvec3 maxs,
                   const char *texture)
{
    plane planes[6];
    for (int axis = 0; axis < 3; axis++) {
        double origin = dvec_dot(pose->axes[axis], pose->origin);
        planes[axis] = (plane){dvec_scale(pose->axes[axis], -1), -origin - mins.at[axis]};
        planes[axis + 3] = (plane){pose->axes[axis], origin + maxs.at[axis]};
    }
    map_brush_from_planes(map, planes, 6, texture);
}

static dvec3 on_grid(dvec3 point, double step)
{
    return dvec(floor(point.x / step) * step, floor(point.y / step) * step,
                floor(point.z / step) * step);
}

static void map_lump(map_text *map, random_state *random, dvec3 centre, double size,
                     const char *texture)
{
    /* The first four hold a volume, wherever the rest fall. */
    dvec3 points[7] = {dvec(1, 1, 1), dvec(1, -1, -1), dvec(-1, 1, -1), dvec(-1, -1, 1)};
    for (int i = 0; i < 7; i++) {
        dvec3 direction = i < 4 ? points[i] : random_direction(random);
        points[i] = on_grid(dvec_along(centre, direction, random_between(random, 8, size)), 4);
    }
    map_brush_from_points(map, points, 7, texture);
}

void map_assorted_brush(map_text *map, random_state *random, dvec3 centre, double size,
                        const char *texture)
{
    dvec3 half = random_point(random, dvec(8, 8, 8), dvec(size, size, size));
    dvec3 mins = dvec_sub(centre, half), maxs = dvec_add(centre, half);
    uint32_t kind = random_below(random, 5);
    if (kind == 0) {
        map_box(map, on_grid(mins, 16), on_grid(maxs, 16), texture);
    } else if (kind == 1) {
        map_box(map, mins, maxs, texture);
    } else if (kind == 2) {
        map_lump(map, random, centre, size, texture);
    } else {
        brush_pose pose = turned_pose(random, centre);
        half.x = kind == 3 ? half.x : random_between(random, 0.03, 0.5);
        map_posed_box(map, &pose, dvec_scale(half, -1), half, texture);
    }
}
