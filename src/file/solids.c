#include "solids.h"

/* The last that starts at or before it, since any before that one may be empty. */
static uint32_t model_of_number(const hull_world *world, uint32_t number)
{
    uint32_t low = 0, high = HULL_COUNT(world, MODELS);
    while (high - low > 1) {
        uint32_t middle = low + (high - low) / 2;
        if (HULL_RECORDS(world, hull_file_model, MODELS)[middle].first_solid <= number)
            low = middle;
        else
            high = middle;
    }
    return low;
}

uint32_t hull_read_solid(const hull_world *world, uint32_t number, hull_file_solid *record,
                         hull_file_detail *detail)
{
    HULL_ASSERT(number < hull_solid_count(world));
    uint32_t index = model_of_number(world, number);
    const hull_file_model *model = &HULL_RECORDS(world, hull_file_model, MODELS)[index];
    uint32_t first_in_pack =
        model->first_solid + model->solid_count - model_packed_count(world, index);
    if (number < first_in_pack) {
        uint32_t solid = number - model->first_packed;
        *record = *solid_record(world, solid);
        *detail = HULL_RECORDS(world, hull_file_detail, DETAILS)[solid];
        return solid;
    }
    const hull_file_packed *packed = HULL_RECORDS(world, hull_file_packed, PACKED) +
                                     model->first_packed + (number - first_in_pack);
    uint32_t solid = HULL_PACKED + packed->place;
    const hull_file_pack *pack = solid_pack(world, solid);
    *record = (hull_file_solid){.touch = solid_touch(world, solid),
                                .contents = pack->contents,
                                .model = index,
                                .kind = HULL_SOLID_TRIANGLE,
                                .entity = model->entity};
    solid_read_triangle(world, solid, &record->triangle);
    *detail = (hull_file_detail){.source_file = pack->source_file,
                                 .source_line = packed->source_line,
                                 .source_entity = pack->source_entity};
    return solid;
}
