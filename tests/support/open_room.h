/* A room from -128 to 128 whose walls meet only along their edges, with none on the +X side. */
#ifndef TESTS_OPEN_ROOM_H
#define TESTS_OPEN_ROOM_H

#include "random_brushes.h"

void add_open_room(map_text *map, const brush_pose *pose);
/* Begins a map with the room upright. */
map_text begin_open_room(void);
/* Closes the +X side of an upright room. */
void add_last_wall(map_text *map, const char *texture);

#endif
