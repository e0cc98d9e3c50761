/* Stand-ins for the peers. They are weak, so each gives way if make finds the library and links
 * its file. */
#include "peers.h"

#include <math.h>

__attribute__((weak)) contender *embree_open(const peer_geometry *geometry)
{
    (void)geometry;
    return NULL;
}

__attribute__((weak)) contender *jolt_open(const peer_geometry *geometry)
{
    (void)geometry;
    return NULL;
}

__attribute__((weak)) contender *bullet_open(const peer_geometry *geometry)
{
    (void)geometry;
    return NULL;
}

__attribute__((weak)) double embree_build_seconds(const peer_geometry *geometry)
{
    (void)geometry;
    return NAN;
}
