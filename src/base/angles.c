/* Trigonometry with the same bits on every platform, which the C library does not promise. */
#include "vector.h"

/* Taylor series by Horner's rule. Within 45 degrees, ten terms leave less than a double's rounding.
 * `first` is 1 for the cosine, and 2 for the sine divided by the angle. */
static double alternating_series(double square, int first)
{
    double sum = 1;
    for (int n = first + 18; n >= first; n -= 2)
        sum = 1 - sum * square / (n * (n + 1));
    return sum;
}

void hull_sin_cos(double degrees, double *sine, double *cosine)
{
    if (!isfinite(degrees)) {
        *sine = *cosine = NAN;
        return;
    }
    double turn = fmod(degrees, 360); /* Always exact. */
    double quarters = floor(turn / 90 + 0.5);
    double angle = (turn - quarters * 90) * (3.14159265358979323846 / 180);
    double near_sine = angle * alternating_series(angle * angle, 2);
    double near_cosine = alternating_series(angle * angle, 1);
    const double cycle[4] = {near_sine, near_cosine, 0 - near_sine, 0 - near_cosine};
    int quarter = (int)quarters + 4;
    *sine = cycle[quarter % 4];
    *cosine = cycle[(quarter + 1) % 4];
}

hull_quat hull_quat_from_angles(float pitch, float yaw, float roll)
{
    /* Roll about X, then pitch about Y, then yaw about Z. */
    dvec3 sine, cosine;
    hull_sin_cos(roll / 2.0, &sine.x, &cosine.x);
    hull_sin_cos(pitch / 2.0, &sine.y, &cosine.y);
    hull_sin_cos(yaw / 2.0, &sine.z, &cosine.z);
    return (hull_quat){(float)(sine.x * cosine.y * cosine.z - cosine.x * sine.y * sine.z),
                       (float)(cosine.x * sine.y * cosine.z + sine.x * cosine.y * sine.z),
                       (float)(cosine.x * cosine.y * sine.z - sine.x * sine.y * cosine.z),
                       (float)(cosine.x * cosine.y * cosine.z + sine.x * sine.y * sine.z)};
}
