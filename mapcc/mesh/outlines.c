#include "outlines.h"

#include "base/heap.h"

typedef enum edge_key {
    BY_LOWER_END,
    BY_HIGHER_END,
    BY_OWNER
} edge_key;

static inline uint32_t key_of(const outline_edge *edge, edge_key key)
{
    return key == BY_OWNER                                    ? edge->owner
           : (edge->from < edge->to) == (key == BY_LOWER_END) ? edge->from
                                                              : edge->to;
}

/* A counting sort, so it keeps the order of equals. */
static inline void sort_edges(outlines *shapes, edge_key key, size_t key_count)
{
    const outline_edge *edges = shapes->edges;
    size_t count = arrlenu(edges);
    uint32_t *next = heap_zeros(key_count + 1, sizeof *next);
    for (size_t i = 0; i < count; i++)
        next[key_of(&edges[i], key) + 1] += edges[i].from != edges[i].to;
    for (size_t i = 0; i < key_count; i++)
        next[i + 1] += next[i];
    outline_edge *sorted = NULL;
    arrsetcap(sorted, (size_t)next[key_count] + 1);
    arrsetlen(sorted, next[key_count]);
    for (size_t i = 0; i < count; i++)
        if (edges[i].from != edges[i].to)
            sorted[next[key_of(&edges[i], key)]++] = edges[i];
    heap_free(next);
    arrfree(shapes->edges);
    shapes->edges = sorted;
}

void sort_by_ends(outlines *shapes)
{
    sort_edges(shapes, BY_HIGHER_END, arrlenu(shapes->points));
    sort_edges(shapes, BY_LOWER_END, arrlenu(shapes->points));
}

void sort_by_owner(outlines *shapes)
{
    sort_edges(shapes, BY_OWNER, arrlenu(shapes->fragments));
}
