/* Checks on a file whose sections have been found. After them no query can read out of bounds,
 * overflow its stack or fail to end. */
#ifndef HULL_VALIDATE_H
#define HULL_VALIDATE_H

#include "solids.h"

hull_status hull_validate(const hull_world *world);

/* The BSP, the leak and the voxels, once the rest has passed. */
hull_status hull_validate_spaces(const hull_world *world);

/* Whether a run of records lies within `total` of them. */
static inline bool hull_run_fits(uint32_t first, uint32_t count, uint32_t total)
{
    return (uint64_t)first + count <= total;
}

/* Whether a stored normal is of unit length, give or take far more than rounding. NaN is not. */
static inline bool hull_is_unit_length(float x, float y, float z)
{
    return fabsf(x * x + y * y + z * z - 1) < 0.001f;
}

#endif
