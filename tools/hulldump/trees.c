/* The AABB trees and the BSP, node by node. */
#include "hull_space.h"
#include "listings.h"

uint8_t *node_depths(const records *hull, uint32_t model)
{
    uint32_t first = hull->models[model].first_node, count = hull->models[model].node_count;
    uint8_t *depths = heap_zeros(count, 1);
    depths[0] = 1;
    for (uint32_t i = 0; i < count; i++) {
        const hull_file_node *node = &hull->nodes[first + i];
        for (uint32_t lane = 0; lane < HULL_NODE_WIDTH; lane++) {
            if (node->contents[lane] != 0 && !(node->children[lane] & HULL_CHILD_SOLID))
                depths[node->children[lane] - first] = (uint8_t)(depths[i] + 1);
        }
    }
    return depths;
}

static void print_children(output *out, const records *hull, const hull_file_node *node, int depth)
{
    for (uint32_t lane = 0; lane < HULL_NODE_WIDTH; lane++) {
        if (node->contents[lane] == 0)
            continue;
        bool is_solid = node->children[lane] & HULL_CHILD_SOLID;
        uint32_t index = node->children[lane] & ~HULL_CHILD_SOLID;
        output_format(out, "%*s%s %u  ", 2 * depth, "", is_solid ? "solid" : "node", index);
        print_bounds(out, lane_bounds(node, lane));
        output_text(out, "  ");
        output_bit_names(out, &hull->contents_names, node->contents[lane]);
        if (is_solid) {
            output_text(out, ", ");
            print_source(out, hull, index);
        }
        output_char(out, '\n');
        if (!is_solid)
            print_children(out, hull, &hull->nodes[index], depth + 1);
    }
}

void print_tree(output *out, const records *hull, uint32_t model)
{
    uint32_t root = hull->models[model].first_node;
    output_format(out, "node %u, the root of model %u\n", root, model);
    print_children(out, hull, &hull->nodes[root], 1);
}

static void json_node(json *writer, const records *hull, uint32_t index)
{
    const hull_file_node *node = &hull->nodes[index];
    json_begin_object(writer, NULL);
    json_count(writer, "node", index);
    json_begin_array(writer, "children");
    for (uint32_t lane = 0; lane < HULL_NODE_WIDTH; lane++) {
        if (node->contents[lane] == 0)
            continue;
        uint32_t child = node->children[lane];
        json_begin_object(writer, NULL);
        json_count(writer, child & HULL_CHILD_SOLID ? "solid" : "node", child & ~HULL_CHILD_SOLID);
        json_bounds(writer, "bounds", lane_bounds(node, lane));
        json_bit_names(writer, "contents", &hull->contents_names, node->contents[lane]);
        json_end_object(writer);
    }
    json_end_array(writer);
    json_end_object(writer);
}

void json_tree(json *writer, const records *hull, uint32_t model)
{
    json_begin_array(writer, "tree_nodes");
    for (uint32_t i = 0; i < hull->models[model].node_count; i++)
        json_node(writer, hull, hull->models[model].first_node + i);
    json_end_array(writer);
}

static const hull_file_bsp_plane *split_of(const records *hull, uint32_t node)
{
    return &hull->bsp_planes[hull->bsp_nodes[node].plane];
}

static void print_bsp_child(output *out, const records *hull, uint32_t child, const char *label,
                            int depth)
{
    output_format(out, "%*s%s", depth, "", label);
    if (child == HULL_BSP_SOLID) {
        output_text(out, "solid\n");
    } else if (child & HULL_BSP_LEAF) {
        output_format(out, "space %u\n", child & ~HULL_BSP_LEAF);
    } else {
        output_format(out, "node %u  normal (", child);
        output_vec3(out, dvec_round(dvec_load(split_of(hull, child)->normal)));
        output_text(out, ") distance ");
        output_float(out, split_of(hull, child)->distance);
        output_char(out, '\n');
        print_bsp_child(out, hull, hull->bsp_nodes[child].children[0], "back  ", depth + 1);
        print_bsp_child(out, hull, hull->bsp_nodes[child].children[1], "front ", depth + 1);
    }
}

void print_bsp(output *out, const records *hull)
{
    if (hull_space_count(hull->world) == 0) {
        output_text(out, "There is no BSP.\n");
        return;
    }
    hull_space space;
    for (uint32_t i = 0; hull_get_space(hull->world, i, &space); i++) {
        output_format(out, "space %u: %s, ", i, place_names[space.place]);
        print_bounds(out, space.bounds);
        output_format(out, ", point entities %u\n", space.entity_count);
    }
    print_bsp_child(out, hull, bsp_root(hull), "", 0);
}

static void json_bsp_child(json *writer, const char *key, uint32_t child)
{
    json_begin_object(writer, key);
    if (child == HULL_BSP_SOLID)
        json_bool(writer, "solid", true);
    else
        json_count(writer, child & HULL_BSP_LEAF ? "space" : "node", child & ~HULL_BSP_LEAF);
    json_end_object(writer);
}

void json_bsp(json *writer, const records *hull)
{
    json_begin_array(writer, "space_list");
    hull_space space;
    for (uint32_t i = 0; hull_get_space(hull->world, i, &space); i++) {
        json_begin_object(writer, NULL);
        json_string(writer, "place", place_names[space.place]);
        json_bounds(writer, "bounds", space.bounds);
        json_count(writer, "entities", space.entity_count);
        json_end_object(writer);
    }
    json_end_array(writer);

    json_begin_array(writer, "bsp_nodes");
    for (uint32_t i = 0; i < hull->bsp_node_count; i++) {
        json_begin_object(writer, NULL);
        json_vec3(writer, "normal", dvec_round(dvec_load(split_of(hull, i)->normal)));
        json_float(writer, "distance", split_of(hull, i)->distance);
        json_bsp_child(writer, "back", hull->bsp_nodes[i].children[0]);
        json_bsp_child(writer, "front", hull->bsp_nodes[i].children[1]);
        json_end_object(writer);
    }
    json_end_array(writer);
}
