/* Conservative advancement: a moving shape against edges and corners, where there is a radius.
 *
 * The distance between the two cores is a convex function of the fraction. So Newton's method,
 * which moves the shape up to the plane that now parts them, closes in from the near side and
 * cannot overshoot. */
#include "triangle.h"

/* A graze converges slowest, halving its error with each step. */
#define ADVANCE_STEP_LIMIT 100

/* Every hit of a round shape on an edge or corner ranks alike, after those on faces. */
#define RANK_ROUND_EDGE 1.0

typedef struct advancement {
    const hull_sweep *sweep;
    const hull_convex *convex;
    dvec3 start, move; /* Of the shape's centre, from the convex's origin. */
    double radius;     /* Of both together. */
    /* The path is blocked only if the cores come nearer than this. A shape may sink in by a touch
     * depth, and still only touch. */
    double blocking_distance;
    /* A box and a core that lies along an axis make a larger box, which needs no GJK. */
    bool is_box;
    dvec3 low, high;

    double fraction;  /* How far it has come, */
    hull_gap gap;     /* and how the cores lie there. */
    bool has_nearest; /* A triangle's closed form gave the gap. Otherwise GJK did. */
    hull_nearest nearest;
    hull_simplex simplex;
    double clearance; /* A distance that the cores keep: so far or, after a miss, all the way. */
} advancement;

HULL_INLINE void measure_at(advancement *run, double fraction)
{
    run->fraction = fraction;
    dvec3 centre = dvec_along(run->start, run->move, fraction);
    if (!run->is_box) {
        const hull_proxy *shape = run->sweep->shape;
        run->has_nearest = run->convex->kind == HULL_CONVEX_TRIANGLE &&
                           hull_triangle_gap(shape, run->convex, centre, &run->gap, &run->nearest);
        if (!run->has_nearest)
            run->gap = hull_gjk_gap(shape, run->convex, centre, &run->simplex);
        return;
    }
    dvec3 offset = dvec_sub(centre, dvec_clamp(centre, run->low, run->high));
    double distance = dvec_length(offset);
    run->gap = (hull_gap){dvec_scale(offset, distance > 0 ? 1 / distance : 0), distance, distance};
}

HULL_INLINE void begin_advancement(advancement *run, const hull_sweep *sweep,
                                   const hull_convex *convex, double fraction)
{
    const hull_proxy *shape = sweep->shape;
    run->sweep = sweep;
    run->convex = convex;
    run->start = dvec_sub(dvec_add(sweep->start, shape->centre), convex->origin);
    run->move = sweep_move(sweep);
    run->radius = shape->radius + convex->radius;
    run->blocking_distance = run->radius - convex->touch + HULL_DEPTH_MARGIN;
    run->is_box = !convex->corners && shape->kind == HULL_PROXY_ALIGNED_ROUND;
    if (run->is_box) {
        dvec3 half = proxy_support(shape, dvec(1, 1, 1));
        run->low = dvec_scale(half, -1);
        run->high = dvec_add(dvec_sub(convex->maxs, convex->mins), half);
    }
    run->has_nearest = false;
    run->nearest.edge = 0;
    run->simplex.count = 0;
    run->clearance = HULL_NEVER;
    measure_at(run, fraction);
}

/* Whether the separating plane keeps the cores at least the blocking distance apart, from here to
 * the end of the move. */
HULL_INLINE bool is_kept_apart(advancement *run)
{
    double closing = -dvec_dot(run->gap.normal, run->move);
    double least = run->gap.clear - dmax(closing, 0) * (1 - run->fraction);
    if (closing > 0 && least < run->blocking_distance)
        return false;
    run->clearance = dmin(least, run->clearance);
    return true;
}

/* Goes on until the cores are `distance` apart. Returns false as soon as they are seen never to
 * come within the blocking distance. */
static bool advance_to(advancement *run, double distance)
{
    for (int step = 0; step < ADVANCE_STEP_LIMIT && run->gap.distance > 0; step++) {
        if (is_kept_apart(run))
            return false;
        if (run->gap.clear <= distance + HULL_ADVANCE_PRECISION)
            break;
        double closing = -dvec_dot(run->gap.normal, run->move);
        run->clearance = dmin(distance, run->clearance);
        measure_at(run, dmin(run->fraction + (run->gap.clear - distance) / closing, 1));
    }
    return true;
}

/* The point of the convex that is nearest to the shape now. */
static dvec3 nearest_point(advancement *run)
{
    if (run->has_nearest)
        return run->nearest.point;
    const hull_convex *convex = run->convex;
    dvec3 centre = dvec_along(run->start, run->move, run->fraction);
    if (run->is_box)
        return dvec_clamp(dvec_add(centre, convex->origin), convex->mins, convex->maxs);
    dvec3 core = hull_gjk_nearest_point(run->sweep->shape, convex, centre, &run->simplex);
    return dvec_along(dvec_add(core, convex->origin), run->gap.normal, convex->radius);
}

static hull_vec3 normal_now(const advancement *run)
{
    return dvec_round_normal(run->gap.distance > 0 ? run->gap.normal
                                                   : dvec_unit(dvec_scale(run->move, -1)));
}

/* ---- Shapes ---- */

/* Finds where the shape stops, where it touches and where it is at the blocking distance, a step
 * at a time. Returns false if it misses. */
static bool step_to_contact(advancement *run, hull_contact *contact)
{
    if (!advance_to(run, run->radius + run->sweep->skin))
        return false;
    double stop = run->fraction;
    contact->point = nearest_point(run);
    if (!advance_to(run, run->radius))
        return false;
    contact_on_face(contact, stop, run->fraction);
    return advance_to(run, run->blocking_distance);
}

/* The move, less any part that lies along the nearest edge or face. */
HULL_INLINE dvec3 move_across_feature(const advancement *run)
{
    dvec3 move = run->move, normal = run->gap.normal;
    if (run->is_box)
        return dvec(normal.x != 0 ? move.x : 0, normal.y != 0 ? move.y : 0,
                    normal.z != 0 ? move.z : 0);
    int freedoms = run->has_nearest ? run->nearest.freedoms : run->simplex.count - 1;
    if (freedoms != 1)
        return freedoms == 0 ? move : dvec_scale(normal, dvec_dot(normal, move));
    const hull_vertex *ends = run->simplex.vertices;
    dvec3 edge = run->has_nearest ? run->nearest.line : dvec_sub(ends[1].at, ends[0].at);
    return dvec_along(move, edge, -dvec_dot(edge, move) / dvec_dot(edge, edge));
}

HULL_INLINE bool closes_to(advancement *run, double fraction, double distance)
{
    measure_at(run, fraction);
    return fabs(run->gap.clear - distance) <= HULL_ADVANCE_PRECISION &&
           dvec_dot(run->gap.normal, run->move) < 0;
}

/* Finds the same three at once, if the feature that is nearest now stays so: the square of the
 * distance is then a quadratic. Otherwise it returns false, and leaves the run where it was. */
HULL_INLINE bool solve_for_contact(advancement *run, hull_contact *contact)
{
    const hull_gap before = run->gap;
    dvec3 across = move_across_feature(run);
    double from = run->fraction, speed = dvec_dot(across, across);
    double closing = -dvec_dot(before.normal, across) * before.distance;
    const double distances[3] = {run->radius + run->sweep->skin, run->radius,
                                 run->blocking_distance};
    double fractions[3];
    for (int i = 2; i >= 0; i--) {
        double excess =
            dmax((before.distance - distances[i]) * (before.distance + distances[i]), 0);
        double discriminant = closing * closing - speed * excess;
        if (!(discriminant > 0))
            return false;
        fractions[i] = from + excess / (closing + sqrt(discriminant));
    }
    if (fractions[2] >= 1)
        return false;
    if (fractions[0] == from || closes_to(run, fractions[0], distances[0])) {
        contact->point = nearest_point(run);
        if (closes_to(run, fractions[2], distances[2]))
            return contact_on_face(contact, fractions[0], fractions[1]);
    }
    run->fraction = from;
    run->gap = before;
    if (run->convex->kind == HULL_CONVEX_TRIANGLE)
        measure_at(run, from);
    return false;
}

/* The face that the shape is least deep in now, and its gap to that. */
static double find_nearest_face(const advancement *run, hull_plane *nearest)
{
    const hull_convex *convex = run->convex;
    dvec3 position = sweep_position(run->sweep, run->fraction);
    if (convex->kind == HULL_CONVEX_TRIANGLE && convex->face_end > HULL_SIDE_COUNT) {
        *nearest = convex_plane(convex, HULL_SIDE_COUNT);
        double height = plane_gap(nearest, dvec_add(position, run->sweep->shape->centre));
        nearest->normal = dvec_scale(nearest->normal, copysign(1, height));
        return fabs(height) - (proxy_extent(run->sweep->shape, nearest->normal) + run->radius);
    }
    /* On a box, that is the side which the normal leans to most. */
    int axis = dvec_main_axis(run->gap.normal);
    uint32_t side = (uint32_t)axis + (run->gap.normal.at[axis] > 0 ? 3 : 0);
    uint32_t end = run->is_box ? side + 1 : convex->face_end;
    double widest = -HULL_NEVER;
    *nearest = (hull_plane){.surface = convex->surface};
    for (uint32_t i = run->is_box ? side : 0; i < end; i++) {
        if (!convex_is_face(convex, i))
            continue;
        hull_plane face = convex_plane(convex, i);
        double gap = shape_gap(run->sweep->shape, position, convex, &face);
        if (gap > widest) {
            widest = gap;
            *nearest = face;
        }
    }
    return widest;
}

/* Cores that are apart leave by the line between their nearest points. */
static bool start_inside(const advancement *run, hull_contact *contact)
{
    if (run->gap.distance == 0)
        return contact_inside(contact);
    hull_penetration least = {run->gap.normal, run->radius - run->gap.clear};
    if (!run->is_box && !run->has_nearest) {
        hull_plane face;
        double depth = -find_nearest_face(run, &face);
        const hull_penetration by_face = {face.normal, depth};
        if (!penetration_beats_face(&least, &by_face, run->convex->touch))
            least = by_face;
    }
    return contact_penetrating(contact, least.axis, least.depth);
}

bool hull_round_meets_edges(const hull_sweep *sweep, const hull_convex *convex, double from,
                            bool starts_outside, double limit, hull_contact *contact)
{
    advancement run;
    begin_advancement(&run, sweep, convex, from);
    if (!starts_outside && run.gap.distance < run.radius - convex->touch)
        return start_inside(&run, contact);
    /* The plane between the cores may keep them more than a skin apart as far as the limit. */
    double closing = dmax(-dvec_dot(run.gap.normal, run.move), 0);
    if (run.gap.clear - closing * dmax(limit - from, 0) > run.radius + sweep->skin + convex->touch)
        return false;
    if ((run.gap.distance > 0 && is_kept_apart(&run)) ||
        (!solve_for_contact(&run, contact) && !step_to_contact(&run, contact)))
        return run.clearance < run.radius + convex->touch && contact_near_miss(contact, 1);
    contact->has_point = true;
    contact->normal = normal_now(&run);

    /* A face that is within rounding of being the surface met gives the normal, so that flush faces
     * agree. */
    hull_plane face;
    bool is_on_face = find_nearest_face(&run, &face) >= -HULL_FLUSH_DEPTH * convex->touch &&
                      dvec_dot(face.normal, run.move) < 0;
    contact->surface = face.surface;
    if (is_on_face)
        contact->normal = dvec_round_normal(face.normal);
    if (!is_on_face || dvec_dot(face.normal, run.gap.normal) < HULL_SAME_DIRECTION) {
        contact->kind = HULL_CONTACT_EDGE;
        contact->rank = RANK_ROUND_EDGE;
        contact->impact = run.fraction;
    }
    return true;
}

/* ---- Lines ---- */

/* Touching blocks a line, unless it starts on the surface and leads away. */
bool hull_line_meets_round(const hull_sweep *sweep, const hull_convex *round, hull_contact *contact)
{
    advancement run;
    begin_advancement(&run, sweep, round, 0);
    run.radius = dmax(run.radius, round->touch);
    run.blocking_distance = run.radius + HULL_ADVANCE_PRECISION;
    double start_gap = run.gap.distance - run.radius;
    if (start_gap < -round->touch)
        return contact_inside(contact);
    if (start_gap <= round->touch) {
        if (dvec_dot(run.gap.normal, run.move) > 0)
            return contact_near_miss(contact, 1);
    } else if (!advance_to(&run, run.radius)) {
        return run.clearance <= run.radius + sweep->skin && contact_near_miss(contact, 1);
    }
    contact_on_face(contact, run.fraction, run.fraction);
    contact->near_from -= sweep->skin / dmax(-dvec_dot(run.gap.normal, run.move), HULL_NO_SPEED);
    contact->point = nearest_point(&run);
    contact->has_point = contact->point_is_exact = true;
    contact->normal = normal_now(&run);
    contact->surface = HULL_NONE;
    return true;
}
