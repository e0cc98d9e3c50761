/* Lists the solids in a box, by a plain walk of a model's tree. */
#include "../file/solids.h"
#include "../hull_geometry.h"

typedef struct solid_lister {
    const hull_world *world;
    uint32_t model, contents;
    hull_aabb box;
    uint32_t *solids;
    uint32_t capacity, count;
} solid_lister;

static void list_solid(solid_lister *lister, uint32_t solid)
{
    if (lister->count < lister->capacity)
        lister->solids[lister->count] = solid_number(lister->world, lister->model, solid);
    lister->count++;
}

static void list_pack(solid_lister *lister, uint32_t first)
{
    for (uint32_t lane = 0; lane < solid_pack(lister->world, first)->count; lane++) {
        hull_file_triangle triangle;
        dvec3 mins, maxs;
        solid_read_triangle(lister->world, first + lane, &triangle);
        hull_triangle_bounds(&triangle, &mins, &maxs);
        if (aabbs_touch_unchecked(lister->box, (hull_aabb){dvec_round(mins), dvec_round(maxs)}))
            list_solid(lister, first + lane);
    }
}

/* The loader has limited the depth. */
static void list_under_node(solid_lister *lister, uint32_t index)
{
    const hull_file_node *node = &HULL_RECORDS(lister->world, hull_file_node, NODES)[index];
    const float(*bounds)[2][HULL_NODE_WIDTH] = node->bounds;
    hull_vec3 low = lister->box.mins, high = lister->box.maxs;
    uint32_t touched[HULL_NODE_WIDTH];
    for (uint32_t lane = 0; lane < HULL_NODE_WIDTH; lane++)
        touched[lane] = (uint32_t)((bounds[0][0][lane] <= high.x) & (bounds[0][1][lane] >= low.x) &
                                   (bounds[1][0][lane] <= high.y) & (bounds[1][1][lane] >= low.y) &
                                   (bounds[2][0][lane] <= high.z) & (bounds[2][1][lane] >= low.z) &
                                   ((node->contents[lane] & lister->contents) != 0));
    for (uint32_t lane = 0; lane < HULL_NODE_WIDTH; lane++) {
        uint32_t child = node->children[lane];
        if (!touched[lane])
            continue;
        if (!(child & HULL_CHILD_SOLID))
            list_under_node(lister, child);
        else if (child & HULL_PACKED)
            list_pack(lister, child ^ HULL_CHILD_SOLID);
        else
            list_solid(lister, child ^ HULL_CHILD_SOLID);
    }
}

uint32_t hull_list_solids(const hull_world *world, uint32_t model, hull_aabb box, uint32_t contents,
                          uint32_t *solids, uint32_t capacity)
{
    bool is_box = box.mins.x <= box.maxs.x && box.mins.y <= box.maxs.y && box.mins.z <= box.maxs.z;
    if (model >= HULL_COUNT(world, MODELS) || !is_box)
        return 0;
    solid_lister lister = {.world = world,
                           .model = model,
                           .contents = contents ? contents : HULL_MASK_ALL,
                           .box = box,
                           .capacity = capacity};
    lister.solids = solids;
    list_under_node(&lister, HULL_RECORDS(world, hull_file_model, MODELS)[model].first_node);
    return lister.count;
}
