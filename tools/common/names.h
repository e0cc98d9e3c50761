/* The names by which the tools show, and take, contents bits, surface flags and the like. */
#ifndef TOOLS_NAMES_H
#define TOOLS_NAMES_H

#include "json.h"

typedef struct bit_names {
    const char *of[32]; /* Never NULL. */
} bit_names;

/* "solid", "player_clip" and so on. The game's bits have the names that its rules file gave them,
 * or else "user0" to "user11". */
bit_names contents_names(const hull_world *world);
bit_names surface_flag_names(void);

/* Joined by plus signs; zero is "none". */
void output_bit_names(output *out, const bit_names *names, uint32_t bits);
/* An array of strings. */
void json_bit_names(json *writer, const char *key, const bit_names *names, uint32_t bits);

/* Reads names or numbers joined by commas or plus signs. "all", "liquid", "clip" and "none" are
 * names too, and one after a minus sign is taken away. Returns NULL, or where the first unknown one
 * starts. */
const char *contents_from_text(const bit_names *names, const char *text, uint32_t *contents);

/* Indexed by hull_path, and ended by NULL. */
extern const char *const path_names[];
/* Indexed by hull_place. */
extern const char *const place_names[];

#endif
