/* The kernels for whichever 128-bit instruction set the target is sure to have. */
#include "kernels.h"

#if defined(HULL_HAS_SSE2)
#define KERNEL_PATH HULL_PATH_SSE2
#include <emmintrin.h>

#include "../simd/sse2.h"
#elif defined(HULL_HAS_NEON)
#define KERNEL_PATH HULL_PATH_NEON
#include <arm_neon.h>

#include "../simd/neon.h"
#elif defined(HULL_HAS_WASM)
#define KERNEL_PATH HULL_PATH_WASM
#include <wasm_simd128.h>

#include "../simd/wasm.h"
#endif

#ifdef KERNEL_PATH

#include "../simd/halves.h"

/* Beside AVX2, these serve only the few CPUs that lack it. */
#if defined(HULL_MINIMAL) || defined(HULL_HAS_AVX2)
#define KERNEL_IS_COMPACT
#endif
#include "kernel_set.h"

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
