/* Lines and boxes against a brush, one plane at a time: the cases too rare to vectorise. */
#include "clip.h"

enum {
    BRUSH_SIDES = 6
};

/* A line leaves a face only if it gains more than this for each unit of its length. Less could be
 * the rounding of the normal, and would let a line run along a seam. */
#define LEAST_DEPARTURE 2.5e-7

typedef struct brush_plane {
    dvec3 normal;
    double distance; /* From the brush's mins. */
    uint32_t surface;
    bool is_face;
} brush_plane;

static uint32_t brush_plane_count(uint32_t blocks)
{
    return BRUSH_SIDES + blocks * HULL_BLOCK_WIDTH;
}

/* The sides of the bounds, then the slanted planes. */
static brush_plane get_brush_plane(const hull_world *world, const hull_file_solid *solid,
                                   uint32_t index)
{
    const hull_file_brush *brush = &solid->brush;
    if (index < BRUSH_SIDES) {
        int axis = (int)(index % 3);
        double size = (double)brush->maxs[axis] - brush->mins[axis];
        return (brush_plane){hull_axis_normal(axis, index < 3 ? -1 : 1), index < 3 ? 0 : size,
                             brush->side_surfaces[index], (solid->face_sides >> index) & 1};
    }
    index -= BRUSH_SIDES;
    const hull_file_planes *block = &HULL_RECORDS(
        world, hull_file_planes, PLANES)[brush->first_block + index / HULL_BLOCK_WIDTH];
    uint32_t lane = index % HULL_BLOCK_WIDTH;
    return (brush_plane){
        dvec(block->normal[0][lane], block->normal[1][lane], block->normal[2][lane]),
        block->distance[lane], block->surfaces[lane], index < solid->face_count};
}

static double gap_to_plane(const brush_plane *plane, const hull_file_solid *solid, dvec3 point)
{
    return dvec_dot(plane->normal, dvec_sub(point, dvec_load(solid->brush.mins))) - plane->distance;
}

static void contact_on_plane(const brush_plane *plane, hull_contact *contact)
{
    contact->normal = dvec_round(plane->normal);
    contact->surface = plane->surface;
}

bool hull_line_starts_at_brush(const hull_world *world, const hull_cast *cast,
                               const hull_file_solid *solid, hull_contact *contact)
{
    uint32_t count = brush_plane_count(solid->brush.line_blocks);
    double touch = hull_touch_depth(cast, solid);
    brush_plane nearest = {.surface = HULL_NONE};
    double nearest_gap = -HULL_NEVER;
    for (uint32_t i = 0; i < count; i++) {
        brush_plane plane = get_brush_plane(world, solid, i);
        double gap = gap_to_plane(&plane, solid, cast->start.xyz);
        if (plane.is_face && gap > nearest_gap) {
            nearest_gap = gap;
            nearest = plane;
        }
    }
    if (nearest_gap < -touch) {
        hull_contact_inside(contact);
        return true;
    }

    dvec3 move = dvec_sub(cast->end.xyz, cast->start.xyz);
    for (uint32_t i = 0; i < count; i++) {
        brush_plane plane = get_brush_plane(world, solid, i);
        double least = i < BRUSH_SIDES ? 0 : LEAST_DEPARTURE * dvec_length(move);
        /* Where a brush is thinner than its touch depth, the far face is no way out. */
        bool is_far_face = dvec_dot(plane.normal, nearest.normal) < -0.5 &&
                           gap_to_plane(&plane, solid, cast->start.xyz) < nearest_gap;
        if (!is_far_face && gap_to_plane(&plane, solid, cast->start.xyz) >= -touch &&
            dvec_dot(plane.normal, move) > least)
            return false;
    }
    *contact = (hull_contact){.rank = HULL_RANK_FACE};
    contact_on_plane(&nearest, contact);
    return true;
}

void hull_name_entered_face(const hull_world *world, const hull_cast *cast,
                            const hull_file_solid *solid, hull_contact *contact)
{
    dvec3 move = dvec_sub(cast->end.xyz, cast->start.xyz);
    dvec3 entry = dvec_along(cast->start.xyz, move, contact->enter);
    double nearest_gap = -HULL_NEVER;
    for (uint32_t i = 0; i < brush_plane_count(solid->brush.line_blocks); i++) {
        brush_plane plane = get_brush_plane(world, solid, i);
        double gap = gap_to_plane(&plane, solid, entry);
        if (plane.is_face && gap > nearest_gap && dvec_dot(plane.normal, move) <= 0) {
            nearest_gap = gap;
            contact_on_plane(&plane, contact);
        }
    }
}

bool hull_clip_bounds(hull_clip *clip, const hull_cast *cast, dvec3 mins, dvec3 maxs,
                      const uint16_t side_surfaces[6])
{
    for (int axis = 0; axis < 3; axis++) {
        double low = mins.at[axis] - cast->maxs.at[axis];
        double high = maxs.at[axis] - cast->mins.at[axis];
        double start = cast->start.at[axis], end = cast->end.at[axis];
        if (!hull_clip_plane(clip, low - start, low - end, true, hull_axis_normal(axis, -1),
                             side_surfaces[axis]) ||
            !hull_clip_plane(clip, start - high, end - high, true, hull_axis_normal(axis, 1),
                             side_surfaces[3 + axis]))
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
                          brush->side_surfaces))
        return false;
    for (uint32_t i = BRUSH_SIDES; i < brush_plane_count(brush->sweep_blocks); i++) {
        brush_plane plane = get_brush_plane(world, solid, i);
        plane.distance -= hull_box_support(plane.normal, cast->mins.xyz, cast->maxs.xyz);
        if (!hull_clip_plane(&clip, gap_to_plane(&plane, solid, cast->start.xyz),
                             gap_to_plane(&plane, solid, cast->end.xyz), false, plane.normal,
                             plane.surface))
            return false;
    }
    return hull_clip_finish(&clip, contact);
}
