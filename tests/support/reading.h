/* Runs the compiler's first half on files held in memory, for tests of what a map means. */
#ifndef TESTS_READING_H
#define TESTS_READING_H

#include "mapcc/level/read.h"

/* Pieces of map text. A face takes one line, so a brush takes eight. */
#define FACE(points, rest) points " " rest "\n"
#define FIRST_POINTS "( 0 0 0 ) ( 0 8 0 ) ( 0 0 8 )"
/* The cube from 0 to 8, with its -X face first and its top last. Each argument is all that follows
 * a face's points. */
#define CUBE_OF(first, middle, last)                                                               \
    "{\n" FACE(FIRST_POINTS, first) FACE("( 8 0 0 ) ( 8 0 8 ) ( 8 8 0 )", middle)                  \
        FACE("( 0 0 0 ) ( 0 0 8 ) ( 8 0 0 )", middle)                                              \
            FACE("( 0 8 0 ) ( 8 8 0 ) ( 0 8 8 )", middle)                                          \
                FACE("( 0 0 0 ) ( 8 0 0 ) ( 0 8 0 )", middle)                                      \
                    FACE("( 0 0 8 ) ( 0 8 8 ) ( 8 0 8 )", last) "}\n"
#define PLAIN(texture) texture " 0 0 0 1 1"
#define CUBE(texture) CUBE_OF(PLAIN(texture), PLAIN(texture), PLAIN(texture))
#define KEY(key, value) "\"" key "\" \"" value "\"\n"
#define ENTITY(classname, body) "{\n" KEY("classname", classname) body "}\n"
#define WORLD(body) ENTITY("worldspawn", body)

typedef struct memory_file {
    const char *path, *text;
    size_t size; /* Zero measures the text. */
} memory_file;

/* For mapcc_options.read_file, with `user` a list of memory_file that ends with a null path. */
bool read_memory_file(void *user, const char *path, const void **bytes, size_t *size);

typedef struct reading {
    bool succeeded;
    level level;
    diagnostics messages;
    struct heap *memory;
} reading;

/* Reads `text` as "main.map". `files` ends with a null path, and may be NULL. */
reading read_map_bytes(const char *text, size_t size, const memory_file *files,
                       mapcc_options options);
reading read_map_with(const char *text, const memory_file *files, mapcc_options options);
reading read_map_text(const char *text);
void reading_free(reading *read);

/* Fails unless the map was read with no warning. */
void assert_clean(const reading *read);
/* Fails unless some message has this severity and line, and holds `words`. */
void assert_message(const reading *read, severity concern, uint32_t line, const char *words);

/* The value of an entity's key, or NULL. */
const char *key_value(const level *source, uint32_t entity, const char *key);

#endif
