/* Assertions about vectors and hits.
 *
 * Each passing ck_assert writes to a file, which costs more than a trace. These cost nothing when
 * they pass, so they suit a loop of many thousand queries. */
#ifndef TESTS_ASSERTS_H
#define TESTS_ASSERTS_H

#include "src/base/vector.h"

#include <check.h>

#define require(condition, ...)                                                                    \
    do {                                                                                           \
        if (!(condition))                                                                          \
            ck_abort_msg(__VA_ARGS__);                                                             \
    } while (0)

/* For printf: require(ok, "stopped at " VEC3_FORMAT, VEC3_PARTS(hit.position)). */
#define VEC3_FORMAT "(%.9g, %.9g, %.9g)"
#define VEC3_PARTS(v) (double)(v).x, (double)(v).y, (double)(v).z

/* The same for a hull_query. */
#define QUERY_FORMAT                                                                               \
    "shape %u " VEC3_FORMAT " " VEC3_FORMAT " radius %.9g from " VEC3_FORMAT " to " VEC3_FORMAT
#define QUERY_PARTS(q)                                                                             \
    (unsigned)(q).shape.kind, VEC3_PARTS((q).shape.from), VEC3_PARTS((q).shape.to),                \
        (double)(q).shape.radius, VEC3_PARTS((q).start), VEC3_PARTS((q).end)

#define assert_near(actual, expected, tolerance)                                                   \
    do {                                                                                           \
        double got_ = (actual), wanted_ = (expected);                                              \
        require(fabs(got_ - wanted_) <= (tolerance), "%s is %.9g, not %.9g", #actual, got_,        \
                wanted_);                                                                          \
    } while (0)

/* Both are hull_vec3. The tolerance is for each part. */
#define assert_vec3_near(actual, expected, tolerance)                                              \
    do {                                                                                           \
        hull_vec3 got_ = (actual), wanted_ = (expected);                                           \
        require(vec3_near(got_, wanted_, tolerance), "%s is " VEC3_FORMAT ", not " VEC3_FORMAT,    \
                #actual, VEC3_PARTS(got_), VEC3_PARTS(wanted_));                                   \
    } while (0)

#define assert_vec3_eq(actual, expected) assert_vec3_near(actual, expected, 0)

static inline hull_vec3 vec3(double x, double y, double z)
{
    return dvec_round(dvec(x, y, z));
}

/* False if any part is NaN. */
bool vec3_near(hull_vec3 a, hull_vec3 b, double tolerance);

/* Whether every field is the same, floats to the bit and textures by their text. */
bool hits_identical(const hull_hit *a, const hull_hit *b);

#endif
