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
    double start_gap, end_gap;
} triangle_plane;

static inline triangle_plane plane_through(const hull_sweep *sweep, dvec3 normal, dvec3 corner)
{
    double support = proxy_bounds_support(sweep->shape, normal);
    return (triangle_plane){normal, dvec_dot(normal, dvec_sub(sweep->start, corner)) + support,
                            dvec_dot(normal, dvec_sub(sweep->end, corner)) + support};
}

static inline bool is_wholly_outside(const triangle_plane *plane)
{
    return dmin(plane->start_gap, plane->end_gap) > 0;
}

/* Lists the planes, faces first. Returns false as soon as one plainly keeps the box out, which is
 * how most triangles end, before any square root. */
static bool list_triangle_planes(const hull_sweep *sweep, const dvec3 corners[3],
                                 triangle_plane planes[MOST_TRIANGLE_PLANES])
{
    dvec3 facing = dvec_cross(dvec_sub(corners[1], corners[0]), dvec_sub(corners[2], corners[1]));
    planes[0] = plane_through(sweep, facing, corners[0]);
    planes[1] = plane_through(sweep, dvec_scale(facing, -1), corners[0]);
    if (is_wholly_outside(&planes[0]) || is_wholly_outside(&planes[1]))
        return false;

    /* Seen along an axis, the edges run one way round or the other, or the triangle is edge on. */
    dvec3 turn = dvec((facing.x > 0) - (facing.x < 0), (facing.y > 0) - (facing.y < 0),
                      (facing.z > 0) - (facing.z < 0));
    int outside = 0;
    for (size_t i = 0; i < 3; i++) {
        dvec3 edge = dvec_sub(corners[i == 2 ? 0 : i + 1], corners[i]);
        triangle_plane *bevels = &planes[2 + 3 * i];
        bevels[0] = plane_through(sweep, dvec(0, edge.z * turn.x, -edge.y * turn.x), corners[i]);
        bevels[1] = plane_through(sweep, dvec(-edge.z * turn.y, 0, edge.x * turn.y), corners[i]);
        bevels[2] = plane_through(sweep, dvec(edge.y * turn.z, -edge.x * turn.z, 0), corners[i]);
        outside += is_wholly_outside(&bevels[0]) + is_wholly_outside(&bevels[1]) +
                   is_wholly_outside(&bevels[2]);
    }
    return outside == 0;
}

bool hull_box_meets_triangle(const hull_sweep *sweep, const hull_file_triangle *triangle,
                             double touch, hull_contact *contact)
{
    const dvec3 corners[3] = {dvec_load(triangle->corners[0]), dvec_load(triangle->corners[1]),
                              dvec_load(triangle->corners[2])};
    triangle_plane planes[MOST_TRIANGLE_PLANES];
    if (!list_triangle_planes(sweep, corners, planes))
        return false;

    hull_clip clip;
    clip_begin(&clip, sweep->skin, touch);
    for (size_t i = 0; i < MOST_TRIANGLE_PLANES; i++) {
        const triangle_plane *plane = &planes[i];
        /* The bounds stand for any direction along an axis. A plane that the box is always well
         * inside changes nothing. */
        double square = dvec_dot(plane->normal, plane->normal);
        double widest = dmax(plane->start_gap, plane->end_gap);
        if (dvec_is_axial(plane->normal) ||
            (widest < 0 && widest * widest > 4 * touch * touch * square))
            continue;
        double scale = 1 / sqrt(square);
        if (!clip_plane(&clip, plane->start_gap * scale, plane->end_gap * scale,
                        i < 2 ? HULL_PLANE_FACE : 0, dvec_scale(plane->normal, scale), 0))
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
