/* The two sides of an exact test, in one frame: the shape of a query, and a solid that it may meet.
 * Each is a convex core, grown by a radius. */
#ifndef HULL_CONVEX_H
#define HULL_CONVEX_H

#include "cast.h"

/* Its core is the centre plus or minus each arm: none for a point or sphere, one for a capsule and
 * three for a box. */
typedef struct hull_body {
    dvec3 arms[3];  /* Unit length, and at right angles. */
    double half[3]; /* Their lengths. */
    int arm_count;
    double radius;
} hull_body;

/* Its core is a brush, a triangle, or the segment inside a game's sphere or capsule. It may point
 * into itself, so it cannot be copied. */
typedef struct hull_target {
    const hull_file_corner *corners;
    const hull_file_edge *edges;
    uint32_t corner_count, edge_count;
    dvec3 origin; /* What the corners are measured from. */
    double radius;
    hull_file_corner own_corners[8];
} hull_target;

/* How far the body's core reaches from its centre along `direction`. */
static inline double body_extent(const hull_body *body, dvec3 direction)
{
    double extent = 0;
    for (int arm = 0; arm < body->arm_count; arm++)
        extent += fabs(dvec_dot(body->arms[arm], direction)) * body->half[arm];
    return extent;
}

/* Half the size of the box around the whole body. */
static inline dvec3 body_half_size(const hull_body *body)
{
    dvec3 half = dvec(body->radius, body->radius, body->radius);
    for (int arm = 0; arm < body->arm_count; arm++) {
        dvec3 along = body->arms[arm];
        half = dvec_along(half, dvec(fabs(along.x), fabs(along.y), fabs(along.z)), body->half[arm]);
    }
    return half;
}

static inline bool is_along_an_axis(dvec3 v)
{
    return (v.x != 0) + (v.y != 0) + (v.z != 0) < 2;
}

/* From the centre to a point of the core that reaches that far. */
static inline dvec3 body_support(const hull_body *body, dvec3 direction)
{
    dvec3 support = dvec(0, 0, 0);
    for (int arm = 0; arm < body->arm_count; arm++) {
        double along = dvec_dot(body->arms[arm], direction);
        support = dvec_along(support, body->arms[arm], copysign(body->half[arm], along));
    }
    return support;
}

static inline dvec3 target_corner(const hull_target *target, uint32_t corner)
{
    return dvec_load(target->corners[corner].offset);
}

static inline dvec3 target_edge(const hull_target *target, uint32_t edge)
{
    const uint16_t *ends = target->edges[edge].corners;
    return dvec_sub(target_corner(target, ends[1]), target_corner(target, ends[0]));
}

/* The corner that is furthest along `direction`. */
static inline uint32_t target_support(const hull_target *target, dvec3 direction)
{
    uint32_t best = 0;
    double furthest = dvec_dot(target_corner(target, 0), direction);
    for (uint32_t corner = 1; corner < target->corner_count; corner++) {
        double along = dvec_dot(target_corner(target, corner), direction);
        best = along > furthest ? corner : best;
        furthest = dmax(along, furthest);
    }
    return best;
}

/* A corner of the target, grown by the body's core. */
typedef struct hull_vertex {
    dvec3 at;
    size_t corner;
} hull_vertex;

/* Where the last search ended, so that the next, from nearby, takes a step or two. Start it with a
 * count of zero. */
typedef struct hull_simplex {
    hull_vertex vertices[4];
    int count;
} hull_simplex;

/* How the cores lie. The true distance is between the two figures, which agree to about 1e-7. */
typedef struct hull_gap {
    dvec3 normal;    /* From the target to the body. Zero, with both figures, if the cores meet. */
    double distance; /* Between two points of the cores. */
    double clear;    /* The width of the empty slab across `normal`. */
} hull_gap;

/* `centre` is the body's, from the target's origin. */
hull_gap hull_find_gap(const hull_body *body, const hull_target *target, dvec3 centre,
                       hull_simplex *simplex);
/* The point of the target's core, from its origin, that is nearest to the body's. */
dvec3 hull_nearest_on_target(const hull_body *body, const hull_target *target, dvec3 centre,
                             hull_simplex *simplex);

#endif
