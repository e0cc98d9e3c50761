/* What a query can hit, as a plain list in double. It is built from the planes and triangles that
 * the reader gives; the baked hull only lends its numbering. */
#ifndef REFERENCE_H
#define REFERENCE_H

#include "convex.h"
#include "hull_scene.h"

typedef enum reference_kind {
    REFERENCE_BRUSH,
    REFERENCE_TRIANGLE,
    REFERENCE_NO_AREA, /* A triangle that may be hit, but need not be. */
    REFERENCE_SHAPE
} reference_kind;

typedef struct reference_solid {
    convex body;     /* In the space of the queries. */
    placement place; /* What put it there. */
    reference_kind kind;
    bool is_exact; /* An upright box that floats hold without rounding. */
    double touch;  /* The contract's touch depth. */
    hull_object object;
    uint32_t solid, model, entity, contents;
    uint32_t source_line;
    const level_surface *surfaces; /* The level's. */
    const level_face *faces;       /* A brush's: one for each plane of its body. */
    uint32_t surface;              /* A triangle's. */
} reference_solid;

/* Start from {0}, and add things in the order that settles ties. */
typedef struct reference {
    reference_solid *solids;
    segment *bounds; /* One for each solid. */
    size_t count, capacity;
    double tolerance;
} reference;

/* Adds one model of `source`, which must outlive the reference; `world` is its baked hull.
 * Returns NULL, or else how the hull's solids differ from the level's. */
const char *reference_add_model(reference *truth, const level *source, const hull_world *world,
                                uint32_t model, hull_pose pose, hull_object object);
/* Adds one of the game's shapes, as in a scene. */
void reference_add_shape(reference *truth, const hull_shape *shape, hull_pose pose,
                         hull_object object);
/* Gives all of an object's solids these contents, as hull_object_def can. */
void reference_replace_contents(reference *truth, hull_object object, uint32_t contents);
void reference_free(reference *truth);

/* How the solid answers the query, by its channel and its filter. */
hull_response reference_response(const reference_solid *solid, const hull_query *query);

#endif
