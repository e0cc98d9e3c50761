/* A mover in a save. */
#include "stream.h"

STREAM_COVERS(hull_mover, reserved, 24);
STREAM_COVERS(hull_ground, padding, 3);
STREAM_COVERS(hull_ground, reserved, 8);

/* What ground.texture points to. */
enum {
    SAVED_TEXTURE_NULL,
    SAVED_TEXTURE_EMPTY,
    SAVED_TEXTURE_IN_HULL /* That of ground.surface, in the hull whose name follows. */
};

static const char *texture_in_world(const hull_world *world, uint32_t index)
{
    hull_surface surface;
    return world && hull_get_surface(world, index, &surface) ? surface.texture : NULL;
}

/* The ground's object may have been removed or changed since, so the hull is found by the pointer.
 * That is only compared: the hull may have been unloaded too. */
static const hull_world *find_world_of_texture(const hull_state *state, const hull_ground *ground)
{
    for (size_t i = 0; i < state->world_count; i++) {
        if (texture_in_world(state->worlds[i], ground->surface) == ground->texture)
            return state->worlds[i];
    }
    return NULL;
}

static void stream_texture(save_stream *stream, hull_ground *ground)
{
    const hull_world *world = NULL;
    uint8_t kind = ground->texture ? SAVED_TEXTURE_EMPTY : SAVED_TEXTURE_NULL;
    if (ground->texture && ground->surface != HULL_NONE) {
        world = find_world_of_texture(stream->state, ground);
        /* All the hulls of a saved scene are given, so any other has left the game, and must not
         * stop it from being saved. With no scene, the hull has more likely been forgotten. */
        if (world)
            kind = SAVED_TEXTURE_IN_HULL;
        else if (!stream->state->scene)
            stream_fail(stream, HULL_SAVE_MISSING_HULL);
    }
    STREAM_FIELD(stream, kind);
    ground->texture = kind == SAVED_TEXTURE_EMPTY ? "" : NULL;
    if (kind == SAVED_TEXTURE_IN_HULL) {
        hull_stream_world(stream, &world);
        ground->texture = texture_in_world(world, ground->surface);
    }
    stream_require(stream, ground->texture || kind == SAVED_TEXTURE_NULL);
}

/* The mover's calls check its position and velocity, which are the game's to set, but trust its
 * ground. They never read ground.velocity, which a short enough tick makes infinite. */
static bool saved_ground_is_valid(const hull_ground *ground)
{
    /* Far more than the rounding of a unit vector. */
    const double longest_normal = 1 + 0x1p-10;
    return dvec_length(dvec_from(ground->normal)) <= longest_normal &&
           hull_is_finite(ground->point) && hull_is_finite(ground->pushed) &&
           hull_is_finite(ground->pose.position) && quat_is_finite(ground->pose.rotation) &&
           isfinite(ground->footing) && isfinite(ground->climb);
}

static void stream_ground(save_stream *stream, hull_ground *ground)
{
    STREAM_FIELD(stream, ground->object);
    STREAM_FIELD(stream, ground->normal);
    STREAM_FIELD(stream, ground->point);
    STREAM_FIELD(stream, ground->velocity);
    STREAM_FIELD(stream, ground->pushed);
    STREAM_FIELD(stream, ground->pose);
    STREAM_FIELD(stream, ground->footing);
    STREAM_FIELD(stream, ground->contents);
    STREAM_FIELD(stream, ground->surface_flags);
    STREAM_FIELD(stream, ground->surface);
    STREAM_FIELD(stream, ground->solid);
    STREAM_FIELD(stream, ground->entity);
    STREAM_FIELD(stream, ground->birth);
    STREAM_FIELD(stream, ground->changes);
    STREAM_FIELD(stream, ground->climb);
    hull_stream_flag(stream, &ground->perched);
    stream_texture(stream, ground);
    stream_require(stream, saved_ground_is_valid(ground));
}

void hull_stream_mover(save_stream *stream, hull_mover *mover)
{
    hull_mover copy;
    memset(&copy, 0, sizeof copy);
    if (stream_is_saving(stream))
        copy = *mover;
    STREAM_FIELD(stream, copy.position);
    STREAM_FIELD(stream, copy.velocity);
    hull_stream_flag(stream, &copy.grounded);
    stream_ground(stream, &copy.ground);
    STREAM_FIELD(stream, copy.last_way);
    STREAM_FIELD(stream, copy.unrest);
    if (stream->overwrites_state)
        memcpy(mover, &copy, sizeof copy);
}
