/* The kernels for whichever 128-bit instruction set the target is sure to have. */
#include "kernel_common.h"

#if defined(HULL_NO_SIMD128)
#elif defined(__SSE2__) || (defined(_M_X64) && !defined(_M_ARM64EC))
#define KERNEL_PATH HULL_PATH_SSE2
#include <emmintrin.h>

#include "../simd/sse2.h"
#elif (defined(__aarch64__) && defined(__ARM_NEON)) || defined(_M_ARM64)
#define KERNEL_PATH HULL_PATH_NEON
#include <arm_neon.h>

#include "../simd/neon.h"
#elif defined(__wasm_simd128__)
#define KERNEL_PATH HULL_PATH_WASM
#include <wasm_simd128.h>

#include "../simd/wasm.h"
#endif

#ifdef KERNEL_PATH

#include "../simd/halves.h"

#include "kernel_set.h"
#undef KERNEL_PATH

const hull_kernels *hull_simd128_kernels(void)
{
    return &kernel_table;
}

#else

const hull_kernels *hull_simd128_kernels(void)
{
    return NULL;
}

#endif
