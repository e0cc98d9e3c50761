/* What is wrong with a level, from where a player can get to in it. */
#ifndef PLAYABLE_FINDINGS_H
#define PLAYABLE_FINDINGS_H

#include "reach.h"

typedef enum finding_kind {
    FINDING_ESCAPE,
    FINDING_TRAP,
    FINDING_UNREACHED,
    FINDING_KIND_COUNT
} finding_kind;

typedef enum finding_cause {
    CAUSE_FALL,     /* Of an escape: it falls for ever. */
    CAUSE_SKY,      /* Of an escape: it stands on the sky box. */
    CAUSE_CLIP_GAP, /* Of an escape: it gets out through a gap in a clip wall. */
    CAUSE_NO_WAY_OUT,
    CAUSE_NO_WAY_IN,
    CAUSE_NO_ROOM /* A spawn point where the player does not fit. */
} finding_cause;

typedef struct finding {
    finding_kind kind;
    finding_cause cause;
    hull_vec3 position; /* Of the player's origin, or of the entity. */
    hull_aabb bounds;   /* Of all the positions that it stands for. */
    uint32_t solid;     /* The clip beside an escape, the floor of a trap, or HULL_NONE. */
    uint32_t entity;    /* That is not reached, or HULL_NONE. */
    hull_vec3 *way;     /* From a spawn point, or as near as it gets. A stb_ds array. */
} finding;

/* Returns a stb_ds array, in the order of the kinds. Before it calls a place a trap or out of
 * reach it explores harder there, so the graph may grow. */
finding *list_findings(reach_graph *graph);

static inline void widen_finding(finding *found, hull_vec3 point)
{
    found->bounds.mins = dvec_round(dvec_min(dvec_from(found->bounds.mins), dvec_from(point)));
    found->bounds.maxs = dvec_round(dvec_max(dvec_from(found->bounds.maxs), dvec_from(point)));
}

/* For list_findings: adds them to a stb_ds array, and sets `can_end` where it was in doubt. */
void add_escapes(reach_graph *graph, finding **findings);

#endif
