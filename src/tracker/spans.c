/* Finds the spans of a sweep in which any probe is inside each thing. */
#include "sweep.h"

#include "../base/rotation.h"
#include "../query/crossing.h"
#include "../query/prepare.h"
#include "../scene/scene.h"

/* Fractions are floats: two roundings of one near 1 can differ by this. */
#define TRACKER_LEAST_SLACK 0x1p-22

static const hull_tracker_probe tracker_origin_probe = {.shape.kind = HULL_SHAPE_POINT};

static uint32_t tracker_probe_count(const hull_tracker *tracker)
{
    return tracker->probes ? tracker->probe_count : 1;
}

static const hull_tracker_probe *tracker_probe(const hull_tracker *tracker, uint32_t probe)
{
    return tracker->probes && probe != HULL_NONE ? &tracker->probes[probe] : &tracker_origin_probe;
}

static inline hull_vec3 tracker_place_offset(const hull_pose *pose, hull_vec3 offset)
{
    if (quat_turns(pose->rotation))
        return hull_pose_to_world(*pose, offset);
    const hull_vec3 *origin = &pose->position;
    return (hull_vec3){origin->x + offset.x, origin->y + offset.y, origin->z + offset.z};
}

static inline hull_vec3 tracker_position(const hull_tracker *tracker, uint32_t probe,
                                         double fraction)
{
    hull_vec3 offset = tracker_probe(tracker, probe)->offset;
    if (fraction >= 1)
        return tracker_place_offset(&tracker->pose, offset);
    hull_vec3 start = tracker_place_offset(&tracker->swept_pose, offset);
    if (fraction <= 0)
        return start;
    dvec3 move =
        dvec_sub(dvec_from(tracker_place_offset(&tracker->pose, offset)), dvec_from(start));
    return dvec_round(dvec_along(dvec_from(start), move, fraction));
}

hull_vec3 hull_tracker_position(const hull_tracker *tracker, uint32_t probe, double fraction)
{
    return tracker_position(tracker, probe, fraction);
}

static hull_shape tracker_turn_shape(hull_shape shape, hull_quat rotation)
{
    hull_pose turn = {.rotation = rotation};
    if (shape.kind == HULL_SHAPE_ORIENTED_BOX) {
        shape.rotation = quat_multiply(rotation, shape.rotation);
    } else if (shape.kind != HULL_SHAPE_BOX) {
        shape.from = hull_pose_to_world(turn, shape.from);
        shape.to = hull_pose_to_world(turn, shape.to);
    }
    return shape;
}

/* Holds all the probes, however they are turned, over the whole sweep. */
static hull_aabb tracker_bounds(const hull_tracker *tracker)
{
    double reach = 0;
    for (uint32_t i = 0; i < tracker_probe_count(tracker); i++) {
        const hull_tracker_probe *probe = tracker_probe(tracker, i);
        const hull_shape *shape = &probe->shape;
        dvec3 low = dvec_scale(dvec_min(dvec_from(shape->mins), dvec_from(shape->maxs)), -1);
        dvec3 corner = dvec_max(low, dvec_max(dvec_from(shape->mins), dvec_from(shape->maxs)));
        reach = dmax(reach, dvec_length(dvec_from(probe->offset)) + dvec_length(corner) +
                                (double)shape->radius);
    }
    dvec3 start = dvec_from(tracker->swept_pose.position);
    dvec3 end = dvec_from(tracker->pose.position);
    dvec3 margin = dvec(reach, reach, reach);
    return (hull_aabb){dvec_round(dvec_sub(dvec_min(start, end), margin)),
                       dvec_round(dvec_add(dvec_max(start, end), margin))};
}

static bool tracker_meets(const hull_tracker *tracker, hull_aabb bounds, double time,
                          const hull_motion *motion)
{
    return motion->time > tracker->swept_time && motion->time <= time &&
           (motion->contents & tracker_contents(tracker)) && motion->object != tracker->self &&
           hull_aabbs_touch(bounds, motion->bounds);
}

bool hull_tracker_is_disturbed(const hull_tracking *tracking, const hull_tracker *tracker,
                               double time)
{
    if (!tracking->motion_count)
        return false;
    hull_aabb bounds = tracker_bounds(tracker);
    for (size_t i = 0; i < tracking->motion_count; i++) {
        if (tracker_meets(tracker, bounds, time, &tracking->motions[i]))
            return true;
    }
    return false;
}

/* Seen from a thing where it is now, the probe started where it would be had it ridden along. */
static hull_vec3 tracker_start_seen_from(const tracker_sweep *sweep, uint32_t probe,
                                         const hull_motion *motion)
{
    hull_vec3 start = tracker_position(sweep->tracker, probe, 0);
    dvec3 from = dvec_from(hull_pose_carry(motion->from, motion->to, start));
    dvec3 to = dvec_from(tracker_position(sweep->tracker, probe, 1));
    return dvec_round(dvec_along(from, dvec_sub(to, from), sweep->first));
}

static double tracker_distance(hull_vec3 from, hull_vec3 to)
{
    return dvec_length(dvec_sub(dvec_from(to), dvec_from(from)));
}

/* The furthest that a probe goes in the stretch, through the world or through a moving thing. */
static double tracker_longest_path(const tracker_sweep *sweep)
{
    const hull_tracker *tracker = sweep->tracker;
    double longest = 0;
    for (uint32_t probe = 0; probe < tracker_probe_count(tracker); probe++) {
        hull_vec3 end = tracker_position(tracker, probe, 1);
        longest =
            dmax(longest, tracker_distance(tracker_position(tracker, probe, sweep->first), end));
        for (size_t i = 0; sweep->disturbed && i < sweep->tracking->motion_count; i++) {
            const hull_motion *motion = &sweep->tracking->motions[i];
            if (tracker_meets(tracker, sweep->bounds, sweep->time, motion))
                longest = dmax(
                    longest, tracker_distance(tracker_start_seen_from(sweep, probe, motion), end));
        }
    }
    return longest;
}

/* Most sweeps meet nothing, and never need this. */
static void tracker_measure_slack(tracker_sweep *sweep)
{
    double tolerance = hull_scene_get_info(sweep->tracking->scene).tolerance;
    double longest = tracker_longest_path(sweep);
    sweep->slack = longest > tolerance ? dmax(tolerance / longest, TRACKER_LEAST_SLACK) : 1;
}

typedef struct tracker_collector {
    hull_collector collector;
    tracker_sweep *sweep;
    const hull_colliders *colliders;
    uint32_t probe;
} tracker_collector;

static void tracker_add_crossing(hull_collector *collector, const hull_pair *pair, uint32_t solid,
                                 const hull_contact *contact)
{
    const tracker_collector *found = (tracker_collector *)collector;
    tracker_sweep *sweep = found->sweep;
    const hull_cast *cast = pair->cast;
    hull_contact entry = *contact;
    if (!hull_remove_skin(pair, solid, &entry))
        return;
    if (sweep->slack == 0)
        tracker_measure_slack(sweep);

    hull_crossing crossing;
    hull_describe_crossing(found->colliders, pair, solid, HULL_OVERLAP, &entry, &crossing);
    const hull_hit *hit = &crossing.entry;
    tracker_span span;
    span.thing = (hull_thing){.object = hit->object,
                              .entity = hit->entity,
                              .model = hit->model,
                              .solid = hit->solid,
                              .contents = hit->contents};
    span.entry = (tracker_boundary){cast_whole_fraction(cast, hit->fraction), hit->normal,
                                    found->probe, hit->surface};
    span.exit = (tracker_boundary){cast_whole_fraction(cast, crossing.exit_fraction),
                                   crossing.exit_normal, found->probe, crossing.exit_surface};
    if (hit->started_inside)
        span.entry = tracker_no_boundary;
    if (crossing.ended_inside)
        span.exit.at = 1;
    span.entry_source = span.exit_source = span.last_source = (tracker_source){
        sweep->search_count, hit->fraction, entry.rank, hull_solid_order(hit->object, hit->solid)};
    hull_tracker_add_span(sweep, &span);

    if (sweep->has_left_out && sweep->span_count == TRACKER_MAX_SPANS) {
        double reach = hull_tracker_spans_reach(sweep) + TRACKER_LEAST_SLACK;
        collector->limit = (float)dclamp((reach - cast->first) / cast->length, 0, 1);
    }
}

/* Adds every solid that a probe's query crosses. Returns false if it is refused. */
static bool tracker_search(tracker_sweep *sweep, uint32_t probe, const hull_colliders *colliders,
                           const hull_query *query)
{
    hull_cast cast;
    hull_readiness readiness = hull_prepare(&cast, colliders, query, &query->end);
    if (readiness == HULL_READY) {
        tracker_collector found = {collector_of(tracker_add_crossing, false), sweep, colliders,
                                   probe};
        /* Nothing blocks it. Wanting both spares the search from asking each solid which it is. */
        cast_want(&cast, HULL_WANT(HULL_BLOCK) | HULL_WANT(HULL_OVERLAP));
        hull_search(colliders, &cast, &found.collector);
    }
    sweep->search_count++;
    return readiness != HULL_REFUSED;
}

static hull_response tracker_respond(void *user, const hull_candidate *candidate)
{
    const tracker_sweep *sweep = user;
    const hull_filter *filter = sweep->tracker->filter;
    if (candidate->object == sweep->tracker->self)
        return HULL_IGNORE;
    /* A block would be reported a skin early. */
    bool ignored =
        filter && filter->callback && filter->callback(filter->user, candidate) == HULL_IGNORE;
    return ignored ? HULL_IGNORE : HULL_OVERLAP;
}

/* Things that moved are swept on their own. */
static hull_response tracker_respond_if_still(void *user, const hull_candidate *candidate)
{
    const tracker_sweep *sweep = user;
    for (size_t i = 0; i < sweep->tracking->motion_count; i++) {
        const hull_motion *motion = &sweep->tracking->motions[i];
        if (motion->object == candidate->object &&
            tracker_meets(sweep->tracker, sweep->bounds, sweep->time, motion))
            return HULL_IGNORE;
    }
    return tracker_respond(user, candidate);
}

static hull_query tracker_query(const tracker_sweep *sweep, uint32_t probe)
{
    const hull_tracker *tracker = sweep->tracker;
    hull_query query = {
        .start = tracker_position(tracker, probe, sweep->first),
        .end = tracker_position(tracker, probe, 1),
        .channel.overlaps = tracker_contents(tracker),
        .shape = tracker_probe(tracker, probe)->shape,
    };
    if (quat_turns(tracker->pose.rotation))
        query.shape = tracker_turn_shape(query.shape, tracker->pose.rotation);
    return query;
}

static bool tracker_sweep_probe(tracker_sweep *sweep, uint32_t probe)
{
    const hull_tracking *tracking = sweep->tracking;
    const hull_tracker *tracker = sweep->tracker;
    hull_filter filter;
    hull_query query = tracker_query(sweep, probe);
    if (sweep->disturbed || tracker->self || tracker->filter) {
        filter = tracker->filter ? *tracker->filter : (hull_filter){0};
        filter.callback = sweep->disturbed ? tracker_respond_if_still : tracker_respond;
        filter.user = sweep;
        query.filter = &filter;
    }
    hull_colliders colliders = scene_colliders(tracking->scene);
    if (!tracker_search(sweep, probe, &colliders, &query))
        return false;

    filter.callback = tracker_respond;
    for (size_t i = 0; sweep->disturbed && i < tracking->motion_count; i++) {
        const hull_motion *motion = &tracking->motions[i];
        if (!tracker_meets(tracker, sweep->bounds, sweep->time, motion))
            continue;
        const hull_slot *thing = scene_live_slot(tracking->scene, motion->object);
        if (!thing || thing->disabled)
            continue;
        query.start = tracker_start_seen_from(sweep, probe, motion);
        colliders = slot_colliders(thing);
        tracker_search(sweep, probe, &colliders, &query);
    }
    return true;
}

bool hull_tracker_find_spans(tracker_sweep *sweep)
{
    sweep->disturbed = hull_tracker_is_disturbed(sweep->tracking, sweep->tracker, sweep->time);
    if (sweep->disturbed)
        sweep->bounds = tracker_bounds(sweep->tracker);
    sweep->slack = 0;
    sweep->span_count = 0;
    /* One round is nearly always enough. But crossings that come out of order can fill the list
     * with pieces that later join up, and what was left out meanwhile may belong to a span that is
     * kept. Once a round changes nothing, the list holds the earliest spans, whatever the order. */
    do {
        sweep->has_left_out = sweep->has_changed = false;
        sweep->search_count = 0;
        for (uint32_t probe = 0; probe < tracker_probe_count(sweep->tracker); probe++) {
            if (!tracker_sweep_probe(sweep, probe))
                return false;
        }
    } while (sweep->has_left_out && sweep->has_changed);
    hull_tracker_sort_spans(sweep);
    sweep->horizon = sweep->has_left_out ? sweep->spans[TRACKER_MAX_SPANS - 1].entry.at : INFINITY;
    return true;
}
