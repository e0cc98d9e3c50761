/* What the stages have to say. They add to this list and never print. */
#ifndef MAPCC_BASE_DIAGNOSTICS_H
#define MAPCC_BASE_DIAGNOSTICS_H

#include "source_place.h"

#include <stdarg.h>
#include <stddef.h>

#ifdef __GNUC__
#define PRINTF_LIKE(string, first) __attribute__((format(printf, string, first)))
#else
#define PRINTF_LIKE(string, first)
#endif

/* Messages past these are counted but not kept. */
#define DIAGNOSTICS_KEPT_ERRORS 50u
#define DIAGNOSTICS_KEPT_OTHERS 1000u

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

/* A file that messages can point into. */
typedef struct source_file {
    const char *path;
    const char *text; /* NULL if it was sought and could not be read. */
    size_t size;
} source_file;

typedef struct diagnostics {
    diagnostic *items;    /* stb_ds array. */
    source_file *sources; /* stb_ds array, indexed by source_place.file. */
    uint32_t note_count, warning_count, error_count;
} diagnostics;

PRINTF_LIKE(4, 5)
void diagnose(diagnostics *messages, severity level_of_concern, source_place place,
              const char *format, ...);

typedef struct diagnostic_text {
    char bytes[1024];
} diagnostic_text;

/* For functions that wrap diagnose. Text that does not fit is cut. */
PRINTF_LIKE(1, 0) diagnostic_text diagnostic_format(const char *format, va_list arguments);

#endif
