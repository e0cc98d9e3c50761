/* Floats as decimal text that reads back to the same bits. Writing is much faster than printf. */
#ifndef TOOLS_FLOAT_TEXT_H
#define TOOLS_FLOAT_TEXT_H

#include "hull.h"
#include "mapcc/base/number.h"
#include "mapcc/base/output.h"

/* Each writes fewer than NUMBER_TEXT_BYTES bytes, with no NUL, and returns their count. A finite
 * float is a JSON number, and also survives being read as a double first. Zero has no sign. */
size_t float_to_text(float value, char *text);
size_t count_to_text(uint64_t value, char *text);

void output_count(output *out, uint64_t value);
/* These read back exactly. */
void output_float(output *out, float value);
void output_vec3(output *out, hull_vec3 vector); /* With spaces between. */

/* Reads all of a string as the nearest float; "nan" and "inf" are numbers too. */
bool float_from_text(const char *text, float *value);

#endif
