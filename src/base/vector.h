/* Vectors in double, for the runtime's exact tests and for the compiler.
 *
 * Every file that computes a result includes this first: it also turns off what would make results
 * differ between builds. */
#ifndef HULL_VECTOR_H
#define HULL_VECTOR_H

#include "float_rules.h"

#include "../hull.h"
#include "compiler.h"

#include <math.h>

typedef union dvec3 {
    struct {
        double x, y, z;
    };
    double at[3];
} dvec3;

static inline dvec3 dvec(double x, double y, double z)
{
    return (dvec3){{x, y, z}};
}

static inline dvec3 dvec_from(hull_vec3 v)
{
    return dvec(v.x, v.y, v.z);
}

/* For a vector that the caller may have just written a float at a time. A wider load would have to
 * wait until those stores, and all the work before them, were finished. */
static inline dvec3 dvec_from_fresh(const hull_vec3 *v)
{
    const volatile hull_vec3 *parts = v;
    const double x = parts->x, y = parts->y, z = parts->z;
    return dvec(x, y, z);
}

static inline dvec3 dvec_load(const float *v)
{
    return dvec(v[0], v[1], v[2]);
}

/* Use this, not a cast, for a float that is then worked on as a double. GCC 12 drops the rounding
 * when it vectorises a pair of such conversions. */
static inline float round_to_float(double value)
{
    float rounded = (float)value;
#if defined(__GNUC__) && !defined(__clang__) && defined(__SSE__)
    __asm__("" : "+x"(rounded));
#elif defined(__GNUC__) && !defined(__clang__)
    __asm__("" : "+m"(rounded));
#endif
    return rounded;
}

static inline hull_vec3 dvec_round(dvec3 v)
{
    return (hull_vec3){round_to_float(v.x), round_to_float(v.y), round_to_float(v.z)};
}

static inline dvec3 dvec_add(dvec3 a, dvec3 b)
{
    return dvec(a.x + b.x, a.y + b.y, a.z + b.z);
}

static inline dvec3 dvec_sub(dvec3 a, dvec3 b)
{
    return dvec(a.x - b.x, a.y - b.y, a.z - b.z);
}

static inline dvec3 dvec_scale(dvec3 v, double factor)
{
    return dvec(v.x * factor, v.y * factor, v.z * factor);
}

/* from + direction * amount */
static inline dvec3 dvec_along(dvec3 from, dvec3 direction, double amount)
{
    return dvec_add(from, dvec_scale(direction, amount));
}

static inline double dvec_dot(dvec3 a, dvec3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline dvec3 dvec_cross(dvec3 a, dvec3 b)
{
    return dvec(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

static inline double dvec_length(dvec3 v)
{
    return sqrt(dvec_dot(v, v));
}

/* Zero stays zero. */
static inline dvec3 dvec_unit(dvec3 v)
{
    double length = dvec_length(v);
    return length > 0 ? dvec(v.x / length, v.y / length, v.z / length) : v;
}

/* Unlike fmin and fmax these are one instruction, and treat zeros of either sign alike on every
 * platform. */
static inline double dmin(double a, double b)
{
    return a < b ? a : b;
}

static inline double dmax(double a, double b)
{
    return a > b ? a : b;
}

static inline double dclamp(double value, double low, double high)
{
    return dmin(dmax(value, low), high);
}

static inline dvec3 dvec_min(dvec3 a, dvec3 b)
{
    return dvec(dmin(a.x, b.x), dmin(a.y, b.y), dmin(a.z, b.z));
}

static inline dvec3 dvec_max(dvec3 a, dvec3 b)
{
    return dvec(dmax(a.x, b.x), dmax(a.y, b.y), dmax(a.z, b.z));
}

static inline dvec3 dvec_clamp(dvec3 v, dvec3 low, dvec3 high)
{
    return dvec_min(dvec_max(v, low), high);
}

/* The largest magnitude of the three parts. */
static inline double dvec_reach(dvec3 v)
{
    return dmax(dmax(fabs(v.x), fabs(v.y)), fabs(v.z));
}

/* The axis of that part; the first, if they tie. */
static inline int dvec_main_axis(dvec3 v)
{
    int is_y = fabs(v.y) > fabs(v.x), is_z = fabs(v.z) > dmax(fabs(v.x), fabs(v.y));
    return (is_y & ~is_z) + 2 * is_z;
}

/* The unit vector along an axis, times `sign`. */
static inline dvec3 dvec_axis(int axis, double sign)
{
    return dvec(axis == 0 ? sign : 0, axis == 1 ? sign : 0, axis == 2 ? sign : 0);
}

/* True of zero too. */
static inline bool dvec_is_axial(dvec3 v)
{
    return (v.x != 0) + (v.y != 0) + (v.z != 0) < 2;
}

/* Not of unit length, and zero only if `v` is. */
HULL_MAY_INLINE dvec3 dvec_perpendicular(dvec3 v)
{
    return dvec_cross(v, dvec_axis((dvec_main_axis(v) + 1) % 3, 1));
}

/* A normal as it is reported. Adding zero turns -0 into 0. */
static inline hull_vec3 dvec_round_normal(dvec3 v)
{
    return dvec_round(dvec_add(v, dvec(0, 0, 0)));
}

HULL_INLINE bool hull_vec3_equal(hull_vec3 a, hull_vec3 b)
{
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

HULL_INLINE bool hull_is_finite(hull_vec3 v)
{
    return isfinite(v.x) && isfinite(v.y) && isfinite(v.z);
}

HULL_INLINE bool hull_aabb_is_valid(hull_aabb box)
{
    return hull_is_finite(box.mins) && hull_is_finite(box.maxs) && box.mins.x <= box.maxs.x &&
           box.mins.y <= box.maxs.y && box.mins.z <= box.maxs.z;
}

/* hull_aabbs_touch without its checks, so either box may be infinite. */
HULL_INLINE bool aabbs_touch_unchecked(hull_aabb a, hull_aabb b)
{
    return a.mins.x <= b.maxs.x && b.mins.x <= a.maxs.x && a.mins.y <= b.maxs.y &&
           b.mins.y <= a.maxs.y && a.mins.z <= b.maxs.z && b.mins.z <= a.maxs.z;
}

/* Sine and cosine of an angle in degrees: exact at right angles, and the same bits everywhere. */
void hull_sin_cos(double degrees, double *sine, double *cosine);

#endif
