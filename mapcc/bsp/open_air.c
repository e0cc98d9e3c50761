#include "open_air.h"

#include "base/heap.h"
#include "hull_space.h"

enum {
    COLUMNS_PER_SIDE = 32,
    MOST_CROSSINGS = 32, /* Of one column. The highest are kept, and a roof is among those. */
    MOST_LAYERS = 256    /* Of solids' bounds over a spot, on average. */
};

/* Space under a roof is at least this high. Less is a gap between things that are stacked. */
#define LEAST_HEADROOM 16.0

/* An enclosed level has a roof over all but its walls, and even a small room's take only half. */
#define MOST_ROOFED_SHARE (1.0 / 3)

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

static double footprint(hull_aabb bounds)
{
    return ((double)bounds.maxs.x - bounds.mins.x) * ((double)bounds.maxs.y - bounds.mins.y);
}

/* A line tests each solid whose bounds it passes. Through a deep pile, that is nearly all of them
 * for every column, which would take far longer than the rest of the compile. */
static bool is_too_deep_to_probe(const hull_world *world, const hull_model *model)
{
    double covered = 0;
    for (uint32_t i = 0; i < model->solid_count; i++) {
        hull_solid solid;
        hull_get_solid(world, model->first_solid + i, &solid);
        covered += footprint(solid.bounds);
    }
    return covered > MOST_LAYERS * footprint(model->bounds);
}

static bool has_headroom(const hull_crossing *crossings, uint32_t count, double height)
{
    for (uint32_t i = 1; i < count; i++)
        if ((crossings[i].entry.fraction - crossings[i - 1].clear_fraction) * height >=
            LEAST_HEADROOM)
            return true;
    return false;
}

/* Drops lines through the world from above. Those that meet nothing do not count. */
static bool is_mostly_unroofed(const hull_world *world, hull_aabb bounds)
{
    dvec3 low = dvec_from(bounds.mins), size = dvec_sub(dvec_from(bounds.maxs), low);
    uint32_t grounded = 0, roofed = 0;
    for (int row = 0; row < COLUMNS_PER_SIDE; row++) {
        for (int column = 0; column < COLUMNS_PER_SIDE; column++) {
            dvec3 foot = dvec_add(low, dvec(size.x * (column + 0.5) / COLUMNS_PER_SIDE,
                                            size.y * (row + 0.5) / COLUMNS_PER_SIDE, -1));
            hull_query drop = {.start = dvec_round(dvec_add(foot, dvec(0, 0, size.z + 2))),
                               .end = dvec_round(foot),
                               .channel.blocks = HULL_MASK_SEAL};
            hull_crossing crossings[MOST_CROSSINGS];
            uint32_t count =
                hull_trace_multi(world, &drop, HULL_MULTI_WHOLE_PATH, crossings, MOST_CROSSINGS)
                    .count;
            grounded += count > 0;
            roofed += has_headroom(crossings, count, size.z + 2);
        }
    }
    return roofed <= MOST_ROOFED_SHARE * grounded;
}

bool is_open_air(const level *source, const hull_world *world, const flood *spaces)
{
    hull_model model;
    hull_get_model(world, 0, &model);
    return !spaces->has_sealed_spawn_point &&
           2 * arrlenu(spaces->escapees) > spaces->occupant_count && !has_sky(source) &&
           !is_too_deep_to_probe(world, &model) && is_mostly_unroofed(world, model.bounds);
}
