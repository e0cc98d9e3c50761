/* What the parts of the map parser share. */
#ifndef MAPCC_PARSE_PARSER_H
#define MAPCC_PARSE_PARSER_H

#include "base/string_pool.h"
#include "document.h"
#include "scanner.h"

typedef struct map_parser {
    scanner in;
    map_document *document;
    string_pool strings;
    /* The brush being read is at the start of the free part of the last face block. */
    map_face *free_faces;
    size_t face_room;
    /* A line that starts before here ends before here, with bytes to spare after it, so it can be
     * read without testing for the end of the text. */
    const char *plain_end;
    struct read_ahead *ahead; /* Or NULL. */
} map_parser;

static inline text_span span_since(const scanner *in, const char *start)
{
    return (text_span){(uint32_t)(start - in->text), (uint32_t)(in->at - start)};
}

/* ---- fields.c. Each skips the gap before it, and returns false after reporting an error. ---- */

bool parse_mark(scanner *in, char mark);
/* A finite number within LIMIT_PLANE_NUMBER. */
bool parse_coordinate(scanner *in, double *value);
/* Numbers that only place a texture, and so may be nan or huge, which gives zero. `values` may be
 * NULL. */
bool parse_texture_numbers(scanner *in, double *values, int count);
/* Takes such a number if one is next, and reports nothing. */
bool accept_number(scanner *in, double *value);
bool parse_texture_name(map_parser *parser, uint32_t *texture);
/* Starts at the key's quote. */
bool parse_pair(scanner *in, token *key, token *value);
/* After an error, moves to where the next line's worth of text starts. */
void skip_faulty_line(scanner *in);

/* ---- quick_face.c ---- */

const char *find_plain_end(const scanner *in);
/* Reads a face that is laid out as editors do it, up to its line end. For anything else it returns
 * false and changes nothing. It leaves the face's place to the caller. */
bool parse_face_quickly(map_parser *parser, map_face *face);
/* An extra number as bits. */
uint32_t number_as_bits(double value);

/* ---- primitives.c ---- */

/* Reads a brush or patch, from its opening brace, into the document. */
void parse_primitive(map_parser *parser);

/* ---- read_ahead.c ---- */

/* Parses the brushes of a large file on several threads, for adopt_brush. */
void start_read_ahead(map_parser *parser, uint32_t threads);
/* If the brush that starts here was read ahead, adds it to the document and steps over it. */
bool adopt_brush(map_parser *parser);

#endif
