/* Inside the runtime: a query made ready for one model, and what it meets there. */
#ifndef HULL_CAST_H
#define HULL_CAST_H

#include "../file/records.h"
#include "../query/cost.h"

/* Later than any fraction, and safe to do sums with. */
#define HULL_NEVER 1e300

/* A query that reaches past this is cut to the part near the model, to keep its fractions sharp. */
#define HULL_PLAIN_REACH 131072.0

/* A box that reaches past this may stop where floats are coarser than a solid's touch depth. */
#define HULL_PLAIN_BOX 1024.0

/* A box must be this many tolerances thick to be too thick for a seam: its half is then more than
 * any touch depth, which is at most half a tolerance. */
#define HULL_THINNEST_BOX 1.5

/* A dvec3 that vector code can load whole. The fourth lane is zero. */
typedef union dvec4 {
    dvec3 xyz;
    double at[4];
} dvec4;

/* A point or an axis-aligned box moving in a model's frame. For any other shape, the box around it:
 * that is enough to walk the tree. */
typedef struct hull_cast {
    dvec4 start, end;
    dvec4 mins, maxs; /* Zeros for a line. */
    double skin;      /* Zero for a line. */
    /* Raises each solid's touch depth, for a model placed where floats are coarser than where it
     * was baked. At most half the tolerance, and the same for every query of that placing. */
    double least_touch;
    const hull_filter *filter;
    hull_object object; /* For the filter. */
    hull_channel channel;
    uint32_t contents; /* What to visit. */
    uint32_t model;
    bool is_line;
    bool wants_any;      /* Stop at the first block found, nearest or not. */
    bool allows_repeats; /* A walk may visit a solid again, which lets a long one use the grid. */
    bool is_thickened;   /* mins and maxs were grown from these two, which are otherwise unset: */
    dvec3 thin_mins, thin_maxs;
} hull_cast;

/* The part of a very long query that a cast covers. */
typedef struct hull_span {
    double first, length;
} hull_span;

/* Orders contacts with equal fractions. An edge hit ranks by a time, above HULL_RANK_FACE. */
#define HULL_RANK_INSIDE (-1.0)
#define HULL_RANK_FACE 0.0

/* How one solid blocks a cast. A start inside has zero times, no normal and HULL_RANK_INSIDE. */
typedef struct hull_contact {
    double stop;  /* The fraction at which to stop, a skin short. */
    double enter; /* The fraction at which it would really touch. */
    double rank;
    hull_vec3 normal;
    uint32_t surface;
} hull_contact;

/* The first of the contacts offered so far. */
typedef struct hull_nearest {
    hull_contact contact;
    double stop;    /* The least of all stops, which the winner's equals when rounded to float. */
    float fraction; /* The winner's. */
    uint32_t solid; /* HULL_NONE until there is a contact. */
    /* The shape touches something slanted, so a rounded stop may be inside that: check it. */
    bool may_round_inside;
} hull_nearest;

HULL_INLINE void hull_nearest_reset(hull_nearest *nearest)
{
    nearest->contact.rank = HULL_NEVER;
    nearest->stop = 1;
    nearest->fraction = 1;
    nearest->solid = HULL_NONE;
    nearest->may_round_inside = false;
}

/* The contract's order: fraction, then rank, then index. Returns whether the contact won. */
HULL_INLINE bool hull_nearest_offer(hull_nearest *nearest, const hull_contact *contact,
                                    uint32_t solid)
{
    float fraction = (float)contact->stop;
    if (fraction > nearest->fraction)
        return false;
    nearest->stop = dmin(contact->stop, nearest->stop);
    if (HULL_UNLIKELY(fraction == nearest->fraction) &&
        (contact->rank > nearest->contact.rank ||
         (contact->rank == nearest->contact.rank && solid >= nearest->solid)))
        return false;
    nearest->contact = *contact;
    nearest->fraction = fraction;
    nearest->solid = solid;
    return true;
}

/* Given a solid that the cast may come within a skin of. Returns the greatest fraction that is
 * still of interest, or a negative number to end the walk. */
typedef float hull_visitor(void *context, uint32_t solid);

struct hull_finding;
struct hull_meeting;

/* The hot code, built once for each instruction set from kernel/. */
typedef struct hull_kernels {
    hull_path path;
    bool (*trace)(const hull_world *world, const hull_query *query, hull_hit *hit);
    void (*trace_many)(const hull_world *world, const hull_query *queries, hull_hit *hits,
                       size_t count);
    /* Offers `nearest` every solid that blocks a line or box and might win. */
    void (*search)(const hull_world *world, const hull_cast *cast, hull_nearest *nearest);
    /* Visits once, roughly nearest first, each solid with cast->contents that the cast touches and
     * comes within a skin of by `limit`, and some others. Does not filter. */
    void (*walk)(const hull_world *world, const hull_cast *cast, float limit, hull_visitor *visit,
                 void *context);
    /* The same without the grid. Returns the number of nodes tested. */
    uint32_t (*walk_tree)(const hull_world *world, const hull_cast *cast, float limit,
                          hull_visitor *visit, void *context);
    /* The quick way to a box's contact point, where it is over a brush's face or by an edge. */
    bool (*box_point)(const hull_world *world, const hull_cast *cast, const hull_file_solid *solid,
                      const hull_contact *contact, dvec4 *point);
    /* Whether one solid would block a line or box. May set, and never clears, *may_round_inside. */
    bool (*meet)(const hull_world *world, const hull_cast *cast, uint32_t solid,
                 hull_contact *contact, bool *may_round_inside);
    /* `search` and `meet` for an upright sphere or capsule (shapes/round.h). */
    void (*search_round)(const hull_world *world, const hull_cast *cast, double radius,
                         struct hull_finding *finding);
    bool (*meet_round)(const hull_world *world, const hull_cast *cast, double radius,
                       uint32_t solid, struct hull_meeting *meeting, bool *may_round_inside);
} hull_kernels;

/* Each returns NULL where the build or the CPU lacks that instruction set. */
const hull_kernels *hull_portable_kernels(void);
const hull_kernels *hull_simd128_kernels(void);
const hull_kernels *hull_avx2_kernels(void);

/* ---- query.c ---- */

bool hull_shape_is_valid(const hull_shape *shape);
/* Checks all but the model. */
bool hull_query_is_valid(const hull_query *query);

HULL_INLINE hull_channel hull_channel_or_default(hull_channel channel, bool is_line)
{
    if ((channel.blocks | channel.overlaps) == 0)
        channel.blocks = is_line ? HULL_MASK_SHOT : HULL_MASK_PLAYER;
    return channel;
}

HULL_INLINE hull_channel hull_query_channel(const hull_query *query)
{
    return hull_channel_or_default(query->channel, query->shape.kind == HULL_SHAPE_POINT);
}

/* The contents that might block: a callback may promote what the channel only overlaps. */
HULL_INLINE uint32_t hull_blocking_contents(hull_channel channel, const hull_filter *filter)
{
    return filter && filter->callback ? channel.blocks | channel.overlaps : channel.blocks;
}

/* Prepares a valid query. A box's bounds are filled in, and thickened if need be; for a round or
 * turned shape the caller sets them. */
void hull_cast_from_query(const hull_world *world, const hull_query *query, hull_cast *cast);

/* Cuts a cast that reaches past HULL_PLAIN_REACH to the part near the bounds, and says which part
 * that is. Returns false if it never comes near. Any other cast is left whole. */
bool hull_cast_shorten(hull_cast *cast, const float *mins, const float *maxs, hull_span *span);

/* The response once the ignore lists and the callback have had their say. `filter` may be NULL.
 * candidate->response is filled in from the channel. */
hull_response hull_respond(const hull_filter *filter, hull_channel channel,
                           hull_candidate *candidate);
hull_response hull_solid_response(const hull_world *world, const hull_cast *cast, uint32_t solid);

/* ---- trace.c ---- */

/* hull_trace for whatever the kernels' own entry does not take. */
bool hull_trace_unusual(const hull_world *world, const hull_query *query, hull_hit *hit);
/* Moves nearest->stop back, if need be, until the position there rounds to a valid start. */
void hull_settle_stop(const hull_world *world, const hull_cast *cast, hull_nearest *nearest);
/* For a thickened box that starts inside: judges the solid again with the box as it was given. */
bool hull_thin_box_meets_solid(const hull_world *world, const hull_cast *cast, uint32_t solid,
                               hull_contact *contact, bool *may_round_inside);

/* ---- shapes/: spheres, capsules and oriented boxes. ---- */

/* The query is valid. With a NULL `hit`, any block will do. */
bool hull_trace_convex(const hull_world *world, const hull_query *query, hull_hit *hit);

/* ---- triangle.c, triangle_box.c and brush.c: the tests that are not vectorised. ---- */

bool hull_line_meets_triangle(const hull_cast *cast, const hull_file_solid *solid,
                              hull_contact *contact);
bool hull_box_meets_triangle(const hull_cast *cast, const hull_file_solid *solid,
                             hull_contact *contact, bool *may_round_inside);
dvec3 hull_position_before_triangle(const hull_world *world, const hull_cast *cast,
                                    const hull_nearest *nearest);
/* For a line that starts in or on the brush. */
bool hull_line_starts_at_brush(const hull_world *world, const hull_cast *cast,
                               const hull_file_solid *solid, hull_contact *contact);
/* For a line that enters by an edge: gives the contact a face that it crosses there, and not one
 * that is buried under a neighbour if there is a choice. */
void hull_name_entered_face(const hull_world *world, const hull_cast *cast,
                            const hull_file_solid *solid, hull_contact *contact);
/* The whole rule of clip.h, for a box that stops near an edge. */
bool hull_box_meets_brush(const hull_world *world, const hull_cast *cast,
                          const hull_file_solid *solid, hull_contact *contact);
/* Where a box meets a solid's face, when the kernels find no point. */
dvec3 hull_box_point_on_face(const hull_world *world, const hull_cast *cast,
                             const hull_file_solid *solid, const hull_contact *contact);
/* A point of the solid within a skin of a box that it has stopped. */
dvec3 hull_box_contact_point(const hull_world *world, const hull_cast *cast,
                             const hull_file_solid *solid, const hull_contact *contact);

HULL_INLINE double hull_touch_depth(const hull_cast *cast, const hull_file_solid *solid)
{
    return dmax(solid->touch, cast->least_touch);
}

HULL_INLINE void hull_contact_inside(hull_contact *contact)
{
    *contact = (hull_contact){.rank = HULL_RANK_INSIDE, .surface = HULL_NONE};
}

/* ---- Filling in a hit ---- */

/* Field by field: GCC clears a whole struct with a string instruction that is slow to start. */
HULL_INLINE void hull_hit_miss(hull_hit *hit, hull_vec3 end)
{
    hit->fraction = 1;
    hit->position = hit->point = end;
    hit->normal = (hull_vec3){0, 0, 0};
    hit->contents = hit->surface_flags = 0;
    hit->surface = hit->solid = hit->model = hit->entity = HULL_NONE;
    hit->object = 0;
    hit->texture = "";
    hit->blocked = hit->started_inside = hit->refused = false;
    for (size_t i = 0; i < sizeof hit->reserved; i++)
        hit->reserved[i] = 0;
}

HULL_INLINE void hull_hit_refuse(hull_hit *hit, hull_vec3 start)
{
    hull_hit_miss(hit, start);
    hit->fraction = 0;
    hit->blocked = hit->refused = true;
}

/* Fills in all of a hit but its fraction, position and point. */
HULL_INLINE void hull_hit_describe(const hull_world *world, const hull_contact *contact,
                                   uint32_t index, hull_hit *hit)
{
    const hull_file_solid *solid = &HULL_RECORDS(world, hull_file_solid, SOLIDS)[index];
    hit->normal = contact->normal;
    hit->contents = solid->contents;
    hit->surface = contact->surface;
    hit->solid = index;
    hit->model = solid->model;
    hit->entity = solid->entity;
    hit->object = 0;
    hit->blocked = true;
    hit->started_inside = contact->rank == HULL_RANK_INSIDE;
    hit->refused = false;
    for (size_t i = 0; i < sizeof hit->reserved; i++)
        hit->reserved[i] = 0;
    if (HULL_UNLIKELY(contact->surface == HULL_NONE)) {
        hit->surface_flags = 0;
        hit->texture = "";
        return;
    }
    const hull_file_surface *surface =
        &HULL_RECORDS(world, hull_file_surface, SURFACES)[contact->surface];
    hit->surface_flags = surface->flags;
    hit->texture = HULL_RECORDS(world, char, STRINGS) + surface->texture;
}

/* How far above a brush's face a line stops. Rounded to floats, a hit on a slanted face could be
 * behind it, and the next line would start on the wrong side. This is more than rounding takes
 * away, and with rounding added, still less than the touch depth of a neighbour. */
HULL_INLINE double hull_line_lift(const hull_cast *cast, const hull_file_solid *solid,
                                  const hull_nearest *nearest)
{
    hull_vec3 normal = nearest->contact.normal;
    int is_slanted =
        (fabsf(normal.x) < 1) & (fabsf(normal.y) < 1) & (fabsf(normal.z) < 1) & (nearest->stop > 0);
    return 0.5 * is_slanted * hull_touch_depth(cast, solid);
}

HULL_INLINE dvec3 hull_line_position(const hull_world *world, const hull_cast *cast,
                                     const hull_nearest *nearest)
{
    const hull_file_solid *solid = &HULL_RECORDS(world, hull_file_solid, SOLIDS)[nearest->solid];
    if (solid->kind != HULL_SOLID_BRUSH)
        return hull_position_before_triangle(world, cast, nearest);
    hull_vec3 normal = nearest->contact.normal;
    dvec3 point =
        dvec_along(cast->start.xyz, dvec_sub(cast->end.xyz, cast->start.xyz), nearest->stop);
    return dvec_along(point, dvec_from(normal), hull_line_lift(cast, solid, nearest));
}

/* The whole hit of a line or box, in the model's frame. nearest->solid is not HULL_NONE. */
void hull_hit_from_nearest(const hull_world *world, const hull_cast *cast,
                           const hull_nearest *nearest, hull_hit *hit);

#endif
