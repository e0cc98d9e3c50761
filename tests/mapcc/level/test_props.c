/* Props: which of them collide, by what, and how the compiler gets a model that is not OBJ. */
#include "mapcc/base/heap.h"
#include "mapcc/level/convex_hull.h"
#include "mapcc/level/polytope.h"
#include "support/asserts.h"
#include "support/cubes.h"
#include "support/random_brushes.h"
#include "support/suite.h"

#include <stdio.h>
#include <string.h>

#define POINTS "v 0 0 0\nv 8 0 0\nv 0 8 0\nv 0 0 8\n"
#define PROP(classname, model, rest) ENTITY(classname, rest KEY("model", model))

static const memory_file files[] = {
    {"tent.obj", POINTS "usemtl cloth\nf 1 2 3\nf 1 3 4\nf 1 4 2\nusemtl pole\nf 2 4 3\n", 0},
    {"flat.obj", POINTS "f 1 2 3\n", 0},
    {"bad.obj", POINTS "f 1 2\n", 0},
    {"boxed.obj", POINTS "usemtl a\nf 1 2 3\nf 1 3 4\nusemtl textures/common/collision\nf 1 4 2\n",
     0},
    {"a.shader", "pole { q3map_clipModel }", 0},
    {"a.rules",
     "class tent prop=convex\nclass flag prop=triangles prop_key=mesh\nclass misc_model if key a "
     "merge\nclass misc_model contents+=fog\n",
     0},
    /* As wide text starts, so that converting it would show. */
    {"a.toy",
     "\xFF\xFE"
     "a\0b\0",
     6},
    {"a.bin", "\1\2\3", 0},
    {"b.toy", "broken", 0},
    {0}};

/* A format whose one triangle has its first corner in a file beside it. */
static const char *read_toy(void *user, const char *path, const void *bytes, size_t size,
                            mapcc_model *model)
{
    ck_assert_ptr_eq(user, files);
    if (strcmp(path, "a.toy") != 0)
        return "it is no toy";
    ck_assert(size == 6 && memcmp(bytes, "\xFF\xFE", 2) == 0);
    ck_assert(!mapcc_model_read_file(model, "none.bin", &bytes, &size));
    if (!mapcc_model_read_file(model, "a.bin", &bytes, &size))
        return "it lacks a.bin";
    const char *at = bytes;
    mapcc_model_add_triangles(model, "plastic",
                              (hull_vec3[]){vec3(at[0], at[1], at[2]), {9, 0, 0}, {0, 9, 0}}, 1);
    return NULL;
}

static reading read_props(const char *game, const char *text)
{
    return read_map_with(text, files,
                         (mapcc_options){.game = game,
                                         .rules_path = "a.rules",
                                         .shaders = {(const char *[]){"a.shader"}, 1},
                                         .read_model = read_toy});
}

static const struct {
    const char *game, *entity;
    size_t triangles, brushes, models;
} props[] = {
    {"generic", PROP("misc_model", "tent.obj", ""), 0, 0, 1},
    {"generic", PROP("misc_model", "a.toy", KEY("spawnflags", "2")), 1, 0, 1},
    {"generic", PROP("tree", "tent.obj", KEY("_collision", "mesh")), 4, 0, 1},
    {"generic", PROP("tree", "tent.obj", KEY("_collision", "convex")), 0, 1, 1},
    {"generic", PROP("tree", "flat.obj", KEY("_collision", "convex")), 1, 0, 1},
    {"generic", PROP("tent", "tent.obj", ""), 0, 1, 1},
    {"generic", PROP("tent", "tent.obj", KEY("_collision", "mesh")), 4, 0, 1},
    {"generic", PROP("tent", "gone.obj", KEY("_collision", "0")), 0, 0, 1},
    {"generic", PROP("tent", "gone.obj", KEY("_collision_mesh", "tent.obj")), 0, 1, 1},
    {"generic", PROP("flag", "gone.obj", KEY("mesh", "flat.obj")), 1, 0, 1},
    {"quake3", PROP("misc_model", "tent.obj", ""), 1, 0, 1},
    {"quake3", PROP("misc_model", "flat.obj", ""), 0, 0, 1},
    {"generic", ENTITY("lamp", KEY("_collision", "1")), 0, 0, 1},
    {"quake3", PROP("misc_model", "gone.obj", ""), 0, 0, 1},
    {"quake3", PROP("misc_model", "tent.obj", KEY("spawnflags", "16")), 4, 0, 1},
    {"doom3", PROP("func_static", "tent.obj", ""), 4, 0, 2},
    {"doom3", PROP("func_static", "boxed.obj", ""), 1, 0, 2},
    {"doom3", PROP("func_static", "tent.obj", KEY("clipmodel", "flat.obj")), 1, 0, 2},
    {"doom3", PROP("func_static", "gone.lwo", KEY("noclipmodel", "1")), 0, 0, 1},
    {"doom3", PROP("func_static", "gone.lwo", KEY("solid", "0")), 0, 0, 1},
    {"doom3", PROP("func_emitter", "smoke.prt", ""), 0, 0, 1},
};

START_TEST(a_prop_collides_as_its_game_its_class_and_its_keys_say)
{
    char text[512];
    (void)snprintf(text, sizeof text, WORLD("") "%s", props[_i].entity);
    reading read = read_props(props[_i].game, text);
    assert_clean(&read);
    ck_assert_uint_eq(arrlenu(read.level.triangles), props[_i].triangles);
    ck_assert_uint_eq(arrlenu(read.level.brushes), props[_i].brushes);
    ck_assert_uint_eq(arrlenu(read.level.models), props[_i].models);
    reading_free(&read);
}
END_TEST

START_TEST(a_read_model_has_z_up_and_is_turned_by_a_matrix)
{
    reading read =
        read_props("doom3", WORLD("") PROP("func_static", "a.ase",
                                           KEY("clipmodel", "a.toy") KEY("origin", "100 0 0")
                                               KEY("rotation", "0 2 0 -1 0 0 0 0 1")));
    assert_clean(&read);
    const level_triangle *triangle = &read.level.triangles[0];
    assert_vec3_eq(dvec_round(triangle->corners[0]), vec3(98, 2, 3));
    ck_assert_str_eq(read.level.surfaces[triangle->surface].texture, "plastic");
    ck_assert_str_eq(read.level.files[triangle->place.file], "a.toy");
    reading_free(&read);
}
END_TEST

START_TEST(a_prop_that_targets_a_door_is_part_of_it_but_one_that_targets_a_light_is_not)
{
#define AIMED(target) PROP("misc_model", "flat.obj", KEY("spawnflags", "2") KEY("target", target))
    reading read =
        read_props("quake3", WORLD("") AIMED("gate") AIMED("lamp")
                                 ENTITY("func_door", KEY("targetname", "gate") CUBE("a"))
                                     AIMED("gate") ENTITY("light", KEY("targetname", "lamp")));
    assert_clean(&read);
    ck_assert_uint_eq(arrlenu(read.level.triangles), 3);
    for (uint32_t i = 0; i < 3; i++) {
        ck_assert_uint_eq(read.level.triangles[i].model, i > 0);
        ck_assert_uint_eq(read.level.triangles[i].contents, SOLID | HULL_CONTENTS_FOG);
    }
    reading_free(&read);

    read =
        read_props("quake3", WORLD("") ENTITY("func_door", KEY("targetname", "gate") CUBE("a"))
                                 PROP("misc_model", "flat.obj",
                                      KEY("spawnflags", "2") KEY("target", "gate") KEY("a", "1")));
    ck_assert_uint_eq(read.level.triangles[0].model, 0);
    reading_free(&read);
}
END_TEST

START_TEST(props_that_cannot_be_read_are_counted_in_one_warning)
{
    reading read = read_props("generic", WORLD("") PROP("tent", "gone.glb", "")
                                             PROP("tent", "b.toy", "") PROP("tent", "gone.fbx", "")
                                                 PROP("tent", "bad.obj", "") PROP("tent", "", ""));
    ck_assert(read.succeeded && read.messages.warning_count == 1);
    assert_message(
        &read, SEVERITY_WARNING, 6,
        "5 props that should collide cannot be read, and will not: 'gone.glb' and 1 more (there is "
        "no such file); 'b.toy' (it is no toy); 'bad.obj' (on line 5, ");
    reading_free(&read);

    read = read_map_with(WORLD("") ENTITY("a", KEY("_collision_mesh", "a.toy")), files,
                         (mapcc_options){0});
    assert_message(&read, SEVERITY_ERROR, 6, "only OBJ");
    reading_free(&read);
}
END_TEST

static const char *read_endless_toy(void *user, const char *path, const void *bytes, size_t size,
                                    mapcc_model *model)
{
    (void)path, (void)bytes, (void)size;
    while (
        mapcc_model_add_triangles(model, NULL, (hull_vec3[]){{0, 0, 0}, {9, 0, 0}, {0, 9, 0}}, 1))
        continue;
    ((memory_file *)user)->path = "returned";
    return NULL;
}

START_TEST(running_out_of_memory_lets_the_reader_return)
{
    static const char map[] = WORLD(KEY("_collision_mesh", "a.toy"));
    memory_file own[] = {{"a.toy", "a", 0}, {0}};
    mapcc_options options = {.read_file = read_memory_file,
                             .read_model = read_endless_toy,
                             .user = own,
                             .memory_limit = 1 << 20};
    mapcc_result result;
    mapcc_compile(map, sizeof map - 1, &options, &result);
    ck_assert_uint_eq(result.status, MAPCC_OUT_OF_MEMORY);
    ck_assert_str_eq(own[0].path, "returned");
    mapcc_free(&result);
}
END_TEST

/* Points in a turned box with its corners among them, on a sphere, or on a coarse grid. */
static dvec3 *make_cloud(random_state *random, int kind)
{
    brush_pose pose = turned_pose(random, dvec(500, 0, 0));
    dvec3 *points = NULL;
    for (uint32_t i = 0; i < 400; i++) {
        dvec3 point = dvec_scale(random_direction(random), 64);
        for (int axis = 0; axis < 3 && kind != 1; axis++)
            point.at[axis] = kind == 2                 ? 16.0 * random_below(random, 5)
                             : i % 3                   ? point.at[axis]
                             : random_below(random, 2) ? 64
                                                       : -64;
        arrput(points, dvec_from(dvec_round(kind == 2 ? point : pose_point(&pose, point))));
    }
    return points;
}

static void check_convex_hull(void *context)
{
    int round = *(const int *)context, kind = round % 3;
    random_state random = {(uint64_t)round + 1};
    dvec3 *points = make_cloud(&random, kind);
    plane *planes = enclose_points(points, arrlenu(points));
    polytope shape = {0};
    ck_assert_int_eq(polytope_build(&shape, planes, (uint32_t)arrlenu(planes)), POLYTOPE_OK);
    for (size_t p = 0; p < arrlenu(planes); p++)
        for (size_t i = 0; i < arrlenu(points); i++)
            require(dvec_dot(planes[p].normal, points[i]) <= planes[p].distance,
                    "a point is outside");

    /* With few corners the hull is the true one. A sphere's is within a tenth of its radius. */
    for (size_t c = 0; c < arrlenu(shape.corners); c++) {
        double nearest = INFINITY;
        for (size_t i = 0; i < arrlenu(points); i++)
            nearest = dmin(nearest, dvec_length(dvec_sub(shape.corners[c], points[i])));
        double height = dvec_length(dvec_sub(shape.corners[c], dvec(500, 0, 0))) - 64;
        require(kind == 1 ? height < 6.4 : nearest < 0.01, "a corner is %g from any point",
                nearest);
    }
}

START_TEST(a_convex_hull_holds_every_point_and_little_more)
{
    heap *memory = heap_open(0);
    ck_assert(heap_run(memory, check_convex_hull, &_i));
    heap_close(memory);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_of(
        "props", (const TTest *[]){
                     a_read_model_has_z_up_and_is_turned_by_a_matrix,
                     a_prop_that_targets_a_door_is_part_of_it_but_one_that_targets_a_light_is_not,
                     props_that_cannot_be_read_are_counted_in_one_warning,
                     running_out_of_memory_lets_the_reader_return, NULL});
    suite_add_loop(suite, a_prop_collides_as_its_game_its_class_and_its_keys_say,
                   sizeof props / sizeof *props);
    suite_add_loop(suite, a_convex_hull_holds_every_point_and_little_more, 30);
    return suite;
}
