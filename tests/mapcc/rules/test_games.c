/* What textures, numbers, classes and scripts mean in each built-in game. */
#include "mapcc/base/heap.h"
#include "mapcc/rules/games.h"
#include "mapcc/rules/rules.h"
#include "support/asserts.h"
#include "support/cubes.h"
#include "support/suite.h"

#include <string.h>

static const struct {
    const char *game, *classname, *sides, *last;
    uint32_t contents, model;
} meanings[] = {
    {"none", "func_group", PLAIN("clip"), NULL, SOLID, 1},
    {"generic", "func_group", PLAIN("special/CLIP"), NULL, CLIP, 0},
    {"generic", "func_group", PLAIN("common/clip"), PLAIN("Tools/Skip"), CLIP, 0},
    {"generic", "func_group", PLAIN("clip"), PLAIN("rock"), SOLID, 0},
    {"generic", "func_group", PLAIN("special/skip"), NULL, SOLID, 0},
    {"generic", "func_group", PLAIN("common/skip"), PLAIN("rock"), SOLID, 0},
    {"generic", "func_group", PLAIN("skip"), PLAIN("hint"), DROPPED, 0},
    {"generic", "func_group", PLAIN("rock"), PLAIN("hint"), SOLID, 0},
    {"generic", "func_group", PLAIN("city/skyscraper"), NULL, SOLID, 0},
    {"generic", "func_group", PLAIN("env/SKY4"), NULL, SKY, 0},
    {"generic", "func_group", PLAIN("sky_day"), PLAIN("__TB_empty"), SKY, 0},
    {"generic", "func_group", PLAIN("common/ladder_wood"), NULL, SOLID, 0},
    {"generic", "func_group", PLAIN("rock"), PLAIN("a/*lava"), HULL_CONTENTS_LAVA, 0},
    {"generic", "func_group", PLAIN("a/Trigger"), NULL, TRIGGER, 0},
    {"generic", "func_group", NUMBERS("32 0 0"), NULL, WATER, 0},
    {"generic", "func_group", PLAIN("layers/slime"), NULL, HULL_CONTENTS_SLIME, 0},
    {"generic", "pool", PLAIN("*water"), NULL, WATER, 1},
    {"generic", "TriggerOnce", PLAIN("rock"), NULL, TRIGGER, 1},
    {"generic", "zone", PLAIN("a/trigger"), NULL, TRIGGER, 1},
    {"generic", "func_button", PLAIN("trigger"), NULL, SOLID, 1},
    {"generic", "func_door", PLAIN("trigger"), PLAIN("skip"), SOLID, 1},
    {"generic", "func_group", PLAIN("nodraw") " 32 0 0", NULL, WATER, 0},
    {"generic", "func_geo", PLAIN("a"), NULL, SOLID, 1},
    {"generic", "group", PLAIN("a"), NULL, SOLID, 0},
    {"generic", "illusionary", PLAIN("a"), NULL, NONSOLID, 0},
    {"generic", "nocollision", PLAIN("a"), NULL, NONSOLID, 1},
    {"generic", "area", PLAIN("a"), NULL, TRIGGER, 1},
    {"generic", "func_detail_illusionary", PLAIN("a"), NULL, NONSOLID, 0},
    {"generic", "vines" WITH("_collision", "0"), PLAIN("a"), NULL, NONSOLID, 1},
    {"generic", "func_group" WITH("_COLLISION", "None"), PLAIN("clip"), NULL, NONSOLID, 0},
    {"generic", "pool" WITH("_collision", "0"), PLAIN("*water"), NULL, WATER, 1},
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
    {"quake", "func_secret_zone", PLAIN("trigger"), NULL, TRIGGER, 1},
    {"quake", "func_secret_zone", PLAIN("trigger"), PLAIN("rock"), SOLID, 1},
    {"quake", "func_secret_zone", PLAIN("trigger"), PLAIN("skip"), TRIGGER, 1},
    {"quake", "func_detail_illusionary", PLAIN("skip"), PLAIN("*water"), NONSOLID, 0},
    {"quake", "func_button", PLAIN("trigger"), NULL, SOLID, 1},
    {"quake", "info_notnull", PLAIN("trigger"), NULL, TRIGGER, 1},
    {"quake", "info_notnull", PLAIN("rock"), NULL, NONSOLID, 1},
    {"quake", "func_illusionary_visblocker", PLAIN("*water"), NULL, NONSOLID, 0},
    {"quake", "func_detail_illusionary", PLAIN("*water"), NULL, WATER, 0},
    {"quake", "func_group", PLAIN("region"), NULL, DROPPED, 0},
    {"quake", "func_group", PLAIN("antiregion"), NULL, SOLID, 0},
    {"quake", "func_wall" WITH("_hulls", "1"), PLAIN("a"), NULL, SHOT_CLIP, 1},
    {"quake", "func_wall" WITH("_hulls", "1"), PLAIN("clip"), NULL, DROPPED, 0},
    {"quake", "func_wall" WITH("_hulls", "2"), PLAIN("a"), NULL, CLIP, 1},
    {"quake", "func_wall" WITH("_hulls", "4"), PLAIN("a"), NULL, MONSTER_CLIP, 1},
    {"quake", "func_wall" WITH("_hulls", "5"), PLAIN("a"), NULL, SHOT_CLIP | MONSTER_CLIP, 1},
    {"quake", "func_wall" WITH("_hulls", "5"), PLAIN("clip"), NULL, MONSTER_CLIP, 1},
    {"quake", "func_wall" WITH("_hulls", "7"), PLAIN("a"), NULL, SOLID, 1},
    {"quake", "func_detail" WITH("_hulls", "1"), PLAIN("a"), NULL, SOLID, 0},
    {"quake", "func_wall" WITH("_collision", "0"), PLAIN("a"), NULL, NONSOLID, 1},
    {"hexen2", "func_group", PLAIN("*rtex078") " -1", NULL, WATER, 0},
    {"hexen2", "weather_snow", PLAIN("a"), NULL, HULL_CONTENTS_MARKER, 1},
    {"halflife", "func_group", PLAIN("!lava1"), NULL, HULL_CONTENTS_LAVA, 0},
    {"halflife", "func_group", PLAIN("*water"), NULL, SOLID, 0},
    {"halflife", "func_group", PLAIN("SKIP"), NULL, DROPPED, 0},
    {"halflife", "func_group", PLAIN("NULL"), NULL, SOLID, 0},
    {"halflife", "func_group", PLAIN("NULL"), PLAIN("sky"), HULL_CONTENTS_SKY, 0},
    {"halflife", "func_group", PLAIN("ROCK"), PLAIN("CONTENTWATER"), WATER, 0},
    {"halflife", "func_group", PLAIN("ROCK"), PLAIN("CONTENTEMPTY"), NONSOLID, 0},
    {"halflife", "func_ladder", PLAIN("AAATRIGGER"), NULL, HULL_CONTENTS_LADDER, 1},
    {"halflife", "func_water", PLAIN("ROCK"), NULL, WATER, 1},
    {"halflife", "func_group", PLAIN("ROCK"), PLAIN("NOCLIP"), SHOT_CLIP, 0},
    {"halflife", "func_group", PLAIN("NULLNOCLIP"), NULL, SHOT_CLIP, 0},
    {"halflife", "func_group", PLAIN("NOCLIP"), PLAIN("CLIP"), CLIP, 0},
    {"halflife", "func_group", PLAIN("{GRATE"), PLAIN("CLIP"), CLIP, 0},
    {"halflife", "func_group", PLAIN("POSTER"), PLAIN("SKIP"), NONSOLID, 0},
    {"halflife", "func_group", PLAIN("SKY"), PLAIN("ROCK"), SOLID, 0},
    {"halflife", "func_group", PLAIN("SPLITFACE"), NULL, DROPPED, 0},
    {"halflife", "func_group", PLAIN("BOUNDINGBOX"), NULL, DROPPED, 0},
    {"halflife", "func_detail" WITH("zhlt_noclip", "1"), PLAIN("A"), NULL, SHOT_CLIP, 0},
    {"halflife", "func_detail" WITH("zhlt_noclip", "0"), PLAIN("A"), NULL, SOLID, 0},
    {"halflife", "func_illusionary" WITH("zhlt_noclip", "1"), PLAIN("A"), NULL, NONSOLID, 1},
    {"halflife", "func_wall" WITH("zhlt_usemodel", "a"), PLAIN("A"), NULL, DROPPED, 0},
    {"halflife", "info_hullshape", PLAIN("A"), NULL, DROPPED, 0},
    {"halflife", "env_zone", PLAIN("AAATRIGGER"), NULL, TRIGGER, 1},
    {"halflife", "func_door" WITH("spawnflags", "9"), PLAIN("A"), NULL, NONSOLID, 1},
    {"halflife", "func_door" WITH("spawnflags", "7"), PLAIN("A"), NULL, SOLID, 1},
    {"halflife", "func_rotating" WITH("spawnflags", "64"), PLAIN("A"), NULL, NONSOLID, 1},
    {"halflife", "func_conveyor" WITH("spawnflags", "3"), PLAIN("A"), NULL, NONSOLID, 1},
    {"halflife", "momentary_rot_button", PLAIN("A"), NULL, NONSOLID, 1},
    {"halflife", "func_water" WITH("skin", "-1"), PLAIN("!A"), NULL, NONSOLID, 1},
    {"halflife", "func_water" WITH("skin", "-5"), PLAIN("!A"), NULL, HULL_CONTENTS_LAVA, 1},
    {"halflife", "func_illusionary" WITH("skin", "-3"), PLAIN("A"), NULL, WATER, 1},
    {"halflife", "func_illusionary" WITH("skin", "-16"), PLAIN("A"), NULL, HULL_CONTENTS_LADDER, 1},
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
    {"quake2", "func_group", NUMBERS("0 33554432 0"), NULL, WINDOW, 0},
    {"quake2", "func_group", NUMBERS("16384 0 0"), NULL, SHOT_CLIP, 0},
    {"quake2", "func_group", NUMBERS("0 0 0"), NUMBERS("0 256 0"), DROPPED, 0},
    {"quake2", "func_group", NUMBERS("1 0 0"), NUMBERS("2 0 0"), WINDOW, 0},
    {"quake2", "func_group", NUMBERS("33 0 0"), NULL, SOLID | WATER, 0},
    {"quake2", "func_group", NUMBERS("65600 0 0"), NULL, PLAYER_CLIP, 0},
    {"quake2", "zone", PLAIN("e1u1/trigger"), NULL, TRIGGER, 1},
    {"daikatana", "func_group", NUMBERS("256 0 0"), NULL, NONSOLID, 0},
    {"daikatana", "func_group", NUMBERS("1024 0 0"), NULL, HULL_CONTENTS_FOG, 0},
    {"daikatana", "func_group", NUMBERS("0 33554432 0"), NULL, SOLID, 0},
    {"heretic2", "func_group", NUMBERS("536870912 0 0"), NULL, SOLID, 0},
    {"kingpin", "func_group", PLAIN("common/0_clip"), NULL, CLIP, 0},
    {"sof", "func_group", NUMBERS("256 0 0"), NULL, HULL_CONTENTS_FOG, 0},
    {"quetoo", "func_group", NUMBERS("32 8 0"), NULL, WATER, 0},
    {"quetoo", "func_group", PLAIN("common/clip"), NULL, CLIP, 0},
    {"quake3", "func_group", NUMBERS("32 256 0"), NULL, SOLID, 0},
    {"quake3", "func_group", PLAIN("common/fullclip"), NULL, SOLID, 0},
    {"quake3", "func_group", PLAIN("common/caulk"), PLAIN("textures/common/clip"), PLAYER_CLIP, 0},
    {"quake3", "func_group", PLAIN("common/nodrop"), NULL, HULL_CONTENTS_MARKER, 0},
    {"quake3", "func_group", PLAIN("common/skip"), PLAIN("common/clip"), PLAYER_CLIP, 0},
    {"quake3", "func_group", PLAIN("common/skip"), PLAIN("common/watercaulk"), WATER, 0},
    {"quake3", "func_group", PLAIN("common/caulk"), PLAIN("common/hint"), DROPPED, 0},
    {"quake3", "_decal", PLAIN("a"), NULL, DROPPED, 0},
    {"enemyterritory", "func_group", PLAIN("common/clipmissile"), NULL, PLAYER_CLIP, 0},
    {"jediacademy", "func_group", PLAIN("system/clip"), NULL, CLIP, 0},
    {"jediacademy", "func_group", PLAIN("system/caulk"), PLAIN("system/hint"), DROPPED, 0},
    {"doom3", "func_static", PLAIN("textures/common/player_clip"),
     PLAIN("textures/common/monster_clip"), CLIP, 1},
    {"doom3", "func_group", PLAIN("textures/common/nodraw"), PLAIN("textures/a"), SOLID, 1},
    {"doom3", "func_static" WITH("solid", "0"), PLAIN("a"), NULL, NONSOLID, 1},
    {"doom3", "func_mover" WITH("noclipmodel", "1"), PLAIN("a"), NULL, NONSOLID, 1},
    {"doom3", "func_group" WITH("_tb_type", "_tb_group"), PLAIN("a"), NULL, SOLID, 0},
    {"darkmod", "atdm:liquid_water", PLAIN("a"), NULL, WATER, 1},
};

static void check_meaning(size_t row, const memory_file *files, mapcc_options options)
{
    reading read =
        read_cube(meanings[row].classname, meanings[row].sides, meanings[row].last, files, options);
    assert_clean(&read);
    require(only_contents(&read) == meanings[row].contents &&
                arrlenu(read.level.models) == meanings[row].model + 1,
            "%s in %s's %s has contents %#x, among %zu models", meanings[row].sides,
            meanings[row].game, meanings[row].classname, only_contents(&read),
            arrlenu(read.level.models));
    ck_assert_str_eq(read.level.game, meanings[row].game);
    reading_free(&read);
}

START_TEST(each_game_gives_its_own_contents)
{
    for (size_t i = 0; i < sizeof meanings / sizeof *meanings; i++)
        check_meaning(i, NULL, (mapcc_options){.game = meanings[i].game});
}
END_TEST

static void check_printed_rules(void *unused)
{
    (void)unused;
    for (size_t i = 0; i < sizeof meanings / sizeof *meanings; i++)
        check_meaning(i, (memory_file[]){{"a.rules", game_rules_text(meanings[i].game), 0}, {0}},
                      (mapcc_options){.rules_path = "a.rules"});
    for (const builtin_rules *file = builtin_rules_files; file->name; file++) {
        const char *text = (const char *)file->text;
        diagnostics messages = {0};
        rules_parse((source_file){file->name, text, strlen(text)}, 0, &messages, &(rule_set){0});
        if (messages.items)
            ck_abort_msg("%s:%u: %s", file->name, messages.items[0].place.line,
                         messages.items[0].text);
    }
}

START_TEST(built_in_rules_have_no_fault_and_mean_the_same_when_printed)
{
    heap *memory = heap_open(0);
    ck_assert(heap_run(memory, check_printed_rules, NULL));
    heap_close(memory);
}
END_TEST

START_TEST(the_first_face_decides_and_a_dissenting_one_is_named)
{
    reading read = read_map_text(WORLD(CUBE_OF(PLAIN("*water"), PLAIN("*water"), PLAIN("rock"))));
    ck_assert_uint_eq(only_contents(&read), WATER);
    assert_message(&read, SEVERITY_WARNING, 9, "line 4");
    reading_free(&read);
    read = read_map_text(WORLD(CUBE_OF(NUMBERS("0 0 0"), NUMBERS("32 16 0"), NUMBERS("32 16 0"))));
    assert_message(&read, SEVERITY_WARNING, 5, "line 4");
    reading_free(&read);
}
END_TEST

START_TEST(the_game_is_worked_out_from_the_map)
{
#define VALVE(texture) texture " [ 1 0 0 0 ] [ 0 1 0 0 ] 0 1 1"
#define BRUSH_DEF(texture)                                                                         \
    "{ brushDef {\n" FIRST_POINTS " ( ( 1 0 0 ) ( 0 1 0 ) ) " texture " 0 0 0\n} }\n"
#define ALL(face) CUBE_OF(face, face, face)
    static const char *const rows[][2] = {
        {"quake", WORLD(ALL(VALVE("*water")))},
        {"quake", WORLD(KEY("wad", "a.wad") ALL(PLAIN("rock") " 0 0 0"))},
        {"quake", WORLD(KEY("wad", "a.wad") BRUSH_DEF("*water"))},
        {"generic", "// Game: My Own\n" WORLD(KEY("skyname", "a") CUBE("common/caulk"))},
        {"generic", "// Game: Generic\n" WORLD(KEY("wad", "a.wad") ALL(NUMBERS("1 0 0")))},
        {"quetoo", "// Game: Quetoo\n" WORLD(CUBE("common/caulk"))},
        {"quake2", "// Game: Digital Paint: Paintball 2\n" WORLD("")},
        {"hexen2", WORLD(ALL(PLAIN("rock") " -1"))},
        {"halflife", WORLD(ALL(VALVE("AAATRIGGER")))},
        {"halflife", WORLD(KEY("wad", "c:\\\\halflife.wad") ALL(VALVE("SKIP")))},
        {"quake2", WORLD(CUBE("e1u1/clip"))},
        {"quake2", WORLD(ALL(NUMBERS("32 0 0")))},
        {"daikatana", WORLD(ALL(NUMBERS("1 0 0 255 0 0")))},
        {"quake3", WORLD(ALL(PLAIN("common/caulk") " 0 256 0"))},
        {"quake3", "// Game: Quake 3\n" WORLD(ALL(NUMBERS("32 0 0")))},
        {"quake3", WORLD(BRUSH_DEF("base/wall"))},
        {"jediacademy", WORLD(ALL(PLAIN("system/caulk") " 0 0 0"))},
        {"enemyterritory", WORLD(CUBE("common/caulk") ALL(PLAIN("common/clipmissile") " 0 0 0"))},
        {"doom3", "Version 3\n" WORLD("")},
        {"darkmod", "Version 2\n" WORLD("") ENTITY("atdm:ai_guard", "")},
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
        {"b.shader",
         "textures/pool { surfaceparm water }\n"
         "textures/green { surfaceparm slick q3map_baseShader textures/pool surfaceparm nodraw }\n"
         "textures/old { q3map_deprecateShader textures/green }\n"
         "textures/vine:q3map { surfaceparm nonsolid }\n"
         "textures/net { surfaceparm shotclip }\n"
         "textures/pivot { q3map_origin surfaceparm nonsolid surfaceparm structural }\n"
         "textures/skip { surfaceparm skip surfaceparm nonsolid }\n"
         "textures/rungs { surfaceparm ladder }\n",
         0},
        {"a.mtr",
         "material textures/a/gate { nonsolid monsterclip { blend fog } }\n"
         "textures/stain { DECAL_MACRO } textures/screen { discrete }\n"
         "textures/pane { nonsolid solid } textures/mist { solid nonsolid description \"solid\" }",
         0},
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
        {"quake3", "b.shader", PLAIN("green"), NULL, WATER, HULL_SURFACE_NO_DRAW},
        {"quake3", "b.shader", PLAIN("old"), NULL, WATER, HULL_SURFACE_NO_DRAW},
        {"quake3", "b.shader", PLAIN("vine"), NULL, NONSOLID, 0},
        {"quake3", "b.shader", PLAIN("net"), NULL, SHOT_CLIP, 0},
        {"quake3", "b.shader", PLAIN("pivot"), NULL, DROPPED, 0},
        {"quake3", "b.shader", PLAIN("skip"), PLAIN("pool"), WATER, 0},
        {"quake3", "b.shader", PLAIN("skip"), PLAIN("rock"), DROPPED, 0},
        {"quake3", "b.shader", PLAIN("rungs"), NULL, SOLID, HULL_SURFACE_LADDER},
        {"jediacademy", "b.shader", PLAIN("rungs"), NULL, HULL_CONTENTS_LADDER,
         HULL_SURFACE_LADDER},
        {"generic", "b.shader", PLAIN("rock"), PLAIN("pool"), WATER, 0},
        {"generic", "a.mtr", PLAIN("a/gate"), NULL, MONSTER_CLIP, 0},
        {"doom3", "a.mtr", PLAIN("stain"), NULL, NONSOLID, 0},
        {"doom3", "a.mtr", PLAIN("screen"), NULL, NONSOLID, 0},
        {"doom3", "a.mtr", PLAIN("pane"), NULL, SOLID, 0},
        {"doom3", "a.mtr", PLAIN("mist"), NULL, NONSOLID, 0},
    };
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++) {
        reading read =
            read_cube("func_wall", rows[i].sides, rows[i].last, files,
                      (mapcc_options){.game = rows[i].game, .shaders = {&rows[i].path, 1}});
        assert_clean(&read);
        require(only_contents(&read) == rows[i].contents &&
                    (rows[i].contents == DROPPED || last_surface(&read)->flags == rows[i].flags),
                "row %zu has contents %#x", i, only_contents(&read));
        reading_free(&read);
    }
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

START_TEST(a_wal_json_file_comes_before_the_wal_in_each_of_its_forms)
{
    static const char wal[100] = {[92] = 0x08};
    static const struct {
        const char *json;
        uint32_t contents;
        const char *warning;
    } rows[] = {
        {"{ \"contents\": 32, \"flags\": 2 }", WATER, NULL},
        {"\xEF\xBB\xBF{\"flags\":\"2\",\r\n\"contents\":\"Water\"}", WATER, NULL},
        {"{\"a\":{\"contents\":8},\"b\":\"\\\"}\",\"flags\":[\"SLICK\"],\"contents\":[65536,"
         "\"WATER\"]}",
         WATER | PLAYER_CLIP, NULL},
        {"{\"contents\":\"WET\",\"flags\":2}", SOLID, "neither a number nor"},
        {"{\"contents\":32", HULL_CONTENTS_LAVA, "not a whole JSON object"},
    };
    const memory_file files[] = {
        {"a/b.wal", wal, sizeof wal}, {"a/b.wal_json", rows[_i].json, 0}, {0}};
    reading read =
        read_cube("func_group", PLAIN("b"), NULL, files,
                  (mapcc_options){.game = "quake2", .wal_folders = {(const char *[]){"a"}, 1}});
    if (rows[_i].warning) {
        assert_message(&read, SEVERITY_WARNING, 1, rows[_i].warning);
    } else {
        assert_clean(&read);
        ck_assert_uint_eq(last_surface(&read)->flags, HULL_SURFACE_SLICK);
    }
    ck_assert_uint_eq(only_contents(&read), rows[_i].contents);
    reading_free(&read);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_of(
        "games",
        (const TTest *[]){each_game_gives_its_own_contents,
                          built_in_rules_have_no_fault_and_mean_the_same_when_printed,
                          the_first_face_decides_and_a_dissenting_one_is_named,
                          the_game_is_worked_out_from_the_map, scripts_outrank_the_built_in_table,
                          a_wal_file_speaks_only_for_faces_without_numbers, NULL});
    suite_add_loop(suite, a_wal_json_file_comes_before_the_wal_in_each_of_its_forms, 5);
    return suite;
}
