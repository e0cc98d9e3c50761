/* The first solid of a source that blocks a shape. */
#include "../narrowphase/clip.h"
#include "shapes.h"

typedef struct hit_search {
    hull_hit *hit;          /* NULL if any block will do. */
    double rank, stop;      /* Of the hit so far. The stop is the least of all. */
    double skin;            /* Of the hit's piece, or zero if that has no seams. */
    double spacing;         /* Of floats, if a line's position may have rounded past a triangle. */
    hull_first_touch touch; /* In world space. */
    uint32_t touched_object;
    bool blocked, may_round_inside;
} hit_search;

typedef struct piece_search {
    const hull_probe *probe;
    hull_finding finding;
} piece_search;

HULL_INLINE float search_limit(const hull_probe *probe, const hull_finding *finding)
{
    return probe->is_plain ? finding->nearest.fraction : hull_touch_limit(&finding->touch);
}

static float try_for_first_hit(void *context, uint32_t solid)
{
    piece_search *search = context;
    const hull_probe *probe = search->probe;
    bool must_ask = probe->cast.filter || probe->piece->is_shape;
    hull_meeting meeting;
    if ((!must_ask || hull_probe_response(probe, solid) == HULL_BLOCK) &&
        hull_probe_meet(probe, solid, &meeting, &search->finding.nearest.may_round_inside)) {
        hull_finding_offer(&search->finding, &meeting, solid);
        if (probe->cast.wants_any)
            return -1;
    }
    return search_limit(probe, &search->finding);
}

/* The contract's order, with the object's place in the scene before the solid's index. */
HULL_INLINE bool beats_hit(const hull_nearest *nearest, uint32_t object, const hit_search *search)
{
    if (!search->blocked || nearest->fraction != search->hit->fraction)
        return true;
    return nearest->contact.rank != search->rank ? nearest->contact.rank < search->rank
                                                 : object < (uint32_t)search->hit->object;
}

HULL_INLINE void merge_finding(const hull_probe *probe, const hull_finding *finding,
                               hit_search *whole)
{
    const hull_nearest *nearest = &finding->nearest;
    const hull_first_touch *touch = &finding->touch;
    uint32_t object = (uint32_t)probe->piece->object;
    if (touch->solid != HULL_NONE &&
        (touch->fraction < whole->touch.fraction || object < whole->touched_object)) {
        whole->touch = *touch;
        whole->touch.normal = hull_probe_world_normal(probe, dvec_from(touch->normal));
        whole->touched_object = object;
    }
    if (nearest->solid == HULL_NONE)
        return;
    if (beats_hit(nearest, object, whole)) {
        hull_probe_hit(probe, finding, whole->hit);
        whole->rank = nearest->contact.rank;
        whole->spacing =
            probe_may_round_past(probe, nearest->solid) ? probe->cast.least_touch / 2 : 0;
        whole->skin = probe->piece->is_round ? 0 : probe->cast.skin;
    } else if (nearest->stop < whole->stop && !probe->cast.is_line) {
        whole->hit->position = dvec_round(probe_position(probe->outer, nearest->stop));
    }
    whole->stop = nearest->stop;
    whole->blocked = true;
}

static float search_piece(void *context, const hull_probe *probe)
{
    hit_search *whole = context;
    const hull_world *world = probe->piece->world;
    piece_search search;
    hull_finding *finding = &search.finding;
    search.probe = probe;
    hull_finding_reset(finding);
    finding->nearest.stop = whole->stop;
    finding->nearest.fraction = (float)whole->stop;
    finding->touch.fraction = whole->touch.fraction;

    bool has_own_contents = probe->piece->contents == 0;
    if (has_own_contents && probe->is_plain && probe->uses_kernels && !probe->piece->is_turned)
        world->kernels->search(world, &probe->cast, &finding->nearest);
    else if (has_own_contents && probe->is_upright)
        world->kernels->search_round(world, &probe->cast, probe->body.radius, finding);
    else
        hull_probe_walk(probe, search_limit(probe, finding), try_for_first_hit, &search);

    whole->may_round_inside |= finding->nearest.may_round_inside;
    if (!whole->hit) {
        whole->blocked = finding->nearest.solid != HULL_NONE;
        return whole->blocked ? -1 : 1;
    }
    merge_finding(probe, finding, whole);
    return search_limit(probe, finding);
}

HULL_INLINE hit_search begin_search(hull_hit *hit)
{
    return (hit_search){.hit = hit, .stop = 1, .touch.fraction = HULL_NEVER};
}

static bool probe_is_blocked(const hull_source *source, hull_probe *outer)
{
    hit_search search = begin_search(NULL);
    outer->cast.wants_any = outer->cast.allows_repeats = true;
    source->visit(source, outer, 1, search_piece, &search);
    return search.blocked;
}

/* Steps back, as hull_settle_stop does, until the position rounds to a valid start. */
static void settle_hit(const hull_source *source, const hull_probe *outer, double stop,
                       hull_hit *hit)
{
    hull_probe still = *outer;
    double step = dmax(source->tolerance / 64 / dvec_length(probe_move(outer)), 0x1p-40);
    while (stop > 0) {
        still.cast.start.xyz = still.cast.end.xyz = dvec_from(hit->position);
        if (!probe_is_blocked(source, &still))
            return;
        stop = dmax(stop - step, 0);
        step *= 2;
        hit->fraction = (float)stop;
        hit->position = dvec_round(probe_position(outer, stop));
    }
}

/* Tries spots around the path, a little further back, until one is on the line's own side. */
static void settle_line(const hull_source *source, const hull_probe *outer,
                        const hit_search *search)
{
    double back = source->tolerance / 2 / dvec_length(probe_move(outer));
    hull_probe last = *outer;
    last.cast.start.xyz = probe_position(outer, dmax(search->stop - back, 0));
    for (int spot = -1; spot < 8; spot++) {
        dvec3 aside = dvec(spot & 1 ? -1 : 1, spot & 2 ? -1 : 1, spot & 4 ? -1 : 1);
        hull_vec3 position =
            spot < 0 ? search->hit->position
                     : dvec_round(dvec_along(last.cast.start.xyz, aside, search->spacing));
        last.cast.end.xyz = dvec_from(position);
        if (!probe_is_blocked(source, &last)) {
            search->hit->position = position;
            return;
        }
    }
}

HULL_INLINE bool must_settle(const hull_probe *outer, const hit_search *search)
{
    const hull_cast *cast = &outer->cast;
    return !cast->is_line && search->stop > 0 &&
           (search->may_round_inside ||
            dmax(dvec_reach(cast->mins.xyz), dvec_reach(cast->maxs.xyz)) > HULL_PLAIN_BOX);
}

typedef struct normal_trial {
    hull_hit *hit;
    hull_vec3 normal;
    double stop;
} normal_trial;

/* Gives the hit the other normal, if a plane across it parts the shape from the solid. */
static float try_other_normal(void *context, const hull_probe *probe)
{
    const normal_trial *trial = context;
    if (probe->piece->object != trial->hit->object)
        return (float)trial->stop;
    uint32_t solid = probe->piece->is_shape ? 0 : trial->hit->solid;
    hull_target target;
    hull_target_of_solid(probe->piece, solid, &target);
    dvec3 normal = dvec_from(trial->normal);
    if (probe->piece->is_turned)
        normal = basis_to_local(&probe->piece->frame->basis, normal);
    dvec3 corner = dvec_add(target.origin, target_corner(&target, target_support(&target, normal)));
    dvec3 centre = dvec_add(probe_position(probe, trial->stop), probe->offset);
    double gap = dvec_dot(normal, dvec_sub(centre, corner)) - body_extent(&probe->body, normal) -
                 probe->body.radius;
    if (gap >= -2 * hull_touch_depth(&probe->cast, probe_solid(probe, solid)))
        trial->hit->normal = trial->normal;
    return -1;
}

HULL_INLINE void choose_normal(const hull_source *source, const hull_probe *outer,
                               const hit_search *search)
{
    if (outer->is_plain || search->rank <= HULL_RANK_FACE || search->skin == 0)
        return;
    hull_vec3 own = search->hit->normal, first = search->touch.normal;
    if (outer->body.arm_count == 3
            ? dvec_dot(dvec_from(own), dvec_from(first)) >= HULL_SAME_DIRECTION
            : hull_normal_may_be_buried(own, first, outer->body.radius, search->skin)) {
        normal_trial trial = {search->hit, search->touch.normal, search->stop};
        source->visit(source, outer, (float)search->stop, try_other_normal, &trial);
    }
}

bool hull_source_trace_probe(const hull_source *source, const hull_probe *outer, hull_hit *hit)
{
    hit_search search = begin_search(hit);
    source->visit(source, outer, 1, search_piece, &search);
    if (!search.blocked)
        return false;
    choose_normal(source, outer, &search);
    if (must_settle(outer, &search))
        settle_hit(source, outer, search.stop, hit);
    if (search.spacing > 0 && search.stop > 0)
        settle_line(source, outer, &search);
    return true;
}

bool hull_source_trace(const hull_source *source, const hull_query *query, hull_hit *hit)
{
    if (!source || !hull_query_is_valid(query)) {
        hull_hit_refuse(hit, query->start);
        return true;
    }
    hull_probe outer;
    bool is_near = hull_probe_begin(&outer, query, source);
    outer.cast.allows_repeats = true;
    if (!is_near || !hull_source_trace_probe(source, &outer, hit)) {
        hull_hit_miss(hit, query->end);
        return false;
    }
    hit->fraction = probe_whole_fraction(&outer, hit->fraction);
    return true;
}

bool hull_source_trace_any(const hull_source *source, const hull_query *query)
{
    hull_probe outer;
    return !source || !hull_query_is_valid(query) ||
           (hull_probe_begin(&outer, query, source) && probe_is_blocked(source, &outer));
}

bool hull_source_overlaps(const hull_source *source, const hull_query *query)
{
    hull_query still = *query;
    still.end = still.start;
    if (still.shape.kind != HULL_SHAPE_POINT)
        return hull_source_trace_any(source, &still);
    hull_hit hit;
    return hull_source_trace(source, &still, &hit) && (hit.started_inside || hit.refused);
}

/* ---- One model as a source ---- */

static void visit_model(const hull_source *source, const hull_probe *outer, float limit,
                        hull_probe_visitor *visit, void *context)
{
    (void)limit;
    hull_piece piece = {
        .world = source->data, .model = source->index, .tolerance = source->tolerance};
    hull_probe probe;
    hull_probe_aim(&probe, outer, &piece);
    visit(context, &probe);
}

const hull_source *hull_source_of_model(hull_source *source, const hull_world *world,
                                        uint32_t model)
{
    if (model >= HULL_COUNT(world, MODELS))
        return NULL;
    const hull_file_model *record = &HULL_RECORDS(world, hull_file_model, MODELS)[model];
    hull_aabb bounds = {dvec_round(dvec_load(record->mins)), dvec_round(dvec_load(record->maxs))};
    *source = (hull_source){visit_model, world, model, world->tolerance, bounds};
    return source;
}

bool hull_trace_convex(const hull_world *world, const hull_query *query, hull_hit *hit)
{
    hull_source source;
    const hull_source *model = hull_source_of_model(&source, world, query->model);
    return hit ? hull_source_trace(model, query, hit) : hull_source_trace_any(model, query);
}
