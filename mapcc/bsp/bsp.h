/* The BSP stage: partitions the world, floods it and reports a leak. docs/architecture.md describes
 * it. */
#ifndef MAPCC_BSP_BSP_H
#define MAPCC_BSP_BSP_H

#include "bake/solids.h"
#include "bake/writer.h"
#include "mapcc.h"

typedef struct leak_report {
    hull_seal seal;
    bool is_open_air;
    dvec3 *trail; /* stb_ds array: from the entity to the outside. Empty unless it leaks. */
} leak_report;

/* Frees the exact brushes, unless solids->outlives_bsp. `*sections` must already make a hull.
 * Returns false after an error; `leaks` is still filled in if the error was a leak. */
bool add_bsp_sections(const level *source, solid_set *solids, const mapcc_options *options,
                      diagnostics *messages, section_data **sections, leak_report *leaks);

#endif
