#include "open_air.h"

#include "base/heap.h"
#include "locate.h"

enum {
    SKY_RAYS = 64,
    MOST_WITNESSES = 64 /* Entities that look up, spread over those there are. */
};

/* Sky brushes are drawn to close a level in. */
static bool has_sky(const level *source)
{
    for (size_t i = 0; i < arrlenu(source->brushes); i++) {
        const level_brush *brush = &source->brushes[i];
        for (uint32_t f = 0; f < brush->face_count && brush->model == 0; f++)
            if (source->surfaces[source->faces[brush->first_face + f].surface].flags &
                HULL_SURFACE_SKY)
                return true;
    }
    return false;
}

/* Whether most of the upper hemisphere is clear. The rays lie on a Fibonacci spiral, which gives
 * each an equal share of it. */
static bool is_under_open_sky(const bsp_tree *tree, dvec3 position)
{
    const double golden_angle = 137.50776405003785;
    double reach = dvec_length(dvec_sub(tree->box.maxs, position)) +
                   dvec_length(dvec_sub(tree->box.mins, position));
    uint32_t clear = 0;
    for (uint32_t i = 0; i < SKY_RAYS; i++) {
        double up = (i + 0.5) / SKY_RAYS, across = sqrt(1 - up * up), sine, cosine;
        hull_sin_cos(i * golden_angle, &sine, &cosine);
        dvec3 end = dvec_along(position, dvec(across * cosine, across * sine, up), reach);
        clear += segment_is_open(tree, position, end, 0);
    }
    return clear > SKY_RAYS / 2;
}

/* How many of them, as a fraction, are under open sky. */
static double share_under_open_sky(const bsp_tree *tree, const occupant *occupants)
{
    size_t count = arrlenu(occupants), asked = count < MOST_WITNESSES ? count : MOST_WITNESSES;
    size_t open = 0;
    for (size_t i = 0; i < asked; i++)
        open += is_under_open_sky(tree, occupants[i * count / asked].position);
    return asked > 0 ? (double)open / (double)asked : 0;
}

bool is_open_air(const level *source, const bsp_tree *tree, const flood *spaces)
{
    if (spaces->has_sealed_spawn_point || has_sky(source))
        return false;
    occupant *spawn_points = NULL;
    for (size_t i = 0; i < arrlenu(spaces->escapees); i++)
        if (level_is_spawn_point(source, spaces->escapees[i].entity))
            arrput(spawn_points, spaces->escapees[i]);
    /* A player who starts outside the rooms that hold everything else has been misplaced. */
    bool is_open = 2 * arrlenu(spaces->escapees) > spaces->occupant_count &&
                   (share_under_open_sky(tree, spawn_points) > 0 ||
                    share_under_open_sky(tree, spaces->escapees) > 0.5);
    arrfree(spawn_points);
    return is_open;
}
