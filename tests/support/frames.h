/* One case, seen every way: with its axes swapped and mirrored, its brushes in either order, and
 * near the origin or 30,000 units from it. A test states the case once, in its own coordinates. */
#ifndef TESTS_FRAMES_H
#define TESTS_FRAMES_H

#include "map_text.h"

#define FRAME_COUNT (6 * 8 * 2 * 2)

typedef struct frame {
    int number;
    dvec3 axes[3]; /* Where the case's own axes point. */
    dvec3 offset;
    bool reversed; /* The brushes are to be written last first. */
} frame;

typedef struct box_corners {
    dvec3 mins, maxs;
} box_corners;

frame frame_numbered(int number);

/* From the case's coordinates to the map's. */
dvec3 frame_direction(const frame *view, dvec3 direction);
dvec3 frame_point(const frame *view, dvec3 point);
box_corners frame_box(const frame *view, box_corners box);
hull_query frame_query(const frame *view, hull_shape shape, dvec3 start, dvec3 end);
/* A map of these boxes, with worldspawn still open. */
map_text frame_map(const frame *view, const box_corners *boxes, size_t count);

/* Back again: the position, the point and the normal. */
hull_hit frame_hit(const frame *view, hull_hit hit);

#endif
