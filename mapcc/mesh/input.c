#include "input.h"

static void get_triangle_corners(const mesh_input *input, uint32_t solid, dvec3 corners[3])
{
    bool is_reversed =
        input->source->triangle_attributes[triangle_of_solid(input, solid)].is_reversed;
    for (int i = 0; i < 3; i++)
        corners[i] =
            dvec_load(input->solids->solids[solid].triangle.corners[is_reversed ? 2 - i : i]);
}

polygon polygon_of(const mesh_input *input, face_ref own, arena *memory)
{
    if (own.face == HULL_NONE) {
        dvec3 *corners = arena_take(memory, 3 * sizeof *corners);
        get_triangle_corners(input, own.solid, corners);
        return (polygon){corners, 3};
    }
    const solid_set *solids = input->solids;
    const exact_face *face = &solids->exact_faces[own.face];
    const dvec3 *all = &solids->exact_corners[solids->exact_brushes[own.solid].first_corner];
    dvec3 *corners = arena_take(memory, face->index_count * sizeof *corners);
    for (uint32_t i = 0; i < face->index_count; i++)
        corners[i] = all[solids->exact_indices[face->first_index + i]];
    return (polygon){corners, face->index_count};
}

plane plane_of(const mesh_input *input, face_ref own)
{
    if (own.face != HULL_NONE)
        return input->solids->exact_faces[own.face].plane;
    dvec3 at[3];
    get_triangle_corners(input, own.solid, at);
    dvec3 normal = dvec_unit(dvec_cross(dvec_sub(at[1], at[0]), dvec_sub(at[2], at[0])));
    return (plane){normal, dvec_dot(normal, at[0])};
}
