/* Which instruction set's kernels a world uses. */
#include "kernels.h"

hull_path hull_get_path(const hull_world *world)
{
    return world->kernels->path;
}

bool hull_set_path(hull_world *world, hull_path path)
{
    const hull_kernels *kernels = path == HULL_PATH_PORTABLE ? hull_portable_kernels()
                                  : path == HULL_PATH_AVX2   ? hull_avx2_kernels()
                                                             : hull_simd128_kernels();
    if (!kernels || kernels->path != path)
        return false;
    world->kernels = kernels;
    return true;
}
