/* The public traces and point queries. */
#include "../narrowphase/cast.h"

bool hull_trace(const hull_world *world, const hull_query *query, hull_hit *hit)
{
    return world->kernels->trace(world, query, hit);
}

void hull_trace_many(const hull_world *world, const hull_query *queries, hull_hit *hits,
                     size_t count)
{
    world->kernels->trace_many(world, queries, hits, count);
}

static bool is_answerable(const hull_world *world, const hull_query *query)
{
    return hull_query_is_valid(query) && query->model < HULL_COUNT(world, MODELS);
}

static bool is_line_or_box(const hull_query *query)
{
    return query->shape.kind == HULL_SHAPE_POINT || query->shape.kind == HULL_SHAPE_BOX;
}

/* Returns false if the query never comes near its model. */
static bool prepare_cast(const hull_world *world, const hull_query *query, hull_cast *cast,
                         hull_span *span)
{
    const hull_file_model *model = &HULL_RECORDS(world, hull_file_model, MODELS)[query->model];
    hull_cast_from_query(world, query, cast);
    return hull_cast_shorten(cast, model->mins, model->maxs, span);
}

static dvec3 position_at(const hull_cast *cast, double fraction)
{
    return dvec_along(cast->start.xyz, dvec_sub(cast->end.xyz, cast->start.xyz), fraction);
}

bool hull_thin_box_meets_solid(const hull_world *world, const hull_cast *cast, uint32_t solid,
                               hull_contact *contact, bool *may_round_inside)
{
    hull_cast thin = *cast;
    thin.mins.xyz = cast->thin_mins;
    thin.maxs.xyz = cast->thin_maxs;
    thin.is_thickened = false;
    return world->kernels->meet(world, &thin, solid, contact, may_round_inside);
}

void hull_settle_stop(const hull_world *world, const hull_cast *cast, hull_nearest *nearest)
{
    double length = dvec_length(dvec_sub(cast->end.xyz, cast->start.xyz));
    hull_cast still = *cast;
    still.wants_any = true;
    /* Each step back rounds differently. They double from a fraction of the float spacing, so the
     * last reaches the start, which is valid, after a few dozen at most. */
    double step = dmax(world->tolerance / 64 / length, 0x1p-40);
    while (nearest->stop > 0) {
        still.start.xyz = still.end.xyz = dvec_from(dvec_round(position_at(cast, nearest->stop)));
        hull_nearest overlap;
        hull_nearest_reset(&overlap);
        world->kernels->search(world, &still, &overlap);
        if (overlap.solid == HULL_NONE)
            return;
        nearest->stop = dmax(nearest->stop - step, 0);
        nearest->fraction = (float)nearest->stop;
        step *= 2;
    }
}

void hull_hit_from_nearest(const hull_world *world, const hull_cast *cast,
                           const hull_nearest *nearest, hull_hit *hit)
{
    const hull_file_solid *solid = &HULL_RECORDS(world, hull_file_solid, SOLIDS)[nearest->solid];
    dvec3 position = position_at(cast, nearest->stop);
    dvec3 point = position;
    if (!cast->is_line && nearest->contact.rank != HULL_RANK_INSIDE)
        point = hull_box_contact_point(world, cast, solid, &nearest->contact);
    if (cast->is_line)
        position = hull_line_position(world, cast, nearest);
    hull_hit_describe(world, &nearest->contact, nearest->solid, hit);
    hit->fraction = nearest->fraction;
    hit->position = dvec_round(position);
    hit->point = dvec_round(point);
}

bool hull_trace_unusual(const hull_world *world, const hull_query *query, hull_hit *hit)
{
    if (!is_answerable(world, query)) {
        hull_hit_refuse(hit, query->start);
        return true;
    }
    if (!is_line_or_box(query))
        return hull_trace_convex(world, query, hit);

    hull_cast cast;
    hull_span span;
    hull_nearest nearest;
    hull_nearest_reset(&nearest);
    if (prepare_cast(world, query, &cast, &span))
        world->kernels->search(world, &cast, &nearest);
    if (nearest.solid == HULL_NONE) {
        hull_hit_miss(hit, query->end);
        return false;
    }
    if (!cast.is_line)
        hull_settle_stop(world, &cast, &nearest);
    hull_hit_from_nearest(world, &cast, &nearest, hit);
    hit->fraction = (float)dmin(span.first + span.length * nearest.fraction, 1);
    return true;
}

bool hull_trace_any(const hull_world *world, const hull_query *query)
{
    if (!is_answerable(world, query))
        return true;
    if (!is_line_or_box(query))
        return hull_trace_convex(world, query, NULL);
    hull_cast cast;
    hull_span span;
    if (!prepare_cast(world, query, &cast, &span))
        return false;
    cast.wants_any = true;
    hull_nearest nearest;
    hull_nearest_reset(&nearest);
    world->kernels->search(world, &cast, &nearest);
    return nearest.solid != HULL_NONE;
}

bool hull_overlaps(const hull_world *world, const hull_query *query)
{
    hull_query still = *query;
    still.end = still.start;
    if (still.shape.kind != HULL_SHAPE_POINT)
        return hull_trace_any(world, &still);
    /* A point that only touches is blocked, yet not inside. */
    hull_hit hit;
    hull_trace(world, &still, &hit);
    return hit.started_inside || hit.refused;
}

/* A walk that tries each solid with the kernels' own test. */
typedef struct solid_survey {
    const hull_world *world;
    hull_cast cast;
    hull_nearest nearest;
    uint32_t contents, solids_tried;
} solid_survey;

static bool survey_solid(solid_survey *survey, uint32_t solid, hull_contact *contact)
{
    survey->solids_tried++;
    return survey->world->kernels->meet(survey->world, &survey->cast, solid, contact,
                                        &survey->nearest.may_round_inside);
}

static float gather_contents(void *context, uint32_t solid)
{
    solid_survey *survey = context;
    hull_contact contact;
    if (survey_solid(survey, solid, &contact))
        survey->contents |= HULL_RECORDS(survey->world, hull_file_solid, SOLIDS)[solid].contents;
    return 1;
}

uint32_t hull_contents_at(const hull_world *world, uint32_t model, hull_vec3 point)
{
    hull_query query = {
        .start = point, .end = point, .channel = {HULL_MASK_ALL, 0}, .model = model};
    solid_survey survey = {.world = world};
    hull_span span;
    if (is_answerable(world, &query) && prepare_cast(world, &query, &survey.cast, &span))
        world->kernels->walk(world, &survey.cast, 1, gather_contents, &survey);
    return survey.contents;
}

static float gather_nearest(void *context, uint32_t solid)
{
    solid_survey *survey = context;
    hull_contact contact;
    if (survey_solid(survey, solid, &contact))
        hull_nearest_offer(&survey->nearest, &contact, solid);
    return survey->nearest.fraction;
}

hull_cost hull_trace_cost(const hull_world *world, const hull_query *query)
{
    solid_survey survey = {.world = world};
    hull_span span;
    if (!is_answerable(world, query) || !prepare_cast(world, query, &survey.cast, &span))
        return (hull_cost){0, 0};
    hull_nearest_reset(&survey.nearest);
    uint32_t nodes = world->kernels->walk_tree(world, &survey.cast, 1, gather_nearest, &survey);
    return (hull_cost){nodes, survey.solids_tried};
}
