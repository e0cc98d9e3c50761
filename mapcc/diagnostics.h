/* What the stages have to say. They add to this list and never print. */
#ifndef MAPCC_DIAGNOSTICS_H
#define MAPCC_DIAGNOSTICS_H

#include "level.h"

typedef enum severity {
    SEVERITY_NOTE,
    SEVERITY_WARNING,
    SEVERITY_ERROR
} severity;

typedef struct diagnostic {
    severity severity;
    source_place place; /* Line 0 means the file as a whole. */
    char *text;         /* May hold any bytes from a map: escape it for display. */
} diagnostic;

typedef struct diagnostics {
    diagnostic *items; /* stb_ds array. */
    uint32_t warning_count, error_count;
} diagnostics;

#ifdef __GNUC__
__attribute__((format(printf, 4, 5)))
#endif
void diagnose(diagnostics *messages, severity level_of_concern, source_place place,
              const char *format, ...);

#endif
