/* Entities' keys: reading numbers from them, and copying them into the level. */
#include "base/heap.h"
#include "base/number.h"
#include "parse/input_limits.h"
#include "reader.h"

#include <string.h>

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
