/* A .MAP file as it is written: entities, keys, brushes and patches, each with its place in the
 * text. No game's meaning has been given to it yet. It lives on the current heap. */
#ifndef MAPCC_PARSE_DOCUMENT_H
#define MAPCC_PARSE_DOCUMENT_H

#include "base/diagnostics.h"
#include "base/intern.h"
#include "planes.h"

/* Bytes of map_document.text. */
typedef struct text_span {
    uint32_t offset, length;
} text_span;

typedef enum face_dialect {
    FACE_STANDARD,  /* Three points, name, five numbers. */
    FACE_VALVE,     /* Three points, name, two bracketed axes, three numbers. */
    FACE_BRUSH_DEF, /* Three points, matrix, name. */
    FACE_BRUSH_DEF3 /* ( a b c d ), matrix, name. */
} face_dialect;

typedef struct map_face {
    /* As written: in a brushDef3 outside the world it is relative to the entity's origin. */
    plane plane;
    text_span span;        /* From the first bracket to the end of the last field. */
    uint32_t plane_length; /* The part of the span that gives the plane, to its last bracket. */
    uint32_t texture;      /* Index into map_document.textures. */
    uint32_t line, column;
    uint32_t contents, flags; /* The first two extra numbers, if there are three or more. */
    uint8_t dialect;          /* A face_dialect. */
    uint8_t extra_count;      /* Numbers after the alignment: 0, 1, 3 or 6. */
    bool has_plane;           /* False if the points are in a line. */
} map_face;

typedef struct map_brush {
    map_face *faces;
    uint32_t face_count;
    text_span span; /* From its outer opening brace to the closing one. */
    source_place place;
} map_brush;

typedef struct patch_point {
    dvec3 position;
    double coordinates[2]; /* Of the texture, in repeats. */
} patch_point;

typedef struct map_patch {
    uint32_t first_point; /* Point b of list a is first_point + a * list_length + b. */
    uint32_t list_count, list_length;
    uint32_t texture;
    text_span span;
    source_place place;
} map_patch;

typedef struct map_key {
    const char *key, *value; /* Without their quotes, otherwise as written. */
    text_span span;          /* From the key's opening quote to the value's closing one. */
    source_place place;
} map_key;

typedef struct map_entity {
    uint32_t first_key, key_count; /* A key may be repeated. */
    uint32_t first_brush, brush_count;
    uint32_t first_patch, patch_count;
    text_span span;
    source_place place;
} map_entity;

/* Pointers to records are stb_ds arrays, in file order. */
typedef struct map_document {
    const char *text; /* The caller's bytes, or a UTF-8 copy if those were UTF-16 or UTF-32. */
    size_t size;
    const char *game_comment; /* What follows a leading "// Game:", or NULL. */
    uint32_t version;         /* From a "Version" line, or zero. */
    map_entity *entities;
    map_key *keys;
    map_brush *brushes;
    map_patch *patches;
    patch_point *patch_points;
    intern_table textures; /* Without quotes, in the order of first use. */
    size_t face_count;
    uint32_t dialects;     /* Bit n: some face has face_dialect n. */
    uint32_t extra_counts; /* Bit n: some face has n extra numbers. */
    bool has_patch_def3;
    map_face **face_blocks; /* What the brushes point into. */
} map_document;

/* Parses a map. `file` goes into each place. Returns false after an error; it reports several.
 * The document is the same for any number of threads. */
bool document_parse(const char *text, size_t size, uint32_t file, uint32_t threads,
                    diagnostics *messages, map_document *document);

/* Frees the geometry, which is most of the memory. Keys and texture names stay valid. */
void document_free_geometry(map_document *document);

/* The last pair with this key in any case, or NULL. Give `key` in lower case. */
const map_key *document_key(const map_document *document, const map_entity *entity,
                            const char *key);
/* Its value, or an empty string. */
const char *document_value(const map_document *document, const map_entity *entity, const char *key);

#endif
