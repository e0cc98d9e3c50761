/* External maps and OBJ meshes. */
#include "mapcc/base/heap.h"
#include "support/asserts.h"
#include "support/map_text.h"
#include "support/reading.h"
#include "support/suite.h"

#include <stdio.h>
#include <string.h>

#define EXTERNAL(path, rest) ENTITY("misc_external_map", rest KEY("_external_map", path))
#define MESH(rest) WORLD("") ENTITY("misc_model", rest KEY("_collision_mesh", "a.obj"))
#define TRIANGLE "v 1 2 3\nv 2 2 3\nv 1 2 4\nf 1 2 3\n"

static void assert_plane(plane found, dvec3 normal, double distance)
{
    assert_vec3_near(dvec_round(found.normal), dvec_round(normal), 1e-7);
    assert_near(found.distance, distance, 1e-9);
}

START_TEST(an_external_map_is_scaled_turned_and_moved_in_that_order)
{
    static const memory_file files[] = {
        {"parts/outer.map", WORLD("") EXTERNAL("inner.map", KEY("origin", "1 0 0")), 0},
        {"parts/inner.map", WORLD("") ENTITY("func_door", CUBE("a")), 0},
        {0}};
    reading read = read_map_with(
        WORLD("")
            EXTERNAL("parts\\outer.map",
                     KEY("_external_map_classname", "func_wall") KEY("origin", "0 100 0")
                         KEY("_external_map_scale", "2 1 -1") KEY("_external_map_angle", "90")),
        files, (mapcc_options){0});
    assert_clean(&read);
    /* x from 0 to 8 becomes 1 to 9, then 2 to 18, then y from 102 to 118. z is mirrored. */
    assert_plane(read.level.faces[0].plane, dvec(0, -1, 0), -102);
    assert_plane(read.level.faces[1].plane, dvec(0, 1, 0), 118);
    assert_plane(read.level.faces[5].plane, dvec(0, 0, -1), 8);
    ck_assert_uint_eq(read.level.brushes[0].model, 1);
    ck_assert_pstr_eq(key_value(&read.level, 1, "classname"), "func_wall");
    ck_assert_str_eq(read.level.files[read.level.brushes[0].place.file], "inner.map");
    reading_free(&read);
}
END_TEST

START_TEST(a_zero_scale_or_zero_angles_count_as_not_given)
{
    reading read =
        read_map_with(WORLD("") EXTERNAL("a.map", KEY("_external_map_scale", "0")
                                                      KEY("_external_map_angles", "0 0 0")
                                                          KEY("_external_map_angle", "90")),
                      (memory_file[]){{"a.map", WORLD(CUBE("a")), 0}, {0}}, (mapcc_options){0});
    assert_clean(&read);
    assert_plane(read.level.faces[1].plane, dvec(0, 1, 0), 8);
    reading_free(&read);
}
END_TEST

START_TEST(an_uneven_scale_tilts_a_slope)
{
    static const memory_file files[] = {
        {"a.map", WORLD("{\n" FACE("( 1 0 0 ) ( 0 0 1 ) ( 0 1 1 )", PLAIN("a")) "}\n"), 0}, {0}};
    reading read = read_map_with(WORLD("") EXTERNAL("a.map", KEY("_external_map_scale", "4 1 3")),
                                 files, (mapcc_options){0});
    assert_clean(&read);
    assert_plane(read.level.faces[0].plane, dvec(0.6, 0, 0.8), 2.4);
    ck_assert_uint_eq(read.level.brushes[0].model, 0);
    reading_free(&read);
}
END_TEST

START_TEST(faulty_includes_are_named)
{
    static const memory_file files[] = {{"a.map", WORLD("") EXTERNAL("sub/../main.map", ""), 0},
                                        {"bad.map", WORLD("\n\noops\n"), 0},
                                        {"a.obj", TRIANGLE, 0},
                                        {0}};
    static const struct {
        const char *text, *words;
        uint32_t line;
    } rows[] = {
        {WORLD("") EXTERNAL("a.map", ""), "cycle: 'a.map' includes 'main.map'", 6},
        {WORLD("") EXTERNAL("gone.map", ""), "'gone.map': there is no such file", 6},
        {WORLD("") EXTERNAL("bad.map", ""), "'oops'", 5},
        {WORLD("") ENTITY("misc_external_map", ""), "no _external_map", 4},
        {MESH(KEY("modelscale_vec", "1 0 1")), "a scale must be", 6},
        {MESH(KEY("angles", "0 90")), "three finite numbers", 6},
        {MESH(KEY("_collision_mesh_up", "x")), "y or z", 6},
    };
    reading read = read_map_with(rows[_i].text, files, (mapcc_options){0});
    assert_message(&read, SEVERITY_ERROR, rows[_i].line, rows[_i].words);
    reading_free(&read);
}
END_TEST

/* Files 1.map to N.map, each of which includes the next `copies` times. */
static reading read_chain(int length, int copies)
{
    enum {
        LONGEST = 20
    };
    map_text texts[LONGEST] = {{0}};
    char names[LONGEST][16];
    memory_file files[LONGEST + 1] = {{0}};
    for (int i = 0; i <= length; i++) {
        map_print(&texts[i], "%s", i == length ? WORLD(CUBE("a")) : WORLD(""));
        for (int copy = 0; copy < copies && i < length; copy++)
            map_print(&texts[i], EXTERNAL("%d.map", ""), i + 1);
        (void)snprintf(names[i], sizeof names[i], "%d.map", i);
        files[i] = (memory_file){names[i], texts[i].text, 0};
    }
    reading read = read_map_with(texts[0].text, files, (mapcc_options){0});
    for (int i = 0; i <= length; i++)
        map_free(&texts[i]);
    return read;
}

START_TEST(includes_may_nest_to_the_limit_and_no_further)
{
    reading read = read_chain(16, 1);
    assert_clean(&read);
    ck_assert_uint_eq(arrlenu(read.level.brushes), 1);
    reading_free(&read);
    read = read_chain(17, 1);
    assert_message(&read, SEVERITY_ERROR, 6, "limit of 16");
    reading_free(&read);
}
END_TEST

START_TEST(includes_that_multiply_are_refused_before_they_are_built)
{
    reading read = read_chain(15, 10);
    ck_assert(!read.succeeded);
    ck_assert_uint_eq(read.messages.error_count, 1);
    ck_assert_ptr_nonnull(strstr(read.messages.items[0].text, "passes the limit"));
    ck_assert_uint_lt(heap_peak(read.memory), 2 << 20);
    reading_free(&read);
}
END_TEST

static reading read_mesh(const char *map, const char *mesh)
{
    return read_map_with(map, (memory_file[]){{"a.obj", mesh, 0}, {0}}, (mapcc_options){0});
}

START_TEST(a_mesh_is_stood_up_scaled_turned_and_moved)
{
#define Z_UP KEY("_collision_mesh_up", "z")
    static const struct {
        const char *text;
        hull_vec3 corner; /* Where (1, 2, 3) goes. */
        uint32_t model;
    } rows[] = {
        {MESH(""), {1, -3, 2}, 0},
        {MESH(Z_UP), {1, 2, 3}, 0},
        {MESH(KEY("origin", "10 20 30") KEY("modelscale", "2") KEY("angle", "90")),
         {16, 22, 34},
         0},
        {MESH(Z_UP KEY("angles", "90 0 0")), {3, 2, -1}, 0},
        {MESH(Z_UP KEY("angles", "0 90 90") KEY("modelscale_vec", "1 1 2")), {6, 1, 2}, 0},
        {WORLD(KEY("_collision_mesh", "a.obj")), {1, -3, 2}, 0},
        {WORLD("") ENTITY("misc_model", KEY("model", "a.obj") KEY("spawnflags", "6")),
         {1, -3, 2},
         0},
        {WORLD("") ENTITY("func_door", KEY("_collision_mesh", "a.obj") KEY("origin", "5 0 0")),
         {6, -3, 2},
         1},
    };
    reading read = read_mesh(rows[_i].text, TRIANGLE);
    assert_clean(&read);
    ck_assert_uint_eq(arrlenu(read.level.triangles), 1);
    assert_vec3_eq(dvec_round(read.level.triangles[0].corners[0]), rows[_i].corner);
    ck_assert_uint_eq(read.level.triangles[0].model, rows[_i].model);
    ck_assert(!arrlast(read.level.entities).is_point);
    reading_free(&read);
}
END_TEST

START_TEST(a_concave_face_keeps_its_outline_from_any_first_corner)
{
    /* A U of area 7, with a corner in the middle of its base. */
    map_text mesh = {0};
    map_print(&mesh, "v 0 0 0\nv 1.5 0 0\nv 3 0 0 1\nv 3 3 0\nv 2 3 0\nv 2 1 0\r\nv 1 1 \\\n0\n"
                     "v 1 3 0\nv 0 3 0 # last\nvt 0 0\nusemtl sky blue\nf");
    for (int i = 0; i < 9; i++)
        map_print(&mesh, _i % 2 ? " %d/1" : " -%d//1", (_i + i) % 9 + 1);
    reading read = read_mesh(MESH(""), mesh.text);
    assert_clean(&read);
    double area = 0;
    for (size_t i = 0; i < arrlenu(read.level.triangles); i++) {
        const dvec3 *at = read.level.triangles[i].corners;
        area += dvec_length(dvec_cross(dvec_sub(at[1], at[0]), dvec_sub(at[2], at[0]))) / 2;
    }
    assert_near(area, 7, 0);
    const level_triangle *first = &read.level.triangles[0];
    ck_assert_uint_eq(first->contents, HULL_CONTENTS_SOLID);
    ck_assert_uint_eq(first->place.line, 13);
    ck_assert_str_eq(read.level.surfaces[first->surface].texture, "sky blue");
    reading_free(&read);
    map_free(&mesh);
}
END_TEST

START_TEST(faults_in_a_mesh_are_named)
{
    static const char *const rows[][2] = {
        {TRIANGLE "f 1 2 4\n", "vertex 4"}, {TRIANGLE "f 1 2 0\n", "'0'"},
        {TRIANGLE "f 1 2 -4\n", "'-4'"},    {TRIANGLE "f 1 2\n", "3 corners"},
        {TRIANGLE "v 1 2\n", "line ends"},  {TRIANGLE "v 1 nan 2\n", "'nan'"},
        {TRIANGLE "v 1,5 2 3\n", "comma"},  {TRIANGLE "1 2 3\n", "OBJ statement"}};
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++) {
        reading read = read_mesh(MESH(""), rows[i][0]);
        assert_message(&read, SEVERITY_ERROR, 5, rows[i][1]);
        reading_free(&read);
    }
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("map includes");
    TCase *tests = tcase_create("all");
    tcase_add_test(tests, an_external_map_is_scaled_turned_and_moved_in_that_order);
    tcase_add_test(tests, a_zero_scale_or_zero_angles_count_as_not_given);
    tcase_add_test(tests, an_uneven_scale_tilts_a_slope);
    tcase_add_loop_test(tests, faulty_includes_are_named, 0, 7);
    tcase_add_test(tests, includes_may_nest_to_the_limit_and_no_further);
    tcase_add_test(tests, includes_that_multiply_are_refused_before_they_are_built);
    tcase_add_loop_test(tests, a_mesh_is_stood_up_scaled_turned_and_moved, 0, 8);
    tcase_add_loop_test(tests, a_concave_face_keeps_its_outline_from_any_first_corner, 0, 9);
    tcase_add_test(tests, faults_in_a_mesh_are_named);
    suite_add_tcase(suite, tests);
    return suite;
}
