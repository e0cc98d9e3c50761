/* What the kernels need that does not depend on the instruction set. The other headers here have no
 * include guards: they are compiled once for each vector layer in simd/. */
#ifndef HULL_KERNEL_COMMON_H
#define HULL_KERNEL_COMMON_H

#include "../narrowphase/clip.h"
#include "../narrowphase/round.h"

#include <string.h>

#ifdef _MSC_VER
#include <intrin.h>
#endif

/* Stands in for a speed of zero, so that nothing is divided by zero. Any gap between floats,
 * divided by it, is far past the end of a move and still finite. */
#define HULL_NO_SPEED 1e-200

/* In a walk in no order, a node adds at most seven waiting children to those of the levels above
 * it. */
#define HULL_WALK_STACK (HULL_MAX_TREE_DEPTH * (HULL_NODE_WIDTH - 1) + 2)

/* The planes of a brush are numbered by lane: one block for the sides that face the cast, then its
 * slanted blocks. */
#define HULL_FIRST_SLANTED HULL_BLOCK_WIDTH

/* Lines that hull_trace_many has in hand at once. Each takes 2 KB of stack, and more gain little.
 */
#define HULL_FLIGHT 16

/* Cells that a long move is followed through before the tree takes over. */
#define HULL_CELLS_TRIED 4
/* Most cells have no more solids than this, and are searched with no loop. */
#define HULL_FEW_IN_CELL 64u

/* An arrival is a time whose low bits are replaced by a place in a cell's list or a node. It is
 * never zero, or it would be a subnormal, and the slack covers what the place adds to it. */
#define HULL_FIRST_TIME 0x1p-60f
#define HULL_TIME_SLACK (1 + 0x1p-14f)
#define HULL_NOT_REACHED 0x1p60f

/* No arrival at this time or before is greater. */
HULL_INLINE float hull_latest_arrival(float time)
{
    return time * HULL_TIME_SLACK + 2 * HULL_FIRST_TIME;
}

HULL_INLINE uint32_t hull_place_of_arrival(float arrival)
{
    uint32_t bits;
    memcpy(&bits, &arrival, sizeof bits);
    return bits % HULL_MOST_IN_CELL;
}

/* `bits` is not zero. */
HULL_INLINE uint32_t hull_lowest_bit(uint64_t bits)
{
#if defined(__GNUC__)
    return (uint32_t)__builtin_ctzll(bits);
#else
    unsigned long index;
    if (_BitScanForward(&index, (unsigned long)bits))
        return index;
    _BitScanForward(&index, (unsigned long)(bits >> 32));
    return index + 32;
#endif
}

/* Gives a contact the normal and surface of a brush's plane, and says whether that is a face.
 * `backward` has a bit for each axis along which the cast moves down. */
HULL_INLINE bool hull_name_plane(const hull_world *world, const hull_file_solid *solid,
                                 uint32_t plane, uint32_t backward, hull_contact *contact)
{
    static const hull_file_planes sides[2] = {{.normal = {{-1}, {0, -1}, {0, 0, -1}}},
                                              {.normal = {{1}, {0, 1}, {0, 0, 1}}}};
    uint32_t lane = plane % HULL_BLOCK_WIDTH, is_high = backward >> lane & 1;
    uint32_t side = lane + 3 * is_high;
    /* Chosen by index: a branch here would often be mispredicted. */
    size_t is_side = plane < HULL_FIRST_SLANTED;
    uint32_t slanted = (plane - HULL_FIRST_SLANTED) & (uint32_t)(is_side - 1);
    const hull_file_planes *own = HULL_RECORDS(world, hull_file_planes, PLANES) +
                                  solid->brush.first_block + slanted / HULL_BLOCK_WIDTH;
    const hull_file_planes *blocks[2] = {own, &sides[is_high]}, *block = blocks[is_side];
    const uint16_t *surfaces[2] = {own->surfaces + lane, solid->brush.side_surfaces + side},
                   *surface = surfaces[is_side];
    contact->normal =
        (hull_vec3){block->normal[0][lane], block->normal[1][lane], block->normal[2][lane]};
    contact->surface = *surface;
    return ((is_side & (solid->face_sides >> side)) |
            ((is_side ^ 1) & (slanted < solid->face_count))) != 0;
}

#endif
