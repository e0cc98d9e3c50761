/* Where a stopped box meets the solid that stopped it. */
#include "clip.h"

typedef struct stopped_box {
    dvec3 mins, maxs;
    double margin; /* Grown by this, it reaches the solid. */
} stopped_box;

/* The middle of the part of the box that faces the solid, kept within the solid's bounds. */
static dvec3 facing_point(const stopped_box *box, dvec3 normal, dvec3 mins, dvec3 maxs)
{
    dvec3 point;
    for (int axis = 0; axis < 3; axis++) {
        double low = dmax(box->mins.at[axis], mins.at[axis]);
        double high = dmin(box->maxs.at[axis], maxs.at[axis]);
        double facing = normal.at[axis] > 0 ? low : normal.at[axis] < 0 ? high : (low + high) / 2;
        point.at[axis] = dmin(dmax(facing, mins.at[axis]), maxs.at[axis]);
    }
    return point;
}

/* Finds the middle of the part of an edge that is in the grown box. */
static bool edge_meets_box(const stopped_box *box, dvec3 from, dvec3 to, dvec3 *point)
{
    dvec3 along = dvec_sub(to, from);
    double enter = 0, exit = 1;
    for (int axis = 0; axis < 3; axis++) {
        double low = box->mins.at[axis] - box->margin - from.at[axis];
        double high = box->maxs.at[axis] + box->margin - from.at[axis];
        if (low > dmax(along.at[axis], 0) || high < dmin(along.at[axis], 0))
            return false;
        if (along.at[axis] != 0) {
            double first = low / along.at[axis], second = high / along.at[axis];
            enter = dmax(dmin(first, second), enter);
            exit = dmin(dmax(first, second), exit);
        }
    }
    if (enter > exit)
        return false;
    *point = dvec_along(from, along, (enter + exit) / 2);
    return true;
}

/* How far a point, measured from the brush's mins, is outside its slanted faces. */
static double gap_to_faces(const hull_world *world, const hull_file_brush *brush, dvec3 point,
                           dvec3 *normal)
{
    const hull_file_planes *blocks = HULL_RECORDS(world, hull_file_planes, PLANES);
    double widest = -HULL_NEVER;
    for (uint32_t i = 0; i < brush->line_blocks; i++) {
        const hull_file_planes *block = &blocks[brush->first_block + i];
        for (uint32_t lane = 0; lane < HULL_BLOCK_WIDTH; lane++) {
            dvec3 facing =
                dvec(block->normal[0][lane], block->normal[1][lane], block->normal[2][lane]);
            double gap = dvec_dot(facing, point) - block->distance[lane];
            if (gap > widest) {
                widest = gap;
                *normal = facing;
            }
        }
    }
    return widest;
}

static dvec3 point_on_brush(const hull_world *world, const hull_file_solid *solid, stopped_box box,
                            dvec3 normal)
{
    const hull_file_brush *brush = &solid->brush;
    dvec3 base = dvec_load(brush->mins);
    box.mins = dvec_sub(box.mins, base);
    box.maxs = dvec_sub(box.maxs, base);
    dvec3 point = facing_point(&box, normal, dvec(0, 0, 0), dvec_sub(dvec_load(brush->maxs), base));

    dvec3 outward = normal;
    double gap = gap_to_faces(world, brush, point, &outward);
    if (gap <= solid->touch)
        return dvec_add(base, point);
    point = dvec_along(point, outward, -gap);
    if (gap <= box.margin && gap_to_faces(world, brush, point, &outward) <= solid->touch)
        return dvec_add(base, point);

    /* The facing part of the box overhangs the face, so an edge runs past the box. */
    const hull_file_detail *detail = &HULL_RECORDS(
        world, hull_file_detail, DETAILS)[solid - HULL_RECORDS(world, hull_file_solid, SOLIDS)];
    const hull_file_corner *corners = HULL_RECORDS(world, hull_file_corner, CORNERS);
    for (uint32_t i = 0; i < detail->edge_count; i++) {
        hull_file_edge edge = HULL_RECORDS(world, hull_file_edge, EDGES)[detail->first_edge + i];
        if (edge_meets_box(&box, dvec_load(corners[detail->first_corner + edge.corners[0]].offset),
                           dvec_load(corners[detail->first_corner + edge.corners[1]].offset),
                           &point))
            break;
    }
    return dvec_add(base, point);
}

static dvec3 point_on_triangle(const hull_file_triangle *triangle, stopped_box box, dvec3 normal)
{
    dvec3 corners[3];
    for (int i = 0; i < 3; i++)
        corners[i] = dvec_load(triangle->corners[i]);
    dvec3 point = facing_point(&box, normal, dvec_min(dvec_min(corners[0], corners[1]), corners[2]),
                               dvec_max(dvec_max(corners[0], corners[1]), corners[2]));
    dvec3 facing =
        dvec_unit(dvec_cross(dvec_sub(corners[1], corners[0]), dvec_sub(corners[2], corners[0])));
    double gap = dvec_dot(facing, dvec_sub(point, corners[0]));
    point = dvec_along(point, facing, -gap);

    bool is_on_face = fabs(gap) <= box.margin;
    for (int i = 0; i < 3; i++) {
        dvec3 edge = dvec_sub(corners[(i + 1) % 3], corners[i]);
        is_on_face &= dvec_dot(dvec_cross(edge, dvec_sub(point, corners[i])), facing) >= 0;
    }
    for (int i = 0; i < 3 && !is_on_face; i++) {
        if (edge_meets_box(&box, corners[i], corners[(i + 1) % 3], &point))
            break;
    }
    return point;
}

dvec3 hull_box_contact_point(const hull_world *world, const hull_cast *cast,
                             const hull_file_solid *solid, dvec3 position, dvec3 normal)
{
    stopped_box box = {dvec_add(position, cast->mins.xyz), dvec_add(position, cast->maxs.xyz),
                       cast->skin + hull_touch_depth(cast, solid)};
    return solid->kind == HULL_SOLID_TRIANGLE ? point_on_triangle(&solid->triangle, box, normal)
                                              : point_on_brush(world, solid, box, normal);
}
