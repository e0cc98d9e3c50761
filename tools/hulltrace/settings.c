/* KEY=VALUE options, from a query's line, from `set`, or from the command line. */
#include "mapcc/base/number.h"
#include "tracer.h"

#include <ctype.h>

#define DEFAULT_MOST_HITS 1024u
#define MOST_HITS_LIMIT 1000000u
#define DEFAULT_UNSTICK_DISTANCE 128.0f

settings default_settings(const hull_world *world)
{
    return (settings){
        .line_channel = {.blocks = HULL_MASK_SHOT},
        .shape_channel = {.blocks = HULL_MASK_PLAYER},
        .model = HULL_NONE,
        .most_hits = DEFAULT_MOST_HITS,
        .unstick_distance = DEFAULT_UNSTICK_DISTANCE,
        .path = hull_get_path(world),
    };
}

void copy_settings(settings *to, const settings *from)
{
    settings copy = *from;
    copy.ignored_entities = to->ignored_entities;
    copy.ignored_objects = to->ignored_objects;
    *to = copy;
    arrclear(to->ignored_entities);
    arrclear(to->ignored_objects);
    arrappend(to->ignored_entities, from->ignored_entities);
    arrappend(to->ignored_objects, from->ignored_objects);
}

uint32_t read_contents(const tracer *state, words *input, const char *text)
{
    uint32_t contents;
    const char *unknown = contents_from_text(&state->hulls[0]->contents, text, &contents);
    if (unknown)
        words_fail(input, unknown, "no contents are named '%.*s'", (int)strcspn(unknown, ",+"),
                   unknown);
    return contents;
}

static uint32_t read_count(words *input, const char *text, const char *what, uint32_t most)
{
    uint32_t count = 0;
    if (!count_from_text(text, &count) || count > most)
        words_fail(input, text, "expected %s from 0 to %u, not '%.40s'", what, most, text);
    return count;
}

static void set_response(settings *target, uint32_t contents, hull_response response)
{
    target->line_channel = hull_channel_with(target->line_channel, contents, response);
    target->shape_channel = hull_channel_with(target->shape_channel, contents, response);
}

static void set_profile(const tracer *state, words *input, settings *target, const char *name)
{
    if (!hull_find_profile(main_world(state), name, &target->line_channel))
        words_fail(input, name, "the hull has no profile named '%.40s'", name);
    target->shape_channel = target->line_channel;
}

static void set_ignored(tracer *state, words *input, settings *target, char *list)
{
    uint32_t entity_count = hull_get_info(main_world(state)).entity_count;
    arrclear(target->ignored_entities);
    arrclear(target->ignored_objects);
    while (list && *list != '\0') {
        const char *item = cut_item(&list);
        if (isdigit((unsigned char)*item)) {
            /* Other hulls in the scene may have more entities. */
            uint32_t most = arrlenu(state->hulls) > 1 ? HULL_NONE - 1 : entity_count - 1;
            uint32_t entity = read_count(input, item, "an entity", most);
            arrput(target->ignored_entities, entity);
        } else {
            hull_object object = find_object(state, input, item);
            arrput(target->ignored_objects, object);
        }
    }
}

static void set_path(const tracer *state, words *input, settings *target, const char *name)
{
    hull_world trial = *main_world(state);
    for (size_t i = 0; path_names[i]; i++) {
        if (strcmp(name, path_names[i]) != 0)
            continue;
        target->path = (hull_path)i;
        if (!hull_set_path(&trial, target->path))
            words_fail(input, name, "this build or CPU has no %s path", name);
        return;
    }
    words_fail(input, name, "expected portable, sse2, avx2, neon or wasm, not '%.40s'", name);
}

static void set_distance(words *input, settings *target, const char *text)
{
    if (!float_from_text(text, &target->unstick_distance) || !(target->unstick_distance >= 0))
        words_fail(input, text, "expected a distance of 0 or more, not '%.40s'", text);
}

void apply_option(tracer *state, words *input, settings *target, const char *key, char *value)
{
    if (strcmp(key, "profile") == 0) {
        set_profile(state, input, target, value);
    } else if (strcmp(key, "mask") == 0) {
        set_response(target, HULL_MASK_ALL, HULL_IGNORE);
        set_response(target, read_contents(state, input, value), HULL_BLOCK);
    } else if (strcmp(key, "block") == 0) {
        set_response(target, read_contents(state, input, value), HULL_BLOCK);
    } else if (strcmp(key, "overlap") == 0) {
        set_response(target, read_contents(state, input, value), HULL_OVERLAP);
    } else if (strcmp(key, "pass") == 0) {
        set_response(target, read_contents(state, input, value), HULL_IGNORE);
    } else if (strcmp(key, "ignore") == 0) {
        set_ignored(state, input, target, value);
    } else if (strcmp(key, "model") == 0) {
        uint32_t last = hull_get_info(main_world(state)).model_count - 1;
        target->model = *value ? read_count(input, value, "a model", last) : HULL_NONE;
        target->object = 0;
    } else if (strcmp(key, "object") == 0) {
        target->object = *value ? find_object(state, input, value) : 0;
        target->model = HULL_NONE;
    } else if (strcmp(key, "max") == 0) {
        target->most_hits = read_count(input, value, "a count", MOST_HITS_LIMIT);
    } else if (strcmp(key, "distance") == 0) {
        set_distance(input, target, value);
    } else if (strcmp(key, "path") == 0) {
        set_path(state, input, target, value);
    } else {
        words_fail(input, key, "there is no option '%.40s'", key);
    }
}

static bool take_options(tracer *state, words *input)
{
    copy_settings(&state->current, &state->defaults);
    for (char *key, *value; take_option(input, &key, &value);)
        apply_option(state, input, &state->current, key, value);
    return !words_failed(input);
}

void apply_settings(tracer *state, hull_query *query)
{
    const settings *chosen = &state->current;
    for (size_t i = 0; i < arrlenu(state->hulls); i++) {
        hull_world *world = &state->hulls[i]->file.world;
        if (hull_get_path(world) != chosen->path)
            hull_set_path(world, chosen->path);
    }
    state->filter = (hull_filter){
        .ignored_entities = chosen->ignored_entities,
        .ignored_entity_count = arrlenu(chosen->ignored_entities),
        .ignored_objects = chosen->ignored_objects,
        .ignored_object_count = arrlenu(chosen->ignored_objects),
    };
    if (state->filter.ignored_entity_count + state->filter.ignored_object_count > 0)
        query->filter = &state->filter;
    bool is_line = query->shape.kind == HULL_SHAPE_POINT;
    query->channel = is_line ? chosen->line_channel : chosen->shape_channel;
    query->model = chosen->model == HULL_NONE ? 0 : chosen->model;
}

bool take_query_options(tracer *state, words *input, hull_query *query)
{
    if (!take_options(state, input))
        return false;
    apply_settings(state, query);
    return true;
}

void run_set(tracer *state, words *input)
{
    if (!take_options(state, input))
        return;
    copy_settings(&state->defaults, &state->current);
    json_bool(&state->answer, "ok", true);
}
