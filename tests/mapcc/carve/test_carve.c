/* Carving: the shape that is left, and the text that says so. */
#include "mapcc/base/files.h"
#include "mapcc/base/heap.h"
#include "mapcc/carve/carve.h"
#include "mapcc/level/polytope.h"
#include "mapcc/level/read.h"
#include "support/asserts.h"
#include "support/baking.h"
#include "support/random_brushes.h"
#include "support/suite.h"

#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>

#define PATTERN(text)                                                                              \
    {                                                                                              \
        (const char *[]){text}, 1                                                                  \
    }

typedef struct carve_run {
    const char *text;
    carve_options options;
    carved_map carved; /* Free its text, which is NULL after an error. */
    uint32_t warning_count, note_count;
    double thinnest; /* Of the new map's brushes. */
} carve_run;

static double thinnest_brush(const carved_map *carved)
{
    diagnostics messages = {0};
    level map;
    polytope shape = {0};
    double thinnest = INFINITY;
    ck_assert(read_level(carved->text, carved->size, NULL, &messages, &map));
    for (size_t b = 0; b < arrlenu(map.brushes); b++) {
        plane *planes = NULL;
        for (uint32_t i = 0; i < map.brushes[b].face_count; i++)
            arrput(planes, map.faces[map.brushes[b].first_face + i].plane);
        require(polytope_build(&shape, planes, (uint32_t)arrlenu(planes)) == POLYTOPE_OK, "broken");
        for (size_t i = 0; i < arrlenu(planes); i++) {
            double depth = 0;
            for (size_t c = 0; c < arrlenu(shape.corners); c++)
                depth =
                    dmax(depth, planes[i].distance - dvec_dot(planes[i].normal, shape.corners[c]));
            thinnest = dmin(thinnest, depth);
        }
    }
    return thinnest;
}

static void run_carve(void *context)
{
    carve_run *run = context;
    diagnostics messages = {0};
    if (carve_map(run->text, strlen(run->text), &run->options, &messages, &run->carved)) {
        run->thinnest = thinnest_brush(&run->carved);
        char *copy = malloc(run->carved.size + 1);
        ck_assert_ptr_nonnull(copy);
        run->carved.text = memcpy(copy, run->carved.text, run->carved.size + 1);
    }
    run->warning_count = messages.warning_count;
    run->note_count = messages.note_count;
}

static carve_run carve_with(const char *text, carve_options options)
{
    carve_run run = {text, options, .warning_count = 0};
    run.options.reading.threads = 1;
    heap *memory = heap_open(0);
    ck_assert(heap_run(memory, run_carve, &run));
    heap_close(memory);
    return run;
}

static carved_map carve_cut_texture(const char *text)
{
    carve_run run = carve_with(text, (carve_options){.textures = PATTERN("cut")});
    ck_assert_ptr_nonnull(run.carved.text);
    ck_assert_double_ge(run.thinnest, CARVE_DEFAULT_SLIVER);
    return run.carved;
}

static test_hull bake_cleanly(const char *text)
{
    test_hull hull = bake_text(text, &(mapcc_options){.no_bsp = true, .threads = 1});
    require(hull.baked.warning_count == 0, "%s", hull.baked.messages[0].text);
    return hull;
}

static map_text begin_wall(void)
{
    map_text map = map_begin();
    map_box(&map, dvec(0, -128, 0), dvec(16, 128, 128), "brick");
    return map;
}

static const struct {
    double boxes[2][6];
    uint32_t piece_count;
} holes[] = {
    {{{-8, -32, 32, 24, 32, 96}}, 4},                           /* A window. */
    {{{0, -32, 0, 16, 32, 96}}, 3},                             /* A door, flush. */
    {{{4, -32, 32, 12, 32, 96}}, 6},                            /* A cavity. */
    {{{-8, -200, -8, 24, 200, 200}}, 0},                        /* All of it. */
    {{{0.001, -32, 0.001, 15.999, 32, 96}}, 3},                 /* A door, but for rounding. */
    {{{-8, -32, 0, 24, 32, 48}, {-8, -32, 48, 24, 32, 96}}, 3}, /* A door in two parts. */
    {{{-8, -32, 0, 24, 0, 96}, {-8, 0, 0, 24, 32, 96}}, 3},
};

START_TEST(a_hole_leaves_the_fewest_pieces)
{
    map_text map = begin_wall();
    for (int i = 0; i < 2 && holes[_i].boxes[i][3] != 0; i++) {
        const double *box = holes[_i].boxes[i];
        map_box(&map, dvec(box[0], box[1], box[2]), dvec(box[3], box[4], box[5]), "cut");
    }
    carved_map carved = carve_cut_texture(map_end(&map));
    test_hull hull = bake_cleanly(carved.text);
    ck_assert_uint_eq(carved.piece_count, holes[_i].piece_count);
    ck_assert_uint_eq(hull.baked.brush_count, holes[_i].piece_count);
    ck_assert_ptr_null(strstr(carved.text, "cut"));
    test_hull_free(&hull);
    free(carved.text);
    map_free(&map);
}
END_TEST

START_TEST(a_brush_drawn_thinner_than_a_sliver_keeps_its_pieces)
{
    map_text map = begin_wall();
    map_box(&map, dvec(-32, -32, 32), dvec(32, 32, 96), "cut");
    map_box(&map, dvec(20, -128, 0), dvec(20.01, 128, 128), "foil");
    carved_map carved =
        carve_with(map_end(&map), (carve_options){.textures = PATTERN("cut")}).carved;
    ck_assert_uint_eq(carved.piece_count, 8);
    free(carved.text);
    map_free(&map);
}
END_TEST

/* Whether the point is surely in a solid (1), surely not (0), or too near a surface to say (-1). */
static int solidity(const hull_world *world, dvec3 point)
{
    const double margin = 1.0 / 32;
    hull_query near = {.start = dvec_round(point),
                       .shape =
                           hull_box(vec3(-margin, -margin, -margin), vec3(margin, margin, margin))};
    if (!hull_overlaps(world, &near))
        return 0;
    for (int corner = 0; corner < 8; corner++) {
        dvec3 offset = dvec(corner & 1 ? 1 : -1, corner & 2 ? 1 : -1, corner & 4 ? 1 : -1);
        if (!hull_contents_at(world, 0, dvec_round(dvec_along(point, offset, margin))))
            return -1;
    }
    return hull_contents_at(world, 0, near.start) ? 1 : -1;
}

static void add_assortment(map_text *map, uint64_t seed, int count, const char *texture)
{
    random_state random = {seed};
    for (int i = 0; i < count; i++)
        map_assorted_brush(map, &random,
                           random_point(&random, dvec(-48, -48, -48), dvec(48, 48, 48)), 48,
                           texture);
}

START_TEST(a_point_is_solid_just_when_it_was_and_is_in_no_carver)
{
    map_text both = map_begin(), rock = map_begin(), cut = map_begin();
    uint64_t seed = 2 * (uint64_t)_i;
    both.offset = rock.offset = cut.offset = dvec(_i % 2 * 30000, 0, 0);
    add_assortment(&both, seed, 6, "rock");
    add_assortment(&rock, seed, 6, "rock");
    add_assortment(&both, seed + 1, 3, "cut");
    add_assortment(&cut, seed + 1, 3, "cut");
    carved_map carved = carve_cut_texture(map_end(&both));
    test_hull after = bake_cleanly(carved.text), before = bake_map(&rock), carver = bake_map(&cut);

    random_state random = {seed};
    for (int i = 0; i < 5000; i++) {
        dvec3 point =
            dvec_add(both.offset, random_point(&random, dvec(-80, -80, -80), dvec(80, 80, 80)));
        int was = solidity(&before.world, point), is_cut = solidity(&carver.world, point);
        bool is = hull_contents_at(&after.world, 0, dvec_round(point)) != 0;
        require(was < 0 || is_cut < 0 || is == (was && !is_cut), "wrong at " VEC3_FORMAT,
                VEC3_PARTS(point));
    }
    test_hull_free(&after);
    test_hull_free(&before);
    test_hull_free(&carver);
    free(carved.text);
    map_free(&both);
}
END_TEST

/* The faces of the box from (0 0 0) to (X 64 64), each followed by its own text. */
#define BOX_POINTS(X, A, B)                                                                        \
    "( 0 0 0 ) ( 0 1 0 ) ( 0 0 1 ) " A "( 0 0 0 ) ( 0 0 1 ) ( 1 0 0 ) " B                          \
    "( 0 0 0 ) ( 1 0 0 ) ( 0 1 0 ) " B "( 0 64 0 ) ( 1 64 0 ) ( 0 64 1 ) " B                       \
    "( 0 0 64 ) ( 0 1 64 ) ( 1 0 64 ) " B "( " X " 0 0 ) ( " X " 0 1 ) ( " X " 1 0 ) " B
#define MATRIX "( ( 0.5 0 7 ) ( 0 0.5 9 ) ) "
#define BOX_EQUATIONS(LOW, HIGH, A)                                                                \
    "( -1 0 0 " LOW " ) " A "( 0 -1 0 0 ) " A "( 0 0 -1 0 ) " A "( 0 1 0 -64 ) " A                 \
    "( 0 0 1 -64 ) " A "( 1 0 0 " HIGH " ) " A
#define WORLD "{\n\"classname\" \"worldspawn\"\n"
#define PLAIN_CARVER "{\n" BOX_POINTS("16", "cut 0 0 0 1 1\n", "cut 0 0 0 1 1\n") "}\n"

/* In each the carver takes the low 16 units of x from a box 64 long. */
static const struct {
    const char *text, *cut_face;
    uint32_t contents;
} dialects[] = {
    {WORLD PLAIN_CARVER
     "{\n" BOX_POINTS("64", "a 3 5 90 2 2 //TX2\n", "b 0 0 0 1 1 //TX1\n") "}\n}\n",
     "( 16 1 0 ) ( 16 0 1 ) ( 16 0 0 ) a 3 5 90 2 2 //TX2\n}", HULL_CONTENTS_SOLID},
    {WORLD PLAIN_CARVER "{\r\n" BOX_POINTS("64", "a [ 0 1 0 3 ] [ 0 0 -1 5 ] 0 2 2\r\n",
                                           "b [ 1 0 0 0 ] [ 0 1 1 0 ] 0 1 1\r\n") "}\r\n}\n",
     "\r\n( 16 1 0 ) ( 16 0 1 ) ( 16 0 0 ) a [ 0 1 0 3 ] [ 0 0 -1 5 ] 0 2 2\r\n}",
     HULL_CONTENTS_SOLID},
    {"// Game: Quake 2\n" WORLD PLAIN_CARVER
     "{\n" BOX_POINTS("64", "e/w 0 0 0 1 1 32 8 0\n", "e/w 0 0 0 1 1 32 8 0\n") "}\n}\n",
     "( 16 0 0 ) e/w 0 0 0 1 1 32 8 0\n}", HULL_CONTENTS_WATER},
    /* Only the face that is cut away says clip. */
    {"// Game: Quake 3\n" WORLD PLAIN_CARVER "{\nbrushDef\n{\n" BOX_POINTS(
         "64", MATRIX "common/playerclip 0 0 0\n", MATRIX "e/b 0 0 0\n") "}\n}\n}\n",
     "brushDef\n{\n( 16 1 0 ) ( 16 0 1 ) ( 16 0 0 ) " MATRIX "common/playerclip 0 0 0\n",
     HULL_CONTENTS_PLAYER_CLIP},
    {"Version 2\n" WORLD "{\nbrushDef3\n{\n" BOX_EQUATIONS(
         "0", "-64",
         MATRIX
         "\"textures/a\" 0 0 0\n") "}\n}\n}\n"
                                   "{\n\"classname\" \"func_static\"\n\"origin\" \"100 0 "
                                   "0\"\n{\nbrushDef3\n{\n" BOX_EQUATIONS(
                                       "-100", "84", MATRIX "\"textures/cut\" 0 0 0\n") "}\n}\n}\n",
     "( -1 0 0 16 ) " MATRIX "\"textures/a\" 0 0 0\n}\n}\n}\n", HULL_CONTENTS_SOLID},
    /* Equations carve points, and points carve equations. */
    {"Version 2\n" WORLD PLAIN_CARVER
     "{\nbrushDef3\n{\n" BOX_EQUATIONS("0", "-64", MATRIX "\"textures/a\" 0 0 0\n") "}\n}\n}\n",
     "( -1 0 0 16 ) " MATRIX, HULL_CONTENTS_SOLID},
    {"Version 2\n" WORLD "{\nbrushDef3\n{\n" BOX_EQUATIONS(
         "0", "-16",
         MATRIX "\"textures/cut\" 0 0 0\n") "}\n}\n{\n" BOX_POINTS("64", "a 0 0 0 1 1\n",
                                                                   "a 0 0 0 1 1\n") "}\n}\n",
     "( 16 0 0 )", HULL_CONTENTS_SOLID},
};

START_TEST(pieces_keep_their_dialect_textures_and_contents)
{
    carved_map carved = carve_cut_texture(dialects[_i].text);
    ck_assert_msg(strstr(carved.text, dialects[_i].cut_face), "wrote:\n%s", carved.text);
    test_hull hull = bake_cleanly(carved.text);
    hull_solid solid;
    ck_assert_uint_eq(hull.baked.brush_count, 1);
    ck_assert_uint_eq(hull.baked.entity_count, 1);
    ck_assert(hull_get_solid(&hull.world, 0, &solid));
    assert_vec3_eq(solid.bounds.mins, vec3(16, 0, 0));
    assert_vec3_eq(solid.bounds.maxs, vec3(64, 64, 64));
    ck_assert_uint_eq(solid.contents, dialects[_i].contents);
    test_hull_free(&hull);
    free(carved.text);
}
END_TEST

#define ODD_WORLD                                                                                  \
    "\xEF\xBB\xBF// odd  spacing\r\n{ \"classname\"   \"worldspawn\"\n\"m\" \"\xE9\"\n// "         \
    "touches\n"                                                                                    \
    "{ ( 0.0 0 0 ) ( 0 0 1 ) ( 0 1 0 ) a 0 0 0 1 1\n( -8 0 0 ) ( -8 1 0 ) ( -8 0 1 ) a 0 0 0 1 "   \
    "1\n"                                                                                          \
    "( 0 0 0 ) ( 0 0 1 ) ( 1 0 0 ) a 0 0 0 1 1\n( 0 0 0 ) ( 1 0 0 ) ( 0 1 0 ) a 0 0 0 1 1\n"       \
    "( 0 1e1 10 ) ( 0 11 9 ) ( 1 10 10 ) a 0 0 0 1 1\n}}\n"
#define PIVOT "{\n" BOX_POINTS("32", "origin 0 0 0 1 1\n", "origin 0 0 0 1 1\n") "}\n"
#define DOOR "{\n\"classname\" \"func_door\"\n" PIVOT "{\n"
#define CARVER_ENTITY "{\n\"classname\" \"func_cut\"\n\"targetname\" \"hole\"\n" PLAIN_CARVER "}\n"
#define ENDING "}\n}\n// the end, with no line end"

static const char whole_map[] =
    ODD_WORLD CARVER_ENTITY DOOR BOX_POINTS("64", "a 0 0 0 1 1\n", "a 0 0 0 1 1\n") ENDING;

START_TEST(other_text_stays_byte_for_byte_and_pieces_stay_in_their_entity)
{
    carve_options choices[] = {{.classnames = PATTERN("FUNC_C*")},
                               {.targetnames = PATTERN("hole")},
                               {.textures = PATTERN("cut"), .keep_carvers = true}};
    carved_map carved = carve_with(whole_map, choices[_i]).carved;
    const char *start = _i < 2 ? ODD_WORLD DOOR : ODD_WORLD CARVER_ENTITY DOOR;
    ck_assert_uint_eq(carved.carved_count, 1);
    ck_assert_msg(strncmp(carved.text, start, strlen(start)) == 0, "wrote:\n%s", carved.text);
    ck_assert_str_eq(carved.text + carved.size - strlen(ENDING), ENDING);
    free(carved.text);
}
END_TEST

static void add_linked_group(map_text *map, const char *id, const char *parent, const char *link)
{
    map_entity(map, "func_group");
    map_key(map, "_tb_type", "_tb_group");
    map_key(map, "_tb_id", id);
    map_key(map, "_tb_group", parent);
    map_key(map, "_tb_linked_group_id", link);
}

static size_t count_in(const char *text, const char *words)
{
    size_t count = 0;
    for (const char *at = strstr(text, words); at; at = strstr(at + 1, words))
        count++;
    return count;
}

START_TEST(only_the_carved_copy_of_a_linked_group_is_unlinked)
{
    /* Three houses, each with a porch and a shed. The carver reaches the door in the first porch.
     */
    map_text map = map_begin();
    map_box(&map, dvec(8, -8, 8), dvec(16, 40, 16), "cut");
    static const char *const ids[][3] = {{"1", "2", "3"}, {"4", "5", "6"}, {"7", "8", "9"}};
    for (int i = 0; i < 3; i++) {
        add_linked_group(&map, ids[i][0], "", "{house}");
        add_linked_group(&map, ids[i][1], ids[i][0], "{porch}");
        add_linked_group(&map, ids[i][2], ids[i][0], "{shed}");
        map_entity(&map, "func_door");
        map_key(&map, "_tb_group", ids[i][1]);
        map_box(&map, dvec(100 * i, 0, 0), dvec(100 * i + 32, 32, 32), "wood");
    }
    carve_run run = carve_with(map_end(&map), (carve_options){.textures = PATTERN("cut")});
    const char *text = run.carved.text;
    ck_assert_uint_eq(count_in(text, "\"_tb_linked_group_id\" \"{"), 9);
    ck_assert_uint_eq(count_in(text, "{house}"), 2);
    ck_assert_uint_eq(count_in(text, "{porch}"), 2);
    ck_assert_uint_eq(count_in(text, "{shed}"), 3);
    char new_id[sizeof "{01234567-89ab-4def-8123-456789abcdef}"] = "";
    memcpy(new_id, strstr(text, "\"{") + 1, sizeof new_id - 1);
    ck_assert(count_in(text, new_id) == 1 && new_id[sizeof new_id - 2] == '}');
    ck_assert_uint_eq(run.note_count, 2);
    free(run.carved.text);
    map_free(&map);
}
END_TEST

START_TEST(a_choice_that_does_nothing_is_reported)
{
    ck_assert_ptr_null(
        carve_with(whole_map, (carve_options){.textures = PATTERN("x")}).carved.text);
    carve_run run =
        carve_with(ODD_WORLD CARVER_ENTITY, (carve_options){.textures = PATTERN("cut")});
    ck_assert_uint_eq(run.warning_count, 1);
    ck_assert_str_eq(run.carved.text, ODD_WORLD);
    free(run.carved.text);
}
END_TEST

START_TEST(a_round_carver_leaves_no_sliver_and_no_crack)
{
    enum {
        SIDES = 24
    };
    random_state random = {(uint64_t)_i};
    plane planes[SIDES + 2] = {{dvec(-1, 0, 0), 8}, {dvec(1, 0, 0), 8}};
    for (int i = 0; i < SIDES; i++) {
        double sine, cosine;
        hull_sin_cos(360.0 * i / SIDES + random_between(&random, -7, 7), &sine, &cosine);
        planes[i + 2] = (plane){dvec(0, cosine, sine), 40 + 64 * sine};
    }
    map_text map = begin_wall();
    map_brush_from_planes(&map, planes, SIDES + 2, "cut");
    carved_map carved = carve_cut_texture(map_end(&map));
    test_hull hull = bake_cleanly(carved.text);
    ck_assert_uint_le(carved.piece_count, SIDES + 1);
    for (int i = 0; i < 5000; i++) {
        dvec3 point = random_point(&random, dvec(-16, -128, 0), dvec(-16, 128, 128));
        hull_query shot = {.start = dvec_round(point), .end = vec3(32, point.y, point.z)};
        require(hull_trace_any(&hull.world, &shot), "a crack at " VEC3_FORMAT, VEC3_PARTS(point));
    }
    test_hull_free(&hull);
    free(carved.text);
    map_free(&map);
}
END_TEST

#define WALL_MAP MAP_TEXT_FOLDER "carve_wall.map"
#define CARVED_MAP MAP_TEXT_FOLDER "carve_wall.carved.map"

static const struct {
    const char *arguments;
    int status;
} commands[] = {
    {"--texture cut " WALL_MAP, 0},
    {"-q --classname=func_cut -o - - <" WALL_MAP " >" CARVED_MAP, 0},
    {"--texture none " WALL_MAP, 1},
    {"--texture cut " MAP_TEXT_FOLDER "missing.map", 1},
    {WALL_MAP, 2},
    {WALL_MAP " --texture", 2},
    {WALL_MAP " --text cut", 2},
    {WALL_MAP " --texture cut --sliver 0", 2},
    {WALL_MAP " --texture cut -o " WALL_MAP, 2},
};

START_TEST(the_command_writes_a_new_map_or_nothing)
{
    ck_assert_pstr_eq(file_write_atomically(WALL_MAP, whole_map, strlen(whole_map)), NULL);
    (void)remove(CARVED_MAP);
    map_text line = {0};
    map_print(&line, BUILD_DIR "/mapcc carve >/dev/null 2>&1 %s", commands[_i].arguments);
    int status = system(line.text); /* NOLINT: the shell is how users run it. */
    ck_assert(WIFEXITED(status));
    ck_assert_int_eq(WEXITSTATUS(status), commands[_i].status);
    map_free(&line);
    ck_assert_int_eq(file_examine(CARVED_MAP).kind == FILE_REGULAR, commands[_i].status == 0);
    if (commands[_i].status != 0)
        return;
    char *written = read_test_file(CARVED_MAP, NULL);
    char *expected = carve_with(whole_map, (carve_options){.textures = PATTERN("cut")}).carved.text;
    ck_assert_str_eq(written, expected);
    free(written);
    free(expected);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_of(
        "carve", (const TTest *[]){only_the_carved_copy_of_a_linked_group_is_unlinked,
                                   a_choice_that_does_nothing_is_reported,
                                   a_brush_drawn_thinner_than_a_sliver_keeps_its_pieces, NULL});
    suite_add_loop(suite, a_hole_leaves_the_fewest_pieces, sizeof holes / sizeof *holes);
    suite_add_loop(suite, a_point_is_solid_just_when_it_was_and_is_in_no_carver, 24);
    suite_add_loop(suite, pieces_keep_their_dialect_textures_and_contents,
                   sizeof dialects / sizeof *dialects);
    suite_add_loop(suite, other_text_stays_byte_for_byte_and_pieces_stay_in_their_entity, 3);
    suite_add_loop(suite, a_round_carver_leaves_no_sliver_and_no_crack, 4);
    suite_add_loop(suite, the_command_writes_a_new_map_or_nothing,
                   sizeof commands / sizeof *commands);
    return suite;
}
