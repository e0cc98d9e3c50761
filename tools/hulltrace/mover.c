/* Runs a mover, and shows what it does at each tick. */
#include "tracer.h"

#include <math.h>

#define DEFAULT_RATE 60.0f
#define DEFAULT_GRAVITY 800.0f
#define MOST_TICKS 1000000u

/* In the order of the enum. */
static const char *const steering_names[] = {"always", "ground", "once", NULL};
static const char *const switch_names[] = {"false", "true", NULL};

static uint32_t read_choice(words *input, const char *text, const char *const *names,
                            const char *expected)
{
    for (uint32_t i = 0; names[i]; i++) {
        if (strcmp(text, names[i]) == 0)
            return i;
    }
    words_fail(input, text, "expected %s, not '%.40s'", expected, text);
    return 0;
}

static float read_number(words *input, const char *key, const char *text)
{
    float number = 0;
    if (!float_from_text(text, &number) || !isfinite(number))
        words_fail(input, text, "expected a number for %s, not '%.40s'", key, text);
    return number;
}

/* Returns false if the key is not one of the mover's own. */
static bool apply_mover_option(words *input, walker *target, const char *key, const char *value)
{
    hull_mover_def *def = &target->def;
    const struct {
        const char *key;
        float *number;
        bool *flag;
    } fields[] = {
        {"rate", .number = &target->rate},
        {"gravity", .number = &target->gravity},
        {"step_height", .number = &def->step_height},
        {"snap_distance", .number = &def->snap_distance},
        {"max_unstick", .number = &def->max_unstick},
        {"min_ground_z", .number = &def->min_ground_z},
        {"launch_speed", .number = &def->launch_speed},
        {"flying", .flag = &def->flying},
        {"steps_in_air", .flag = &def->steps_in_air},
        {"lands_while_rising", .flag = &def->lands_while_rising},
        {"keeps_slope_velocity", .flag = &def->keeps_slope_velocity},
        {"steep_is_wall", .flag = &def->steep_is_wall},
    };
    for (size_t i = 0; i < sizeof fields / sizeof *fields; i++) {
        if (strcmp(key, fields[i].key) != 0)
            continue;
        if (fields[i].number)
            *fields[i].number = read_number(input, key, value);
        else
            *fields[i].flag = read_choice(input, value, switch_names, "true or false");
        if (target->rate <= 0)
            words_fail(input, value, "expected a rate above 0, not '%.40s'", value);
        return true;
    }
    if (strcmp(key, "steer") != 0)
        return false;
    target->steering =
        (steering)read_choice(input, value, steering_names, "always, ground or once");
    return true;
}

/* Reads a line's options into `changed` and state->current. Unless the line is bad, they hold from
 * now on. `sets_vz` is set if it gives a vertical velocity. */
static bool take_mover_options(tracer *state, words *input, walker changed, bool *sets_vz)
{
    for (char *key, *value; take_option(input, &key, &value);) {
        if (strcmp(key, "vz") == 0) {
            changed.mover.velocity.z = read_number(input, key, value);
            *sets_vz = true;
        } else if (!apply_mover_option(input, &changed, key, value)) {
            apply_option(state, input, &state->current, key, value);
        }
    }
    if (state->current.object || state->current.model != HULL_NONE)
        words_fail(input, input->line, "a mover cannot be limited to one object or model");
    if (words_failed(input))
        return false;
    if (!state->scene)
        open_scene(state, false);
    hull_query query = {.shape = changed.def.shape};
    apply_settings(state, &query);
    changed.def.channel = query.channel;
    changed.def.filter = query.filter;
    copy_settings(&changed.chosen, &state->current);
    state->walker = changed;
    return true;
}

static void write_tick(tracer *state, const hull_mover_report *report)
{
    json *answer = &state->answer;
    const hull_mover *mover = &state->walker.mover;
    json_vec3(answer, "position", mover->position);
    json_vec3(answer, "velocity", mover->velocity);
    if (mover->grounded)
        write_ground(state, &mover->ground);
    else
        json_null(answer, "ground");
    json_float(answer, "stepped", report->stepped);
    json_float(answer, "stepped_down", report->stepped_down);
    json_vec3(answer, "carried", report->carried);
    json_bool(answer, "landed", report->landed);
    json_bool(answer, "crushed", report->crushed);
    json_begin_array(answer, "contacts");
    for (uint32_t i = 0; i < report->contact_count; i++) {
        json_begin_object(answer, NULL);
        write_hit(state, &report->contacts[i]);
        json_end_object(answer);
    }
    json_end_array(answer);
    json_bool(answer, "truncated", report->truncated);
    state->refused = report->refused;
}

void run_mover(tracer *state, words *input)
{
    const char *name = take_word(input, "a shape");
    hull_query placed = take_shape(input, name, false);
    if (placed.shape.kind == HULL_SHAPE_POINT)
        words_fail(input, name, "a mover cannot be a point");
    walker fresh = {.def.shape = placed.shape,
                    .mover.position = placed.start,
                    .chosen = state->walker.chosen,
                    .rate = DEFAULT_RATE,
                    .gravity = DEFAULT_GRAVITY};
    bool sets_vz = false;
    copy_settings(&state->current, &state->defaults);
    if (!take_mover_options(state, input, fresh, &sets_vz))
        return;
    hull_mover_report report;
    hull_mover_place(state->scene, &state->walker.def, &state->walker.mover, placed.start, &report);
    write_tick(state, &report);
}

void run_walk(tracer *state, words *input)
{
    walker *it = &state->walker;
    if (it->def.shape.kind == HULL_SHAPE_POINT)
        words_fail(input, NULL, "there is no mover yet; place one with 'mover SHAPE'");
    float x = take_float(input, "the velocity");
    float y = take_float(input, "the velocity");
    uint32_t ticks = take_count(input, "the ticks");
    if (ticks > MOST_TICKS)
        words_fail(input, NULL, "expected at most %u ticks", MOST_TICKS);
    bool sets_vz = false;
    copy_settings(&state->current, &it->chosen);
    if (!take_mover_options(state, input, *it, &sets_vz))
        return;

    hull_vec3 *velocity = &it->mover.velocity;
    float seconds = 1 / it->rate;
    json_begin_array(&state->answer, "ticks");
    for (uint32_t tick = 0; tick < ticks && !state->refused; tick++) {
        if (it->steering == STEER_ALWAYS ||
            (it->steering == STEER_ONCE ? tick == 0 : it->mover.grounded))
            *velocity = (hull_vec3){x, y, velocity->z};
        if (!it->mover.grounded && !it->def.flying && !(sets_vz && tick == 0))
            velocity->z -= it->gravity * seconds;
        hull_mover_report report;
        hull_mover_move(state->scene, &it->def, &it->mover, seconds, &report);
        json_begin_object(&state->answer, NULL);
        write_tick(state, &report);
        json_end_object(&state->answer);
    }
    json_end_array(&state->answer);
}
