/* Entities' keys: reading numbers from them, and copying them into the level. */
#include "base/heap.h"
#include "base/number.h"
#include "parse/input_limits.h"
#include "reader.h"

#include <string.h>

/* Outside this range a scale is a slip, and nested ones could overflow. */
#define LEAST_SCALE 1e-6
#define GREATEST_SCALE 1e6

bool read_vector_key(reader *job, const map_key *pair, size_t least, severity concern,
                     dvec3 *vector)
{
    if (!pair || pair->value[0] == '\0')
        return false;
    dvec3 value = dvec(0, 0, 0);
    size_t count = number_read_list(pair->value, value.at, 3);
    if ((count != least && count != 3) || dvec_reach(value) > LIMIT_PLANE_NUMBER) {
        diagnose(job->messages, concern, pair->place, "'%s' should be %s, not '%.60s'", pair->key,
                 least == 1 ? "one finite number or three" : "three finite numbers", pair->value);
        return false;
    }
    *vector = count == 1 ? dvec(value.x, value.x, value.x) : value;
    return true;
}

static dvec3 read_scale(reader *job, const map_key *pair, severity concern)
{
    dvec3 scale = dvec(1, 1, 1);
    /* Compilers take a lone zero for a key that is not set. */
    double alone;
    if (!pair || (number_read_list(pair->value, &alone, 1) && alone == 0))
        return scale;
    read_vector_key(job, pair, 1, concern, &scale);
    double least = dmin(dmin(fabs(scale.x), fabs(scale.y)), fabs(scale.z));
    if (least >= LEAST_SCALE && dvec_reach(scale) <= GREATEST_SCALE)
        return scale;
    diagnose(job->messages, concern, pair->place,
             "a scale must be from 0.000001 to 1000000, or the negative of that");
    return dvec(1, 1, 1);
}

/* Doom 3's form: where each of the three axes goes. */
static bool read_matrix(reader *job, const map_key *pair, dvec3 origin, severity concern,
                        transform *result)
{
    double numbers[9];
    if (!pair || number_read_list(pair->value, numbers, 9) != 9)
        return false;
    dvec3 axes[3];
    double reach = 0;
    for (size_t axis = 0; axis < 3; axis++) {
        axes[axis] = dvec(numbers[3 * axis], numbers[3 * axis + 1], numbers[3 * axis + 2]);
        reach = dmax(reach, dvec_reach(axes[axis]));
    }
    if (reach <= GREATEST_SCALE && transform_from_axes(axes, origin, result))
        return true;
    diagnose(job->messages, concern, pair->place,
             "this matrix is flat or huge, so it is no rotation");
    return false;
}

transform read_transform(reader *job, const map_document *document, const map_entity *entity,
                         transform_keys keys, severity concern)
{
    const dvec3 zero = dvec(0, 0, 0);
    dvec3 angles = zero, origin = zero;
    read_vector_key(job, document_key(document, entity, "origin"), 3, concern, &origin);
    bool has_angles =
        read_vector_key(job, document_key(document, entity, keys.angles), 3, concern, &angles) &&
        !(keys.zero_angles_are_unset && dvec_reach(angles) == 0);
    if (!has_angles &&
        read_vector_key(job, document_key(document, entity, keys.yaw), 1, concern, &angles))
        angles = dvec(0, angles.y, 0);

    const map_key *pair = document_key(document, entity, keys.scale_vector);
    dvec3 scale =
        read_scale(job, pair ? pair : document_key(document, entity, keys.scale), concern);
    transform turned, scaled = transform_make(scale, zero, zero);
    if (keys.matrix &&
        read_matrix(job, document_key(document, entity, keys.matrix), origin, concern, &turned))
        return transform_combine(&turned, &scaled);
    return transform_make(scale, angles, origin);
}

/* The entity's pair with this key, which is added, with a null value, if it has none. */
static level_key *find_or_add_key(reader *job, level_entity *entity, const char *key)
{
    uint32_t name = intern_add(&job->key_names, key, strlen(key));
    if (name == arrlenu(job->key_positions))
        arrput(job->key_positions, HULL_NONE);
    uint32_t *position = &job->key_positions[name];
    if (*position == HULL_NONE || *position < entity->first_key) {
        *position = entity->first_key + entity->key_count++;
        arrput(job->result->keys, ((level_key){key, NULL}));
    }
    return &job->result->keys[*position];
}

void set_key(reader *job, level_entity *entity, const char *key, const char *value)
{
    find_or_add_key(job, entity, key)->value = pool_string(&job->strings, value, strlen(value));
}

void copy_keys(reader *job, const map_document *document, const map_entity *from, level_entity *to)
{
    to->first_key = (uint32_t)arrlenu(job->result->keys);
    for (uint32_t i = 0; i < from->key_count; i++) {
        const map_key *pair = &document->keys[from->first_key + i];
        level_key *copy = find_or_add_key(job, to, pair->key);
        if (copy->value && strcmp(copy->value, pair->value) != 0)
            diagnose(job->messages, SEVERITY_WARNING, pair->place,
                     "the key '%.60s' is given again, so its earlier value '%.60s' is lost",
                     pair->key, copy->value);
        copy->value = pair->value;
    }
}
