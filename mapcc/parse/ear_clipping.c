#include "ear_clipping.h"

void start_ear_clipping(ear_clipper *ring, const dvec3 *points, const uint32_t *corners,
                        uint32_t count)
{
    dvec3 normal = dvec(0, 0, 0), first = points[corners[0]];
    for (uint32_t i = 2; i < count; i++)
        normal = dvec_add(normal, dvec_cross(dvec_sub(points[corners[i - 1]], first),
                                             dvec_sub(points[corners[i]], first)));
    int axis = dvec_main_axis(normal);
    for (uint32_t i = 0; i < count; i++) {
        dvec3 point = points[corners[i]];
        ring->x[i] = point.at[(axis + 1) % 3];
        ring->y[i] = point.at[(axis + 2) % 3] * (normal.at[axis] < 0 ? -1 : 1);
        ring->previous[i] = (uint16_t)((i + count - 1) % count);
        ring->next[i] = (uint16_t)((i + 1) % count);
    }
    ring->left = count;
    ring->tip = 1;
    ring->has_ears = true;
}

/* Positive if the path through the three corners turns left. */
static double turn(const ear_clipper *ring, uint32_t a, uint32_t b, uint32_t c)
{
    return (ring->x[b] - ring->x[a]) * (ring->y[c] - ring->y[a]) -
           (ring->y[b] - ring->y[a]) * (ring->x[c] - ring->x[a]);
}

static bool coincide(const ear_clipper *ring, uint32_t a, uint32_t b)
{
    return ring->x[a] == ring->x[b] && ring->y[a] == ring->y[b];
}

static bool is_ear(const ear_clipper *ring, uint32_t tip)
{
    uint32_t before = ring->previous[tip], after = ring->next[tip];
    if (coincide(ring, tip, after))
        return true;
    if (!(turn(ring, before, tip, after) > 0))
        return false;
    for (uint32_t other = ring->next[after]; other != before; other = ring->next[other])
        if (turn(ring, after, before, other) >= 0 && turn(ring, before, tip, other) >= 0 &&
            turn(ring, tip, after, other) >= 0 && !coincide(ring, other, before) &&
            !coincide(ring, other, tip) && !coincide(ring, other, after))
            return false;
    return true;
}

bool clip_ear(ear_clipper *ring, uint32_t ear[3])
{
    if (ring->left < 3)
        return false;
    uint32_t tip = ring->tip;
    for (uint32_t tried = 0; ring->has_ears && ring->left > 3 && !is_ear(ring, tip);
         tip = ring->next[tip])
        ring->has_ears = ++tried < ring->left;
    uint16_t before = ring->previous[tip], after = ring->next[tip];
    ear[0] = before;
    ear[1] = tip;
    ear[2] = after;
    ring->next[before] = after;
    ring->previous[after] = before;
    ring->tip = after;
    ring->left--;
    return true;
}
