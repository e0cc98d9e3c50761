#include "asserts.h"

#include <string.h>

bool vec3_near(hull_vec3 a, hull_vec3 b, double tolerance)
{
    dvec3 gap = dvec_sub(dvec_from(a), dvec_from(b));
    return fabs(gap.x) <= tolerance && fabs(gap.y) <= tolerance && fabs(gap.z) <= tolerance;
}

bool hits_identical(const hull_hit *a, const hull_hit *b)
{
    /* The fields before `object` are all of four bytes, so no padding lies between them. */
    return memcmp(a, b, offsetof(hull_hit, entity) + sizeof a->entity) == 0 &&
           a->object == b->object && strcmp(a->texture, b->texture) == 0 &&
           a->blocked == b->blocked && a->started_inside == b->started_inside &&
           a->refused == b->refused;
}
