/* The public calls: a save's header, and the two passes over what follows it. */
#include "header.h"
#include "stream.h"

STREAM_COVERS(hull_tracking, reserved, 4 * sizeof(void *));

static size_t tracker_count_of(const hull_state *state)
{
    return state->tracking ? state->tracking->count : 0;
}

/* The header's counts are the state's. */
static hull_save_status stream_records(save_stream *stream, const hull_save_header *header)
{
    const hull_state *state = stream->state;
    stream->at = sizeof *header;
    if (state->scene)
        hull_stream_scene(stream, state->scene, header->scene_capacity);
    for (size_t i = 0; i < state->mover_count && stream_is_ok(stream); i++)
        hull_stream_mover(stream, state->movers[i]);
    for (size_t i = 0; i < tracker_count_of(state) && stream_is_ok(stream); i++)
        hull_stream_tracker(stream, &state->tracking->trackers[i]);
    return stream->status;
}

static void checksum_save(const uint8_t *bytes, uint32_t size, uint32_t halves[2])
{
    uint64_t checksum = hull_checksum(bytes + HULL_CHECKSUM_START, size - HULL_CHECKSUM_START);
    memcpy(halves, &checksum, sizeof checksum);
}

/* ---- Saving ---- */

/* The trial pass. It fills in all of the header but the checksum. A count that does not fit there
 * makes the save too large. */
static hull_save_status measure_save(const hull_state *state, hull_save_header *header)
{
    *header = (hull_save_header){
        .version = HULL_SAVE_VERSION,
        .scene_capacity = state->scene ? hull_scene_get_info(state->scene).capacity : HULL_NONE,
        .mover_count = (uint32_t)state->mover_count,
        .tracker_count = (uint32_t)tracker_count_of(state),
        .turn = state->tracking ? (uint32_t)state->tracking->turn : 0,
    };
    memcpy(header->magic, HULL_SAVE_MAGIC, sizeof header->magic);
    save_stream trial = {.state = state, .end = UINT32_MAX};
    stream_records(&trial, header);
    header->size = (uint32_t)trial.at;
    return trial.status;
}

size_t hull_save_size(const hull_state *state)
{
    hull_save_header header;
    return measure_save(state, &header) == HULL_SAVE_OK ? header.size : 0;
}

hull_save_status hull_save(const hull_state *state, void *bytes, size_t capacity, size_t *size)
{
    if (size)
        *size = 0;
    hull_save_header header;
    hull_save_status status = measure_save(state, &header);
    if (status != HULL_SAVE_OK)
        return status;
    if (!bytes || capacity < header.size)
        return HULL_SAVE_SMALL_BUFFER;

    stream_records(&(save_stream){.state = state, .target = bytes, .end = header.size}, &header);
    /* The checksum covers the end of the header, so that is written before it and after. */
    memcpy(bytes, &header, sizeof header);
    checksum_save(bytes, header.size, header.checksum);
    memcpy(bytes, &header, sizeof header);
    if (size)
        *size = header.size;
    return HULL_SAVE_OK;
}

/* ---- Restoring ---- */

/* A game allocates by these numbers, so they must be ones that the save has the bytes for. */
static hull_save_status check_save_counts(const hull_save_header *header)
{
    uint64_t least_size = sizeof *header + (uint64_t)header->mover_count * HULL_SAVE_LEAST_MOVER +
                          (uint64_t)header->tracker_count * HULL_SAVE_LEAST_TRACKER;
    if (least_size > header->size)
        return HULL_SAVE_BAD_VALUE;
    if (header->scene_capacity == HULL_NONE || hull_scene_size(header->scene_capacity) > 0)
        return HULL_SAVE_OK;
    return header->scene_capacity > HULL_SCENE_MAX_OBJECTS ? HULL_SAVE_BAD_VALUE
                                                           : HULL_SAVE_TOO_LARGE;
}

static hull_save_status read_save_header(const void *bytes, size_t size, hull_save_header *header)
{
    size_t compared = size < sizeof header->magic ? size : sizeof header->magic;
    if (!bytes || size == 0 || memcmp(bytes, HULL_SAVE_MAGIC, compared) != 0)
        return HULL_SAVE_NOT_A_SAVE;
    if (size < sizeof *header)
        return HULL_SAVE_TRUNCATED;
    memcpy(header, bytes, sizeof *header);
    if (header->version > HULL_SAVE_VERSION)
        return HULL_SAVE_NEWER_FORMAT;
    if (header->version == 0 || header->size < sizeof *header)
        return HULL_SAVE_NOT_A_SAVE;
    if (header->size > size)
        return HULL_SAVE_TRUNCATED;
    uint32_t checksum[2];
    checksum_save(bytes, header->size, checksum);
    if (memcmp(checksum, header->checksum, sizeof checksum) != 0)
        return HULL_SAVE_CHECKSUM;
    return check_save_counts(header);
}

hull_save_status hull_get_save_info(const void *bytes, size_t size, hull_save_info *info)
{
    *info = (hull_save_info){0};
    hull_save_header header;
    hull_save_status status = read_save_header(bytes, size, &header);
    if (status == HULL_SAVE_OK)
        *info = (hull_save_info){.size = header.size,
                                 .scene_size = hull_scene_size(header.scene_capacity),
                                 .mover_count = header.mover_count,
                                 .tracker_count = header.tracker_count};
    return status;
}

hull_save_status hull_restore(const hull_state *state, const void *bytes, size_t size)
{
    hull_save_header header;
    hull_save_status status = read_save_header(bytes, size, &header);
    if (status != HULL_SAVE_OK)
        return status;
    if ((state->scene != NULL) != (header.scene_capacity != HULL_NONE) ||
        state->mover_count != header.mover_count || tracker_count_of(state) != header.tracker_count)
        return HULL_SAVE_OTHER_PARTS;
    if (state->scene && hull_scene_get_info(state->scene).capacity < header.scene_capacity)
        return HULL_SAVE_SMALL_SCENE;

    save_stream stream = {.state = state, .source = bytes, .end = header.size};
    stream_records(&stream, &header);
    if (!stream_require(&stream, stream.at == stream.end))
        return stream.status;

    stream.overwrites_state = true;
    stream_records(&stream, &header);
    HULL_ASSERT(stream_is_ok(&stream));
    if (state->tracking)
        state->tracking->turn = header.turn;
    return HULL_SAVE_OK;
}

const char *hull_save_status_text(hull_save_status status)
{
    switch (status) {
    case HULL_SAVE_OK:
        return "no error";
    case HULL_SAVE_NOT_A_SAVE:
        return "not a save";
    case HULL_SAVE_TRUNCATED:
        return "the save is cut short";
    case HULL_SAVE_NEWER_FORMAT:
        return "the save is of a newer format version than this runtime reads";
    case HULL_SAVE_CHECKSUM:
        return "the save is damaged: its checksum does not match";
    case HULL_SAVE_BAD_VALUE:
        return "the state is damaged: a number is out of range, or its records do not fit together";
    case HULL_SAVE_MISSING_HULL:
        return "a hull that the state uses is not among the worlds given, or has been changed";
    case HULL_SAVE_OTHER_PARTS:
        return "the save differs in whether it has a scene, or in its number of movers or trackers";
    case HULL_SAVE_SMALL_BUFFER:
        return "the buffer is too small for the save";
    case HULL_SAVE_SMALL_SCENE:
        return "the scene has a lower capacity than the one that was saved";
    case HULL_SAVE_MID_UPDATE:
        return "the trackers are between hull_tracking_begin and hull_tracking_finish";
    case HULL_SAVE_TOO_LARGE:
        return "the save would pass 4 GB, or its scene is too large for this platform";
    }
    return "unknown status";
}
