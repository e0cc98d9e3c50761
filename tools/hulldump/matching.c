#include "matching.h"

#include "geometry.h"

#include <stdlib.h>

#define LIKENESS_COUNT 7

/* Hashes of a thing, from the strictest to the loosest. Zero matches nothing. The last is so
 * loose that it only pairs things when no other on either side shares it. */
typedef struct likenesses {
    uint64_t of[LIKENESS_COUNT];
} likenesses;

/* Hashes of a solid's parts. Those of its faces are summed, so that their order does not count. */
typedef struct solid_traits {
    uint64_t mins, maxs, shape, textures, texturing, contents, owner;
} solid_traits;

typedef struct candidate {
    uint64_t hash;
    uint32_t index;
} candidate;

/* One hull's things, and for each the other hull's that it is paired with, or HULL_NONE. */
typedef struct party {
    likenesses *things;
    uint32_t *partners;
    uint32_t count;
} party;

static uint64_t mix(uint64_t first, uint64_t second)
{
    const uint64_t both[] = {first, second};
    return hull_checksum(both, sizeof both);
}

static uint64_t hash_text(const char *text)
{
    return hull_checksum(text, strlen(text));
}

/* In steps of 1 / `fineness`: a brush that was only moved may be rounded differently. */
static uint64_t hash_vector(dvec3 vector, double fineness)
{
    for (int axis = 0; axis < 3; axis++)
        vector.at[axis] = floor(vector.at[axis] * fineness + 0.5);
    return hull_checksum(vector.at, sizeof vector.at);
}

static uint64_t hash_surface(const records *hull, uint32_t index)
{
    hull_surface surface;
    if (!hull_get_surface(hull->world, index, &surface))
        return 0;
    return mix(mix(hash_text(surface.texture), hash_text(surface.tag)), surface.flags);
}

static solid_traits read_traits(solid_shape *shape, const records *hull, uint32_t solid)
{
    const double length_fineness = 256, normal_fineness = 65536;
    hull_aabb bounds = solid_bounds(hull, solid);
    dvec3 mins = dvec_from(bounds.mins), maxs = dvec_from(bounds.maxs);
    solid_traits traits = {
        .mins = hash_vector(mins, length_fineness),
        .maxs = hash_vector(maxs, length_fineness),
        .shape = hash_vector(dvec_sub(maxs, mins), length_fineness),
        .contents = mix(hull->solids[solid].contents, hull->solids[solid].kind),
        .owner = hash_text(classname_of(hull, hull->solids[solid].entity)),
    };
    shape_read_sides(shape, hull, solid);
    for (size_t i = 0; i < arrlenu(shape->corners); i++)
        traits.shape += hash_vector(dvec_sub(shape->corners[i], mins), length_fineness);
    bool is_brush = hull->solids[solid].kind == HULL_SOLID_BRUSH;
    for (size_t i = 0; i < arrlenu(shape->sides) && !shape->sides[i].is_bevel; i++) {
        const solid_side *side = &shape->sides[i];
        double reach = side->plane.distance - dvec_dot(side->plane.normal, mins);
        uint64_t facing = is_brush ? hash_vector(side->plane.normal, normal_fineness) : 0;
        if (is_brush)
            traits.shape += mix(facing, hash_vector(dvec(reach, 0, 0), length_fineness));
        /* `textures` is the set of them, and `texturing` which face has which. */
        uint64_t surface = hash_surface(hull, side->surface);
        traits.texturing += mix(facing, surface);
        bool is_new = true;
        for (size_t k = 0; k < i && is_new; k++)
            is_new = shape->sides[k].surface != side->surface;
        traits.textures += is_new ? surface : 0;
    }
    return traits;
}

static solid_traits *read_all_traits(const records *hull)
{
    solid_traits *all = heap_array(hull->solid_count, sizeof *all);
    solid_shape shape = {0};
    for (uint32_t i = 0; i < hull->solid_count; i++)
        all[i] = read_traits(&shape, hull, i);
    shape_free(&shape);
    return all;
}

static party new_party(uint32_t count)
{
    party side = {heap_zeros(count, sizeof(likenesses)), heap_array(count, sizeof(uint32_t)),
                  count};
    for (uint32_t i = 0; i < count; i++)
        side.partners[i] = HULL_NONE;
    return side;
}

static party solid_party(const solid_traits *all, uint32_t count)
{
    party side = new_party(count);
    for (uint32_t i = 0; i < count; i++) {
        const solid_traits *traits = &all[i];
        uint64_t geometry = mix(traits->mins, traits->shape);
        uint64_t nature = mix(traits->contents, traits->owner);
        uint64_t looks = mix(nature, traits->texturing);
        /* A brush that is stretched or clipped mostly keeps one corner of its bounds. */
        side.things[i] = (likenesses){{mix(geometry, looks), geometry, mix(traits->shape, looks),
                                       mix(mix(traits->mins, traits->maxs), nature),
                                       mix(traits->mins, nature), mix(traits->maxs, nature)}};
    }
    return side;
}

static likenesses entity_likenesses(const records *hull, uint32_t index)
{
    uint64_t keys = 0, origin = 0;
    const char *key, *value;
    for (uint32_t i = 0; hull_get_key(hull->world, index, i, &key, &value); i++)
        *(strcmp(key, "origin") == 0 ? &origin : &keys) += mix(hash_text(key), hash_text(value));

    hull_entity entity = {0};
    hull_model model;
    hull_get_entity(hull->world, index, &entity);
    uint64_t place = origin;
    if (entity.model == 0)
        place = hash_text("the world");
    else if (hull_get_model(hull->world, entity.model, &model))
        place += hull_checksum(&model.bounds, sizeof model.bounds);

    uint64_t class = hash_text(classname_of(hull, index));
    const char *name = value_of(hull, index, "targetname");
    return (likenesses){{mix(keys + origin, place), keys + origin, place ? mix(class, place) : 0,
                         *name ? mix(class, hash_text(name)) : 0, keys, place, class}};
}

static party entity_party(const records *hull)
{
    party side = new_party(hull->entity_count);
    for (uint32_t i = 0; i < side.count; i++)
        side.things[i] = entity_likenesses(hull, i);
    return side;
}

static int compare_candidates(const void *first, const void *second)
{
    const candidate *a = first, *b = second;
    if (a->hash != b->hash)
        return a->hash < b->hash ? -1 : 1;
    return (a->index > b->index) - (a->index < b->index);
}

static candidate *list_unpaired(const party *side, int likeness)
{
    candidate *list = NULL;
    for (uint32_t i = 0; i < side->count; i++) {
        candidate each = {side->things[i].of[likeness], i};
        if (side->partners[i] == HULL_NONE && each.hash != 0)
            arrput(list, each);
    }
    if (list)
        qsort(list, arrlenu(list), sizeof *list, compare_candidates);
    return list;
}

static bool is_alone(const candidate *list, size_t at)
{
    return (at == 0 || list[at - 1].hash != list[at].hash) &&
           (at + 1 == arrlenu(list) || list[at + 1].hash != list[at].hash);
}

static void pair_by(party *before, party *after, int likeness)
{
    candidate *old = list_unpaired(before, likeness), *new = list_unpaired(after, likeness);
    for (size_t i = 0, k = 0; i < arrlenu(old) && k < arrlenu(new);) {
        uint64_t old_hash = old[i].hash, new_hash = new[k].hash;
        bool is_sure = likeness + 1 < LIKENESS_COUNT || (is_alone(old, i) && is_alone(new, k));
        if (old_hash == new_hash && is_sure) {
            before->partners[old[i].index] = new[k].index;
            after->partners[new[k].index] = old[i].index;
        }
        i += old_hash <= new_hash;
        k += new_hash <= old_hash;
    }
    arrfree(old);
    arrfree(new);
}

/* Things that agree in the likeness numbered `sameness` have not changed. */
static difference *find_differences(party before, party after, int sameness)
{
    for (int likeness = 0; likeness < LIKENESS_COUNT; likeness++)
        pair_by(&before, &after, likeness);
    difference *list = NULL;
    for (uint32_t i = 0; i < before.count; i++) {
        difference found = {.before = i, .after = before.partners[i]};
        if (found.after == HULL_NONE ||
            before.things[i].of[sameness] != after.things[found.after].of[sameness])
            arrput(list, found);
    }
    for (uint32_t i = 0; i < after.count; i++) {
        difference added = {.before = HULL_NONE, .after = i};
        if (after.partners[i] == HULL_NONE)
            arrput(list, added);
    }
    return list;
}

static uint32_t changes_between(const solid_traits *old, const solid_traits *new)
{
    bool same_shape = old->shape == new->shape;
    bool same_textures =
        same_shape ? old->texturing == new->texturing : old->textures == new->textures;
    uint32_t changes = same_shape ? 0 : CHANGED_SHAPE;
    changes |= same_shape && old->mins != new->mins ? CHANGED_POSITION : 0;
    changes |= old->contents != new->contents ? CHANGED_CONTENTS : 0;
    changes |= same_textures ? 0 : CHANGED_TEXTURES;
    return changes | (old->owner != new->owner ? CHANGED_OWNER : 0);
}

difference *solid_differences(const records *before, const records *after)
{
    solid_traits *old = read_all_traits(before), *new = read_all_traits(after);
    difference *list = find_differences(solid_party(old, before->solid_count),
                                        solid_party(new, after->solid_count), 0);
    for (size_t i = 0; i < arrlenu(list); i++) {
        if (list[i].before != HULL_NONE && list[i].after != HULL_NONE)
            list[i].changes = changes_between(&old[list[i].before], &new[list[i].after]);
    }
    return list;
}

difference *entity_differences(const records *before, const records *after)
{
    return find_differences(entity_party(before), entity_party(after), 1);
}
