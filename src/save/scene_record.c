/* A scene in a save: its totals, a table of the slots that have been used, and the live objects.
 *
 * What follows from those is made anew, by the code that hull_scene_add uses: the trees, and each
 * object's bounds, tolerance and touch depth. So none of it has to be trusted. */
#include "stream.h"

#include "../scene/scene.h"

STREAM_COVERS(hull_object_def, reserved, 31);
STREAM_COVERS(hull_shape, reserved, 8);

/* A true scene may pass the range a little, as bounds are rounded outward. It may pass the range's
 * tolerance too, as that of a hull need not be a power of two before it is doubled. */
#define SAVED_EXTENT_LIMIT (2 * HULL_MAX_RANGE)
#define SAVED_TOLERANCE_LIMIT (HULL_BASE_TOLERANCE * SAVED_EXTENT_LIMIT / HULL_BASE_RANGE)

/* The table's entries are of one size, so that the free list can be followed in the bytes. */
typedef struct slot_entry {
    uint32_t generation; /* Odd while it holds an object. */
    uint32_t next_free;  /* Zero while it does. */
} slot_entry;

static slot_entry entry_of_slot(const hull_slot *slot)
{
    uint32_t generation = (uint32_t)(slot->instance.object / HULL_GENERATION);
    return (slot_entry){generation, generation & 1 ? 0 : slot->next_free};
}

static slot_entry entry_in_table(const uint8_t *table, uint32_t index)
{
    slot_entry entry;
    memcpy(&entry, table + (size_t)index * sizeof entry, sizeof entry);
    return entry;
}

/* The slots from this one on are as hull_scene_init left them, and are not saved. */
static uint32_t count_used_slots(const hull_scene *scene)
{
    uint32_t used = scene->capacity;
    for (; used > 0; used--) {
        slot_entry last = entry_of_slot(&scene_slots(scene)[used - 1]);
        if (last.generation != 0 || last.next_free != used)
            break;
    }
    return used;
}

/* The free list must pass each free slot of the table, and then run on into the unused ones. A walk
 * that gets there has met no slot twice, so it is enough to count its steps. */
static bool free_list_is_whole(const uint8_t *table, uint32_t used, uint32_t first_free)
{
    uint32_t free_count = 0;
    for (uint32_t index = 0; index < used; index++)
        free_count += !(entry_in_table(table, index).generation & 1);
    uint32_t index = first_free;
    for (; free_count > 0; free_count--) {
        if (index >= used || (entry_in_table(table, index).generation & 1))
            return false;
        index = entry_in_table(table, index).next_free;
    }
    return index == used;
}

/* Revision zero tells a scene that its extent is empty, so it must not be near to wrapping. */
static bool totals_are_valid(const hull_scene *totals, uint32_t used)
{
    const hull_aabb *extent = &totals->extent;
    double reach = dmax(dvec_reach(dvec_from(extent->mins)), dvec_reach(dvec_from(extent->maxs)));
    return totals->revision >= used && totals->revision <= INT64_MAX &&
           totals->tolerance >= HULL_BASE_TOLERANCE && totals->tolerance <= SAVED_TOLERANCE_LIMIT &&
           hull_aabb_is_valid(*extent) && reach <= SAVED_EXTENT_LIMIT;
}

static void stream_object(save_stream *stream, hull_slot *slot)
{
    hull_instance *instance = &slot->instance;
    bool is_model = instance->world != NULL;
    hull_stream_flag(stream, &is_model);
    if (is_model) {
        hull_stream_world(stream, &instance->world);
        STREAM_FIELD(stream, instance->model);
    } else {
        STREAM_FIELD(stream, instance->shape.kind);
        STREAM_FIELD(stream, instance->shape.radius);
        STREAM_FIELD(stream, instance->shape.mins);
        STREAM_FIELD(stream, instance->shape.maxs);
        STREAM_FIELD(stream, instance->shape.rotation);
    }
    STREAM_FIELD(stream, instance->contents);
    STREAM_FIELD(stream, instance->pose);
    STREAM_FIELD(stream, slot->user);
    STREAM_FIELD(stream, slot->birth);
    STREAM_FIELD(stream, slot->changes);
    hull_stream_flag(stream, &slot->disabled);
    if (stream_is_ok(stream))
        stream_require(stream, slot->birth != 0 && hull_measure_slot(slot));
}

static void save_slots(save_stream *stream, const hull_scene *scene, uint32_t used)
{
    for (uint32_t index = 0; index < used; index++) {
        slot_entry entry = entry_of_slot(&scene_slots(scene)[index]);
        STREAM_FIELD(stream, entry);
    }
    for (uint32_t index = 0; index < used && stream_is_ok(stream); index++) {
        hull_slot slot = scene_slots(scene)[index];
        if (slot_is_live(&slot))
            stream_object(stream, &slot);
    }
}

static void restore_slots(save_stream *stream, hull_scene *scene, uint32_t used,
                          uint32_t first_free)
{
    const uint8_t *table = stream->source + stream->at;
    uint64_t table_size = (uint64_t)used * sizeof(slot_entry);
    if (!stream_require(stream, table_size <= stream->end - stream->at &&
                                    free_list_is_whole(table, used, first_free)))
        return;
    stream->at += table_size;
    for (uint32_t index = 0; index < used && stream_is_ok(stream); index++) {
        slot_entry entry = entry_in_table(table, index);
        hull_slot slot = {.instance.object = entry.generation * HULL_GENERATION + index,
                          .next_free = entry.next_free};
        if ((entry.generation & 1) && stream_require(stream, entry.next_free == 0))
            stream_object(stream, &slot);
        if (stream->overwrites_state)
            hull_scene_put_slot(scene, &slot);
    }
}

void hull_stream_scene(save_stream *stream, hull_scene *scene, uint32_t capacity)
{
    hull_scene totals = stream_is_saving(stream) ? *scene : (hull_scene){0};
    uint32_t used = stream_is_saving(stream) ? count_used_slots(scene) : 0;
    STREAM_FIELD(stream, totals.revision);
    STREAM_FIELD(stream, totals.tolerance);
    STREAM_FIELD(stream, totals.extent);
    STREAM_FIELD(stream, totals.first_free_slot);
    STREAM_FIELD(stream, used);
    if (!stream_require(stream, used <= capacity && totals_are_valid(&totals, used)))
        return;

    if (stream->overwrites_state) {
        hull_scene_init(scene, HULL_SCENE_SIZE(scene->capacity));
        scene->revision = totals.revision;
        scene->tolerance = totals.tolerance;
        scene->extent = totals.extent;
        scene->first_free_slot = totals.first_free_slot;
    }
    if (stream_is_saving(stream))
        save_slots(stream, scene, used);
    else
        restore_slots(stream, scene, used, totals.first_free_slot);
}
