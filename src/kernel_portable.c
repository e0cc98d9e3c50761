/* The kernels in plain C, for any CPU. */
#include "kernel/common.h"

#include "simd/portable.h"

#define KERNEL_PATH HULL_PATH_PORTABLE
#include "kernel/kernels.h"
#undef KERNEL_PATH

const hull_kernels *hull_portable_kernels(void)
{
    return &kernel_table;
}
