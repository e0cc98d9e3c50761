/* A patch's normal and texture coordinates at a point. */
#include "patches.h"

/* Where a row is collapsed to a point there is no normal, so one is taken from this share of the
 * way to the middle. */
#define INWARD_STEP 1e-3

typedef struct weights {
    double of_value[3], of_slope[3];
} weights;

static weights weights_at(double t)
{
    return (weights){{(1 - t) * (1 - t), 2 * t * (1 - t), t * t}, {t - 1, 1 - 2 * t, t}};
}

/* Zero if the two directions are all but parallel, or one has no length. */
static dvec3 normal_at(const patch_piece *piece, double first, double second)
{
    weights a = weights_at(first), b = weights_at(second);
    dvec3 along_first = dvec(0, 0, 0), along_second = along_first;
    for (int i = 0; i < 3; i++) {
        for (int j = 0; j < 3; j++) {
            dvec3 point = dvec_sub(piece->points[i][j], piece->points[1][1]);
            along_first = dvec_along(along_first, point, a.of_slope[i] * b.of_value[j]);
            along_second = dvec_along(along_second, point, a.of_value[i] * b.of_slope[j]);
        }
    }
    dvec3 normal = piece->is_mirrored ? dvec_cross(along_second, along_first)
                                      : dvec_cross(along_first, along_second);
    double size = dvec_dot(along_first, along_first) + dvec_dot(along_second, along_second);
    return dvec_length(normal) > size * INWARD_STEP * INWARD_STEP ? dvec_unit(normal)
                                                                  : dvec(0, 0, 0);
}

vertex_attributes patch_attributes_at(const patch_piece *piece, double first, double second)
{
    dvec3 normal = normal_at(piece, first, second);
    if (dvec_reach(normal) == 0)
        normal = normal_at(piece, first + (0.5 - first) * INWARD_STEP,
                           second + (0.5 - second) * INWARD_STEP);
    vertex_attributes corner = {.normal = dvec_round_normal(normal)};
    weights a = weights_at(first), b = weights_at(second);
    for (int k = 0; k < 2; k++) {
        double sum = 0;
        for (int i = 0; i < 3; i++)
            for (int j = 0; j < 3; j++)
                sum += a.of_value[i] * b.of_value[j] * piece->coordinates[i][j][k];
        corner.coordinates[k] = round_to_float(sum);
    }
    return corner;
}
