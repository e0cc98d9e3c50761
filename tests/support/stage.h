/* A baked map in a scene, with a mover in it. All coordinates here are relative to the map's
 * offset, so that one test serves near the origin and far from it. */
#ifndef TESTS_STAGE_H
#define TESTS_STAGE_H

#include "baking.h"
#include "hull_mover.h"

#define STAGE_SKIN (1.0 / 32)
#define STAGE_TOLERANCE (1.0 / 64)
#define STAGE_GRAVITY 800.0

typedef struct stage {
    test_hull hull;
    hull_scene *scene;
    dvec3 offset;
    hull_mover_def def;
    hull_mover mover;
    hull_mover_report report; /* Of the last call. */
} stage;

/* A loop test's index chooses: bit 0 moves the map by 30,000 on each axis, and bit 1 makes the
 * mover a capsule of radius 16, 56 tall, in place of a box of that size. Both are centred. */
enum {
    STAGE_PLACES = 2,
    STAGE_VARIANTS = 4
};

map_text stage_map(int variant);
/* The same, with a wide floor whose top is at z = 0. */
map_text stage_floor_map(int variant);
/* Bakes and frees the map. */
stage *stage_open(map_text *map, int variant);
void stage_close(stage *set);

hull_vec3 stage_to_world(const stage *set, dvec3 point);
dvec3 stage_from_world(const stage *set, hull_vec3 point);
hull_object stage_object(const stage *set, const char *classname);

/* These fail the test if the mover is crushed, or ends up inside anything. */
void stage_place(stage *set, dvec3 position);
void stage_move(stage *set, dvec3 velocity, double seconds);
/* Sets the level part of the velocity, and adds gravity to the rest. */
void stage_run(stage *set, double x, double y, double seconds);

dvec3 stage_position(const stage *set);

/* A brush from y = -width to width, whose cross-section has the given (x, z) corners. */
void map_prism(map_text *map, const double (*corners)[2], size_t count, double width);

#endif
