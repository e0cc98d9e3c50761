#include "planes.h"

/* A normal this near an axis is on it: editors leave noise in the last digits of their points. At
 * the edge of the largest map this moves a surface by 1/32768 at most. */
#define AXIAL_SLOPE 0x1p-36
/* Up to here plain doubles place a plane to well under a millionth of a unit. */
#define NEAR_REACH 0x1p21
/* The square of the sine below which a cross product has cancelled too many digits. */
#define THIN_SINE_SQUARED 0x1p-20
/* Points are in a line if one is off it by no more than this share of their coordinates, which is
 * what rounding their decimals can do. */
#define COLLINEAR_SHARE 0x1p-50

/* Double-double arithmetic: a sum of two doubles, for twice the digits (Dekker, 1971). */
typedef struct wide {
    double high, low;
} wide;

static wide exact_sum(double a, double b)
{
    double sum = a + b, b_part = sum - a;
    return (wide){sum, (a - (sum - b_part)) + (b - b_part)};
}

static wide split_in_halves(double a)
{
    double scaled = a * (0x1p27 + 1), high = scaled - (scaled - a);
    return (wide){high, a - high};
}

static wide wide_add(wide a, wide b)
{
    wide sum = exact_sum(a.high, b.high);
    return exact_sum(sum.high, sum.low + (a.low + b.low));
}

static wide wide_multiply(wide a, wide b)
{
    wide x = split_in_halves(a.high), y = split_in_halves(b.high);
    double product = a.high * b.high;
    double lost = ((x.high * y.high - product) + x.high * y.low + x.low * y.high) + x.low * y.low;
    return exact_sum(product, lost + (a.high * b.low + a.low * b.high));
}

/* The plane's equation, not yet scaled, from points that are far away or nearly in a line. */
static plane careful_equation(const dvec3 points[3])
{
    wide a[3], b[3], distance = {0, 0};
    for (int axis = 0; axis < 3; axis++) {
        a[axis] = exact_sum(points[0].at[axis], -points[1].at[axis]);
        b[axis] = exact_sum(points[2].at[axis], -points[1].at[axis]);
    }
    plane equation;
    for (int axis = 0; axis < 3; axis++) {
        int u = (axis + 1) % 3, v = (axis + 2) % 3;
        wide negated = {-a[v].high, -a[v].low};
        wide part = wide_add(wide_multiply(a[u], b[v]), wide_multiply(negated, b[u]));
        equation.normal.at[axis] = part.high;
        distance = wide_add(distance, wide_multiply(part, (wide){points[1].at[axis], 0}));
    }
    equation.distance = distance.high;
    return equation;
}

static bool is_axial(dvec3 normal, int axis)
{
    double across = fabs(normal.at[(axis + 1) % 3]) + fabs(normal.at[(axis + 2) % 3]);
    return across <= AXIAL_SLOPE * fabs(normal.at[axis]);
}

/* Adding zero turns -0 into 0, so that equal planes have equal bits. */
static plane axial_plane(int axis, bool faces_up, double coordinate)
{
    plane result = {dvec(0, 0, 0), (faces_up ? coordinate : -coordinate) + 0.0};
    result.normal.at[axis] = faces_up ? 1 : -1;
    return result;
}

bool plane_from_equation(dvec3 normal, double distance, plane *result)
{
    double squared = dvec_dot(normal, normal);
    /* Well clear of underflow and overflow, and not NaN. */
    if (!(squared > 1e-200 && squared < 1e200 && fabs(distance) <= DBL_MAX))
        return false;
    int axis = dvec_main_axis(normal);
    if (is_axial(normal, axis)) {
        *result = axial_plane(axis, normal.at[axis] > 0, distance / normal.at[axis]);
    } else {
        double length = sqrt(squared);
        result->normal =
            dvec(normal.x / length + 0.0, normal.y / length + 0.0, normal.z / length + 0.0);
        result->distance = distance / length + 0.0;
    }
    return true;
}

bool plane_from_points(const dvec3 points[3], plane *result)
{
    dvec3 a = dvec_sub(points[0], points[1]), b = dvec_sub(points[2], points[1]);
    dvec3 normal = dvec_cross(a, b);
    double reach = dmax(dmax(dvec_reach(points[0]), dvec_reach(points[1])), dvec_reach(points[2]));
    double noise = COLLINEAR_SHARE * reach * (dvec_reach(a) + dvec_reach(b));
    if (!(dvec_reach(normal) > noise))
        return false;

    int axis = dvec_main_axis(normal);
    bool level_points = a.at[axis] == 0 && b.at[axis] == 0;
    if (level_points || (reach <= NEAR_REACH && is_axial(normal, axis))) {
        *result = axial_plane(axis, normal.at[axis] > 0, points[1].at[axis]);
        return true;
    }
    if (reach <= NEAR_REACH &&
        dvec_dot(normal, normal) > THIN_SINE_SQUARED * dvec_dot(a, a) * dvec_dot(b, b))
        return plane_from_equation(normal, dvec_dot(normal, points[1]), result);
    plane equation = careful_equation(points);
    return plane_from_equation(equation.normal, equation.distance, result);
}
