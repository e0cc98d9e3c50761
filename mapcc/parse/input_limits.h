/* How much input the compiler takes. docs/mapcc.md lists these, and must change with them. */
#ifndef MAPCC_PARSE_INPUT_LIMITS_H
#define MAPCC_PARSE_INPUT_LIMITS_H

/* Of one file, and of a map with every use of an external map counted. Offsets fit in 32 bits. */
#define LIMIT_TEXT_BYTES 0x7FFFFFFFu
#define LIMIT_ENTITIES 1048576u
#define LIMIT_BRUSHES 4194304u
#define LIMIT_BRUSH_FACES 4096u /* Corners and edges are then numbered within 16 bits. */
#define LIMIT_TRIANGLES 8388608u
#define LIMIT_NAME_BYTES 1024u      /* A texture's name, or a pattern. */
#define LIMIT_STRING_BYTES 1048576u /* A key or a value. */
#define LIMIT_PATCH_SIDE 255u       /* Control points. */
#define LIMIT_POLYGON_CORNERS 1024u
#define LIMIT_INCLUDE_DEPTH 16u
#define LIMIT_INCLUDE_USES 262144u
#define LIMIT_RULES 1024u

/* Of a number that gives a plane. Products of three stay far from overflow, and doubles this large
 * are still only 1/8192 apart. */
#define LIMIT_PLANE_NUMBER 1e12

#endif
