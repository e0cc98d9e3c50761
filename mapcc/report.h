/* Makes the stages' messages fit to hand out and to show. */
#ifndef MAPCC_REPORT_H
#define MAPCC_REPORT_H

#include "base/diagnostics.h"
#include "mapcc.h"

enum {
    EXCERPT_BYTES = 160 /* With its NUL. */
};

/* Fills one message and one excerpt for each of messages->items. Paths and texts are borrowed.
 * It takes nothing from the heap, so it works after memory has run out. */
void report_messages(const diagnostics *messages, mapcc_message *reports,
                     char (*excerpts)[EXCERPT_BYTES]);

#endif
