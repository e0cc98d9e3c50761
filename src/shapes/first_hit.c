/* The first solid of a source that blocks a shape. */
#include "../clip.h"
#include "shapes.h"

/* The surface that a round or turned shape would really touch first.
 *
 * Past a flush seam such a shape meets the buried edge of one solid soon after the face of the
 * next, yet may come within a skin of the former first. It is then told of the face. */
typedef struct first_touch {
    double fraction;
    hull_vec3 normal;
    uint64_t order;
} first_touch;

typedef struct hit_search {
    hull_hit *hit;     /* NULL if any block will do. */
    double rank, stop; /* Of the hit so far. The stop is the least of all. */
    first_touch touch;
    double least_likeness; /* Of a normal that may replace the hit's; above 1 if none may. */
    bool blocked, may_round_inside;
} hit_search;

typedef struct piece_search {
    const hull_probe *probe;
    hit_search *whole;
    hull_nearest nearest;
    hull_meeting meeting; /* The nearest's. */
    bool must_ask;        /* The walk alone does not settle what blocks. */
} piece_search;

HULL_INLINE void note_touch(const hull_probe *probe, const hull_contact *contact, uint32_t solid,
                            first_touch *touch)
{
    double fraction = contact->rank > HULL_RANK_FACE ? contact->rank : contact->enter;
    uint64_t order = probe->piece->object << 32 | solid;
    if (fraction < touch->fraction || (fraction == touch->fraction && order < touch->order))
        *touch = (first_touch){fraction, hull_probe_world_normal(probe, dvec_from(contact->normal)),
                               order};
}

HULL_INLINE float search_limit(const hull_probe *probe, const hit_search *search, float fraction)
{
    if (search->blocked && !search->hit)
        return -1;
    return probe->is_plain ? fraction : (float)dmin(search->touch.fraction, 1);
}

static float try_for_first_hit(void *context, uint32_t solid)
{
    piece_search *search = context;
    const hull_probe *probe = search->probe;
    hull_meeting meeting;
    if ((!search->must_ask || hull_probe_response(probe, solid) == HULL_BLOCK) &&
        hull_probe_meet(probe, solid, &meeting, &search->nearest.may_round_inside)) {
        if (hull_nearest_offer(&search->nearest, &meeting.contact, solid))
            search->meeting = meeting;
        note_touch(probe, &meeting.contact, solid, &search->whole->touch);
        if (!search->whole->hit)
            return -1;
    }
    return search_limit(probe, search->whole, search->nearest.fraction);
}

/* The contract's order, with the object's place in the scene before the solid's index. */
HULL_INLINE bool beats_hit(const hull_nearest *nearest, hull_object object,
                           const hit_search *search)
{
    if (!search->blocked || nearest->fraction != search->hit->fraction)
        return true;
    return nearest->contact.rank != search->rank ? nearest->contact.rank < search->rank
                                                 : (uint32_t)object < (uint32_t)search->hit->object;
}

/* The most that a buried edge can tilt a normal, as a cosine. */
HULL_INLINE double least_likeness_of(const hull_probe *probe, double rank)
{
    if (probe->is_plain || rank <= HULL_RANK_FACE || probe->piece->is_round)
        return 2;
    double radius = probe->body.radius + probe->piece->tolerance;
    return probe->body.arm_count == 3 ? HULL_SAME_DIRECTION
                                      : radius / (radius + 2 * probe->cast.skin);
}

static float search_piece(void *context, const hull_probe *probe)
{
    hit_search *whole = context;
    const hull_piece *piece = probe->piece;
    piece_search search;
    search.probe = probe;
    search.whole = whole;
    search.meeting.has_point = false;
    search.must_ask = probe->cast.filter || piece->is_shape;
    hull_nearest *nearest = &search.nearest;
    hull_nearest_reset(nearest);
    nearest->stop = whole->stop;
    nearest->fraction = (float)whole->stop;

    if (probe->is_plain && probe->uses_kernels && !piece->contents)
        piece->world->kernels->search(piece->world, &probe->cast, nearest);
    else
        hull_probe_walk(probe, search_limit(probe, whole, nearest->fraction), try_for_first_hit,
                        &search);
    whole->may_round_inside |= nearest->may_round_inside;
    if (nearest->solid != HULL_NONE) {
        if (whole->hit && beats_hit(nearest, piece->object, whole)) {
            hull_probe_hit(probe, nearest, &search.meeting, whole->hit);
            whole->rank = nearest->contact.rank;
            whole->least_likeness = least_likeness_of(probe, whole->rank);
        } else if (whole->hit && nearest->stop < whole->stop && !probe->cast.is_line) {
            whole->hit->position = dvec_round(probe_position(probe->outer, nearest->stop));
        }
        whole->stop = nearest->stop;
        whole->blocked = true;
    }
    return search_limit(probe, whole, nearest->fraction);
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
    for (; stop > 0; step *= 2) {
        still.cast.start.xyz = still.cast.end.xyz = dvec_from(hit->position);
        if (!probe_is_blocked(source, &still))
            return;
        stop = dmax(stop - step, 0);
        hit->fraction = (float)stop;
        hit->position = dvec_round(probe_position(outer, stop));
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
    hull_target_of_solid(probe, solid, &target);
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
    dvec3 own = dvec_from(search->hit->normal), other = dvec_from(search->touch.normal);
    if (dvec_dot(own, other) >= search->least_likeness && dvec_reach(dvec_sub(own, other)) > 0) {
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
    hull_source_of_model(&source, world, query->model);
    return hit ? hull_source_trace(&source, query, hit) : hull_source_trace_any(&source, query);
}
