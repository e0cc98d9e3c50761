/* Debug drawing. */
#include "hull_draw.h"
#include "support/asserts.h"
#include "support/stage.h"
#include "support/suite.h"

typedef struct drawing {
    hull_line lines[256];
    size_t count;
} drawing;

static void keep_line(void *user, const hull_line *line)
{
    drawing *picture = user;
    require(picture->count < 256, "too many lines");
    picture->lines[picture->count++] = *line;
}

static double length_of(const drawing *picture, hull_line_kind kind)
{
    double length = 0;
    for (const hull_line *line = picture->lines; line < picture->lines + picture->count; line++) {
        if (line->kind == kind)
            length += dvec_length(dvec_sub(dvec_from(line->to), dvec_from(line->from)));
    }
    return length;
}

START_TEST(a_capsule_is_drawn_on_its_surface_from_tip_to_tip)
{
    drawing picture = {.count = 0};
    hull_drawer drawer = {.line = keep_line, .user = &picture};
    hull_draw_shape(&drawer, hull_capsule_between(vec3(0, 0, 0), vec3(30, 40, 0), 5),
                    vec3(0, 0, 9));
    double least = 0;
    double most = 0;
    for (size_t i = 0; i < picture.count; i++) {
        dvec3 point = dvec_sub(dvec_from(picture.lines[i].to), dvec(0, 0, 9));
        double along = dvec_dot(point, dvec(0.6, 0.8, 0));
        dvec3 spoke = dvec_along(point, dvec(0.6, 0.8, 0), -dmin(dmax(along, 0), 50));
        assert_near(dvec_length(spoke), 5, 1e-4);
        least = dmin(least, along);
        most = dmax(most, along);
    }
    assert_near(least, -5, 1e-4);
    assert_near(most, 55, 1e-4);
}
END_TEST

START_TEST(a_turned_box_has_twelve_edges_and_a_bad_shape_none)
{
    drawing picture = {.count = 0};
    hull_drawer drawer = {.line = keep_line, .user = &picture};
    hull_draw_shape(&drawer, hull_sphere(-1), vec3(0, 0, 0));
    hull_draw_shape(&drawer, hull_sphere(1), vec3(NAN, 0, 0));
    hull_draw_shape(&drawer, hull_box(vec3(1, 1, 1), vec3(0, 0, 0)), vec3(0, 0, 0));
    hull_quat left = hull_quat_from_angles(0, 90, 0);
    hull_draw_shape(&drawer, hull_oriented_box(vec3(0, 0, 0), vec3(1, 2, 3), left), vec3(5, 0, 0));
    ck_assert_uint_eq(picture.count, 12);
    assert_near(length_of(&picture, HULL_LINE_SHAPE), 24, 1e-5);
    assert_vec3_near(picture.lines[11].to, vec3(3, 1, 3), 1e-5);
}
END_TEST

START_TEST(traces_and_nearby_solids_are_drawn_where_they_are)
{
    map_text map = stage_map(0);
    map_prism(&map, (const double[][2]){{0, 0}, {0, 30}, {40, 0}}, 3, 10);
    map_box(&map, dvec(500, 0, 0), dvec(510, 10, 10), "far");
    map_entity(&map, "func_door");
    map_box(&map, dvec(900, 0, 0), dvec(901, 1, 1), "door");
    stage *set = stage_open(&map, 0);
    drawing picture = {.count = 0};
    hull_drawer drawer = {.line = keep_line, .user = &picture};

    hull_query shot = {.start = {-10, 0, 5}, .end = {90, 0, 5}};
    hull_hit hit;
    hull_scene_trace(set->scene, &shot, &hit);
    hull_draw_trace(&drawer, &shot, &hit);
    assert_near(length_of(&picture, HULL_LINE_PATH), 10, STAGE_TOLERANCE);
    assert_near(length_of(&picture, HULL_LINE_BLOCKED_PATH), 90, STAGE_TOLERANCE);
    assert_vec3_near(picture.lines[picture.count - 1].to, vec3(-8, 0, 5), STAGE_TOLERANCE);

    /* The wedge has two ends of 30 + 40 + 50, and three edges of 20. */
    hull_aabb nearby = {{-50, -50, -50}, {50, 50, 50}};
    hull_draw_nearby(&drawer, &set->hull.world, nearby, HULL_MASK_LIQUID);
    hull_draw_nearby(&drawer, &set->hull.world, nearby, 0);
    assert_near(length_of(&picture, HULL_LINE_SOLID), 300, 0.01);

    picture.count = 0;
    hull_scene_move(set->scene, stage_object(set, "func_door"), (hull_pose){.position.x = -920});
    hull_draw_scene(&drawer, set->scene, nearby, 0);
    assert_near(length_of(&picture, HULL_LINE_SOLID), 312, 0.01);
    assert_vec3_eq(picture.lines[picture.count - 1].to, vec3(-19, 1, 1));
    stage_close(set);
}
END_TEST

Suite *test_suite(void)
{
    const TTest *const tests[] = {a_capsule_is_drawn_on_its_surface_from_tip_to_tip,
                                  a_turned_box_has_twelve_edges_and_a_bad_shape_none,
                                  traces_and_nearby_solids_are_drawn_where_they_are, NULL};
    return suite_of("draw", tests);
}
