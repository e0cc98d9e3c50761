/* A level: what a map means for collision, with its dialect and its game's conventions resolved.
 * The reader makes one and the baker takes it. Every pointer to records is a stb_ds array. */
#ifndef MAPCC_LEVEL_LEVEL_H
#define MAPCC_LEVEL_LEVEL_H

#include "attributes.h"
#include "base/source_place.h"
#include "parse/planes.h"
#include "rules/declarations.h"

/* Surfaces are numbered within 16 bits. */
#define LEVEL_MAX_SURFACES 65535u

typedef struct level_face {
    plane plane; /* In world space, where the brush is drawn. */
    uint32_t surface;
    source_place place;
} level_face;

/* Not yet checked: it may be open, empty or flat, or repeat a plane. */
typedef struct level_brush {
    uint32_t first_face, face_count;
    uint32_t contents; /* Never zero. */
    uint32_t model;
    uint32_t entity;    /* Where it was drawn, before any merging. */
    source_place place; /* Its opening brace. */
} level_brush;

typedef struct level_triangle {
    dvec3 corners[3]; /* In world space. A shared corner has the same bits in each triangle. */
    uint32_t surface;
    uint32_t contents; /* Never zero. */
    uint32_t model;
    uint32_t entity;
    source_place place; /* Its patch's opening brace, or its line in a mesh file. */
} level_triangle;

typedef struct level_key {
    const char *key, *value;
} level_key;

typedef struct level_entity {
    uint32_t first_key, key_count; /* No key is repeated. */
    uint32_t model;                /* Or HULL_NONE. */
    bool is_point;                 /* It was drawn with no brush or patch, and has an origin. */
    dvec3 origin;
    source_place place;
} level_entity;

typedef struct level_model {
    uint32_t entity;
    dvec3 origin; /* The pivot. Solids are stored relative to it; zero for the world. */
} level_model;

typedef struct level_surface {
    const char *texture, *tag; /* Never NULL. */
    uint32_t flags;
} level_surface;

typedef struct level {
    const char *game;
    const char **files;     /* By source_place.file, as the map names them. Its own is empty. */
    level_entity *entities; /* At least the world's. */
    level_key *keys;
    level_model *models;  /* At least the world. */
    level_brush *brushes; /* In file order, whatever their model. */
    level_face *faces;
    level_triangle *triangles;
    level_surface *surfaces;
    game_profile *profiles;
    content_name *content_names;
    player_size player;
    /* Only for `--mesh`: one for each face, triangle and surface. */
    face_attributes *face_attributes;
    triangle_attributes *triangle_attributes;
    surface_image *surface_images;
    uint32_t patch_count, mesh_count;
} level;

/* An entity's value for a key, or "". */
const char *level_value(const level *source, uint32_t entity, const char *key);
/* Whether a player starts at this entity. */
bool level_is_spawn_point(const level *source, uint32_t entity);

#endif
