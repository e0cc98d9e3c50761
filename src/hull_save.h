/* Saves: a scene, movers and trackers as bytes that another process can restore, on any platform
 * and in any later release. Handles stay as they were. Optional; see docs/gameplay.md. */
#ifndef HULL_SAVE_H
#define HULL_SAVE_H

#include "hull_mover.h"
#include "hull_tracker.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum hull_save_status {
    HULL_SAVE_OK = 0,
    HULL_SAVE_NOT_A_SAVE = 1,
    HULL_SAVE_TRUNCATED = 2,
    HULL_SAVE_NEWER_FORMAT = 3,
    HULL_SAVE_CHECKSUM = 4,
    HULL_SAVE_BAD_VALUE = 5,    /* A number is out of range, or the records do not fit together. */
    HULL_SAVE_MISSING_HULL = 6, /* A hull that is in use is not among `worlds`. */
    HULL_SAVE_OTHER_PARTS = 7,  /* The hull_state does not have just the parts that were saved. */
    HULL_SAVE_SMALL_BUFFER = 8,
    HULL_SAVE_SMALL_SCENE = 9, /* The scene has a lower capacity than the one that was saved. */
    HULL_SAVE_MID_UPDATE = 10, /* hull_tracking_begin has not been followed by the finish. */
    HULL_SAVE_TOO_LARGE = 11   /* The save would pass 4 GB, or its scene what a size_t holds. */
} hull_save_status;

/* The reason for a status, as a phrase in static storage. */
HULL_API const char *hull_save_status_text(hull_save_status status);

/* What hull_save reads, and hull_restore overwrites. Any part may be left zero: a mover can be sent
 * without its scene. */
typedef struct hull_state {
    /* The hulls that the scene shows and the movers stand on, in any order. Others, and NULLs, do
     * no harm. To save, give the very pointers that the scene was given. A save knows a hull by its
     * checksum, and tells copies of one file apart by their order among themselves here. */
    const hull_world *const *worlds;
    size_t world_count;
    hull_scene *scene;
    hull_mover *const *movers; /* Pointers, none NULL, so that each may lie in any struct. */
    size_t mover_count;
    /* Its trackers, and whose turn it is. The rest of it is the game's, and so are each tracker's
     * `probes`, `probe_count` and `filter`: those are neither saved nor overwritten. */
    hull_tracking *tracking;
    void *reserved[10];
} hull_state;

/* The bytes that hull_save needs for the state as it is now. Zero if it cannot be saved, and
 * hull_save then says why. */
HULL_API size_t hull_save_size(const hull_state *state);

/* Writes the state to `bytes`, which need no alignment, and only reads `state`. The same state
 * gives the same bytes on every platform. `size`, which may be NULL, gets how many were written;
 * after a failure none were. */
HULL_API hull_save_status hull_save(const hull_state *state, void *bytes, size_t capacity,
                                    size_t *size);

/* What a game must have ready to restore a save. */
typedef struct hull_save_info {
    size_t size; /* Of the save. Bytes after its end are ignored, so the game's own may follow. */
    /* The memory to give hull_scene_init, or zero if no scene was saved. A few bytes can ask for
     * 4 GB, so set a limit if they come from a stranger. */
    size_t scene_size;
    size_t mover_count, tracker_count;
    uint32_t reserved[8];
} hull_save_info;

/* Checks the header and the checksum; hull_restore may still refuse what lies behind them. After a
 * failure `info` is all zeros. */
HULL_API hull_save_status hull_get_save_info(const void *bytes, size_t size, hull_save_info *info);

/* Overwrites the state with a save. `state` must have a scene just if the save does, and as many
 * movers and trackers. That scene may be in use, or fresh from hull_scene_init. It keeps its own
 * capacity, which may be larger than the saved one's.
 *
 * The bytes need no alignment and no trust, and are not used after the call. All are checked before
 * anything is written, so a failure changes nothing. */
HULL_API hull_save_status hull_restore(const hull_state *state, const void *bytes, size_t size);

#ifdef __cplusplus
}
#endif

#endif
