#include "geometry.h"

#include "src/narrowphase/convex.h"

hull_vec3 tidy_point(dvec3 point)
{
    for (int axis = 0; axis < 3; axis++)
        point.at[axis] = floor(point.at[axis] * 1000 + 0.5) / 1000;
    return dvec_round(point);
}

plane box_side(hull_aabb box, uint32_t side)
{
    uint32_t axis = side % 3;
    if (side >= 3)
        return (plane){dvec_axis((int)axis, 1), dvec_from(box.maxs).at[axis]};
    return (plane){dvec_axis((int)axis, -1), -dvec_from(box.mins).at[axis]};
}

static void add_side(solid_shape *shape, plane side, dvec3 shift, uint32_t surface, bool is_bevel)
{
    side.distance += dvec_dot(side.normal, shift);
    solid_side added = {side, surface, is_bevel};
    arrput(shape->sides, added);
}

static void add_brush_sides(solid_shape *shape, const records *hull, uint32_t solid, bool bevels)
{
    dvec3 origin = dvec_load(hull->models[hull->solids[solid].model].origin);
    hull_convex brush;
    hull_convex_of_solid(&brush, hull->world, hull->solid_ids[solid], 0);
    for (uint32_t i = 0; i < brush.plane_end; i++) {
        hull_plane side = convex_plane(&brush, i);
        if (side.is_face != bevels && dvec_reach(side.normal) > 0)
            add_side(shape, (plane){side.normal, side.distance}, dvec_add(origin, side.origin),
                     side.surface, bevels);
    }
}

static void read_triangle(solid_shape *shape, const records *hull, const hull_file_solid *solid)
{
    dvec3 origin = dvec_load(hull->models[solid->model].origin);
    dvec3 *corners = arraddnptr(shape->corners, 3);
    for (int i = 0; i < 3; i++)
        corners[i] = dvec_add(dvec_load(solid->triangle.corners[i]), origin);
    dvec3 normal =
        dvec_unit(dvec_cross(dvec_sub(corners[1], corners[0]), dvec_sub(corners[2], corners[0])));
    add_side(shape, (plane){normal, 0}, corners[0], solid->triangle.surface, false);
    add_side(shape, (plane){dvec_scale(normal, -1), 0}, corners[0], solid->triangle.surface, false);
}

void shape_read_sides(solid_shape *shape, const records *hull, uint32_t solid)
{
    arrclear(shape->sides);
    arrclear(shape->faces);
    arrclear(shape->corners);
    arrclear(shape->indices);
    const hull_file_solid *record = &hull->solids[solid];
    if (record->kind == HULL_SOLID_TRIANGLE) {
        read_triangle(shape, hull, record);
    } else {
        add_brush_sides(shape, hull, solid, false);
        add_brush_sides(shape, hull, solid, true);
    }
}

static bool build_polytope(solid_shape *shape, bool with_bevels)
{
    arrclear(shape->scratch_planes);
    for (size_t i = 0; i < arrlenu(shape->sides); i++) {
        if (with_bevels || !shape->sides[i].is_bevel)
            arrput(shape->scratch_planes, shape->sides[i].plane);
    }
    return polytope_build(&shape->scratch, shape->scratch_planes,
                          (uint32_t)arrlenu(shape->scratch_planes)) == POLYTOPE_OK;
}

static void keep_polytope(solid_shape *shape)
{
    const polytope *built = &shape->scratch;
    arrclear(shape->corners);
    arrappend(shape->corners, built->corners);
    arrappend(shape->indices, built->indices);
    for (size_t i = 0; i < arrlenu(built->faces); i++) {
        const polytope_face *from = &built->faces[i];
        solid_face face = {from->plane, from->first_index, from->index_count};
        arrput(shape->faces, face);
    }
}

static void keep_triangle(solid_shape *shape)
{
    static const uint32_t indices[] = {0, 1, 2, 0, 2, 1};
    memcpy(arraddnptr(shape->indices, 6), indices, sizeof indices);
    for (uint32_t side = 0; side < 2; side++) {
        solid_face face = {side, 3 * side, 3};
        arrput(shape->faces, face);
    }
}

static bool polytope_fits(const polytope *built, hull_aabb bounds, double tolerance)
{
    return dvec_reach(dvec_sub(built->mins, dvec_from(bounds.mins))) <= tolerance &&
           dvec_reach(dvec_sub(built->maxs, dvec_from(bounds.maxs))) <= tolerance;
}

void shape_build(solid_shape *shape, const records *hull, uint32_t solid)
{
    shape_read_sides(shape, hull, solid);
    if (hull->solids[solid].kind == HULL_SOLID_TRIANGLE) {
        keep_triangle(shape);
        return;
    }
    /* Bevels would only shave slivers off, unless rounding has lengthened a sharp spike. */
    bool faces_suffice =
        build_polytope(shape, false) &&
        polytope_fits(&shape->scratch, solid_bounds(hull, solid), hull->info->tolerance);
    if (faces_suffice || build_polytope(shape, true))
        keep_polytope(shape);
}

static void add_triangle_bevels(solid_shape *shape, dvec3 direction)
{
    for (int sign = -1; sign <= 1 && dvec_reach(direction) > 0; sign += 2) {
        dvec3 normal = dvec_scale(dvec_unit(direction), sign);
        double reach = dvec_dot(normal, shape->corners[0]);
        for (int i = 1; i < 3; i++)
            reach = dmax(reach, dvec_dot(normal, shape->corners[i]));
        add_side(shape, (plane){normal, reach}, dvec(0, 0, 0), shape->sides[0].surface, true);
    }
}

void shape_build_grown(solid_shape *shape, const records *hull, uint32_t solid, hull_aabb box)
{
    shape_read_sides(shape, hull, solid);
    bool is_triangle = hull->solids[solid].kind == HULL_SOLID_TRIANGLE;
    for (int axis = 0; axis < 3 && is_triangle; axis++) {
        add_triangle_bevels(shape, dvec_axis(axis, 1));
        for (int i = 0; i < 3; i++) {
            dvec3 edge = dvec_sub(shape->corners[(i + 1) % 3], shape->corners[i]);
            add_triangle_bevels(shape, dvec_cross(edge, dvec_axis(axis, 1)));
        }
    }

    dvec3 mins = dvec_from(box.mins), maxs = dvec_from(box.maxs);
    for (size_t i = 0; i < arrlenu(shape->sides); i++) {
        plane *side = &shape->sides[i].plane;
        for (int axis = 0; axis < 3; axis++) {
            double part = side->normal.at[axis];
            side->distance -= part * (part > 0 ? mins.at[axis] : maxs.at[axis]);
        }
    }
    if (build_polytope(shape, true))
        keep_polytope(shape);
    else
        shape_build(shape, hull, solid);
}

void shape_free(solid_shape *shape)
{
    arrfree(shape->sides);
    arrfree(shape->faces);
    arrfree(shape->corners);
    arrfree(shape->indices);
    arrfree(shape->scratch_planes);
    polytope_free(&shape->scratch);
}
