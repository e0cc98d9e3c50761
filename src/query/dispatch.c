/* Which instruction set's kernels a world uses. */
#include "kernels.h"

/* Where there are vectors, only hull_set_path names the portable kernels, so that a linker can
 * leave them out. */
const hull_kernels *hull_fastest_kernels(void)
{
    const hull_kernels *widest = hull_avx2_kernels();
#ifdef HULL_HAS_SIMD128
    return widest ? widest : hull_simd128_kernels();
#else
    return widest ? widest : hull_portable_kernels();
#endif
}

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
