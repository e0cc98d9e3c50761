/* The colours of the pictures and the page. */
#ifndef HULLDUMP_PALETTE_H
#define HULLDUMP_PALETTE_H

#include "src/base/vector.h"

/* Red, green and blue, from 0 to 255. */
typedef dvec3 colour;

#define RGB(red, green, blue) ((colour){{red, green, blue}})
#define BACKGROUND_COLOUR RGB(18, 20, 26)
#define TEXT_COLOUR RGB(227, 230, 236)
#define QUIET_COLOUR RGB(154, 163, 178)
#define MODEL_COLOUR RGB(255, 160, 70) /* Opaque solids of doors, lifts and the like. */
#define SPAWN_COLOUR RGB(60, 255, 110)
#define LEAK_COLOUR RGB(255, 48, 48)

/* These hide what is behind them. Other solids are drawn as tinted volumes. */
#define OPAQUE_CONTENTS HULL_MASK_CAMERA

colour contents_colour(uint32_t contents);

static inline colour blend(colour from, colour to, double amount)
{
    return dvec_along(from, dvec_sub(to, from), amount);
}

/* Each takes a number from 0 to 1, and clamps it. */
colour height_colour(double height);
colour cost_colour(double cost);

#endif
