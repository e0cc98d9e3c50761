/* Where a stopped box meets the solid that stopped it. */
#include "brush_planes.h"

typedef struct stopped_box {
    dvec3 mins, maxs;
    double margin; /* Grown by this, it reaches the solid. */
} stopped_box;

/* The part of the box that faces a plane; where that is an edge or a side, the middle of as much of
 * it as is within the solid's bounds. */
static dvec3 facing_point(const stopped_box *box, dvec3 normal, dvec3 mins, dvec3 maxs)
{
    dvec3 middle = dvec_scale(dvec_add(dvec_max(box->mins, mins), dvec_min(box->maxs, maxs)), 0.5);
    for (int axis = 0; axis < 3; axis++) {
        if (normal.at[axis] != 0)
            middle.at[axis] = normal.at[axis] > 0 ? -HULL_NEVER : HULL_NEVER;
    }
    return dvec_min(dvec_max(middle, box->mins), box->maxs);
}

/* Whether the box faces this plane of the brush across a gap of about a skin, and at what point. */
static bool box_faces_plane(const hull_world *world, const hull_file_solid *solid,
                            const stopped_box *box, const hull_brush_plane *plane, dvec3 *point)
{
    dvec3 facing = facing_point(box, plane->normal, dvec_load(solid->brush.mins),
                                dvec_load(solid->brush.maxs));
    double gap = hull_gap_to_plane(plane, solid, facing);
    dvec3 on_plane = dvec_along(facing, plane->normal, -gap);
    if (fabs(gap) > 2 * box->margin)
        return false;
    for (uint32_t i = 0; i < hull_brush_plane_count(solid->brush.sweep_blocks); i++) {
        hull_brush_plane other = hull_get_brush_plane(world, solid, i);
        if (hull_gap_to_plane(&other, solid, on_plane) > solid->touch)
            return false;
    }
    *point = on_plane;
    return true;
}

static dvec3 point_on_brush(const hull_world *world, const hull_file_solid *solid, stopped_box box,
                            dvec3 normal)
{
    dvec3 base = dvec_load(solid->brush.mins), top = dvec_load(solid->brush.maxs);
    dvec3 point = dvec_min(dvec_max(facing_point(&box, normal, base, top), base), top);
    for (uint32_t i = 0; i < hull_brush_plane_count(solid->brush.line_blocks); i++) {
        hull_brush_plane plane = hull_get_brush_plane(world, solid, i);
        if (plane.is_face && box_faces_plane(world, solid, &box, &plane, &point))
            break;
    }
    return point;
}

static dvec3 point_on_triangle(const hull_file_solid *solid, stopped_box box)
{
    dvec3 corners[3], mins, maxs;
    for (int i = 0; i < 3; i++)
        corners[i] = dvec_load(solid->triangle.corners[i]);
    hull_solid_bounds(solid, &mins, &maxs);
    dvec3 facing =
        dvec_unit(dvec_cross(dvec_sub(corners[1], corners[0]), dvec_sub(corners[2], corners[0])));
    double side =
        dvec_dot(facing, dvec_sub(dvec_scale(dvec_add(box.mins, box.maxs), 0.5), corners[0]));
    dvec3 point = facing_point(&box, dvec_scale(facing, side < 0 ? -1 : 1), mins, maxs);
    return dvec_along(point, facing, -dvec_dot(facing, dvec_sub(point, corners[0])));
}

dvec3 hull_box_point_on_face(const hull_world *world, const hull_cast *cast,
                             const hull_file_solid *solid, const hull_contact *contact)
{
    dvec3 position =
        dvec_along(cast->start.xyz, dvec_sub(cast->end.xyz, cast->start.xyz), contact->stop);
    stopped_box box = {dvec_add(position, cast->mins.xyz), dvec_add(position, cast->maxs.xyz),
                       cast->skin + hull_touch_depth(cast, solid)};
    return solid->kind == HULL_SOLID_TRIANGLE
               ? point_on_triangle(solid, box)
               : point_on_brush(world, solid, box, dvec_from(contact->normal));
}

dvec3 hull_box_contact_point(const hull_world *world, const hull_cast *cast,
                             const hull_file_solid *solid, const hull_contact *contact)
{
    dvec4 point;
    return world->kernels->box_point(world, cast, solid, contact, &point)
               ? point.xyz
               : hull_box_point_on_face(world, cast, solid, contact);
}
