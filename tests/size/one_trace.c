/* The least that a game calls. With CALLS_NOTHING defined, what any program costs. */
#include "hull.h"

int main(int argc, char **argv)
{
#ifdef CALLS_NOTHING
    return !argv[argc];
#else
    hull_world world;
    hull_hit hit;
    hull_load(&world, argv[1], (size_t)argc);
    return hull_trace(&world, (const void *)argv[2], &hit);
#endif
}
