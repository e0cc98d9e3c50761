/* TrenchBroom keeps the copies of a linked group alike. If it finds one changed it unlinks them
 * all, so a copy that a carve changes is given a link id of its own, as "Separate Linked Groups"
 * does. */
#ifndef MAPCC_CARVE_LINKED_GROUPS_H
#define MAPCC_CARVE_LINKED_GROUPS_H

#include "parse/document.h"

#define LINK_ID_KEY "_tb_linked_group_id"

/* Both arrays are by entity. Returns the new id of each group that needs one, and otherwise NULL,
 * all on the heap. Each gets a note. */
const char **unlink_changed_groups(const map_document *document, const bool *is_changed,
                                   diagnostics *messages);

#endif
