/* Moves, turns and scales what an entity brings into the level. */
#ifndef MAPCC_LEVEL_PLACEMENT_H
#define MAPCC_LEVEL_PLACEMENT_H

#include "parse/planes.h"

/* An affine map. Normals need axes of their own, since the scale may be uneven. */
typedef struct placement {
    dvec3 axes[3], normal_axes[3];
    dvec3 offset;
    bool moves; /* False for the identity. */
} placement;

/* Scales, then turns by pitch, yaw and roll in degrees, then shifts. No scale may be zero. */
placement placement_make(dvec3 scale, dvec3 angles, dvec3 offset);
/* Takes the images of the three axes. Returns false if they lie in a plane. */
bool placement_from_axes(const dvec3 axes[3], dvec3 offset, placement *result);
placement placement_shift(dvec3 offset);
/* `inner` first, then `outer`. */
placement placement_combine(const placement *outer, const placement *inner);
dvec3 place_point(const placement *where, dvec3 point);
/* The slope of a function of position, such as a texture's coordinate, once that is moved. */
dvec3 place_gradient(const placement *where, dvec3 gradient);
bool placement_mirrors(const placement *where);
bool place_plane(const placement *where, plane source, plane *result);

#endif
