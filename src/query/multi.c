/* Every solid along a move, with where the path enters and leaves it. */
#include "shapes.h"

#include <string.h>

/* A crossing's place in the list. */
typedef struct crossing_key {
    double rank;
    float fraction;
    uint32_t object, solid;
    bool blocks;
} crossing_key;

/* What a listed crossing keeps in its scratch until the list is done. */
typedef struct crossing_notes {
    double rank;
    float enter; /* With no skin. */
} crossing_notes;

#define NOTES_SIZE (offsetof(crossing_notes, enter) + sizeof(float))
_Static_assert(NOTES_SIZE <= sizeof((hull_crossing *)0)->scratch, "the notes do not fit");

typedef struct multi_search {
    hull_multi_mode mode;
    hull_crossing *crossings;
    uint32_t count, capacity;
    crossing_key first_block, first_dropped;
    float limit;
    /* The first block may differ from what its solid alone would give. */
    bool may_round_inside, has_tie;
    const hull_probe *probe;
} multi_search;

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
    uint32_t solid = entry->solid == HULL_NONE ? 0 : entry->solid;
    return (crossing_key){notes_of(crossing).rank, entry->fraction, (uint32_t)entry->object, solid,
                          entry->blocked};
}

/* What is touched where the shape stops comes before what stops it. */
static bool comes_before(crossing_key a, crossing_key b)
{
    if (a.fraction != b.fraction)
        return a.fraction < b.fraction;
    if (a.blocks != b.blocks)
        return b.blocks;
    if (a.rank != b.rank)
        return a.rank < b.rank;
    return a.object != b.object ? a.object < b.object : a.solid < b.solid;
}

/* ---- One solid ---- */

/* Meets a solid with no skin. */
static bool meet_bare(const hull_probe *probe, uint32_t solid, bool backwards,
                      hull_meeting *meeting)
{
    bool may_round_inside = false;
    hull_probe bare = *probe;
    bare.cast.skin = 0;
    if (backwards) {
        bare.cast.start = probe->cast.end;
        bare.cast.end = probe->cast.start;
    }
    return hull_probe_meet(&bare, solid, meeting, &may_round_inside);
}

static bool end_touches(const hull_probe *probe, uint32_t solid)
{
    hull_probe at_end = *probe;
    at_end.cast.start = at_end.cast.end;
    hull_way_out way;
    hull_list_ways_out(&at_end, solid, &way, 1);
    return way.depth >= -hull_touch_depth(&probe->cast, probe_solid(probe, solid));
}

/* Where the path leaves a solid is where the same path, run backwards, enters it. The result's
 * rank says whether it ends inside. */
static hull_contact find_exit(const hull_probe *probe, uint32_t solid, const hull_contact *entry)
{
    hull_contact exit = *entry;
    exit.rank = HULL_RANK_FACE;
    exit.normal = dvec_round(dvec_sub(dvec(0, 0, 0), dvec_from(entry->normal)));
    if (probe->cast.is_line && probe->uses_kernels &&
        probe_solid(probe, solid)->kind == HULL_SOLID_TRIANGLE)
        return exit;

    hull_meeting back;
    if (meet_bare(probe, solid, true, &back)) {
        exit = back.contact;
        exit.enter = dmax(1 - exit.enter, entry->enter);
    } else if (entry->rank == HULL_RANK_INSIDE || end_touches(probe, solid)) {
        hull_contact_inside(&exit);
    } else {
        exit.normal = entry->normal; /* It only grazed. */
    }
    if (exit.rank == HULL_RANK_INSIDE)
        exit.enter = 1;
    return exit;
}

static void describe_crossing(const hull_probe *probe, uint32_t solid, const hull_meeting *meeting,
                              bool blocks, hull_crossing *crossing)
{
    const hull_contact *entry = &meeting->contact;
    hull_finding alone;
    hull_finding_reset(&alone);
    hull_finding_offer(&alone, meeting, solid);
    memset(crossing, 0, sizeof *crossing);
    hull_probe_hit(probe, &alone, &crossing->entry);
    crossing->entry.blocked = blocks;
    crossing_notes notes = {entry->rank, (float)entry->enter};
    memcpy(crossing->scratch, &notes, NOTES_SIZE);

    hull_contact exit = find_exit(probe, solid, entry);
    crossing->exit_fraction = (float)dmax(exit.enter, entry->stop);
    crossing->exit_position = dvec_round(probe_position(probe->outer, exit.enter));
    crossing->exit_normal = hull_probe_world_normal(probe, dvec_from(exit.normal));
    crossing->exit_surface = probe->piece->is_shape ? HULL_NONE : exit.surface;
    crossing->ended_inside = exit.rank == HULL_RANK_INSIDE;
}

/* ---- The list ---- */

static void note_dropped(multi_search *search, crossing_key key)
{
    if (comes_before(key, search->first_dropped))
        search->first_dropped = key;
}

/* Makes room for a crossing in its place. Returns NULL if it is past the end of a full list. */
static hull_crossing *make_room(multi_search *search, crossing_key key)
{
    hull_crossing *crossings = search->crossings;
    uint32_t at = search->count;
    while (at > 0 && comes_before(key, key_of(&crossings[at - 1])))
        at--;
    if (search->count < search->capacity) {
        search->count++;
    } else if (at == search->capacity) {
        note_dropped(search, key);
        return NULL;
    } else {
        note_dropped(search, key_of(&crossings[search->count - 1]));
    }
    memmove(&crossings[at + 1], &crossings[at], (search->count - 1 - at) * sizeof *crossings);
    return &crossings[at];
}

static float gather_crossing(void *context, uint32_t solid)
{
    multi_search *search = context;
    const hull_probe *probe = search->probe;
    hull_response response = hull_probe_response(probe, solid);
    bool blocks = response == HULL_BLOCK;
    hull_meeting meeting;
    if (blocks ? !hull_probe_meet(probe, solid, &meeting, &search->may_round_inside)
               : response != HULL_OVERLAP || !meet_bare(probe, solid, false, &meeting))
        return search->limit;
    if (!blocks)
        meeting.contact.stop = meeting.contact.enter;

    crossing_key key = {meeting.contact.rank, (float)meeting.contact.stop,
                        (uint32_t)probe->piece->object, solid, blocks};
    search->may_round_inside |= blocks && probe_may_round_past(probe, solid);
    search->has_tie |= blocks && key.fraction == search->first_block.fraction;
    if (blocks && comes_before(key, search->first_block))
        search->first_block = key;
    bool until_blocked = search->mode != HULL_MULTI_WHOLE_PATH;
    if (!until_blocked || !comes_before(search->first_block, key)) {
        hull_crossing *crossing = make_room(search, key);
        if (crossing)
            describe_crossing(probe, solid, &meeting, blocks, crossing);
    }
    double wanted = until_blocked ? 0 : search->first_dropped.fraction;
    search->limit = (float)dmin(dmax(wanted, search->first_block.fraction), 1);
    return search->limit;
}

static float gather_crossings(void *context, const hull_probe *probe)
{
    multi_search *search = context;
    search->probe = probe;
    hull_probe_walk(probe, search->limit, gather_crossing, search);
    return search->limit;
}

/* Makes the first block just what a single trace gives, and returns its place. */
static uint32_t retrace_first_block(const hull_source *source, const hull_probe *outer,
                                    multi_search *search)
{
    hull_crossing *crossings = search->crossings;
    uint32_t at = 0;
    while (at < search->count && !crossings[at].entry.blocked)
        at++;
    const hull_cast *cast = &outer->cast;
    bool is_large = dmax(dvec_reach(cast->mins.xyz), dvec_reach(cast->maxs.xyz)) > HULL_PLAIN_BOX;
    if (at == search->count || !(search->may_round_inside || search->has_tie || is_large ||
                                 search->first_block.rank > HULL_RANK_FACE))
        return at;

    hull_probe single = *outer;
    single.cast.contents = hull_blocking_contents(cast->channel, cast->filter);
    hull_crossing block = crossings[at];
    hull_source_trace_probe(source, &single, &block.entry);
    for (; at > 0 && block.entry.fraction < crossings[at - 1].entry.fraction; at--)
        crossings[at] = crossings[at - 1];
    crossings[at] = block;
    return at;
}

/* ---- Where the path is clear again ---- */

/* A run of solids with one response, each entered before the last is left. */
typedef struct solid_run {
    hull_response response;
    float reach; /* A solid that is entered by here belongs to it. */
    float clear;
    const hull_probe *probe;
} solid_run;

static float extend_run_by_solid(void *context, uint32_t solid)
{
    solid_run *run = context;
    hull_meeting meeting;
    if (hull_probe_response(run->probe, solid) == run->response &&
        meet_bare(run->probe, solid, false, &meeting) && (float)meeting.contact.enter <= run->reach)
        run->clear = (float)dmax(find_exit(run->probe, solid, &meeting.contact).enter, run->clear);
    return 1;
}

static float extend_run_by_piece(void *context, const hull_probe *probe)
{
    solid_run *run = context;
    /* Only what lies at the end of the run can make it longer. */
    hull_probe end = *probe;
    end.cast.start.xyz = probe_position(probe, run->clear);
    end.cast.end.xyz = probe_position(probe, dmax(run->reach, run->clear));
    run->probe = probe;
    hull_probe_walk(&end, 1, extend_run_by_solid, run);
    return run->reach;
}

/* `listed_before` is a fraction before which no solid is missing from the list. */
static float find_clear(const hull_source *source, const hull_probe *outer,
                        const multi_search *search, uint32_t index, float listed_before)
{
    const hull_crossing *crossings = search->crossings;
    bool blocks = crossings[index].entry.blocked;
    /* Rounding may leave this much between flush solids. */
    double seam = dmax(source->tolerance / 2 / dvec_length(probe_move(outer)), FLT_EPSILON);
    solid_run run = {blocks ? HULL_BLOCK : HULL_OVERLAP, -1, crossings[index].exit_fraction, NULL};
    float before = -1;
    while (run.clear > before && run.clear < 1) {
        before = run.clear;
        for (uint32_t i = 0; i < search->count; i++) {
            run.reach = (float)dmin(run.clear + seam, 1);
            if (crossings[i].entry.fraction > run.reach)
                break;
            if (crossings[i].entry.blocked == blocks && notes_of(&crossings[i]).enter <= run.reach)
                run.clear = (float)dmax(crossings[i].exit_fraction, run.clear);
        }
        if (run.clear == before && run.reach >= listed_before)
            source->visit(source, outer, run.reach, extend_run_by_piece, &run);
    }
    return run.clear;
}

static void finish_crossings(const hull_source *source, const hull_probe *outer,
                             const multi_search *search, float listed_before)
{
    /* The last crossing of each response that was worked out: its run may hold the next ones. */
    const hull_crossing *last[2] = {NULL, NULL};
    for (uint32_t i = 0; i < search->count; i++) {
        hull_crossing *crossing = &search->crossings[i];
        const hull_crossing *known = last[crossing->entry.blocked];
        if (known && crossing->exit_fraction >= known->exit_fraction &&
            crossing->exit_fraction <= known->clear_fraction) {
            crossing->clear_fraction = known->clear_fraction;
        } else {
            crossing->clear_fraction = find_clear(source, outer, search, i, listed_before);
            last[crossing->entry.blocked] = crossing;
        }
    }
    for (uint32_t i = 0; i < search->count; i++) {
        hull_crossing *crossing = &search->crossings[i];
        memset(crossing->scratch, 0, sizeof crossing->scratch);
        crossing->entry.fraction = probe_whole_fraction(outer, crossing->entry.fraction);
        crossing->exit_fraction = probe_whole_fraction(outer, crossing->exit_fraction);
        crossing->clear_fraction = probe_whole_fraction(outer, crossing->clear_fraction);
    }
}

hull_list hull_source_trace_multi(const hull_source *source, const hull_query *query,
                                  hull_multi_mode mode, hull_crossing *crossings, uint32_t capacity)
{
    bool whole_path = mode == HULL_MULTI_WHOLE_PATH;
    if (!source || !hull_query_is_valid(query) || (!whole_path && mode != HULL_MULTI_UNTIL_BLOCKED))
        return (hull_list){.blocked = true, .refused = true};
    hull_probe outer;
    if (!hull_probe_begin(&outer, query, source))
        return (hull_list){0};
    outer.cast.contents = outer.cast.channel.blocks | outer.cast.channel.overlaps;
    multi_search search = {.mode = mode,
                           .crossings = crossings,
                           .capacity = crossings ? capacity : 0,
                           .first_block = no_crossing,
                           .first_dropped = no_crossing,
                           .limit = 1};
    source->visit(source, &outer, 1, gather_crossings, &search);

    uint32_t block = retrace_first_block(source, &outer, &search);
    hull_list list = {.blocked = search.first_block.blocks,
                      .truncated = comes_before(search.first_dropped, no_crossing)};
    float listed_before = search.first_dropped.fraction;
    if (!whole_path && crossings && block < search.count) {
        search.count = block + 1;
        list.truncated = false;
        listed_before = crossings[block].entry.fraction;
    }
    finish_crossings(source, &outer, &search, listed_before);
    list.count = search.count;
    return list;
}

hull_list hull_trace_multi(const hull_world *world, const hull_query *query, hull_multi_mode mode,
                           hull_crossing *crossings, uint32_t capacity)
{
    hull_source source;
    return hull_source_trace_multi(hull_source_of_model(&source, world, query->model), query, mode,
                                   crossings, capacity);
}
