/* What the overlay says. */
#ifndef HULLWALK_CAPTIONS_H
#define HULLWALK_CAPTIONS_H

#include "app.h"
#include "overlay.h"

/* Each thing's outline has the colour of its caption. */
#define AIMED_COLOUR ((colour){0.3f, 1, 0.3f, 1})
#define BLOCKER_COLOUR ((colour){1, 0.55f, 0.45f, 1})

/* Returns an stb_ds array. */
caption *write_captions(const app *self);

#endif
