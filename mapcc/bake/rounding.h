/* Doubles to floats in a chosen direction, so that rounding only ever grows a solid or its bounds.
 * Both step from zero straight to FLT_MIN: subnormals would slow the runtime down. */
#ifndef MAPCC_BAKE_ROUNDING_H
#define MAPCC_BAKE_ROUNDING_H

#include "src/base/vector.h"

#include <float.h>
#include <math.h>

/* A float that is not above `value`. */
static inline float float_below(double value)
{
    float nearest = round_to_float(value);
    if (nearest > value)
        return nearest == 0 ? -FLT_MIN : nextafterf(nearest, -INFINITY);
    return nearest;
}

/* A float that is not below `value`. */
static inline float float_above(double value)
{
    float nearest = round_to_float(value);
    if (nearest < value)
        return nearest == 0 ? FLT_MIN : nextafterf(nearest, INFINITY);
    return nearest;
}

#endif
