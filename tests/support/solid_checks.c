#include "solid_checks.h"

#include "src/base/vector.h"
#include "src/file/format.h"

#include <stdio.h>

enum {
    MOST_PLANES = 4096 + 3 * HULL_MOST_EDGES
};

static struct {
    hull_solid_plane planes[MOST_PLANES];
    hull_vec3 corners[HULL_MOST_CORNERS];
    hull_face faces[4096];
    uint32_t indices[2 * HULL_MOST_EDGES];
} shape;

static const char *check_face(const hull_face *face, double tolerance)
{
    const hull_solid_plane *side = &shape.planes[face->plane];
    if (face->index_count < 3 || side->is_bevel || side->surface != face->surface)
        return "a face has too few corners, or not its plane's surface";
    const uint32_t *ring = &shape.indices[face->first_index];
    dvec3 normal = dvec_from(side->normal), first = dvec_from(shape.corners[ring[0]]);
    double area = 0, length = 0;
    for (uint32_t i = 0; i < face->index_count; i++) {
        dvec3 from = dvec_from(shape.corners[ring[i]]);
        dvec3 to = dvec_from(shape.corners[ring[(i + 1) % face->index_count]]);
        if (fabs(dvec_dot(normal, from) - side->distance) > tolerance)
            return "a corner is off its face's plane";
        area += dvec_dot(normal, dvec_cross(dvec_sub(from, first), dvec_sub(to, first)));
        length += dvec_length(dvec_sub(to, from));
    }
    /* Rounding can turn over only a face that is thinner than a float's step. */
    return area < -length * tolerance / 8 ? "a face runs clockwise" : NULL;
}

static const char *check_solid(const hull_world *world, uint32_t solid, bool is_triangle)
{
    hull_get_planes(world, solid, shape.planes, MOST_PLANES);
    uint32_t corner_count = hull_get_corners(world, solid, shape.corners, HULL_MOST_CORNERS);
    hull_face_counts counts =
        hull_get_faces(world, solid, shape.faces, 4096, shape.indices, 2 * HULL_MOST_EDGES);
    uint32_t used = 0;
    for (uint32_t corner = 0; corner < corner_count; corner++) {
        double nearest = INFINITY;
        bool is_used = false;
        for (uint32_t i = 0; i < counts.indices; i++) {
            dvec3 other = dvec_from(shape.corners[shape.indices[i]]);
            nearest = dmin(nearest, dvec_reach(dvec_sub(other, dvec_from(shape.corners[corner]))));
            is_used |= shape.indices[i] == corner;
        }
        if (nearest > hull_get_info(world).tolerance)
            return "a corner is in no face";
        used += is_used;
    }
    if (!is_triangle && used + counts.faces != counts.indices / 2 + 2)
        return "its faces do not close it";
    const char *fault = NULL;
    for (uint32_t i = 0; i < counts.faces && !fault; i++)
        fault = check_face(&shape.faces[i], hull_get_info(world).tolerance);
    return fault;
}

const char *check_solid_faces(const hull_world *world)
{
    static char text[128];
    hull_solid solid;
    for (uint32_t i = 0; hull_get_solid(world, i, &solid); i++) {
        const char *fault = check_solid(world, i, solid.is_triangle);
        if (fault) {
            (void)snprintf(text, sizeof text, "solid %u, line %u: %s", i, solid.source_line, fault);
            return text;
        }
    }
    return NULL;
}
