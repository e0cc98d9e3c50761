#include "groups.h"

#include "base/heap.h"
#include "base/intern.h"
#include "base/parallel.h"
#include "shading.h"
#include "triangulate.h"

#include <string.h>

enum {
    /* With fewer edges than this, starting threads takes longer than the work. */
    LEAST_PARALLEL_EDGES = 4096
};

typedef struct edge_range {
    uint32_t first, count;
} edge_range;

typedef struct group_draft {
    hull_file_mesh_group record;
    edge_range *regions;   /* stb_ds array. */
    intern_table vertices; /* Of hull_mesh_vertex. */
    uint32_t *indices;     /* stb_ds array, counting from its own first vertex. */
} group_draft;

typedef struct grouping {
    shading shades;
    group_draft *drafts; /* stb_ds array. */
} grouping;

static hull_file_mesh_group group_of(const mesh_input *input, face_ref source)
{
    const hull_file_solid *solid = &input->solids->solids[source.solid];
    uint32_t surface = surface_of(input, source);
    const surface_image *image = &input->source->surface_images[surface];
    render_state own = render_state_of(input, source);
    return (hull_file_mesh_group){
        .model = solid->model,
        .surface = surface,
        .contents = solid->contents,
        .flags = own.flags | (own.is_in_texels && !image->is_found ? HULL_MESH_SIZE_ASSUMED : 0),
        .width = image->width,
        .height = image->height};
}

static group_draft *sort_regions(const outlines *shapes)
{
    group_draft *drafts = NULL;
    intern_table keys = {.record_size = 3 * sizeof(uint32_t)};
    const outline_edge *edges = shapes->edges;
    for (uint32_t first = 0, end = 0; first < arrlenu(edges); first = end) {
        while (end < arrlenu(edges) && edges[end].owner == edges[first].owner)
            end++;
        hull_file_mesh_group record =
            group_of(shapes->input, shapes->fragments[edges[first].owner].source);
        uint32_t key[] = {record.surface, record.contents, record.flags};
        uint32_t number = intern_add(&keys, key, sizeof key);
        if (number >= arrlenu(drafts))
            arrput(drafts,
                   ((group_draft){record, .vertices = {.record_size = sizeof(hull_mesh_vertex)}}));
        arrput(drafts[number].regions, ((edge_range){first, end - first}));
    }
    intern_free(&keys);
    return drafts;
}

static void fill_group(void *context, size_t index)
{
    const grouping *job = context;
    const outlines *shapes = job->shades.shapes;
    group_draft draft = job->drafts[index];
    triangulation filled = {NULL, NULL};
    uint32_t *numbers = NULL; /* Of the vertex at the start of each edge. */
    for (size_t i = 0; i < arrlenu(draft.regions); i++) {
        const outline_edge *edges = &shapes->edges[draft.regions[i].first];
        face_ref source = shapes->fragments[edges->owner].source;
        triangulate(shapes->points, edges, draft.regions[i].count,
                    plane_of(shapes->input, source).normal, &filled);
        if (arrlenu(filled.corners) == 0 || draft.regions[i].count == 0)
            continue;
        arrclear(numbers);
        for (uint32_t k = 0; k < draft.regions[i].count; k++) {
            hull_mesh_vertex vertex = shade_point(&job->shades, source, edges[k].from);
            arrput(numbers, intern_add(&draft.vertices, &vertex, sizeof vertex));
        }
        for (size_t k = 0; k < arrlenu(filled.corners); k++)
            arrput(draft.indices, numbers[filled.corners[k]]);
    }
    arrfree(numbers);
    arrfree(filled.corners);
    arrfree(filled.front);
    arrfree(draft.regions);
    job->drafts[index] = draft;
}

static void add_group(const group_draft *draft, mesh_records *records)
{
    hull_file_mesh_group group = draft->record;
    group.first_vertex = (uint32_t)arrlenu(records->vertices);
    group.vertex_count = draft->vertices.count;
    group.first_index = (uint32_t)arrlenu(records->indices);
    group.index_count = (uint32_t)arrlenu(draft->indices);
    hull_mesh_vertex *vertices = arraddnptr(records->vertices, group.vertex_count);
    memcpy(vertices, draft->vertices.keys, group.vertex_count * sizeof *vertices);
    dvec3 mins = dvec_from(vertices[0].position), maxs = mins;
    for (uint32_t i = 1; i < group.vertex_count; i++) {
        mins = dvec_min(mins, dvec_from(vertices[i].position));
        maxs = dvec_max(maxs, dvec_from(vertices[i].position));
    }
    for (int axis = 0; axis < 3; axis++) {
        group.mins[axis] = (float)mins.at[axis];
        group.maxs[axis] = (float)maxs.at[axis];
    }
    for (uint32_t i = 0; i < group.index_count; i++)
        arrput(records->indices, group.first_vertex + draft->indices[i]);
    arrput(records->groups, group);
}

void add_groups(const outlines *shapes, uint32_t model, mesh_records *records)
{
    grouping job = {shading_start(shapes, model), sort_regions(shapes)};
    parallel_for(arrlenu(shapes->edges) < LEAST_PARALLEL_EDGES ? 1 : shapes->input->threads,
                 arrlenu(job.drafts), fill_group, &job);
    for (size_t i = 0; i < arrlenu(job.drafts); i++) {
        if (job.drafts[i].indices)
            add_group(&job.drafts[i], records);
        intern_free(&job.drafts[i].vertices);
        arrfree(job.drafts[i].indices);
    }
    arrfree(job.drafts);
    shading_free(&job.shades);
}
