/* Writes a map again with some brushes replaced or removed, and every other byte as it was. */
#ifndef MAPCC_CARVE_REWRITE_H
#define MAPCC_CARVE_REWRITE_H

#include "subtract.h"

/* Start with only the document set. Make changes in the order of the text. */
typedef struct map_rewrite {
    const map_document *document;
    char *text;    /* stb_ds array, not terminated. */
    size_t copied; /* How much of the old text has been dealt with. */
} map_rewrite;

/* What a brush's pieces are made to look like. */
typedef struct brush_style {
    const map_brush *brush;
    dvec3 origin;         /* What its planes are relative to. */
    const bool *may_lend; /* For each face: a cut face may copy its texture. */
    bool cut_faces_go_first;
} brush_style;

/* Takes its lines too, if nothing else is on them. */
void rewrite_remove(map_rewrite *output, text_span span);
void rewrite_key(map_rewrite *output, const map_key *pair, const char *value);
/* `pieces` is a stb_ds array, and not empty. */
void rewrite_brush(map_rewrite *output, const brush_style *style, const carve_solid *pieces);
void rewrite_finish(map_rewrite *output);

#endif
