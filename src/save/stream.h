/* One pass over the fields of a save, in either direction.
 *
 * Each record has one function that lists its fields and their checks, and serves for saving and
 * for restoring. So the two cannot disagree, and nothing is saved that would then be refused. Each
 * public call makes a trial pass, which writes nothing, and then a real one, which cannot fail. */
#ifndef HULL_SAVE_STREAM_H
#define HULL_SAVE_STREAM_H

#include "../base/rotation.h"

#include "../hull_save.h"

#include <string.h>

typedef struct save_stream {
    const hull_state *state;
    const uint8_t *source; /* Set when restoring, */
    uint8_t *target;       /* and this in the real pass of saving. */
    uint64_t at, end;
    bool overwrites_state;   /* In the real pass of restoring. */
    hull_save_status status; /* The first failure. Once there is one, no more bytes move. */
} save_stream;

static inline bool stream_is_ok(const save_stream *stream)
{
    return stream->status == HULL_SAVE_OK;
}

static inline bool stream_is_saving(const save_stream *stream)
{
    return !stream->source;
}

static inline void stream_fail(save_stream *stream, hull_save_status status)
{
    if (stream_is_ok(stream))
        stream->status = status;
}

/* Returns whether all is well so far. */
static inline bool stream_require(save_stream *stream, bool is_valid)
{
    if (!is_valid)
        stream_fail(stream, HULL_SAVE_BAD_VALUE);
    return stream_is_ok(stream);
}

/* For a number, or a struct of nothing but floats. The runtime is built only for little-endian
 * targets, so its bytes in memory are its bytes in the save. */
#define STREAM_FIELD(stream, field) hull_stream_bytes(stream, &(field), sizeof(field))

/* A field that takes room from `reserved` is state, and needs a place in a new format version. */
#define STREAM_COVERS(type, spare, size)                                                           \
    _Static_assert(sizeof((type *)0)->spare == (size), #type " has a field that is not saved")

/* ---- stream.c ---- */

void hull_stream_bytes(save_stream *stream, void *value, size_t size);
void hull_stream_flag(save_stream *stream, bool *flag);
/* A hull, as one of the state's `worlds`. After a failure to restore it, `*world` is NULL. */
void hull_stream_world(save_stream *stream, const hull_world **world);

/* ---- The records, each in a file of its name ---- */

/* `capacity` is that of the scene that was saved. */
void hull_stream_scene(save_stream *stream, hull_scene *scene, uint32_t capacity);
void hull_stream_mover(save_stream *stream, hull_mover *mover);
void hull_stream_tracker(save_stream *stream, hull_tracker *tracker);

#endif
