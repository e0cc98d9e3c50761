/* Makes a level's entities from their keys. */
#ifndef HULLWALK_SPAWN_H
#define HULLWALK_SPAWN_H

#include "entity.h"
#include "level.h"

/* Quake and Quake 2 leave some entities out of each of these. */
typedef enum skill {
    SKILL_NORMAL,
    SKILL_EASY,
    SKILL_HARD,
    SKILL_DEATHMATCH
} skill;

/* Returns an stb_ds array, with an element for each of the hull's entities. Those that are touched
 * but have no brushes get a box in the level's scene. */
entity *spawn_entities(const baked_level *map, skill played);

/* After a reload, gives each entity that has not been edited the state that it had. */
void inherit_states(entity *all, const baked_level *map, const entity *old,
                    const baked_level *old_map);

#endif
