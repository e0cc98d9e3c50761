/* GJK: Gilbert, Johnson and Keerthi, "A Fast Procedure for Computing the Distance Between Complex
 * Objects in Three-Dimensional Space" (1988).
 *
 * The convex grown by the shape's core is one polytope, their Minkowski sum, and the shape's centre
 * a point beside it. A simplex of that polytope's corners is walked towards the point. */
#include "gjk.h"

/* Each step is strictly nearer, so this only bounds the time that a damaged hull can take. */
#define GAP_STEP_LIMIT 100

/* Each of these cuts the simplex down to the part that is nearest to the point, and returns the
 * offset from there to the point. */

HULL_INLINE dvec3 offset_from_segment(hull_vertex a, hull_vertex b, dvec3 point,
                                      hull_simplex *simplex)
{
    dvec3 edge = dvec_sub(b.at, a.at), offset = dvec_sub(point, a.at);
    double along = dvec_dot(offset, edge), square = dvec_dot(edge, edge);
    simplex->vertices[0] = along >= square ? b : a;
    simplex->vertices[1] = b;
    simplex->count = along <= 0 || along >= square ? 1 : 2;
    return simplex->count == 1 ? dvec_sub(point, simplex->vertices[0].at)
                               : dvec_along(offset, edge, -along / square);
}

static dvec3 offset_from_triangle(const hull_vertex corners[3], dvec3 point, hull_simplex *simplex)
{
    dvec3 first = corners[0].at;
    dvec3 normal = dvec_cross(dvec_sub(corners[1].at, first), dvec_sub(corners[2].at, first));
    dvec3 best = dvec(0, 0, 0);
    double least = HUGE_VAL;
    hull_simplex nearest = {{corners[0], corners[1], corners[2]}, 3};
    for (int side = 0; side < 3; side++) {
        hull_vertex from = corners[side], to = corners[side == 2 ? 0 : side + 1];
        if (dvec_dot(dvec_cross(dvec_sub(to.at, from.at), dvec_sub(point, from.at)), normal) > 0)
            continue;
        hull_simplex part;
        dvec3 offset = offset_from_segment(from, to, point, &part);
        if (dvec_dot(offset, offset) < least) {
            least = dvec_dot(offset, offset);
            best = offset;
            nearest.count = part.count;
            nearest.vertices[0] = part.vertices[0];
            nearest.vertices[1] = part.vertices[1];
        }
    }
    *simplex = nearest;
    if (least < HUGE_VAL)
        return best;
    return dvec_scale(normal, dvec_dot(normal, dvec_sub(point, first)) / dvec_dot(normal, normal));
}

/* The apex was found beyond the base, on the point's side, so the base cannot be nearest. */
static dvec3 offset_from_tetrahedron(dvec3 point, hull_simplex *simplex)
{
    const hull_simplex whole = *simplex;
    const hull_vertex *base = whole.vertices, apex = whole.vertices[3];
    dvec3 best = dvec(0, 0, 0);
    double least = HUGE_VAL;
    for (int side = 0; side < 3; side++) {
        const hull_vertex face[3] = {base[side], base[(side + 1) % 3], apex};
        dvec3 normal = dvec_cross(dvec_sub(face[0].at, apex.at), dvec_sub(face[1].at, apex.at));
        double inwards = dvec_dot(normal, dvec_sub(base[(side + 2) % 3].at, apex.at));
        if (dvec_dot(normal, dvec_sub(point, apex.at)) * inwards > 0)
            continue;
        hull_simplex part;
        dvec3 offset = offset_from_triangle(face, point, &part);
        if (dvec_dot(offset, offset) < least) {
            least = dvec_dot(offset, offset);
            best = offset;
            *simplex = part;
        }
    }
    return best;
}

HULL_INLINE dvec3 offset_from_simplex(dvec3 point, hull_simplex *simplex)
{
    const hull_vertex *vertices = simplex->vertices;
    if (simplex->count == 1)
        return dvec_sub(point, vertices[0].at);
    if (simplex->count == 2)
        return offset_from_segment(vertices[0], vertices[1], point, simplex);
    if (simplex->count == 3)
        return offset_from_triangle(vertices, point, simplex);
    return offset_from_tetrahedron(point, simplex);
}

HULL_INLINE hull_vertex grown_support(const hull_proxy *shape, const hull_convex *convex,
                                      dvec3 direction)
{
    uint32_t corner = convex_support_corner(convex, direction);
    return (hull_vertex){dvec_add(convex_corner(convex, corner), proxy_support(shape, direction)),
                         corner};
}

hull_gap hull_gjk_gap(const hull_proxy *shape, const hull_convex *convex, dvec3 centre,
                      hull_simplex *simplex)
{
    if (simplex->count == 0) {
        simplex->vertices[0] =
            grown_support(shape, convex, dvec_sub(centre, convex_corner(convex, 0)));
        simplex->count = 1;
    }
    hull_gap gap = {dvec(0, 0, 0), HUGE_VAL, 0};
    for (int step = 1;; step++) {
        dvec3 offset = offset_from_simplex(centre, simplex);
        double distance = dvec_length(offset);
        if (!(distance > HULL_GAP_PRECISION)) {
            simplex->count = 0;
            return (hull_gap){dvec(0, 0, 0), 0, 0};
        }
        if (distance >= gap.distance)
            return gap;
        hull_vertex furthest = grown_support(shape, convex, offset);
        gap.normal = dvec_scale(offset, 1 / distance);
        gap.distance = distance;
        gap.clear = dvec_dot(gap.normal, dvec_sub(centre, furthest.at));
        if (distance - gap.clear <= HULL_GAP_PRECISION || step == GAP_STEP_LIMIT)
            return gap;
        simplex->vertices[simplex->count++] = furthest;
    }
}

dvec3 hull_gjk_nearest_point(const hull_proxy *shape, const hull_convex *convex, dvec3 centre,
                             hull_simplex *simplex)
{
    hull_gjk_gap(shape, convex, centre, simplex);
    const hull_vertex *vertices = simplex->vertices;
    if (simplex->count == 0)
        return centre;
    dvec3 first = convex_corner(convex, (uint32_t)vertices[0].corner);
    if (simplex->count == 1)
        return first;

    /* The corners are mixed in the shares that the vertices are. */
    dvec3 offset = dvec_sub(centre, vertices[0].at), u = dvec_sub(vertices[1].at, vertices[0].at);
    dvec3 second = dvec_sub(convex_corner(convex, (uint32_t)vertices[1].corner), first);
    if (simplex->count == 2)
        return dvec_along(first, second, dvec_dot(offset, u) / dvec_dot(u, u));
    dvec3 v = dvec_sub(vertices[2].at, vertices[0].at), normal = dvec_cross(u, v);
    dvec3 third = dvec_sub(convex_corner(convex, (uint32_t)vertices[2].corner), first);
    double square = dvec_dot(normal, normal);
    return dvec_along(dvec_along(first, second, dvec_dot(dvec_cross(offset, v), normal) / square),
                      third, dvec_dot(dvec_cross(u, offset), normal) / square);
}
