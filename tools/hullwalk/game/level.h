/* One compile of a map: its collision, its mesh, and a scene that holds its models. */
#ifndef HULLWALK_LEVEL_H
#define HULLWALK_LEVEL_H

#include "hull_mesh.h"
#include "hull_scene.h"
#include "mapcc.h"

typedef struct baked_level {
    mapcc_result compiled; /* Owns the bytes that the rest points into, and the messages. */
    const char *failure;   /* NULL if it can be played. Otherwise only `compiled` is of use. */
    hull_world world;
    hull_mesh mesh;
    hull_scene *scene; /* Has room for a shape for each entity, besides the models. */
    hull_aabb bounds;  /* Of every model. */
    float gravity;
} baked_level;

/* Returns NULL only if there is no memory. Any thread may call it. */
baked_level *level_compile(const char *text, size_t size, mapcc_options options);
/* `old` may be NULL. */
void level_free(baked_level *old);

/* Leaves only the map's models in the scene, each where it was drawn. */
bool level_reset_scene(baked_level *map);

#endif
