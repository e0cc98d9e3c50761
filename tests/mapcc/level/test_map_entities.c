/* What becomes of entities: their pivots, their models, their keys and their layers. */
#include "mapcc/base/heap.h"
#include "support/asserts.h"
#include "support/reading.h"
#include "support/suite.h"

START_TEST(a_model_pivots_and_moves_as_its_game_has_it)
{
    static const struct {
        const char *game, *text, *origin;
        double pivot_x, low_x;
    } rows[] = {
        {"quake", WORLD("") ENTITY("func_door", CUBE("a") CUBE("origin")), "4 4 4", 4, 0},
        {"quake", WORLD("") ENTITY("func_door", KEY("origin", "9 0 0") CUBE("a")), "9 0 0", 9, 9},
        {"quake2", WORLD("") ENTITY("func_door", KEY("origin", "9 0 0") CUBE("a")), "9 0 0", 9, 0},
        {"generic", WORLD("") ENTITY("door", KEY("origin", "9 0 0") CUBE("a")), "9 0 0", 9, 0},
        {"generic", WORLD("") ENTITY("door", CUBE("common/a") CUBE("Tools/ORIGIN")), "4 4 4", 4, 0},
        {"jediacademy", WORLD("") ENTITY("func_door", CUBE("a") CUBE("system/origin")), "4 4 4", 4,
         0},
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

START_TEST(where_compilers_disagree_on_an_origin_key_a_note_says_so)
{
    reading read =
        read_map_with(WORLD(CUBE("a")) ENTITY("func_door", KEY("origin", "9 0 0") CUBE("a")), NULL,
                      (mapcc_options){.game = "quake3"});
    assert_message(&read, SEVERITY_NOTE, 14, "compilers disagree");
    assert_near(read.level.faces[6].plane.distance, 0, 0);
    reading_free(&read);
}
END_TEST

START_TEST(one_note_lists_the_unknown_classes_that_are_solid)
{
    reading read = read_map_text("// Game: Mine\n" WORLD(CUBE("a")) ENTITY("func_door", CUBE("a"))
                                     ENTITY("Lift", CUBE("a")) ENTITY("zone", CUBE("trigger"))
                                         ENTITY("gate", CUBE("skip")) ENTITY("Lift", CUBE("a"))
                                             ENTITY("pool", CUBE("*water")) ENTITY("lamp", ""));
    ck_assert_uint_eq(arrlenu(read.messages.items), 1);
    assert_message(&read, SEVERITY_NOTE, 24,
                   "2 brush classes are not known, and taken as solid: Lift, gate; a rules file");
    reading_free(&read);
}
END_TEST

START_TEST(a_note_says_when_every_solid_is_in_an_entity)
{
    reading read = read_map_text(WORLD(CUBE("*water")) ENTITY("func_wall", CUBE("a")));
    assert_message(&read, SEVERITY_NOTE, 1, "the world is empty");
    reading_free(&read);
    read = read_map_text(WORLD("") ENTITY("func_wall", CUBE("a")) ENTITY("func_group", CUBE("a")));
    ck_assert_ptr_null(read.messages.items);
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
#define IN(key, id) ENTITY("func_wall", KEY(key, id) CUBE("a"))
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
        /* A group that has a layer's id, written after the layer and then before it. */
        {WORLD("") LAYER("1", OMITTED) IN("_tb_layer", "1") GROUP("1", "") IN("_tb_group", "1")
             IN("_tb_group", "1"),
         false, 4, 2},
        {WORLD("") GROUP("1", "") LAYER("1", OMITTED) IN("_tb_layer", "1") IN("_tb_group", "1")
             IN("_tb_group", "1"),
         false, 4, 2},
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
    Suite *suite = suite_create("map entities");
    TCase *tests = tcase_create("all");
    tcase_add_loop_test(tests, a_model_pivots_and_moves_as_its_game_has_it, 0, 7);
    tcase_add_test(tests, only_entities_that_keep_a_solid_get_a_model_number);
    tcase_add_test(tests, where_compilers_disagree_on_an_origin_key_a_note_says_so);
    tcase_add_test(tests, one_note_lists_the_unknown_classes_that_are_solid);
    tcase_add_test(tests, a_note_says_when_every_solid_is_in_an_entity);
    tcase_add_test(tests, doubtful_keys_are_warned_of);
    tcase_add_loop_test(tests, an_omitted_layer_takes_all_under_it, 0, 5);
    suite_add_tcase(suite, tests);
    return suite;
}
