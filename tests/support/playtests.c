#include "playtests.h"

#include <stdio.h>

#define CELLAR (-448)

map_text begin_pit(double depth)
{
    map_text map = map_begin();
    map_room(&map, dvec(-128, -64, CELLAR), dvec(192, 64, 192), 16, "wall");
    map_box(&map, dvec(0, -64, CELLAR), dvec(192, 64, -depth), "pit");
    map_box(&map, dvec(-128, -64, CELLAR), dvec(0, 64, 0), "floor");
    return map;
}

void bake_pit(map_text *map)
{
    map_point_entity(map, "info_player_start", PIT_SPAWN);
    tools_bake("level.hull", map, NULL);
}

const char *find_faults(const char *options)
{
    tool_run run = run_tools("hulldump level.hull --playable --json %s", options);
    require(run.status == 0, "%s", run.errors);
    return run.out;
}

int count_faults(const char *json, const char *list)
{
    char path[64];
    snprintf(path, sizeof path, "playable.%s", list);
    const char *text = json_text_at(json, path);
    require(*text == '[', "no %s in %.500s", path, json);
    return count_of(text, "\"cause\"");
}
