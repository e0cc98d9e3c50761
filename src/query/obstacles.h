/* What hull_unstick has learnt of the solids around a shape.
 *
 * The moves from the start that leave the shape inside one solid make a convex region: their
 * Minkowski difference, or configuration-space *obstacle*. Its planes are listed once. After that a
 * few dot products show that a move ends in it, and only a move that ends in no known obstacle
 * needs a search of the colliders. */
#ifndef HULL_OBSTACLES_H
#define HULL_OBSTACLES_H

#include "pipeline.h"

/* These lie on the stack. When either list is full, the search ends as it does when its work is
 * spent. */
enum {
    HULL_MAX_OBSTACLES = 48,
    HULL_MAX_ESCAPE_PLANES = 320,
    HULL_MAX_OBSTACLE_PLANES = 20 /* An aligned box in a triangle has 17. */
};

/* What each step costs, where testing a box against a triangle is one. A search also counts one for
 * each solid that the shape is inside. It must not count the others that the broad phase offers,
 * which vary with the tree and the instruction set. */
enum {
    HULL_WORK_OF_SEARCH = 4,
    /* Where one search finds more solids than this, every query is slow. Counting them all would
     * leave too few searches to get out of a corner of a fine mesh. */
    HULL_MOST_WORK_OF_SOLIDS = 64,
    HULL_WORK_OF_LISTING = 10,  /* An obstacle's planes. */
    HULL_WORK_OF_MEASURING = 3, /* The true depth in an overstated one. */
    HULL_WORK_OF_BRANCHING = 8  /* The positions beyond its planes. */
};

/* A move m from the start is beyond it where normal . m >= distance. */
typedef struct hull_escape_plane {
    dvec3 normal;
    double distance;
} hull_escape_plane;

typedef struct hull_obstacle {
    const hull_instance *instance;
    uint32_t solid;
    float margin; /* A move that is no deeper than this may be free. */
    uint16_t first_plane, plane_count;
    /* Its planes hold more than it does: it is rounded, or has more than were listed. */
    bool is_overstated;
} hull_obstacle;

typedef struct hull_obstacles {
    const hull_colliders *colliders;
    const hull_query *query;
    double max_distance; /* No plane is kept that is further off. */
    uint32_t work;       /* So far, in HULL_WORK_* units. */
    bool is_incomplete;  /* A free position may lie beyond none of the planes that were given. */
    uint32_t count, plane_count;
    hull_obstacle known[HULL_MAX_OBSTACLES];
    hull_escape_plane planes[HULL_MAX_ESCAPE_PLANES];
} hull_obstacles;

/* Places in `planes`. To leave the obstacle, a move must get beyond one of them. */
typedef struct hull_escape_set {
    uint32_t count;
    uint16_t planes[HULL_MAX_OBSTACLE_PLANES + 1];
} hull_escape_set;

/* The query must be valid. */
void hull_obstacles_begin(hull_obstacles *obstacles, const hull_colliders *colliders,
                          const hull_query *query, double max_distance);
/* Whether there is room for what one more hull_obstacles_at may learn. */
bool hull_obstacles_have_room(const hull_obstacles *obstacles);
/* Returns false if the shape is free at `position`. If not, gives the escape planes of one solid
 * that it is deep in. */
bool hull_obstacles_at(hull_obstacles *obstacles, hull_vec3 position, hull_escape_set *escapes);

#endif
