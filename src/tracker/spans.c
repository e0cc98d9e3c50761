/* Finds the stretches of a sweep in which any probe is inside each thing. */
#include "sweep.h"

#include "../base/rotation.h"

/* Solids listed by one trace. A path that meets more is searched in several stretches. */
#define TRACKER_MAX_CROSSINGS 48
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

/* Joins the span to those of the same thing that it meets. If there is no room, the span that
 * starts last is left for the next stretch. */
static void tracker_add_span(tracker_sweep *sweep, tracker_span span)
{
    tracker_span *spans = sweep->spans;
    for (uint32_t i = sweep->span_count; i-- > 0;) {
        const tracker_span *other = &spans[i];
        if (!tracker_same_thing(sweep->tracker, &other->thing, &span.thing) ||
            other->entry.at > span.exit.at + sweep->slack ||
            span.entry.at > other->exit.at + sweep->slack)
            continue;
        if (other->entry.at <= span.entry.at) {
            span.thing = other->thing;
            span.entry = other->entry;
        }
        if (other->exit.at >= span.exit.at)
            span.exit = other->exit;
        sweep->span_count--;
        for (uint32_t j = i; j < sweep->span_count; j++)
            spans[j] = spans[j + 1];
    }

    if (sweep->span_count == TRACKER_MAX_SPANS) {
        double latest = spans[TRACKER_MAX_SPANS - 1].entry.at;
        sweep->horizon = dmin(sweep->horizon, dmax(latest, span.entry.at));
        if (span.entry.at >= latest)
            return;
        sweep->span_count--;
    }
    uint32_t place = sweep->span_count++;
    for (; place > 0 && spans[place - 1].entry.at > span.entry.at; place--)
        spans[place] = spans[place - 1];
    spans[place] = span;
}

static void tracker_add_crossings(tracker_sweep *sweep, uint32_t probe,
                                  const hull_crossing *crossings, hull_list list)
{
    if (list.count && sweep->slack == 0)
        tracker_measure_slack(sweep);
    for (uint32_t i = 0; i < list.count; i++) {
        const hull_crossing *crossing = &crossings[i];
        const hull_hit *hit = &crossing->entry;
        tracker_span span = {
            .thing = {.object = hit->object,
                      .entity = hit->entity,
                      .model = hit->model,
                      .solid = hit->solid,
                      .contents = hit->contents},
            .entry = {hit->fraction, hit->normal, probe, hit->surface},
            .exit = {crossing->exit_fraction, crossing->exit_normal, probe, crossing->exit_surface},
        };
        if (hit->started_inside)
            span.entry = (struct tracker_boundary){.probe = HULL_NONE, .surface = HULL_NONE};
        if (crossing->ended_inside)
            span.exit.at = 1;
        tracker_add_span(sweep, span);
    }
    if (list.truncated)
        sweep->horizon = dmin(sweep->horizon, crossings[list.count - 1].entry.fraction);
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
    hull_crossing crossings[TRACKER_MAX_CROSSINGS];
    hull_filter filter;
    hull_query query = tracker_query(sweep, probe);
    if (sweep->disturbed || tracker->self || tracker->filter) {
        filter = tracker->filter ? *tracker->filter : (hull_filter){0};
        filter.callback = sweep->disturbed ? tracker_respond_if_still : tracker_respond;
        filter.user = sweep;
        query.filter = &filter;
    }
    hull_list list = hull_scene_trace_multi(tracking->scene, &query, HULL_MULTI_WHOLE_PATH,
                                            crossings, TRACKER_MAX_CROSSINGS);
    if (list.refused)
        return false;
    tracker_add_crossings(sweep, probe, crossings, list);

    filter.callback = tracker_respond;
    for (size_t i = 0; sweep->disturbed && i < tracking->motion_count; i++) {
        const hull_motion *motion = &tracking->motions[i];
        hull_object_def thing;
        if (!tracker_meets(tracker, sweep->bounds, sweep->time, motion) ||
            !hull_scene_get(tracking->scene, motion->object, &thing) || thing.disabled)
            continue;
        query.start = tracker_start_seen_from(sweep, probe, motion);
        list = hull_object_trace_multi(tracking->scene, motion->object, &query,
                                       HULL_MULTI_WHOLE_PATH, crossings, TRACKER_MAX_CROSSINGS);
        tracker_add_crossings(sweep, probe, crossings, list);
    }
    return true;
}

bool hull_tracker_find_spans(tracker_sweep *sweep)
{
    sweep->disturbed = hull_tracker_is_disturbed(sweep->tracking, sweep->tracker, sweep->time);
    if (sweep->disturbed)
        sweep->bounds = tracker_bounds(sweep->tracker);
    sweep->slack = 0;
    sweep->horizon = INFINITY;
    sweep->span_count = 0;
    for (uint32_t probe = 0; probe < tracker_probe_count(sweep->tracker); probe++) {
        if (!tracker_sweep_probe(sweep, probe))
            return false;
    }
    return true;
}
