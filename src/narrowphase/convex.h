/* A convex is what a narrow phase tests a shape against: a brush, a triangle, or one of
 * a game's shapes. It gives each of them planes, corners and edges in the same way. */
#ifndef HULL_CONVEX_H
#define HULL_CONVEX_H

#include "../file/solids.h"

typedef enum hull_convex_kind {
    HULL_CONVEX_BRUSH, /* A game's box is one too. */
    HULL_CONVEX_TRIANGLE,
    HULL_CONVEX_ROUND /* A game's sphere or capsule: a segment, grown by a radius. */
} hull_convex_kind;

/* Planes are numbered from the six sides of the bounds, -X -Y -Z +X +Y +Z. Slanted faces follow,
 * and then a brush's bevels: planes that only touch an edge, where a box can meet that edge. */
#define HULL_SIDE_COUNT 6u

typedef struct hull_convex {
    dvec3 mins, maxs; /* Without the radius, as the planes and corners are. */
    dvec3 origin;     /* What the corners are measured from. */
    double radius;
    double touch; /* The touch depth (tolerances.h). */
    hull_convex_kind kind;

    uint32_t face_sides; /* A bit for each side that is a face, and not a bevel. */
    /* Counts from the first plane: to the last face, the last that a line needs, and the last. */
    uint32_t face_end, line_end, plane_end;
    const hull_file_planes *blocks; /* A brush's slanted planes. */
    const uint16_t *side_surfaces;  /* A brush's, or NULL if all faces have `surface`. */
    uint32_t surface;
    const hull_file_triangle *triangle; /* A triangle's record, */
    dvec3 normal;                       /* and its normal: zero if it has no area. */

    uint32_t corner_count, edge_count;
    const char *corners; /* Three floats each, or NULL for the corners of the bounds. */
    const hull_file_edge *edges;

    /* What a triangle's `triangle` and `corners` point to, so a copy of its convex must not outlive
     * the original. */
    hull_file_triangle unpacked;
} hull_convex;

/* A point p is outside it by normal . (p - origin) - distance. */
typedef struct hull_plane {
    dvec3 normal; /* Unit length, or zero for a plane that only fills a block. */
    dvec3 origin;
    double distance;
    uint32_t surface;
    bool is_face;
} hull_plane;

void hull_convex_of_solid(hull_convex *convex, const hull_world *world, uint32_t solid,
                          double least_touch);
/* A box without its rotation, or a sphere or capsule. It points into `shape`. */
void hull_convex_of_shape(hull_convex *convex, const hull_shape *shape, double touch);
/* The face that looks most nearly along `direction`. A round convex has none, and gives a zero
 * normal. */
hull_plane hull_convex_face_towards(const hull_convex *convex, dvec3 direction);

/* Along the normal, and twice the area long. */
HULL_INLINE dvec3 hull_triangle_cross(const hull_file_triangle *triangle)
{
    dvec3 first = dvec_load(triangle->corners[0]);
    return dvec_cross(dvec_sub(dvec_load(triangle->corners[1]), first),
                      dvec_sub(dvec_load(triangle->corners[2]), first));
}

/* A bit for both sides of each axis along which the bounds have no width. */
HULL_INLINE uint32_t hull_flat_sides(dvec3 mins, dvec3 maxs)
{
    uint32_t axes =
        (uint32_t)((mins.x == maxs.x) | (mins.y == maxs.y) << 1 | (mins.z == maxs.z) << 2);
    return axes | axes << 3;
}

HULL_INLINE bool convex_is_face(const hull_convex *convex, uint32_t index)
{
    return index < HULL_SIDE_COUNT ? convex->face_sides >> index & 1 : index < convex->face_end;
}

static inline hull_plane convex_plane(const hull_convex *convex, uint32_t index)
{
    HULL_ASSERT(index < convex->plane_end);
    if (index < HULL_SIDE_COUNT) {
        static const double normals[HULL_SIDE_COUNT][3] = {{-1, 0, 0}, {0, -1, 0}, {0, 0, -1},
                                                           {1, 0, 0},  {0, 1, 0},  {0, 0, 1}};
        const dvec3 *corner = index < 3 ? &convex->mins : &convex->maxs;
        return (hull_plane){dvec(normals[index][0], normals[index][1], normals[index][2]), *corner,
                            0,
                            convex->side_surfaces ? convex->side_surfaces[index] : convex->surface,
                            convex->face_sides >> index & 1};
    }
    uint32_t slanted = index - HULL_SIDE_COUNT, lane = slanted % HULL_BLOCK_WIDTH;
    if (convex->kind == HULL_CONVEX_TRIANGLE)
        return (hull_plane){dvec_scale(convex->normal, slanted ? -1 : 1),
                            dvec_load(convex->triangle->corners[0]), 0, convex->surface, true};
    const hull_file_planes *block = &convex->blocks[slanted / HULL_BLOCK_WIDTH];
    return (hull_plane){
        dvec(block->normal[0][lane], block->normal[1][lane], block->normal[2][lane]),
        convex->origin, block->distance[lane], block->surfaces[lane], index < convex->face_end};
}

HULL_INLINE double plane_gap(const hull_plane *side, dvec3 point)
{
    return dvec_dot(side->normal, dvec_sub(point, side->origin)) - side->distance;
}

/* From the origin. Bit n of the number of a corner of the bounds says which end of axis n it is. */
HULL_INLINE dvec3 convex_corner(const hull_convex *convex, uint32_t corner)
{
    HULL_ASSERT(corner < convex->corner_count);
    if (convex->corners)
        return dvec_load(
            (const float *)(const void *)(convex->corners + corner * sizeof(hull_vec3)));
    dvec3 size = dvec_sub(convex->maxs, convex->mins);
    return dvec(size.x * (corner & 1), size.y * (corner >> 1 & 1), size.z * (corner >> 2));
}

/* From its first corner to its second. */
HULL_INLINE dvec3 convex_edge(const hull_convex *convex, uint32_t edge)
{
    const uint16_t *ends = convex->edges[edge].corners;
    return dvec_sub(convex_corner(convex, ends[1]), convex_corner(convex, ends[0]));
}

/* The support mapping: the corner that is furthest along `direction`. */
static inline uint32_t convex_support_corner(const hull_convex *convex, dvec3 direction)
{
    if (!convex->corners)
        return (uint32_t)((direction.x > 0) | (direction.y > 0) << 1 | (direction.z > 0) << 2);
    uint32_t best = 0;
    double furthest = dvec_dot(convex_corner(convex, 0), direction);
    for (uint32_t corner = 1; corner < convex->corner_count; corner++) {
        double along = dvec_dot(convex_corner(convex, corner), direction);
        best = along > furthest ? corner : best;
        furthest = dmax(along, furthest);
    }
    return best;
}

/* The plane across a unit direction that the corners lie behind, and one of them on. */
static inline hull_plane convex_support_plane(const hull_convex *convex, dvec3 direction)
{
    dvec3 corner = convex_corner(convex, convex_support_corner(convex, direction));
    return (hull_plane){direction, convex->origin, dvec_dot(direction, corner), HULL_NONE, false};
}

#endif
