/* The names of contents and surface flags, as rules files and the tools spell them. */
#ifndef MAPCC_BASE_BIT_NAMES_H
#define MAPCC_BASE_BIT_NAMES_H

#include <stdint.h>

typedef struct named_bits {
    const char *name;
    uint32_t bits;
} named_bits;

/* Each ends with a null name. Besides single bits, the contents have "clip", "liquid" and
 * "none". */
extern const named_bits builtin_contents[];
extern const named_bits builtin_surface_flags[];

#endif
