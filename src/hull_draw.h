/* Debug drawing, as line segments for any renderer. Optional; see docs/queries.md.
 * Whatever is not valid or does not exist draws nothing. */
#ifndef HULL_DRAW_H
#define HULL_DRAW_H

#include "hull_scene.h"

#ifdef __cplusplus
extern "C" {
#endif

/* What a segment shows, to choose its colour by. */
typedef enum hull_line_kind {
    HULL_LINE_SHAPE = 0,
    HULL_LINE_PATH = 1,         /* As far as a trace went. */
    HULL_LINE_BLOCKED_PATH = 2, /* The rest of it. */
    HULL_LINE_HIT = 3,          /* A cross at the point of contact. */
    HULL_LINE_NORMAL = 4,
    HULL_LINE_SOLID = 5 /* An edge of a solid, or of a game's shape in a scene. */
} hull_line_kind;

typedef struct hull_line {
    hull_vec3 from, to;
    uint32_t kind;     /* A hull_line_kind. */
    uint32_t contents; /* Of the solid or the hit, or zero. */
    uint32_t reserved[4];
} hull_line;

typedef struct hull_drawer {
    void (*line)(void *user, const hull_line *line);
    void *user;
    float mark_size; /* The length of a normal; a cross is half as wide. Zero means 8. */
    uint32_t reserved[7];
} hull_drawer;

HULL_API void hull_draw_shape(const hull_drawer *drawer, hull_shape shape, hull_vec3 position);
HULL_API void hull_draw_hit(const hull_drawer *drawer, const hull_hit *hit);
/* The path, the shape where it started and where it stopped, and the hit. */
HULL_API void hull_draw_trace(const hull_drawer *drawer, const hull_query *query,
                              const hull_hit *hit);
/* The edges of one brush or triangle, with its model at `pose`. */
HULL_API void hull_draw_solid(const hull_drawer *drawer, const hull_world *world, uint32_t solid,
                              hull_pose pose);

/* All that has any of `contents` (zero means all) and whose bounds touch `bounds`: in the world's
 * model 0, or in a whole scene. These look at every solid of each model that is near. */
HULL_API void hull_draw_nearby(const hull_drawer *drawer, const hull_world *world, hull_aabb bounds,
                               uint32_t contents);
HULL_API void hull_draw_scene(const hull_drawer *drawer, const hull_scene *scene, hull_aabb bounds,
                              uint32_t contents);

#ifdef __cplusplus
}
#endif

#endif
