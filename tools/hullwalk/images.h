/* The images of a level's textures, decoded and ready to upload. */
#ifndef HULLWALK_IMAGES_H
#define HULLWALK_IMAGES_H

#include "game/level.h"

typedef struct image {
    uint8_t *pixels; /* RGBA, from the top row down. NULL if the file is damaged. */
    int width, height;
    const char *path;
    const char *fault; /* Why there are no pixels. */
} image;

/* Both are stb_ds arrays. */
typedef struct image_set {
    image *images;
    uint32_t *of_group; /* For each group of the mesh: an index into `images`, or HULL_NONE. */
} image_set;

image_set load_images(const baked_level *map);
void image_set_free(image_set *set);

#endif
