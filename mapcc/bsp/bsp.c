#include "bsp.h"

#include "base/heap.h"
#include "emit.h"
#include "open_air.h"
#include "trail.h"

/* Between the map's bounds and the tree's box, where a trail ends. In tolerances: 32 units. */
#define BOX_MARGIN 2048.0

static convex box_around(const solid_set *solids)
{
    convex box = {.mins = dvec(INFINITY, INFINITY, INFINITY)};
    box.maxs = dvec_scale(box.mins, -1);
    for (size_t i = 0; i < arrlenu(solids->models); i++) {
        const hull_file_model *model = &solids->models[i];
        if (model->solid_count == 0)
            continue;
        box.mins = dvec_min(box.mins, dvec_add(dvec_load(model->origin), dvec_load(model->mins)));
        box.maxs = dvec_max(box.maxs, dvec_add(dvec_load(model->origin), dvec_load(model->maxs)));
    }
    double margin = BOX_MARGIN * solids->tolerance;
    bool is_empty = box.mins.x > box.maxs.x;
    for (int axis = 0; axis < 3; axis++) {
        box.mins.at[axis] = (is_empty ? 0 : floor(box.mins.at[axis])) - margin;
        box.maxs.at[axis] = (is_empty ? 0 : ceil(box.maxs.at[axis])) + margin;
    }
    return box;
}

static void store_point(dvec3 point, float stored[3])
{
    for (int axis = 0; axis < 3; axis++)
        stored[axis] = (float)point.at[axis];
}

static void add_leak_sections(const leak *found, section_data **sections)
{
    hull_file_leak *record = heap_array(1, sizeof *record);
    record->entity = found->entity;
    store_point(found->exit, record->exit);
    size_t count = arrlenu(found->trail);
    hull_file_trail_point *points = heap_array(count, sizeof *points);
    for (size_t i = 0; i < count; i++)
        store_point(found->trail[i], points[i].position);
    add_section(sections, HULL_SECTION_LEAK, record, 1, sizeof *record);
    add_section(sections, HULL_SECTION_LEAK_TRAIL, points, count, sizeof *points);
}

static void report_leak(const level *source, const leak *found, severity concern,
                        diagnostics *messages)
{
    const level_entity *entity = &source->entities[found->entity];
    const char *classname = level_value(source, found->entity, "classname");
    const char *name = classname[0] != '\0' ? classname : "an entity";
    if (dvec_reach(dvec_sub(found->exit, found->trail[0])) == 0) {
        diagnose(messages, concern, entity->place,
                 "leak: %s at (%g %g %g) is in the open, outside any room", name, entity->origin.x,
                 entity->origin.y, entity->origin.z);
        return;
    }
    /* Adding zero makes a negative zero positive. */
    diagnose(messages, concern, entity->place,
             "leak: %s at (%g %g %g) gets outside near (%.0f %.0f %.0f)", name, entity->origin.x,
             entity->origin.y, entity->origin.z, round(found->exit.x) + 0.0,
             round(found->exit.y) + 0.0, round(found->exit.z) + 0.0);
}

static void add_tree_sections(const bsp_tree *tree, const flood *spaces, section_data **sections)
{
    emitted_tree emitted = emit_tree(tree, spaces->space_of_cell);
    ADD_ARRAY(sections, BSP_NODES, emitted.nodes);
    add_section(sections, HULL_SECTION_BSP_PLANES, emitted.planes, emitted.plane_count,
                sizeof *emitted.planes);
    ADD_ARRAY(sections, SPACES, spaces->spaces);
}

bool add_bsp_sections(const level *source, solid_set *solids, const mapcc_options *options,
                      diagnostics *messages, section_data **sections, leak_report *leaks)
{
    severity concern = options->leak_is_error ? SEVERITY_ERROR : SEVERITY_WARNING;
    bsp_tree tree = {.box = box_around(solids), .tolerance = solids->tolerance};
    portal_batch *portals = NULL;
    if (!partition_world(solids, options->threads, &tree) ||
        !find_portals(&tree, options->threads, &portals)) {
        free_portals(portals);
        arrfree(tree.nodes);
        diagnose(messages, concern, (source_place){0},
                 "the world's brushes cross in too many ways for a BSP, so leaks cannot be sought; "
                 "traces do not need one, and --no-bsp skips the attempt");
        return !options->leak_is_error;
    }
    flood spaces = flood_spaces(source, &tree, portals);
    leaks->seal = spaces.occupant_count > 0 ? HULL_SEAL_SEALED : HULL_SEAL_UNKNOWN;
    if (spaces.escapees) {
        size_t size = 0;
        uint8_t *bytes = write_sections(*sections, &size);
        hull_world world;
        hull_load(&world, bytes, size);
        /* Triangles are not in the BSP, so the trail needs the runtime to steer round them. */
        bool has_triangles = arrlenu(solids->solids) > solids->brush_count;
        leak found = trace_leak(&tree, portals, spaces.escapees, has_triangles ? &world : NULL);
        leaks->is_open_air = !options->leak_is_error && is_open_air(source, &world, &spaces);
        heap_free(bytes);
        if (leaks->is_open_air)
            diagnose(messages, SEVERITY_NOTE, (source_place){0},
                     "the level is open air, so it is not sealed; if it should be, --leak-error "
                     "shows the way out");
        else
            report_leak(source, &found, concern, messages);
        add_leak_sections(&found, sections);
        leaks->seal = HULL_SEAL_LEAKS;
        leaks->trail = found.trail;
    }
    free_portals(portals);
    add_tree_sections(&tree, &spaces, sections);
    arrfree(tree.nodes);
    arrfree(spaces.escapees);
    heap_free(spaces.space_of_cell);
    return leaks->seal != HULL_SEAL_LEAKS || !options->leak_is_error;
}
