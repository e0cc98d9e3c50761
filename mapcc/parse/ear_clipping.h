/* Triangulates a polygon by ear clipping. A convex one gets the usual fan from its first corner,
 * and a concave one stays within its outline. One that crosses itself runs out of ears and ends as
 * a fan. */
#ifndef MAPCC_PARSE_EAR_CLIPPING_H
#define MAPCC_PARSE_EAR_CLIPPING_H

#include "input_limits.h"
#include "src/base/vector.h"

/* The corners that are not yet cut off, as a ring, projected along the normal's main axis. */
typedef struct ear_clipper {
    double x[LIMIT_POLYGON_CORNERS], y[LIMIT_POLYGON_CORNERS];
    uint16_t previous[LIMIT_POLYGON_CORNERS], next[LIMIT_POLYGON_CORNERS];
    uint32_t left; /* How many there are. */
    uint32_t tip;  /* Where the search for the next ear starts. */
    bool has_ears;
} ear_clipper;

/* `corners` are from 3 to LIMIT_POLYGON_CORNERS indices into `points`. */
void start_ear_clipping(ear_clipper *ring, const dvec3 *points, const uint32_t *corners,
                        uint32_t count);

/* Gives the next triangle, as indices into those `corners`. Returns false after the last. */
bool clip_ear(ear_clipper *ring, uint32_t ear[3]);

#endif
