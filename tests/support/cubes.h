/* One cube, read under some game or rules, for tables of what its textures and class make it. */
#ifndef TESTS_CUBES_H
#define TESTS_CUBES_H

#include "reading.h"

#define SOLID HULL_CONTENTS_SOLID
#define WINDOW HULL_CONTENTS_WINDOW
#define SKY HULL_CONTENTS_SKY
#define WATER HULL_CONTENTS_WATER
#define NONSOLID HULL_CONTENTS_NONSOLID
#define TRIGGER HULL_CONTENTS_TRIGGER
#define PLAYER_CLIP HULL_CONTENTS_PLAYER_CLIP
#define MONSTER_CLIP HULL_CONTENTS_MONSTER_CLIP
#define SHOT_CLIP HULL_CONTENTS_SHOT_CLIP
#define CLIP (PLAYER_CLIP | MONSTER_CLIP)
#define DROPPED 0

#define NUMBERS(numbers) PLAIN("a/b") " " numbers
/* Follows a classname, to give the entity a key. */
#define WITH(key, value) "\"\n\"" key "\" \"" value

/* A cube in an entity of its own, with the same text on every face, but for a `last` that is not
 * NULL. With no keys, the entity opens on line 4 and the cube on line 6. */
reading read_cube(const char *classname, const char *sides, const char *last,
                  const memory_file *files, mapcc_options options);

uint32_t only_contents(const reading *read);
const level_surface *last_surface(const reading *read);

#endif
