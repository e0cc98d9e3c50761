/* A mover's defaults, and the queries that it makes. */
#include "body.h"

#include "../query/queries.h"

#include <string.h>

/* Quake's, which its maps and most of their descendants are built for. */
#define MOVER_STEP_HEIGHT 18.0
#define MOVER_MIN_GROUND_Z 0.7
#define MOVER_LAUNCH_SPEED 180.0

static double mover_setting_or(float setting, double fallback)
{
    return setting == 0 ? fallback : dmax(setting, 0);
}

static bool mover_measure(mover_body *body, const hull_shape *shape)
{
    hull_proxy proxy;
    if (shape->kind == HULL_SHAPE_POINT || !hull_proxy_of_shape(&proxy, shape))
        return false;
    body->mins = proxy.mins;
    body->maxs = proxy.maxs;
    return true;
}

bool hull_mover_prepare(mover_body *body, const hull_scene *scene, const hull_mover_def *def,
                        hull_mover_report *report)
{
    body->scene = scene;
    body->def = def;
    body->report = report;
    body->start = NULL;
    body->channel = hull_channel_or_default(def->channel, false);
    body->pusher = body->presses = 0;
    body->group = NULL;
    body->group_count = 0;
    body->skin = HULL_SKIN * scene->tolerance;
    body->step_height = mover_setting_or(def->step_height, MOVER_STEP_HEIGHT);
    body->snap_distance = mover_setting_or(def->snap_distance, body->step_height);
    body->max_unstick = mover_setting_or(def->max_unstick, HULL_DEFAULT_UNSTICK);
    body->launch_speed = mover_setting_or(def->launch_speed, MOVER_LAUNCH_SPEED);
    body->min_ground_z = def->min_ground_z == 0 ? MOVER_MIN_GROUND_Z : def->min_ground_z;
    return mover_measure(body, &def->shape) && isfinite(def->step_height) &&
           isfinite(def->snap_distance) && isfinite(def->max_unstick) &&
           isfinite(def->launch_speed) && def->min_ground_z >= 0 && def->min_ground_z <= 1;
}

hull_mover_report *hull_mover_begin_report(hull_mover_report *wanted, hull_mover_report *unread)
{
    if (wanted)
        return memset(wanted, 0, sizeof *wanted);
    _Static_assert(offsetof(hull_mover_report, contacts) == 0, "all else follows the contacts");
    memset((char *)unread + sizeof unread->contacts, 0, sizeof *unread - sizeof unread->contacts);
    return unread;
}

static hull_response mover_respond(void *user, const hull_candidate *candidate)
{
    const mover_body *body = user;
    if (candidate->object == body->def->self || candidate->object == body->pusher)
        return HULL_IGNORE;
    bool may_give_way = candidate->object != body->presses;
    for (size_t i = 0; i < body->group_count && may_give_way; i++) {
        if (candidate->object == body->group[i].def->self && !body->group[i].state.is_jammed)
            return HULL_IGNORE;
    }
    const hull_filter *filter = body->def->filter;
    return filter && filter->callback ? filter->callback(filter->user, candidate)
                                      : (hull_response)candidate->response;
}

/* A filter that also ignores the mover's own body, and whatever is pushing it. */
static const hull_filter *mover_filter(const mover_body *body, hull_filter *filter)
{
    const hull_mover_def *def = body->def;
    *filter = def->filter ? *def->filter : (hull_filter){0};
    /* A list is quicker than a callback, which is asked about every solid. */
    if (body->pusher || body->group_count || filter->ignored_object_count > 0) {
        filter->callback = mover_respond;
        filter->user = (void *)body;
    } else {
        filter->ignored_objects = &def->self;
        filter->ignored_object_count = 1;
    }
    return filter;
}

hull_query hull_mover_query(const mover_body *body, hull_vec3 start, hull_vec3 end,
                            hull_filter *filter)
{
    const hull_mover_def *def = body->def;
    bool ignores_more = def->self || body->pusher || body->group_count;
    return (hull_query){.start = start,
                        .end = end,
                        .channel = body->channel,
                        .shape = def->shape,
                        .filter = ignores_more ? mover_filter(body, filter) : def->filter,
                        .model = 0,
                        .reserved = {0, 0, 0}};
}

bool hull_mover_trace(const mover_body *body, hull_vec3 start, dvec3 move, hull_hit *hit)
{
    hull_filter filter;
    hull_query query = hull_mover_query(body, start, mover_offset(start, move), &filter);
    bool blocked = hull_scene_trace(body->scene, &query, hit);
    if (body->start && hull_vec3_equal(start, body->start->position))
        body->start->is_known_free = !hit->started_inside && !hit->refused;
    return blocked;
}

bool hull_mover_overlaps(const mover_body *body, hull_vec3 position)
{
    hull_filter filter;
    hull_query query = hull_mover_query(body, position, position, &filter);
    return hull_scene_overlaps(body->scene, &query);
}

void hull_mover_note_contact(const mover_body *body, const hull_hit *hit)
{
    /* About a degree: a round shape meets one edge at slightly different angles. */
    const double same_normal = 0.9998;
    hull_mover_report *report = body->report;
    if (!report)
        return;
    for (uint32_t i = 0; i < report->contact_count; i++) {
        const hull_hit *known = &report->contacts[i];
        if (known->object == hit->object && known->solid == hit->solid &&
            dvec_dot(dvec_from(known->normal), dvec_from(hit->normal)) > same_normal)
            return;
    }
    if (report->contact_count < HULL_MOVER_MAX_CONTACTS)
        report->contacts[report->contact_count++] = *hit;
    else
        report->truncated = true;
}
