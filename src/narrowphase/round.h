/* What the tests of round shapes share with their vectorised common case, kernel/round.h.
 *
 * An *upright* shape is a sphere, or a capsule that lies along an axis, and is not thin. Its core
 * is its cast's box, less the radius all round. */
#ifndef HULL_ROUND_H
#define HULL_ROUND_H

#include "cast.h"

/* Every hit of a round shape on an edge or corner ranks alike, after those on faces. */
#define HULL_RANK_ROUND_EDGE 1.0

/* How a shape meets one solid. */
typedef struct hull_meeting {
    hull_contact contact;
    double touched; /* Orders contacts by which is really made first. */
    dvec3 point;    /* On the solid, where the shape stops, if that was found on the way. */
    bool has_point;
} hull_meeting;

/* The surface that a round or turned shape would really touch first.
 *
 * Past a flush seam such a shape meets the buried edge of one solid soon after the face of the
 * next, yet may come within a skin of the former first. It is then told of the face. */
typedef struct hull_first_touch {
    double fraction;
    hull_vec3 normal;
    uint32_t solid; /* HULL_NONE until there is one. */
} hull_first_touch;

/* What the search of one model has found. */
typedef struct hull_finding {
    hull_nearest nearest;
    hull_first_touch touch;
    dvec3 point; /* The nearest's. */
    bool has_point;
} hull_finding;

HULL_INLINE void hull_finding_reset(hull_finding *finding)
{
    hull_nearest_reset(&finding->nearest);
    finding->touch.fraction = HULL_NEVER;
    finding->touch.solid = HULL_NONE;
    finding->has_point = false;
}

HULL_INLINE void hull_finding_offer(hull_finding *finding, const hull_meeting *meeting,
                                    uint32_t solid)
{
    if (hull_nearest_offer(&finding->nearest, &meeting->contact, solid)) {
        finding->has_point = meeting->has_point;
        if (meeting->has_point)
            finding->point = meeting->point;
    }
    hull_first_touch *touch = &finding->touch;
    if (meeting->touched < touch->fraction ||
        (meeting->touched == touch->fraction && solid < touch->solid))
        *touch = (hull_first_touch){meeting->touched, meeting->contact.normal, solid};
}

/* The search must go on to the first touch, which may be later than the stop. */
HULL_INLINE float hull_touch_limit(const hull_first_touch *touch)
{
    return (float)dmin(touch->fraction, 1);
}

/* Whether a round shape's hit on an edge might have to take the normal of its first touch: the two
 * differ, but by no more than a buried edge can tilt one. */
HULL_INLINE bool hull_normal_may_be_buried(hull_vec3 own, hull_vec3 first, double radius,
                                           double skin)
{
    return dvec_dot(dvec_from(own), dvec_from(first)) * (radius + 2.5 * skin) >=
               radius + skin / 2 &&
           dvec_reach(dvec_sub(dvec_from(own), dvec_from(first))) > 0;
}

/* For an upright shape that none of a brush's planes keeps out. It is not within a skin before
 * `stop`. May set, and never clears, *may_round_inside. */
bool hull_upright_meets_edges(const hull_world *world, const hull_cast *cast, double radius,
                              uint32_t solid, double stop, bool starts_outside,
                              hull_meeting *meeting, bool *may_round_inside);
bool hull_upright_meets_triangle(const hull_world *world, const hull_cast *cast, double radius,
                                 uint32_t solid, hull_meeting *meeting, bool *may_round_inside);

#endif
