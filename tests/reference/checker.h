/* What the parts of the checker share: one query, held against one solid at a time. */
#ifndef REFERENCE_CHECKER_H
#define REFERENCE_CHECKER_H

#include "contract.h"
#include "gap.h"
#include "verify.h"

/* The reference's own rounding, at a million units from the origin, is below this. */
#define NOISE 1e-8
/* Unit normals nearer than this are of one face. */
#define SAME_NORMAL 1e-5

typedef struct checker {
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
    double deep;                  /* Deeper than this is surely inside it. */

    verdict verdict;
} checker;

checker checker_open(const reference *truth, const hull_query *query);
verdict checker_close(checker *check);

/* Takes a solid in hand, paired with the shape as it was given. */
void checker_take(checker *check, const reference_solid *solid);
/* Takes the next solid from `*index` on that the query heeds and whose bounds are near `path`. */
bool checker_take_next(checker *check, segment path, size_t *index);
/* The same for the next that blocks it. */
bool checker_take_next_blocker(checker *check, segment path, size_t *index);
/* Takes the solid that a result names; there is a breach if the query does not heed it. */
bool checker_take_named(checker *check, hull_object object, uint32_t solid);

/* Pairs the solid in hand with the thick shape, or with the given one again. */
void checker_thicken(checker *check, bool is_thick);
/* Whether a line surely touches the solid in hand. */
bool checker_line_touches(const checker *check, segment path);

/* Records a breach by the solid in hand, unless there is one already. */
#ifdef __GNUC__
__attribute__((format(printf, 3, 4)))
#endif
void checker_fail(checker *check, breach kind, const char *format, ...);

/* Of the solid in hand: that the shape passed it rightly, if it got `fraction` of the way. */
void check_passage(checker *check, double fraction);
/* Of the solid in hand: that it rightly stopped the shape, and is rightly described. */
void check_stop(checker *check, const hull_hit *hit);
/* That the next line may start where this one, which got `fraction` of the way, has ended. */
void check_line_end(checker *check, const hull_hit *hit, double fraction);
/* Whether a line, from where it stopped to where it would hit, has no room for a position: it lies
 * between two solids, or is still within the touch depth of one that it started in. */
bool line_is_in_narrow_gap(const checker *check, const hull_hit *hit);
/* That a position is the one that goes with a fraction. */
void check_on_path(checker *check, float fraction, hull_vec3 position);

#endif
