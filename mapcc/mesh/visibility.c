#include "visibility.h"

#include "base/heap.h"
#include "hull_space.h"
#include "src/file/records.h"

/* In tolerances: enough to lift a face clear of the BSP's solid, which is grown by less than one.
 */
#define LIFT 2.0
/* A brush may lean over a polygon from one of its edges, with another space behind it. Keeping this
 * far from the edges stops the lifted polygon from reaching through one that leans at over 4
 * degrees. */
#define INSET (16 * LIFT)

typedef struct space_visit {
    const hull_world *world;
    arena *memory;
    const bool *is_visible; /* Or NULL, to go on to every space. */
    bool *is_touched;       /* Or NULL. */
} space_visit;

static visibility visit_spaces(const space_visit *visit, uint32_t child, polygon shape)
{
    visibility most = VISIBILITY_UNKNOWN;
    while (!(child & HULL_BSP_LEAF)) {
        const hull_file_bsp_node *node =
            &HULL_RECORDS(visit->world, hull_file_bsp_node, BSP_NODES)[child];
        const hull_file_bsp_plane *split =
            &HULL_RECORDS(visit->world, hull_file_bsp_plane, BSP_PLANES)[node->plane];
        polygon halves[2];
        polygon_split(shape, &(plane){dvec_load(split->normal), split->distance}, visit->memory,
                      halves);
        if (halves[0].count > 0 && halves[1].count > 0) {
            visibility behind = visit_spaces(visit, node->children[0], halves[0]);
            if (behind == VISIBILITY_VISIBLE)
                return behind;
            most = behind > most ? behind : most;
        }
        shape = halves[halves[1].count > 0];
        child = node->children[halves[1].count > 0];
    }
    if (child == HULL_BSP_SOLID)
        return most;
    if (visit->is_touched)
        visit->is_touched[child ^ HULL_BSP_LEAF] = true;
    return visit->is_visible && visit->is_visible[child ^ HULL_BSP_LEAF] ? VISIBILITY_VISIBLE
                                                                         : VISIBILITY_HIDDEN;
}

static visibility visit_spaces_in_front(const space_visit *visit, polygon shape, dvec3 normal)
{
    arena_mark mark = visit->memory->top;
    dvec3 *lifted = arena_take(visit->memory, shape.count * sizeof *lifted);
    for (uint32_t i = 0; i < shape.count; i++)
        lifted[i] = dvec_along(shape.corners[i], normal, LIFT * visit->world->tolerance);
    uint32_t root = HULL_COUNT(visit->world, BSP_NODES) > 0 ? 0 : HULL_BSP_LEAF;
    visibility most = visit_spaces(visit, root, (polygon){lifted, shape.count});
    visit->memory->top = mark;
    return most;
}

/* It has no corners if the polygon is too narrow. */
static polygon inset_polygon(polygon whole, dvec3 normal, double inset, arena *memory)
{
    polygon halves[2] = {whole};
    for (uint32_t i = 0; i < whole.count && halves[0].count > 0; i++) {
        dvec3 edge = dvec_sub(whole.corners[(i + 1) % whole.count], whole.corners[i]);
        dvec3 outward = dvec_unit(dvec_cross(edge, normal));
        /* The direction of a very short edge is mostly rounding. */
        if (dvec_reach(edge) > inset / INSET)
            polygon_split(halves[0], &(plane){outward, dvec_dot(outward, whole.corners[i]) - inset},
                          memory, halves);
    }
    return halves[0];
}

/* The space in front of the centre nearly always settles it. But where glass or a hairline crack
 * divides a polygon between spaces, the whole of it must be clipped through the BSP. */
visibility visibility_of(const mesh_input *input, polygon shape, dvec3 normal, arena *memory)
{
    if (!input->is_space_visible)
        return VISIBILITY_VISIBLE;
    dvec3 middle = dvec(0, 0, 0);
    for (uint32_t i = 0; i < shape.count; i++)
        middle = dvec_add(middle, shape.corners[i]);
    middle =
        dvec_along(dvec_scale(middle, 1.0 / shape.count), normal, LIFT * input->world.tolerance);
    uint32_t space = hull_space_at(&input->world, dvec_round(middle));
    if (space != HULL_NONE && input->is_space_visible[space])
        return VISIBILITY_VISIBLE;
    arena_mark mark = memory->top;
    space_visit visit = {&input->world, memory, input->is_space_visible, NULL};
    polygon inner = inset_polygon(shape, normal, INSET * input->world.tolerance, memory);
    visibility most =
        inner.count > 0 ? visit_spaces_in_front(&visit, inner, normal) : VISIBILITY_UNKNOWN;
    memory->top = mark;
    return most == VISIBILITY_UNKNOWN && space != HULL_NONE ? VISIBILITY_HIDDEN : most;
}

void find_visible_spaces(mesh_input *input)
{
    if (!hull_is_sealed(&input->world))
        return;
    const solid_set *solids = input->solids;
    input->is_space_visible =
        heap_zeros(hull_space_count(&input->world), sizeof *input->is_space_visible);
    arena memory = {0};
    space_visit visit = {&input->world, &memory, NULL, input->is_space_visible};
    for (uint32_t solid = 0; solid < solids->models[0].solid_count; solid++) {
        const exact_brush *brush = &solids->exact_brushes[solid];
        if (brush->face_count == 0 || !(solids->solids[solid].contents & HULL_MASK_SEAL) ||
            attributes_of_face(input, brush->first_face)->render.is_opaque)
            continue;
        arena_mark mark = memory.top;
        for (uint32_t face = brush->first_face; face < brush->first_face + brush->face_count;
             face++)
            visit_spaces_in_front(&visit, polygon_of(input, (face_ref){solid, face}, &memory),
                                  solids->exact_faces[face].plane.normal);
        memory.top = mark;
    }
    arena_free(&memory);
    hull_space space;
    for (uint32_t i = 0; hull_get_space(&input->world, i, &space); i++)
        input->is_space_visible[i] =
            space.place == HULL_PLACE_LEVEL ||
            (space.place == HULL_PLACE_POCKET && input->is_space_visible[i]);
}
