/* What the mesh holds and leaves out, and that it is closed. */
#include "hull_space.h"
#include "src/file/format.h"
#include "support/asserts.h"
#include "support/exercise.h"
#include "support/meshing.h"
#include "support/random_brushes.h"
#include "support/suite.h"

#include <stdlib.h>
#include <string.h>

#define ROOM_AREA (6 * 256.0 * 256)

/* 256 a side, from the origin. */
static map_text begin_room(void)
{
    map_text map = map_begin();
    map_room(&map, dvec(0, 0, 0), dvec(256, 256, 256), 16, "wall");
    return map;
}

static test_mesh light_and_bake(map_text *map, const char *game)
{
    map_point_entity(map, "light", dvec(20, 20, 240));
    return bake_mesh_of(map, game);
}

static void assert_closed(const test_mesh *baked)
{
    dvec3 at;
    uint32_t open = count_open_edges(&baked->mesh, &at);
    require(open == 0, "%u edges are open, as at " VEC3_FORMAT, open, VEC3_PARTS(at));
}

START_TEST(a_sealed_room_is_twelve_triangles_however_it_was_drawn)
{
    map_text map = begin_room();
    for (int i = 0; i < 16; i++)
        map_box(&map, dvec(64 * (i % 4), 16 * (i - i % 4), -8),
                dvec(64 * (i % 4) + 80, 16 * (i - i % 4) + 64, 0), "wall");
    map_room(&map, dvec(400, 0, 0), dvec(500, 100, 100), 16, "pocket");
    test_mesh baked = light_and_bake(&map, "quake");
    ck_assert_uint_eq(mesh_triangles(&baked, NULL), 12);
    ck_assert_uint_eq(baked.mesh.vertex_count, 24);
    assert_near(mesh_area(&baked, "wall"), ROOM_AREA, 0);
    assert_closed(&baked);
    test_hull_free(&baked.hull);
}
END_TEST

/* A 64-unit cube on the floor. Five of its faces can be seen. */
static const struct {
    const char *game, *classname, *texture;
    bool is_drawn, hides_floor;
    uint32_t flags;
} cubes[] = {
    {"quake", "func_group", "crate", true, true, 0},
    {"quake", "func_group", "sky1", true, true, HULL_MESH_SKY},
    {"quake", "func_group", "*water", true, false, HULL_MESH_SEE_THROUGH | HULL_MESH_TWO_SIDED},
    {"quake", "func_group", "{grate", true, false, HULL_MESH_SEE_THROUGH},
    {"quake", "func_detail_fence", "bars", true, false, HULL_MESH_SEE_THROUGH},
    {"quake", "func_detail_illusionary", "vines", true, false, 0},
    {"quake", "func_group", "clip", false, false, 0},
    {"quake", "func_group", "skip", false, true, 0},
    {"quake", "trigger_once", "crate", false, false, 0},
    {"generic", "func_group", "skip", false, false, 0},
    {"quake3", "func_group", "common/caulk", false, true, 0},
    {"quake3", "func_group", "common/weapclip", false, false, 0},
    {"doom3", "func_detail", "textures/common/caulk", false, true, 0},
    {"doom3", "func_detail", "textures/common/nodrawsolid", false, false, 0},
};

START_TEST(each_kind_of_brush_is_drawn_and_hides_as_its_game_has_it)
{
    map_text map = begin_room();
    map_entity(&map, cubes[_i].classname);
    map_box(&map, dvec(64, 64, 0), dvec(128, 128, 64), cubes[_i].texture);
    test_mesh baked = light_and_bake(&map, cubes[_i].game);
    assert_near(mesh_area(&baked, cubes[_i].texture), cubes[_i].is_drawn * 5 * 4096.0, 0);
    assert_near(mesh_area(&baked, "wall"), ROOM_AREA - cubes[_i].hides_floor * 4096.0, 0);
    mesh_hit hit = trace_mesh(&baked.mesh, 0, dvec(90, 100, 100), dvec(0, 0, -1), NULL);
    ck_assert_uint_eq(hit.group.flags & ~HULL_MESH_SIZE_ASSUMED, cubes[_i].flags);
    test_hull_free(&baked.hull);
}
END_TEST

START_TEST(of_two_faces_in_a_plane_one_is_kept)
{
    map_text map = begin_room();
    map_box(&map, dvec(0, 0, -4), dvec(64, 64, 0), "rug");
    map_box(&map, dvec(32, 0, -4), dvec(96, 64, 0), "later");
    map_box(&map, dvec(0, 0, -4), dvec(256, 32, 0), "skip");
    map_box(&map, dvec(128, 128, -4), dvec(192, 192, 0), "*water");
    map_entity(&map, "func_detail_illusionary");
    map_box(&map, dvec(100, 100, 100), dvec(164, 164, 164), "fog");
    map_box(&map, dvec(100, 100, 100), dvec(164, 164, 164), "mist");
    test_mesh baked = light_and_bake(&map, "quake");
    assert_near(mesh_area(&baked, "rug"), 32 * 64, 0);
    assert_near(mesh_area(&baked, "later"), 64 * 64, 0);
    assert_near(mesh_area(&baked, "mist"), 6 * 64 * 64, 0);
    assert_near(mesh_area(&baked, NULL), ROOM_AREA + 6 * 64 * 64, 0);
    assert_closed(&baked);
    test_hull_free(&baked.hull);
}
END_TEST

START_TEST(a_brush_with_invisible_sides_hides_nothing_unless_they_are_caulk)
{
    test_mesh baked = bake_mesh(
        _i ? WORLD(CUBE("a") CUBE_OF(PLAIN("b"), PLAIN("common/caulk"), PLAIN("common/caulk")))
           : WORLD(CUBE("a") CUBE_OF(PLAIN("b"), PLAIN("common/slick"), PLAIN("common/slick"))),
        NULL, (mapcc_options){.game = "quake3"});
    assert_near(mesh_area(&baked, "b"), _i * 64, 0);
    test_hull_free(&baked.hull);
}
END_TEST

START_TEST(a_tool_face_that_is_all_but_flush_leaves_no_hole)
{
    map_text map = begin_room();
    map_box(&map, dvec(0, 0, -4), dvec(256, 32, 0.001), "skip");
    test_mesh baked = light_and_bake(&map, "quake");
    assert_near(mesh_area(&baked, "wall"), ROOM_AREA, 1);
    assert_closed(&baked);
    test_hull_free(&baked.hull);
}
END_TEST

START_TEST(a_pool_of_several_brushes_is_one_surface)
{
    map_text map = begin_room();
    map_box(&map, dvec(0, 0, 0), dvec(100, 256, 32), "*water");
    map_box(&map, dvec(100, 0, 0), dvec(200, 256, 32), "*water");
    map_box(&map, dvec(150, -8, -8), dvec(264, 264, 32), "*water");
    test_mesh baked = light_and_bake(&map, "quake");
    ck_assert_uint_eq(mesh_triangles(&baked, "*water"), 2);
    assert_near(mesh_area(&baked, NULL), ROOM_AREA + 256 * 256, 0);
    test_hull_free(&baked.hull);
}
END_TEST

START_TEST(what_is_behind_a_wall_is_drawn_only_if_the_wall_can_be_seen_through)
{
    map_text map = begin_room();
    map_box(&map, dvec(128, 0, 0), dvec(136, 256, 256), _i ? "{glass" : "plaster");
    map_box(&map, dvec(200, 100, 100), dvec(208, 108, 108), "statue");
    test_mesh baked = light_and_bake(&map, "quake");
    assert_near(mesh_area(&baked, "statue"), _i * 6 * 64, 0);
    assert_near(mesh_area(&baked, "wall"), _i ? ROOM_AREA : ROOM_AREA / 2, 0);
    assert_closed(&baked);
    test_hull_free(&baked.hull);
}
END_TEST

START_TEST(a_brush_that_rests_on_a_face_by_an_edge_parts_it)
{
    /* A slab leans from the floor to the far wall, and seals a pocket under it. */
    map_text map = begin_room();
    const dvec3 slab[] = {dvec(128, 0, 0),    dvec(128, 256, 0), dvec(256, 0, 64),
                          dvec(256, 256, 64), dvec(256, 0, 128), dvec(256, 256, 128)};
    map_brush_from_points(&map, slab, 6, "slab");
    test_mesh baked = light_and_bake(&map, "quake");
    assert_near(mesh_area(&baked, "wall"), ROOM_AREA - 2 * 128 * 256 - 128 * 128, 1e-6);
    assert_closed(&baked);
    test_hull_free(&baked.hull);
}
END_TEST

START_TEST(a_model_is_about_its_origin_and_neither_hides_nor_is_hidden_by_another)
{
    map_text map = begin_room();
    map_entity(&map, "trigger_once");
    map_box(&map, dvec(0, 0, 0), dvec(8, 8, 8), "trigger");
    map_entity(&map, "func_door");
    map_box(&map, dvec(64, 64, -64), dvec(128, 128, 0), "door");
    map_box(&map, dvec(64, 64, 0), dvec(128, 128, 64), "door");
    map_box(&map, dvec(60, 60, -4), dvec(68, 68, 4), "origin");
    test_mesh baked = light_and_bake(&map, "quake");
    assert_near(mesh_area(&baked, "wall"), ROOM_AREA, 0);
    ck_assert_uint_eq(mesh_triangles(&baked, "door"), 12);
    for (uint32_t model = 0; model <= 3; model++)
        ck_assert_uint_eq(hull_first_mesh_group(&baked.mesh, model), (model + 1) / 2);
    hull_mesh_group group;
    ck_assert(hull_get_mesh_group(&baked.mesh, 1, &group) && group.model == 2);
    assert_vec3_eq(group.bounds.mins, vec3(0, 0, -64));
    assert_vec3_eq(group.bounds.maxs, vec3(64, 64, 64));
    ck_assert(!hull_get_mesh_group(&baked.mesh, 2, &group));
    test_hull_free(&baked.hull);
}
END_TEST

/* Boxes on a coarse grid, each turned and moved by so little that they meet in cracks and steps. */
static void add_nearly_flush_box(map_text *map, random_state *random, double noise)
{
    dvec3 low = dvec(32 * random_below(random, 8), 32 * random_below(random, 8),
                     32 * random_below(random, 5));
    brush_pose pose = upright_pose(dvec_along(low, random_direction(random), noise));
    for (int axis = 0; axis < 3; axis++)
        pose.axes[axis] = dvec_along(pose.axes[axis], random_direction(random), noise / 64);
    map_posed_box(map, &pose, dvec(0, 0, 0), dvec(32 + 32 * random_below(random, 2), 32, 32),
                  random_below(random, 2) ? "a" : "b");
}

enum {
    PLAIN_SEEDS = 24
};
/* Three faces all but flush, a crack that tapers, a crack into a pocket, and a spike in an outline.
 */
static const uint64_t rare_seeds[] = {45, 185, 496, 567};

START_TEST(any_clutter_gives_a_closed_mesh_that_rays_meet_as_they_do_the_solids)
{
    static const double noises[] = {0, 0, 1e-5, 1e-3, 1e-2, 0.1};
    uint64_t seed = _i < PLAIN_SEEDS ? (uint64_t)_i : rare_seeds[_i - PLAIN_SEEDS];
    random_state random = {seed + 1};
    map_text map = begin_room();
    for (int i = 0; i < 60; i++) {
        if (seed % 6 == 0)
            map_assorted_brush(&map, &random,
                               random_point(&random, dvec(0, 0, 0), dvec(256, 256, 150)), 50,
                               i % 2 ? "a" : "b");
        else
            add_nearly_flush_box(&map, &random, noises[seed % 6]);
    }
    map_point_entity(&map, "light", dvec(20, 20, 240));
    test_mesh baked = bake_mesh(map_end(&map), NULL, (mapcc_options){.threads = 1});
    ck_assert(hull_is_sealed(&baked.hull.world));
    assert_closed(&baked);
    ray_tally tally = compare_rays(&baked.hull.world, &baked.mesh, 200, 1);
    require(tally.compared >= 200 && tally.wrong == 0, "%u rays miss, as at " VEC3_FORMAT,
            tally.wrong, VEC3_PARTS(tally.example));

    test_mesh again = bake_mesh(map.text, NULL, (mapcc_options){.threads = 3});
    ck_assert_mem_eq(again.hull.world.checksum, baked.hull.world.checksum,
                     sizeof again.hull.world.checksum);
    test_hull_free(&again.hull);
    test_hull_free(&baked.hull);
    map_free(&map);
}
END_TEST

START_TEST(a_floor_with_more_holes_than_a_region_takes_is_still_whole)
{
    map_text map = begin_room();
    for (int i = 0; i < 225; i++) {
        int row = i / 15;
        dvec3 low = dvec(8 + 16 * (i % 15), 8 + 16 * row + i % 7, 0);
        map_box(&map, low, dvec_add(low, dvec(8, 8, 8)), "post");
    }
    test_mesh baked = light_and_bake(&map, "quake");
    assert_near(mesh_area(&baked, "wall"), ROOM_AREA - 225 * 64, 1e-6);
    assert_closed(&baked);
    test_hull_free(&baked.hull);
}
END_TEST

START_TEST(a_hull_is_the_same_but_for_its_mesh_and_has_none_unless_asked)
{
    test_hull plain = bake_file("maps/curves.map", NULL);
    test_hull drawn = bake_file("maps/curves.map", &(mapcc_options){.mesh = true});
    hull_mesh mesh;
    ck_assert_int_eq(hull_load_mesh(&mesh, &plain.world, plain.baked.bytes), HULL_OK);
    ck_assert(!mesh.is_baked && mesh.index_count == 0 && hull_first_mesh_group(&mesh, 0) == 0);
    ck_assert_int_eq(hull_load_mesh(&mesh, &plain.world, drawn.baked.bytes), HULL_ERROR_NOT_A_HULL);
    const hull_file_header *header = plain.baked.bytes;
    const hull_file_section *table = (const hull_file_section *)(header + 1);
    for (const hull_file_section *section = table; section < table + header->section_count;
         section++)
        require(section->count == drawn.world.counts[section->id] &&
                    memcmp(plain.world.sections[section->id], drawn.world.sections[section->id],
                           (size_t)section->count * section->record_size) == 0,
                "section %u differs", section->id);
    test_hull_free(&plain);
    test_hull_free(&drawn);
}
END_TEST

#define GROUP_DAMAGE(field, value, status)                                                         \
    {                                                                                              \
        HULL_SECTION_MESH_GROUPS, offsetof(hull_file_mesh_group, field), value,                    \
            HULL_ERROR_BAD_##status                                                                \
    }
#define VERTEX_DAMAGE(field, value)                                                                \
    {                                                                                              \
        HULL_SECTION_MESH_VERTICES, offsetof(hull_mesh_vertex, field), value,                      \
            HULL_ERROR_BAD_NUMBER                                                                  \
    }
#define NAN_BITS 0x7FC00000u

/* Each changes one word of the first record of a section. */
static const struct {
    uint32_t section, offset, value;
    hull_status status;
} damages[] = {
    GROUP_DAMAGE(model, 1, INDEX),
    GROUP_DAMAGE(surface, 1, INDEX),
    GROUP_DAMAGE(image, 1, INDEX),
    GROUP_DAMAGE(first_vertex, 1, INDEX),
    GROUP_DAMAGE(vertex_count, 0xFFFFFFFF, INDEX),
    GROUP_DAMAGE(index_count, 33, INDEX),
    GROUP_DAMAGE(index_count, 39, INDEX),
    GROUP_DAMAGE(width, 0, NUMBER),
    GROUP_DAMAGE(maxs[0], 0, NUMBER),
    VERTEX_DAMAGE(position.y, NAN_BITS),
    VERTEX_DAMAGE(normal.z, NAN_BITS),
    VERTEX_DAMAGE(v, NAN_BITS),
    {HULL_SECTION_MESH_INDICES, 0, 24, HULL_ERROR_BAD_INDEX},
};

START_TEST(a_damaged_mesh_is_refused_even_with_a_right_checksum)
{
    test_mesh baked = bake_mesh(WORLD(CUBE("a")), NULL, (mapcc_options){0});
    char *bytes = (char *)baked.hull.baked.bytes;
    const hull_file_section *section =
        (const hull_file_section *)((const hull_file_header *)baked.hull.baked.bytes + 1);
    while (section->id != damages[_i].section)
        section++;
    memcpy(bytes + section->offset + damages[_i].offset, &damages[_i].value, sizeof(uint32_t));
    mend_checksum(bytes, baked.hull.baked.size);
    ck_assert_int_eq(hull_load(&baked.hull.world, bytes, baked.hull.baked.size), HULL_OK);
    ck_assert_int_eq(hull_load_mesh(&baked.mesh, &baked.hull.world, bytes), damages[_i].status);
    ck_assert_uint_eq(baked.mesh.group_count, 0);
    test_hull_free(&baked.hull);
}
END_TEST

/* The file is never written again. It is mesh.map beside it, with --mesh. */
START_TEST(a_released_mesh_loads_whole)
{
    size_t size;
    char *bytes = read_test_file("tests/golden/mesh.hull", &size);
    test_mesh golden;
    ck_assert_int_eq(hull_load(&golden.hull.world, bytes, size), HULL_OK);
    ck_assert_int_eq(hull_load_mesh(&golden.mesh, &golden.hull.world, bytes), HULL_OK);
    assert_near(mesh_area(&golden, "stone"), 6 * 64, 0);
    mesh_hit hit = trace_mesh(&golden.mesh, 1, dvec(2, 4, 100), dvec(0, 0, -1), NULL);
    ck_assert_str_eq(hit.group.texture, "{grate");
    ck_assert_uint_eq(hit.group.flags, HULL_MESH_SEE_THROUGH | HULL_MESH_SIZE_ASSUMED);
    assert_vec3_eq(hit.vertex.normal, vec3(0, 0, 1));
    assert_near(hit.vertex.u * (float)hit.group.width, 2, 1e-5);
    assert_near(hit.vertex.v * (float)hit.group.height, -4, 1e-5);
    free(bytes);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_of(
        "visible mesh",
        (const TTest *[]){a_sealed_room_is_twelve_triangles_however_it_was_drawn,
                          of_two_faces_in_a_plane_one_is_kept,
                          a_tool_face_that_is_all_but_flush_leaves_no_hole,
                          a_pool_of_several_brushes_is_one_surface,
                          a_brush_that_rests_on_a_face_by_an_edge_parts_it,
                          a_model_is_about_its_origin_and_neither_hides_nor_is_hidden_by_another,
                          a_floor_with_more_holes_than_a_region_takes_is_still_whole,
                          a_hull_is_the_same_but_for_its_mesh_and_has_none_unless_asked,
                          a_released_mesh_loads_whole, NULL});
    suite_add_loop(suite, each_kind_of_brush_is_drawn_and_hides_as_its_game_has_it,
                   sizeof cubes / sizeof *cubes);
    suite_add_loop(suite, a_brush_with_invisible_sides_hides_nothing_unless_they_are_caulk, 2);
    suite_add_loop(suite, what_is_behind_a_wall_is_drawn_only_if_the_wall_can_be_seen_through, 2);
    suite_add_loop(suite, any_clutter_gives_a_closed_mesh_that_rays_meet_as_they_do_the_solids,
                   PLAIN_SEEDS + sizeof rare_seeds / sizeof *rare_seeds);
    suite_add_loop(suite, a_damaged_mesh_is_refused_even_with_a_right_checksum,
                   sizeof damages / sizeof *damages);
    return suite;
}
