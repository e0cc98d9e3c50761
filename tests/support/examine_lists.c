#include "asserts.h"
#include "survey.h"

#define LIST_CAPACITY 256

static verdict examine_overlaps(const fixture *map, const hull_query *query, const hull_hit *hit)
{
    hull_overlap overlaps[LIST_CAPACITY];
    hull_list list = hull_list_overlaps(&map->world, query, overlaps, LIST_CAPACITY);
    if (list.blocked != hit->started_inside)
        return verdict_unless(false, BREACH_START_INSIDE, "hull_list_overlaps differs");
    return list.truncated ? (verdict){0}
                          : verify_overlaps(&map->truth, query, overlaps, list.count);
}

static verdict examine_multi(const fixture *map, const hull_query *query, const hull_hit *hit)
{
    hull_crossing crossings[LIST_CAPACITY];
    hull_list list =
        hull_trace_multi(&map->world, query, HULL_MULTI_UNTIL_BLOCKED, crossings, LIST_CAPACITY);
    if (list.blocked != hit->blocked ||
        (list.blocked && !list.truncated && !hits_identical(&crossings[list.count - 1].entry, hit)))
        return verdict_unless(false, BREACH_TWO_ANSWERS, "hull_trace_multi ends at another block");

    list = hull_trace_multi(&map->world, query, HULL_MULTI_WHOLE_PATH, crossings, LIST_CAPACITY);
    return list.truncated ? (verdict){0}
                          : verify_whole_path(&map->truth, query, crossings, list.count);
}

verdict examine_lists(const void *subject, const hull_query *query, hull_hit *hit)
{
    const fixture *map = subject;
    hull_query wider = *query;
    if (wider.channel.blocks == 0)
        wider.channel = (hull_channel){HULL_MASK_CAMERA, HULL_MASK_ALL};
    hull_trace(&map->world, &wider, hit);
    verdict result = examine_overlaps(map, &wider, hit);
    return result.breach ? result : examine_multi(map, &wider, hit);
}
