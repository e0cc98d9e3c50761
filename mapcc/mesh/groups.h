/* Sorts a model's regions into draw calls, and makes their vertices and indices. */
#ifndef MAPCC_MESH_GROUPS_H
#define MAPCC_MESH_GROUPS_H

#include "outlines.h"

/* Pointers are stb_ds arrays. */
typedef struct mesh_records {
    hull_file_mesh_group *groups; /* With no image yet. */
    hull_mesh_vertex *vertices;
    uint32_t *indices;
} mesh_records;

/* The edges must be sorted by owner. */
void add_groups(const outlines *shapes, uint32_t model, mesh_records *records);

#endif
