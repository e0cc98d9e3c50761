/* Turns a hull's solids into the corners and triangles that the peers take. This is the only
 * file here that knows how the runtime stores a solid. */
#include "mapcc/base/heap.h"
#include "peers.h"
#include "src/narrowphase/convex.h"

/* Stored planes lie a few float roundings outside their corners. */
#define ON_FACE 4e-3

typedef struct ring_corner {
    uint32_t index;
    double angle;
} ring_corner;

/* Adds a fan over those of the last solid's corners that lie on a plane. */
static void add_face(peer_geometry *geometry, dvec3 normal, double distance)
{
    peer_solid solid = arrlast(geometry->solids);
    ring_corner *ring = NULL;
    dvec3 centre = dvec(0, 0, 0);
    for (uint32_t i = solid.first_corner; i < solid.first_corner + solid.corner_count; i++) {
        if (distance - dvec_dot(normal, dvec_from(geometry->corners[i])) < ON_FACE) {
            arrput(ring, ((ring_corner){i, 0}));
            centre = dvec_add(centre, dvec_from(geometry->corners[i]));
        }
    }
    for (size_t i = 0; i < arrlenu(ring); i++) {
        double share = -1 / (double)arrlenu(ring);
        dvec3 across = dvec_along(dvec_from(geometry->corners[solid.first_corner]), centre, share);
        if (dvec_reach(dvec_cross(across, normal)) < ON_FACE)
            across = dvec(normal.z + 2, normal.x - 3, normal.y);
        dvec3 up = dvec_cross(normal, across), right = dvec_cross(up, normal);
        dvec3 spoke = dvec_along(dvec_from(geometry->corners[ring[i].index]), centre, share);
        ring_corner corner = {ring[i].index, atan2(dvec_dot(spoke, up), dvec_dot(spoke, right))};
        size_t at = i;
        for (; at > 0 && ring[at - 1].angle > corner.angle; at--)
            ring[at] = ring[at - 1];
        ring[at] = corner;
    }
    for (size_t i = 2; i < arrlenu(ring); i++) {
        arrput(geometry->indices, ring[0].index);
        arrput(geometry->indices, ring[i - 1].index);
        arrput(geometry->indices, ring[i].index);
    }
    arrfree(ring);
}

static void add_solid(peer_geometry *geometry, const hull_world *world, uint32_t index,
                      dvec3 origin)
{
    hull_file_solid record;
    hull_file_detail detail;
    hull_convex convex;
    hull_convex_of_solid(&convex, world, hull_read_solid(world, index, &record, &detail), 0);
    peer_solid solid = {(uint32_t)arrlenu(geometry->corners), convex.corner_count,
                        convex.kind == HULL_CONVEX_TRIANGLE};
    arrput(geometry->solids, solid);
    dvec3 base = dvec_add(origin, convex.origin);
    hull_vec3 *corners = arraddnptr(geometry->corners, convex.corner_count);
    for (uint32_t i = 0; i < convex.corner_count; i++)
        corners[i] = dvec_round(dvec_add(base, convex_corner(&convex, i)));
    if (solid.is_triangle) {
        geometry->has_triangle_solids = true;
        for (uint32_t i = 0; i < 3; i++)
            arrput(geometry->indices, solid.first_corner + i);
        return;
    }
    for (uint32_t i = 0; i < convex.face_end; i++) {
        hull_plane face = convex_plane(&convex, i);
        if (face.is_face)
            add_face(geometry, face.normal,
                     face.distance + dvec_dot(face.normal, dvec_add(origin, face.origin)));
    }
}

peer_geometry peer_geometry_of(const hull_world *world, uint32_t model_count, uint32_t contents)
{
    peer_geometry geometry = {0};
    hull_model model;
    for (uint32_t index = 0; index < model_count && hull_get_model(world, index, &model); index++) {
        for (uint32_t i = model.first_solid; i < model.first_solid + model.solid_count; i++) {
            hull_solid solid;
            hull_get_solid(world, i, &solid);
            if (solid.contents & contents)
                add_solid(&geometry, world, i, dvec_from(model.origin));
        }
    }
    geometry.corner_count = arrlenu(geometry.corners);
    geometry.triangle_count = arrlenu(geometry.indices) / 3;
    geometry.solid_count = arrlenu(geometry.solids);
    return geometry;
}

void peer_geometry_free(peer_geometry *geometry)
{
    arrfree(geometry->corners);
    arrfree(geometry->indices);
    arrfree(geometry->solids);
}
