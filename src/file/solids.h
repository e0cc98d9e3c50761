/* Reading a solid, wherever it is stored.
 *
 * A game knows a solid by its *number*, which follows the map. Inside the runtime it goes by its
 * *id*, which says where it is: an index into HULL_SECTION_SOLIDS, or else HULL_PACKED and a lane
 * of a pack. A variable named `solid` is an id. */
#ifndef HULL_SOLIDS_H
#define HULL_SOLIDS_H

#include "records.h"

HULL_INLINE const hull_file_pack *solid_pack(const hull_world *world, uint32_t solid)
{
    HULL_ASSERT(solid & HULL_PACKED);
    return &HULL_RECORDS(world, hull_file_pack, PACKS)[(solid - HULL_PACKED) / HULL_PACK_WIDTH];
}

HULL_INLINE const hull_file_solid *solid_record(const hull_world *world, uint32_t solid)
{
    HULL_ASSERT(solid < HULL_COUNT(world, SOLIDS));
    return &HULL_RECORDS(world, hull_file_solid, SOLIDS)[solid];
}

HULL_INLINE uint32_t solid_number(const hull_world *world, uint32_t model, uint32_t solid)
{
    return solid & HULL_PACKED
               ? solid_pack(world, solid)->numbers[solid % HULL_PACK_WIDTH]
               : solid + HULL_RECORDS(world, hull_file_model, MODELS)[model].first_packed;
}

HULL_INLINE uint32_t solid_contents(const hull_world *world, uint32_t solid)
{
    return solid & HULL_PACKED ? solid_pack(world, solid)->contents
                               : solid_record(world, solid)->contents;
}

HULL_INLINE float solid_touch(const hull_world *world, uint32_t solid)
{
    return solid & HULL_PACKED ? solid_pack(world, solid)->touch[solid % HULL_PACK_WIDTH]
                               : solid_record(world, solid)->touch;
}

HULL_INLINE bool solid_is_triangle(const hull_world *world, uint32_t solid)
{
    return (solid & HULL_PACKED) || solid_record(world, solid)->kind == HULL_SOLID_TRIANGLE;
}

HULL_INLINE void solid_read_triangle(const hull_world *world, uint32_t solid,
                                     hull_file_triangle *triangle)
{
    if (HULL_UNLIKELY(!(solid & HULL_PACKED))) {
        *triangle = solid_record(world, solid)->triangle;
        return;
    }
    const hull_file_pack *pack = solid_pack(world, solid);
    HULL_UNROLL
    for (int corner = 0; corner < 3; corner++) {
        HULL_UNROLL
        for (int axis = 0; axis < 3; axis++)
            triangle->corners[corner][axis] = pack->corners[corner][axis][solid % HULL_PACK_WIDTH];
    }
    triangle->surface = pack->surfaces[solid % HULL_PACK_WIDTH];
}

/* How many of a model's solids are in packs. They are its last. */
HULL_INLINE uint32_t model_packed_count(const hull_world *world, uint32_t model)
{
    const hull_file_model *record = &HULL_RECORDS(world, hull_file_model, MODELS)[model];
    return (model + 1 < HULL_COUNT(world, MODELS) ? record[1].first_packed
                                                  : HULL_COUNT(world, PACKED)) -
           record->first_packed;
}

HULL_INLINE uint32_t hull_solid_count(const hull_world *world)
{
    return HULL_COUNT(world, SOLIDS) + HULL_COUNT(world, PACKED);
}

/* Fills in the records that the solid with this number has, or would have if it were not packed,
 * and returns its id. The number is less than hull_solid_count. */
uint32_t hull_read_solid(const hull_world *world, uint32_t number, hull_file_solid *record,
                         hull_file_detail *detail);

#endif
