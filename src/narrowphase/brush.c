/* Lines and boxes against a brush, one plane at a time: the cases too rare to vectorise. */
#include "brush_planes.h"
#include "clip.h"

/* A line leaves a face only if it gains more than this for each unit of its length. Less could be
 * the rounding of the normal, and would let a line run along a seam. */
#define LEAST_DEPARTURE 2.5e-7

/* Faces whose normals are this far apart (172 degrees) can be within a touch depth of each other
 * over a wide area. Leaving by the farther one is passing through. */
#define OPPOSITE_FACES (-0.99)

static void contact_on_plane(const hull_brush_plane *plane, hull_contact *contact)
{
    contact->normal = dvec_round(plane->normal);
    contact->surface = plane->surface;
}

/* How far a start is under a plane of the brush as it was drawn, beyond what the growth of a flush
 * neighbour covers. Corners are not grown, so they show where a slanted plane really was. */
static double depth_out_of_neighbours(const hull_world *world, const hull_file_solid *solid,
                                      const hull_brush_plane *plane, dvec3 start)
{
    const hull_file_detail *detail = &HULL_RECORDS(
        world, hull_file_detail, DETAILS)[solid - HULL_RECORDS(world, hull_file_solid, SOLIDS)];
    const hull_file_corner *corners =
        HULL_RECORDS(world, hull_file_corner, CORNERS) + detail->first_corner;
    dvec3 offset = dvec_sub(start, dvec_load(solid->brush.mins));
    double depth = 0;
    for (uint32_t i = 0; i < detail->corner_count; i++)
        depth = dmax(dvec_dot(plane->normal, dvec_sub(dvec_load(corners[i].offset), offset)) -
                         HULL_PLANE_GROWTH,
                     depth);
    return depth;
}

bool hull_line_starts_at_brush(const hull_world *world, const hull_cast *cast,
                               const hull_file_solid *solid, hull_contact *contact)
{
    uint32_t count = hull_brush_plane_count(solid->brush.line_blocks);
    double touch = hull_touch_depth(cast, solid);
    dvec3 move = dvec_sub(cast->end.xyz, cast->start.xyz);
    hull_brush_plane nearest = {.surface = HULL_NONE}, entered = nearest;
    double nearest_gap = -HULL_NEVER, sinking = 0;
    for (uint32_t i = 0; i < count; i++) {
        hull_brush_plane plane = hull_get_brush_plane(world, solid, i);
        double gap = hull_gap_to_plane(&plane, solid, cast->start.xyz);
        if (plane.is_face && gap >= -touch && -dvec_dot(plane.normal, move) > sinking) {
            sinking = -dvec_dot(plane.normal, move);
            entered = plane;
        }
        if (plane.is_face && gap > nearest_gap) {
            nearest_gap = gap;
            nearest = plane;
        }
    }
    if (nearest_gap < -touch) {
        hull_contact_inside(contact);
        return true;
    }

    for (uint32_t i = 0; i < count; i++) {
        hull_brush_plane plane = hull_get_brush_plane(world, solid, i);
        double gap = hull_gap_to_plane(&plane, solid, cast->start.xyz);
        double speed = dvec_dot(plane.normal, move);
        double least = i < HULL_BRUSH_SIDES ? 0 : LEAST_DEPARTURE * dvec_length(move);
        bool is_far_side =
            dvec_dot(plane.normal, nearest.normal) < OPPOSITE_FACES && gap < nearest_gap;
        if (gap < -touch || speed <= least || is_far_side)
            continue;
        /* By an edge, a line that leaves one face slowly may be going down a seam under the other.
         */
        double depth = i < HULL_BRUSH_SIDES
                           ? -gap
                           : depth_out_of_neighbours(world, solid, &plane, cast->start.xyz);
        if (depth * sinking <= speed * world->tolerance / 2)
            return false;
    }
    *contact = (hull_contact){.rank = HULL_RANK_FACE};
    contact_on_plane(sinking > 0 ? &entered : &nearest, contact);
    return true;
}

/* Whether a like solid covers a face just past the edge where a line enters it. */
static bool is_face_buried(const hull_world *world, const hull_cast *cast,
                           const hull_file_solid *solid, dvec3 entry, dvec3 normal)
{
    /* A scene's own box stands alone, in a world with no tree. */
    if (HULL_COUNT(world, NODES) == 0)
        return false;
    dvec3 move = dvec_sub(cast->end.xyz, cast->start.xyz);
    dvec3 along_face = dvec_unit(dvec_along(move, normal, -dvec_dot(move, normal)));
    hull_cast spot = {
        .contents = solid->contents, .model = cast->model, .is_line = true, .wants_any = true};
    spot.start.xyz = dvec_along(dvec_along(entry, along_face, 4 * world->tolerance), normal,
                                world->tolerance / 2);
    spot.end = spot.start;
    hull_nearest cover;
    hull_nearest_reset(&cover);
    world->kernels->search(world, &spot, &cover);
    return cover.solid != HULL_NONE;
}

void hull_name_entered_face(const hull_world *world, const hull_cast *cast,
                            const hull_file_solid *solid, hull_contact *contact)
{
    dvec3 move = dvec_sub(cast->end.xyz, cast->start.xyz);
    dvec3 entry = dvec_along(cast->start.xyz, move, contact->enter);
    double best = -world->tolerance;
    for (uint32_t i = 0; i < hull_brush_plane_count(solid->brush.line_blocks); i++) {
        hull_brush_plane plane = hull_get_brush_plane(world, solid, i);
        /* A face that the line runs along is not one that it enters by. */
        if (!plane.is_face || dvec_dot(plane.normal, move) >= -LEAST_DEPARTURE * dvec_length(move))
            continue;
        /* The nearest wins, but one that is touched and open comes before any other. */
        double merit = hull_gap_to_plane(&plane, solid, entry);
        if (merit >= -hull_touch_depth(cast, solid) &&
            !is_face_buried(world, cast, solid, entry, plane.normal))
            merit += world->tolerance;
        if (merit > best) {
            best = merit;
            contact_on_plane(&plane, contact);
        }
    }
}

static unsigned plane_flags(bool is_exact, bool is_face)
{
    return (is_exact ? HULL_PLANE_EXACT : 0u) | (is_face ? HULL_PLANE_FACE : 0u);
}

bool hull_clip_bounds(hull_clip *clip, const hull_cast *cast, dvec3 mins, dvec3 maxs,
                      uint32_t face_sides, const uint16_t side_surfaces[6])
{
    for (int axis = 0; axis < 3; axis++) {
        double low = mins.at[axis] - cast->maxs.at[axis];
        double high = maxs.at[axis] - cast->mins.at[axis];
        double start = cast->start.at[axis], end = cast->end.at[axis];
        if (!hull_clip_plane(clip, low - start, low - end,
                             plane_flags(true, face_sides >> axis & 1), hull_axis_normal(axis, -1),
                             side_surfaces[axis]) ||
            !hull_clip_plane(clip, start - high, end - high,
                             plane_flags(true, face_sides >> (3 + axis) & 1),
                             hull_axis_normal(axis, 1), side_surfaces[3 + axis]))
            return false;
    }
    return true;
}

bool hull_box_meets_brush(const hull_world *world, const hull_cast *cast,
                          const hull_file_solid *solid, hull_contact *contact)
{
    const hull_file_brush *brush = &solid->brush;
    hull_clip clip = hull_clip_begin(cast->skin, hull_touch_depth(cast, solid));
    if (!hull_clip_bounds(&clip, cast, dvec_load(brush->mins), dvec_load(brush->maxs),
                          solid->face_sides, brush->side_surfaces))
        return false;
    for (uint32_t i = HULL_BRUSH_SIDES; i < hull_brush_plane_count(brush->sweep_blocks); i++) {
        hull_brush_plane plane = hull_get_brush_plane(world, solid, i);
        plane.distance -= hull_box_support(plane.normal, cast->mins.xyz, cast->maxs.xyz);
        if (!hull_clip_plane(&clip, hull_gap_to_plane(&plane, solid, cast->start.xyz),
                             hull_gap_to_plane(&plane, solid, cast->end.xyz),
                             plane_flags(false, plane.is_face), plane.normal, plane.surface))
            return false;
    }
    return hull_clip_finish(&clip, contact);
}
