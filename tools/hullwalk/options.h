/* The command line. */
#ifndef HULLWALK_OPTIONS_H
#define HULLWALK_OPTIONS_H

#include "game/spawn.h"
#include "mapcc.h"

enum {
    EXIT_USAGE = 2,
    LEAST_WINDOW_SIZE = 64,
    MOST_WINDOW_SIZE = 16384
};

typedef struct options {
    mapcc_options compile; /* Its `path` is the map's. */
    const char *script;    /* NULL if a person plays. */
    skill skill;
    bool is_capsule;
    int width, height;
    float field_of_view; /* In degrees, across a window of 4 by 3. A wider one shows more. */
    float sensitivity;   /* Degrees for each count of the mouse. */
} options;

/* Exits after --help, --version or a mistake. */
options read_options(int argc, char **argv);
void options_free(options *chosen);

/* False unless all of `text` is a number from `least` to `most`. */
bool read_number(const char *text, float least, float most, float *number);

#endif
