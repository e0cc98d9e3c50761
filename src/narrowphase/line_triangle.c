/* A line against a triangle, which blocks from both sides. */
#include "clip.h"

/* A start nearer to the plane than this share of its distance from the triangle's corner is on the
 * plane: a few roundings of a double. */
#define ON_PLANE 0x1p-48

/* a * b - product, exactly, where product is a * b rounded (Dekker, 1971). */
static double product_error(double a, double b, double product)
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
static double depth_on_edge(dvec3 p, dvec3 q)
{
    double to_p = fabs(p.x) + fabs(p.y), to_q = fabs(q.x) + fabs(q.y);
    if (to_p == 0 || to_q == 0)
        return to_p == 0 ? p.z : q.z;
    return (p.z * to_q + q.z * to_p) / (to_p + to_q);
}

/* Woop, Benthin and Wald, "Watertight Ray/Triangle Intersection" (2013). The shear is scaled by the
 * move's main part in place of a division, which keeps it exact for points on a grid. */
static bool line_crosses_triangle(const dvec3 *start, dvec3 move,
                                  const hull_file_triangle *triangle, double *fraction)
{
    size_t z = (size_t)dvec_main_axis(move), x = (z + 1) % 3, y = (z + 2) % 3;
    double ahead = move.at[z], across = move.at[x], up = move.at[y];
    dvec3 sheared[3];
    HULL_UNROLL
    for (size_t i = 0; i < 3; i++) {
        const float *corner = triangle->corners[i];
        double depth = corner[z] - start->at[z];
        sheared[i] = dvec((corner[x] - start->at[x]) * ahead - depth * across,
                          (corner[y] - start->at[y]) * ahead - depth * up, depth);
    }
    double u = edge_weight(sheared[1], sheared[2]);
    double v = edge_weight(sheared[2], sheared[0]);
    double w = edge_weight(sheared[0], sheared[1]);
    if ((dmin(dmin(u, v), w) < 0) == (dmax(dmax(u, v), w) > 0))
        return false; /* Outside an edge or, with all three zero, in the plane. */

    double depth;
    if (HULL_UNLIKELY(u == 0 || v == 0 || w == 0))
        depth = depth_on_edge(sheared[u == 0 ? 1 : 0], sheared[u == 0 || v == 0 ? 2 : 1]);
    else
        depth = (u * sheared[0].z + v * sheared[1].z + w * sheared[2].z) / (u + v + w);
    *fraction = depth / ahead;
    return true;
}

bool hull_line_meets_triangle(const hull_cast *cast, const hull_file_solid *solid,
                              hull_contact *contact)
{
    const hull_file_triangle *triangle = &solid->triangle;
    dvec3 move = dvec_sub(cast->end.xyz, cast->start.xyz);
    double fraction;
    if (!line_crosses_triangle(&cast->start.xyz, move, triangle, &fraction))
        return false;

    if (fraction <= 0 || fraction > 1 + 0x1p-24)
        return false;
    dvec3 corner = dvec_load(triangle->corners[0]);
    dvec3 normal = dvec_cross(dvec_sub(dvec_load(triangle->corners[1]), corner),
                              dvec_sub(dvec_load(triangle->corners[2]), corner));
    dvec3 from = dvec_sub(cast->start.xyz, corner), to = dvec_sub(cast->end.xyz, corner);
    double start_gap = dvec_dot(normal, from), side = copysign(1, start_gap),
           noise = ON_PLANE * dvec_reach(normal);
    if (fabs(start_gap) <= noise * dvec_reach(from))
        return false;
    /* An end on the plane is blocked, since the next line would be free to leave either way. */
    if (fraction > 1 && side * dvec_dot(normal, to) > noise * dvec_reach(to))
        return false;

    contact->stop = contact->enter = dmin(fraction, 1);
    contact->rank = HULL_RANK_FACE;
    contact->normal = dvec_round(dvec_along(dvec(0, 0, 0), normal, side / dvec_length(normal)));
    contact->surface = triangle->surface;
    return true;
}

/* The height at which a line stops: more than rounding to floats can take away. */
static double stopping_height(const hull_cast *cast, const hull_file_solid *solid)
{
    return 0.625 * hull_touch_depth(cast, solid);
}

/* Takes a line back from its hit until it is `height` above the surface, or a quarter of the
 * tolerance along each axis. A grazing line is still lower then: *lift says by how much. */
static dvec3 retreat_line(const hull_world *world, const hull_cast *cast,
                          const hull_nearest *nearest, double height, dvec3 *lift)
{
    dvec3 move = dvec_sub(cast->end.xyz, cast->start.xyz),
          normal = dvec_from(nearest->contact.normal);
    double closing = fabs(dvec_dot(normal, move));
    double back =
        height / dmax(dmax(closing, dvec_reach(move) * (4 * height / world->tolerance)), DBL_MIN);
    *lift = dvec_scale(normal, back < nearest->stop ? height - back * closing : 0);
    return dvec_along(cast->start.xyz, move, dmax(nearest->stop - back, 0));
}

static bool is_near_edge(const hull_file_triangle *triangle, dvec3 point, double distance)
{
    bool is_near = false;
    for (int i = 0; i < 3; i++) {
        dvec3 from = dvec_load(triangle->corners[i]);
        dvec3 edge = dvec_sub(dvec_load(triangle->corners[(i + 1) % 3]), from);
        dvec3 area = dvec_cross(edge, dvec_sub(point, from));
        is_near |= dvec_dot(area, area) <= distance * distance * dvec_dot(edge, edge);
    }
    return is_near;
}

/* Whether nothing lies between a point of the line and a position as it will be rounded. */
static bool is_on_the_lines_side(const hull_world *world, const hull_cast *cast, dvec3 on_line,
                                 dvec3 position)
{
    hull_cast step = *cast;
    step.start.xyz = on_line;
    step.end.xyz = dvec_from(dvec_round(position));
    step.contents = hull_blocking_contents(cast->channel, cast->filter);
    step.wants_any = true;
    hull_nearest crossed;
    hull_nearest_reset(&crossed);
    world->kernels->search(world, &step, &crossed);
    return crossed.solid == HULL_NONE;
}

dvec3 hull_position_before_triangle(const hull_world *world, const hull_cast *cast,
                                    const hull_nearest *nearest)
{
    const hull_file_solid *solid = &HULL_RECORDS(world, hull_file_solid, SOLIDS)[nearest->solid];
    double height = stopping_height(cast, solid);
    dvec3 lift, on_line = retreat_line(world, cast, nearest, height, &lift);
    dvec3 first_choice = dvec_add(on_line, lift);
    if (nearest->stop == 0 || !is_near_edge(&solid->triangle, on_line, 2 * world->tolerance))
        return first_choice;

    /* In a crease, that could be behind the next triangle. Then try spots around it, further back.
     */
    dvec3 unused, further = retreat_line(world, cast, nearest, world->tolerance, &unused);
    for (int spot = -1; spot < 8; spot++) {
        dvec3 aside = dvec(spot & 1 ? -1 : 1, spot & 2 ? -1 : 1, spot & 4 ? -1 : 1);
        dvec3 position = spot < 0 ? first_choice : dvec_along(further, aside, height);
        /* A placed model's position is rounded in another frame, so it needs height to spare. */
        double lost =
            dvec_dot(dvec_from(nearest->contact.normal), dvec_sub(first_choice, position));
        if (cast->least_touch > 0 && lost > height / 2)
            continue;
        if (is_on_the_lines_side(world, cast, further, position))
            return position;
    }
    return first_choice;
}
