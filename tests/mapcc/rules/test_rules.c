/* The rules language, as a user writes it. */
#include "mapcc/base/heap.h"
#include "support/asserts.h"
#include "support/cubes.h"
#include "support/suite.h"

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
    reading read = read_with_rules(
        "textur a\ntexture a\ntexture a contents=wet\nclass a tag=b\n"
        "content solid\ncontent a 12\nprofile a blocks=none\ngame pong\n"
        "use pong\ntool a if key b flags=sky\nclass a if numbered omit\nclass a if key b\n"
        "contentflag 0 reset\ntool a reset\ntool a on=any\ntool a contents=none on=some\n"
        "tool a replace=solid\nfaces last\nplayer 16 8 0 0\nplayer 16\nclass a or\nclass a if key "
        "b!=1 omit\nclass a if is water omit\n",
        "func_wall", NULL);
    static const char *const causes[] = {
        "'textur'",     "line ends",    "'wet'",     "'tag=b'",      "'solid'",      "'12'",
        "must block",   "'pong'",       "built-in",  "is, world or", "'numbered'",   "line ends",
        "flag's value", "'reset'",      "has none",  "'some'",       "with=",        "'last'",
        "a top above",  "four numbers", "a pattern", "use unless",   "only contents"};
    for (uint32_t i = 0; i < sizeof causes / sizeof *causes; i++)
        assert_message(&read, SEVERITY_ERROR, i + 1, causes[i]);
    reading_free(&read);
}
END_TEST

static const struct {
    const char *rules, *classname, *sides, *last;
    uint32_t contents;
} meanings[] = {
    {"use halflife\nclass w contents=solid", "w" WITH("zhlt_noclip", "1"), PLAIN("a"), NULL, SOLID},
    {"use generic\nclass button model", "button", PLAIN("a"), NULL, SOLID},
    {"use generic\nclass w contents=solid", "w" WITH("_collision", "false"), PLAIN("a"), NULL,
     NONSOLID},
    {"contentflag 4 contents+=fog\ntool b contents=water", "w", NUMBERS("4 0 0"), NULL,
     WATER | HULL_CONTENTS_FOG},
    {"contentflag 4 contents=fog\ntool b contents=water", "w", NUMBERS("4 0 0"), NULL,
     HULL_CONTENTS_FOG},
    {"tool a or b contents=water", "w", PLAIN("x/b"), NULL, WATER},
    {"tool x/b contents=water", "w", PLAIN("y/x/b"), NULL, SOLID},
    {"texture b contents=water", "w", PLAIN("x/b"), NULL, SOLID},
    {"tool b contents=water on=any", "w", PLAIN("a"), PLAIN("b"), WATER},
    {"tool b contents=water on=every", "w", PLAIN("b"), PLAIN("a"), SOLID},
    {"tool b contents=water on=every", "w", PLAIN("b"), NULL, WATER},
    {"tool b contents=water on=first", "w", PLAIN("b"), PLAIN("a"), WATER},
    {"tool b contents=water on=first", "w", PLAIN("a"), PLAIN("b"), SOLID},
    {"texture b contents=water on=every", "w", PLAIN("b"), PLAIN("a"), SOLID},
    {"texture b contents=none", "w", PLAIN("b"), PLAIN("a"), SOLID},
    {"texture b contents=none on=any", "w", PLAIN("a"), PLAIN("b"), DROPPED},
    {"texture b contents=water\ntool a or b contents=fog on=any", "w", PLAIN("a"), PLAIN("b"),
     WATER},
    {"tool b contents=water\nfaces prefer fog liquid", "w", PLAIN("a"), PLAIN("b"), WATER},
    {"tool b contents=water\nfaces all", "w", PLAIN("a"), PLAIN("b"), SOLID | WATER},
    {"tool b replace=solid with=window", "w", PLAIN("a"), PLAIN("b"), WINDOW},
    {"tool b if world contents=water", "w", PLAIN("b"), NULL, SOLID},
    {"tool b if world contents=water\nclass w merge", "w", PLAIN("b"), NULL, WATER},
    {"tool * if numbered contents=water", "w", NUMBERS("0 0 0"), NULL, WATER},
    {"contentflag 4 contents=water\nsurfaceflag 0x10 contents=fog", "w", NUMBERS("6 16 0"), NULL,
     WATER | HULL_CONTENTS_FOG},
    {"contentflag 4 contents=water", "w", NUMBERS("3 4 0"), NULL, SOLID},
    {"use quake2\ncontentflag 0x20 reset contents=fog", "w", NUMBERS("48 0 0"), NULL,
     HULL_CONTENTS_SLIME | HULL_CONTENTS_FOG},
    {"class w if key a contents=fog", "w" WITH("A", "yes"), PLAIN("a"), NULL, HULL_CONTENTS_FOG},
    {"class w if key a contents=fog", "w" WITH("a", "0"), PLAIN("a"), NULL, SOLID},
    {"class w unless key a contents=fog", "w", PLAIN("a"), NULL, HULL_CONTENTS_FOG},
    {"class w if key a=x or y* contents=fog", "w" WITH("a", "Yes"), PLAIN("a"), NULL,
     HULL_CONTENTS_FOG},
    {"class w if key a=* contents=fog", "w", PLAIN("a"), NULL, SOLID},
    {"class w if key a&6 if key b contents=fog", "w" WITH("a", "5") WITH("b", "1"), PLAIN("a"),
     NULL, HULL_CONTENTS_FOG},
    {"class w if key a&6 if key b contents=fog", "w" WITH("a", "9") WITH("b", "1"), PLAIN("a"),
     NULL, SOLID},
    {"class w if world_key classname=worldspawn contents=fog", "w", PLAIN("a"), NULL,
     HULL_CONTENTS_FOG},
    {"class w if is water contents=fog", "w", PLAIN("a"), NULL, SOLID},
    {"class * last if key a contents=fog\nclass w contents=water", "w" WITH("a", "1"), PLAIN("a"),
     NULL, HULL_CONTENTS_FOG},
    {"use quake\ntexture trigger contents=solid", "w", PLAIN("trigger"), NULL, SOLID},
    {"use quake\nclass w model", "w", PLAIN("trigger"), NULL, SOLID},
    {"texture b contents+=fog\nclass w contents=water\nclass w contents+=ladder", "w", PLAIN("a"),
     PLAIN("b"), WATER | HULL_CONTENTS_FOG | HULL_CONTENTS_LADDER},
    {"texture b contents+=fog\nclass w contents=none", "w", PLAIN("a"), PLAIN("b"), DROPPED},
    {"texture b contents=nonsolid,fog", "w", PLAIN("a"), PLAIN("b"), NONSOLID | HULL_CONTENTS_FOG},
};

START_TEST(each_part_of_the_language_does_what_the_manual_says)
{
    reading read = read_cube(meanings[_i].classname, meanings[_i].sides, meanings[_i].last,
                             (memory_file[]){{"a.rules", meanings[_i].rules, 0}, {0}},
                             (mapcc_options){.game = "none", .rules_path = "a.rules"});
    assert_clean(&read);
    require(only_contents(&read) == meanings[_i].contents, "'%s' gives %#x", meanings[_i].rules,
            only_contents(&read));
    reading_free(&read);
}
END_TEST

START_TEST(a_file_names_its_game_sizes_its_player_and_gives_each_note_once)
{
    static const memory_file files[] = {
        {"a.rules",
         "game generic\nname \"My Game\"\nplayer 8 0 40 0.5\ntexture old note=\"use new\"\n", 0},
        {0}};
    reading read = read_map_with(WORLD(CUBE("a") CUBE("old") CUBE("old")), files,
                                 (mapcc_options){.rules_path = "a.rules"});
    ck_assert_uint_eq(arrlenu(read.messages.items), 1);
    assert_message(&read, SEVERITY_NOTE, 12, "use new");
    ck_assert_str_eq(read.level.game, "My Game");
    assert_near(read.level.player.top, 40, 0);
    reading_free(&read);
}
END_TEST

START_TEST(a_line_is_explained_by_the_rules_that_had_a_say)
{
    static const memory_file files[] = {{"a.rules",
                                         "game quake\ncontent mud\ntexture   bog   contents=mud  # "
                                         "Wet.\nclass pit contents+=trigger\n",
                                         0},
                                        {0}};
    /* The world's brushes open on lines 3 and 11, the pit on 20 and the light on 31. */
    static const char map[] = WORLD(CUBE("a") CUBE("clip"))
        ENTITY("pit", CUBE_OF(PLAIN("a"), PLAIN("a"), PLAIN("bog"))) ENTITY("light", "");
    static const struct {
        uint32_t asked, line;
        const char *words;
    } rows[] = {
        {10, 3, "as quake, this brush is solid, in the world"},
        {3, 4, "'a' decides, and no rule"},
        {11, 12, "tool clip contents=clip flags=no_draw"},
        {21, 22, "this brush is trigger,mud, in its entity's model"},
        {25, 28, "'bog' meets a.rules:3: texture bog contents=mud"},
        {30, 20, "'pit' meets a.rules:4: class pit contents+=trigger"},
        {32, 31, "has no solids"},
        {99, 0, "past the last entity"},
    };
    reading read = read_map_with(
        map, files, (mapcc_options){.rules_path = "a.rules", .explain_line = rows[_i].asked});
    assert_message(&read, rows[_i].line ? SEVERITY_NOTE : SEVERITY_WARNING, rows[_i].line,
                   rows[_i].words);
    reading_free(&read);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_of(
        "rules",
        (const TTest *[]){rules_give_contents_tags_and_profiles, each_faulty_rule_is_named,
                          a_file_names_its_game_sizes_its_player_and_gives_each_note_once, NULL});
    suite_add_loop(suite, each_part_of_the_language_does_what_the_manual_says,
                   sizeof meanings / sizeof *meanings);
    suite_add_loop(suite, a_line_is_explained_by_the_rules_that_had_a_say, 8);
    return suite;
}
