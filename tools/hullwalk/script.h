/* Plays by a script, in place of a person and a clock. docs/playtesting.md lists the commands. */
#ifndef HULLWALK_SCRIPT_H
#define HULLWALK_SCRIPT_H

#include "app.h"

/* Runs options.script to its end. Returns false, having said why, if a command fails. */
bool run_script(app *self);

#endif
