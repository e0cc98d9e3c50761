/* Draws the baked mesh. */
#ifndef HULLWALK_SCENERY_H
#define HULLWALK_SCENERY_H

#include "game/game.h"
#include "graphics.h"
#include "images.h"

typedef struct scenery {
    GLuint program, layout, vertices, indices;
    GLuint *textures; /* An stb_ds array, with one for each image. */
    GLuint *of_group; /* Another: each group's texture, or zero for the pattern. */
} scenery;

/* Returns false after a failure, which SDL_GetError explains. */
bool scenery_init(scenery *self);
/* Replaces what was uploaded before. */
void scenery_upload(scenery *self, const hull_mesh *mesh, const image_set *images);
void scenery_draw(const scenery *self, const game *played, const camera *view);
void scenery_free(scenery *self);

/* What a liquid with these contents looks like. */
colour liquid_colour(uint32_t contents);

#endif
