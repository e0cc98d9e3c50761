/* Keys and the mouse. */
#ifndef HULLWALK_INPUT_H
#define HULLWALK_INPUT_H

#include "app.h"

typedef struct key_help {
    const char *keys, *effect;
} key_help;

/* Ends with all zeros. */
extern const key_help key_helps[];

/* Handles every event in SDL's queue. */
void handle_events(app *self);
/* What the keys ask of the next tick. */
controls take_controls(keyboard *keys);

#endif
