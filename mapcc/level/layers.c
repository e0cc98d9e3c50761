/* TrenchBroom's layers and groups are func_group entities, and each member names its parent's id.
 * The default layer is the world. */
#include "base/heap.h"
#include "reader.h"

#include <string.h>

static bool asks_omission(const map_document *document, const map_entity *entity)
{
    return strcmp(document_value(document, entity, "_tb_layer_omit_from_export"), "1") == 0;
}

static bool is_layer(const map_document *document, const map_entity *entity)
{
    return strcmp(document_value(document, entity, "_tb_type"), "_tb_layer") == 0;
}

/* Each entity's parent. A layer is its own, and so is the world. */
static uint32_t *find_parents(const map_document *document)
{
    uint32_t count = (uint32_t)arrlenu(document->entities);
    intern_table ids = {0};
    uint32_t *owners = heap_array(count, sizeof *owners);
    for (uint32_t i = 0; i < count; i++) {
        const char *id = document_value(document, &document->entities[i], "_tb_id");
        if (*id)
            owners[intern_add(&ids, id, strlen(id))] = i;
    }
    uint32_t *parents = heap_array(count, sizeof *parents);
    for (uint32_t i = 0; i < count; i++) {
        const map_entity *entity = &document->entities[i];
        const char *id = document_value(document, entity, "_tb_group");
        id = *id ? id : document_value(document, entity, "_tb_layer");
        uint32_t found = intern_find(&ids, id, strlen(id));
        parents[i] = i == 0 || is_layer(document, entity) ? i
                     : found != INTERN_ABSENT             ? owners[found]
                                                          : 0;
    }
    heap_free(owners);
    return parents;
}

bool *find_omitted_entities(const map_document *document, bool keep_all, diagnostics *messages)
{
    size_t count = arrlenu(document->entities);
    bool *omitted = heap_zeros(count, sizeof *omitted), any = false;
    for (size_t i = 0; i < count && !keep_all; i++) {
        const map_entity *entity = &document->entities[i];
        omitted[i] = asks_omission(document, entity) && (i == 0 || is_layer(document, entity));
        if (omitted[i])
            diagnose(messages, SEVERITY_NOTE, entity->place,
                     "the layer '%.60s' is marked \"omit from export\", and is left out",
                     i == 0 ? "Default Layer" : document_value(document, entity, "_tb_name"));
        any |= omitted[i];
    }
    if (!any)
        return omitted;

    /* Each round halves the way to the layer. Groups that are each other's parents reach none. */
    uint32_t *parents = find_parents(document);
    for (size_t reach = 1; reach < count; reach *= 2)
        for (size_t i = 0; i < count; i++)
            parents[i] = parents[parents[i]];
    for (size_t i = 0; i < count; i++)
        omitted[i] = omitted[parents[i]];
    heap_free(parents);
    return omitted;
}
