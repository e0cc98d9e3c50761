/* What the parts of the judge share: one query, held against one solid at a time. */
#ifndef REFERENCE_TRIAL_H
#define REFERENCE_TRIAL_H

#include "gap.h"
#include "judge.h"

/* The reference's own rounding, at a million units from the origin, is below this. */
#define NOISE 1e-8

typedef struct trial {
    const reference *truth;
    const hull_query *query;
    segment path;
    bool is_line;
    bool is_thin; /* Thin enough to be swept as `thick` instead. */
    double tolerance;
    double farthest; /* That a sweep may stop from a solid: 1/8 at the usual tolerance. */
    convex shape, thick;

    const reference_solid *solid; /* The one in hand. */
    pairing pair;                 /* Of that solid and one of the two shapes. */
    /* Deeper than this is surely inside: the touch depth, and half again for the floats in which
     * the solid is stored. */
    double deep;

    verdict verdict;
} trial;

trial trial_open(const reference *truth, const hull_query *query);
verdict trial_close(trial *court);

/* Takes a solid in hand, paired with the shape as it was given. */
void trial_take(trial *court, const reference_solid *solid);
/* Takes the next solid from `*index` on that the query heeds and whose bounds are near `path`. */
bool trial_take_next(trial *court, segment path, size_t *index);
/* Takes the solid that a result names; there is a breach if the query does not heed it. */
bool trial_take_named(trial *court, hull_object object, uint32_t solid);

/* Pairs the solid in hand with the thick shape, or with the given one again. */
void trial_thicken(trial *court, bool is_thick);
/* Whether a line surely touches the solid in hand. */
bool trial_line_touches(const trial *court, segment path);

/* Records a breach by the solid in hand, unless there is one already. */
#ifdef __GNUC__
__attribute__((format(printf, 3, 4)))
#endif
void convict(trial *court, breach kind, const char *format, ...);

/* Of the solid in hand: that the shape passed it rightly, if it got `fraction` of the way. */
void check_passage(trial *court, double fraction);
/* Of the solid in hand: that it rightly stopped the shape, and is rightly described. */
void check_stop(trial *court, const hull_hit *hit);
/* That a position is the one that goes with a fraction. */
void check_on_path(trial *court, float fraction, hull_vec3 position);

#endif
