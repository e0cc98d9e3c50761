#include "inspect.h"

#include "common/vectors.h"

#include <string.h>

#define AIM_RANGE 32768.0f
#define MAX_CROSSED 16
#define DRAWN_CONTENTS (HULL_MASK_CAMERA | HULL_MASK_LIQUID | HULL_CONTENTS_NONSOLID)

hull_hit find_aimed(const game *played, uint32_t also)
{
    const player *who = &played->player;
    hull_query ray = {.start = player_eye(who, 1), .channel.overlaps = DRAWN_CONTENTS | also};
    ray.end = plus(ray.start, times(hull_direction_from_angles(who->pitch, who->yaw), AIM_RANGE));
    hull_crossing crossed[MAX_CROSSED];
    hull_list list = hull_scene_trace_multi(played->map->scene, &ray, HULL_MULTI_WHOLE_PATH,
                                            crossed, MAX_CROSSED);
    for (uint32_t i = 0; i < list.count; i++) {
        if (!crossed[i].entry.started_inside)
            return crossed[i].entry;
    }
    return (hull_hit){0};
}

static text_line name_contents(uint32_t contents)
{
    /* In the order of the HULL_CONTENTS_* bits. */
    static const char *const names[] = {"solid",        "window",    "sky",      "player_clip",
                                        "monster_clip", "shot_clip", "water",    "slime",
                                        "lava",         "trigger",   "nonsolid", "fog",
                                        "ladder",       "bot_clip",  "marker"};
    text_line line = {0};
    for (uint32_t bit = 0; bit < 32; bit++) {
        const char *gap = *line.text ? "+" : "";
        if (contents >> bit & 1)
            line = bit < sizeof names / sizeof *names
                       ? format_line("%s%s%s", line.text, gap, names[bit])
                       : format_line("%s%s0x%x", line.text, gap, 1u << bit);
    }
    return line;
}

static const char *file_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

static text_line describe_entity(const hull_world *world, const char *path, uint32_t number)
{
    static const char *const keys[] = {"targetname", "target", "killtarget"};
    hull_entity found = {.classname = ""};
    hull_get_entity(world, number, &found);
    text_line line = format_line("%s:%u: %s", file_name(path), found.source_line, found.classname);
    for (size_t i = 0; i < sizeof keys / sizeof *keys; i++) {
        const char *value = hull_entity_value(world, number, keys[i]);
        if (value)
            line = format_line("%s, %s %s", line.text, keys[i], value);
    }
    return line;
}

description describe_hit(const game *played, const char *path, const hull_hit *hit)
{
    const hull_world *world = &played->map->world;
    hull_solid solid;
    if (!hull_get_solid(world, hit->solid, &solid)) {
        hull_object_def def = {0};
        hull_scene_get(played->map->scene, hit->object, &def);
        return (description){format_line("the box of a point entity"),
                             describe_entity(world, path, (uint32_t)def.user)};
    }
    return (description){format_line("%s:%u: %s, %s, texture %s",
                                     file_name(*solid.source_file ? solid.source_file : path),
                                     solid.source_line, solid.is_triangle ? "triangle" : "brush",
                                     name_contents(hit->contents).text, hit->texture),
                         describe_entity(world, path, solid.source_entity)};
}

text_line describe_player(const player *who)
{
    static const char *const gaits[] = {[GAIT_WALKING] = "on the ground",
                                        [GAIT_SWIMMING] = "swimming",
                                        [GAIT_CLIMBING] = "climbing",
                                        [GAIT_FLYING] = "flying"};
    bool is_falling = who->gait == GAIT_WALKING && !who->mover.grounded;
    hull_vec3 at = who->mover.position;
    return format_line("at %.1f %.1f %.1f, yaw %.1f, pitch %.1f, %s%s, %s%s%s", (double)at.x,
                       (double)at.y, (double)at.z, (double)who->yaw, (double)who->pitch,
                       who->is_crouched ? "crouched " : "", who->is_capsule ? "capsule" : "box",
                       is_falling ? "in the air" : gaits[who->gait],
                       who->water.contents ? ", in " : "", name_contents(who->water.contents).text);
}
