/* What hulldump can say about a hull. Each print_ function writes lines of text, and each json_
 * function adds members to the one object. */
#ifndef HULLDUMP_LISTINGS_H
#define HULLDUMP_LISTINGS_H

#include "records.h"

void print_summary(output *out, const records *hull);
void json_summary(json *writer, const records *hull);
void json_sealed(json *writer, const records *hull);
void json_leak_trail(json *writer, const char *key, const records *hull);

void print_entities(output *out, const records *hull);
void json_entities(json *writer, const records *hull);
void print_models(output *out, const records *hull);
void json_models(json *writer, const records *hull);
void print_solid(output *out, const records *hull, uint32_t solid);
void json_solid(json *writer, const records *hull, uint32_t solid);
/* The first solid of the brush or patch that a line of the map falls in, or HULL_NONE. */
uint32_t find_solid_on_line(const records *hull, uint32_t line);

void print_tree(output *out, const records *hull, uint32_t model);
void json_tree(json *writer, const records *hull, uint32_t model);
void print_bsp(output *out, const records *hull);
void json_bsp(json *writer, const records *hull);
/* For each node of a model's tree, its level from 1, as a block on the heap. */
uint8_t *node_depths(const records *hull, uint32_t model);

void print_surroundings(output *out, const records *hull, hull_vec3 point);
/* `player_shape` may be NULL. */
void json_surroundings(json *writer, const records *hull, hull_vec3 point,
                       const hull_shape *player_shape);
/* HULL_NONE if the hull has no solids. */
uint32_t find_nearest_solid(const records *hull, hull_vec3 point);

void print_fit(output *out, const records *hull, hull_vec3 point, hull_shape shape);
void json_fit(json *writer, const records *hull, hull_vec3 point, hull_shape shape);

void print_differences(output *out, const records *before, const records *after);
void json_differences(json *writer, const records *before, const records *after);

#endif
