/* The settings of hull_y_up.h are macros, so its tests are compiled a second time. */
#define HULL_LEFT_HANDED
#define HULL_UNITS_PER_METRE 64

#include "test_y_up.c" /* NOLINT(bugprone-suspicious-include) */
