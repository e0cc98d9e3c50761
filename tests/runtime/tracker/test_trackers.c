/* Overlap events. */
#include "hull_tracker.h"
#include "support/asserts.h"
#include "support/random_maps.h"
#include "support/stage.h"
#include "support/suite.h"
#include "tools/common/random.h"

#include <string.h>

enum {
    MOST_EVENTS = 1024,
    MOST_TRACKERS = 60
};

/* Each test runs in a process of its own, or sets these afresh. */
static stage *set;
static hull_tracker trackers[MOST_TRACKERS];
static hull_tracking tracking;
static hull_tracker_probe body;
static hull_event events[MOST_EVENTS];
static size_t event_count;

static void keep_event(void *user, const hull_event *event)
{
    (void)user;
    require(event_count < MOST_EVENTS, "too many events");
    events[event_count++] = *event;
}

static void add_trigger(map_text *map, double from, double to)
{
    map_entity(map, "trigger_multiple");
    map_box(map, dvec(from, -64, 0), dvec(to, 64, 128), "trigger");
}

static void open_map(map_text *map, int variant)
{
    set = stage_open(map, variant);
    body = (hull_tracker_probe){.shape = set->def.shape};
    for (size_t i = 0; i < MOST_TRACKERS; i++)
        trackers[i] = (hull_tracker){0};
    tracking = (hull_tracking){
        .scene = set->scene, .trackers = trackers, .count = 1, .callback = keep_event};
    event_count = 0;
}

/* The trigger (0,-64,0)..(8,64,128). */
static void open_trigger(int variant)
{
    map_text map = stage_map(variant);
    add_trigger(&map, 0, 8);
    open_map(&map, variant);
}

static hull_pose at_x(double x)
{
    return (hull_pose){.position = stage_to_world(set, dvec(x, 0, 64))};
}

static void use_body(void)
{
    trackers[0].probes = &body;
    trackers[0].probe_count = 1;
}

static void place(double x, double time)
{
    require(hull_tracker_place(&tracking, 0, at_x(x), time), "refused");
}

static void go(double x, double time)
{
    trackers[0].pose = at_x(x);
    hull_tracking_update(&tracking, time);
}

#define assert_event(index, expected_kind, expected_time, tolerance)                               \
    do {                                                                                           \
        require((index) < event_count, "only %zu events", event_count);                            \
        require(events[index].kind == (expected_kind), "event %d is of the wrong kind",            \
                (int)(index));                                                                     \
        assert_near(events[index].time, expected_time, tolerance);                                 \
    } while (0)

START_TEST(a_fast_mover_fires_the_trigger_that_it_skips_over)
{
    open_trigger(_i);
    use_body();
    place(-21, 0);
    go(37, 1);
    ck_assert_uint_eq(event_count, 2);
    assert_event(0, HULL_EVENT_BEGIN, 5.0 / 58, STAGE_TOLERANCE / 58);
    assert_event(1, HULL_EVENT_END, 45.0 / 58, STAGE_TOLERANCE / 58);
    assert_vec3_near(events[0].position, at_x(-16).position, STAGE_TOLERANCE);
    assert_vec3_near(events[0].normal, vec3(-1, 0, 0), 1e-4);
    assert_vec3_near(events[1].normal, vec3(1, 0, 0), 1e-4);
    ck_assert_uint_eq(events[0].thing.object, stage_object(set, "trigger_multiple"));
    ck_assert_uint_eq(events[1].thing.entity, 1);
    stage_close(set);
}
END_TEST

START_TEST(a_teleport_over_it_fires_neither)
{
    open_trigger(_i);
    use_body();
    place(-21, 0);
    place(37, 1);
    go(37, 2);
    ck_assert_uint_eq(event_count, 0);
    stage_close(set);
}
END_TEST

/* Flush slices of one trigger, across any direction, crossed in uneven ticks that often end on a
 * seam. The times follow from the distances. */
START_TEST(a_trigger_of_several_brushes_begins_and_ends_once_at_any_speed)
{
    random_state random = {(uint64_t)_i};
    for (int round = 0; round < 60; round++) {
        dvec3 ahead = dvec(0, 0, 0);
        ahead.at[round % 3] = 1;
        ahead = round % 2 ? random_direction(&random) : ahead;
        dvec3 side = dvec_unit(dvec_cross(ahead, dvec(1, 2, 3)));
        dvec3 up = dvec_cross(ahead, side);
        map_text map = stage_map(_i);
        map_entity(&map, "trigger_multiple");
        for (int i = 0; i < 4; i++) {
            int slice = (i * 3 + round) % 4;
            const plane planes[] = {{ahead, 8 * slice + 8},
                                    {dvec_scale(ahead, -1), -8 * slice},
                                    {side, 200},
                                    {dvec_scale(side, -1), 200},
                                    {up, 200},
                                    {dvec_scale(up, -1), 200}};
            map_brush_from_planes(&map, planes, 6, "trigger");
        }
        open_map(&map, _i);
        double reach = 0;
        if (round % 4 < 2) {
            use_body();
            reach = _i & 2 ? 16 + 12 * fabs(ahead.z)
                           : 16 * fabs(ahead.x) + 16 * fabs(ahead.y) + 28 * fabs(ahead.z);
        }
        hull_pose pose = {.position = stage_to_world(set, dvec_scale(ahead, -64))};
        hull_tracker_place(&tracking, 0, pose, -64);
        double longest = round % 5 == 0 ? 2000 : 1 << round % 5;
        for (double distance = -64; distance < 100;) {
            distance += 0.25 * random_below(&random, (uint32_t)longest * 4);
            trackers[0].pose.position = stage_to_world(set, dvec_scale(ahead, distance));
            hull_tracking_update(&tracking, distance);
        }
        require(event_count == 2, "%zu events in round %d", event_count, round);
        assert_event(0, HULL_EVENT_BEGIN, -reach, STAGE_TOLERANCE);
        assert_event(1, HULL_EVENT_END, 32 + reach, STAGE_TOLERANCE);
        stage_close(set);
    }
}
END_TEST

START_TEST(starting_teleporting_and_stopping_inside_keep_events_paired)
{
    open_trigger(_i);
    place(4, 1);
    go(5, 2);
    place(3, 3);
    place(100, 4);
    place(4, 5);
    ck_assert(hull_tracker_stop(&tracking, 0, 6));
    go(-50, 7);
    ck_assert_uint_eq(event_count, 4);
    assert_event(0, HULL_EVENT_BEGIN, 1, 0);
    assert_event(1, HULL_EVENT_END, 4, 0);
    assert_event(2, HULL_EVENT_BEGIN, 5, 0);
    assert_event(3, HULL_EVENT_END, 6, 0);
    ck_assert_uint_eq(events[1].cause, HULL_CAUSE_PLACE);
    ck_assert_uint_eq(events[3].cause, HULL_CAUSE_STOP);
    stage_close(set);
}
END_TEST

/* A blade 24 long that lies along -Y points along +X once it is turned left. */
static void thrust(void)
{
    hull_pose pose = at_x(-50);
    pose.rotation = hull_quat_from_angles(0, 90, 0);
    hull_tracker_place(&tracking, 0, pose, -50);
    trackers[0].pose.position = at_x(50).position;
    hull_tracking_update(&tracking, 50);
    ck_assert_uint_eq(event_count, 2);
    assert_event(0, HULL_EVENT_BEGIN, -24, STAGE_TOLERANCE);
}

START_TEST(a_sword_begins_with_its_first_point_and_ends_with_its_last)
{
    open_trigger(_i);
    hull_tracker_probe points[5] = {0};
    for (int i = 0; i < 5; i++)
        points[i].offset.y = -6.0f * (float)i;
    trackers[0].probes = points;
    trackers[0].probe_count = 5;
    thrust();
    assert_event(1, HULL_EVENT_END, 8, STAGE_TOLERANCE);
    ck_assert_uint_eq(events[0].probe, 4);
    ck_assert_uint_eq(events[1].probe, 0);
    stage_close(set);
}
END_TEST

START_TEST(a_shape_turns_with_its_tracker)
{
    const hull_tracker_probe blades[] = {
        {.shape = hull_capsule_between(vec3(0, 0, 0), vec3(0, -20, 0), 4)},
        {.shape = hull_oriented_box(vec3(-4, -24, -4), vec3(4, 4, 4), (hull_quat){0})}};
    open_trigger(0);
    trackers[0] = (hull_tracker){.probes = &blades[_i], .probe_count = 1};
    thrust();
    assert_event(1, HULL_EVENT_END, 12, STAGE_TOLERANCE);
    stage_close(set);
}
END_TEST

static hull_response block_odd_entities(void *user, const hull_candidate *candidate)
{
    (void)user;
    return candidate->entity % 2 ? HULL_BLOCK : HULL_IGNORE;
}

START_TEST(a_filter_hides_things_and_moves_no_event)
{
    map_text map = stage_map(0);
    for (int i = 0; i < 3; i++)
        add_trigger(&map, 100 * i, 100 * i + 8);
    open_map(&map, 0);
    const uint32_t ignored = 1;
    hull_filter filter = {
        .ignored_entities = &ignored, .ignored_entity_count = 1, .callback = block_odd_entities};
    use_body();
    trackers[0].filter = &filter;
    place(-100, -100);
    go(400, 400);
    ck_assert_uint_eq(event_count, 2);
    assert_event(0, HULL_EVENT_BEGIN, 184, 0.001);
    stage_close(set);
}
END_TEST

START_TEST(things_close_together_are_told_apart_in_order)
{
    map_text map = stage_map(_i);
    add_trigger(&map, 10, 30);
    add_trigger(&map, 0, 20);
    add_trigger(&map, 30.25, 31);
    open_map(&map, _i);
    place(-10, -10);
    go(40, 40);
    static const double times[] = {0, 10, 20, 30, 30.25, 31};
    static const uint32_t entities[] = {2, 1, 2, 1, 3, 3};
    ck_assert_uint_eq(event_count, 6);
    for (size_t i = 0; i < 6; i++) {
        assert_event(i, i < 2 || i == 4 ? HULL_EVENT_BEGIN : HULL_EVENT_END, times[i], 0.01);
        ck_assert_uint_eq(events[i].thing.entity, entities[i]);
    }
    trackers[0].skips_ends = true;
    go(-10, 41);
    ck_assert_uint_eq(event_count, 9);
    stage_close(set);
}
END_TEST

START_TEST(the_world_is_one_thing_for_each_kind_of_contents)
{
    map_text map = stage_map(_i);
    map_box(&map, dvec(0, -64, 0), dvec(10, 64, 128), "*water");
    map_box(&map, dvec(10, -64, 0), dvec(20, 64, 128), "*water");
    map_box(&map, dvec(20, -64, 0), dvec(30, 64, 128), "*lava");
    open_map(&map, _i);
    trackers[0].contents = HULL_MASK_LIQUID;
    place(-10, -10);
    go(25, 25);
    ck_assert_uint_eq(event_count, 3);
    ck_assert_uint_eq(trackers[0].thing_count, 1);
    ck_assert_uint_eq(trackers[0].things[0].contents, HULL_CONTENTS_LAVA);
    stage_close(set);
}
END_TEST

START_TEST(one_sweep_through_300_walls_misses_none)
{
    map_text map = stage_map(_i);
    for (int i = 0; i < 300; i++)
        map_box(&map, dvec(4 * i, -64, 0), dvec(4 * i + 1, 64, 128), "wall");
    open_map(&map, _i);
    const hull_tracker_probe points[] = {{.offset = {0, 9, 0}}, {.offset = {0, -9, 0}}};
    trackers[0] =
        (hull_tracker){.contents = HULL_CONTENTS_SOLID, .probes = points, .probe_count = 2};
    place(-100, -100);
    go(2000, 2000);
    ck_assert_uint_eq(event_count, 600);
    for (size_t i = 0; i < 600; i++)
        assert_event(i, i % 2, (double)(2 * i - i % 2), STAGE_TOLERANCE);
    ck_assert(!trackers[0].crowded);
    stage_close(set);
}
END_TEST

/* Checks the events of one sweep, from outside everything and for one second, against a list of all
 * the solids that it crosses. Those are in order of entry, so a stay is a run of them. */
static void check_stays(hull_vec3 from, hull_vec3 to, uint32_t *most_solids)
{
    static hull_crossing crossings[4096];
    hull_query query = {from, to, .channel.overlaps = HULL_CONTENTS_SOLID, .shape = body.shape};
    hull_list list =
        hull_scene_trace_multi(set->scene, &query, HULL_MULTI_WHOLE_PATH, crossings, 4096);
    require(!list.truncated, "the reference is not whole");
    *most_solids = list.count > *most_solids ? list.count : *most_solids;
    double seam = STAGE_TOLERANCE / dvec_length(dvec_sub(dvec_from(to), dvec_from(from)));
    size_t event = 0;
    for (uint32_t i = 0; i < list.count;) {
        assert_event(event, HULL_EVENT_BEGIN, crossings[i].entry.fraction, 0);
        require(events[event++].thing.solid == crossings[i].entry.solid, "wrong solid");
        double leaves = crossings[i].exit_fraction;
        for (; i < list.count && crossings[i].entry.fraction <= leaves + seam; i++)
            leaves = dmax(crossings[i].exit_fraction, leaves);
        if (leaves < 1 - seam / 2) {
            assert_event(event, HULL_EVENT_END, leaves, 0);
            event++;
        }
    }
    require(event == event_count, "%zu events, not %zu", event_count, event);
}

/* Two sheets, 80 apart. A player in either is inside a hundred or more triangles. */
START_TEST(a_fine_mesh_is_one_thing_however_many_triangles_are_met)
{
    random_state random = {(uint64_t)_i};
    map_text map = stage_map(_i);
    for (int z = 0; z <= 80; z += 80)
        map_rough_sheet(&map, &random, dvec(-64, -64, z), dvec(4, 0, 0), dvec(0, 4, 0), 32, 2);
    open_map(&map, _i);
    uint32_t most_solids = 0;
    for (int round = 0; round < 100; round++) {
        hull_vec3 from =
            stage_to_world(set, random_point(&random, dvec(-90, -90, -50), dvec(90, 90, -31)));
        hull_vec3 to =
            stage_to_world(set, random_point(&random, dvec(-90, -90, -30), dvec(90, 90, 150)));
        trackers[0] =
            (hull_tracker){.contents = HULL_CONTENTS_SOLID, .probes = &body, .probe_count = 1};
        event_count = 0;
        hull_tracker_place(&tracking, 0, (hull_pose){.position = from}, 0);
        trackers[0].pose.position = to;
        hull_tracking_update(&tracking, 1);
        require(!trackers[0].crowded, "crowded in round %d", round);
        check_stays(from, to, &most_solids);
    }
    ck_assert_uint_gt(most_solids, 500);
    stage_close(set);
}
END_TEST

/* One probe meets the even slats of a trigger and the other the odd ones. The first alone has 200
 * stays, more than a sweep holds, and only the second shows that they are one. */
START_TEST(pieces_of_one_stay_join_up_however_many_come_apart)
{
    map_text map = stage_map(_i);
    map_entity(&map, "trigger_multiple");
    for (int i = 0; i < 400; i++)
        map_box(&map, dvec(i, i % 2 ? -16 : 0, 0), dvec(i + 1, i % 2 ? 0 : 16, 128), "trigger");
    open_map(&map, _i);
    const hull_tracker_probe points[] = {{.offset = {0, 9, 0}}, {.offset = {0, -9, 0}}};
    trackers[0] = (hull_tracker){.probes = points, .probe_count = 2};
    place(-112, -112);
    go(912, 912);
    ck_assert_uint_eq(event_count, 2);
    assert_event(0, HULL_EVENT_BEGIN, 0, 0);
    assert_event(1, HULL_EVENT_END, 400, 0);
    ck_assert(events[0].probe == 0 && events[1].probe == 1 && !trackers[0].crowded);
    stage_close(set);
}
END_TEST

/* Adds 120 boxes along the x axis, many at the same places, and sweeps through them. If they are
 * `moved` there, last first, the scene's tree offers them in another order. */
static void sweep_through_boxes(int seed, bool moved)
{
    enum {
        BOXES = 120
    };
    random_state random = {(uint64_t)seed};
    map_text map = stage_map(0);
    open_map(&map, 0);
    hull_object boxes[BOXES];
    hull_pose poses[BOXES];
    for (int i = 0; i < BOXES; i++) {
        poses[i] = at_x(0.25 * random_below(&random, seed % 2 ? 40 : 2));
        hull_object_def box = {.shape = hull_box(vec3(0, -8, -8), vec3(0.125, 8, 8)),
                               .contents = HULL_CONTENTS_TRIGGER,
                               .pose = moved ? at_x(-100.0 * i) : poses[i]};
        boxes[i] = hull_scene_add(set->scene, &box);
    }
    for (int i = BOXES; moved && i-- > 0;)
        hull_scene_move(set->scene, boxes[i], poses[i]);
    place(-1, 0);
    go(11, 1);
    stage_close(set);
}

START_TEST(a_sweep_of_more_stays_than_fit_has_the_same_events_from_any_tree)
{
    static hull_event first[MOST_EVENTS];
    sweep_through_boxes(_i, false);
    size_t first_count = event_count;
    memcpy(first, events, sizeof first);
    sweep_through_boxes(_i, true);
    ck_assert_uint_eq(event_count, first_count);
    ck_assert(_i % 2 ? event_count == 240 && !trackers[0].crowded : trackers[0].crowded);
    for (size_t i = 0; i < event_count; i++) {
        assert_event(i, first[i].kind, first[i].time, 0);
        require(events[i].thing.object == first[i].thing.object, "event %zu is of another box", i);
    }
}
END_TEST

START_TEST(too_many_things_at_once_are_flagged_and_stay_paired)
{
    map_text map = stage_map(0);
    for (int i = 0; i < (_i ? 100 : 20); i++)
        add_trigger(&map, 0, 50);
    open_map(&map, 0);
    place(-10, 0);
    go(25, 1);
    ck_assert(trackers[0].crowded);
    ck_assert_uint_eq(event_count, HULL_TRACKER_MAX_THINGS);
    go(100, 2);
    ck_assert_uint_eq(event_count, (size_t)2 * HULL_TRACKER_MAX_THINGS);
    ck_assert_uint_eq(trackers[0].thing_count, 0);
    stage_close(set);
}
END_TEST

START_TEST(a_thing_that_passes_over_a_tracker_fires_it_whatever_its_rate)
{
    open_trigger(_i);
    trackers[0].rate = 0.001f;
    place(100, 0);
    hull_motion motion;
    hull_pose moved = {.position = {200, 0, 0}};
    ck_assert(hull_scene_move_tracked(set->scene, stage_object(set, "trigger_multiple"), moved, 1,
                                      &motion));
    tracking.motions = &motion;
    tracking.motion_count = 1;
    go(100, 1);
    ck_assert(hull_tracker_update(&tracking, 0, 2));
    ck_assert_uint_eq(event_count, 2);
    assert_event(0, HULL_EVENT_BEGIN, 92.0 / 200, 1e-4);
    assert_event(1, HULL_EVENT_END, 100.0 / 200, 1e-4);
    stage_close(set);
}
END_TEST

START_TEST(a_tracker_that_keeps_pace_with_a_thing_stays_inside_it)
{
    open_trigger(_i);
    place(4, 0);
    hull_motion motion;
    tracking.motions = &motion;
    tracking.motion_count = 1;
    for (int tick = 1; tick < 20; tick++) {
        hull_pose moved = {.position = vec3(50 * tick, 0, 0)};
        hull_scene_move_tracked(set->scene, stage_object(set, "trigger_multiple"), moved, tick,
                                &motion);
        go(4 + 50 * tick, tick);
    }
    ck_assert_uint_eq(event_count, 1);
    stage_close(set);
}
END_TEST

START_TEST(a_thing_that_appears_jumps_or_is_removed_is_noticed)
{
    open_trigger(_i);
    hull_object_def ball = {
        .shape = hull_sphere(8), .contents = HULL_CONTENTS_TRIGGER, .pose = at_x(100), .user = 77};
    trackers[0].self = hull_scene_add(set->scene, &ball);
    place(100, 0);
    hull_object other = hull_scene_add(set->scene, &ball);
    go(100, 1);
    hull_scene_move(set->scene, other, at_x(200));
    go(100, 2);
    go(200, 3);
    hull_scene_remove(set->scene, other);
    go(200, 4);
    ck_assert_uint_eq(event_count, 4);
    assert_event(0, HULL_EVENT_BEGIN, 0, 0);
    assert_event(1, HULL_EVENT_END, 1, 0);
    assert_event(2, HULL_EVENT_BEGIN, 2.92, 1e-3);
    assert_event(3, HULL_EVENT_END, 3, 0);
    ck_assert_uint_eq(events[3].cause, HULL_CAUSE_REMOVAL);
    ck_assert_uint_eq(events[3].thing.user, 77);
    stage_close(set);
}
END_TEST

/* Index 0 limits the work by rate, and 1 by budget. */
START_TEST(spreading_the_load_leaves_no_gap_in_any_path)
{
    open_trigger(0);
    tracking.count = MOST_TRACKERS;
    tracking.budget = _i ? MOST_TRACKERS / 4 : 0;
    for (size_t i = 0; i < MOST_TRACKERS; i++) {
        trackers[i].rate = _i ? 0 : 30;
        hull_tracker_place(&tracking, i, at_x(-500), 0);
    }
    size_t sweeps = 0;
    for (int tick = 1; tick <= 120; tick++) {
        for (size_t i = 0; i < MOST_TRACKERS; i++)
            trackers[i].pose = at_x(-500 + 1000.0 * tick / 120);
        size_t swept = hull_tracking_update(&tracking, tick / 120.0);
        require(swept >= 13 && swept <= 17, "%zu sweeps in one tick", swept);
        sweeps += swept;
    }
    ck_assert_uint_eq(sweeps, (size_t)30 * MOST_TRACKERS);
    ck_assert_uint_eq(event_count, (size_t)2 * MOST_TRACKERS);
    for (size_t i = 0; i < event_count; i++)
        assert_near(events[i].time, events[i].kind == HULL_EVENT_BEGIN ? 0.5 : 0.508, 1e-5);
    stage_close(set);
}
END_TEST

START_TEST(a_teleport_or_a_stop_first_sweeps_the_path_that_was_put_off)
{
    open_trigger(_i);
    trackers[0].rate = 0.001f;
    place(-10, 0);
    go(20, 1);
    ck_assert_uint_eq(event_count, 0);
    place(-10, 1);
    ck_assert_uint_eq(event_count, 2);
    go(20, 2);
    hull_tracker_stop(&tracking, 0, 2);
    ck_assert_uint_eq(event_count, 4);
    stage_close(set);
}
END_TEST

START_TEST(a_sweep_from_any_distance_into_a_crowd_comes_to_an_end)
{
    open_trigger(0);
    for (int i = 0; i < 60; i++)
        hull_scene_add(set->scene, &(hull_object_def){.shape = hull_sphere(2),
                                                      .contents = HULL_CONTENTS_TRIGGER,
                                                      .pose.position = vec3(20 + 5 * i, 0, 64)});
    tracking.callback = NULL;
    float distance = 1e8f;
    for (int time = 0; time < 240; time++) {
        place(-distance, time);
        go(3160, time + 1);
        ck_assert(trackers[0].swept_time == time + 1);
        distance *= 1.31f;
    }
    stage_close(set);
}
END_TEST

START_TEST(bad_input_puts_a_sweep_off_and_loses_nothing)
{
    open_trigger(0);
    ck_assert(!hull_tracker_place(&tracking, 0, at_x(NAN), 0) && !trackers[0].active);
    ck_assert(!hull_tracker_place(&tracking, 1, at_x(0), 0));
    place(-10, 0);
    trackers[0].refused = false;
    go(INFINITY, 1);
    ck_assert(trackers[0].refused);
    go(20, NAN);
    go(20, -1);
    ck_assert_uint_eq(event_count, 0);
    go(20, 3);
    assert_event(0, HULL_EVENT_BEGIN, 1, 1e-3);
    assert_event(1, HULL_EVENT_END, 1.8, 1e-3);
    stage_close(set);
}
END_TEST

Suite *test_suite(void)
{
    const TTest *const tests[] = {a_filter_hides_things_and_moves_no_event,
                                  a_sweep_from_any_distance_into_a_crowd_comes_to_an_end,
                                  bad_input_puts_a_sweep_off_and_loses_nothing, NULL};
    Suite *suite = suite_of("trackers", tests);
    suite_add_loop(suite, a_fast_mover_fires_the_trigger_that_it_skips_over, STAGE_VARIANTS);
    suite_add_loop(suite, a_teleport_over_it_fires_neither, STAGE_VARIANTS);
    suite_add_loop(suite, a_trigger_of_several_brushes_begins_and_ends_once_at_any_speed,
                   STAGE_VARIANTS);
    suite_add_loop(suite, starting_teleporting_and_stopping_inside_keep_events_paired,
                   STAGE_PLACES);
    suite_add_loop(suite, a_sword_begins_with_its_first_point_and_ends_with_its_last, STAGE_PLACES);
    suite_add_loop(suite, a_shape_turns_with_its_tracker, 2);
    suite_add_loop(suite, things_close_together_are_told_apart_in_order, STAGE_PLACES);
    suite_add_loop(suite, the_world_is_one_thing_for_each_kind_of_contents, STAGE_PLACES);
    suite_add_loop(suite, one_sweep_through_300_walls_misses_none, STAGE_PLACES);
    suite_add_loop(suite, a_fine_mesh_is_one_thing_however_many_triangles_are_met, STAGE_VARIANTS);
    suite_add_loop(suite, pieces_of_one_stay_join_up_however_many_come_apart, STAGE_PLACES);
    suite_add_loop(suite, a_sweep_of_more_stays_than_fit_has_the_same_events_from_any_tree, 4);
    suite_add_loop(suite, too_many_things_at_once_are_flagged_and_stay_paired, STAGE_PLACES);
    suite_add_loop(suite, a_thing_that_passes_over_a_tracker_fires_it_whatever_its_rate,
                   STAGE_PLACES);
    suite_add_loop(suite, a_tracker_that_keeps_pace_with_a_thing_stays_inside_it, STAGE_PLACES);
    suite_add_loop(suite, a_thing_that_appears_jumps_or_is_removed_is_noticed, STAGE_PLACES);
    suite_add_loop(suite, spreading_the_load_leaves_no_gap_in_any_path, STAGE_PLACES);
    suite_add_loop(suite, a_teleport_or_a_stop_first_sweeps_the_path_that_was_put_off,
                   STAGE_PLACES);
    return suite;
}
