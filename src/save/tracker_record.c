/* A tracker in a save. */
#include "stream.h"

STREAM_COVERS(hull_tracker, reserved, 30);
STREAM_COVERS(hull_tracker, reserved_state, 64);
STREAM_COVERS(hull_thing, reserved, 16);

/* Its numbers are only compared and reported, and its object may be gone, so any will do. */
static void stream_thing(save_stream *stream, hull_thing *thing)
{
    STREAM_FIELD(stream, thing->object);
    STREAM_FIELD(stream, thing->user);
    STREAM_FIELD(stream, thing->entity);
    STREAM_FIELD(stream, thing->model);
    STREAM_FIELD(stream, thing->solid);
    STREAM_FIELD(stream, thing->contents);
}

/* The game may set these to anything, and each sweep checks them. */
static void stream_tracker_settings(save_stream *stream, hull_tracker *tracker)
{
    STREAM_FIELD(stream, tracker->pose);
    STREAM_FIELD(stream, tracker->contents);
    STREAM_FIELD(stream, tracker->self);
    STREAM_FIELD(stream, tracker->user);
    STREAM_FIELD(stream, tracker->rate);
    hull_stream_flag(stream, &tracker->skips_ends);
    hull_stream_flag(stream, &tracker->by_solid);
}

static void stream_tracker_progress(save_stream *stream, hull_tracker *tracker)
{
    STREAM_FIELD(stream, tracker->swept_pose);
    STREAM_FIELD(stream, tracker->swept_time);
    hull_stream_flag(stream, &tracker->active);
    hull_stream_flag(stream, &tracker->crowded);
    hull_stream_flag(stream, &tracker->refused);
    STREAM_FIELD(stream, tracker->thing_count);
    stream_require(stream, hull_is_finite(tracker->swept_pose.position) &&
                               isfinite(tracker->swept_time) &&
                               tracker->thing_count <= HULL_TRACKER_MAX_THINGS);
    for (uint32_t i = 0; i < tracker->thing_count && stream_is_ok(stream); i++)
        stream_thing(stream, &tracker->things[i]);
}

void hull_stream_tracker(save_stream *stream, hull_tracker *tracker)
{
    hull_tracker copy;
    memset(&copy, 0, sizeof copy);
    if (stream_is_saving(stream))
        copy = *tracker;
    /* Its events may be held in the game's array, or it may be half swept by another thread. */
    if (copy.stage != 0)
        stream_fail(stream, HULL_SAVE_MID_UPDATE);
    stream_tracker_settings(stream, &copy);
    stream_tracker_progress(stream, &copy);
    if (!stream->overwrites_state)
        return;
    /* The count stays with its array: one from the save could run past the end. */
    copy.probes = tracker->probes;
    copy.probe_count = tracker->probe_count;
    copy.filter = tracker->filter;
    memcpy(tracker, &copy, sizeof copy);
}
