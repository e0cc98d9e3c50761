/* What the parts of read_level share. */
#ifndef MAPCC_LEVEL_READER_H
#define MAPCC_LEVEL_READER_H

#include "base/string_pool.h"
#include "material_table.h"
#include "parse/mesh.h"
#include "patches.h"
#include "placement.h"

/* How much a map holds, with each use of the files that it names counted. */
typedef struct map_extent {
    double bytes, brushes, triangles, uses;
    uint32_t depth; /* Of the external maps under it. */
} map_extent;

/* What an entity brings in from other files. */
typedef struct entity_links {
    struct loaded_map *external; /* Or NULL. */
    struct loaded_mesh *mesh;    /* Or NULL. */
    placement external_placement, mesh_placement;
} entity_links;

typedef struct loaded_map {
    uint32_t file;
    map_document document;
    uint32_t *textures;   /* The material table's number for each of the document's. */
    bool *omitted;        /* For each entity: it is in a layer that is left out. */
    entity_links **links; /* For each entity, or NULL. */
    map_extent extent;
    bool is_open; /* Its external maps are being read, so naming it again is a cycle. */
    bool is_sound;
} loaded_map;

typedef struct loaded_mesh {
    uint32_t file;
    mesh shape;
    bool is_sound;
} loaded_mesh;

typedef struct loaded_file {
    loaded_map *map;
    loaded_mesh *mesh;
    const char *name; /* As the first key to name it did. */
} loaded_file;

typedef struct reader {
    const mapcc_options *options;
    diagnostics *messages;
    level *result;
    source_set sources;
    rule_set rules;
    material_table materials;
    loaded_file *files;  /* stb_ds array, by file number. It may be shorter than the sources. */
    patch_piece *pieces; /* stb_ds array. */
    string_pool strings;
    intern_table key_names;
    uint32_t *key_positions; /* stb_ds array: where in level.keys each of those was last put. */
} reader;

/* Where an entity's solids go, and what its class does to them. */
typedef struct destination {
    uint32_t entity, model;
    class_meaning meaning;
} destination;

/* ---- keys.c ---- */

/* Reads a key of `least` or three numbers; one number stands for all three. A missing key leaves
 * `vector` alone and gives false, and so does a faulty one, which is reported. */
bool read_vector_key(reader *job, const map_key *pair, size_t least, severity concern,
                     dvec3 *vector);
/* Copies an entity's keys to the end of level.keys. Of repeated keys the last wins. */
void copy_keys(reader *job, const map_document *document, const map_entity *from, level_entity *to);
/* For the entity whose keys were copied last. */
void set_key(reader *job, level_entity *entity, const char *key, const char *value);

/* ---- layers.c ---- */

/* For each entity, whether TrenchBroom's export would leave it out. */
bool *find_omitted_entities(const map_document *document, bool keep_all, diagnostics *messages);

/* ---- externals.c ---- */

loaded_file *loaded_file_at(reader *job, uint32_t file);
/* Takes a parsed map, reads the maps and meshes that it names, and checks the limits. */
void load_links(reader *job, loaded_map *map, uint32_t depth);

/* ---- geometry.c ---- */

/* Finds the centre of an entity's origin brush. */
bool find_pivot(reader *job, const loaded_map *map, const map_entity *entity, dvec3 *pivot);
/* Adds an entity's brushes, patches, mesh and external map. `own` places the first two, and `outer`
 * the others. */
void add_geometry(reader *job, const loaded_map *map, uint32_t index, const destination *to,
                  const placement *own, const placement *outer);

/* ---- entities.c ---- */

void add_entities(reader *job, const loaded_map *map);

#endif
