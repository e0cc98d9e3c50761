/* A loaded hull's records by their types, and the small facts that several listings share. */
#ifndef HULLDUMP_RECORDS_H
#define HULLDUMP_RECORDS_H

#include "src/base/vector.h"

#include "common/hull_file.h"
#include "common/mechanisms.h"
#include "common/names.h"
#include "common/tool.h"
#include "hull.h"
#include "mapcc/base/heap.h"
#include "src/file/solids.h"

/* The solids that have one combination of contents bits. */
typedef struct solid_kind {
    uint32_t contents;
    uint32_t brush_count, triangle_count;
} solid_kind;

typedef struct records {
    const char *path;
    hull_file file;
    const hull_world *world;
    const char *strings;
    const hull_file_info *info;
    /* These four are as if no triangle were packed, so solids go by their numbers. Each pack is one
     * more node, after its model's own. */
    hull_file_model *models;
    hull_file_node *nodes;
    hull_file_solid *solids;
    hull_file_detail *details;
    const hull_file_planes *blocks;
    const hull_file_surface *surfaces;
    const hull_file_bsp_node *bsp_nodes;
    const hull_file_bsp_plane *bsp_planes;
    uint32_t entity_count, model_count, solid_count, surface_count, bsp_node_count;
    solid_kind *kinds; /* A stb_ds array, in the order of their contents. */
    bit_names contents_names, flag_names;
} records;

/* Reports the reason and returns false if the file cannot be used. `hull` must stay in place. */
bool records_open(records *hull, const char *path);

static inline uint32_t bsp_root(const records *hull)
{
    return hull->bsp_node_count > 0 ? 0 : HULL_BSP_LEAF;
}

size_t find_kind(const records *hull, uint32_t contents);
const char *texture_of(const records *hull, uint32_t surface);

hull_aabb lane_bounds(const hull_file_node *node, uint32_t lane);
/* These three are in world space, with each model where it was drawn. */
hull_aabb placed_bounds(const records *hull, uint32_t model, hull_aabb bounds);
hull_aabb solid_bounds(const records *hull, uint32_t solid);
hull_aabb level_bounds(const records *hull);

const char *classname_of(const records *hull, uint32_t entity);
/* Empty if the key is missing. */
const char *value_of(const records *hull, uint32_t entity, const char *key);
/* False for an entity with a model or without an origin. */
bool point_entity_origin(const records *hull, uint32_t entity, hull_vec3 *origin);
/* The entities where players start, as a stb_ds array: single-player starts come first. */
uint32_t *list_spawns(const records *hull);

/* "(0 0 0) to (64 64 64)" */
void print_bounds(output *out, hull_aabb bounds);
/* "entity 4 func_door \"gate\"" */
void print_entity_title(output *out, const records *hull, uint32_t entity);
/* "line 120", or "line 7 of rock.obj" */
void print_source(output *out, const records *hull, uint32_t solid);
/* "brush 12, line 120: solid, in entity 0 worldspawn" */
void print_solid_title(output *out, const records *hull, uint32_t solid);
/* Members of an open object: which solid it is, what it is made of and where it came from. */
void json_solid_members(json *writer, const records *hull, uint32_t solid);

#endif
