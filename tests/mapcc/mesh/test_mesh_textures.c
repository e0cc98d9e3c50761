/* Where textures lie in each dialect, how large they are, and which way surfaces face. */
#include "mapcc/base/heap.h"
#include "support/asserts.h"
#include "support/meshing.h"
#include "support/suite.h"
#include "support/texture_files.h"

#include <stdio.h>
#include <stdlib.h>

#define ALL(face) CUBE_OF(face, face, face)
#define DOWN dvec(0, 0, -1)
/* The cube from 0 to 8 as equations, with one matrix on every face. */
#define SIDE(equation, matrix) "( " equation " ) " matrix " \"a\" 0 0 0\n"
#define DEF3(matrix)                                                                               \
    "{ brushDef3 {\n" SIDE("-1 0 0 0", matrix) SIDE("0 -1 0 0", matrix) SIDE("0 0 -1 0", matrix)   \
        SIDE("1 0 0 -8", matrix) SIDE("0 1 0 -8", matrix) SIDE("0 0 1 -8", matrix) "} }\n"
#define MATRIX "( ( 0.5 0.25 3 ) ( 0 2 -1 ) )"

/* In texels of a 64-unit texture, at (2, 3, 8) on the cube's top and at (0, 3, 5) on its side. */
static const struct {
    const char *brush;
    double top[2], side[2];
    bool is_in_texels;
} alignments[] = {
    {CUBE("a"), {2, -3}, {3, -5}, true},
    {ALL("a 10 20 0 0.5 -2"), {14, 21.5}, {16, 22.5}, true},
    {ALL("a 0 0 90 1 1 0 0 0"), {3, 2}, {5, 3}, true},
    {ALL("a nan 1 0 0 0"), {2, -2}, {3, -4}, true},
    {ALL("\"a b\" [ 1 2 0 5 ] [ 0 0 -1 7 ] 45 2 0.5"), {9, -9}, {8, -3}, true},
    /* QuArK's three points are 8 apart here, and stand for 128 texels. */
    {ALL("a 9 9 9 9 9 //TX1"), {32, -48}, {80, -48}, true},
    {ALL("a 9 9 9 9 9 //TX2"), {48, -32}, {48, -80}, true},
    /* On the top the plane's own axes are y and x, and on the side -y and -z. */
    {DEF3(MATRIX), {5 * 64, 3 * 64}, {0.25 * 64, -11 * 64}, false},
};

static void assert_texel(mesh_hit hit, double s, double t)
{
    assert_near(hit.vertex.u * (float)hit.group.width, s, 1e-3);
    assert_near(hit.vertex.v * (float)hit.group.height, t, 1e-3);
}

START_TEST(each_dialect_lays_its_texture_as_its_editor_does_even_in_an_external_map)
{
    char text[2048];
    (void)snprintf(text, sizeof text, WORLD("%s"), alignments[_i].brush);
    test_mesh baked = bake_mesh(text, NULL, (mapcc_options){.game = "generic"});
    const double *top = alignments[_i].top, *side = alignments[_i].side;
    mesh_hit hit = trace_mesh(&baked.mesh, 0, dvec(2, 3, 50), DOWN, NULL);
    assert_texel(hit, top[0], top[1]);
    ck_assert_uint_eq(hit.group.flags, alignments[_i].is_in_texels ? HULL_MESH_SIZE_ASSUMED : 0);
    assert_texel(trace_mesh(&baked.mesh, 0, dvec(-50, 3, 5), dvec(1, 0, 0), NULL), side[0],
                 side[1]);
    test_hull_free(&baked.hull);

    /* (2, 3) is scaled to (-4, 3), turned to (-3, -4) and moved to (97, -4). */
    baked = bake_mesh(WORLD("") ENTITY("misc_external_map",
                                       KEY("_external_map", "a.map") KEY("origin", "100 0 0")
                                           KEY("_external_map_angle", "90")
                                               KEY("_external_map_scale", "-2 1 1")),
                      (memory_file[]){{"a.map", text, 0}, {0}}, (mapcc_options){.game = "generic"});
    assert_texel(trace_mesh(&baked.mesh, 0, dvec(97, -4, 50), DOWN, NULL), top[0], top[1]);
    test_hull_free(&baked.hull);
}
END_TEST

START_TEST(a_texture_stays_where_it_was_drawn_whatever_the_models_origin)
{
    test_mesh baked = bake_mesh("Version 2\n" WORLD("")
                                    ENTITY("func_static", KEY("origin", "0 1 0") DEF3(MATRIX)),
                                NULL, (mapcc_options){0});
    assert_texel(trace_mesh(&baked.mesh, 1, dvec(2, 2, 50), DOWN, NULL), 5 * 64, 3 * 64);
    test_hull_free(&baked.hull);
    baked = bake_mesh(WORLD("") ENTITY("func_door", CUBE("a") CUBE("origin")), NULL,
                      (mapcc_options){0});
    assert_texel(trace_mesh(&baked.mesh, 1, dvec(-2, -1, 50), DOWN, NULL), 2, -3);
    test_hull_free(&baked.hull);
}
END_TEST

START_TEST(a_patch_is_smooth_and_faces_the_same_way_in_a_mirror)
{
    /* An arch over X from -64 to 64, 32 high: z = 32 - x * x / 128. */
#define ROW(x, z, u)                                                                               \
    "( ( " x " 0 " z " " u " 0 ) ( " x " 32 " z " " u " 1 ) ( " x " 64 " z " " u " 2 ) )\n"
    static const char arch[] = WORLD("{ patchDef2 {\na ( 3 3 0 0 0 ) (\n" ROW("-64", "0", "0")
                                         ROW("0", "64", "2") ROW("64", "0", "4") ") } }\n");
    test_mesh baked = bake_mesh(_i ? WORLD("") ENTITY("misc_external_map",
                                                      KEY("_external_map", "a.map")
                                                          KEY("_external_map_scale", "-1 1 1"))
                                   : arch,
                                (memory_file[]){{"a.map", arch, 0}, {0}}, (mapcc_options){0});
    for (int x = -60; x <= 60; x += 7) {
        mesh_hit hit = trace_mesh(&baked.mesh, 0, dvec(x, 16, 100), DOWN, NULL);
        ck_assert_double_gt(hit.face_normal.z, 0);
        assert_vec3_near(hit.vertex.normal, dvec_round(dvec_unit(dvec(x / 64.0, 0, 1))), 0.02);
        assert_near(hit.vertex.u, 2 + (_i ? -x : x) / 32.0, 1e-4);
        assert_near(hit.vertex.v, 0.5, 1e-4);
    }
    test_hull_free(&baked.hull);
}
END_TEST

START_TEST(phong_smooths_the_edges_that_are_gentler_than_its_angle)
{
    static const char *const keys[][2] = {
        {"_phong", "1"}, {"_phong_angle", "61"}, {"_phong_angle", "59"}, {"_phong", "0"}};
    /* A six-sided pillar in two halves, with a corner on the X axis. */
    map_text map = map_begin();
    map_entity(&map, "func_detail");
    map_key(&map, keys[_i][0], keys[_i][1]);
    for (int side = -1; side <= 1; side += 2) {
        dvec3 points[8];
        for (int i = 0; i < 8; i++)
            points[i] = dvec((i & 1 ? 32 : -32) * (i & 2 ? 1 : 2), i & 2 ? side * 32 * sqrt(3) : 0,
                             i & 4 ? 64 : 0);
        map_brush_from_points(&map, points, 8, "a");
    }
    test_mesh baked = bake_mesh_of(&map, "quake");
    assert_vec3_near(
        trace_mesh(&baked.mesh, 0, dvec(100, 1e-3, 30), dvec(-1, 0, 0), NULL).vertex.normal,
        _i < 2 ? vec3(1, 0, 0) : vec3(sqrt(0.75), 0.5, 0), 1e-3);
    assert_vec3_eq(trace_mesh(&baked.mesh, 0, dvec(63, 0.1, 100), DOWN, NULL).vertex.normal,
                   vec3(0, 0, 1));
    test_hull_free(&baked.hull);
}
END_TEST

START_TEST(a_prop_is_marked_so_that_a_game_can_draw_its_own)
{
    test_mesh baked = bake_mesh(
        WORLD("") ENTITY("a", KEY("_collision_mesh", "a.obj") KEY("_collision", "mesh"))
            ENTITY("a", KEY("model", "a.obj") KEY("_collision", "convex") KEY("origin", "50 0 0")),
        (memory_file[]){{"a.obj", "v 0 0 0\nv 8 0 0\nv 0 0 -8\nv 0 -8 0\nf 1 2 3\nf 1 4 2\n", 0},
                        {0}},
        (mapcc_options){0});
    ck_assert_uint_eq(mesh_triangles(&baked, NULL), 2 + 4);
    for (int x = 1; x < 100; x += 50) {
        mesh_hit hit = trace_mesh(&baked.mesh, 0, dvec(x, 2, 50), DOWN, NULL);
        ck_assert_uint_eq(hit.group.flags,
                          HULL_MESH_PROP | HULL_MESH_TWO_SIDED | HULL_MESH_SIZE_ASSUMED);
        assert_vec3_eq(hit.vertex.normal, vec3(0, 0, 1));
        assert_texel(hit, x, -2);
    }
    test_hull_free(&baked.hull);
}
END_TEST

static const struct {
    const char *texture, *wad_key, *option, *path;
    char kind;
} places[] = {
    {"Rock", "gfx/a.wad", NULL, "gfx/a.wad", '2'},
    {"rock", "gone.wad;C:\\games\\valve\\A.WAD;", "art", "art/a.wad", '3'},
    {"rock", "", "a.wad", "a.wad", '2'},
    {"e1/Rock", "", "base", "base/textures/e1/rock.wal", 'w'},
    {"textures/a/rock", "", "art", "art/a/rock.tga", 't'},
    {"*lava", "", "art", "art/#lava.tga", 't'},
    {"scripted", "", "art", "art/textures/seen.tga", 't'},
    {"bumpy", "", "art", "art/textures/seen.tga", 't'},
    {"any/rock", "a.wad ; b.wad", NULL, "a.wad", '2'},
};

static file_bytes make_texture(char kind)
{
    return kind == 'w'   ? make_wal(32, 16)
           : kind == 't' ? make_tga(32, 16)
                         : make_wad(kind, "ROCK", 32, 16);
}

static mapcc_options options_for_place(int row, char text[2048])
{
    const char *name = places[row].texture;
    (void)snprintf(text, 2048, WORLD(KEY("wad", "%s") CUBE("%s")), places[row].wad_key, name, name,
                   name, name, name, name);
    static const char *const scripts[] = {"a.shader"};
    return (mapcc_options){.game = "generic",
                           .mesh = true,
                           .shaders = {scripts, 1},
                           .textures = {&places[row].option, places[row].option != NULL}};
}

static const char script[] =
    "textures/scripted { { map a/b.tga } qer_editorImage textures/seen.jpg }\n"
    "textures/bumpy { { blend bumpmap map a/b } { blend diffusemap map textures/seen } }\n";
#define SCRIPT ((memory_file){"a.shader", script, 0})

START_TEST(a_textures_size_comes_from_its_file_and_a_damaged_one_is_named)
{
    char text[2048];
    mapcc_options options = options_for_place(_i, text);
    file_bytes file = make_texture(places[_i].kind);
    test_mesh baked = bake_mesh(
        text, (memory_file[]){SCRIPT, {places[_i].path, file.bytes, file.size}, {0}}, options);
    mesh_hit hit = trace_mesh(&baked.mesh, 0, dvec(2, 3, 50), DOWN, NULL);
    ck_assert(hit.group.width == 32 && hit.group.height == 16 &&
              !(hit.group.flags & HULL_MESH_SIZE_ASSUMED));
    ck_assert_str_eq(hit.group.image, _i == 6 || _i == 7 ? "textures/seen" : places[_i].texture);
    assert_texel(hit, 2, -3);
    ck_assert_uint_eq(baked.hull.baked.message_count, 0);
    test_hull_free(&baked.hull);

    /* Only an image's header is read. */
    size_t cut = places[_i].kind == 't' ? 13 : 300;
    reading read = read_map_with(
        text, (memory_file[]){SCRIPT, {places[_i].path, file.bytes, cut}, {0}}, options);
    assert_message(&read, SEVERITY_ERROR, 0, "damaged");
    ck_assert_str_eq(read.messages.sources[read.messages.items[0].place.file].path,
                     places[_i].path);
    reading_free(&read);
    free(file.bytes);
}
END_TEST

START_TEST(an_external_map_brings_its_wads_and_a_name_cannot_leave_its_folder)
{
    file_bytes wad = make_wad('2', "rock", 32, 16), tga = make_tga(8, 8);
    reading read =
        read_map_with(WORLD(CUBE("../rock2") CUBE("sub/rock"))
                          ENTITY("misc_external_map", KEY("_external_map", "parts/a.map")),
                      (memory_file[]){{"parts/a.map", WORLD(KEY("wad", "a.wad") CUBE("rock")), 0},
                                      {"parts/a.wad", wad.bytes, wad.size},
                                      {"art/../rock2.tga", tga.bytes, tga.size},
                                      {"art/sub/rock.tga", tga.bytes, tga.size},
                                      {0}},
                      (mapcc_options){.mesh = true, .textures = {(const char *[]){"art"}, 1}});
    assert_message(&read, SEVERITY_NOTE, 0, "1 texture, such as '../rock2'");
    ck_assert_uint_eq(read.level.surface_images[1].width, 8);
    ck_assert_uint_eq(read.level.surface_images[2].width, 32);
    reading_free(&read);
    free(wad.bytes);
    free(tga.bytes);
}
END_TEST

static const char *const absolute_names[][2] = {{"/home/rock", "/home/rock.tga"},
                                                {"\\home\\rock", "/home/rock.tga"},
                                                {"c:/rock", "c:/rock.tga"},
                                                {"textures//rock", "/rock.tga"}};

START_TEST(an_absolute_name_cannot_leave_the_folders)
{
    const char *name = absolute_names[_i][0];
    char text[2048];
    (void)snprintf(text, sizeof text, WORLD(CUBE("%s")), name, name, name, name, name, name);
    file_bytes tga = make_tga(8, 8);
    reading read = read_map_with(
        text, (memory_file[]){{absolute_names[_i][1], tga.bytes, tga.size}, {0}},
        (mapcc_options){.game = "generic", .mesh = true, .textures = {(const char *[]){"art"}, 1}});
    assert_message(&read, SEVERITY_NOTE, 0, "is not found");
    reading_free(&read);
    free(tga.bytes);
}
END_TEST

START_TEST(one_note_counts_the_drawn_textures_that_are_not_found)
{
    reading read =
        read_map_with(WORLD(KEY("wad", "gone.wad") CUBE("a") CUBE("b") CUBE("a") CUBE("clip")),
                      NULL, (mapcc_options){.mesh = true});
    ck_assert_uint_eq(arrlenu(read.messages.items), 1);
    assert_message(&read, SEVERITY_NOTE, 0,
                   "2 textures, such as 'a', are not found, and taken as 64 by 64");
    assert_message(&read, SEVERITY_NOTE, 0, "there is no 'gone.wad'");
    reading_free(&read);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_of(
        "mesh textures",
        (const TTest *[]){a_texture_stays_where_it_was_drawn_whatever_the_models_origin,
                          a_prop_is_marked_so_that_a_game_can_draw_its_own,
                          an_external_map_brings_its_wads_and_a_name_cannot_leave_its_folder,
                          one_note_counts_the_drawn_textures_that_are_not_found, NULL});
    suite_add_loop(suite, each_dialect_lays_its_texture_as_its_editor_does_even_in_an_external_map,
                   sizeof alignments / sizeof *alignments);
    suite_add_loop(suite, a_patch_is_smooth_and_faces_the_same_way_in_a_mirror, 2);
    suite_add_loop(suite, phong_smooths_the_edges_that_are_gentler_than_its_angle, 4);
    suite_add_loop(suite, a_textures_size_comes_from_its_file_and_a_damaged_one_is_named,
                   sizeof places / sizeof *places);
    suite_add_loop(suite, an_absolute_name_cannot_leave_the_folders,
                   sizeof absolute_names / sizeof *absolute_names);
    return suite;
}
