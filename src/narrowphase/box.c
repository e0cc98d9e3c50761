/* An aligned box against a brush, or against a triangle, which blocks from both sides.
 *
 * The planes that can separate them are the sides of the convex's bounds, its faces, and a bevel
 * along each of its edges for each axis. A brush has its bevels baked. */
#include "clip.h"

HULL_COLD_IF_MINIMAL
bool hull_box_meets_brush(const hull_sweep *sweep, const hull_convex *brush, hull_contact *contact)
{
    hull_clip clip;
    clip_begin(&clip, sweep->skin, brush->touch);
    if (!hull_clip_bounds(&clip, sweep, brush->mins, brush->maxs, brush->face_sides))
        return false;
    for (uint32_t i = HULL_SIDE_COUNT; i < brush->plane_end; i++) {
        hull_plane plane = convex_plane(brush, i);
        plane.distance -= proxy_bounds_support(sweep->shape, plane.normal);
        if (!clip_plane(&clip, plane_gap(&plane, sweep->start), plane_gap(&plane, sweep->end),
                        plane.is_face ? HULL_PLANE_FACE : 0, plane.normal, i))
            return clip_miss(&clip, contact);
    }
    if (!hull_clip_finish(&clip, contact))
        return false;
    if (contact_has_normal(contact))
        contact->surface = convex_plane(brush, contact->surface).surface;
    return true;
}

/* Its two faces, and a bevel for each edge and axis. */
enum {
    MOST_TRIANGLE_PLANES = 11
};

/* A plane, with a normal of any length, and the box's gaps to it in that unit. */
typedef struct triangle_plane {
    dvec3 normal;
    double square; /* Of that length. */
    double start_gap, end_gap;
} triangle_plane;

/* The planes that may matter, faces first. */
typedef struct triangle_planes {
    triangle_plane items[MOST_TRIANGLE_PLANES];
    size_t count, face_count;
    double touch;
    double clearance; /* Above zero if one of them plainly keeps the box out. */
} triangle_planes;

/* The bounds stand for any direction along an axis. A plane that the box is always well inside
 * changes nothing. */
HULL_INLINE void add_triangle_plane(triangle_planes *planes, triangle_plane plane, bool is_axial)
{
    double widest = dmax(plane.start_gap, plane.end_gap), touch = planes->touch;
    bool is_well_inside = (widest < 0) & (widest * widest > 4 * touch * touch * plane.square);
    planes->clearance = dmax(dmin(plane.start_gap, plane.end_gap), planes->clearance);
    planes->items[planes->count] = plane;
    planes->count += !(is_axial | is_well_inside);
}

HULL_INLINE void add_triangle_face(triangle_planes *planes, const hull_sweep *sweep, dvec3 normal,
                                   dvec3 corner)
{
    double support = proxy_bounds_support(sweep->shape, normal);
    add_triangle_plane(planes,
                       (triangle_plane){normal, dvec_dot(normal, normal),
                                        dvec_dot(normal, dvec_sub(sweep->start, corner)) + support,
                                        dvec_dot(normal, dvec_sub(sweep->end, corner)) + support},
                       dvec_is_axial(normal));
}

/* An edge's bevels. Seen along each axis, the edges `turn` one way round or the other, or not at
 * all if the triangle is edge on. */
HULL_INLINE void add_triangle_bevels(triangle_planes *planes, const hull_sweep *sweep, dvec3 corner,
                                     dvec3 edge, dvec3 turn)
{
    const dvec3 start = dvec_sub(sweep->start, corner), end = dvec_sub(sweep->end, corner);
    const dvec3 *mins = &sweep->shape->mins, *maxs = &sweep->shape->maxs;
    HULL_UNROLL
    for (int axis = 0; axis < 3; axis++) {
        int u = (axis + 1) % 3, v = (axis + 2) % 3;
        double a = edge.at[v] * turn.at[axis], b = -edge.at[u] * turn.at[axis];
        double support =
            dmin(a * mins->at[u], a * maxs->at[u]) + dmin(b * mins->at[v], b * maxs->at[v]);
        triangle_plane bevel = {.square = a * a + b * b,
                                .start_gap = a * start.at[u] + b * start.at[v] + support,
                                .end_gap = a * end.at[u] + b * end.at[v] + support};
        bevel.normal.at[u] = a;
        bevel.normal.at[v] = b;
        add_triangle_plane(planes, bevel, (a == 0) | (b == 0));
    }
}

/* Returns false if a plane plainly keeps the box out, which takes no square root to see. */
HULL_INLINE bool list_triangle_planes(const hull_sweep *sweep, const dvec3 corners[3], double touch,
                                      triangle_planes *planes)
{
    planes->count = 0;
    planes->touch = touch;
    planes->clearance = 0;
    dvec3 facing = dvec_cross(dvec_sub(corners[1], corners[0]), dvec_sub(corners[2], corners[1]));
    add_triangle_face(planes, sweep, facing, corners[0]);
    add_triangle_face(planes, sweep, dvec_scale(facing, -1), corners[0]);
    planes->face_count = planes->count;

    dvec3 turn = dvec((facing.x > 0) - (facing.x < 0), (facing.y > 0) - (facing.y < 0),
                      (facing.z > 0) - (facing.z < 0));
    for (size_t i = 0; i < 3 && planes->clearance == 0; i++)
        add_triangle_bevels(planes, sweep, corners[i],
                            dvec_sub(corners[i == 2 ? 0 : i + 1], corners[i]), turn);
    return planes->clearance == 0;
}

bool hull_box_meets_triangle(const hull_sweep *sweep, const hull_file_triangle *triangle,
                             double touch, hull_contact *contact)
{
    const dvec3 corners[3] = {dvec_load(triangle->corners[0]), dvec_load(triangle->corners[1]),
                              dvec_load(triangle->corners[2])};
    triangle_planes planes;
    if (!list_triangle_planes(sweep, corners, touch, &planes))
        return false;

    hull_clip clip;
    clip_begin(&clip, sweep->skin, touch);
    for (size_t i = 0; i < planes.count; i++) {
        const triangle_plane *plane = &planes.items[i];
        double scale = 1 / sqrt(plane->square);
        if (!clip_plane(&clip, plane->start_gap * scale, plane->end_gap * scale,
                        i < planes.face_count ? HULL_PLANE_FACE : 0,
                        dvec_scale(plane->normal, scale), 0))
            return clip_miss(&clip, contact);
    }
    dvec3 mins = dvec_min(dvec_min(corners[0], corners[1]), corners[2]);
    dvec3 maxs = dvec_max(dvec_max(corners[0], corners[1]), corners[2]);
    if (!hull_clip_bounds(&clip, sweep, mins, maxs, hull_flat_sides(mins, maxs)) ||
        !hull_clip_finish(&clip, contact))
        return false;
    if (contact_has_normal(contact))
        contact->surface = triangle->surface;
    return true;
}
