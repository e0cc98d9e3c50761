#include "mesh_checks.h"

#include "hull_space.h"
#include "tools/common/random.h"

#include <stdlib.h>
#include <string.h>

#define RAY_LENGTH 16384.0
/* How near the solid's hit the mesh must pass. */
#define RAY_SLACK 0.05

enum {
    RAYS_PER_WALK = 8
};

static void try_triangle(const hull_mesh *mesh, const uint32_t *indices, dvec3 start,
                         dvec3 direction, mesh_hit *hit)
{
    dvec3 at[3], normal = dvec(0, 0, 0);
    double weights[3], total = 0, u = 0, v = 0;
    for (int i = 0; i < 3; i++)
        at[i] = dvec_sub(dvec_from(mesh->vertices[indices[i]].position), start);
    for (int i = 0; i < 3; i++)
        total += weights[i] = dvec_dot(direction, dvec_cross(at[(i + 1) % 3], at[(i + 2) % 3]));
    if (total == 0 || weights[0] * total < 0 || weights[1] * total < 0 || weights[2] * total < 0)
        return;
    double distance = dvec_dot(at[0], dvec_cross(at[1], at[2])) / total;
    if (distance < 0 || distance >= hit->distance)
        return;
    for (int i = 0; i < 3; i++) {
        const hull_mesh_vertex *corner = &mesh->vertices[indices[i]];
        normal = dvec_along(normal, dvec_from(corner->normal), weights[i] / total);
        u += corner->u * weights[i] / total;
        v += corner->v * weights[i] / total;
    }
    hit->distance = distance;
    hit->face_normal = dvec_unit(dvec_cross(dvec_sub(at[1], at[0]), dvec_sub(at[2], at[0])));
    hit->vertex = (hull_mesh_vertex){dvec_round(dvec_along(start, direction, distance)),
                                     dvec_round(dvec_unit(normal)), (float)u, (float)v};
}

mesh_hit trace_mesh(const hull_mesh *mesh, uint32_t model, dvec3 start, dvec3 direction,
                    bool (*takes)(const hull_mesh_group *group))
{
    mesh_hit hit = {.distance = INFINITY, .group.texture = ""};
    hull_mesh_group group;
    for (uint32_t g = hull_first_mesh_group(mesh, model);
         hull_get_mesh_group(mesh, g, &group) && group.model == model; g++) {
        double before = hit.distance;
        for (uint32_t i = 0; i < group.index_count && (!takes || takes(&group)); i += 3)
            try_triangle(mesh, &mesh->indices[group.first_index + i], start, direction, &hit);
        hit.group = hit.distance < before ? group : hit.group;
    }
    return hit;
}

bool is_opaque_group(const hull_mesh_group *group)
{
    return (group->contents & (HULL_CONTENTS_SOLID | HULL_CONTENTS_SKY)) &&
           !(group->flags & (HULL_MESH_SEE_THROUGH | HULL_MESH_PROP));
}

typedef struct counted_edge {
    hull_vec3 ends[2];
    int direction;
} counted_edge;

static int compare_points(hull_vec3 a, hull_vec3 b)
{
    return a.x != b.x   ? (a.x > b.x) - (a.x < b.x)
           : a.y != b.y ? (a.y > b.y) - (a.y < b.y)
                        : (a.z > b.z) - (a.z < b.z);
}

static int compare_edges(const void *left, const void *right)
{
    const counted_edge *a = left, *b = right;
    int first = compare_points(a->ends[0], b->ends[0]);
    return first != 0 ? first : compare_points(a->ends[1], b->ends[1]);
}

uint32_t count_open_edges(const hull_mesh *mesh, dvec3 *example)
{
    counted_edge *edges = malloc((mesh->index_count + 1) * sizeof *edges);
    if (!edges)
        abort();
    size_t count = 0;
    hull_mesh_group group;
    for (uint32_t g = 0; hull_get_mesh_group(mesh, g, &group) && group.model == 0; g++) {
        const uint32_t *indices = &mesh->indices[group.first_index];
        for (uint32_t i = 0; i < group.index_count && is_opaque_group(&group); i++) {
            hull_vec3 a = mesh->vertices[indices[i]].position,
                      b = mesh->vertices[indices[i % 3 == 2 ? i - 2 : i + 1]].position;
            int direction = compare_points(a, b);
            edges[count++] =
                (counted_edge){{direction < 0 ? a : b, direction < 0 ? b : a}, direction};
        }
    }
    qsort(edges, count, sizeof *edges, compare_edges);
    uint32_t open = 0;
    for (size_t first = 0, end = 0; first < count; first = end) {
        int balance = 0;
        for (; end < count && compare_edges(&edges[first], &edges[end]) == 0; end++)
            balance += edges[end].direction;
        open += balance != 0;
        if (balance != 0)
            *example = dvec_scale(
                dvec_add(dvec_from(edges[first].ends[0]), dvec_from(edges[first].ends[1])), 0.5);
    }
    free(edges);
    return open;
}

static bool is_tool(const hull_hit *hit)
{
    return ((hit->surface_flags & HULL_SURFACE_NO_DRAW) &&
            !(hit->surface_flags & HULL_SURFACE_SKY)) ||
           strstr(hit->texture, "trigger");
}

static bool is_solid_group(const hull_mesh_group *group)
{
    return group->contents & (HULL_CONTENTS_SOLID | HULL_CONTENTS_SKY);
}

static void compare_ray(const hull_world *world, const hull_mesh *mesh, dvec3 start,
                        dvec3 direction, const hull_hit *hit, ray_tally *tally)
{
    dvec3 point = dvec_from(hit->point), normal = dvec_from(hit->normal);
    mesh_hit met = trace_mesh(mesh, 0, start, direction, is_solid_group);
    hull_solid solid;
    hull_get_solid(world, hit->solid, &solid);
    double gap = met.distance - dvec_length(dvec_sub(point, start));
    bool is_front = dvec_dot(met.face_normal, direction) < 0;
    bool agrees =
        fabs(gap * dvec_dot(normal, direction)) <= RAY_SLACK && (is_front || solid.is_triangle);
    tally->compared++;
    if (!agrees) {
        tally->wrong++;
        tally->example = point;
    }
}

static bool find_start(const hull_world *world, random_state *random, dvec3 *start)
{
    hull_vec3 origin;
    uint32_t entity = random_below(random, hull_get_info(world).entity_count);
    if (!hull_entity_vec3(world, entity, "origin", &origin))
        return false;
    *start = dvec_along(dvec_from(origin), random_direction(random), 1);
    hull_place place = hull_place_at(world, dvec_round(*start));
    return hull_is_sealed(world) ? place == HULL_PLACE_LEVEL : place != HULL_PLACE_SOLID;
}

ray_tally compare_rays(const hull_world *world, const hull_mesh *mesh, uint32_t count,
                       uint64_t seed)
{
    ray_tally tally = {0};
    random_state random = {seed};
    for (uint32_t tries = 0; tries < 4 * count && tally.compared < count; tries++) {
        dvec3 start;
        for (int step = find_start(world, &random, &start) ? 0 : RAYS_PER_WALK;
             step < RAYS_PER_WALK; step++) {
            dvec3 direction = random_direction(&random);
            start = dvec_from(dvec_round(start));
            hull_query ray = {dvec_round(start),
                              dvec_round(dvec_along(start, direction, RAY_LENGTH)),
                              .channel.blocks = HULL_MASK_SEAL};
            hull_hit hit;
            if (!hull_trace(world, &ray, &hit) || hit.started_inside)
                break;
            if ((hit.contents & (HULL_CONTENTS_SOLID | HULL_CONTENTS_SKY)) && !is_tool(&hit))
                compare_ray(world, mesh, start, dvec_unit(dvec_sub(dvec_from(ray.end), start)),
                            &hit, &tally);
            start = dvec_along(start, direction,
                               hit.fraction * RAY_LENGTH * random_between(&random, 0.2, 0.8));
        }
    }
    return tally;
}
