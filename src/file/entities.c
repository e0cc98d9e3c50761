/* What the map holds: entities and their keys, models, solids and surfaces. */
#include "solids.h"

#include <string.h>

static const char *string_at(const hull_world *world, uint32_t offset)
{
    return HULL_RECORDS(world, char, STRINGS) + offset;
}

hull_info hull_get_info(const hull_world *world)
{
    return (hull_info){.entity_count = HULL_COUNT(world, ENTITIES),
                       .model_count = HULL_COUNT(world, MODELS),
                       .solid_count = hull_solid_count(world),
                       .surface_count = HULL_COUNT(world, SURFACES),
                       .tolerance = world->tolerance,
                       .skin = (float)HULL_SKIN * world->tolerance};
}

bool hull_get_entity(const hull_world *world, uint32_t index, hull_entity *entity)
{
    if (index >= HULL_COUNT(world, ENTITIES))
        return false;
    const hull_file_entity *record = &HULL_RECORDS(world, hull_file_entity, ENTITIES)[index];
    const char *classname = hull_entity_value(world, index, "classname");
    *entity = (hull_entity){.classname = classname ? classname : "",
                            .key_count = record->key_count,
                            .model = record->model,
                            .source_line = record->source_line};
    return true;
}

bool hull_get_model(const hull_world *world, uint32_t index, hull_model *model)
{
    if (index >= HULL_COUNT(world, MODELS))
        return false;
    const hull_file_model *record = &HULL_RECORDS(world, hull_file_model, MODELS)[index];
    *model = (hull_model){.bounds = hull_stored_bounds(record->mins, record->maxs),
                          .origin = dvec_round(dvec_load(record->origin)),
                          .entity = record->entity,
                          .first_solid = record->first_solid,
                          .solid_count = record->solid_count,
                          .contents = record->contents};
    return true;
}

bool hull_get_solid(const hull_world *world, uint32_t index, hull_solid *solid)
{
    if (index >= hull_solid_count(world))
        return false;
    hull_file_solid record;
    hull_file_detail detail;
    hull_read_solid(world, index, &record, &detail);
    dvec3 mins, maxs;
    hull_solid_bounds(&record, &mins, &maxs);
    *solid = (hull_solid){.source_file = string_at(world, detail.source_file),
                          .source_line = detail.source_line,
                          .source_entity = detail.source_entity,
                          .bounds = {dvec_round(mins), dvec_round(maxs)},
                          .contents = record.contents,
                          .model = record.model,
                          .entity = record.entity,
                          .is_triangle = record.kind == HULL_SOLID_TRIANGLE};
    return true;
}

bool hull_get_surface(const hull_world *world, uint32_t index, hull_surface *surface)
{
    if (index >= HULL_COUNT(world, SURFACES))
        return false;
    const hull_file_surface *record = &HULL_RECORDS(world, hull_file_surface, SURFACES)[index];
    *surface = (hull_surface){.texture = string_at(world, record->texture),
                              .tag = string_at(world, record->tag),
                              .flags = record->flags};
    return true;
}

bool hull_get_key(const hull_world *world, uint32_t entity, uint32_t index, const char **key,
                  const char **value)
{
    if (entity >= HULL_COUNT(world, ENTITIES))
        return false;
    const hull_file_entity *record = &HULL_RECORDS(world, hull_file_entity, ENTITIES)[entity];
    if (index >= record->key_count)
        return false;
    hull_file_key pair = HULL_RECORDS(world, hull_file_key, KEYS)[record->first_key + index];
    *key = string_at(world, pair.key);
    *value = string_at(world, pair.value);
    return true;
}

const char *hull_entity_value(const hull_world *world, uint32_t entity, const char *key)
{
    const char *name, *value;
    for (uint32_t i = 0; hull_get_key(world, entity, i, &name, &value); i++) {
        if (strcmp(name, key) == 0)
            return value;
    }
    return NULL;
}

uint32_t hull_find_entity(const hull_world *world, uint32_t first, const char *key,
                          const char *value)
{
    for (uint32_t entity = first; entity < HULL_COUNT(world, ENTITIES); entity++) {
        const char *found = hull_entity_value(world, entity, key);
        if (found && strcmp(found, value) == 0)
            return entity;
    }
    return HULL_NONE;
}

/* ---- Values as numbers ---- */

/* Appends the digits at *text to *number, and returns how many there were. */
static int read_digits(const char **text, double *number)
{
    int count = 0;
    /* So many on each side of the point still fit a double. With more, the caller finds a digit
     * where the number should end, and gives up. */
    const int most_digits = 150;
    for (; **text >= '0' && **text <= '9' && count < most_digits; ++*text, count++)
        *number = *number * 10 + (**text - '0');
    return count;
}

static double read_sign(const char **text)
{
    char sign = **text;
    *text += sign == '-' || sign == '+';
    return sign == '-' ? -1 : 1;
}

/* strtof would follow the game's locale. Returns the text after the number, or NULL. */
static const char *read_decimal(const char *text, float *number)
{
    while (*text != '\0' && (unsigned char)*text <= ' ')
        text++;
    double sign = read_sign(&text), value = 0, exponent = 0;
    int whole_digits = read_digits(&text, &value), fraction_digits = 0;
    if (*text == '.') {
        text++;
        fraction_digits = read_digits(&text, &value);
    }
    if (*text == 'e' || *text == 'E') {
        text++;
        double exponent_sign = read_sign(&text);
        if (read_digits(&text, &exponent) == 0)
            return NULL;
        exponent *= exponent_sign;
    }
    exponent -= fraction_digits;
    double scale = 1;
    for (int i = 0; i < DBL_MAX_10_EXP && i < fabs(exponent); i++)
        scale *= 10;
    value = exponent < 0 ? value / scale : value * scale;
    if (whole_digits + fraction_digits == 0 || (unsigned char)*text > ' ' || value > FLT_MAX)
        return NULL;
    *number = (float)(sign * value);
    return text;
}

bool hull_entity_numbers(const hull_world *world, uint32_t entity, const char *key, float *numbers,
                         uint32_t count)
{
    const char *value = hull_entity_value(world, entity, key), *rest = value;
    /* The first pass only checks, so that a failure leaves `numbers` alone. */
    float unused;
    for (uint32_t i = 0; i < count && rest; i++)
        rest = read_decimal(rest, &unused);
    for (uint32_t i = 0; i < count && rest && value; i++)
        value = read_decimal(value, &numbers[i]);
    return rest != NULL;
}

bool hull_entity_vec3(const hull_world *world, uint32_t entity, const char *key, hull_vec3 *vector)
{
    float numbers[3] = {0};
    if (!hull_entity_numbers(world, entity, key, numbers, 3))
        return false;
    *vector = (hull_vec3){numbers[0], numbers[1], numbers[2]};
    return true;
}
