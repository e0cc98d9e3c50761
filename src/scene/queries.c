/* The public queries of a scene, of one of its objects, and of two moving shapes. */
#include "../query/queries.h"
#include "scene.h"

/* ---- The whole scene ---- */

bool hull_scene_trace(const hull_scene *scene, const hull_query *query, hull_hit *hit)
{
    hull_colliders all = scene_colliders(scene);
    return hull_query_trace(&all, query, hit);
}

bool hull_scene_trace_any(const hull_scene *scene, const hull_query *query)
{
    hull_colliders all = scene_colliders(scene);
    return hull_query_trace_any(&all, query);
}

hull_list hull_scene_trace_multi(const hull_scene *scene, const hull_query *query,
                                 hull_multi_mode mode, hull_crossing *crossings, uint32_t capacity)
{
    hull_colliders all = scene_colliders(scene);
    return hull_query_trace_multi(&all, query, mode, crossings, capacity);
}

uint32_t hull_scene_contents_at(const hull_scene *scene, hull_vec3 point)
{
    hull_colliders all = scene_colliders(scene);
    return hull_query_contents(&all, point);
}

bool hull_scene_overlaps(const hull_scene *scene, const hull_query *query)
{
    hull_colliders all = scene_colliders(scene);
    return hull_query_overlaps(&all, query);
}

hull_list hull_scene_list_overlaps(const hull_scene *scene, const hull_query *query,
                                   hull_overlap *overlaps, uint32_t capacity)
{
    hull_colliders all = scene_colliders(scene);
    return hull_query_list_overlaps(&all, query, overlaps, capacity);
}

bool hull_scene_unstick(const hull_scene *scene, const hull_query *query, float max_distance,
                        hull_vec3 *position)
{
    hull_colliders all = scene_colliders(scene);
    return hull_query_unstick(&all, query, max_distance, position);
}

/* ---- One object of it ---- */

/* Returns `one`, filled in, or NULL for a stale handle. */
static const hull_colliders *object_colliders(hull_colliders *one, const hull_scene *scene,
                                              hull_object object)
{
    const hull_slot *slot = scene_live_slot(scene, object);
    if (!slot)
        return NULL;
    *one = slot_colliders(slot);
    return one;
}

bool hull_object_trace(const hull_scene *scene, hull_object object, const hull_query *query,
                       hull_hit *hit)
{
    hull_colliders one;
    return hull_query_trace(object_colliders(&one, scene, object), query, hit);
}

hull_list hull_object_trace_multi(const hull_scene *scene, hull_object object,
                                  const hull_query *query, hull_multi_mode mode,
                                  hull_crossing *crossings, uint32_t capacity)
{
    hull_colliders one;
    return hull_query_trace_multi(object_colliders(&one, scene, object), query, mode, crossings,
                                  capacity);
}

bool hull_object_overlaps(const hull_scene *scene, hull_object object, const hull_query *query)
{
    hull_colliders one;
    return hull_query_overlaps(object_colliders(&one, scene, object), query);
}

hull_list hull_object_list_overlaps(const hull_scene *scene, hull_object object,
                                    const hull_query *query, hull_overlap *overlaps,
                                    uint32_t capacity)
{
    hull_colliders one;
    return hull_query_list_overlaps(object_colliders(&one, scene, object), query, overlaps,
                                    capacity);
}

/* ---- Two moving shapes ---- */

static dvec3 moved_by(const hull_query *query, float fraction)
{
    return dvec_scale(dvec_sub(dvec_from(query->end), dvec_from(query->start)), fraction);
}

/* Sweeps `mover` as seen from `other`, which is not a point. The hit's point and position are as
 * if `other` had stayed at its start. */
static bool trace_relative(const hull_query *mover, const hull_query *other, hull_hit *hit)
{
    hull_slot slot = {.instance = {.shape = other->shape, .pose.position = other->start}};
    bool is_valid = hull_measure_slot(&slot) && hull_is_finite(mover->start) &&
                    hull_is_finite(mover->end) && hull_is_finite(other->end);
    hull_colliders one = slot_colliders(&slot);
    /* Prepared at rest at the origin, since its real end need not be floats. */
    hull_query still = {.channel.blocks = HULL_MASK_ALL, .shape = mover->shape};
    hull_cast cast;
    if (!is_valid || hull_prepare(&cast, &one, &still, &still.end) == HULL_REFUSED) {
        hit_refuse(hit, mover->start);
        return true;
    }
    cast.sweep.start = dvec_from(mover->start);
    cast.sweep.end = dvec_sub(dvec_from(mover->end), moved_by(other, 1));
    return hull_shorten(&cast, &one) && hull_trace_cast(&one, &cast, hit);
}

bool hull_trace_pair(const hull_query *first, const hull_query *second, hull_hit *hit)
{
    bool is_swapped = second->shape.kind == HULL_SHAPE_POINT;
    const hull_query *other = is_swapped ? first : second;
    if (!trace_relative(is_swapped ? second : first, other, hit)) {
        hit_miss(hit, first->end);
        return false;
    }
    if (hit->refused) {
        hit_refuse(hit, first->start);
        return true;
    }
    if (is_swapped || dvec_reach(moved_by(other, 1)) > 0)
        hit->position =
            dvec_round(dvec_add(dvec_from(first->start), moved_by(first, hit->fraction)));
    hit->point = dvec_round(dvec_add(dvec_from(hit->point), moved_by(other, hit->fraction)));
    if (is_swapped)
        hit->normal = dvec_round(dvec_sub(dvec(0, 0, 0), dvec_from(hit->normal)));
    return true;
}
