#include "subtract.h"

#include "base/heap.h"

#include <float.h>

/* Planes within about a degree of a face's may lie in it, over the part that they share. */
#define NEARLY_PARALLEL 0.9998

/* Of two coplanar faces, the one that comes later in this list is kept. */
typedef enum priority {
    PRIORITY_INVISIBLE,
    PRIORITY_INVISIBLE_OPAQUE, /* Such as caulk. */
    PRIORITY_SEE_THROUGH,
    PRIORITY_SKY,
    PRIORITY_OPAQUE,
    PRIORITY_DECAL /* A triangle in the plane of a face. */
} priority;

static priority priority_of(const mesh_input *input, face_ref own)
{
    if (own.face == HULL_NONE)
        return PRIORITY_DECAL;
    render_state state = render_state_of(input, own);
    if (!state.is_drawn)
        return state.is_opaque ? PRIORITY_INVISIBLE_OPAQUE : PRIORITY_INVISIBLE;
    if (state.flags & HULL_MESH_SKY)
        return PRIORITY_SKY;
    return state.is_opaque ? PRIORITY_OPAQUE : PRIORITY_SEE_THROUGH;
}

/* The priority, with a tie going to the later brush, as in qbsp. */
static uint64_t rank_of(const mesh_input *input, face_ref own)
{
    return (uint64_t)priority_of(input, own) << 32 | own.solid;
}

/* Whether `other` takes this face's place where they lie in one plane. Only an opaque face may
 * replace an opaque one, since the level's shell must stay closed, even where it is not drawn. */
static bool outranks(const subtraction *work, face_ref other)
{
    const mesh_input *input = work->input;
    render_state own = render_state_of(input, work->source), theirs = render_state_of(input, other);
    return rank_of(input, other) > rank_of(input, work->source) &&
           (theirs.is_opaque || (!own.is_opaque && theirs.is_drawn));
}

static bool is_nearly_parallel(const subtraction *work, const plane *side)
{
    return fabs(dvec_dot(side->normal, work->plane.normal)) > NEARLY_PARALLEL;
}

static bool are_both_opaque(const subtraction *work, face_ref other)
{
    return work->source.face != HULL_NONE && render_state_of(work->input, work->source).is_opaque &&
           render_state_of(work->input, other).is_opaque;
}

/* The side's equation less the face's. On the face it gives a point's distance from the side, and
 * it is zero along the line where the two planes cross. When the other brush is cut by this one it
 * gets the same equation but for the sign, so both are cut at one line, however slight their angle.
 */
static plane difference_from(const subtraction *work, const plane *side, bool faces_same_way)
{
    double sign = faces_same_way ? 1 : -1;
    return (plane){dvec_along(side->normal, work->plane.normal, -sign),
                   side->distance - sign * work->plane.distance};
}

/* The greatest distance between two nearly coplanar faces. It is taken over the overlap of their
 * solids' bounds, so that it does not depend on how either has been cut. */
static double widest_gap(const subtraction *work, const neighbour *other, const plane *difference)
{
    convex shared = {dvec_max(work->mins, other->mins), dvec_min(work->maxs, other->maxs), NULL, 0};
    span gap = convex_rough_span(&shared, difference);
    return dmax(-gap.low, gap.high);
}

/* Leaves `inside` as what is behind the plane, and adds the rest to work->outside, showing `shown`.
 * Returns whether any is behind. */
static bool cut_off(subtraction *work, polygon *inside, const plane *cut, face_ref shown)
{
    span reach = polygon_span(*inside, cut);
    bool is_any_behind = reach.low < -CONVEX_ON_PLANE;
    if (is_any_behind && reach.high <= CONVEX_ON_PLANE)
        return true;
    polygon halves[2] = {{NULL, 0}, *inside};
    if (is_any_behind)
        polygon_split(*inside, cut, work->memory, halves);
    arrput(work->outside, ((piece){halves[1], shown}));
    *inside = halves[0];
    return is_any_behind;
}

typedef enum cover {
    COVER_NONE,   /* The brush leaves the piece as it was. */
    COVER_SPLIT,  /* It hides nothing, but the cuts in work->outside are kept. */
    COVER_BEHIND, /* What is left is behind this side, and so may be inside the brush. */
    COVER_FLUSH   /* What is left lies in this side, and gives way to it. */
} cover;

/* Cuts a piece by a side of the other brush that is nearly parallel to it. Where the two are
 * coplanar, rank decides which is kept. Where they are only within a weld distance that is unsafe,
 * since nearness is not transitive: of three opaque faces, each could give way to the next and
 * leave a hole. There the outermost stays, and rank only picks whose texture it shows. */
static cover cut_by_parallel_side(subtraction *work, piece *part, const neighbour *other,
                                  uint32_t face)
{
    face_ref theirs = {other->solid, face};
    const mesh_input *input = work->input;
    const plane *side = &input->solids->exact_faces[theirs.face].plane;
    double slack = input->weld_distance;
    bool faces_same_way = dvec_dot(side->normal, work->plane.normal) > 0;
    plane crossing = difference_from(work, side, faces_same_way);
    double gap = faces_same_way ? widest_gap(work, other, &crossing) : INFINITY;
    if (gap <= (are_both_opaque(work, theirs) ? CONVEX_ON_PLANE : slack))
        return outranks(work, theirs) ? COVER_FLUSH : COVER_NONE;

    /* A crack ends where it is so narrow that its two walls will be welded. */
    crossing.distance += faces_same_way ? 0 : slack / 2;
    double scale = 1 / dmax(dvec_length(crossing.normal), DBL_EPSILON);
    crossing = (plane){dvec_scale(crossing.normal, scale), crossing.distance * scale};
    bool is_outranked = gap <= slack && rank_of(input, theirs) > rank_of(input, part->shown);
    polygon whole = part->shape;
    if (cut_off(work, &part->shape, &crossing, is_outranked ? theirs : part->shown))
        return COVER_BEHIND;
    /* Both walls of a crack must be kept or dropped together, so each becomes a fragment of its
     * own. */
    bool is_by_crack = gap > slack && polygon_span(whole, side).low < WIDEST_CRACK * slack;
    return is_outranked || is_by_crack ? COVER_SPLIT : COVER_NONE;
}

/* The planes that are nearly parallel come last, when what is left is the part that the faces
 * share. */
bool subtract_brush(subtraction *work, piece part, const neighbour *other)
{
    const exact_face *faces = work->input->solids->exact_faces;
    const exact_brush *brush = &work->input->solids->exact_brushes[other->solid];
    uint32_t end = brush->first_face + brush->face_count;
    arrclear(work->outside);
    for (uint32_t i = brush->first_face; i < end; i++)
        if (!is_nearly_parallel(work, &faces[i].plane) &&
            !cut_off(work, &part.shape, &faces[i].plane, part.shown))
            return false;
    bool is_hidden = other->hides_inside;
    for (uint32_t i = brush->first_face; i < end; i++) {
        if (!is_nearly_parallel(work, &faces[i].plane))
            continue;
        cover found = cut_by_parallel_side(work, &part, other, i);
        if (found == COVER_NONE || found == COVER_SPLIT)
            return found == COVER_SPLIT;
        is_hidden |= found == COVER_FLUSH;
    }
    return is_hidden;
}

bool split_at_resting_edge(subtraction *work, piece part, const neighbour *other)
{
    const solid_set *solids = work->input->solids;
    const exact_brush *brush = &solids->exact_brushes[other->solid];
    double slack = work->input->weld_distance;
    dvec3 first = dvec(0, 0, 0), along = first;
    uint32_t resting = 0;
    for (uint32_t i = 0; i < brush->corner_count; i++) {
        dvec3 corner = solids->exact_corners[brush->first_corner + i];
        double height = plane_distance(&work->plane, corner);
        if (height < -slack)
            return false;
        if (height <= slack && resting++ == 0)
            first = corner;
        else if (height <= slack)
            along = dvec_sub(corner, first);
    }
    if (resting != 2)
        return false;
    dvec3 across = dvec_unit(dvec_cross(along, work->plane.normal));
    plane cut = {across, dvec_dot(across, first)};
    span reach = polygon_span(part.shape, &cut);
    if (reach.low >= -slack || reach.high <= slack)
        return false;
    arrclear(work->outside);
    cut_off(work, &part.shape, &cut, part.shown);
    arrput(work->outside, part);
    return true;
}
