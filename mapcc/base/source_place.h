/* Where something was written. */
#ifndef MAPCC_BASE_SOURCE_PLACE_H
#define MAPCC_BASE_SOURCE_PLACE_H

#include <stdint.h>

typedef struct source_place {
    uint32_t file;         /* Files are numbered as they are read; 0 is the map itself. */
    uint32_t line, column; /* From 1. */
} source_place;

#endif
