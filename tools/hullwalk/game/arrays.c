/* The one copy of stb_ds's functions, for growing arrays and hash maps. */
#define STB_DS_IMPLEMENTATION
#include <stb/stb_ds.h>
