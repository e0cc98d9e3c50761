#include "frames.h"

frame frame_numbered(int number)
{
    frame view = {.number = number, .reversed = number & 1};
    if (number & 2)
        view.offset = dvec(30000, 30000, 30000);
    int order = number / 32;
    for (int i = 0; i < 3; i++)
        view.axes[i].at[(order + (order < 3 ? i : 3 - i)) % 3] = number & (4 << i) ? -1 : 1;
    return view;
}

dvec3 frame_direction(const frame *view, dvec3 direction)
{
    dvec3 x = dvec_scale(view->axes[0], direction.x);
    return dvec_along(dvec_along(x, view->axes[1], direction.y), view->axes[2], direction.z);
}

dvec3 frame_point(const frame *view, dvec3 point)
{
    return dvec_add(frame_direction(view, point), view->offset);
}

box_corners frame_box(const frame *view, box_corners box)
{
    dvec3 a = frame_point(view, box.mins);
    dvec3 b = frame_point(view, box.maxs);
    return (box_corners){dvec_min(a, b), dvec_max(a, b)};
}

hull_query frame_query(const frame *view, hull_shape shape, dvec3 start, dvec3 end)
{
    dvec3 from = frame_direction(view, dvec_from(shape.from));
    dvec3 to = frame_direction(view, dvec_from(shape.to));
    bool is_box = shape.kind == HULL_SHAPE_BOX || shape.kind == HULL_SHAPE_ORIENTED_BOX;
    shape.from = dvec_round(is_box ? dvec_min(from, to) : from);
    shape.to = dvec_round(is_box ? dvec_max(from, to) : to);
    return (hull_query){.start = dvec_round(frame_point(view, start)),
                        .end = dvec_round(frame_point(view, end)),
                        .shape = shape};
}

map_text frame_map(const frame *view, const box_corners *boxes, size_t count)
{
    map_text map = map_begin();
    for (size_t i = 0; i < count; i++) {
        box_corners box = frame_box(view, boxes[view->reversed ? count - 1 - i : i]);
        map_box(&map, box.mins, box.maxs, "rock");
    }
    return map;
}

static hull_vec3 turned_back(const frame *view, dvec3 v)
{
    return dvec_round(
        dvec(dvec_dot(v, view->axes[0]), dvec_dot(v, view->axes[1]), dvec_dot(v, view->axes[2])));
}

hull_hit frame_hit(const frame *view, hull_hit hit)
{
    hit.position = turned_back(view, dvec_sub(dvec_from(hit.position), view->offset));
    hit.point = turned_back(view, dvec_sub(dvec_from(hit.point), view->offset));
    hit.normal = turned_back(view, dvec_from(hit.normal));
    return hit;
}
