/* The start of a save. docs/file-format.md has the whole format. */
#ifndef HULL_SAVE_HEADER_H
#define HULL_SAVE_HEADER_H

#include "../file/format.h"

#define HULL_SAVE_MAGIC "\x89HSAV\r\n\x1A"
#define HULL_SAVE_VERSION 1u

/* As far as the checksum it is laid out as a hull's, and means the same. */
typedef struct hull_save_header {
    char magic[8];
    uint32_t version;
    uint32_t size;
    uint32_t checksum[2];
    uint32_t scene_capacity; /* HULL_NONE if there is no scene. */
    uint32_t mover_count, tracker_count;
    uint32_t turn; /* The trackers' manager's. */
} hull_save_header;

_Static_assert(offsetof(hull_save_header, scene_capacity) == HULL_CHECKSUM_START &&
                   sizeof(hull_save_header) == 40,
               "the header has padding");

/* The records of a mover in the air, and of a tracker that is inside nothing. */
#define HULL_SAVE_LEAST_MOVER 154u
#define HULL_SAVE_LEAST_TRACKER 97u

#endif
