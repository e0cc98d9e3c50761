#include "bake.h"

#include "bake/grid.h"
#include "bake/names.h"
#include "bake/solids.h"
#include "bake/spawns.h"
#include "bake/tree.h"
#include "bake/writer.h"
#include "base/heap.h"
#include "bsp/bsp.h"
#include "level/read.h"
#include "mesh/mesh.h"
#include "voxels/voxels.h"

static hull_file_info describe(const level *source, const solid_set *set)
{
    hull_file_info info = {.tolerance = set->tolerance,
                           .brush_count = set->brush_count,
                           .patch_count = source->patch_count,
                           .mesh_count = source->mesh_count};
    for (int axis = 0; axis < 3; axis++) {
        info.brush_mins[axis] = (float)set->brush_mins.at[axis];
        info.brush_maxs[axis] = (float)set->brush_maxs.at[axis];
    }
    return info;
}

static bool add_space_sections(const level *source, solid_set *set, const mapcc_options *options,
                               diagnostics *messages, section_data **sections, baked_hull *baked)
{
    if (options->voxel_size > 0) {
        announce_stage(options, "filling voxels");
        if (!add_voxel_sections(set, options->voxel_size, options->threads, messages, sections))
            return false;
    }
    if (options->no_bsp)
        return true;
    announce_stage(options, "building the BSP");
    return add_bsp_sections(source, set, options, messages, sections, &baked->leaks);
}

bool bake_level(const level *source, const mapcc_options *options, diagnostics *messages,
                baked_hull *baked)
{
    *baked = (baked_hull){0};
    announce_stage(options, "measuring brushes");
    solid_set set;
    bool keep_exact = !options->no_bsp || options->voxel_size > 0 || options->mesh;
    if (!solids_build(source, keep_exact, options->threads, messages, &set))
        return false;
    set.outlives_bsp = options->mesh;
    baked->brush_count = set.brush_count;
    baked->triangle_count = (uint32_t)arrlenu(set.solids) - set.brush_count;

    announce_stage(options, "building trees");
    hull_file_info info = describe(source, &set);
    section_data *sections = NULL, *names = NULL;
    info.game = add_name_sections(source, &set, &names);
    leaf_set leaves = leaves_build(&set, options->threads);
    hull_file_node *nodes = trees_build(&set, &leaves, options->threads);
    add_section(&sections, HULL_SECTION_INFO, &info, 1, sizeof info);
    ADD_ARRAY(&sections, MODELS, set.models);
    ADD_ARRAY(&sections, NODES, nodes);
    ADD_ARRAY(&sections, SOLIDS, leaves.brushes);
    ADD_ARRAY(&sections, PACKS, leaves.packs);
    ADD_ARRAY(&sections, PLANES, set.blocks);
    add_grid_sections(&set, &leaves, &sections);
    ADD_ARRAY(&sections, DETAILS, leaves.details);
    ADD_ARRAY(&sections, PACKED, leaves.packed);
    ADD_ARRAY(&sections, CORNERS, set.corners);
    ADD_ARRAY(&sections, EDGES, set.edges);
    arrappend(sections, names);
    arrfree(names);
    if (!add_space_sections(source, &set, options, messages, &sections, baked))
        return false;
    info.seal = baked->leaks.seal;
    if (options->mesh) {
        announce_stage(options, "building the mesh");
        add_mesh_sections(source, &set, options->threads, &sections);
    }
    solids_free_exact(&set);

    announce_stage(options, "writing");
    baked->bytes = write_sections(sections, &baked->size);
    if (!baked->bytes)
        diagnose(messages, SEVERITY_ERROR, (source_place){0}, "the hull would be larger than 4 GB");
    arrfree(nodes);
    leaves_free(&leaves);
    solids_free(&set);
    check_spawn_points(source, baked->bytes, baked->size, messages);
    return baked->bytes != NULL;
}
