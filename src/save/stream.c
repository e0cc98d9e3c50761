/* The smallest things that a save holds: numbers, flags and the names of hulls. */
#include "stream.h"

void hull_stream_bytes(save_stream *stream, void *value, size_t size)
{
    if (size > stream->end - stream->at)
        stream_fail(stream, stream_is_saving(stream) ? HULL_SAVE_TOO_LARGE : HULL_SAVE_BAD_VALUE);
    if (!stream_is_ok(stream))
        return;
    if (stream->source)
        memcpy(value, stream->source + stream->at, size);
    else if (stream->target)
        memcpy(stream->target + stream->at, value, size);
    stream->at += size;
}

void hull_stream_flag(save_stream *stream, bool *flag)
{
    uint8_t byte = *flag;
    STREAM_FIELD(stream, byte);
    stream_require(stream, byte <= 1);
    *flag = byte == 1;
}

/* An empty world's checksum is zero, so it needs no case of its own. */
typedef struct world_name {
    uint32_t checksum[2];
    uint32_t copy; /* How many of the state's worlds before it have that checksum. */
} world_name;

static bool world_has_checksum(const hull_world *world, const uint32_t checksum[2])
{
    return world && memcmp(world->checksum, checksum, sizeof world->checksum) == 0;
}

static bool name_world(const hull_state *state, const hull_world *world, world_name *name)
{
    memcpy(name->checksum, world->checksum, sizeof name->checksum);
    for (size_t i = 0; i < state->world_count; i++) {
        if (state->worlds[i] == world)
            return true;
        name->copy += world_has_checksum(state->worlds[i], name->checksum);
    }
    return false;
}

static const hull_world *find_named_world(const hull_state *state, world_name name)
{
    for (size_t i = 0; i < state->world_count; i++) {
        if (world_has_checksum(state->worlds[i], name.checksum) && name.copy-- == 0)
            return state->worlds[i];
    }
    return NULL;
}

void hull_stream_world(save_stream *stream, const hull_world **world)
{
    world_name name = {.copy = 0};
    if (stream_is_saving(stream) && !name_world(stream->state, *world, &name))
        stream_fail(stream, HULL_SAVE_MISSING_HULL);
    STREAM_FIELD(stream, name.checksum);
    STREAM_FIELD(stream, name.copy);
    if (!stream_is_saving(stream))
        *world = stream_is_ok(stream) ? find_named_world(stream->state, name) : NULL;
    if (!*world)
        stream_fail(stream, HULL_SAVE_MISSING_HULL);
}
