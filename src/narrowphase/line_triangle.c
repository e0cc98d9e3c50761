/* A line against a triangle, which blocks from both sides. */
#include "narrowphase.h"

/* a * b - product, exactly, where product is a * b rounded (Dekker, 1971). */
HULL_COLD HULL_NOINLINE double product_error(double a, double b, double product)
{
    const double splitter = 0x1p27 + 1;
    double a_scaled = a * splitter, b_scaled = b * splitter;
    double a_high = a_scaled - (a_scaled - a), b_high = b_scaled - (b_scaled - b);
    double a_low = a - a_high, b_low = b - b_high;
    return ((a_high * b_high - product) + a_high * b_low + a_low * b_high) + a_low * b_low;
}

/* Which side of the edge from p to q the line passes, with an exact sign. Rounding keeps the order
 * of the two products, so only a tie needs a closer look. */
HULL_INLINE double edge_weight(dvec3 p, dvec3 q)
{
    double left = p.x * q.y, right = p.y * q.x;
    if (HULL_UNLIKELY(left == right))
        return product_error(p.x, q.y, left) - product_error(p.y, q.x, right);
    return left - right;
}

/* The depth at which the line crosses an edge, from that edge alone and the same in either order,
 * so that the triangles which share it agree to the bit. */
HULL_COLD static double depth_on_edge(dvec3 p, dvec3 q)
{
    double to_p = fabs(p.x) + fabs(p.y), to_q = fabs(q.x) + fabs(q.y);
    if (to_p == 0 || to_q == 0)
        return to_p == 0 ? p.z : q.z;
    return (p.z * to_q + q.z * to_p) / (to_p + to_q);
}

typedef enum triangle_passage {
    PASSES_CLEAR,
    PASSES_BESIDE, /* It may come within a skin. */
    PASSES_THROUGH
} triangle_passage;

/* How the endless line through the move passes. `fraction` is set if it goes through.
 *
 * Woop, Benthin and Wald, "Watertight Ray/Triangle Intersection" (2013). The shear is scaled by the
 * move's main part in place of a division, which keeps it exact for points on a grid. */
HULL_INLINE triangle_passage line_passes_triangle(const hull_sweep *sweep,
                                                  const hull_file_triangle *triangle,
                                                  double *fraction)
{
    const dvec3 *start = &sweep->start, move = sweep_move(sweep);
    size_t z = (size_t)dvec_main_axis(move), x = (z + 1) % 3, y = (z + 2) % 3;
    double ahead = move.at[z], across = move.at[x], up = move.at[y], spread = 0;
    dvec3 sheared[3];
    HULL_UNROLL
    for (size_t i = 0; i < 3; i++) {
        const float *corner = triangle->corners[i];
        double depth = corner[z] - start->at[z];
        sheared[i] = dvec((corner[x] - start->at[x]) * ahead - depth * across,
                          (corner[y] - start->at[y]) * ahead - depth * up, depth);
        spread += fabs(sheared[i].x) + fabs(sheared[i].y);
    }
    double u = edge_weight(sheared[1], sheared[2]);
    double v = edge_weight(sheared[2], sheared[0]);
    double w = edge_weight(sheared[0], sheared[1]);
    double least = dmin(dmin(u, v), w), most = dmax(dmax(u, v), w);
    /* Outside an edge or, with all three zero, in the plane. */
    if ((least < 0) == (most > 0)) {
        /* The most that moving the line by a skin could change a weight. */
        double margin = 2 * sweep->skin * fabs(ahead) * spread;
        return dmin(-least, most) > margin ? PASSES_CLEAR : PASSES_BESIDE;
    }

    double depth;
    if (HULL_UNLIKELY(u == 0 || v == 0 || w == 0))
        depth = depth_on_edge(sheared[u == 0 ? 1 : 0], sheared[u == 0 || v == 0 ? 2 : 1]);
    else
        depth = (u * sheared[0].z + v * sheared[1].z + w * sheared[2].z) / (u + v + w);
    *fraction = depth / ahead;
    return PASSES_THROUGH;
}

static double clamp_fraction(double fraction)
{
    return dclamp(fraction, 0, 1);
}

/* The first fraction after the start at which the move is nearest to an edge, and no further from
 * it than `distance`; or HULL_NEVER. */
HULL_COLD HULL_NOINLINE double line_grazes_edge(const hull_sweep *sweep,
                                                const hull_file_triangle *triangle, double distance)
{
    dvec3 move = sweep_move(sweep);
    double first = HULL_NEVER;
    for (int i = 0; i < 3; i++) {
        dvec3 corner = dvec_load(triangle->corners[i]), offset = dvec_sub(corner, sweep->start);
        dvec3 edge = dvec_sub(dvec_load(triangle->corners[(i + 1) % 3]), corner);
        /* The nearest point of the edge to the endless line, then that of the move to this point,
         * and that of the edge again in case the move ended first. */
        dvec3 across = dvec_cross(edge, move);
        double square = dvec_dot(across, across);
        double share =
            square > 0 ? clamp_fraction(dvec_dot(dvec_cross(move, offset), across) / square) : 0;
        double fraction =
            clamp_fraction(dvec_dot(dvec_along(offset, edge, share), move) / dvec_dot(move, move));
        dvec3 from_corner = dvec_sub(dvec_scale(move, fraction), offset);
        share = clamp_fraction(dvec_dot(from_corner, edge) / dvec_dot(edge, edge));
        if (fraction > 0 && dvec_length(dvec_along(from_corner, edge, -share)) <= distance)
            first = dmin(fraction, first);
    }
    return first;
}

bool hull_line_meets_triangle(const hull_sweep *sweep, const hull_file_triangle *triangle,
                              double touch, hull_contact *contact)
{
    double fraction = HULL_NEVER;
    if (line_passes_triangle(sweep, triangle, &fraction) == PASSES_CLEAR)
        return false;

    dvec3 corner = dvec_load(triangle->corners[0]), cross = hull_triangle_cross(triangle);
    dvec3 from = dvec_sub(sweep->start, corner), to = dvec_sub(sweep->end, corner);
    double length = dvec_length(cross), noise = HULL_DOUBLE_ROUNDING * dvec_reach(cross);
    /* Heights are on the start's side, and like the skin here, times `length`. */
    double side = copysign(1, dvec_dot(cross, from)), skin = sweep->skin * length;
    double start_height = side * dvec_dot(cross, from), end_height = side * dvec_dot(cross, to);
    if (dmin(start_height, end_height) >= skin)
        return false;
    double fall = start_height - end_height, per_unit = 1 / dmax(fabs(fall), HULL_NO_SPEED);

    /* A start on the plane is free to leave on either side, so an end on it must be blocked. */
    bool starts_off = start_height > noise * dvec_reach(from);
    bool pierces = fraction > 0 && fraction < HULL_NEVER &&
                   (fraction <= 1 || end_height <= noise * dvec_reach(to));
    if (!pierces)
        fraction = sweep->growth > 0 && fall > 0
                       ? line_grazes_edge(sweep, triangle, sweep->growth * sweep_step(sweep, touch))
                       : HULL_NEVER;
    if (!starts_off || fraction == HULL_NEVER)
        return contact_near_miss(contact, (skin + copysign(start_height, fall)) * per_unit);

    fraction = dmin(fraction, 1);
    contact_on_face(contact, fraction, fraction);
    contact->near_from = dmin((start_height - skin) * per_unit, fraction);
    contact->normal = dvec_round_normal(dvec_scale(cross, side / length));
    contact->surface = triangle->surface;
    contact->point = sweep_position(sweep, fraction);
    contact->has_point = true;
    if (!pierces) {
        contact->kind = HULL_CONTACT_EDGE;
        double height = side * (start_height - fall * fraction) / (length * length);
        contact->point = dvec_along(contact->point, cross, -height);
    }
    return true;
}
