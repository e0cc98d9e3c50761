#include "linked_groups.h"

#include "base/heap.h"
#include "level/layers.h"
#include "src/file/format.h"

#include <stdio.h>
#include <string.h>

/* A UUID that depends on the whole map, so that no other carve gives the same one. */
static const char *make_link_id(uint64_t map_hash, uint32_t entity)
{
    uint64_t seed[] = {map_hash, entity}, high = hull_checksum(seed, sizeof seed);
    unsigned long long low = hull_checksum(&high, sizeof high);
    char id[sizeof "{01234567-89ab-4def-8123-456789abcdef}"];
    (void)snprintf(id, sizeof id, "{%08x-%04x-4%03x-8%03x-%012llx}", (unsigned)(high >> 32),
                   (unsigned)(high >> 16) & 0xFFFF, (unsigned)high & 0xFFF, (unsigned)(low >> 52),
                   low & 0xFFFFFFFFFFFF);
    return heap_string(id, strlen(id));
}

/* A group changes with anything in it, however deep. */
static bool *spread_changes_upwards(const map_document *document, const bool *is_changed)
{
    size_t count = arrlenu(document->entities);
    uint32_t *parents = find_parents(document);
    bool *is_affected = heap_zeros(count, sizeof *is_affected);
    for (uint32_t i = 0; i < count; i++)
        for (uint32_t at = i; is_changed[i] && !is_affected[at]; at = parents[at])
            is_affected[at] = true;
    heap_free(parents);
    return is_affected;
}

const char **unlink_changed_groups(const map_document *document, const bool *is_changed,
                                   diagnostics *messages)
{
    size_t count = arrlenu(document->entities);
    intern_table ids = {0};
    uint32_t *copy_counts = heap_zeros(count, sizeof *copy_counts);
    for (size_t i = 0; i < count; i++) {
        const char *id = document_value(document, &document->entities[i], LINK_ID_KEY);
        copy_counts[intern_add(&ids, id, strlen(id))] += id[0] != '\0';
    }

    const bool *is_affected = spread_changes_upwards(document, is_changed);
    const char **new_ids = (const char **)heap_zeros(count, sizeof *new_ids);
    uint64_t map_hash = hull_checksum(document->text, document->size);
    for (uint32_t i = 0; i < count; i++) {
        const map_entity *group = &document->entities[i];
        const char *id = document_value(document, group, LINK_ID_KEY);
        if (!is_affected[i] || copy_counts[intern_find(&ids, id, strlen(id))] < 2)
            continue;
        new_ids[i] = make_link_id(map_hash, i);
        diagnose(messages, SEVERITY_NOTE, group->place,
                 "the carve changes this copy of the linked group '%.60s', so it is unlinked; "
                 "copies that it leaves alone stay linked",
                 document_value(document, group, "_tb_name"));
    }
    return new_ids;
}
