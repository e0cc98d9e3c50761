/* Every solid along a move, with where the path enters and leaves it. */
#include "crossing.h"
#include "finish.h"
#include "queries.h"

#include <string.h>

/* A crossing's place in the list. */
typedef struct crossing_key {
    double rank;
    uint64_t order;
    float fraction;
    bool blocks;
} crossing_key;

/* What a listed crossing keeps in its scratch until the list is done. */
typedef struct crossing_notes {
    double rank;
    float enter; /* With no skin. */
} crossing_notes;

#define NOTES_SIZE (offsetof(crossing_notes, enter) + sizeof(float))
_Static_assert(NOTES_SIZE <= sizeof((hull_crossing *)0)->scratch, "the notes do not fit");

typedef struct crossing_collector {
    hull_collector collector;
    const hull_colliders *colliders;
    hull_multi_mode mode;
    hull_crossing *crossings;
    uint32_t count, capacity;
    crossing_key first_block, first_dropped;
    hull_closest closest; /* Of what blocks, so that the first block is just a trace's hit. */
} crossing_collector;

static const crossing_key no_crossing = {.fraction = 2};

static crossing_notes notes_of(const hull_crossing *crossing)
{
    crossing_notes notes = {0, 0};
    memcpy(&notes, crossing->scratch, NOTES_SIZE);
    return notes;
}

static crossing_key key_of(const hull_crossing *crossing)
{
    const hull_hit *entry = &crossing->entry;
    return (crossing_key){notes_of(crossing).rank, hull_solid_order(entry->object, entry->solid),
                          entry->fraction, entry->blocked};
}

/* What is touched where the shape stops comes before what stops it. */
static bool comes_before(crossing_key a, crossing_key b)
{
    if (a.fraction != b.fraction)
        return a.fraction < b.fraction;
    if (a.blocks != b.blocks)
        return b.blocks;
    return a.rank != b.rank ? a.rank < b.rank : a.order < b.order;
}

/* ---- The list ---- */

static void note_dropped(crossing_collector *list, crossing_key key)
{
    if (comes_before(key, list->first_dropped))
        list->first_dropped = key;
}

/* Makes room for a crossing in its place. Returns NULL if it is past the end of a full list. */
static hull_crossing *make_room(crossing_collector *list, crossing_key key)
{
    hull_crossing *crossings = list->crossings;
    uint32_t at = list->count;
    while (at > 0 && comes_before(key, key_of(&crossings[at - 1])))
        at--;
    if (list->count < list->capacity) {
        list->count++;
    } else if (at == list->capacity) {
        note_dropped(list, key);
        return NULL;
    } else {
        note_dropped(list, key_of(&crossings[list->count - 1]));
    }
    memmove(&crossings[at + 1], &crossings[at], (list->count - 1 - at) * sizeof *crossings);
    return &crossings[at];
}

static void add_crossing(hull_collector *collector, const hull_pair *pair, uint32_t solid,
                         const hull_contact *contact)
{
    crossing_collector *list = (crossing_collector *)collector;
    hull_response response = hull_pair_response(pair, solid);
    hull_contact entry = *contact;
    if (response == HULL_BLOCK)
        hull_closest_add(&list->closest.collector, pair, solid, contact);
    else if (!hull_remove_skin(pair, solid, &entry))
        return;

    crossing_key key = {entry.rank, instance_solid_order(pair->instance, solid), (float)entry.stop,
                        response == HULL_BLOCK};
    if (key.blocks && comes_before(key, list->first_block))
        list->first_block = key;
    bool whole_path = list->mode == HULL_MULTI_WHOLE_PATH;
    if (whole_path || !comes_before(list->first_block, key)) {
        hull_crossing *crossing = make_room(list, key);
        if (crossing) {
            hull_describe_crossing(list->colliders, pair, solid, response, &entry, crossing);
            crossing_notes notes = {entry.rank, (float)entry.enter};
            memcpy(crossing->scratch, &notes, NOTES_SIZE);
        }
    }
    double listed = whole_path ? list->first_dropped.fraction : 0;
    collector->limit = (float)dmin(dmax(listed, list->closest.collector.limit), 1);
}

/* Finishes the first block as a single trace would, and returns its place in the list. */
static uint32_t finish_first_block(crossing_collector *list, const hull_cast *cast)
{
    hull_crossing *crossings = list->crossings;
    uint32_t at = 0;
    while (at < list->count && !crossings[at].entry.blocked)
        at++;
    if (at == list->count)
        return at;
    list->closest.collector.near_until = list->collector.near_until;
    hull_finish(list->colliders, cast, &list->closest, &crossings[at].entry);
    /* It may have stepped back past something that only overlaps. */
    for (; at > 0 && crossings[at].entry.fraction < crossings[at - 1].entry.fraction; at--) {
        hull_crossing block = crossings[at];
        crossings[at] = crossings[at - 1];
        crossings[at - 1] = block;
    }
    return at;
}

/* ---- Where the path is clear again ---- */

/* A run of solids with one response, each entered before the last is left. Its collector's limit
 * is its reach: a solid that is entered by then belongs to it. */
typedef struct solid_run {
    hull_collector collector;
    float clear;
} solid_run;

static void extend_run(hull_collector *collector, const hull_pair *pair, uint32_t solid,
                       const hull_contact *contact)
{
    solid_run *run = (solid_run *)collector;
    hull_contact exit;
    if ((float)contact->enter <= collector->limit)
        run->clear = (float)dmax(hull_find_exit(pair, solid, contact, &exit), run->clear);
}

/* `listed_before` is a fraction before which no solid is missing from the list. */
static float find_clear(const crossing_collector *list, const hull_cast *cast, uint32_t index,
                        float listed_before)
{
    const hull_crossing *crossings = list->crossings;
    bool blocks = crossings[index].entry.blocked;
    double seam =
        dmax(HULL_WIDEST_SEAM * list->colliders->tolerance / dvec_length(sweep_move(&cast->sweep)),
             FLT_EPSILON);
    solid_run run = {collector_of(extend_run, true), crossings[index].exit_fraction};
    float *reach = &run.collector.limit, before = -1;
    while (run.clear > before && run.clear < 1) {
        before = run.clear;
        for (uint32_t i = 0; i < list->count; i++) {
            *reach = (float)dmin(run.clear + seam, 1);
            if (crossings[i].entry.fraction > *reach)
                break;
            if (crossings[i].entry.blocked == blocks && notes_of(&crossings[i]).enter <= *reach)
                run.clear = (float)dmax(crossings[i].exit_fraction, run.clear);
        }
        if (run.clear == before && *reach >= listed_before) {
            hull_cast alike = *cast;
            cast_want(&alike, HULL_WANT(blocks ? HULL_BLOCK : HULL_OVERLAP));
            hull_search(list->colliders, &alike, &run.collector);
        }
    }
    return run.clear;
}

static void finish_crossings(const crossing_collector *list, const hull_cast *cast,
                             float listed_before)
{
    /* The last crossing of each response that was worked out: its run may hold the next ones. */
    const hull_crossing *last[2] = {NULL, NULL};
    for (uint32_t i = 0; i < list->count; i++) {
        hull_crossing *crossing = &list->crossings[i];
        const hull_crossing *known = last[crossing->entry.blocked];
        if (known && crossing->exit_fraction >= known->exit_fraction &&
            crossing->exit_fraction <= known->clear_fraction) {
            crossing->clear_fraction = known->clear_fraction;
        } else {
            crossing->clear_fraction = find_clear(list, cast, i, listed_before);
            last[crossing->entry.blocked] = crossing;
        }
    }
    for (uint32_t i = 0; i < list->count; i++) {
        hull_crossing *crossing = &list->crossings[i];
        memset(crossing->scratch, 0, sizeof crossing->scratch);
        crossing->entry.fraction = cast_whole_fraction(cast, crossing->entry.fraction);
        crossing->exit_fraction = cast_whole_fraction(cast, crossing->exit_fraction);
        crossing->clear_fraction = cast_whole_fraction(cast, crossing->clear_fraction);
    }
}

hull_list hull_query_trace_multi(const hull_colliders *colliders, const hull_query *query,
                                 hull_multi_mode mode, hull_crossing *crossings, uint32_t capacity)
{
    bool whole_path = mode == HULL_MULTI_WHOLE_PATH;
    hull_cast cast;
    hull_readiness readiness = hull_prepare(&cast, colliders, query, &query->end);
    if (readiness == HULL_REFUSED || (!whole_path && mode != HULL_MULTI_UNTIL_BLOCKED))
        return (hull_list){.blocked = true, .refused = true};
    if (readiness != HULL_READY)
        return (hull_list){0};
    cast_want(&cast, HULL_WANT(HULL_BLOCK) | HULL_WANT(HULL_OVERLAP));

    crossing_collector list;
    list.collector = collector_of(add_crossing, false);
    list.colliders = colliders;
    list.mode = mode;
    list.crossings = crossings;
    list.count = 0;
    list.capacity = crossings ? capacity : 0;
    list.first_block = list.first_dropped = no_crossing;
    closest_begin(&list.closest);
    hull_search(colliders, &cast, &list.collector);

    uint32_t block = finish_first_block(&list, &cast);
    hull_list result = {.blocked = list.first_block.blocks,
                        .truncated = comes_before(list.first_dropped, no_crossing)};
    float listed_before = list.first_dropped.fraction;
    if (!whole_path && block < list.count) {
        list.count = block + 1;
        result.truncated = false;
        listed_before = list.crossings[block].entry.fraction;
    }
    finish_crossings(&list, &cast, listed_before);
    result.count = list.count;
    return result;
}

hull_list hull_trace_multi(const hull_world *world, const hull_query *query, hull_multi_mode mode,
                           hull_crossing *crossings, uint32_t capacity)
{
    hull_lone_model model;
    return hull_query_trace_multi(model_colliders(&model, world, query->model), query, mode,
                                  crossings, capacity);
}
