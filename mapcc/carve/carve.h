/* Subtracts some of a map's brushes from the rest, text to text. docs/mapcc.md describes it. */
#ifndef MAPCC_CARVE_CARVE_H
#define MAPCC_CARVE_CARVE_H

#include "base/diagnostics.h"
#include "mapcc.h"

#define CARVE_DEFAULT_SLIVER (1.0 / 64)

typedef struct carve_options {
    /* Patterns. A brush is a carver if any of them matches. */
    mapcc_paths classnames, targetnames, textures;
    bool keep_carvers;
    double sliver;         /* No piece is thinner. Zero is the default. */
    mapcc_options reading; /* The path, and what gives textures their meaning. */
} carve_options;

typedef struct carved_map {
    char *text; /* On the heap, with a NUL after it. */
    size_t size;
    uint32_t carver_count, carved_count, piece_count;
} carved_map;

/* Call under heap_run, with empty `messages`. Returns false after an error. */
bool carve_map(const char *text, size_t size, const carve_options *options, diagnostics *messages,
               carved_map *result);

#endif
