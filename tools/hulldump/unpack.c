#include "unpack.h"

static hull_file_node node_of_pack(const records *hull, const hull_file_pack *pack)
{
    hull_file_node node = {0};
    for (uint32_t lane = 0; lane < pack->count; lane++) {
        dvec3 mins, maxs;
        hull_solid_bounds(&hull->solids[pack->numbers[lane]], &mins, &maxs);
        for (int axis = 0; axis < 3; axis++) {
            node.bounds[axis][0][lane] = (float)mins.at[axis];
            node.bounds[axis][1][lane] = (float)maxs.at[axis];
        }
        node.contents[lane] = pack->contents;
        node.children[lane] = HULL_CHILD_SOLID | pack->numbers[lane];
    }
    return node;
}

static void unpack_tree(records *hull, uint32_t index)
{
    const hull_world *world = hull->world;
    const hull_file_model *model = &HULL_RECORDS(world, hull_file_model, MODELS)[index];
    uint32_t first = (uint32_t)arrlenu(hull->nodes);
    arrsetlen(hull->nodes, first + model->node_count);
    for (uint32_t i = 0; i < model->node_count; i++) {
        hull_file_node node = HULL_RECORDS(world, hull_file_node, NODES)[model->first_node + i];
        for (uint32_t lane = 0; lane < HULL_NODE_WIDTH; lane++) {
            uint32_t *child = &node.children[lane], leaf = *child ^ HULL_CHILD_SOLID;
            if (node.contents[lane] == 0)
                continue;
            if (!(*child & HULL_CHILD_SOLID)) {
                *child += first - model->first_node;
            } else if (leaf & HULL_PACKED) {
                *child = (uint32_t)arrlenu(hull->nodes);
                arrput(hull->nodes, node_of_pack(hull, solid_pack(world, leaf)));
            } else {
                *child = HULL_CHILD_SOLID | solid_number(world, index, leaf);
            }
        }
        hull->nodes[first + i] = node;
    }
    hull->models[index] = *model;
    hull->models[index].first_node = first;
    hull->models[index].node_count = (uint32_t)arrlenu(hull->nodes) - first;
}

void unpack_solids(records *hull)
{
    hull->solids = heap_array(hull->solid_count, sizeof *hull->solids);
    hull->details = heap_array(hull->solid_count, sizeof *hull->details);
    for (uint32_t i = 0; i < hull->solid_count; i++)
        hull_read_solid(hull->world, i, &hull->solids[i], &hull->details[i]);
    hull->models = heap_array(hull->model_count, sizeof *hull->models);
    for (uint32_t i = 0; i < hull->model_count; i++)
        unpack_tree(hull, i);
}
