/* Faults that players know from other engines, as cases that can be checked on paper. Each runs in
 * every frame, and on every instruction set. */
#include "hull_scene.h"
#include "support/asserts.h"
#include "support/baking.h"
#include "support/frames.h"
#include "support/suite.h"

#include <stdalign.h>
#include <string.h>

#define TOLERANCE (1.0 / 64)
#define SKIN (1.0 / 32)
#define PLAYER hull_box(vec3(-16, -16, -28), vec3(16, 16, 28))
#define LINE ((hull_shape){0})

typedef struct stage {
    frame view;
    test_hull hull;
} stage;

static stage stage_of(const frame *view, const box_corners *boxes, size_t count)
{
    map_text map = frame_map(view, boxes, count);
    return (stage){*view, bake_map(&map)};
}

static stage floors_of(const frame *view)
{
    const box_corners floors[] = {{dvec(-256, -64, -16), dvec(0, 64, 0)},
                                  {dvec(0, -64, -16), dvec(256, 64, 0)}};
    return stage_of(view, floors, 2);
}

static hull_hit trace(stage *set, hull_shape shape, dvec3 start, dvec3 end)
{
    hull_query query = frame_query(&set->view, shape, start, end);
    return frame_hit(&set->view, trace_on_every_path(&set->hull.world, &query));
}

/* Each is as tall as the player. */
static hull_shape standing_shape(int kind)
{
    hull_shape box = PLAYER;
    const hull_shape shapes[] = {box, hull_sphere(28), hull_capsule(16, 56),
                                 hull_oriented_box(box.mins, box.maxs, (hull_quat){0})};
    return shapes[kind];
}

#define STANDING_SHAPE_COUNT 4

static void buried_face_is_never_reported(const frame *view)
{
    static const double gaps[] = {0, 1.0 / 512, TOLERANCE, SKIN, 0.05, 0.2};
    static const double drops[] = {0, 1.0 / 512, 0.04, 0.21, 0.5};
    stage set = floors_of(view);
    for (int i = 0; i < STANDING_SHAPE_COUNT * 6 * 5 * 3; i++) {
        double gap = gaps[i % 6];
        double drop = drops[i / 6 % 5];
        double x = (const double[]){-64, -16 - TOLERANCE, -1}[i / 30 % 3];
        hull_hit hit =
            trace(&set, standing_shape(i / 90), dvec(x, 0, 28 + gap), dvec(40, 0, 28 + gap - drop));
        require(hit.blocked == (drop > gap), "case %d in frame %d", i, view->number);
        require(!hit.blocked || vec3_near(hit.normal, vec3(0, 0, 1), 0),
                "case %d in frame %d has normal " VEC3_FORMAT, i, view->number,
                VEC3_PARTS(hit.normal));
    }
    test_hull_free(&set.hull);
}

static void touching_shape_may_slide_or_leave(const frame *view)
{
    stage set = floors_of(view);
    dvec3 start = dvec(-64, 0, 28);
    for (int kind = 0; kind < STANDING_SHAPE_COUNT; kind++) {
        hull_shape shape = standing_shape(kind);
        require(!trace(&set, shape, start, dvec(64, 0, 28)).blocked, "shape %d cannot slide", kind);
        require(!trace(&set, shape, start, dvec(-64, 0, 36)).blocked, "shape %d cannot rise", kind);
        hull_hit hit = trace(&set, shape, start, dvec(-64, 0, 20));
        require(hit.blocked && !hit.started_inside && hit.fraction == 0, "shape %d sinks", kind);
        assert_vec3_eq(hit.normal, vec3(0, 0, 1));
        assert_vec3_eq(hit.position, dvec_round(start));
    }
    test_hull_free(&set.hull);
}

static void start_inside_blocks_and_has_a_way_out(const frame *view)
{
    stage set = stage_of(view, &(box_corners){dvec(0, -64, 0), dvec(16, 64, 128)}, 1);
    dvec3 start = dvec(-15, 0, 64);
    hull_hit hit = trace(&set, PLAYER, start, dvec(100, 0, 64));
    require(hit.blocked && hit.started_inside && hit.fraction == 0 && hit.solid == 0,
            "the start inside is not reported in frame %d", view->number);
    assert_vec3_eq(hit.position, dvec_round(start));

    hull_query query = frame_query(view, PLAYER, start, start);
    hull_overlap overlap;
    require(hull_list_overlaps(&set.hull.world, &query, &overlap, 1).count == 1, "no overlap");
    assert_vec3_eq(overlap.direction, dvec_round(frame_direction(view, dvec(-1, 0, 0))));
    assert_near(overlap.depth, 1, 0);
    test_hull_free(&set.hull);
}

static void shot_does_not_pass_a_shared_edge(const frame *view)
{
    const box_corners walls[] = {{dvec(0, -64, 0), dvec(16, 0, 64)},
                                 {dvec(-64, 0, 0), dvec(0, 16, 64)}};
    stage set = stage_of(view, walls, 2);
    hull_hit hit = trace(&set, LINE, dvec(-32, -32, 32), dvec(32, 32, 32));
    require(hit.blocked && hit.solid == 0, "frame %d gave solid %d", view->number, (int)hit.solid);
    assert_vec3_near(hit.position, vec3(0, 0, 32), TOLERANCE);
    test_hull_free(&set.hull);
}

static stage wedge_of(const frame *view, double rise)
{
    dvec3 corners[6];
    for (int i = 0; i < 6; i++)
        corners[i] = frame_point(view, dvec(i < 2 ? 0 : 256, i % 2 ? 64 : -64, i < 4 ? 0 : rise));
    map_text map = map_begin();
    map_brush_from_points(&map, corners, 6, "rock");
    return (stage){*view, bake_map(&map)};
}

static void sharp_edge_has_no_invisible_spike(const frame *view)
{
    static const double rises[] = {16, 2, 0.25};
    for (int i = 0; i < 3; i++) {
        stage set = wedge_of(view, rises[i]);
        hull_hit hit = trace(&set, PLAYER, dvec(-1000, 0, -27), dvec(0, 0, -27));
        assert_vec3_near(hit.position, vec3(-16 - SKIN, 0, -27), TOLERANCE);
        assert_vec3_eq(hit.normal, vec3(-1, 0, 0));
        require(strcmp(hit.texture, "rock") == 0, "the bevel is named \"%s\"", hit.texture);
        test_hull_free(&set.hull);
    }
}

static void sphere_misses_an_empty_corner(const frame *view)
{
    stage set = stage_of(view, &(box_corners){dvec(0, 0, 0), dvec(64, 64, 64)}, 1);
    /* The path passes 14 * sqrt(2) = 19.8 from the cube's edge. */
    dvec3 start = dvec(-46, 18, 32);
    dvec3 end = dvec(18, -46, 32);
    require(!trace(&set, hull_sphere(16), start, end).blocked, "frame %d", view->number);
    require(!trace(&set, hull_sphere(19.75f), start, end).blocked, "frame %d", view->number);
    require(trace(&set, hull_sphere(19.85f), start, end).blocked, "frame %d", view->number);
    test_hull_free(&set.hull);
}

static void one_file_serves_every_box_size(const frame *view)
{
    const box_corners vent[] = {{dvec(0, -64, -16), dvec(128, 64, 0)},
                                {dvec(0, -64, 40), dvec(128, 64, 128)},
                                {dvec(0, -64, 0), dvec(128, -32, 40)},
                                {dvec(0, 32, 0), dvec(128, 64, 40)}};
    stage set = stage_of(view, vent, 4);
    hull_shape crouching = hull_box(vec3(-16, -16, -18), vec3(16, 16, 18));
    hull_shape snug = hull_box(vec3(-32, -32, -20), vec3(32, 32, 20));
    require(!trace(&set, crouching, dvec(-64, 0, 20), dvec(200, 0, 20)).blocked, "too tight");
    require(!trace(&set, snug, dvec(-64, 0, 20), dvec(200, 0, 20)).blocked, "an exact fit sticks");
    hull_hit hit = trace(&set, PLAYER, dvec(-64, 0, 28), dvec(200, 0, 28));
    assert_vec3_near(hit.position, vec3(-16 - SKIN, 0, 28), TOLERANCE);
    test_hull_free(&set.hull);
}

static void fast_capsule_stops_at_a_thin_wall(const frame *view)
{
    stage set = stage_of(view, &(box_corners){dvec(0, -256, 0), dvec(1, 256, 128)}, 1);
    static const double ends[] = {100, 1e4, 1e6, 1e8};
    for (int i = 0; i < 4; i++) {
        hull_hit hit = trace(&set, hull_capsule(16, 56), dvec(-100, 0, 64), dvec(ends[i], 0, 64));
        assert_vec3_near(hit.position, vec3(-16 - SKIN, 0, 64), TOLERANCE);
        assert_vec3_eq(hit.normal, vec3(-1, 0, 0));
    }
    test_hull_free(&set.hull);
}

typedef struct scene_memory {
    alignas(64) char bytes[HULL_SCENE_SIZE(4)];
} scene_memory;

static hull_scene *scene_of(scene_memory *memory, const test_hull *hull)
{
    hull_scene *scene = hull_scene_init(memory, sizeof *memory);
    require(scene && hull_scene_add_map(scene, &hull->world), "cannot make the scene");
    return scene;
}

static hull_hit trace_scene(const frame *view, const hull_scene *scene, hull_shape shape,
                            dvec3 start, dvec3 end)
{
    hull_query query = frame_query(view, shape, start, end);
    hull_hit hit;
    hull_scene_trace(scene, &query, &hit);
    return frame_hit(view, hit);
}

static void slide_past_t_junction(const frame *view, bool as_two_models)
{
    const box_corners walls[] = {{dvec(0, -128, 0), dvec(16, 0, 128)},
                                 {dvec(0, 0, 0), dvec(16, 128, 64)}};
    map_text map = frame_map(view, &walls[view->reversed], 1);
    if (as_two_models)
        map_entity(&map, "func_wall");
    box_corners second = frame_box(view, walls[!view->reversed]);
    map_box(&map, second.mins, second.maxs, "rock");
    test_hull hull = bake_map(&map);
    scene_memory memory;
    hull_scene *scene = scene_of(&memory, &hull);

    hull_shape capsule = hull_capsule(16, 56);
    dvec3 at = dvec(-16, -64, 40);
    for (int step = 0; step < 32; step++) {
        hull_hit hit = trace_scene(view, scene, capsule, at, dvec_add(at, dvec(4, 4, 0)));
        assert_vec3_eq(hit.normal, vec3(-1, 0, 0));
        at = dvec_from(hit.position);
        dvec3 rest = dvec(0, 4 * (1 - hit.fraction), 0);
        at = dvec_from(trace_scene(view, scene, capsule, at, dvec_add(at, rest)).position);
    }
    assert_vec3_near(dvec_round(at), vec3(-16, 64, 40), TOLERANCE);
    test_hull_free(&hull);
}

static void capsule_slides_past_a_t_junction(const frame *view)
{
    slide_past_t_junction(view, false);
    slide_past_t_junction(view, true);
}

static void upright_box_does_not_sink_into_a_turned_door(const frame *view)
{
    frame centred = *view;
    centred.offset = dvec(0, 0, 0);
    stage set = stage_of(&centred, &(box_corners){dvec(-4, -64, 0), dvec(4, 64, 128)}, 1);
    scene_memory memory;
    hull_scene *scene = scene_of(&memory, &set.hull);

    /* The tangent of half of 45 degrees, about the case's own upward axis. */
    hull_vec3 axis = dvec_round(dvec_scale(dvec_cross(view->axes[0], view->axes[1]), sqrt(2) - 1));
    hull_pose pose = {dvec_round(view->offset), {axis.x, axis.y, axis.z, 1}};
    require(hull_scene_move(scene, hull_scene_next(scene, 0), pose), "cannot turn the door");

    hull_hit hit = trace_scene(view, scene, PLAYER, dvec(100, 100, 64), dvec(0, 0, 64));
    double from_face = (hit.position.x + hit.position.y) / sqrt(2) - 4;
    assert_near(from_face, 16 * sqrt(2) + SKIN, TOLERANCE);
    assert_vec3_near(hit.normal, vec3(sqrt(0.5), sqrt(0.5), 0), 1e-6);
    test_hull_free(&set.hull);
}

static void hit_names_the_face_that_was_hit(const frame *view)
{
    const char *textures[6] = {"rock", "rock", "rock", "rock", "rock", "rock"};
    int up = dvec_main_axis(view->axes[2]);
    textures[view->axes[2].at[up] > 0 ? up + 3 : up] = "grass";
    box_corners cube = frame_box(view, (box_corners){dvec(0, 0, 0), dvec(64, 64, 64)});
    map_text map = map_begin();
    map_textured_box(&map, cube.mins, cube.maxs, textures);
    stage set = {*view, bake_map(&map)};

    for (int kind = -1; kind < STANDING_SHAPE_COUNT; kind++) {
        hull_shape shape = kind < 0 ? LINE : standing_shape(kind);
        const char *top = trace(&set, shape, dvec(32, 32, 200), dvec(32, 32, 0)).texture;
        const char *side = trace(&set, shape, dvec(-99, 32, 32), dvec(32, 32, 32)).texture;
        const char *edge = trace(&set, shape, dvec(-100, 32, 164), dvec(32, 32, 32)).texture;
        require(strcmp(top, "grass") == 0 && strcmp(side, "rock") == 0 &&
                    (strcmp(edge, "grass") == 0 || strcmp(edge, "rock") == 0),
                "shape %d in frame %d names %s, %s and %s", kind, view->number, top, side, edge);
    }
    test_hull_free(&set.hull);
}

#define IN_EVERY_FRAME(scenario)                                                                   \
    START_TEST(scenario##_in_every_frame)                                                          \
    {                                                                                              \
        for (int number = 0; number < FRAME_COUNT; number++) {                                     \
            frame view = frame_numbered(number);                                                   \
            scenario(&view);                                                                       \
        }                                                                                          \
    }                                                                                              \
    END_TEST

IN_EVERY_FRAME(buried_face_is_never_reported)
IN_EVERY_FRAME(touching_shape_may_slide_or_leave)
IN_EVERY_FRAME(start_inside_blocks_and_has_a_way_out)
IN_EVERY_FRAME(shot_does_not_pass_a_shared_edge)
IN_EVERY_FRAME(sharp_edge_has_no_invisible_spike)
IN_EVERY_FRAME(sphere_misses_an_empty_corner)
IN_EVERY_FRAME(one_file_serves_every_box_size)
IN_EVERY_FRAME(fast_capsule_stops_at_a_thin_wall)
IN_EVERY_FRAME(capsule_slides_past_a_t_junction)
IN_EVERY_FRAME(upright_box_does_not_sink_into_a_turned_door)
IN_EVERY_FRAME(hit_names_the_face_that_was_hit)

Suite *test_suite(void)
{
    const TTest *const tests[] = {
        buried_face_is_never_reported_in_every_frame,
        touching_shape_may_slide_or_leave_in_every_frame,
        start_inside_blocks_and_has_a_way_out_in_every_frame,
        shot_does_not_pass_a_shared_edge_in_every_frame,
        sharp_edge_has_no_invisible_spike_in_every_frame,
        sphere_misses_an_empty_corner_in_every_frame,
        one_file_serves_every_box_size_in_every_frame,
        fast_capsule_stops_at_a_thin_wall_in_every_frame,
        capsule_slides_past_a_t_junction_in_every_frame,
        upright_box_does_not_sink_into_a_turned_door_in_every_frame,
        hit_names_the_face_that_was_hit_in_every_frame,
        NULL,
    };
    return suite_of("scenarios", tests);
}
