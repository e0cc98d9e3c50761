/* The contract in scenes: turned models, the game's own shapes, and two shapes that both move. */
#include "support/asserts.h"
#include "support/checked_survey.h"
#include "support/random_maps.h"
#include "support/suite.h"

#include <stdalign.h>

#define SCENE_CAPACITY 16
#define LIST_CAPACITY 256

typedef struct set_piece {
    alignas(64) char memory[HULL_SCENE_SIZE(SCENE_CAPACITY)];
    hull_scene *scene;
    fixture map;
    reference truth;
} set_piece;

static hull_pose random_pose(random_state *random, dvec3 centre)
{
    hull_pose pose = {0};
    dvec3 offset = random_point(random, dvec(-128, -128, -128), dvec(128, 128, 128));
    pose.position = dvec_round(dvec_add(centre, offset));
    if (random_below(random, 4))
        pose.rotation = random_rotation(random);
    return pose;
}

/* Thick enough that the scene takes it as it is. */
static hull_shape random_body(random_state *random)
{
    hull_shape shape = random_shape(random, 1 + random_below(random, SHAPE_KIND_COUNT - 1));
    if (shape.kind == HULL_SHAPE_SPHERE || shape.kind == HULL_SHAPE_CAPSULE)
        shape.radius += 0.125f;
    else
        shape.maxs = dvec_round(dvec_add(dvec_from(shape.maxs), dvec(0.25, 0.25, 0.25)));
    return shape;
}

/* Three copies of a model of clutter or, after the last kind of clutter, the game's shapes. A third
 * of them have their contents replaced. */
static void build(set_piece *set, random_state *random, int number)
{
    clutter_kind kind = (clutter_kind)(number % (CLUTTER_KIND_COUNT + 1));
    dvec3 centre = number > CLUTTER_KIND_COUNT ? dvec(-30000, 30000, 30000) : dvec(0, 0, 0);
    bool has_models = kind != CLUTTER_KIND_COUNT;
    map_text map = map_begin();
    map_clutter(&map, random, kind, has_models ? 8 : 0);
    fixture_from_map(&set->map, &map);
    set->scene = hull_scene_init(set->memory, sizeof set->memory);
    set->truth = (reference){0};

    for (int i = 0; i < (has_models ? 3 : SCENE_CAPACITY); i++) {
        hull_object_def def = {.pose = random_pose(random, centre)};
        if (has_models)
            def.world = &set->map.world;
        else
            def.shape = random_body(random);
        /* Of these, the first blocks no line, and the second none unless it is asked for. */
        const uint32_t replacements[] = {HULL_CONTENTS_PLAYER_CLIP, HULL_CONTENTS_USER(0),
                                         HULL_CONTENTS_WINDOW};
        def.contents = i % 3 == 1 ? replacements[random_below(random, 3)] : 0;
        hull_object object = hull_scene_add(set->scene, &def);
        ck_assert(object != 0);
        if (has_models)
            ck_assert_pstr_eq(
                reference_add_model(&set->truth, &set->map.source, def.world, 0, def.pose, object),
                NULL);
        else
            reference_add_shape(&set->truth, &def.shape, def.pose, object);
        if (def.contents)
            reference_replace_contents(&set->truth, object, def.contents);
    }
}

static verdict examine_scene_trace(const void *subject, const hull_query *query, hull_hit *hit)
{
    const set_piece *set = subject;
    hull_scene_trace(set->scene, query, hit);
    if (hull_scene_trace_any(set->scene, query) != hit->blocked ||
        hull_scene_overlaps(set->scene, query) != hit->started_inside)
        return verdict_unless(false, BREACH_TWO_ANSWERS, "another call gives another answer");
    hull_query next = *query;
    next.start = hit->position;
    if (!hit->started_inside && hull_scene_overlaps(set->scene, &next))
        return verdict_unless(false, BREACH_BAD_END, "the scene says that the end is inside");

    verdict result = verify_trace(&set->truth, query, hit);
    if (!result.breach && query->shape.kind == HULL_SHAPE_POINT)
        result = verify_contents(&set->truth, query->start,
                                 hull_scene_contents_at(set->scene, query->start));
    return result;
}

static verdict examine_scene_lists(const void *subject, const hull_query *query, hull_hit *hit)
{
    const set_piece *set = subject;
    hull_scene_trace(set->scene, query, hit);
    hull_overlap overlaps[LIST_CAPACITY];
    hull_list list = hull_scene_list_overlaps(set->scene, query, overlaps, LIST_CAPACITY);
    verdict result = verify_overlaps(&set->truth, query, overlaps, list.count);
    if (result.breach)
        return result;
    hull_crossing crossings[LIST_CAPACITY];
    list =
        hull_scene_trace_multi(set->scene, query, HULL_MULTI_WHOLE_PATH, crossings, LIST_CAPACITY);
    return verify_whole_path(&set->truth, query, crossings, list.count);
}

static void survey_scene(int test_case, examiner *examine, size_t count)
{
    static set_piece set;
    random_state random = test_random(test_case);
    build(&set, &random, test_case / SHAPE_KIND_COUNT);
    survey tally = {.examine = examine, .subject = &set, .truth = &set.truth};
    survey_probes(&tally, &random, (hull_shape_kind)(test_case % SHAPE_KIND_COUNT),
                  test_effort(count));
    assert_no_breach(&tally);
    reference_free(&set.truth);
    fixture_close(&set.map);
}

START_TEST(traces_keep_the_contract_in_scenes)
{
    survey_scene(_i, examine_scene_trace, 250);
}
END_TEST

START_TEST(lists_keep_the_contract_in_scenes)
{
    survey_scene(_i, examine_scene_lists, 100);
}
END_TEST

typedef struct duel {
    hull_shape second;
    reference truth; /* The second shape, at rest at the origin. */
} duel;

static hull_vec3 on_grid(hull_vec3 v)
{
    return vec3(floor(v.x * 64.0) / 64, floor(v.y * 64.0) / 64, floor(v.z * 64.0) / 64);
}

/* With the second at rest, the checker applies. Adding one move to both must then change
 * nothing. */
static verdict examine_pair(const void *subject, const hull_query *query, hull_hit *hit)
{
    const duel *pair = subject;
    hull_query first = {.start = query->start, .end = query->end, .shape = query->shape};
    hull_query second = {.shape = pair->second};
    hull_trace_pair(&first, &second, hit);
    hull_hit named = *hit;
    named.object = pair->truth.solids[0].object;
    named.contents = HULL_CONTENTS_BODY;
    verdict result = verify_trace(&pair->truth, &first, &named);
    if (result.breach || dvec_reach(dvec_from(first.end)) > 65536)
        return result;

    hull_hit at_rest, moving;
    first.end = on_grid(first.end);
    hull_trace_pair(&first, &second, &at_rest);
    second.end = vec3(48, -16, 80);
    first.end = dvec_round(dvec_add(dvec_from(first.end), dvec_from(second.end)));
    hull_trace_pair(&first, &second, &moving);
    double length = dvec_length(dvec_sub(dvec_from(query->end), dvec_from(query->start)));
    return verdict_unless(moving.blocked == at_rest.blocked &&
                              fabsf(moving.fraction - at_rest.fraction) * length <= 1.0 / 64,
                          BREACH_TWO_ANSWERS, "a move that both share changes the answer");
}

START_TEST(two_moving_shapes_keep_the_contract)
{
    random_state random = test_random(_i);
    duel pair;
    survey tally = {.examine = examine_pair, .subject = &pair, .truth = &pair.truth};
    for (size_t i = 0; i < test_effort(40); i++) {
        pair = (duel){.second = random_body(&random)};
        reference_add_shape(&pair.truth, &pair.second, (hull_pose){0}, 1);
        survey_probes(&tally, &random, (hull_shape_kind)_i, 20);
        reference_free(&pair.truth);
    }
    assert_no_breach(&tally);
}
END_TEST

Suite *test_suite(void)
{
    int cases = (CLUTTER_KIND_COUNT + 1) * SHAPE_KIND_COUNT;
    Suite *suite = suite_of("scene contract", NULL);
    suite_add_loop(suite, traces_keep_the_contract_in_scenes, 2 * cases);
    suite_add_loop(suite, lists_keep_the_contract_in_scenes, cases);
    suite_add_loop(suite, two_moving_shapes_keep_the_contract, SHAPE_KIND_COUNT);
    return suite;
}
