/* What a rules file declares for the stages after the reader. */
#ifndef MAPCC_RULES_DECLARATIONS_H
#define MAPCC_RULES_DECLARATIONS_H

#include "hull.h"

typedef struct game_profile {
    const char *name;
    hull_channel channel;
} game_profile;

typedef struct content_name {
    const char *name;
    uint32_t contents;
} content_name;

/* About a spawn point. All zeros is no player. */
typedef struct player_size {
    float half_width, bottom, top;
    float lift; /* The game puts the player this far above the point. */
} player_size;

#endif
