/* The one way through the runtime. Every query, of any shape, takes these steps:
 *
 *     1. Prepare       hull_prepare turns the query into a cast.                  prepare.h
 *     2. Broad phase   A scene's tree offers instances, and each model's grid     search.c
 *                      or tree offers solids.                                     ../broadphase/
 *     3. Narrow phase  Each solid is tested alone. Its contact goes to a          ../narrowphase/
 *                      collector, which keeps the closest, any, or all.
 *     4. Finish        The contact becomes a hit, with a normal and a position    finish.h
 *                      that are right for everything else that is there.
 *
 * trace.c shows them in order, and docs/architecture.md follows a query through them. */
#ifndef HULL_PIPELINE_H
#define HULL_PIPELINE_H

#include "../broadphase/broadphase.h"
#include "../hull_scene.h"
#include "../narrowphase/narrowphase.h"

/* ---- What is asked ---- */

/* The responses that a search wants to hear of. */
#define HULL_WANT(response) (1u << (response))

/* A valid query, in double and in world space. */
typedef struct hull_cast {
    hull_sweep sweep; /* With the colliders' tolerance. */
    hull_proxy shape; /* The sweep points to it, so a copy must not outlive the original. */
    const hull_filter *filter;
    hull_channel channel;
    uint32_t wanted;   /* HULL_WANT bits. */
    uint32_t contents; /* No solid without one of these gives a wanted response. */
    /* A very long query is cut down. These are the part that is left, as fractions of it. */
    double first, length;
} hull_cast;

/* ---- What it is asked of ---- */

/* A model where it stands, or one of a game's shapes. */
typedef struct hull_instance {
    const hull_world *world; /* NULL for a shape. */
    hull_object object;      /* Zero outside a scene. Its low half orders the instances. */
    uint32_t model;
    uint32_t contents; /* Unless zero, in place of each solid's own. */
    float tolerance;   /* Its hull's, or more if it is placed far out. */
    float least_touch; /* The touch depth that its place calls for. */
    bool is_placed;    /* It is turned, or away from the origin. */
    bool is_turned;
    hull_pose pose;   /* Read only if it is placed, */
    hull_shape shape; /* and this only if it has no world. */
} hull_instance;

/* A cast as one instance sees it. */
typedef struct hull_pair {
    const hull_sweep *sweep; /* In the instance's frame: the cast's own, or else `local`. */
    const hull_cast *cast;
    const hull_instance *instance;
    hull_frame frame; /* Set if the instance is placed. */
    hull_sweep local;
    hull_proxy turned, thick; /* Room for its shapes. */
} hull_pair;

struct hull_collector;
/* Takes a contact that is not a near miss. A game's shape has one solid, numbered zero. */
typedef void hull_contact_taker(struct hull_collector *collector, const hull_pair *pair,
                                uint32_t solid, const hull_contact *contact);

/* Takes the contacts of a search, in no fixed order. It is the first member of its owner. */
typedef struct hull_collector {
    hull_contact_taker *add;
    float limit;         /* Contacts that stop later may be left out. Negative ends the search. */
    bool allows_repeats; /* A solid may be added twice, which lets a long move use the grid. */
    double near_until;   /* The latest of any near miss; negative if there was none. */
    hull_contact *next_contact; /* If not NULL, the narrow phase writes there, to save a copy. */
} hull_collector;

/* One that has seen nothing, and wants the whole move. */
HULL_INLINE hull_collector collector_of(hull_contact_taker *add, bool allows_repeats)
{
    return (hull_collector){add, 1, allows_repeats, -1, NULL};
}

/* Everything that a query can meet: one model, one object of a scene, or the whole scene. */
typedef struct hull_colliders {
    /* A model that is as it was baked, such as a scene's world, or NULL. It is searched first,
     * since a wall cuts off most of the rest. */
    const hull_instance *main_model;
    /* Calls hull_search_instance for each other instance that the cast may reach. May be NULL. */
    void (*search_rest)(const void *rest, const hull_cast *cast, hull_collector *collector);
    const void *rest;
    const void *bounds; /* Of them all: six floats, as in a hull_aabb. */
    float tolerance;    /* The largest of any instance, and the main model's own. */
    /* If not NULL, a kernel of the main model scans this list of the rest's bounds, and calls
     * `search_listed` with what it finds, in place of `search_rest`. */
    const hull_box_list *list;
    void (*search_listed)(const void *rest, const hull_list_bits *found, const hull_cast *cast,
                          hull_collector *collector);
} hull_colliders;

/* In tolerances, how near a cast must come to an instance's bounds: a skin and a thin shape's
 * growth, along a turned box's diagonal. */
#define HULL_INSTANCE_MARGIN 5.0

/* A hit whose fraction rounds to the limit may still win the tie. */
HULL_INLINE double collector_last(const hull_collector *collector)
{
    return collector->limit * (1 + 2.0 * FLT_EPSILON);
}

HULL_INLINE bool cast_is_line(const hull_cast *cast)
{
    return cast->shape.kind == HULL_PROXY_POINT;
}

/* Whether its shape could fit in a seam, and is swept as a thicker one. */
HULL_INLINE bool cast_is_thin(const hull_cast *cast, double tolerance)
{
    return cast->shape.thinnest < HULL_THINNEST_HALF * tolerance;
}

/* `wanted` is HULL_WANT bits. */
HULL_INLINE void cast_want(hull_cast *cast, uint32_t wanted)
{
    /* A callback may turn either response into the other. */
    uint32_t sought = cast->filter && cast->filter->callback ? ~0u : wanted;
    cast->wanted = wanted;
    cast->contents = (sought & HULL_WANT(HULL_BLOCK) ? cast->channel.blocks : 0) |
                     (sought & HULL_WANT(HULL_OVERLAP) ? cast->channel.overlaps : 0);
}

/* A fraction of the whole query, from one of the cast. */
HULL_INLINE float cast_whole_fraction(const hull_cast *cast, float fraction)
{
    return cast->length == 1 ? fraction : (float)dmin(cast->first + cast->length * fraction, 1);
}

/* Where the contract has a tie, the lower of these wins. `number` is as a result gives it. */
HULL_INLINE uint64_t hull_solid_order(hull_object object, uint32_t number)
{
    return object << 32 | number;
}

/* HULL_NONE for a game's shape. */
HULL_INLINE uint32_t instance_solid_number(const hull_instance *instance, uint32_t solid)
{
    return instance->world ? solid_number(instance->world, instance->model, solid) : HULL_NONE;
}

HULL_INLINE uint64_t instance_solid_order(const hull_instance *instance, uint32_t solid)
{
    return hull_solid_order(instance->object, instance_solid_number(instance, solid));
}

HULL_INLINE uint32_t instance_contents(const hull_instance *instance, uint32_t solid)
{
    return instance->contents || !instance->world ? instance->contents
                                                  : solid_contents(instance->world, solid);
}

/* HULL_NONE for a game's shape. */
HULL_INLINE uint32_t instance_entity(const hull_instance *instance)
{
    return instance->world
               ? HULL_RECORDS(instance->world, hull_file_model, MODELS)[instance->model].entity
               : HULL_NONE;
}

/* A solid's touch depth, where it stands. */
HULL_INLINE double pair_touch(const hull_pair *pair, uint32_t solid)
{
    const hull_world *world = pair->instance->world;
    return dmax(world ? solid_touch(world, solid) : 0, pair->sweep->least_touch);
}

HULL_INLINE bool pair_is_triangle(const hull_pair *pair, uint32_t solid)
{
    return pair->instance->world && solid_is_triangle(pair->instance->world, solid);
}

HULL_INLINE dvec3 pair_direction_to_world(const hull_pair *pair, dvec3 direction)
{
    return pair->instance->is_turned ? basis_to_world(&pair->frame.basis, direction) : direction;
}

HULL_INLINE dvec3 pair_point_to_world(const hull_pair *pair, dvec3 point)
{
    return pair->instance->is_placed
               ? dvec_add(pair_direction_to_world(pair, point), pair->frame.origin)
               : point;
}

HULL_INLINE hull_vec3 pair_normal_to_world(const hull_pair *pair, hull_vec3 normal)
{
    return pair->instance->is_turned
               ? dvec_round_normal(basis_to_world(&pair->frame.basis, dvec_from(normal)))
               : normal;
}

/* ---- Steps 2 and 3: search.c ---- */

/* One model where it was baked. */
typedef struct hull_lone_model {
    hull_colliders colliders;
    hull_instance instance;
} hull_lone_model;

/* Fills in `lone` and returns its colliders, or returns NULL if there is no such model. */
HULL_INLINE const hull_colliders *model_colliders(hull_lone_model *lone, const hull_world *world,
                                                  uint32_t model)
{
    if (model >= HULL_COUNT(world, MODELS))
        return NULL;
    hull_instance *instance = &lone->instance;
    instance->world = world;
    instance->object = 0;
    instance->model = model;
    instance->contents = 0;
    instance->tolerance = world->tolerance;
    instance->least_touch = 0;
    instance->is_placed = instance->is_turned = false;
    lone->colliders =
        (hull_colliders){.main_model = instance,
                         .bounds = &HULL_RECORDS(world, hull_file_model, MODELS)[model],
                         .tolerance = world->tolerance};
    return &lone->colliders;
}

/* Gives the collector the contacts of everything that the cast meets. */
void hull_search(const hull_colliders *colliders, const hull_cast *cast, hull_collector *collector);
/* The `add` of a collector that ends the search at any contact. */
void hull_stop_at_any(hull_collector *collector, const hull_pair *pair, uint32_t solid,
                      const hull_contact *contact);
/* Whether the cast meets anything. */
bool hull_search_any(const hull_colliders *colliders, const hull_cast *cast);
/* hull_search for one hull_instance. */
void hull_search_instance(const void *rest, const hull_cast *cast, hull_collector *collector);

/* hull_pair_up for the main model, and a shape that is not thin. */
HULL_INLINE void pair_in_place(hull_pair *pair, const hull_cast *cast,
                               const hull_instance *instance)
{
    pair->sweep = &cast->sweep;
    pair->cast = cast;
    pair->instance = instance;
}

void hull_pair_up(hull_pair *pair, const hull_cast *cast, const hull_instance *instance);
void hull_pair_convex(const hull_pair *pair, uint32_t solid, hull_convex *convex);
/* Gives the collector the contact of one triangle, with no filter. */
void hull_test_triangle(const hull_pair *pair, uint32_t solid, hull_collector *collector);
/* The narrow phase for one solid, with no filter. Returns whether it would block. */
bool hull_pair_collide(const hull_pair *pair, uint32_t solid, hull_contact *contact);

/* Takes note of a near miss, and returns true for any other contact, which is to be added. */
HULL_INLINE bool collector_accepts(hull_collector *collector, const hull_contact *contact)
{
    if (!HULL_UNLIKELY(contact->kind == HULL_CONTACT_NEAR_MISS))
        return true;
    collector->near_until = dmax(contact->near_until, collector->near_until);
    return false;
}

/* ---- Filling in a hit ---- */

HULL_INLINE void hit_set_flags(hull_hit *hit, bool blocked, bool started_inside)
{
    hit->blocked = blocked;
    hit->started_inside = started_inside;
    hit->refused = false;
    for (size_t i = 0; i < sizeof hit->reserved; i++)
        hit->reserved[i] = 0;
}

/* Field by field: GCC clears a whole struct with a string instruction that is slow to start. */
HULL_INLINE void hit_miss(hull_hit *hit, hull_vec3 end)
{
    hit->fraction = 1;
    hit->position = hit->point = end;
    hit->normal = (hull_vec3){0, 0, 0};
    hit->contents = hit->surface_flags = 0;
    hit->surface = hit->solid = hit->model = hit->entity = HULL_NONE;
    hit->object = 0;
    hit->texture = "";
    hit_set_flags(hit, false, false);
}

HULL_INLINE void hit_refuse(hull_hit *hit, hull_vec3 start)
{
    hit_miss(hit, start);
    hit->fraction = 0;
    hit->blocked = hit->refused = true;
}

/* ---- filter.c ---- */

HULL_INLINE hull_channel hull_channel_or_default(hull_channel channel, bool is_line)
{
    if ((channel.blocks | channel.overlaps) == 0)
        channel.blocks = is_line ? HULL_MASK_SHOT : HULL_MASK_PLAYER;
    return channel;
}

/* Whether the filter's lists name the instance's object or entity. */
bool hull_filter_ignores(const hull_filter *filter, const hull_instance *instance);
/* What results say of a solid. `response` is left zero. */
hull_candidate hull_identify(const hull_instance *instance, uint32_t solid);
/* By the channel, and then the filter's callback. */
hull_response hull_pair_response(const hull_pair *pair, uint32_t solid);

#endif
