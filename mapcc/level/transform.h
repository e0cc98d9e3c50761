/* Affine transforms, for the meshes and external maps that an entity brings into the level. */
#ifndef MAPCC_LEVEL_TRANSFORM_H
#define MAPCC_LEVEL_TRANSFORM_H

#include "parse/planes.h"

/* Normals go by the inverse transpose of the matrix, since the scale may be uneven. */
typedef struct transform {
    dvec3 axes[3], normal_axes[3]; /* The columns of those two matrices. */
    dvec3 offset;
    bool moves; /* False for the identity. */
} transform;

/* Scales, rotates by pitch, yaw and roll in degrees, then translates. No scale may be zero. */
transform transform_make(dvec3 scale, dvec3 angles, dvec3 offset);
/* Takes the images of the three axes. Returns false if they lie in a plane. */
bool transform_from_axes(const dvec3 axes[3], dvec3 offset, transform *result);
transform transform_translation(dvec3 offset);

static inline transform transform_identity(void)
{
    return transform_translation(dvec(0, 0, 0));
}

/* `inner` first, then `outer`. */
transform transform_combine(const transform *outer, const transform *inner);
dvec3 transform_point(const transform *where, dvec3 point);
/* The slope of a function of position, such as a texture's coordinate, once that is moved. */
dvec3 transform_gradient(const transform *where, dvec3 gradient);
bool transform_mirrors(const transform *where);
/* Returns false if the normal is scaled to nothing. */
bool transform_plane(const transform *where, plane source, plane *result);

#endif
