#include "random_maps.h"

#include "asserts.h"
#include "probes.h"

#include <stdlib.h>

#define SPREAD 192.0
#define GRID_STEP 32.0

static dvec3 random_within(random_state *random, double reach)
{
    return random_point(random, dvec(-reach, -reach, -reach), dvec(reach, reach, reach));
}

static void list_box_corners(dvec3 low, dvec3 high, dvec3 corners[8])
{
    for (int i = 0; i < 8; i++)
        corners[i] = dvec(i & 1 ? high.x : low.x, i & 2 ? high.y : low.y, i & 4 ? high.z : low.z);
}

static void add_grid_brush(map_text *map, random_state *random, const char *texture)
{
    dvec3 low, high, corners[8];
    for (int axis = 0; axis < 3; axis++) {
        low.at[axis] = GRID_STEP * ((double)random_below(random, 6) - 3);
        high.at[axis] = low.at[axis] + GRID_STEP * (1 + random_below(random, 2));
    }
    list_box_corners(low, high, corners);
    /* Five or more of a box's corners always enclose some volume. */
    uint32_t count = 8;
    for (uint32_t dropped = random_below(random, 2) * random_below(random, 4); dropped; dropped--) {
        uint32_t victim = random_below(random, count);
        corners[victim] = corners[--count];
    }
    map_brush_from_points(map, corners, count, texture);
}

/* Writes the corners of a solid about the origin, and returns how many. */
static size_t list_corners(random_state *random, clutter_kind kind, dvec3 corners[12])
{
    dvec3 half = random_point(random, dvec(2, 2, 2), dvec(64, 64, 64));
    if (kind == CLUTTER_ROCKS) {
        size_t count = 5 + random_below(random, 8);
        for (size_t i = 0; i < count; i++)
            corners[i] = dvec_scale(random_direction(random), 16 + half.x);
        return count;
    }
    if (kind == CLUTTER_SPIKES) {
        corners[0] = dvec(half.x / 16, 0, 0);
        corners[1] = dvec(-1, half.y / 16, 0);
        corners[2] = dvec(-1, -half.y / 16, 0);
        corners[3] = dvec(0, 0, 8 * half.z);
        return 4;
    }
    if (kind == CLUTTER_SLIVERS)
        half = dvec(2 * half.x, 2 * half.y, 1.0 / (1 << random_below(random, 7)));
    list_box_corners(dvec_scale(half, -1), half, corners);
    return kind == CLUTTER_SLIVERS && random_below(random, 2) ? 6 : 8;
}

static void add_loose_brush(map_text *map, random_state *random, clutter_kind kind,
                            const char *texture)
{
    dvec3 corners[12];
    size_t count = list_corners(random, kind, corners);
    hull_quat turn = random_below(random, 3) ? random_rotation(random) : (hull_quat){0};
    placement place = placement_of(turn, random_within(random, SPREAD));
    convex_place(&(convex){.corners = corners, .corner_count = count}, &place);
    map_brush_from_points(map, corners, count, texture);
}

static void add_triangles(map_text *map, random_state *random, size_t count)
{
    dvec3 *corners = reference_resize(NULL, 3 * count, sizeof *corners);
    for (size_t i = 0; i < count; i++) {
        dvec3 *corner = &corners[3 * i];
        if (i > 0 && random_below(random, 2)) {
            corner[0] = corner[-3];
            corner[1] = corner[-1];
        } else {
            corner[0] = random_within(random, SPREAD);
            corner[1] = dvec_add(corner[0], random_within(random, 96));
        }
        corner[2] = dvec_add(corner[1], random_within(random, random_below(random, 5) ? 96 : 0.5));
        if (random_below(random, 4) == 0)
            corner[2].z = corner[1].z = corner[0].z;
    }
    map_mesh(map, corners, 3 * count, NULL, count);
    free(corners);
}

void map_clutter(map_text *map, random_state *random, clutter_kind kind, size_t count)
{
    if (kind == CLUTTER_TRIANGLES) {
        add_triangles(map, random, count);
        return;
    }
    for (size_t i = 0; i < count; i++) {
        static const char *const textures[] = {"rock", "wood", "moss", "tile",
                                               "rust", "sand", "clip", "*water"};
        const char *texture = textures[random_below(random, sizeof textures / sizeof *textures)];
        if (kind == CLUTTER_GRID)
            add_grid_brush(map, random, texture);
        else
            add_loose_brush(map, random, kind, texture);
    }
}

void map_rough_sheet(map_text *map, random_state *random, dvec3 corner, dvec3 along, dvec3 across,
                     uint32_t cells, double roughness)
{
    dvec3 normal = dvec_unit(dvec_cross(along, across));
    uint32_t side = cells + 1;
    size_t count = 0;
    dvec3 *points = malloc((size_t)side * side * sizeof *points);
    uint32_t *indices = malloc((size_t)cells * cells * 6 * sizeof *indices);
    require(points && indices, "out of memory");
    for (uint32_t i = 0; i < side * side; i++) {
        uint32_t column = i % side, row = i / side;
        dvec3 flat = dvec_along(dvec_along(corner, along, column), across, row);
        points[i] = dvec_along(flat, normal, random_between(random, -roughness, roughness));
        const uint32_t pair[6] = {i, i + 1, i + side + 1, i, i + side + 1, i + side};
        for (int k = 0; k < 6 && column < cells && row < cells; k++)
            indices[count++] = pair[k];
    }
    map_mesh(map, points, (size_t)side * side, indices, count / 3);
    free(points);
    free(indices);
}
