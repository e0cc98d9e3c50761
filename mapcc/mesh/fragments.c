/* CSG on faces, as in qbsp: each has the brushes near it subtracted, one by one. */
#include "fragments.h"

#include "base/heap.h"
#include "base/parallel.h"
#include "hull_geometry.h"
#include "src/file/records.h"
#include "subtract.h"
#include "visibility.h"

#include <string.h>

enum {
    SOLIDS_PER_TASK = 64,
    MOST_IN_RUN = 16 /* Triangles of one patch that share a search for their neighbours. */
};

/* Two brushes with the same of these contents are one body, such as a pool drawn in parts, and have
 * no face between them. */
#define JOINING_CONTENTS (HULL_MASK_LIQUID | HULL_CONTENTS_WINDOW)

/* A normal with a part this large runs along that axis, to within about 25 degrees. */
#define ALONG_AXIS 0.9

/* A part of a face, and the brushes that are yet to be subtracted from it. */
typedef struct leftover {
    piece piece;
    const neighbour **neighbours;
    uint32_t neighbour_count;
} leftover;

typedef struct cutter {
    const mesh_input *input;
    uint32_t model;
    subtraction face;
    arena memory;
    /* The rest are stb_ds arrays. */
    uint32_t *listed;
    neighbour *neighbours;
    leftover *leftovers;
    fragment_list found;
} cutter;

/* Queues a piece, with those of the neighbours that its bounds touch. */
static void add_leftover(cutter *work, piece left, const neighbour *const *neighbours,
                         uint32_t count)
{
    dvec3 mins, maxs;
    find_point_bounds(left.shape.corners, left.shape.count, &mins, &maxs);
    /* Most neighbours only touch the shape's edges and hide none of it, so the bounds shrink within
     * the face's plane. Along its normal they grow, to take in a brush across a hairline crack. */
    double margin = work->input->weld_distance + CONVEX_ON_PLANE, crack = WIDEST_CRACK * margin;
    for (int axis = 0; axis < 3; axis++) {
        bool is_depth = fabs(work->face.plane.normal.at[axis]) > ALONG_AXIS;
        double inset = is_depth ? -crack : maxs.at[axis] - mins.at[axis] > crack ? margin : 0;
        mins.at[axis] += inset;
        maxs.at[axis] -= inset;
    }
    leftover part = {left,
                     (const neighbour **)arena_take(&work->memory, count * sizeof(neighbour *)), 0};
    /* Branchless: each is written, and counted only if it touches. */
    for (uint32_t i = 0; i < count; i++) {
        const neighbour *other = part.neighbours[part.neighbour_count] = neighbours[i];
        part.neighbour_count += (uint32_t)((mins.x <= other->maxs.x) & (maxs.x >= other->mins.x) &
                                           (mins.y <= other->maxs.y) & (maxs.y >= other->mins.y) &
                                           (mins.z <= other->maxs.z) & (maxs.z >= other->mins.z));
    }
    arrput(work->leftovers, part);
}

/* Returns false if nothing hides any of it. Otherwise what is left of it is queued. Taking the
 * middle neighbour tends to halve the list, which keeps a huge floor under many things from being
 * quadratic. */
static bool cut_leftover(cutter *work, leftover part)
{
    while (part.neighbour_count > 0) {
        const neighbour **middle = &part.neighbours[part.neighbour_count / 2], *other = *middle;
        *middle = part.neighbours[--part.neighbour_count];
        bool may_seal = work->model == 0 && work->input->is_space_visible &&
                        work->face.source.face != HULL_NONE;
        if (!subtract_brush(&work->face, part.piece, other) &&
            !(may_seal && split_at_resting_edge(&work->face, part.piece, other)))
            continue;
        for (size_t i = 0; i < arrlenu(work->face.outside); i++)
            add_leftover(work, work->face.outside[i], part.neighbours, part.neighbour_count);
        return true;
    }
    return false;
}

/* A model that can move may be seen from anywhere, and a prop from either side. */
static visibility visibility_in_model(cutter *work, polygon shape)
{
    if (work->model != 0)
        return VISIBILITY_VISIBLE;
    bool is_prop = render_state_of(work->input, work->face.source).flags & HULL_MESH_PROP;
    visibility front = visibility_of(work->input, shape, work->face.plane.normal, &work->memory);
    return is_prop && front != VISIBILITY_VISIBLE
               ? visibility_of(work->input, shape, dvec_scale(work->face.plane.normal, -1),
                               &work->memory)
               : front;
}

static void keep_fragment(cutter *work, piece part, visibility result)
{
    polygon shape = part.shape;
    fragment kept = {part.shown, shape.count, result == VISIBILITY_VISIBLE,
                     render_state_of(work->input, work->face.source).is_opaque};
    arrput(work->found.fragments, kept);
    memcpy(arraddnptr(work->found.corners, shape.count), shape.corners,
           shape.count * sizeof(dvec3));
}

/* A triangle is kept whole if any of it is left, as cutting it would only make more. */
static void cut_face(cutter *work, piece whole, const neighbour *const *neighbours, uint32_t count)
{
    add_leftover(work, whole, neighbours, count);
    while (arrlenu(work->leftovers) > 0) {
        leftover part = arrpop(work->leftovers);
        visibility result = cut_leftover(work, part) ? VISIBILITY_HIDDEN
                                                     : visibility_in_model(work, part.piece.shape);
        if (result == VISIBILITY_HIDDEN)
            continue;
        keep_fragment(work, work->face.source.face == HULL_NONE ? whole : part.piece, result);
        if (work->face.source.face == HULL_NONE)
            arrclear(work->leftovers);
    }
}

static bool has_drawn_face(const mesh_input *input, const exact_brush *brush)
{
    for (uint32_t i = 0; i < brush->face_count; i++)
        if (attributes_of_face(input, brush->first_face + i)->render.is_drawn)
            return true;
    return false;
}

static void find_grown_bounds(const mesh_input *input, uint32_t solid, dvec3 *mins, dvec3 *maxs)
{
    hull_solid_bounds(&input->solids->solids[solid], mins, maxs);
    *mins = dvec_along(*mins, dvec(1, 1, 1), -input->weld_distance);
    *maxs = dvec_along(*maxs, dvec(1, 1, 1), input->weld_distance);
}

static uint32_t list_nearby_solids(cutter *work, uint32_t first, uint32_t end)
{
    dvec3 mins, maxs, slack = dvec_scale(dvec(1, 1, 1), WIDEST_CRACK * work->input->weld_distance);
    hull_solid_bounds(&work->input->solids->solids[first], &mins, &maxs);
    for (uint32_t solid = first + 1; solid < end; solid++) {
        dvec3 low, high;
        hull_solid_bounds(&work->input->solids->solids[solid], &low, &high);
        mins = dvec_min(mins, low);
        maxs = dvec_max(maxs, high);
    }
    hull_aabb box = {dvec_round(dvec_sub(mins, slack)), dvec_round(dvec_add(maxs, slack))};
    for (;;) {
        uint32_t room = (uint32_t)arrcap(work->listed);
        uint32_t count =
            hull_list_solids(&work->input->world, work->model, box, 0, work->listed, room);
        if (count <= room)
            return count;
        arrsetcap(work->listed, count);
    }
}

/* For a brush, or for the triangles from `solid` up to `end`. */
static void find_neighbours(cutter *work, uint32_t solid, uint32_t end, bool is_opaque)
{
    const mesh_input *input = work->input;
    const solid_set *solids = input->solids;
    bool is_brush = solids->exact_brushes[solid].face_count > 0;
    uint32_t joining = is_brush ? solids->solids[solid].contents & JOINING_CONTENTS : 0;
    arrclear(work->neighbours);
    for (uint32_t i = 0, count = list_nearby_solids(work, solid, end); i < count; i++) {
        neighbour other = {.solid = work->listed[i]};
        const exact_brush *brush = &solids->exact_brushes[other.solid];
        if (other.solid == solid || brush->face_count == 0)
            continue;
        other.hides_inside =
            attributes_of_face(input, brush->first_face)->render.is_opaque ||
            (joining && joining == (solids->solids[other.solid].contents & JOINING_CONTENTS));
        if (!other.hides_inside && (is_opaque || !is_brush || !has_drawn_face(input, brush)))
            continue;
        find_grown_bounds(input, other.solid, &other.mins, &other.maxs);
        arrput(work->neighbours, other);
    }
}

static void cut_with_neighbours(cutter *work, face_ref source, const neighbour *const *all)
{
    const mesh_input *input = work->input;
    render_state own = render_state_of(input, source);
    if (!own.is_opaque && !own.is_drawn)
        return;
    arena_mark mark = work->memory.top;
    work->face.source = source;
    work->face.plane = plane_of(input, source);
    polygon whole = polygon_of(input, source, &work->memory);
    find_grown_bounds(input, source.solid, &work->face.mins, &work->face.maxs);
    cut_face(work, (piece){whole, source}, all, (uint32_t)arrlenu(work->neighbours));
    work->memory.top = mark;
}

/* Cuts a brush, or a run of triangles. Returns the next solid, which is at most `limit`. */
static uint32_t cut_solids(cutter *work, uint32_t first, uint32_t limit)
{
    const solid_set *solids = work->input->solids;
    const exact_brush *brush = &solids->exact_brushes[first];
    uint32_t end = first + 1;
    while (brush->face_count == 0 && end < limit && end - first < MOST_IN_RUN &&
           solids->details[end].source_file == solids->details[first].source_file &&
           solids->details[end].source_line == solids->details[first].source_line &&
           solids->details[end].source_line > 0)
        end++;
    bool is_opaque = brush->face_count > 0 &&
                     attributes_of_face(work->input, brush->first_face)->render.is_opaque;
    if (brush->face_count > 0 && !is_opaque && !has_drawn_face(work->input, brush))
        return end;
    find_neighbours(work, first, end, is_opaque);
    arena_mark start = work->memory.top;
    const neighbour **all = (const neighbour **)arena_take(
        &work->memory, arrlenu(work->neighbours) * sizeof(neighbour *));
    for (size_t i = 0; i < arrlenu(work->neighbours); i++)
        all[i] = &work->neighbours[i];
    for (uint32_t i = 0; i < brush->face_count; i++)
        cut_with_neighbours(work, (face_ref){first, brush->first_face + i}, all);
    for (uint32_t solid = first; solid < end && brush->face_count == 0; solid++)
        cut_with_neighbours(work, (face_ref){solid, HULL_NONE}, all);
    work->memory.top = start;
    return end;
}

typedef struct cutting {
    const mesh_input *input;
    uint32_t model;
    fragment_list *batches;
} cutting;

static void cut_batch(void *context, size_t batch)
{
    const cutting *job = context;
    const hull_file_model *model = &job->input->solids->models[job->model];
    cutter work = {.input = job->input, .model = job->model};
    work.face = (subtraction){.input = job->input, .memory = &work.memory};
    uint32_t solid = model->first_solid + (uint32_t)batch * SOLIDS_PER_TASK;
    uint32_t limit = model->first_solid + model->solid_count;
    limit = limit < solid + SOLIDS_PER_TASK ? limit : solid + SOLIDS_PER_TASK;
    while (solid < limit)
        solid = cut_solids(&work, solid, limit);
    job->batches[batch] = work.found;
    arena_free(&work.memory);
    arrfree(work.listed);
    arrfree(work.neighbours);
    arrfree(work.leftovers);
    arrfree(work.face.outside);
}

fragment_list find_fragments(const mesh_input *input, uint32_t model)
{
    size_t count =
        (input->solids->models[model].solid_count + SOLIDS_PER_TASK - 1) / SOLIDS_PER_TASK;
    cutting job = {input, model, heap_array(count, sizeof(fragment_list))};
    parallel_for(input->threads, count, cut_batch, &job);
    fragment_list all = {NULL, NULL};
    for (size_t i = 0; i < count; i++) {
        arrappend(all.fragments, job.batches[i].fragments);
        arrappend(all.corners, job.batches[i].corners);
        arrfree(job.batches[i].fragments);
        arrfree(job.batches[i].corners);
    }
    heap_free(job.batches);
    return all;
}
