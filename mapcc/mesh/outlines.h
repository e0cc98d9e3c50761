/* Polygons as a soup of directed edges, in no order.
 *
 * Around a closed surface, every edge is matched by one that runs the other way. Joining two
 * points, splitting an edge in every polygon that has it, and cancelling an edge against its
 * reverse all keep that so, however the rounding falls. So nothing done here can open a crack. */
#ifndef MAPCC_MESH_OUTLINES_H
#define MAPCC_MESH_OUTLINES_H

#include "fragments.h"

/* Its polygon is on its left. */
typedef struct outline_edge {
    uint32_t from, to;
    uint32_t owner; /* A fragment. A region goes by one of its fragments. */
} outline_edge;

/* Pointers are stb_ds arrays. */
typedef struct outlines {
    const mesh_input *input;
    dvec3 *points;
    outline_edge *edges;
    fragment *fragments;
} outlines;

/* ---- outlines.c ---- */

/* Puts edges between the same two points together, and drops those from a point to itself. */
void sort_by_ends(outlines *shapes);
void sort_by_owner(outlines *shapes);

/* Once they are sorted by their ends: the first edge after `first` that joins other points. */
static inline size_t end_of_run(const outline_edge *edges, size_t count, size_t first)
{
    const outline_edge *own = &edges[first];
    size_t end = first + 1;
    while (end < count && ((edges[end].from == own->from && edges[end].to == own->to) ||
                           (edges[end].from == own->to && edges[end].to == own->from)))
        end++;
    return end;
}

/* Marks an edge for the next sort to drop. */
static inline void drop_edge(outline_edge *edge)
{
    edge->to = edge->from;
}

/* ---- stitch.c. It leaves the edges sorted by their ends. ---- */

/* Takes the fragments' memory. Neighbours then share their points, with none in the middle of
 * another's edge. Fragments that the BSP was unsure of are kept only if they adjoin a visible one.
 */
outlines stitch_fragments(const mesh_input *input, fragment_list fragments);

/* ---- regions.c. It leaves them sorted by owner. ---- */

/* Drops what is not drawn, and merges the rest into as few edges as will do. */
void merge_regions(outlines *shapes);

#endif
