/* The plain geometry of hull.h, which needs no world. */
#include "reference/gap.h"
#include "support/asserts.h"
#include "support/checked_survey.h"
#include "support/suite.h"

#include <float.h>

static const hull_aabb cube = {{0, 0, 0}, {8, 8, 8}};

START_TEST(point_in_box_counts_the_surface)
{
    ck_assert(hull_point_in_aabb(vec3(4, 4, 4), cube));
    ck_assert(hull_point_in_aabb(vec3(8, 0, 8), cube));
    ck_assert(!hull_point_in_aabb(vec3(4, -FLT_MIN, 4), cube));
    ck_assert(!hull_point_in_aabb(vec3(4, 4, 8.000001), cube));
}
END_TEST

START_TEST(boxes_that_cross_with_no_corner_inside_touch)
{
    hull_aabb beam = {{-4, 3, 3}, {12, 5, 5}};
    hull_aabb post = {{3, 2, -4}, {5, 6, 12}};
    ck_assert(hull_aabbs_touch(beam, post) && hull_aabbs_touch(post, beam));
    ck_assert(hull_aabbs_touch(cube, (hull_aabb){{8, 8, 8}, {9, 9, 9}}));
    ck_assert(!hull_aabbs_touch(cube, (hull_aabb){{0, 8.5f, 0}, {9, 9, 9}}));
}
END_TEST

START_TEST(line_and_moving_box_give_fraction_and_normal)
{
    float fraction;
    hull_vec3 normal;
    ck_assert(hull_line_hits_aabb(vec3(4, 16, 4), vec3(4, -16, 4), cube, &fraction, &normal));
    assert_near(fraction, 0.25, 0);
    assert_vec3_eq(normal, vec3(0, 1, 0));
    ck_assert(hull_line_hits_aabb(vec3(4, 4, 4), vec3(4, 99, 4), cube, &fraction, &normal));
    assert_near(fraction, 0, 0);
    assert_vec3_eq(normal, vec3(0, 0, 0));
    ck_assert(hull_line_hits_aabb(vec3(-FLT_MAX, 4, 4), vec3(FLT_MAX, 4, 4), cube, NULL, NULL));

    hull_aabb mover = {{-6, 7, 7}, {-4, 9, 9}};
    ck_assert(hull_moving_aabb_hits_aabb(mover, vec3(64, 0, 0), cube, &fraction, &normal));
    assert_near(fraction, 4.0 / 64, 0);
    assert_vec3_eq(normal, vec3(-1, 0, 0));
    ck_assert(!hull_moving_aabb_hits_aabb(mover, vec3(64, 32, 0), cube, NULL, NULL));
}
END_TEST

START_TEST(nonsense_touches_nothing)
{
    const hull_aabb bad[] = {
        {{8, 0, 0}, {0, 8, 8}}, {{0, NAN, 0}, {8, 8, 8}}, {{0, 0, 0}, {8, 8, INFINITY}}};
    hull_vec3 middle = vec3(4, 4, 4);
    for (int i = 0; i < 3; i++) {
        ck_assert(!hull_point_in_aabb(middle, bad[i]));
        ck_assert(!hull_aabbs_touch(cube, bad[i]) && !hull_aabbs_touch(bad[i], cube));
        ck_assert(!hull_line_hits_aabb(vec3(-9, 4, 4), middle, bad[i], NULL, NULL));
        ck_assert(!hull_moving_aabb_hits_aabb(bad[i], middle, cube, NULL, NULL));
        ck_assert(!hull_moving_aabb_hits_aabb(cube, middle, bad[i], NULL, NULL));
    }
    ck_assert(!hull_point_in_aabb(vec3(4, NAN, 4), cube));
    ck_assert(!hull_line_hits_aabb(middle, vec3(INFINITY, 4, 4), cube, NULL, NULL));
    ck_assert(!hull_moving_aabb_hits_aabb(cube, vec3(0, 0, NAN), cube, NULL, NULL));
}
END_TEST

static dvec3 random_lattice_point(random_state *random, int low, uint32_t count)
{
    dvec3 point;
    for (int axis = 0; axis < 3; axis++)
        point.at[axis] = low + (int)random_below(random, count);
    return point;
}

static hull_aabb random_lattice_box(random_state *random, uint32_t sizes)
{
    dvec3 low = random_lattice_point(random, -3, 5);
    return (hull_aabb){dvec_round(low),
                       dvec_round(dvec_add(low, random_lattice_point(random, 0, sizes)))};
}

/* On a small lattice, touching at an edge or corner is common, and the reference is exact. */
static bool check_lattice_case(hull_aabb mover, dvec3 move, hull_aabb box, const pairing *pair)
{
    segment path = {dvec(0, 0, 0), move};
    bool starts_on = gap_at(pair, path.from) <= 0;
    require(hull_aabbs_touch(mover, box) == starts_on, "hull_aabbs_touch is wrong");

    float fraction, line_fraction;
    hull_vec3 normal;
    bool hits = hull_moving_aabb_hits_aabb(mover, dvec_round(move), box, &fraction, &normal);
    require(hits == gap_reaches(pair, path, 0), "hull_moving_aabb_hits_aabb is wrong");
    if (hits && !starts_on) {
        assert_near(gap_at(pair, segment_at(path, fraction)), 0, 1e-5);
        assert_near(gap_along(pair, dvec_from(normal), segment_at(path, fraction)), 0, 1e-5);
        require(dvec_dot(dvec_from(normal), move) < 0, "the normal is not against the move");
    }
    if (vec3_near(mover.mins, mover.maxs, 0)) {
        hull_vec3 end = dvec_round(dvec_add(dvec_from(mover.mins), move));
        require(hull_point_in_aabb(mover.mins, box) == starts_on &&
                    hull_line_hits_aabb(mover.mins, end, box, &line_fraction, NULL) == hits &&
                    (!hits || line_fraction == fraction),
                "a point differs from a box of no size");
    }
    return hits;
}

START_TEST(primitives_agree_with_the_reference)
{
    random_state random = test_random(0);
    pairing pair = {0};
    size_t hits = 0;
    for (size_t i = 0; i < test_effort(5000); i++) {
        hull_aabb mover = random_lattice_box(&random, i % 2 ? 3 : 1);
        hull_aabb box = random_lattice_box(&random, 5);
        hull_shape shapes[2] = {hull_box(box.mins, box.maxs), hull_box(mover.mins, mover.maxs)};
        convex solid = convex_from_shape(&shapes[0], 0);
        convex shape = convex_from_shape(&shapes[1], 0);
        pairing_set(&pair, &solid, &shape);
        hits += check_lattice_case(mover, random_lattice_point(&random, -6, 13), box, &pair);
        convex_free(&solid);
        convex_free(&shape);
    }
    pairing_free(&pair);
    ck_assert_uint_gt(hits, 500);
}
END_TEST

START_TEST(angles_turn_as_in_quake)
{
    static const struct {
        float pitch, yaw, roll;
        hull_vec3 forward, up;
    } cases[] = {
        {0, 0, 0, {1, 0, 0}, {0, 0, 1}},    {0, 90, 0, {0, 1, 0}, {0, 0, 1}},
        {90, 0, 0, {0, 0, -1}, {1, 0, 0}},  {0, 0, 90, {1, 0, 0}, {0, -1, 0}},
        {90, 90, 0, {0, 0, -1}, {0, 1, 0}}, {0, -3570, 0, {0.8660254f, 0.5f, 0}, {0, 0, 1}},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        hull_quat turn = hull_quat_from_angles(cases[i].pitch, cases[i].yaw, cases[i].roll);
        placement place = placement_of(turn, dvec(0, 0, 0));
        assert_vec3_near(dvec_round(place.axes[0]), cases[i].forward, 1e-6);
        assert_vec3_near(dvec_round(place.axes[2]), cases[i].up, 1e-6);
    }
}
END_TEST

Suite *test_suite(void)
{
    const TTest *const tests[] = {point_in_box_counts_the_surface,
                                  boxes_that_cross_with_no_corner_inside_touch,
                                  line_and_moving_box_give_fraction_and_normal,
                                  nonsense_touches_nothing,
                                  primitives_agree_with_the_reference,
                                  angles_turn_as_in_quake,
                                  NULL};
    return suite_of("primitives", tests);
}
