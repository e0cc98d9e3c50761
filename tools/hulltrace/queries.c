/* Traces and overlap queries. Each goes to one object, the whole scene, or one model. */
#include "tracer.h"

static bool trace(const tracer *state, const hull_query *query, hull_hit *hit)
{
    if (state->current.object)
        return hull_object_trace(state->scene, state->current.object, query, hit);
    return asks_scene(state) ? hull_scene_trace(state->scene, query, hit)
                             : hull_trace(main_world(state), query, hit);
}

static bool trace_any(const tracer *state, const hull_query *query)
{
    hull_hit unused;
    if (state->current.object)
        return trace(state, query, &unused);
    return asks_scene(state) ? hull_scene_trace_any(state->scene, query)
                             : hull_trace_any(main_world(state), query);
}

static hull_list trace_multi(tracer *state, const hull_query *query, hull_multi_mode mode)
{
    uint32_t most = state->current.most_hits;
    arrsetlen(state->crossings, most);
    if (state->current.object)
        return hull_object_trace_multi(state->scene, state->current.object, query, mode,
                                       state->crossings, most);
    return asks_scene(state)
               ? hull_scene_trace_multi(state->scene, query, mode, state->crossings, most)
               : hull_trace_multi(main_world(state), query, mode, state->crossings, most);
}

static bool is_inside(const tracer *state, const hull_query *query)
{
    if (state->current.object)
        return hull_object_overlaps(state->scene, state->current.object, query);
    return asks_scene(state) ? hull_scene_overlaps(state->scene, query)
                             : hull_overlaps(main_world(state), query);
}

static hull_list list_overlaps(tracer *state, const hull_query *query)
{
    uint32_t most = state->current.most_hits;
    arrsetlen(state->overlaps, most);
    if (state->current.object)
        return hull_object_list_overlaps(state->scene, state->current.object, query,
                                         state->overlaps, most);
    return asks_scene(state) ? hull_scene_list_overlaps(state->scene, query, state->overlaps, most)
                             : hull_list_overlaps(main_world(state), query, state->overlaps, most);
}

static bool take_query(tracer *state, words *input, bool moves, hull_query *query)
{
    *query = take_shape(input, take_word(input, "a shape"), moves);
    return take_query_options(state, input, query);
}

/* With these, an answer is enough to draw the trace. */
static void write_query(tracer *state, const hull_query *query)
{
    json_vec3(&state->answer, "start", query->start);
    write_shape(&state->answer, &query->shape);
}

void run_trace(tracer *state, words *input, const char *shape_name)
{
    hull_query query = take_shape(input, shape_name, true);
    if (!take_query_options(state, input, &query))
        return;
    hull_hit hit;
    trace(state, &query, &hit);
    write_hit(state, &hit);
    write_query(state, &query);
    state->refused = hit.refused;
}

/* Calls that give only a yes or no do not say when they refuse, but a trace does. */
static void note_refusal(tracer *state, const hull_query *query)
{
    /* A map seldom has solids with these contents, so this trace has little to test. */
    hull_query asking_nothing = *query;
    asking_nothing.channel = (hull_channel){.blocks = HULL_CONTENTS_BODY};
    hull_hit hit;
    trace(state, &asking_nothing, &hit);
    state->refused = hit.refused;
}

void run_any(tracer *state, words *input)
{
    hull_query query;
    if (!take_query(state, input, true, &query))
        return;
    bool blocked = trace_any(state, &query);
    json_bool(&state->answer, "hit", blocked);
    if (blocked)
        note_refusal(state, &query);
}

static void run_listing(tracer *state, words *input, hull_multi_mode mode)
{
    hull_query query;
    if (!take_query(state, input, true, &query))
        return;
    hull_hit hit;
    trace(state, &query, &hit);
    write_hit(state, &hit);
    write_query(state, &query);

    hull_list list = trace_multi(state, &query, mode);
    json_begin_array(&state->answer, "hits");
    for (uint32_t i = 0; i < list.count; i++)
        write_crossing(state, &state->crossings[i]);
    json_end_array(&state->answer);
    json_bool(&state->answer, "truncated", list.truncated);
    state->refused = list.refused;
}

void run_multi(tracer *state, words *input)
{
    run_listing(state, input, HULL_MULTI_UNTIL_BLOCKED);
}

void run_through(tracer *state, words *input)
{
    run_listing(state, input, HULL_MULTI_WHOLE_PATH);
}

void run_pair(tracer *state, words *input)
{
    hull_query first = take_shape(input, take_word(input, "a shape"), true);
    hull_query second = take_shape(input, take_word(input, "a second shape"), true);
    if (!words_finish(input))
        return;
    hull_hit hit;
    hull_trace_pair(&first, &second, &hit);
    write_hit(state, &hit);
    write_query(state, &first);
    state->refused = hit.refused;
}

void run_inside(tracer *state, words *input)
{
    hull_query query;
    if (!take_query(state, input, false, &query))
        return;
    bool inside = is_inside(state, &query);
    json_bool(&state->answer, "inside", inside);
    if (inside)
        note_refusal(state, &query);
}

void run_overlaps(tracer *state, words *input)
{
    hull_query query;
    if (!take_query(state, input, false, &query))
        return;
    hull_list list = list_overlaps(state, &query);
    json_bool(&state->answer, "inside", list.blocked);
    json_begin_array(&state->answer, "overlaps");
    for (uint32_t i = 0; i < list.count; i++)
        write_overlap(state, &state->overlaps[i]);
    json_end_array(&state->answer);
    json_bool(&state->answer, "truncated", list.truncated);
    state->refused = list.refused;
}

void run_unstick(tracer *state, words *input)
{
    hull_query query;
    if (!take_query(state, input, false, &query))
        return;
    if (state->current.object) {
        words_fail(input, NULL, "unstick cannot be limited to one object");
        return;
    }
    float reach = state->current.unstick_distance;
    hull_vec3 position;
    bool is_free = asks_scene(state) ? hull_scene_unstick(state->scene, &query, reach, &position)
                                     : hull_unstick(main_world(state), &query, reach, &position);
    json_bool(&state->answer, "free", is_free);
    json_vec3(&state->answer, "position", position);
    if (!is_free)
        note_refusal(state, &query);
}
