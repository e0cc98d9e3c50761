/* Channels, profiles and filters: how each solid answers a query. */
#include "pipeline.h"

#include <string.h>

hull_channel hull_default_channel(uint32_t shape_kind)
{
    return hull_channel_or_default((hull_channel){0, 0}, shape_kind == HULL_SHAPE_POINT);
}

hull_channel hull_channel_with(hull_channel channel, uint32_t contents, hull_response response)
{
    channel.blocks =
        response == HULL_BLOCK ? channel.blocks | contents : channel.blocks & ~contents;
    channel.overlaps =
        response == HULL_OVERLAP ? channel.overlaps | contents : channel.overlaps & ~contents;
    /* A channel that ignores everything must not turn into the default. No solid has this bit. */
    if ((channel.blocks | channel.overlaps) == 0)
        channel.overlaps = HULL_CONTENTS_NOTHING;
    return channel;
}

bool hull_find_profile(const hull_world *world, const char *name, hull_channel *channel)
{
    const hull_file_profile *baked = HULL_RECORDS(world, hull_file_profile, PROFILES);
    for (uint32_t i = 0; i < HULL_COUNT(world, PROFILES); i++) {
        if (strcmp(HULL_RECORDS(world, char, STRINGS) + baked[i].name, name) == 0) {
            *channel = hull_channel_with((hull_channel){baked[i].blocks, baked[i].overlaps}, 0,
                                         HULL_IGNORE);
            return true;
        }
    }
    static const struct {
        char name[8];
        hull_channel channel;
    } built_in[] = {
        {"player", {HULL_MASK_PLAYER, HULL_CONTENTS_TRIGGER | HULL_MASK_LIQUID}},
        {"monster", {HULL_MASK_MONSTER, HULL_CONTENTS_TRIGGER | HULL_MASK_LIQUID}},
        {"shot", {HULL_MASK_SHOT, HULL_CONTENTS_SKY | HULL_MASK_LIQUID}},
        {"sight", {HULL_MASK_SIGHT, 0}},
        {"camera", {HULL_MASK_CAMERA, 0}},
    };
    for (size_t i = 0; i < sizeof built_in / sizeof *built_in; i++) {
        if (strcmp(built_in[i].name, name) == 0) {
            *channel = built_in[i].channel;
            return true;
        }
    }
    return false;
}

bool hull_filter_ignores(const hull_filter *filter, const hull_instance *instance)
{
    for (size_t i = 0; i < filter->ignored_entity_count && instance->world; i++) {
        if (filter->ignored_entities[i] == instance_entity(instance))
            return true;
    }
    for (size_t i = 0; i < filter->ignored_object_count && instance->object != 0; i++) {
        if (filter->ignored_objects[i] == instance->object)
            return true;
    }
    return false;
}

hull_candidate hull_identify(const hull_instance *instance, uint32_t solid)
{
    return (hull_candidate){instance->object, instance_solid_number(instance, solid),
                            instance->world ? instance->model : HULL_NONE,
                            instance_entity(instance),
                            .contents = instance_contents(instance, solid)};
}

hull_response hull_pair_response(const hull_pair *pair, uint32_t solid)
{
    const hull_cast *cast = pair->cast;
    uint32_t contents = instance_contents(pair->instance, solid);
    hull_response response = (contents & cast->channel.blocks)     ? HULL_BLOCK
                             : (contents & cast->channel.overlaps) ? HULL_OVERLAP
                                                                   : HULL_IGNORE;
    if (response == HULL_IGNORE || !cast->filter || !cast->filter->callback)
        return response;
    hull_candidate candidate = hull_identify(pair->instance, solid);
    candidate.response = (uint32_t)response;
    response = cast->filter->callback(cast->filter->user, &candidate);
    return response == HULL_BLOCK || response == HULL_OVERLAP ? response : HULL_IGNORE;
}
