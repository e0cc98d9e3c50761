/* The narrow phase: one moving shape against one convex, in double, in the convex's frame.
 *
 * A *gap* is how far the shape is outside a plane, along the plane's unit normal. A *fraction*, or
 * time, runs from 0 at the start of the move to 1 at its end. */
#ifndef HULL_NARROWPHASE_H
#define HULL_NARROWPHASE_H

#include "convex.h"
#include "proxy.h"

#define HULL_ALL_AXES 7u

/* A shape on a straight move. */
typedef struct hull_sweep {
    dvec3 start, end;
    const hull_proxy *shape;
    const hull_proxy *thin_shape; /* What `shape` was thickened from, or NULL. */
    double tolerance, skin;
    double least_touch; /* Raises each solid's touch depth, where it stands far out. */
    double growth;      /* Float steps by which solids grow for a line. */
    /* A bit for each axis that lies along one of the world's. No rounding reaches gaps along it. */
    uint32_t exact_axes;
} hull_sweep;

typedef enum hull_contact_kind {
    HULL_CONTACT_INSIDE, /* The shape starts inside. Times are zero, and there is no normal. */
    HULL_CONTACT_FACE,
    HULL_CONTACT_EDGE, /* Or a corner. It may be an internal edge (query/internal_edges.c). */
    /* It does not block, but the path is so near that a point of it, once rounded to floats, might
     * be in or behind it (query/settle.c). Only `near_until` is set. */
    HULL_CONTACT_NEAR_MISS
} hull_contact_kind;

/* How a shape meets one convex. */
typedef struct hull_contact {
    double stop;  /* Where the shape must stop: a skin short, unless it is a point. */
    double enter; /* Where it would really touch. */
    /* Orders contacts by which is really made first. It is `enter`, but later for a shape's
     * contact with an edge. */
    double impact;
    double rank; /* Orders contacts whose stops round to one float. */
    union {
        double near_from;  /* For a line, where it is first within a skin. */
        double near_until; /* For a near miss, where the path is well clear again. */
        double depth;      /* For a start inside, the penetration depth along `axis`. */
    };
    union {
        /* On the convex, at the stop: always a line's, and a shape's if it was found on the way. */
        dvec3 point;
        dvec3 axis; /* For a start inside, that of least penetration. */
    };
    hull_vec3 normal;
    uint32_t surface;
    hull_contact_kind kind;
    bool has_point;
    bool point_is_exact;  /* For a line: it was put exactly on a surface that has an inside. */
    bool has_penetration; /* Read only for a start inside: `axis` and `depth` are set. */
} hull_contact;

/* The lowest rank wins a tie. A shape's contact with an edge ranks above these, so that a flush
 * neighbour's face beats it. A line's ranks as a face. */
#define HULL_RANK_INSIDE (-1.0)
#define HULL_RANK_FACE 0.0

HULL_INLINE dvec3 sweep_move(const hull_sweep *sweep)
{
    return dvec_sub(sweep->end, sweep->start);
}

HULL_INLINE dvec3 sweep_position(const hull_sweep *sweep, double fraction)
{
    return dvec_along(sweep->start, sweep_move(sweep), fraction);
}

HULL_INLINE bool sweep_is_line(const hull_sweep *sweep)
{
    return sweep->shape->kind == HULL_PROXY_POINT;
}

/* The float step (tolerances.h) around a convex with this touch depth. */
HULL_INLINE double sweep_step(const hull_sweep *sweep, double touch)
{
    return dmin(touch / 2, HULL_LARGEST_STEP * sweep->tolerance);
}

/* Whether the shape is an aligned box whose sides are free of rounding. */
HULL_INLINE bool sweep_is_aligned_box(const hull_sweep *sweep)
{
    return sweep->shape->kind == HULL_PROXY_ALIGNED_BOX && sweep->exact_axes == HULL_ALL_AXES;
}

/* The gap of any shape, at a position, to a plane of a convex. */
HULL_INLINE double shape_gap(const hull_proxy *shape, dvec3 position, const hull_convex *convex,
                             const hull_plane *plane)
{
    return plane_gap(plane, dvec_add(position, shape->centre)) -
           (proxy_extent(shape, plane->normal) + (shape->radius + convex->radius));
}

/* Whether it is a hit from outside. */
HULL_INLINE bool contact_has_normal(const hull_contact *contact)
{
    return contact->kind == HULL_CONTACT_FACE || contact->kind == HULL_CONTACT_EDGE;
}

/* Turns a flat shape's contact into one on an edge. `deep` is when the shape is a touch depth
 * in. */
HULL_INLINE void contact_at_edge(hull_contact *contact, double stop, double deep)
{
    contact->stop = stop;
    contact->impact = dmax(deep, stop);
    contact->rank = deep;
    contact->kind = HULL_CONTACT_EDGE;
}

/* These four fill in a contact and return true, so that a test can end with one. */

HULL_INLINE bool contact_inside(hull_contact *contact)
{
    *contact =
        (hull_contact){.rank = HULL_RANK_INSIDE, .surface = HULL_NONE, .kind = HULL_CONTACT_INSIDE};
    return true;
}

HULL_INLINE bool contact_penetrating(hull_contact *contact, dvec3 axis, double depth)
{
    contact_inside(contact);
    contact->axis = axis;
    contact->depth = depth;
    contact->has_penetration = true;
    return true;
}

/* All but the normal and the surface. */
HULL_INLINE bool contact_on_face(hull_contact *contact, double stop, double enter)
{
    contact->stop = contact->near_from = stop;
    contact->enter = contact->impact = enter;
    contact->rank = HULL_RANK_FACE;
    contact->kind = HULL_CONTACT_FACE;
    contact->has_point = contact->point_is_exact = false;
    return true;
}

HULL_INLINE bool contact_near_miss(hull_contact *contact, double until)
{
    contact->near_until = until;
    contact->kind = HULL_CONTACT_NEAR_MISS;
    return true;
}

/* ---- collide.c: any shape against any convex ----
 *
 * Each test returns whether it filled in `contact`, which may be a near miss. A line against a
 * triangle needs no convex, and goes straight to its own test. */

bool hull_collide(const hull_sweep *sweep, const hull_convex *convex, hull_contact *contact);
/* The same for a solid of a hull. */
bool hull_collide_solid(const hull_sweep *sweep, const hull_world *world, uint32_t solid,
                        hull_contact *contact);

/* ---- The tests that those choose from ---- */

bool hull_line_meets_brush(const hull_sweep *sweep, const hull_convex *brush,
                           hull_contact *contact);
bool hull_line_meets_triangle(const hull_sweep *sweep, const hull_file_triangle *triangle,
                              double touch, hull_contact *contact);
bool hull_line_meets_round(const hull_sweep *sweep, const hull_convex *round,
                           hull_contact *contact);

bool hull_box_meets_brush(const hull_sweep *sweep, const hull_convex *brush, hull_contact *contact);
bool hull_box_meets_triangle(const hull_sweep *sweep, const hull_file_triangle *triangle,
                             double touch, hull_contact *contact);
bool hull_turned_box_meets(const hull_sweep *sweep, const hull_convex *convex,
                           hull_contact *contact);

/* The shape's radius and the convex's together are more than the touch depth. */
bool hull_round_meets(const hull_sweep *sweep, const hull_convex *convex, hull_contact *contact);
/* The same for a sphere or capsule against a triangle. It may pass over one that cannot stop the
 * shape by `limit`. */
bool hull_round_meets_triangle(const hull_sweep *sweep, const hull_convex *triangle, double limit,
                               hull_contact *contact);
/* The second half of both, for a shape that no plane keeps out, and that is not within a skin
 * before `from`. It `starts_outside` if it starts outside some plane. */
bool hull_round_meets_edges(const hull_sweep *sweep, const hull_convex *convex, double from,
                            bool starts_outside, double limit, hull_contact *contact);

/* ---- What is asked of a contact afterwards ---- */

/* A point of the convex, within about a skin of the shape where the contact stops it. */
dvec3 hull_contact_point(const hull_sweep *sweep, const hull_convex *convex,
                         const hull_contact *contact);

/* Moving the shape `depth` along `axis` takes it out of the convex. */
typedef struct hull_penetration {
    dvec3 axis;
    double depth; /* Negative if it is out already. */
} hull_penetration;

/* Whether the line between the cores is a better penetration axis than a face's normal. It is not
 * if only the rounding of the convex's corners sets it apart. */
HULL_INLINE bool penetration_beats_face(const hull_penetration *line, const hull_penetration *face,
                                        double touch)
{
    return line->depth < face->depth - touch ||
           (line->depth < face->depth &&
            dvec_dot(line->axis, dvec_unit(face->axis)) < HULL_SAME_FACE);
}

/* The shallowest penetrations at the sweep's start, in order. Returns at least one. */
uint32_t hull_list_penetrations(const hull_sweep *sweep, const hull_convex *convex,
                                hull_penetration *penetrations, uint32_t capacity);
/* More than the least of those depths, even as a float. It goes by the convex's faces and bounds
 * alone, and is many times quicker. */
double hull_penetration_bound(const hull_sweep *sweep, const hull_convex *convex);

#endif
