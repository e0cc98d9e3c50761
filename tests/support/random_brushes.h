/* Brushes at any angle and off the grid, for the BSP, voxel and carve tests. */
#ifndef TESTS_RANDOM_BRUSHES_H
#define TESTS_RANDOM_BRUSHES_H

#include "map_text.h"
#include "tools/common/random.h"

/* Three axes at right angles, about an origin. */
typedef struct brush_pose {
    dvec3 origin, axes[3];
} brush_pose;

brush_pose upright_pose(dvec3 origin);
/* Turned about Z alone or, as often, any way at all. */
brush_pose turned_pose(random_state *random, dvec3 origin);
dvec3 pose_point(const brush_pose *pose, dvec3 local);
void map_posed_box(map_text *map, const brush_pose *pose, dvec3 mins, dvec3 maxs,
                   const char *texture);

/* A box on or off the grid, a turned box, a thin plate or a lump, within about `size` of
 * `centre`. */
void map_assorted_brush(map_text *map, random_state *random, dvec3 centre, double size,
                        const char *texture);

#endif
