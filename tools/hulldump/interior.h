/* Which open space belongs to the level, and which floors a player can get to. Brushes have outer
 * faces too, so this is what lets a picture see through roofs. It only chooses what is shown. */
#ifndef HULLDUMP_INTERIOR_H
#define HULLDUMP_INTERIOR_H

#include "playable/reach.h"
#include "records.h"

#define MOST_CROSSINGS 256u

/* Everything on a vertical line, from the top. */
typedef struct column {
    hull_crossing crossings[MOST_CROSSINGS];
    uint32_t count;
} column;

/* A top of the world's solids with room to crouch on it. */
typedef struct floor_span {
    float height, ceiling;
    uint16_t crossing; /* In its column. */
    bool is_in_level, is_reached;
} floor_span;

typedef struct interior {
    const records *hull;
    const hull_scene *scene; /* Every model, where it was drawn. */
    hull_aabb bounds;
    enum {
        INTERIOR_SEALED,   /* The BSP knows. */
        INTERIOR_ENCLOSED, /* It leaks or has no BSP, but has walls all round its entities. */
        INTERIOR_OPEN
    } kind;

    /* A grid over the level, each cell with its floors from the top. */
    double cell_size;
    int width, height;
    uint32_t *first_floors; /* One more than the cells. */
    floor_span *floors;
    bool has_walkers;       /* A player gets to some floor. */
    hull_aabb floor_bounds; /* Of the floors in the level: a sky box may be far larger. */
    /* For each cell, the highest reached floor in it or else in the nearest cell that has one. */
    float *top_floors;
} interior;

interior explore_interior(const records *hull, const reach_graph *graph);

/* Whether a point is in open space that the level's entities could see or get to. */
bool is_in_level(const interior *inside, dvec3 point);
/* Whether a player can walk, jump, fall or swim to a floor at about this point. */
bool is_reached(const interior *inside, dvec3 point);
/* Whether a face, at this point on it, is part of what a player sees from within. */
bool faces_level(const interior *inside, dvec3 point, dvec3 normal);

/* Whether a solid of the world hangs well above every floor beneath it: a roof, a beam or a lid. */
bool is_overhead(const interior *inside, uint32_t solid);
/* A stb_ds array of points that a view of the whole level must take in; nearly all are on reached
 * floors. It is never empty. */
dvec3 *list_landmarks(const interior *inside);

void trace_column(const interior *inside, double x, double y, column *found);
/* Writes the floors that the given contents make, from the top, and returns their count. */
uint32_t find_floors(const column *found, uint32_t contents, floor_span floors[MOST_CROSSINGS]);

#endif
