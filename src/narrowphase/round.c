/* A moving shape against a solid, where one of the two has a radius.
 *
 * Most are settled by the solid's planes, pushed out by the shape: one of them keeps the two apart,
 * or the shape lands within a face. For the rest, the distance between the cores is a convex
 * function of the fraction, so Newton's method closes in from the near side and cannot overshoot.
 */
#include "../query/shapes.h"
#include "faces.h"

/* How near to a wanted distance is near enough: far below any touch depth. */
#define ARRIVAL 1e-6
/* A graze converges slowest, halving its error with each step. */
#define APPROACH_STEP_LIMIT 100
/* Keeps rounding from passing an end that the next query would find inside. */
#define DEPTH_MARGIN 1e-9
/* A capsule whose ends are this near to level with a face lies flat on it. */
#define LEVEL_ARM 1e-6

typedef struct round_pair {
    const hull_piece *piece;
    const hull_body *body;
    const hull_file_solid *solid;
    dvec3 start, end, move; /* Of the body's centre, from the solid's base. */
    double radius, skin, touch;
    uint32_t exact_axes;
    bool may_round_inside;
} round_pair;

/* ---- Planes ---- */

/* What hull_clip gathers, but only a real face can give the normal. */
typedef struct round_clip {
    double enter, exit, stop;
    double deep;
    uint32_t face; /* The one crossed last, or HULL_NONE. */
    bool starts_outside;
} round_clip;

/* The rule of hull_clip_plane. Returns false if the plane keeps the two apart. */
HULL_INLINE bool clip_round_plane(round_pair *pair, round_clip *clip, double start_gap,
                                  double end_gap, bool is_exact, uint32_t face)
{
    double touch = pair->touch;
    if (start_gap < -touch) {
        if (end_gap >= 0)
            clip->exit = dmin(start_gap / (start_gap - end_gap), clip->exit);
        return true;
    }
    clip->starts_outside = true;
    pair->may_round_inside |= !is_exact && start_gap < touch;
    double level = dmin(is_exact ? start_gap : dmax(start_gap - touch, -touch), 0);
    if (end_gap >= level)
        return false;
    double per_unit = 1 / (start_gap - end_gap);
    clip->enter = dmax((start_gap - level) * per_unit, clip->enter);
    clip->stop = dmax((start_gap - pair->skin) * per_unit, clip->stop);
    double deep = (start_gap - level + touch) * per_unit;
    if (deep > clip->deep && face != HULL_NONE) {
        clip->deep = deep;
        clip->face = face;
    }
    return true;
}

HULL_INLINE bool clip_round_bounds(round_pair *pair, round_clip *clip)
{
    dvec3 mins, maxs, base = solid_base(pair->solid);
    hull_solid_bounds(pair->solid, &mins, &maxs);
    uint32_t faces = pair->solid->kind == HULL_SOLID_BRUSH ? pair->solid->face_sides : 0;
    dvec3 half = body_half_size(pair->body);
    for (uint32_t axis = 0; axis < 3; axis++) {
        double push = (half.at[axis] - pair->body->radius) + pair->radius;
        double low = (mins.at[axis] - base.at[axis]) - push;
        double high = (maxs.at[axis] - base.at[axis]) + push;
        double start = pair->start.at[axis], end = pair->end.at[axis];
        bool is_exact = (pair->exact_axes >> axis) & 1;
        if (!clip_round_plane(pair, clip, low - start, low - end, is_exact,
                              (faces >> axis) & 1 ? axis : HULL_NONE) ||
            !clip_round_plane(pair, clip, start - high, end - high, is_exact,
                              (faces >> (3 + axis)) & 1 ? 3 + axis : HULL_NONE))
            return false;
    }
    return true;
}

/* How far the whole shape, with its centre there, is outside a face. */
HULL_INLINE double gap_to_face(const round_pair *pair, const hull_face *face, dvec3 centre)
{
    return dvec_dot(face->normal, centre) -
           (face->distance + body_extent(pair->body, face->normal) + pair->radius);
}

HULL_INLINE bool clip_round_face(round_pair *pair, round_clip *clip, const hull_face *face,
                                 uint32_t index)
{
    return clip_round_plane(pair, clip, gap_to_face(pair, face, pair->start),
                            gap_to_face(pair, face, pair->end), false, index);
}

HULL_INLINE bool clip_round(round_pair *pair, round_clip *clip)
{
    const hull_file_solid *solid = pair->solid;
    if (!clip_round_bounds(pair, clip))
        return false;
    if (solid->kind == HULL_SOLID_BRUSH) {
        for (uint32_t i = 0; i < solid->face_count; i++) {
            hull_face face = slanted_face(pair->piece->world, &solid->brush, i);
            if (!clip_round_face(pair, clip, &face, HULL_SIDE_COUNT + i))
                return false;
        }
        return clip->enter < clip->exit;
    }
    hull_face face = solid_face(pair->piece->world, solid, 0);
    for (uint32_t i = 0; i < 2 && face.is_real; i++) {
        if (!clip_round_face(pair, clip, &face, i))
            return false;
        face.normal = dvec_scale(face.normal, -1);
        face.distance = -face.distance;
    }
    return clip->enter < clip->exit;
}

/* ---- Landing within a face ---- */

/* The part of the core that is nearest to a face, laid on its plane: `point`, plus from `low` to
 * `high` times `arm`. It is taken where the shape stops, and where it would touch. */
typedef struct footprint {
    dvec3 points[2], arm;
    double low[2], high[2];
} footprint;

/* Cuts the footprint to where its gaps, which grow by `slope` along the arm, are not positive. */
HULL_INLINE bool cut_footprint(footprint *print, double stop_gap, double enter_gap, double slope)
{
    if (slope == 0)
        return stop_gap <= 0 && enter_gap <= 0;
    const double limits[2] = {-stop_gap / slope, -enter_gap / slope};
    for (int i = 0; i < 2; i++) {
        print->high[i] = slope > 0 ? dmin(limits[i], print->high[i]) : print->high[i];
        print->low[i] = slope < 0 ? dmax(limits[i], print->low[i]) : print->low[i];
    }
    return print->low[0] <= print->high[0] && print->low[1] <= print->high[1];
}

HULL_INLINE bool cut_footprint_by_plane(footprint *print, dvec3 normal, double distance)
{
    return cut_footprint(print, dvec_dot(normal, print->points[0]) - distance,
                         dvec_dot(normal, print->points[1]) - distance,
                         dvec_dot(normal, print->arm));
}

HULL_INLINE bool footprint_is_on_brush(const round_pair *pair, uint32_t face, footprint *print)
{
    const hull_file_brush *brush = &pair->solid->brush;
    /* Planes are rounded outwards, which makes a sliver's faces much longer than they are. */
    double margin = pair->solid->face_count > 0 ? pair->touch : 0;
    for (uint32_t axis = 0; axis < 3; axis++) {
        if (face == axis || face == 3 + axis)
            continue;
        double size = (double)brush->maxs[axis] - brush->mins[axis], slope = print->arm.at[axis];
        double stop = print->points[0].at[axis], enter = print->points[1].at[axis];
        if (!cut_footprint(print, margin - stop, margin - enter, -slope) ||
            !cut_footprint(print, stop - (size - margin), enter - (size - margin), slope))
            return false;
    }
    for (uint32_t i = 0; i < pair->solid->face_count; i++) {
        hull_face other = slanted_face(pair->piece->world, brush, i);
        if (HULL_SIDE_COUNT + i != face &&
            !cut_footprint_by_plane(print, other.normal, other.distance - margin))
            return false;
    }
    return true;
}

static bool footprint_is_on_triangle(const hull_file_triangle *triangle, dvec3 front,
                                     footprint *print)
{
    for (int i = 0; i < 3; i++) {
        dvec3 from = dvec_load(triangle->corners[i]);
        dvec3 outward =
            dvec_cross(dvec_sub(dvec_load(triangle->corners[(i + 1) % 3]), from), front);
        if (!cut_footprint_by_plane(print, outward, dvec_dot(outward, from)))
            return false;
    }
    return true;
}

HULL_INLINE bool lands_within_face(const round_pair *pair, const round_clip *clip,
                                   hull_meeting *meeting)
{
    const hull_body *body = pair->body;
    hull_face face = solid_face(pair->piece->world, pair->solid, clip->face);
    footprint print = {.arm = dvec(0, 0, 0)};
    dvec3 lowest = pair->start;
    if (body->arm_count > 0) {
        double rise = dvec_dot(face.normal, body->arms[0]) * body->half[0];
        if (fabs(rise) <= LEVEL_ARM) {
            print.arm = body->arms[0];
            print.low[0] = print.low[1] = -body->half[0];
            print.high[0] = print.high[1] = body->half[0];
        } else {
            lowest = dvec_along(lowest, body->arms[0], -copysign(body->half[0], rise));
        }
    }
    const double fractions[2] = {dmin(clip->stop, 1), dmin(clip->enter, 1)};
    for (int i = 0; i < 2; i++) {
        dvec3 core = dvec_along(lowest, pair->move, fractions[i]);
        print.points[i] =
            dvec_along(core, face.normal, face.distance - dvec_dot(face.normal, core));
    }
    if (pair->solid->kind == HULL_SOLID_BRUSH
            ? !footprint_is_on_brush(pair, clip->face, &print)
            : !footprint_is_on_triangle(&pair->solid->triangle,
                                        dvec_scale(face.normal, clip->face ? -1 : 1), &print))
        return false;

    meeting->contact =
        (hull_contact){fractions[0], fractions[1], HULL_RANK_FACE,
                       dvec_round(dvec_add(face.normal, dvec(0, 0, 0))), face.surface};
    meeting->point =
        dvec_add(dvec_along(print.points[0], print.arm, (print.low[0] + print.high[0]) / 2),
                 solid_base(pair->solid));
    meeting->touched = fractions[1];
    meeting->has_point = true;
    return true;
}

/* ---- Edges and corners ---- */

typedef struct approach {
    round_pair *pair;
    hull_target target;
    hull_simplex simplex;
    dvec3 start; /* Of the body's centre, from the target's origin. */
    /* A box and a core that lies along an axis make a larger box, which needs no search. */
    bool is_box;
    dvec3 low, high;
    double floor; /* The distance between the cores that the path must pass to be blocked. */
    double fraction;
    hull_gap gap;
} approach;

HULL_INLINE void measure_gap(approach *run)
{
    dvec3 centre = dvec_along(run->start, run->pair->move, run->fraction);
    if (!run->is_box) {
        run->gap = hull_find_gap(run->pair->body, &run->target, centre, &run->simplex);
        return;
    }
    dvec3 offset = dvec_sub(centre, dvec_min(dvec_max(centre, run->low), run->high));
    double distance = dvec_length(offset);
    run->gap = (hull_gap){dvec_scale(offset, distance > 0 ? 1 / distance : 0), distance, distance};
}

static void begin_approach(approach *run, round_pair *pair, uint32_t solid, double fraction)
{
    const hull_body *body = pair->body;
    const hull_file_solid *record = pair->solid;
    run->pair = pair;
    run->fraction = fraction;
    run->floor = pair->radius - pair->touch + DEPTH_MARGIN;
    run->simplex.count = 0;
    run->is_box = record->kind == HULL_SOLID_BRUSH && record->face_count == 0 &&
                  (body->arm_count == 0 || is_along_an_axis(body->arms[0]));
    run->start = dvec_add(pair->start, solid_base(record));
    if (run->is_box) {
        dvec3 half = body_support(body, dvec(1, 1, 1));
        run->low = dvec_sub(dvec_load(record->brush.mins), half);
        run->high = dvec_add(dvec_load(record->brush.maxs), half);
    } else {
        hull_target_of_solid(pair->piece, solid, &run->target);
        run->start = dvec_sub(run->start, run->target.origin);
    }
    measure_gap(run);
}

/* Whether the plane between the cores keeps the path above the floor, from here to its end. */
HULL_INLINE bool is_kept_apart(const approach *run, double closing)
{
    double clear = run->gap.clear, clear_at_end = clear - closing * (1 - run->fraction);
    if (closing > 0 && clear_at_end < run->floor)
        return false;
    run->pair->may_round_inside |= dmin(clear, clear_at_end) < run->pair->radius + run->pair->touch;
    return true;
}

/* Goes on until the cores are `distance` apart. Returns false as soon as the path is seen not to
 * pass the floor. */
static bool approach_to(approach *run, double distance)
{
    for (int step = 0; step < APPROACH_STEP_LIMIT && run->gap.distance > 0; step++) {
        double closing = -dvec_dot(run->gap.normal, run->pair->move);
        if (is_kept_apart(run, closing))
            return false;
        if (run->gap.clear <= distance + ARRIVAL)
            break;
        run->fraction = dmin(run->fraction + (run->gap.clear - distance) / closing, 1);
        measure_gap(run);
    }
    return true;
}

/* The move, less any part that lies along the nearest edge or face. */
HULL_INLINE dvec3 move_across_feature(const approach *run)
{
    dvec3 move = run->pair->move, normal = run->gap.normal;
    if (run->is_box)
        return dvec(normal.x != 0 ? move.x : 0, normal.y != 0 ? move.y : 0,
                    normal.z != 0 ? move.z : 0);
    if (run->simplex.count != 2)
        return run->simplex.count == 1 ? move : dvec_scale(normal, dvec_dot(normal, move));
    dvec3 edge = dvec_sub(run->simplex.vertices[1].at, run->simplex.vertices[0].at);
    return dvec_along(move, edge, -dvec_dot(edge, move) / dvec_dot(edge, edge));
}

/* The point of the solid that is nearest to the shape now. */
static dvec3 approach_point(approach *run)
{
    dvec3 centre = dvec_along(run->start, run->pair->move, run->fraction);
    if (run->is_box) {
        const hull_file_brush *brush = &run->pair->solid->brush;
        return dvec_min(dvec_max(centre, dvec_load(brush->mins)), dvec_load(brush->maxs));
    }
    dvec3 core = hull_nearest_on_target(run->pair->body, &run->target, centre, &run->simplex);
    return dvec_along(dvec_add(core, run->target.origin), run->gap.normal, run->target.radius);
}

static void set_approach_normal(const approach *run, hull_contact *contact)
{
    dvec3 normal = run->gap.normal;
    if (run->gap.distance == 0)
        normal = dvec_unit(dvec_scale(run->pair->move, -1));
    contact->normal = dvec_round(dvec_add(normal, dvec(0, 0, 0)));
}

/* Names the face that the shape is least deep in. If that is within rounding of being the surface
 * met, it gives the normal too, so that flush faces agree. */
static void name_nearest_face(const approach *run, hull_contact *contact)
{
    const round_pair *pair = run->pair;
    dvec3 centre = dvec_along(pair->start, pair->move, run->fraction);
    hull_face nearest = {.surface = HULL_NONE};
    double widest = -HULL_NEVER;
    if (run->is_box) {
        /* The side that the shape is least deep in is the one that its normal leans to most. */
        int axis = dvec_main_axis(run->gap.normal);
        nearest = solid_face(pair->piece->world, pair->solid,
                             (uint32_t)axis + (run->gap.normal.at[axis] > 0 ? 3 : 0));
        widest = gap_to_face(pair, &nearest, centre);
    }
    for (uint32_t i = 0; i < solid_face_count(pair->solid) && !run->is_box; i++) {
        hull_face face = solid_face(pair->piece->world, pair->solid, i);
        double gap = face.is_real ? gap_to_face(pair, &face, centre) : -HULL_NEVER;
        if (gap > widest) {
            widest = gap;
            nearest = face;
        }
    }
    contact->surface =
        pair->solid->kind == HULL_SOLID_BRUSH ? nearest.surface : pair->solid->triangle.surface;
    if (widest >= -2 * pair->touch && dvec_dot(nearest.normal, pair->move) < 0) {
        contact->normal = dvec_round(dvec_add(nearest.normal, dvec(0, 0, 0)));
        if (dvec_dot(nearest.normal, run->gap.normal) >= HULL_SAME_DIRECTION)
            contact->rank = HULL_RANK_FACE;
    }
}

/* Finds the stop, the touch and the floor a step at a time. */
static bool step_to_floor(approach *run, hull_meeting *meeting)
{
    if (!approach_to(run, run->pair->radius + run->pair->skin))
        return false;
    meeting->contact.stop = run->fraction;
    meeting->point = approach_point(run);
    if (!approach_to(run, run->pair->radius))
        return false;
    meeting->contact.enter = run->fraction;
    return approach_to(run, run->floor);
}

HULL_INLINE bool measure_is(approach *run, double fraction, double distance)
{
    run->fraction = fraction;
    measure_gap(run);
    return fabs(run->gap.clear - distance) <= ARRIVAL &&
           dvec_dot(run->gap.normal, run->pair->move) < 0;
}

/* Finds all three at once, if the feature that is nearest now stays so: the square of the distance
 * is then a quadratic. Otherwise it returns false, and leaves the approach where it was. */
HULL_INLINE bool leap_to_floor(approach *run, hull_meeting *meeting)
{
    const round_pair *pair = run->pair;
    const hull_gap before = run->gap;
    dvec3 across = move_across_feature(run);
    double from = run->fraction, speed = dvec_dot(across, across);
    double closing = -dvec_dot(before.normal, across) * before.distance;
    const double distances[3] = {pair->radius + pair->skin, pair->radius, run->floor};
    double fractions[3];
    for (int i = 2; i >= 0; i--) {
        double excess =
            dmax((before.distance - distances[i]) * (before.distance + distances[i]), 0);
        double room = closing * closing - speed * excess;
        if (!(room > 0))
            return false;
        fractions[i] = from + excess / (closing + sqrt(room));
    }
    if (fractions[2] >= 1)
        return false;
    if (fractions[0] == from || measure_is(run, fractions[0], distances[0])) {
        meeting->point = approach_point(run);
        meeting->contact.stop = fractions[0];
        meeting->contact.enter = fractions[1];
        if (measure_is(run, fractions[2], distances[2]))
            return true;
    }
    run->fraction = from;
    run->gap = before;
    return false;
}

static bool shape_meets_edges(round_pair *pair, uint32_t solid, double stop, bool starts_outside,
                              hull_meeting *meeting)
{
    approach run;
    hull_contact *contact = &meeting->contact;
    begin_approach(&run, pair, solid, stop);
    meeting->touched = 0;
    meeting->has_point = false;
    if (!starts_outside && run.gap.distance < pair->radius - pair->touch) {
        hull_contact_inside(contact);
        return true;
    }
    if (run.gap.distance > 0 && is_kept_apart(&run, -dvec_dot(run.gap.normal, pair->move)))
        return false;
    if (!leap_to_floor(&run, meeting) && !step_to_floor(&run, meeting))
        return false;
    meeting->has_point = true;
    contact->rank = HULL_RANK_ROUND_EDGE;
    contact->surface = HULL_NONE;
    set_approach_normal(&run, contact);
    if (!pair->piece->is_round)
        name_nearest_face(&run, contact);
    meeting->touched = contact->rank == HULL_RANK_FACE ? contact->enter : run.fraction;
    return true;
}

/* Touching blocks a line, unless it starts on the surface and leads away. */
static bool line_meets_round(round_pair *pair, uint32_t solid, hull_contact *contact)
{
    approach run;
    pair->radius = dmax(pair->radius, pair->touch);
    begin_approach(&run, pair, solid, 0);
    double start_gap = run.gap.distance - pair->radius;
    if (start_gap < -pair->touch) {
        hull_contact_inside(contact);
        return true;
    }
    run.floor = pair->radius + ARRIVAL;
    if (start_gap <= pair->touch ? dvec_dot(run.gap.normal, pair->move) > 0
                                 : !approach_to(&run, pair->radius))
        return false;
    *contact = (hull_contact){run.fraction, run.fraction, HULL_RANK_FACE, .surface = HULL_NONE};
    set_approach_normal(&run, contact);
    return true;
}

/* ---- Putting it together ---- */

HULL_INLINE round_pair round_pair_of(const hull_piece *piece, const hull_cast *cast,
                                     const hull_body *body, dvec3 offset, uint32_t solid)
{
    const hull_file_solid *record = &HULL_RECORDS(piece->world, hull_file_solid, SOLIDS)[solid];
    dvec3 shift = dvec_sub(offset, solid_base(record));
    return (round_pair){.piece = piece,
                        .body = body,
                        .solid = record,
                        .start = dvec_add(cast->start.xyz, shift),
                        .end = dvec_add(cast->end.xyz, shift),
                        .move = dvec_sub(cast->end.xyz, cast->start.xyz),
                        .radius = body->radius + piece->radius,
                        .skin = cast->skin,
                        .touch = hull_touch_depth(cast, record),
                        .exact_axes = 7};
}

static bool round_pair_meets(round_pair *pair, uint32_t solid, hull_meeting *meeting,
                             bool *may_round_inside)
{
    round_clip clip = {.exit = HULL_NEVER, .deep = -1, .face = HULL_NONE};
    bool blocks =
        clip_round(pair, &clip) &&
        ((clip.deep >= clip.enter && lands_within_face(pair, &clip, meeting)) ||
         shape_meets_edges(pair, solid, dmin(clip.stop, 1), clip.starts_outside, meeting));
    *may_round_inside |= pair->may_round_inside;
    return blocks;
}

bool hull_round_meets_solid(const hull_probe *probe, const hull_body *body, uint32_t solid,
                            hull_meeting *meeting, bool *may_round_inside)
{
    round_pair pair = round_pair_of(probe->piece, &probe->cast, body, probe->offset, solid);
    pair.exact_axes = probe->exact_axes;
    if (!probe->cast.is_line)
        return round_pair_meets(&pair, solid, meeting, may_round_inside);
    meeting->touched = 0;
    meeting->has_point = false;
    return line_meets_round(&pair, solid, &meeting->contact);
}

/* Returns the offset of the body's centre. */
HULL_INLINE dvec3 set_upright_body(hull_body *body, const hull_cast *cast, double radius)
{
    dvec3 size = dvec_sub(cast->maxs.xyz, cast->mins.xyz);
    double longest = dmax(dmax(size.x, size.y), size.z);
    bool is_x = size.x == longest, is_y = !is_x && size.y == longest;
    body->arms[0] = dvec(is_x, is_y, !is_x && !is_y);
    body->half[0] = longest / 2 - radius;
    body->arm_count = body->half[0] > 0;
    body->radius = radius;
    return dvec_scale(dvec_add(cast->mins.xyz, cast->maxs.xyz), 0.5);
}

bool hull_upright_meets_edges(const hull_world *world, const hull_cast *cast, double radius,
                              uint32_t solid, double stop, bool starts_outside,
                              hull_meeting *meeting, bool *may_round_inside)
{
    hull_piece piece = {.world = world};
    hull_body body;
    dvec3 offset = set_upright_body(&body, cast, radius);
    round_pair pair = round_pair_of(&piece, cast, &body, offset, solid);
    bool blocks = shape_meets_edges(&pair, solid, stop, starts_outside, meeting);
    *may_round_inside |= pair.may_round_inside;
    return blocks;
}

bool hull_upright_meets_triangle(const hull_world *world, const hull_cast *cast, double radius,
                                 uint32_t solid, hull_meeting *meeting, bool *may_round_inside)
{
    hull_piece piece = {.world = world};
    hull_body body;
    dvec3 offset = set_upright_body(&body, cast, radius);
    round_pair pair = round_pair_of(&piece, cast, &body, offset, solid);
    return round_pair_meets(&pair, solid, meeting, may_round_inside);
}
