/* What textures, numbers, classes, scripts and rules mean in each game. */
#include "mapcc/base/heap.h"
#include "support/asserts.h"
#include "support/reading.h"
#include "support/suite.h"

#include <stdio.h>
#include <string.h>

#define SOLID HULL_CONTENTS_SOLID
#define WATER HULL_CONTENTS_WATER
#define NONSOLID HULL_CONTENTS_NONSOLID
#define PLAYER_CLIP HULL_CONTENTS_PLAYER_CLIP
#define CLIP (HULL_CONTENTS_PLAYER_CLIP | HULL_CONTENTS_MONSTER_CLIP)
#define DROPPED 0

/* A cube in an entity of its own, with the same text on every face but the last. */
static reading read_cube(const char *classname, const char *sides, const char *last,
                         const memory_file *files, mapcc_options options)
{
    char text[2048];
    (void)snprintf(text, sizeof text, WORLD("") ENTITY("%s", CUBE_OF("%s", "%s", "%s")), classname,
                   sides, sides, sides, sides, sides, last ? last : sides);
    return read_map_with(text, files, options);
}

static uint32_t only_contents(const reading *read)
{
    return arrlenu(read->level.brushes) == 0 ? DROPPED : read->level.brushes[0].contents;
}

static const level_surface *last_surface(const reading *read)
{
    return &read->level.surfaces[arrlast(read->level.faces).surface];
}

#define NUMBERS(numbers) PLAIN("a/b") " " numbers

static const struct {
    const char *game, *classname, *sides, *last;
    uint32_t contents, model;
} meanings[] = {
    {"quake", "func_group", PLAIN("*LAVA1"), NULL, HULL_CONTENTS_LAVA, 0},
    {"quake", "func_detail", PLAIN("*slime0"), NULL, HULL_CONTENTS_SLIME, 0},
    {"quake", "func_detail_fence", PLAIN("*teleport"), NULL, WATER, 0},
    {"quake", "func_group", PLAIN("sky4"), NULL, HULL_CONTENTS_SKY, 0},
    {"quake", "func_group", PLAIN("CLIP"), NULL, CLIP, 0},
    {"quake", "func_group", PLAIN("clipboard"), NULL, SOLID, 0},
    {"quake", "func_group", PLAIN("skip"), NULL, SOLID, 0},
    {"quake", "func_group", PLAIN("trigger"), NULL, SOLID, 0},
    {"quake", "func_group", PLAIN("rock"), PLAIN("hint"), DROPPED, 0},
    {"quake", "func_group", NUMBERS("32 0 0"), NULL, SOLID, 0},
    {"quake", "func_door", PLAIN("*water"), PLAIN("sky1"), SOLID, 1},
    {"quake", "func_wall", PLAIN("clip"), NULL, CLIP, 1},
    {"quake", "func_illusionary", PLAIN("*water"), NULL, NONSOLID, 1},
    {"quake", "func_detail_illusionary", PLAIN("rock"), NULL, NONSOLID, 0},
    {"quake", "trigger_once", PLAIN("clip"), PLAIN("rock"), HULL_CONTENTS_TRIGGER, 1},
    {"hexen2", "func_group", PLAIN("*rtex078") " -1", NULL, WATER, 0},
    {"halflife", "func_group", PLAIN("!lava1"), NULL, HULL_CONTENTS_LAVA, 0},
    {"halflife", "func_group", PLAIN("*water"), NULL, SOLID, 0},
    {"halflife", "func_group", PLAIN("SKIP"), NULL, DROPPED, 0},
    {"halflife", "func_group", PLAIN("NULL"), NULL, SOLID, 0},
    {"halflife", "func_group", PLAIN("NULL"), PLAIN("sky"), HULL_CONTENTS_SKY, 0},
    {"halflife", "func_group", PLAIN("ROCK"), PLAIN("CONTENTWATER"), WATER, 0},
    {"halflife", "func_group", PLAIN("ROCK"), PLAIN("CONTENTEMPTY"), NONSOLID, 0},
    {"halflife", "func_ladder", PLAIN("AAATRIGGER"), NULL, HULL_CONTENTS_LADDER, 1},
    {"halflife", "func_water", PLAIN("ROCK"), NULL, WATER, 1},
    {"quake2", "func_group", NUMBERS("134217728 0 0"), NULL, SOLID, 0},
    {"quake2", "func_group", NUMBERS("536870912 0 0"), NULL, SOLID | HULL_CONTENTS_LADDER, 0},
    {"quake2", "func_group", NUMBERS("1 16 0"), NULL, HULL_CONTENTS_WINDOW, 0},
    {"quake2", "func_group", NUMBERS("1 0 0"), NUMBERS("1 32 0"), HULL_CONTENTS_WINDOW, 0},
    {"quake2", "func_group", NUMBERS("32 16 0"), NULL, WATER, 0},
    {"quake2", "func_group", NUMBERS("64 0 0"), NULL, NONSOLID, 0},
    {"quake2", "func_group", NUMBERS("0 4 0"), NULL, SOLID, 0},
    {"quake2", "func_group", NUMBERS("0 512 0"), NUMBERS("65536 0 0"), PLAYER_CLIP, 0},
    {"quake2", "func_group", PLAIN("e1u1/clip"), NULL, CLIP, 0},
    {"quake2", "func_group", PLAIN("e1u1/clip") " 0 0 0", NULL, SOLID, 0},
    {"quake2", "func_water", NUMBERS("8 0 0"), NULL, HULL_CONTENTS_LAVA, 1},
    {"quake2", "func_areaportal", NUMBERS("0 0 0"), NULL, HULL_CONTENTS_MARKER, 0},
    {"quake3", "func_group", NUMBERS("32 256 0"), NULL, SOLID, 0},
    {"quake3", "func_group", PLAIN("common/fullclip"), NULL, SOLID, 0},
    {"quake3", "func_group", PLAIN("common/caulk"), PLAIN("textures/common/clip"), PLAYER_CLIP, 0},
    {"quake3", "func_group", PLAIN("common/nodrop"), NULL, HULL_CONTENTS_MARKER, 0},
    {"doom3", "func_static", PLAIN("textures/common/player_clip"),
     PLAIN("textures/common/monster_clip"), CLIP, 1},
    {"doom3", "func_group", PLAIN("textures/common/nodraw"), PLAIN("textures/a"), SOLID, 1},
};

START_TEST(each_game_gives_its_own_contents)
{
    for (size_t i = 0; i < sizeof meanings / sizeof *meanings; i++) {
        reading read = read_cube(meanings[i].classname, meanings[i].sides, meanings[i].last, NULL,
                                 (mapcc_options){.game = meanings[i].game});
        assert_clean(&read);
        require(only_contents(&read) == meanings[i].contents &&
                    arrlenu(read.level.models) == meanings[i].model + 1,
                "%s in %s's %s has contents %#x", meanings[i].sides, meanings[i].game,
                meanings[i].classname, only_contents(&read));
        reading_free(&read);
    }
}
END_TEST

START_TEST(the_first_face_decides_and_a_dissenting_one_is_named)
{
    reading read = read_map_text(WORLD(CUBE_OF(PLAIN("*water"), PLAIN("*water"), PLAIN("rock"))));
    ck_assert_uint_eq(only_contents(&read), WATER);
    assert_message(&read, SEVERITY_WARNING, 9, "line 4");
    reading_free(&read);
}
END_TEST

START_TEST(the_game_is_worked_out_from_the_map)
{
#define VALVE(texture) texture " [ 1 0 0 0 ] [ 0 1 0 0 ] 0 1 1"
#define ALL(face) CUBE_OF(face, face, face)
    static const char *const rows[][2] = {
        {"quake", WORLD(ALL(VALVE("*water")))},
        {"quake", WORLD(KEY("wad", "a.wad") ALL(PLAIN("rock") " 0 0 0"))},
        {"quake", "// Game: My Own\n" WORLD(CUBE("clip"))},
        {"hexen2", WORLD(ALL(PLAIN("rock") " -1"))},
        {"halflife", WORLD(ALL(VALVE("AAATRIGGER")))},
        {"halflife", WORLD(KEY("wad", "c:\\\\halflife.wad") ALL(VALVE("SKIP")))},
        {"quake2", WORLD(CUBE("e1u1/clip"))},
        {"quake2", WORLD(ALL(NUMBERS("32 0 0")))},
        {"quake2", WORLD(ALL(NUMBERS("1 0 0 255 0 0")))},
        {"quake3", WORLD(ALL(PLAIN("common/caulk") " 0 256 0"))},
        {"quake3", "// Game: Quake 3\n" WORLD(ALL(NUMBERS("32 0 0")))},
        {"doom3", "Version 3\n" WORLD("")},
    };
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++) {
        reading read = read_map_text(rows[i][1]);
        assert_clean(&read);
        require(strcmp(read.level.game, rows[i][0]) == 0, "row %zu is %s", i, read.level.game);
        reading_free(&read);
    }
    /* Skip is solid in Quake and not in Half-Life, and nothing here tells the two apart. */
    reading read = read_map_text(WORLD(ALL(VALVE("skip"))));
    assert_message(&read, SEVERITY_WARNING, 4, "--game");
    reading_free(&read);
}
END_TEST

START_TEST(scripts_outrank_the_built_in_table)
{
    static const memory_file files[] = {
        {"base/scripts/shaderlist.txt", "// first\nmine\nmissing\nlater\n", 0},
        {"base/scripts/mine.shader",
         "textures/a/Pool\n{\nsurfaceParm water//wet\n{\nsurfaceparm lava\n}\n}\n"
         "textures/common/nodraw{surfaceparm nonsolid surfaceparm nodraw}\n"
         "textures/a/ice { surfaceparm slick // surfaceparm playerclip\n }\n",
         0},
        {"base/scripts/later.shader", "textures/a/pool { surfaceparm slime }", 0},
        {"a.mtr", "material textures/a/gate { nonsolid monsterclip { blend fog } }", 0},
        {0}};
    static const struct {
        const char *game, *path, *sides, *last;
        uint32_t contents, flags;
    } rows[] = {
        {"quake3", "base", PLAIN("common/caulk"), PLAIN("A/pool"), WATER, 0},
        {"quake3", "base/scripts", PLAIN("common/nodraw"), NULL, NONSOLID, HULL_SURFACE_NO_DRAW},
        {"quake3", "base/scripts/mine.shader", PLAIN("a/ice"), NULL, SOLID, HULL_SURFACE_SLICK},
        {"quake3", "base", PLAIN("common/clip"), NULL, PLAYER_CLIP, HULL_SURFACE_NO_DRAW},
        {"doom3", "a.mtr", PLAIN("textures/a/gate"), NULL, HULL_CONTENTS_MONSTER_CLIP, 0},
    };
    reading read =
        read_cube("func_group", rows[_i].sides, rows[_i].last, files,
                  (mapcc_options){.game = rows[_i].game, .shaders = {&rows[_i].path, 1}});
    assert_clean(&read);
    ck_assert_uint_eq(only_contents(&read), rows[_i].contents);
    ck_assert_uint_eq(last_surface(&read)->flags, rows[_i].flags);
    reading_free(&read);
}
END_TEST

START_TEST(a_wal_file_speaks_only_for_faces_without_numbers)
{
    static const char wal[100] = {[88] = 2, [92] = 0x20, [94] = 0x08};
    static const memory_file files[] = {{"base/textures/a/b.wal", wal, sizeof wal}, {0}};
    mapcc_options options = {.game = "quake2", .wal_folders = {(const char *[]){"base"}, 1}};
    reading read = read_cube("func_group", PLAIN("A/B"), NULL, files, options);
    ck_assert_uint_eq(only_contents(&read), WATER);
    ck_assert_uint_eq(last_surface(&read)->flags, HULL_SURFACE_SLICK | HULL_SURFACE_CURRENT(1));
    reading_free(&read);
    read = read_cube("func_group", NUMBERS("0 0 0"), NULL, files, options);
    ck_assert_uint_eq(only_contents(&read), SOLID);
    reading_free(&read);
}
END_TEST

static reading read_with_rules(const char *rules, const char *classname, const char *last)
{
    return read_cube(classname, PLAIN("rock"), last, (memory_file[]){{"game.rules", rules, 0}, {0}},
                     (mapcc_options){.rules_path = "game.rules"});
}

START_TEST(rules_give_contents_tags_and_profiles)
{
    static const char rules[] = "game halflife # a comment\n"
                                "content force 3\n"
                                "content dusty\n"
                                "texture g?ass* tag=grass flags=slick contents+=dusty\n"
                                "texture \"grass dry\" tag = \"dry grass\"\n"
                                "texture \\*field contents=force,player_clip\n"
                                "class func_brush merge\n"
                                "class func_ghost contents=nonsolid\n"
                                "class func_gone omit\n"
                                "profile ghost blocks=force overlaps=liquid,trigger\n";
    reading read = read_with_rules(rules, "func_brush", PLAIN("\"GRASS dry\""));
    assert_clean(&read);
    ck_assert_str_eq(read.level.game, "halflife");
    ck_assert_uint_eq(only_contents(&read), SOLID | HULL_CONTENTS_USER(0));
    ck_assert_uint_eq(read.level.brushes[0].model, 0);
    ck_assert_str_eq(last_surface(&read)->tag, "dry grass");
    ck_assert_uint_eq(last_surface(&read)->flags, HULL_SURFACE_SLICK);
    ck_assert_str_eq(read.level.content_names[0].name, "force");
    ck_assert_uint_eq(read.level.profiles[0].channel.blocks, HULL_CONTENTS_USER(3));
    ck_assert_uint_eq(read.level.profiles[0].channel.overlaps,
                      HULL_MASK_LIQUID | HULL_CONTENTS_TRIGGER);
    reading_free(&read);

    static const struct {
        const char *classname, *last;
        uint32_t contents;
    } rows[] = {{"func_door", PLAIN("*field"), HULL_CONTENTS_USER(3) | PLAYER_CLIP},
                {"func_door", PLAIN("airfield"), SOLID},
                {"func_ghost", NULL, NONSOLID},
                {"func_gone", NULL, DROPPED}};
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++) {
        read = read_with_rules(rules, rows[i].classname, rows[i].last);
        assert_clean(&read);
        ck_assert_uint_eq(only_contents(&read), rows[i].contents);
        reading_free(&read);
    }
}
END_TEST

START_TEST(each_faulty_rule_is_named)
{
    reading read =
        read_with_rules("textur a\ntexture a\ntexture a contents=wet\nclass a tag=b\n"
                        "content solid\ncontent a 12\nprofile a blocks=none\ngame pong\n",
                        "func_wall", NULL);
    static const char *const causes[] = {"'textur'", "line ends", "'wet'",      "'tag=b'",
                                         "'solid'",  "'12'",      "must block", "'pong'"};
    for (uint32_t i = 0; i < sizeof causes / sizeof *causes; i++)
        assert_message(&read, SEVERITY_ERROR, i + 1, causes[i]);
    reading_free(&read);
}
END_TEST

START_TEST(a_model_pivots_and_moves_as_its_game_has_it)
{
    static const struct {
        const char *game, *text, *origin;
        double pivot_x, low_x;
    } rows[] = {
        {"quake", WORLD("") ENTITY("func_door", CUBE("a") CUBE("origin")), "4 4 4", 4, 0},
        {"quake", WORLD("") ENTITY("func_door", KEY("origin", "9 0 0") CUBE("a")), "9 0 0", 9, 9},
        {"quake2", WORLD("") ENTITY("func_door", KEY("origin", "9 0 0") CUBE("a")), "9 0 0", 9, 0},
        {"quake",
         WORLD("") ENTITY("rotate_object", KEY("target", "t") CUBE("a"))
             ENTITY("info_rotate", KEY("targetname", "t") KEY("origin", "2.5 0 -1")),
         "2.5 0 -1", 2.5, 0},
    };
    reading read = read_map_with(rows[_i].text, NULL, (mapcc_options){.game = rows[_i].game});
    assert_clean(&read);
    ck_assert_uint_eq(arrlenu(read.level.brushes), 1);
    assert_near(read.level.models[1].origin.x, rows[_i].pivot_x, 0);
    assert_near(-read.level.faces[0].plane.distance, rows[_i].low_x, 0);
    ck_assert_pstr_eq(key_value(&read.level, 1, "origin"), rows[_i].origin);
    ck_assert_pstr_eq(key_value(&read.level, 1, "model"), "*1");
    reading_free(&read);
}
END_TEST

START_TEST(only_entities_that_keep_a_solid_get_a_model_number)
{
    reading read = read_map_text(ENTITY("func_wall", CUBE("hint")) WORLD(CUBE("a")) ENTITY(
        "func_wall", KEY("_omitbrushes", "1") CUBE("a")) ENTITY("func_door", CUBE("a")));
    assert_clean(&read);
    ck_assert_pstr_eq(key_value(&read.level, 0, "classname"), "worldspawn");
    ck_assert_uint_eq(read.level.entities[1].model, HULL_NONE);
    ck_assert_uint_eq(read.level.entities[2].model, HULL_NONE);
    ck_assert_uint_eq(read.level.entities[3].model, 1);
    reading_free(&read);
}
END_TEST

START_TEST(doubtful_keys_are_warned_of)
{
    reading read =
        read_map_text(ENTITY("light", KEY("a", "1") KEY("a", "2") KEY("origin", "nan 0 0")));
    ck_assert(read.succeeded);
    assert_message(&read, SEVERITY_WARNING, 1, "no worldspawn");
    assert_message(&read, SEVERITY_WARNING, 4, "given again");
    assert_message(&read, SEVERITY_WARNING, 5, "three finite numbers");
    ck_assert_pstr_eq(key_value(&read.level, 1, "a"), "2");
    ck_assert(!read.level.entities[1].is_point);
    reading_free(&read);
}
END_TEST

START_TEST(an_omitted_layer_takes_all_under_it)
{
#define LAYER(id, rest) ENTITY("func_group", rest KEY("_tb_type", "_tb_layer") KEY("_tb_id", id))
#define GROUP(id, rest) ENTITY("func_group", rest KEY("_tb_type", "_tb_group") KEY("_tb_id", id))
#define OMITTED KEY("_tb_layer_omit_from_export", "1")
#define MEMBERS                                                                                    \
    ENTITY("func_door", KEY("_tb_group", "3") CUBE("a"))                                           \
    GROUP("3", KEY("_tb_group", "2")) GROUP("2", KEY("_tb_layer", "1")) ENTITY("light", "")
    static const struct {
        const char *text;
        bool keep;
        size_t entities, brushes;
    } rows[] = {
        {WORLD(CUBE("a")) MEMBERS LAYER("1", OMITTED CUBE("a")), false, 2, 1},
        {WORLD(CUBE("a")) MEMBERS LAYER("1", OMITTED CUBE("a")), true, 6, 3},
        {WORLD(OMITTED CUBE("a")) MEMBERS LAYER("1", CUBE("a")), false, 5, 2},
    };
    reading read =
        read_map_with(rows[_i].text, NULL, (mapcc_options){.keep_omitted_layers = rows[_i].keep});
    assert_clean(&read);
    ck_assert_uint_eq(arrlenu(read.level.entities), rows[_i].entities);
    ck_assert_uint_eq(arrlenu(read.level.brushes), rows[_i].brushes);
    reading_free(&read);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("map meaning");
    TCase *tests = tcase_create("all");
    tcase_add_test(tests, each_game_gives_its_own_contents);
    tcase_add_test(tests, the_first_face_decides_and_a_dissenting_one_is_named);
    tcase_add_test(tests, the_game_is_worked_out_from_the_map);
    tcase_add_loop_test(tests, scripts_outrank_the_built_in_table, 0, 5);
    tcase_add_test(tests, a_wal_file_speaks_only_for_faces_without_numbers);
    tcase_add_test(tests, rules_give_contents_tags_and_profiles);
    tcase_add_test(tests, each_faulty_rule_is_named);
    tcase_add_loop_test(tests, a_model_pivots_and_moves_as_its_game_has_it, 0, 4);
    tcase_add_test(tests, only_entities_that_keep_a_solid_get_a_model_number);
    tcase_add_test(tests, doubtful_keys_are_warned_of);
    tcase_add_loop_test(tests, an_omitted_layer_takes_all_under_it, 0, 3);
    suite_add_tcase(suite, tests);
    return suite;
}
