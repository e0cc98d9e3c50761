/* The first half of the compiler: .MAP text in, a level out. */
#ifndef MAPCC_LEVEL_READ_H
#define MAPCC_LEVEL_READ_H

#include "base/diagnostics.h"
#include "level.h"
#include "mapcc.h"

/* A copy with each zero replaced by what it stands for. `options` may be NULL. */
mapcc_options options_with_defaults(const mapcc_options *options);

/* Tells the `progress` callback, if there is one. */
void announce_stage(const mapcc_options *options, const char *stage);

/* Call under heap_run, with empty `messages`. `options` may be NULL.
 * Returns false after an error. */
bool read_level(const char *text, size_t size, const mapcc_options *options, diagnostics *messages,
                level *result);

#endif
