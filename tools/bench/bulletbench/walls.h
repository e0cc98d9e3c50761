/* The range's walls, and the same walls in the Bullet library. */
#ifndef BULLETBENCH_WALLS_H
#define BULLETBENCH_WALLS_H

#include "hull.h"

#ifdef __cplusplus
extern "C" {
#endif

enum {
    RANGE_WALLS = 220
};

/* An upright box, turned so that its own X axis points along (cosine, sine, 0). */
typedef struct range_wall {
    double centre[3], half[3];
    double cosine, sine;
} range_wall;

typedef struct peer_walls peer_walls;

peer_walls *peer_walls_build(const range_wall *walls);
void peer_walls_free(peer_walls *peer);
/* The number of walls that a line enters. Bullet does not say where it leaves them. */
int peer_walls_trace(const peer_walls *peer, hull_vec3 start, hull_vec3 end);

#ifdef __cplusplus
}
#endif

#endif
