/* A level laid out for exploring, with time taken out of it.
 *
 * Doors, lifts, trains and whatever may be absent never block the way. They are platforms: a copy
 * of the model stands at each of many stations along its path, and holds up a player who is above
 * it, if that player wishes. */
#ifndef PLAYABLE_PLAYFIELD_H
#define PLAYABLE_PLAYFIELD_H

#include "common/mechanisms.h"
#include "hull_scene.h"
#include "player.h"

/* What stations are made of, whatever the contents of their solids. */
#define STATION_CONTENTS HULL_CONTENTS_BODY

typedef struct station {
    hull_vec3 position;
    uint32_t links[2]; /* The stations before and after it on the path, or HULL_NONE. */
    /* The bottom of a path that is straight up and down. Nothing that is above it can get below
     * it, so it holds up even a player who would rather fall. */
    bool is_bottom;
} station;

/* A volume that acts on a player who touches it, or that a player is meant to touch. */
typedef struct playfield_sensor {
    uint32_t entity;
    mechanism does;
    hull_vec3 position;
    bool is_goal; /* An item or an exit. */
} playfield_sensor;

typedef struct playfield {
    const hull_world *world;
    player player;
    hull_aabb bounds;
    hull_scene *fixed;          /* The world, and the models that stay as they are. */
    hull_scene *with_platforms; /* Those under the same handles, and then the stations. */
    hull_scene *sensor_scene;
    /* stb_ds arrays. An object's `user` is its index here. */
    station *stations;
    playfield_sensor *sensors;
    uint32_t contents, surface_flags; /* Of all solids, to skip tests that nothing would pass. */
} playfield;

playfield lay_out_playfield(const hull_world *world, const char *game, hull_aabb bounds,
                            player who);

/* The index that an object of one of the playfield's scenes stands for. */
uint32_t index_of_object(const hull_scene *scene, hull_object object);

#endif
