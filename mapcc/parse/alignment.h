/* Where a face's texture lies. Collision has no use for this, so the parser passes over it, and it
 * is read from the face's text when a mesh is wanted. */
#ifndef MAPCC_PARSE_ALIGNMENT_H
#define MAPCC_PARSE_ALIGNMENT_H

#include "document.h"

/* Coordinate i of the texture at a point is axes[i] . point + offsets[i]. */
typedef struct texture_alignment {
    dvec3 axes[2];
    double offsets[2];
    bool is_in_texels; /* If not, it is in repeats of the texture. */
} texture_alignment;

/* The face must have a plane. A number that is not finite counts as zero. */
texture_alignment read_alignment(const map_document *document, const map_face *face);

/* Quake's own, with no offset, rotation or scale. */
texture_alignment plain_alignment(dvec3 normal);

#endif
