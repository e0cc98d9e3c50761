/* A box against a triangle, which blocks from both sides. */
#include "clip.h"

/* Its two faces, and a bevel for each edge and axis. */
enum {
    MOST_TRIANGLE_PLANES = 11
};

/* A plane, with a normal of any length, and the box's gaps to it in that unit. */
typedef struct triangle_plane {
    dvec3 normal;
    double start_gap, end_gap;
} triangle_plane;

static inline triangle_plane plane_through(const hull_cast *cast, dvec3 normal, dvec3 corner)
{
    double support = hull_box_support(normal, cast->mins.xyz, cast->maxs.xyz);
    return (triangle_plane){normal, dvec_dot(normal, dvec_sub(cast->start.xyz, corner)) + support,
                            dvec_dot(normal, dvec_sub(cast->end.xyz, corner)) + support};
}

static inline bool is_wholly_outside(const triangle_plane *plane)
{
    return dmin(plane->start_gap, plane->end_gap) > 0;
}

/* Lists the planes, faces first. Returns false as soon as one plainly keeps the box out, which is
 * how most triangles end, before any square root. */
static bool list_triangle_planes(const hull_cast *cast, const hull_file_triangle *triangle,
                                 triangle_plane planes[MOST_TRIANGLE_PLANES])
{
    const dvec3 corners[3] = {dvec_load(triangle->corners[0]), dvec_load(triangle->corners[1]),
                              dvec_load(triangle->corners[2])};
    dvec3 facing = dvec_cross(dvec_sub(corners[1], corners[0]), dvec_sub(corners[2], corners[1]));
    planes[0] = plane_through(cast, facing, corners[0]);
    planes[1] = plane_through(cast, dvec_scale(facing, -1), corners[0]);
    if (is_wholly_outside(&planes[0]) || is_wholly_outside(&planes[1]))
        return false;

    /* Seen along an axis, the edges run one way round or the other, or the triangle is edge on. */
    dvec3 turn = dvec((facing.x > 0) - (facing.x < 0), (facing.y > 0) - (facing.y < 0),
                      (facing.z > 0) - (facing.z < 0));
    int outside = 0;
    for (size_t i = 0; i < 3; i++) {
        dvec3 edge = dvec_sub(corners[i == 2 ? 0 : i + 1], corners[i]);
        triangle_plane *bevels = &planes[2 + 3 * i];
        bevels[0] = plane_through(cast, dvec(0, edge.z * turn.x, -edge.y * turn.x), corners[i]);
        bevels[1] = plane_through(cast, dvec(-edge.z * turn.y, 0, edge.x * turn.y), corners[i]);
        bevels[2] = plane_through(cast, dvec(edge.y * turn.z, -edge.x * turn.z, 0), corners[i]);
        outside += is_wholly_outside(&bevels[0]) + is_wholly_outside(&bevels[1]) +
                   is_wholly_outside(&bevels[2]);
    }
    return outside == 0;
}

static bool clip_triangle(hull_clip *clip, const hull_cast *cast, const hull_file_solid *solid)
{
    triangle_plane planes[MOST_TRIANGLE_PLANES];
    if (!list_triangle_planes(cast, &solid->triangle, planes))
        return false;
    uint16_t surface = (uint16_t)solid->triangle.surface;
    for (size_t i = 0; i < MOST_TRIANGLE_PLANES; i++) {
        const triangle_plane *plane = &planes[i];
        /* The bounds stand for any direction along an axis. A plane that the box is always well
         * inside changes nothing. */
        double square = dvec_dot(plane->normal, plane->normal),
               widest = dmax(plane->start_gap, plane->end_gap);
        if ((plane->normal.x != 0) + (plane->normal.y != 0) + (plane->normal.z != 0) < 2 ||
            (widest < 0 && widest * widest > 4 * clip->touch * clip->touch * square))
            continue;
        double scale = 1 / sqrt(square);
        if (!hull_clip_plane(clip, plane->start_gap * scale, plane->end_gap * scale,
                             i < 2 ? HULL_PLANE_FACE : 0, dvec_scale(plane->normal, scale),
                             surface))
            return false;
    }
    dvec3 mins, maxs;
    hull_solid_bounds(solid, &mins, &maxs);
    uint32_t flat_axes =
        (uint32_t)((mins.x == maxs.x) | (mins.y == maxs.y) << 1 | (mins.z == maxs.z) << 2);
    const uint16_t sides[6] = {surface, surface, surface, surface, surface, surface};
    return hull_clip_bounds(clip, cast, mins, maxs, flat_axes | flat_axes << 3, sides);
}

bool hull_box_meets_triangle(const hull_cast *cast, const hull_file_solid *solid,
                             hull_contact *contact, bool *may_round_inside)
{
    hull_clip clip = hull_clip_begin(cast->skin, hull_touch_depth(cast, solid));
    bool blocks = clip_triangle(&clip, cast, solid) && hull_clip_finish(&clip, contact);
    *may_round_inside |= clip.may_round_inside;
    return blocks;
}
