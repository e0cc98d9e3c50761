/* What the parts of read_level share. */
#ifndef MAPCC_LEVEL_READER_H
#define MAPCC_LEVEL_READER_H

#include "base/string_pool.h"
#include "material_table.h"
#include "parse/mesh.h"
#include "patches.h"
#include "transform.h"

/* How much a map holds, with each use of the files that it names counted. */
typedef struct map_extent {
    double bytes, brushes, triangles, uses;
    uint32_t depth; /* Of the external maps under it. */
} map_extent;

/* What an entity brings in from other files. */
typedef struct entity_links {
    struct loaded_map *external; /* Or NULL. */
    struct loaded_mesh *mesh;    /* Or NULL. */
    transform external_transform, mesh_transform;
    prop_shape mesh_shape;
    bool is_prop; /* The mesh is its own model, and not a _collision_mesh. */
    /* The mesh belongs to another entity's model, whose meshes form a linked list of entities. */
    bool is_joined;
    uint32_t next_joined;
} entity_links;

typedef struct loaded_map {
    uint32_t file;
    map_document document;
    uint32_t world;       /* Among the document's entities, or HULL_NONE. */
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
    const char *failure; /* Why it could not be read, or NULL. */
    uint32_t *textures;  /* The material table's number for each of its materials. */
    bool has_convex_hull;
    plane *convex_hull; /* stb_ds array. NULL if the mesh is flat. */
    uint32_t convex_material;
} loaded_mesh;

typedef struct loaded_file {
    loaded_map *map;
    loaded_mesh *mesh;
    const char *name; /* As the first key to name it did. */
} loaded_file;

/* Props that were lost for one reason. */
typedef struct prop_failure {
    const char *reason;
    const map_key *first;
    uint32_t count;
} prop_failure;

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
    intern_table class_names;
    struct class_entry *classes; /* stb_ds array, one for each of those. */
    bool *noted_rules;           /* By rule.number: its note has been given. */
    uint32_t *kept_faces;        /* stb_ds array: which of its faces the last brush kept. */
    prop_failure *prop_failures; /* stb_ds array. */
} reader;

/* What the rules make of an entity. */
typedef struct entity_meaning {
    class_settings settings; /* The treatment is never zero. */
    const rule **rules;      /* stb_ds array, for the caller to free: those that hold, in order. */
    const rule *origin_rule; /* The one that gave settings.origin, or NULL. */
    bool is_known;           /* Some rule names its class. */
} entity_meaning;

/* Where an entity's solids go, and what its class does to them. */
typedef struct destination {
    uint32_t entity, model;
    entity_meaning meaning;
    face_attributes smoothing; /* Only those fields are set. */
} destination;

/* ---- classes.c ---- */

/* An external map's entity takes the class that it is to become. */
const char *class_of_entity(const loaded_map *map, uint32_t index);
entity_meaning describe_entity(reader *job, const loaded_map *map, uint32_t index);
/* What one of an entity's rules makes of a solid's contents. */
uint32_t apply_class_rule(const rule *item, uint32_t contents);
/* What a solid ends up with. Zero leaves it out. */
uint32_t final_contents(const entity_meaning *entity, const brush_meaning *solid);
/* Gives the notes of those rules, of a stb_ds array, that have not yet had their say. */
void give_rule_notes(reader *job, const rule *const *rules, source_place place);

/* ---- keys.c ---- */

/* Reads a key of `least` or three numbers; one number stands for all three. A missing key leaves
 * `vector` alone and gives false, and so does a faulty one, which is reported. */
bool read_vector_key(reader *job, const map_key *pair, size_t least, severity concern,
                     dvec3 *vector);

/* The names of the keys that transform a mesh or a map. `matrix` may be NULL. */
typedef struct transform_keys {
    const char *scale, *scale_vector, *angles, *yaw, *matrix;
    bool zero_angles_are_unset;
} transform_keys;

transform read_transform(reader *job, const map_document *document, const map_entity *entity,
                         transform_keys keys, severity concern);
/* Copies an entity's keys to the end of level.keys. Of repeated keys the last wins. */
void copy_keys(reader *job, const map_document *document, const map_entity *from, level_entity *to);
/* For the entity whose keys were copied last. */
void set_key(reader *job, level_entity *entity, const char *key, const char *value);

/* ---- externals.c ---- */

loaded_file *loaded_file_at(reader *job, uint32_t file);
entity_links *links_of(loaded_map *map, size_t entity);
/* Returns the file's number, whether or not it could be read. */
uint32_t seek_named_file(reader *job, const map_key *pair);
/* Takes a parsed map, reads the maps and meshes that it names, and checks the limits. */
void load_links(reader *job, loaded_map *map, uint32_t depth);

/* ---- props.c ---- */

/* Reads the mesh by which an entity collides, if it has one. */
void link_mesh(reader *job, loaded_map *map, uint32_t index);
void warn_of_unread_props(reader *job);
/* Adds a linked mesh, as triangles or as one convex brush. */
void add_mesh(reader *job, const entity_links *links, const destination *to,
              const transform *outer);

/* ---- model_files.c ---- */

/* Has the options' callback read a model that is not OBJ. Returns why it failed, or NULL. */
const char *read_model_file(source_set *sources, uint32_t file, mesh *result);

/* ---- geometry.c ---- */

/* A triangle with all but its corners, for a patch or a mesh of this material. */
level_triangle triangle_prototype(reader *job, const destination *to, const material *choice,
                                  source_place place);
/* Whether an entity's layer or its own key leaves its solids out. */
bool omits_solids(const loaded_map *map, uint32_t index);
/* Finds the centre of an entity's origin brush. */
bool find_pivot(reader *job, const loaded_map *map, const map_entity *entity, dvec3 *pivot);
/* Adds an entity's brushes, patches, mesh and external map. `own` places the first two, and `outer`
 * the others. */
void add_geometry(reader *job, const loaded_map *map, uint32_t index, const destination *owner,
                  const transform *own, const transform *outer);

/* ---- attributes.c, only for a mesh. Each "add" is for what was last put in the level. ---- */

render_state render_state_for(const face_meaning *face, const destination *to, uint32_t contents);
/* An entity's _phong keys, or `inherited` if it has none. */
face_attributes read_smoothing(const map_document *document, const map_entity *entity,
                               face_attributes inherited);
/* `where` places the textures. */
void add_brush_attributes(reader *job, const loaded_map *map, const map_brush *brush,
                          const destination *to, const transform *where);
void add_prop_face_attributes(reader *job, render_state own);
void add_prop_triangle_attributes(reader *job, render_state own, bool is_mirrored);

/* ---- texture_sizes.c, only for a mesh ---- */

/* Fills in level.surface_images, once every face and triangle has its attributes. */
void measure_textures(reader *job);

/* ---- entities.c ---- */

void add_entities(reader *job, const loaded_map *map);

/* ---- explain.c ---- */

/* Says in notes how the solid at a line of the main map got its contents. */
void explain_line(reader *job, const loaded_map *map, uint32_t line);

#endif
