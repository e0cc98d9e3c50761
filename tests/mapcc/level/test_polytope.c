/* Corners, edges and faces from planes, held to Euler's formula and to the planes themselves. */
#include "mapcc/level/polytope.h"

#include "mapcc/base/heap.h"
#include "support/suite.h"
#include "tools/common/random.h"

static void check_closed_shape(const polytope *shape, const plane *planes, uint32_t count)
{
    ck_assert_int_eq(arrlen(shape->corners) - arrlen(shape->edges) + arrlen(shape->faces), 2);
    double worst_outside = 0, worst_off_face = 0;
    for (size_t i = 0; i < arrlenu(shape->corners); i++) {
        for (uint32_t k = 0; k < count; k++)
            worst_outside = dmax(worst_outside, dvec_dot(planes[k].normal, shape->corners[i]) -
                                                    planes[k].distance);
    }
    bool anticlockwise = true;
    for (size_t i = 0; i < arrlenu(shape->faces); i++) {
        polytope_face face = shape->faces[i];
        const uint32_t *ring = &shape->indices[face.first_index];
        dvec3 area = dvec(0, 0, 0), first = shape->corners[ring[0]];
        for (uint32_t k = 0; k < face.index_count; k++) {
            dvec3 corner = shape->corners[ring[k]],
                  next = shape->corners[ring[(k + 1) % face.index_count]];
            area = dvec_add(area, dvec_cross(dvec_sub(corner, first), dvec_sub(next, first)));
            worst_off_face = dmax(worst_off_face, fabs(dvec_dot(planes[face.plane].normal, corner) -
                                                       planes[face.plane].distance));
        }
        anticlockwise &= dvec_dot(area, planes[face.plane].normal) > 0;
    }
    ck_assert(anticlockwise);
    ck_assert_double_lt(worst_outside, 1e-5);
    ck_assert_double_lt(worst_off_face, 1e-5);
}

static void on_a_heap(void (*work)(void *context))
{
    heap *owner = heap_open(0);
    ck_assert(heap_run(owner, work, NULL));
    heap_close(owner);
}

/* Small whole-number normals and distances make many planes meet in one corner or edge. */
static void build_random_shapes(void *unused)
{
    (void)unused;
    random_state random = {1};
    polytope shape = {0};
    uint32_t closed = 0;
    for (int round = 0; round < 3000; round++) {
        plane planes[40];
        uint32_t count = 6 + random_below(&random, 34);
        dvec3 centre = dvec_scale(random_direction(&random), round % 3 ? 0 : 30000);
        for (uint32_t i = 0; i < count; i++) {
            dvec3 normal = random_direction(&random);
            if (round % 2)
                normal = dvec(floor(normal.x * 2 + 0.5), floor(normal.y * 2 + 0.5),
                              floor(normal.z * 2 + 0.5));
            double distance = 32 * (1 + random_below(&random, 2)) / dvec_length(normal);
            normal = dvec_unit(normal);
            planes[i] = (plane){normal, distance + dvec_dot(normal, centre)};
        }
        polytope_status status = polytope_build(&shape, planes, count);
        ck_assert(status == POLYTOPE_OK || status == POLYTOPE_OPEN);
        if (status == POLYTOPE_OK) {
            check_closed_shape(&shape, planes, count);
            closed++;
        }
    }
    ck_assert_uint_gt(closed, 2500);
}

START_TEST(random_planes_give_closed_convex_shapes)
{
    on_a_heap(build_random_shapes);
}
END_TEST

static void build_cone(void *unused)
{
    (void)unused;
    enum {
        SIDES = 999
    };
    static plane planes[SIDES + 1];
    for (int i = 0; i < SIDES; i++) {
        dvec3 normal = dvec(0, 0, 1);
        hull_sin_cos(360.0 * i / SIDES, &normal.y, &normal.x);
        normal = dvec_unit(normal);
        planes[i] = (plane){normal, normal.z * 512};
    }
    planes[SIDES] = (plane){dvec(0, 0, -1), 0};
    polytope shape = {0};
    ck_assert_int_eq(polytope_build(&shape, planes, SIDES + 1), POLYTOPE_OK);
    ck_assert_int_eq(arrlen(shape.corners), SIDES + 1);
    ck_assert_double_eq(shape.maxs.z, 512);
    check_closed_shape(&shape, planes, SIDES + 1);
}

START_TEST(a_thousand_planes_meet_in_one_tip)
{
    on_a_heap(build_cone);
}
END_TEST

static void build_broken_shapes(void *unused)
{
    (void)unused;
    dvec3 slant = dvec_unit(dvec(1, 2, 3));
    plane planes[8] = {{dvec(1, 0, 0), 8},  {dvec(-1, 0, 0), 8},        {dvec(0, 1, 0), 8},
                       {dvec(0, -1, 0), 8}, {dvec(0, 0, 1), 8},         {dvec(0, 0, -1), 8},
                       {slant, 1},          {dvec_scale(slant, -1), -1}};
    polytope shape = {0};
    ck_assert_int_eq(polytope_build(&shape, planes, 0), POLYTOPE_OPEN);
    ck_assert_int_eq(polytope_build(&shape, planes, 5), POLYTOPE_OPEN);
    ck_assert_int_eq(polytope_build(&shape, planes, 7), POLYTOPE_OK);
    ck_assert_int_eq(polytope_build(&shape, planes, 8), POLYTOPE_FLAT);
    planes[7].distance = -2;
    ck_assert_int_eq(polytope_build(&shape, planes, 8), POLYTOPE_EMPTY);
    planes[7].distance = -0.999;
    ck_assert_int_eq(polytope_build(&shape, planes, 8), POLYTOPE_OK);
}

START_TEST(open_flat_and_empty_are_told_apart)
{
    on_a_heap(build_broken_shapes);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("polytope");
    TCase *cases = tcase_create("all");
    tcase_add_test(cases, random_planes_give_closed_convex_shapes);
    tcase_add_test(cases, a_thousand_planes_meet_in_one_tip);
    tcase_add_test(cases, open_flat_and_empty_are_told_apart);
    suite_add_tcase(suite, cases);
    return suite;
}
