/* The compiler as a library: .MAP text in, hull bytes out. It never prints or exits, and any number
 * of threads may compile at once. docs/mapcc.md has an example.
 *
 * Zero is the default of every option. Start from {0}: later releases give the `reserved` fields
 * meanings, and zero will keep today's behaviour. */
#ifndef MAPCC_H
#define MAPCC_H

#include "hull.h"

#ifdef __cplusplus
extern "C" {
#endif

#define MAPCC_DEFAULT_PATCH_ERROR 1.0f
#define MAPCC_LEAST_PATCH_ERROR 0.01f

typedef struct mapcc_paths {
    const char *const *paths;
    size_t count;
} mapcc_paths;

/* A prop's model, while a callback is reading it. */
typedef struct mapcc_model mapcc_model;

typedef struct mapcc_options {
    /* Names the map in messages; files that it names are sought beside it. On Windows, all paths
     * are in the program's code page. */
    const char *path;
    /* "generic", "quake", "halflife", "quake3" or another in docs/maps.md. NULL works it out. */
    const char *game;
    const char *rules_path;     /* A rules file, or NULL. */
    mapcc_paths shaders;        /* Shader or material scripts, or folders of them. */
    mapcc_paths wal_folders;    /* Where Quake 2's .wal textures are. */
    mapcc_paths search_folders; /* More places to seek external maps and meshes. */

    /* Reads every file but the map itself, in place of the file system. Returns false if there is
     * no such file. The bytes are copied at once, so one buffer can serve every call. */
    bool (*read_file)(void *user, const char *path, const void **bytes, size_t *size);
    /* Told of each stage as it starts. */
    void (*progress)(void *user, const char *stage);
    void *user; /* For all callbacks, which run on the calling thread and may be NULL. */

    size_t memory_limit; /* Bytes of working memory. Zero is no limit. */
    uint32_t threads;    /* Zero uses every core. The output is the same. */
    float patch_error;   /* How far triangles may stray from a patch. Zero is the default. */
    float voxel_size;    /* Zero bakes no voxels. */
    bool no_bsp;
    bool leak_is_error;
    bool strict;              /* A warning fails the compile. */
    bool keep_omitted_layers; /* Compile TrenchBroom layers marked "omit from export" too. */

    /* Reads a prop's model that is not OBJ, and gives its triangles to mapcc_model_add_triangles.
     * Returns NULL, or why it cannot; that text is copied at once. */
    union {
        const char *(*read_model)(void *user, const char *path, const void *bytes, size_t size,
                                  mapcc_model *model);
        uint64_t
            read_model_slot; /* Keeps it out of the padding that a 32-bit program may not clear. */
    };
    uint32_t explain_line; /* Notes say which rules made the solid on this line what it is. */
    bool mesh;             /* Bake what a game draws too, for hull_mesh.h. */
    mapcc_paths textures;  /* For their sizes: folders of images, and WAD files. */
    uint8_t reserved_bytes[24 - 2 * sizeof(void *)];
    uint64_t reserved[11];
} mapcc_options;

typedef enum mapcc_severity {
    MAPCC_NOTE = 0,
    MAPCC_WARNING = 1,
    MAPCC_ERROR = 2
} mapcc_severity;

/* Strings are never NULL, and may hold any bytes from a map: escape them for display. */
typedef struct mapcc_message {
    const char *path;
    const char *text;
    const char *excerpt;     /* The source line, or the part of a long one around the column. */
    uint32_t line, column;   /* From 1, the column in bytes. Zero means the file as a whole. */
    uint32_t excerpt_column; /* The column, counted within the excerpt. */
    uint32_t severity;       /* A mapcc_severity. */
    uint64_t reserved[3];
} mapcc_message;

/* A file, other than the map, on which the result depends. */
typedef struct mapcc_dependency {
    const char *path;
    bool found; /* If not, it was sought, and the result may change once it exists. */
    uint8_t reserved[15];
} mapcc_dependency;

typedef enum mapcc_status {
    MAPCC_OK = 0,
    MAPCC_BAD_INPUT = 1,
    MAPCC_BAD_OPTIONS = 2,
    MAPCC_OUT_OF_MEMORY = 3
} mapcc_status;

typedef enum mapcc_seal {
    MAPCC_SEAL_UNKNOWN = 0,
    MAPCC_SEALED = 1,
    MAPCC_LEAKS = 2
} mapcc_seal;

/* All that it points to lasts until mapcc_free. Only `bytes` is withheld after a failure. */
typedef struct mapcc_result {
    const void *bytes; /* The hull, aligned and ready for hull_load. NULL after a failure. */
    size_t size;
    const char *game; /* The one chosen; empty if the map could not be parsed. */
    const mapcc_message *messages;
    size_t message_count; /* The first 50 errors and 1000 others, in the order found. */
    const mapcc_dependency *dependencies;
    size_t dependency_count;
    const hull_vec3 *leak_trail; /* From an entity to the outside, if the map leaks. */
    size_t leak_trail_count;
    size_t peak_memory;                  /* Bytes of working memory. */
    uint32_t status;                     /* A mapcc_status. */
    uint32_t seal;                       /* A mapcc_seal. */
    uint32_t error_count, warning_count; /* All of them, kept or not. */
    uint32_t entity_count, model_count, brush_count, patch_count, mesh_count, triangle_count;
    void *storage;    /* Private. */
    bool is_open_air; /* It leaks because it is outdoors, which drew a note and no warning. */
    uint8_t reserved_bytes[7];
    uint64_t reserved[15];
} mapcc_result;

/* Compiles `size` bytes, which need not end in a NUL. `options` may be NULL.
 * Returns true if there is a hull. Free `result` either way. */
HULL_API bool mapcc_compile(const char *text, size_t size, const mapcc_options *options,
                            mapcc_result *result);

/* Leaves `result` zeroed, so freeing it again is harmless. */
HULL_API void mapcc_free(mapcc_result *result);

/* These two are for use within mapcc_options.read_model. The first copies `count` triangles, as
 * three corners each, with Z up. `material` may be NULL. False means that the callback may as well
 * stop. */
HULL_API bool mapcc_model_add_triangles(mapcc_model *model, const char *material,
                                        const hull_vec3 *corners, size_t count);
/* Reads a file that the model needs, such as glTF's buffer, and lists it as a dependency. Returns
 * false if there is none. The bytes last until the callback returns. */
HULL_API bool mapcc_model_read_file(mapcc_model *model, const char *path, const void **bytes,
                                    size_t *size);

/* Writes "file:line:column: error: text", then the excerpt with a mark under the column, with
 * control bytes escaped. With no line it writes "file: error: text". Like snprintf, it returns the
 * length that the whole needs. */
HULL_API size_t mapcc_format_message(const mapcc_message *message, char *buffer, size_t size);

#ifdef __cplusplus
}
#endif

#endif
