/* Inside the runtime: queries of any shape, against any number of placed things.
 *
 * A *source* (one model, a scene, or one object of it) is made of *pieces*. A query becomes a
 * *probe* in world space, and then another in the frame of each piece that it may meet. */
#ifndef HULL_SHAPES_H
#define HULL_SHAPES_H

#include "../base/rotation.h"
#include "../narrowphase/convex.h"
#include "../narrowphase/round.h"

/* A model where it stands, or a game's shape dressed as a world of one solid. */
typedef struct hull_piece {
    const hull_world *world;
    const hull_frame *frame; /* NULL if it stands where it was baked. */
    hull_object object;      /* Its low half orders the pieces. */
    uint32_t model;
    uint32_t contents; /* Unless zero, in place of each solid's own. */
    double tolerance, least_touch;
    double radius;
    bool is_shape;
    bool is_round; /* A game's sphere or capsule, whose core is a triangle's first two corners. */
    bool is_turned;
} hull_piece;

typedef struct hull_probe {
    hull_cast cast;
    hull_span span;
    hull_body body;
    dvec3 offset;  /* From the query's position to the body's centre. */
    bool is_plain; /* A line or an axis-aligned box, in world space. */
    /* The rest is set once it is aimed at a piece. */
    const hull_piece *piece;
    const struct hull_probe *outer; /* The same in world space. */
    uint32_t
        exact_axes;    /* A bit for each of the piece's axes that lies along one of the world's. */
    bool uses_kernels; /* It is plain in this frame too, and the piece is not round. */
    bool is_upright;   /* As round.h means it, against a piece that is neither turned nor round. */
    bool is_thin;      /* It could fit in a seam, and is swept as if thicker. */
} hull_probe;

/* Returns the greatest fraction that is still of interest, or a negative number to stop. */
typedef float hull_probe_visitor(void *context, const hull_probe *probe);

typedef struct hull_source {
    /* Aims `outer` at each piece that it may come within a skin of by `limit`. */
    void (*visit)(const struct hull_source *source, const hull_probe *outer, float limit,
                  hull_probe_visitor *visit, void *context);
    const void *data;
    uint32_t index;
    float tolerance;
    hull_aabb bounds;
} hull_source;

HULL_INLINE const hull_file_solid *probe_solid(const hull_probe *probe, uint32_t solid)
{
    return &HULL_RECORDS(probe->piece->world, hull_file_solid, SOLIDS)[solid];
}

HULL_INLINE dvec3 probe_move(const hull_probe *probe)
{
    return dvec_sub(probe->cast.end.xyz, probe->cast.start.xyz);
}

HULL_INLINE dvec3 probe_position(const hull_probe *probe, double fraction)
{
    return dvec_along(probe->cast.start.xyz, probe_move(probe), fraction);
}

/* A line's stop at a triangle is made safe in the piece's frame, and then rounds in the world's. */
HULL_INLINE bool probe_may_round_past(const hull_probe *probe, uint32_t solid)
{
    return probe->cast.is_line && probe->piece->frame && !probe->piece->is_shape &&
           probe_solid(probe, solid)->kind == HULL_SOLID_TRIANGLE;
}

/* A fraction of the whole query, from one of the part that the probe covers. */
HULL_INLINE float probe_whole_fraction(const hull_probe *probe, float fraction)
{
    return (float)dmin(probe->span.first + probe->span.length * fraction, 1);
}

/* ---- probe.c ---- */

/* The shape is valid. */
hull_body hull_body_of_shape(const hull_shape *shape, dvec3 *offset);
void hull_probe_prepare(hull_probe *probe, const hull_query *query);
/* Cuts a very long probe to the part near the source. Returns false if there is none. */
bool hull_probe_shorten(hull_probe *probe, const hull_source *source);

/* Prepares a valid query in world space. Returns false if it never comes near the source. */
HULL_INLINE bool hull_probe_begin(hull_probe *probe, const hull_query *query,
                                  const hull_source *source)
{
    hull_probe_prepare(probe, query);
    return dmax(dvec_reach(probe->cast.start.xyz), dvec_reach(probe->cast.end.xyz)) <=
               HULL_PLAIN_REACH ||
           hull_probe_shorten(probe, source);
}

void hull_probe_aim(hull_probe *probe, const hull_probe *outer, const hull_piece *piece);
/* Visits the solids that the probe may meet by `limit`. */
void hull_probe_walk(const hull_probe *probe, float limit, hull_visitor *visit, void *context);
hull_candidate hull_probe_candidate(const hull_probe *probe, uint32_t solid);
hull_response hull_probe_response(const hull_probe *probe, uint32_t solid);
/* Whether the solid would block. May set, and never clears, *may_round_inside. */
bool hull_probe_meet(const hull_probe *probe, uint32_t solid, hull_meeting *meeting,
                     bool *may_round_inside);
/* Fills in a hit in world space, with the fraction of the probe's own span. */
void hull_probe_hit(const hull_probe *probe, const hull_finding *finding, hull_hit *hit);
hull_vec3 hull_probe_world_normal(const hull_probe *probe, dvec3 normal);
void hull_target_of_solid(const hull_piece *piece, uint32_t solid, hull_target *target);

/* ---- round.c and planes.c ---- */

/* The body's radius and the piece's together are more than the solid's touch depth. */
bool hull_round_meets_solid(const hull_probe *probe, const hull_body *body, uint32_t solid,
                            hull_meeting *meeting, bool *may_round_inside);
bool hull_turned_box_meets_solid(const hull_probe *probe, const hull_body *box, uint32_t solid,
                                 hull_contact *contact, bool *may_round_inside);

typedef struct hull_way_out {
    dvec3 direction; /* In the piece's frame. */
    double depth;    /* Negative if the shape is clear of the solid that way. */
} hull_way_out;

/* The shortest ways out of a solid from the probe's start, in order. Returns at least one. */
uint32_t hull_list_ways_out(const hull_probe *probe, uint32_t solid, hull_way_out *ways,
                            uint32_t capacity);

/* ---- The queries, over any source. A NULL source refuses. ---- */

/* Returns `source`, or NULL if there is no such model. */
const hull_source *hull_source_of_model(hull_source *source, const hull_world *world,
                                        uint32_t model);

bool hull_source_trace(const hull_source *source, const hull_query *query, hull_hit *hit);
/* The same for a prepared query. The fraction is of its span. */
bool hull_source_trace_probe(const hull_source *source, const hull_probe *outer, hull_hit *hit);
bool hull_source_trace_any(const hull_source *source, const hull_query *query);
bool hull_source_overlaps(const hull_source *source, const hull_query *query);
hull_list hull_source_trace_multi(const hull_source *source, const hull_query *query,
                                  hull_multi_mode mode, hull_crossing *crossings,
                                  uint32_t capacity);
hull_list hull_source_list_overlaps(const hull_source *source, const hull_query *query,
                                    hull_overlap *overlaps, uint32_t capacity);

/* A player's width: more than a door or a lift covers in a tick. */
#define HULL_DEFAULT_UNSTICK 32.0f

bool hull_source_unstick(const hull_source *source, const hull_query *query, float max_distance,
                         hull_vec3 *position);

#endif
