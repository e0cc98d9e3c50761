/* Pairs the solids, and the entities, of two hulls. Numbers and source lines shift with every edit,
 * so things are paired by what they are: first the identical, then ever looser likenesses. */
#ifndef HULLDUMP_MATCHING_H
#define HULLDUMP_MATCHING_H

#include "records.h"

/* The ways in which a solid can change. */
enum {
    CHANGED_POSITION = 1,
    CHANGED_SHAPE = 2,
    CHANGED_CONTENTS = 4,
    CHANGED_TEXTURES = 8,
    CHANGED_OWNER = 16
};

/* `before` is HULL_NONE for a thing added, and `after` for one removed. */
typedef struct difference {
    uint32_t before, after;
    uint32_t changes; /* For a solid that is in both. */
} difference;

/* Both return stb_ds arrays: what was removed or changed in the order of `before`, and then what
 * was added. */
difference *solid_differences(const records *before, const records *after);
difference *entity_differences(const records *before, const records *after);

#endif
