/* The kernels in plain C, for any CPU. */
#include "kernels.h"

#ifdef HULL_HAS_PORTABLE

#include "../simd/portable.h"

/* Lane by lane, forced inlining would triple the size of the kernels. */
#pragma push_macro("HULL_INLINE")
#undef HULL_INLINE
#define HULL_INLINE HULL_MAY_INLINE

#define KERNEL_PATH HULL_PATH_PORTABLE
#define KERNEL_IS_COMPACT
#include "kernel_set.h"

#pragma pop_macro("HULL_INLINE")

const hull_kernels *hull_portable_kernels(void)
{
    return &kernel_table;
}

#else

const hull_kernels *hull_portable_kernels(void)
{
    return NULL;
}

#endif
