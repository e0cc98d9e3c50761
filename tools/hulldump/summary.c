/* The summary: counts, bounds, the quality of the trees, and where the bytes go. */
#include "hull_space.h"
#include "hull_voxel.h"
#include "listings.h"

typedef struct tree_quality {
    uint32_t depth;
    double children_per_node;
    /* For a random line through the world's bounds that stops at nothing, by surface area. */
    double nodes_per_line, solids_per_line;
} tree_quality;

typedef struct bsp_quality {
    uint32_t depth, solid_cells, open_cells;
} bsp_quality;

static double half_area(hull_aabb box)
{
    dvec3 size = dvec_sub(dvec_from(box.maxs), dvec_from(box.mins));
    return size.x * size.y + size.y * size.z + size.z * size.x;
}

static tree_quality measure_tree(const records *hull)
{
    const hull_file_model *model = &hull->models[0];
    double whole = half_area(hull_stored_bounds(model->mins, model->maxs));
    uint8_t *depths = node_depths(hull, 0);
    tree_quality quality = {.nodes_per_line = 1};
    for (uint32_t i = 0; i < model->node_count; i++)
        quality.depth = depths[i] > quality.depth ? depths[i] : quality.depth;
    heap_free(depths);
    for (uint32_t i = 0; i < model->node_count * HULL_NODE_WIDTH; i++) {
        const hull_file_node *node = &hull->nodes[model->first_node + i / HULL_NODE_WIDTH];
        uint32_t lane = i % HULL_NODE_WIDTH;
        if (node->contents[lane] == 0)
            continue;
        quality.children_per_node += 1.0 / model->node_count;
        double chance = whole > 0 ? dmin(half_area(lane_bounds(node, lane)) / whole, 1) : 1;
        if (node->children[lane] & HULL_CHILD_SOLID)
            quality.solids_per_line += chance;
        else
            quality.nodes_per_line += chance;
    }
    return quality;
}

static void measure_bsp_from(const records *hull, uint32_t child, uint32_t depth,
                             bsp_quality *quality)
{
    if (child & HULL_BSP_LEAF) {
        quality->depth = depth > quality->depth ? depth : quality->depth;
        quality->solid_cells += child == HULL_BSP_SOLID;
        quality->open_cells += child != HULL_BSP_SOLID;
        return;
    }
    for (int side = 0; side < 2; side++)
        measure_bsp_from(hull, hull->bsp_nodes[child].children[side], depth + 1, quality);
}

static bsp_quality measure_bsp(const records *hull)
{
    bsp_quality quality = {0};
    measure_bsp_from(hull, bsp_root(hull), 0, &quality);
    return quality;
}

static uint32_t triangle_count(const records *hull)
{
    uint32_t count = 0;
    for (size_t i = 0; i < arrlenu(hull->kinds); i++)
        count += hull->kinds[i].triangle_count;
    return count;
}

static const hull_file_header *header_of(const records *hull)
{
    return hull->file.bytes;
}

static const hull_file_section *section_table(const records *hull)
{
    return (const hull_file_section *)(header_of(hull) + 1);
}

static const char *section_name(uint32_t id)
{
    static const char *const names[] = {
        [HULL_SECTION_INFO] = "info",
        [HULL_SECTION_STRINGS] = "strings",
        [HULL_SECTION_ENTITIES] = "entities",
        [HULL_SECTION_KEYS] = "keys",
        [HULL_SECTION_MODELS] = "models",
        [HULL_SECTION_NODES] = "nodes",
        [HULL_SECTION_SOLIDS] = "solids",
        [HULL_SECTION_DETAILS] = "details",
        [HULL_SECTION_PLANES] = "planes",
        [HULL_SECTION_CORNERS] = "corners",
        [HULL_SECTION_EDGES] = "edges",
        [HULL_SECTION_SURFACES] = "surfaces",
        [HULL_SECTION_PROFILES] = "profiles",
        [HULL_SECTION_CONTENT_NAMES] = "content_names",
        [HULL_SECTION_GRID] = "grid",
        [HULL_SECTION_GRID_CELLS] = "grid_cells",
        [HULL_SECTION_GRID_GROUPS] = "grid_groups",
        [HULL_SECTION_BSP_NODES] = "bsp_nodes",
        [HULL_SECTION_BSP_PLANES] = "bsp_planes",
        [HULL_SECTION_SPACES] = "spaces",
        [HULL_SECTION_LEAK] = "leak",
        [HULL_SECTION_LEAK_TRAIL] = "leak_trail",
        [HULL_SECTION_VOXEL_GRID] = "voxel_grid",
        [HULL_SECTION_VOXEL_BRICKS] = "voxel_bricks",
        [HULL_SECTION_VOXEL_MASKS] = "voxel_masks",
        [HULL_SECTION_PACKS] = "packs",
        [HULL_SECTION_PACKED] = "packed",
        [HULL_SECTION_MESH_GROUPS] = "mesh_groups",
        [HULL_SECTION_MESH_VERTICES] = "mesh_vertices",
        [HULL_SECTION_MESH_INDICES] = "mesh_indices",
        [HULL_SECTION_MESH_IMAGES] = "mesh_images",
    };
    return id < sizeof names / sizeof *names && names[id] ? names[id] : "unknown";
}

static uint64_t section_size(const hull_file_section *section)
{
    return (uint64_t)section->count * section->record_size;
}

static void print_seal(output *out, const records *hull)
{
    hull_leak leak;
    output_text(out, "  sealed     ");
    if (hull_get_leak(hull->world, &leak)) {
        output_text(out, "no: ");
        print_entity_title(out, hull, leak.entity);
        output_text(out, " gets out at ");
        output_vec3(out, leak.exit);
    } else if (hull->info->seal != HULL_SEAL_UNKNOWN) {
        output_text(out, hull->info->seal == HULL_SEAL_SEALED ? "yes" : "no");
    } else {
        output_text(out, hull_space_count(hull->world) > 0
                             ? "not known: no point entity stands in the open"
                             : "not known: there is no BSP");
    }
    output_char(out, '\n');
}

static void print_structures(output *out, const records *hull)
{
    tree_quality tree = measure_tree(hull);
    output_format(out, "  tree       nodes %u, depth %u, children a node %.1f of %u\n",
                  hull->models[0].node_count, tree.depth, tree.children_per_node, HULL_NODE_WIDTH);
    output_format(out,
                  "             a random line right through meets %.1f nodes and %.1f solids\n",
                  tree.nodes_per_line, tree.solids_per_line);
    if (hull_space_count(hull->world) > 0) {
        bsp_quality bsp = measure_bsp(hull);
        output_format(out,
                      "  BSP        nodes %u, depth %u, solid cells %u, open cells %u, spaces %u\n",
                      hull->bsp_node_count, bsp.depth, bsp.solid_cells, bsp.open_cells,
                      hull_space_count(hull->world));
    }
    const hull_mesh *mesh = &hull->file.mesh;
    if (mesh->is_baked)
        output_format(out, "  mesh       triangles %u, vertices %u, groups %u\n",
                      mesh->index_count / 3, mesh->vertex_count, mesh->group_count);
    hull_voxel_grid grid;
    if (hull_get_voxel_grid(hull->world, &grid)) {
        output_text(out, "  voxels     ");
        output_count(out, grid.filled_count);
        output_format(out, " filled, of size %g\n", (double)grid.cell_size);
    }
}

static void print_profiles(output *out, const records *hull)
{
    const hull_file_profile *profiles = hull->world->sections[HULL_SECTION_PROFILES];
    for (uint32_t i = 0; i < hull->world->counts[HULL_SECTION_PROFILES]; i++) {
        output_text(out, "  profile    ");
        output_escaped(out, hull->strings + profiles[i].name);
        output_text(out, ": blocked by ");
        output_bit_names(out, &hull->contents_names, profiles[i].blocks);
        output_text(out, ", overlaps ");
        output_bit_names(out, &hull->contents_names, profiles[i].overlaps);
        output_char(out, '\n');
    }
}

static void print_tables(output *out, const records *hull)
{
    output_text(out, "\n    brushes  triangles  contents\n");
    for (size_t i = 0; i < arrlenu(hull->kinds); i++) {
        const solid_kind *kind = &hull->kinds[i];
        output_format(out, "%11u%11u  ", kind->brush_count, kind->triangle_count);
        output_bit_names(out, &hull->contents_names, kind->contents);
        output_char(out, '\n');
    }
    output_text(out, "\n    records      bytes  section\n");
    for (uint32_t i = 0; i < header_of(hull)->section_count; i++) {
        const hull_file_section *section = &section_table(hull)[i];
        if (section->count > 0)
            output_format(out, "%11u%11llu  %s\n", section->count,
                          (unsigned long long)section_size(section), section_name(section->id));
    }
}

void print_summary(output *out, const records *hull)
{
    const hull_file_info *info = hull->info;
    output_escaped(out, hull->path);
    output_format(out, ": %u bytes, format %u\n  game       ", header_of(hull)->size,
                  header_of(hull)->version);
    output_escaped(out, hull->strings + info->game);
    output_format(out, "\n  brushes    %u\n  triangles  %u (patches %u, meshes %u)\n",
                  info->brush_count, triangle_count(hull), info->patch_count, info->mesh_count);
    output_format(out, "  models     %u\n  entities   %u\n  bounds     ", hull->model_count,
                  hull->entity_count);
    if (hull->solid_count > 0)
        print_bounds(out, level_bounds(hull));
    else
        output_text(out, "none");
    output_format(out, "\n  tolerance  %g\n", (double)info->tolerance);
    print_seal(out, hull);
    print_structures(out, hull);
    print_profiles(out, hull);
    print_tables(out, hull);
}

static void json_optional_bounds(json *writer, const char *key, bool exists, hull_aabb bounds)
{
    if (exists)
        json_bounds(writer, key, bounds);
    else
        json_null(writer, key);
}

void json_sealed(json *writer, const records *hull)
{
    if (hull->info->seal == HULL_SEAL_UNKNOWN)
        json_null(writer, "sealed");
    else
        json_bool(writer, "sealed", hull->info->seal == HULL_SEAL_SEALED);
}

static void json_contents_counts(json *writer, const records *hull)
{
    json_begin_object(writer, "contents");
    for (uint32_t bit = 0; bit < 32; bit++) {
        uint64_t count = 0;
        for (size_t i = 0; i < arrlenu(hull->kinds); i++) {
            if (hull->kinds[i].contents >> bit & 1)
                count += (uint64_t)hull->kinds[i].brush_count + hull->kinds[i].triangle_count;
        }
        if (count > 0) {
            json_key(writer, hull->contents_names.of[bit]);
            json_count(writer, NULL, count);
        }
    }
    json_end_object(writer);
}

static void json_tree_quality(json *writer, const records *hull)
{
    tree_quality tree = measure_tree(hull);
    json_begin_object(writer, "tree");
    json_count(writer, "nodes", hull->models[0].node_count);
    json_count(writer, "depth", tree.depth);
    json_double(writer, "children_per_node", tree.children_per_node);
    json_double(writer, "nodes_per_line", tree.nodes_per_line);
    json_double(writer, "solids_per_line", tree.solids_per_line);
    json_end_object(writer);
}

static void json_bsp_quality(json *writer, const records *hull)
{
    if (hull_space_count(hull->world) == 0) {
        json_null(writer, "bsp");
        return;
    }
    bsp_quality bsp = measure_bsp(hull);
    json_begin_object(writer, "bsp");
    json_count(writer, "nodes", hull->bsp_node_count);
    json_count(writer, "depth", bsp.depth);
    json_count(writer, "solid_cells", bsp.solid_cells);
    json_count(writer, "open_cells", bsp.open_cells);
    json_count(writer, "spaces", hull_space_count(hull->world));
    json_end_object(writer);
}

void json_leak_trail(json *writer, const char *key, const records *hull)
{
    hull_leak leak = {0};
    hull_get_leak(hull->world, &leak);
    json_begin_array(writer, key);
    for (uint32_t i = 0; i < leak.trail_count; i++)
        json_vec3(writer, NULL, leak.trail[i]);
    json_end_array(writer);
}

static void json_leak(json *writer, const records *hull)
{
    hull_leak leak;
    if (!hull_get_leak(hull->world, &leak)) {
        json_null(writer, "leak");
        return;
    }
    json_begin_object(writer, "leak");
    json_count(writer, "entity", leak.entity);
    json_string(writer, "classname", classname_of(hull, leak.entity));
    json_vec3(writer, "exit", leak.exit);
    json_leak_trail(writer, "trail", hull);
    json_end_object(writer);
}

static void json_voxels(json *writer, const records *hull)
{
    hull_voxel_grid grid;
    if (!hull_get_voxel_grid(hull->world, &grid)) {
        json_null(writer, "voxels");
        return;
    }
    json_begin_object(writer, "voxels");
    json_float(writer, "size", grid.cell_size);
    json_count(writer, "filled", grid.filled_count);
    json_end_object(writer);
}

static void json_mesh(json *writer, const hull_mesh *mesh)
{
    if (!mesh->is_baked) {
        json_null(writer, "mesh");
        return;
    }
    json_begin_object(writer, "mesh");
    json_count(writer, "triangles", mesh->index_count / 3);
    json_count(writer, "vertices", mesh->vertex_count);
    json_count(writer, "groups", mesh->group_count);
    json_end_object(writer);
}

static void json_profiles(json *writer, const records *hull)
{
    const hull_file_profile *profiles = hull->world->sections[HULL_SECTION_PROFILES];
    json_begin_array(writer, "profiles");
    for (uint32_t i = 0; i < hull->world->counts[HULL_SECTION_PROFILES]; i++) {
        json_begin_object(writer, NULL);
        json_string(writer, "name", hull->strings + profiles[i].name);
        json_bit_names(writer, "blocks", &hull->contents_names, profiles[i].blocks);
        json_bit_names(writer, "overlaps", &hull->contents_names, profiles[i].overlaps);
        json_end_object(writer);
    }
    json_end_array(writer);
}

static void json_sections(json *writer, const records *hull)
{
    json_begin_array(writer, "sections");
    for (uint32_t i = 0; i < header_of(hull)->section_count; i++) {
        const hull_file_section *section = &section_table(hull)[i];
        json_begin_object(writer, NULL);
        json_count(writer, "id", section->id);
        json_string(writer, "name", section_name(section->id));
        json_count(writer, "offset", section->offset);
        json_count(writer, "records", section->count);
        json_count(writer, "bytes", section_size(section));
        json_end_object(writer);
    }
    json_end_array(writer);
}

void json_summary(json *writer, const records *hull)
{
    const hull_file_info *info = hull->info;
    json_count(writer, "brushes", info->brush_count);
    json_count(writer, "patches", info->patch_count);
    json_optional_bounds(writer, "brush_bounds", info->brush_count > 0,
                         hull_stored_bounds(info->brush_mins, info->brush_maxs));
    json_sealed(writer, hull);
    json_count(writer, "models", hull->model_count);
    json_count(writer, "entities", hull->entity_count);
    json_count(writer, "meshes", info->mesh_count);
    json_count(writer, "triangles", triangle_count(hull));
    json_optional_bounds(writer, "bounds", hull->solid_count > 0, level_bounds(hull));
    json_string(writer, "game", hull->strings + info->game);
    json_float(writer, "tolerance", info->tolerance);
    json_count(writer, "format", header_of(hull)->version);
    json_count(writer, "bytes", header_of(hull)->size);
    json_contents_counts(writer, hull);
    json_tree_quality(writer, hull);
    json_bsp_quality(writer, hull);
    json_leak(writer, hull);
    json_voxels(writer, hull);
    json_mesh(writer, &hull->file.mesh);
    json_profiles(writer, hull);
    json_sections(writer, hull);
}
