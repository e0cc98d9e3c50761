/* Measures each brush and triangle, in batches on every core, and joins the batches in order. */
#include "solids.h"

#include "base/heap.h"
#include "base/parallel.h"
#include "brush.h"
#include "src/file/records.h"

#include <string.h>

enum {
    BATCH_SIZE = 256
};

/* Marks an index as a triangle's, among those of brushes. */
#define IS_TRIANGLE 0x80000000u
/* Two planes this near are one plane written twice, with other points. Only a warning hangs on it.
 */
#define SAME_DISTANCE 1e-4
#define SAME_NORMAL 1e-8

typedef struct solid_batch {
    solid_set set;
    diagnostics messages;
    double reach;
    source_place farthest;
} solid_batch;

typedef struct solid_work {
    const level *source;
    bool keep_exact;
    uint32_t *order; /* Brushes and triangles, by model. */
    size_t count;
    solid_batch *batches;
} solid_work;

/* Grouped by model, and otherwise in file order: a counting sort. */
static uint32_t *order_by_model(const level *source, size_t count)
{
    size_t models = arrlenu(source->models);
    size_t *next = heap_zeros(models + 1, sizeof *next);
    for (size_t i = 0; i < arrlenu(source->brushes); i++)
        next[source->brushes[i].model + 1]++;
    for (size_t i = 0; i < arrlenu(source->triangles); i++)
        next[source->triangles[i].model + 1]++;
    for (size_t i = 1; i < models; i++)
        next[i] += next[i - 1];
    uint32_t *order = heap_array(count, sizeof *order);
    for (uint32_t i = 0; i < arrlenu(source->brushes); i++)
        order[next[source->brushes[i].model]++] = i;
    for (uint32_t i = 0; i < arrlenu(source->triangles); i++)
        order[next[source->triangles[i].model]++] = i | IS_TRIANGLE;
    heap_free(next);
    return order;
}

/* The origin as the runtime will have it, so that the solids land exactly where they were drawn. */
static dvec3 stored_origin(const level *source, uint32_t model)
{
    dvec3 limit = dvec(HULL_MAX_RANGE, HULL_MAX_RANGE, HULL_MAX_RANGE);
    dvec3 origin = dvec_max(dvec_min(source->models[model].origin, limit), dvec_scale(limit, -1));
    return dvec_from(dvec_round(origin));
}

/* How far bounds reach, about their model's origin or in the world. Zero, after an error, if that
 * is too far. */
static double measure_reach(solid_batch *batch, dvec3 mins, dvec3 maxs, dvec3 origin,
                            source_place place)
{
    double reach =
        dmax(dmax(dvec_reach(mins), dvec_reach(maxs)),
             dmax(dvec_reach(dvec_add(mins, origin)), dvec_reach(dvec_add(maxs, origin))));
    if (!(reach <= HULL_MAX_RANGE)) {
        if (batch->messages.error_count == 0)
            diagnose(&batch->messages, SEVERITY_ERROR, place,
                     "this solid reaches %.10g units from the origin; the limit is %.0f", reach,
                     HULL_MAX_RANGE);
        return 0;
    }
    if (reach > batch->reach) {
        batch->reach = reach;
        batch->farthest = place;
    }
    return dmax(reach, 1);
}

/* Covers the rounding of a position near the solid, and of slanted planes across it. */
static float touch_depth(double reach, double slanted_size)
{
    return (float)dmax((reach + slanted_size) * 0x1p-22, HULL_LEAST_TOUCH);
}

static void grow_brush_bounds(solid_set *set, dvec3 mins, dvec3 maxs, uint32_t brushes)
{
    if (brushes == 0)
        return;
    set->brush_mins = set->brush_count ? dvec_min(set->brush_mins, mins) : mins;
    set->brush_maxs = set->brush_count ? dvec_max(set->brush_maxs, maxs) : maxs;
    set->brush_count += brushes;
}

static void keep_exact_brush(solid_set *set, const polytope *shape, const plane *planes,
                             uint32_t first_source)
{
    exact_brush brush = {(uint32_t)arrlenu(set->exact_faces), (uint32_t)arrlenu(shape->faces),
                         (uint32_t)arrlenu(set->exact_corners), (uint32_t)arrlenu(shape->corners)};
    arrput(set->exact_brushes, brush);
    uint32_t first_index = (uint32_t)arrlenu(set->exact_indices);
    exact_face *faces = arraddnptr(set->exact_faces, brush.face_count);
    for (uint32_t i = 0; i < brush.face_count; i++) {
        polytope_face face = shape->faces[i];
        faces[i] = (exact_face){planes[face.plane], first_index + face.first_index,
                                face.index_count, first_source + face.plane};
    }
    arrappend(set->exact_corners, shape->corners);
    uint16_t *indices = arraddnptr(set->exact_indices, arrlenu(shape->indices));
    for (size_t i = 0; i < arrlenu(shape->indices); i++)
        indices[i] = (uint16_t)shape->indices[i];
}

/* A repeated plane cuts nothing, so it is among those that have no face. */
static void warn_of_repeats(diagnostics *messages, const polytope *shape, const level_face *faces,
                            uint32_t count)
{
    size_t next_face = 0;
    for (uint32_t i = 0; i < count; i++) {
        bool has_face = false;
        for (; next_face < arrlenu(shape->faces) && shape->faces[next_face].plane == i; next_face++)
            has_face = true;
        for (uint32_t earlier = 0; earlier < i && !has_face; earlier++) {
            plane a = faces[earlier].plane, b = faces[i].plane;
            if (fabs(a.distance - b.distance) < SAME_DISTANCE &&
                dvec_reach(dvec_sub(a.normal, b.normal)) < SAME_NORMAL) {
                diagnose(messages, SEVERITY_WARNING, faces[i].place,
                         "duplicate plane: the face on line %u has it already; face dropped",
                         (unsigned)faces[earlier].place.line);
                break;
            }
        }
    }
}

static void add_brush(const solid_work *work, const level_brush *brush, polytope *shape,
                      plane **planes, solid_batch *batch)
{
    static const char *const faults[] = {
        [POLYTOPE_EMPTY] = "is empty: its faces enclose nothing, and may be inside out",
        [POLYTOPE_FLAT] = "is flat: it has no thickness",
        [POLYTOPE_OPEN] = "is open: its faces do not close it on every side"};
    const level_face *faces = brush->face_count ? &work->source->faces[brush->first_face] : NULL;
    dvec3 origin = stored_origin(work->source, brush->model);
    arrsetlen(*planes, brush->face_count);
    for (uint32_t i = 0; i < brush->face_count; i++) {
        plane drawn = faces[i].plane;
        /* NOLINTNEXTLINE(clang-analyzer-core.NullDereference): arrsetlen has made room. */
        (*planes)[i] = (plane){drawn.normal, drawn.distance - dvec_dot(drawn.normal, origin)};
    }
    polytope_status status = polytope_build(shape, *planes, brush->face_count);
    if (status != POLYTOPE_OK) {
        diagnose(&batch->messages, SEVERITY_WARNING, brush->place, "brush %s; brush dropped",
                 faults[status]);
        return;
    }
    double reach = measure_reach(batch, shape->mins, shape->maxs, origin, brush->place);
    if (reach == 0)
        return;
    if (arrlenu(shape->faces) != brush->face_count)
        warn_of_repeats(&batch->messages, shape, faces, brush->face_count);

    solid_set *set = &batch->set;
    hull_file_solid solid = {.contents = brush->contents,
                             .model = brush->model,
                             .kind = HULL_SOLID_BRUSH,
                             .entity = work->source->models[brush->model].entity};
    hull_file_detail detail = {.source_file = brush->place.file,
                               .source_line = brush->place.line,
                               .source_entity = brush->entity};
    brush_round(shape, faces, set, &solid, &detail);
    solid.touch =
        touch_depth(reach, solid.face_count ? dvec_reach(dvec_sub(shape->maxs, shape->mins)) : 0);
    arrput(set->solids, solid);
    arrput(set->details, detail);
    grow_brush_bounds(set, dvec_add(shape->mins, origin), dvec_add(shape->maxs, origin), 1);
    if (work->keep_exact)
        keep_exact_brush(set, shape, *planes, brush->first_face);
}

static void add_triangle(const solid_work *work, const level_triangle *triangle, solid_batch *batch)
{
    dvec3 origin = stored_origin(work->source, triangle->model), corners[3];
    for (int i = 0; i < 3; i++)
        corners[i] = dvec_sub(triangle->corners[i], origin);
    double reach = measure_reach(batch, dvec_min(dvec_min(corners[0], corners[1]), corners[2]),
                                 dvec_max(dvec_max(corners[0], corners[1]), corners[2]), origin,
                                 triangle->place);
    if (reach == 0)
        return;
    hull_file_solid solid = {.triangle = {.surface = triangle->surface},
                             .touch = touch_depth(reach, 0),
                             .contents = triangle->contents,
                             .model = triangle->model,
                             .kind = HULL_SOLID_TRIANGLE,
                             .entity = work->source->models[triangle->model].entity};
    for (int i = 0; i < 3; i++) {
        for (int axis = 0; axis < 3; axis++)
            corners[i].at[axis] = solid.triangle.corners[i][axis] =
                round_to_float(corners[i].at[axis]);
    }
    if (dvec_reach(
            dvec_cross(dvec_sub(corners[1], corners[0]), dvec_sub(corners[2], corners[0]))) == 0)
        return;
    hull_file_detail detail = {.source_file = triangle->place.file,
                               .source_line = triangle->place.line,
                               .source_entity = triangle->entity};
    arrput(batch->set.solids, solid);
    arrput(batch->set.details, detail);
    if (work->keep_exact)
        arrput(batch->set.exact_brushes,
               (exact_brush){.first_face = (uint32_t)(triangle - work->source->triangles)});
}

static void build_batch(void *context, size_t index)
{
    const solid_work *work = context;
    solid_batch batch = {0}; /* A local copy shares no cache line with another thread's. */
    polytope shape = {0};
    plane *planes = NULL;
    arrsetcap(batch.set.solids, BATCH_SIZE);
    arrsetcap(batch.set.details, BATCH_SIZE);
    for (size_t i = index * BATCH_SIZE; i < work->count && i < (index + 1) * BATCH_SIZE; i++) {
        uint32_t item = work->order[i];
        if (item & IS_TRIANGLE)
            add_triangle(work, &work->source->triangles[item ^ IS_TRIANGLE], &batch);
        else
            add_brush(work, &work->source->brushes[item], &shape, &planes, &batch);
    }
    polytope_free(&shape);
    arrfree(planes);
    work->batches[index] = batch;
}

/* Renumbers a batch's runs to follow those of the set, and moves it there. */
static void join_batch(solid_set *set, solid_set *part)
{
    for (size_t i = 0; i < arrlenu(part->solids); i++) {
        if (part->solids[i].kind != HULL_SOLID_BRUSH)
            continue;
        part->solids[i].brush.first_block += (uint32_t)arrlenu(set->blocks);
        part->details[i].first_corner += (uint32_t)arrlenu(set->corners);
        part->details[i].first_edge += (uint32_t)arrlenu(set->edges);
    }
    for (size_t i = 0; i < arrlenu(part->exact_brushes); i++) {
        if (part->exact_brushes[i].face_count == 0)
            continue;
        part->exact_brushes[i].first_face += (uint32_t)arrlenu(set->exact_faces);
        part->exact_brushes[i].first_corner += (uint32_t)arrlenu(set->exact_corners);
    }
    for (size_t i = 0; i < arrlenu(part->exact_faces); i++)
        part->exact_faces[i].first_index += (uint32_t)arrlenu(set->exact_indices);
    arrappend(set->solids, part->solids);
    arrappend(set->details, part->details);
    arrappend(set->blocks, part->blocks);
    arrappend(set->corners, part->corners);
    arrappend(set->edges, part->edges);
    arrappend(set->exact_brushes, part->exact_brushes);
    arrappend(set->exact_faces, part->exact_faces);
    arrappend(set->exact_corners, part->exact_corners);
    arrappend(set->exact_indices, part->exact_indices);
    grow_brush_bounds(set, part->brush_mins, part->brush_maxs, part->brush_count);
    solids_free(part);
}

static void set_tolerance(solid_set *set, const solid_batch *farthest, diagnostics *messages)
{
    float range = HULL_BASE_RANGE;
    while (range < farthest->reach)
        range *= 2;
    set->tolerance = HULL_BASE_TOLERANCE * (range / HULL_BASE_RANGE);
    if (range > HULL_BASE_RANGE)
        diagnose(
            messages, SEVERITY_NOTE, farthest->farthest,
            "the map reaches %.0f units from the origin, past %.0f, so the tolerance is %g and "
            "the skin %g",
            farthest->reach, HULL_BASE_RANGE, set->tolerance, 2 * set->tolerance);
    for (size_t i = 0; i < arrlenu(set->solids); i++)
        set->solids[i].touch = (float)dmin(set->solids[i].touch, set->tolerance / 2);
}

static void measure_models(const level *source, solid_set *set)
{
    uint32_t next = 0;
    for (uint32_t i = 0; i < arrlenu(source->models); i++) {
        hull_file_model model = {.entity = source->models[i].entity, .first_solid = next};
        dvec3 mins = dvec(0, 0, 0), maxs = mins, origin = stored_origin(source, i);
        for (; next < arrlenu(set->solids) && set->solids[next].model == i; next++) {
            dvec3 low, high;
            hull_solid_bounds(&set->solids[next], &low, &high);
            mins = model.solid_count ? dvec_min(mins, low) : low;
            maxs = model.solid_count ? dvec_max(maxs, high) : high;
            model.contents |= set->solids[next].contents;
            model.solid_count++;
        }
        for (int axis = 0; axis < 3; axis++) {
            model.mins[axis] = (float)mins.at[axis];
            model.maxs[axis] = (float)maxs.at[axis];
            model.origin[axis] = (float)origin.at[axis];
        }
        arrput(set->models, model);
    }
}

bool solids_build(const level *source, bool keep_exact, uint32_t threads, diagnostics *messages,
                  solid_set *set)
{
    *set = (solid_set){0};
    size_t count = arrlenu(source->brushes) + arrlenu(source->triangles);
    size_t batch_count = (count + BATCH_SIZE - 1) / BATCH_SIZE;
    solid_work work = {source, keep_exact, order_by_model(source, count), count,
                       heap_zeros(batch_count + 1, sizeof(solid_batch))};
    parallel_for(threads, batch_count, build_batch, &work);

    arrsetcap(set->solids, count);
    arrsetcap(set->details, count);
    const solid_batch *farthest = &work.batches[0];
    bool failed = false;
    for (size_t i = 0; i < batch_count; i++) {
        solid_batch *batch = &work.batches[i];
        join_batch(set, &batch->set);
        for (size_t k = 0; k < arrlenu(batch->messages.items); k++) {
            diagnostic item = batch->messages.items[k];
            diagnose(messages, item.severity, item.place, "%s", item.text);
        }
        failed |= batch->messages.error_count > 0;
        farthest = batch->reach > farthest->reach ? batch : farthest;
    }
    set_tolerance(set, farthest, messages);
    measure_models(source, set);
    heap_free(work.order);
    heap_free(work.batches);
    return !failed;
}

void solids_free_exact(solid_set *set)
{
    arrfree(set->exact_brushes);
    arrfree(set->exact_faces);
    arrfree(set->exact_corners);
    arrfree(set->exact_indices);
}

void solids_free(solid_set *set)
{
    arrfree(set->models);
    arrfree(set->solids);
    arrfree(set->details);
    arrfree(set->blocks);
    arrfree(set->corners);
    arrfree(set->edges);
    solids_free_exact(set);
}
