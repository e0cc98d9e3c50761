/* Makes points that differ only by an editor's rounding into one. */
#ifndef MAPCC_LEVEL_WELD_H
#define MAPCC_LEVEL_WELD_H

#include "base/intern.h"
#include "src/base/vector.h"

/* On each axis. Editors work in floats, which are this far apart near the edge of a full-sized map,
 * and it is far below the least patch error. */
#define WELD_DISTANCE (1.0 / 512)

/* Start with only the distance set, which is at least WELD_DISTANCE. Points must lie within 2^24 of
 * the origin. */
typedef struct weld_set {
    double distance;
    intern_table cells;
    uint32_t *latest;            /* stb_ds array: each cell's last point. */
    struct welded_point *points; /* stb_ds array. */
} weld_set;

/* Moves `*point` onto a point of the set that is near it. Returns false if there is none. */
bool weld_find(const weld_set *set, dvec3 *point);
/* The same, but a point with none near it joins the set. Returns its number: they count from zero
 * as they join. */
uint32_t weld_point(weld_set *set, dvec3 *point);
void weld_free(weld_set *set);

#endif
