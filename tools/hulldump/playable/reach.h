/* Everywhere that a player can get to from the spawn points, as a directed graph.
 *
 * Each node is the exact spot where the mover first came to rest in some cell, setting out from its
 * parent, so the way to any node is one that can be played. Other edges only end in the same cell
 * as the node that they name. */
#ifndef PLAYABLE_REACH_H
#define PLAYABLE_REACH_H

#include "mapcc/base/intern.h"
#include "moves.h"

typedef struct reach_node {
    event arrival; /* `from` is its parent, which comes before it, or HULL_NONE. */
    bool can_end;  /* A move from it dies, leaves by an exit, or escapes. */
    bool has_tried_every_jump;
} reach_node;

typedef struct reach_edge {
    uint32_t from, to;
} reach_edge;

typedef struct spawn_point {
    uint32_t entity;
    uint32_t node; /* Where a player lands from it, or HULL_NONE if none fits there. */
} spawn_point;

/* All the arrays are stb_ds's. */
typedef struct reach_graph {
    playfield level;
    double spacing; /* Of the cells. */
    intern_table cells;
    reach_node *nodes;
    reach_edge *edges;
    spawn_point *spawns;
    event *escapes; /* The plainest fall, or else wall of sky, of each node, in the order found. */
    uint32_t *touchers; /* For each sensor, the first node that touched it, or HULL_NONE. */
} reach_graph;

/* Cells are `spacing` across, or larger if that takes more than about `effort` nodes. `spawns` is a
 * stb_ds array of point entities. */
reach_graph explore_playfield(playfield level, const uint32_t *spawns, double spacing,
                              size_t effort);

/* Tries every jump from these nodes, and explores on from wherever that leads. */
void explore_harder(reach_graph *graph, const uint32_t *nodes);

/* Appends the points of an event's flight, if it has one, to a stb_ds array. */
void add_flight_trail(const reach_graph *graph, const event *happened, hull_vec3 **points);

/* The way from a spawn point to a node and on through `last`, which may be NULL. A stb_ds array. */
hull_vec3 *trace_way(const reach_graph *graph, uint32_t node, const event *last);

#endif
