#include "layers.h"

#include "base/heap.h"

#include <string.h>

static bool asks_omission(const map_document *document, const map_entity *entity)
{
    return strcmp(document_value(document, entity, "_tb_layer_omit_from_export"), "1") == 0;
}

static bool is_layer(const map_document *document, const map_entity *entity)
{
    return strcmp(document_value(document, entity, "_tb_type"), "_tb_layer") == 0;
}

/* Layers and groups are numbered apart: a pasted group may have a layer's id. */
typedef struct id_series {
    intern_table ids;
    uint32_t *owners; /* The entity that has each. */
} id_series;

static uint32_t find_owner(const id_series *series, const char *id)
{
    uint32_t found = intern_find(&series->ids, id, strlen(id));
    return found == INTERN_ABSENT ? 0 : series->owners[found];
}

uint32_t *find_parents(const map_document *document)
{
    uint32_t count = (uint32_t)arrlenu(document->entities);
    id_series layers = {.owners = heap_array(count, sizeof(uint32_t))};
    id_series groups = {.owners = heap_array(count, sizeof(uint32_t))};
    for (uint32_t i = 0; i < count; i++) {
        id_series *series = is_layer(document, &document->entities[i]) ? &layers : &groups;
        const char *id = document_value(document, &document->entities[i], "_tb_id");
        if (*id)
            series->owners[intern_add(&series->ids, id, strlen(id))] = i;
    }
    uint32_t *parents = heap_array(count, sizeof *parents);
    for (uint32_t i = 0; i < count; i++) {
        const map_entity *entity = &document->entities[i];
        const char *group = document_value(document, entity, "_tb_group");
        parents[i] = i == 0 || is_layer(document, entity) ? i
                     : *group                             ? find_owner(&groups, group)
                              : find_owner(&layers, document_value(document, entity, "_tb_layer"));
    }
    heap_free(layers.owners);
    heap_free(groups.owners);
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
