/* The kernels for AVX2. Only this file's functions are built for it, and they are used only if the
 * CPU has it, so one binary runs on any x86-64 with no special flags. */
#include "kernels.h"

#ifdef HULL_HAS_AVX2

#include <immintrin.h>
#ifdef _MSC_VER
#include <intrin.h>
#else
#include <cpuid.h>
#endif

/* Where it stands in for MSVC, an older Clang's immintrin.h declares only the instruction sets that
 * the command line turns on. These are the parts that it left out. Each needs the one before. */
#if defined(__clang__) && defined(_MSC_VER)
/* clang-format off */
#include <smmintrin.h>
#include <avxintrin.h>
#include <avx2intrin.h>
#include <fmaintrin.h>
/* clang-format on */
#endif

#if defined(__clang__)
#pragma clang attribute push(__attribute__((target("avx2,fma,bmi,popcnt"))), apply_to = function)
#elif defined(__GNUC__)
#pragma GCC push_options
#pragma GCC target("avx2,fma,bmi,popcnt")
#endif

#include "../simd/avx2.h"

#define KERNEL_PATH HULL_PATH_AVX2
#ifdef HULL_MINIMAL
#define KERNEL_IS_COMPACT
#endif
#include "kernel_set.h"

#if defined(__clang__)
#pragma clang attribute pop
#elif defined(__GNUC__)
#pragma GCC pop_options
#endif

static bool cpu_has_avx2(void)
{
    enum {
        FMA_POPCNT_OSXSAVE_AVX = 1 << 12 | 1 << 23 | 1 << 27 | 1 << 28,
        BMI_AVX2 = 1 << 3 | 1 << 5,
        SYSTEM_SAVES_YMM = 6
    };
#ifdef _MSC_VER
    int basic[4], extended[4];
    __cpuid(basic, 1);
    __cpuidex(extended, 7, 0);
    return (basic[2] & FMA_POPCNT_OSXSAVE_AVX) == FMA_POPCNT_OSXSAVE_AVX &&
           (extended[1] & BMI_AVX2) == BMI_AVX2 &&
           (_xgetbv(0) & SYSTEM_SAVES_YMM) == SYSTEM_SAVES_YMM;
#else
    /* CPUID traps to the hypervisor in a virtual machine, so ask as little as will do: any CPU with
     * AVX has leaf 7. */
    unsigned eax, ebx, ecx, edx;
    __cpuid(1, eax, ebx, ecx, edx);
    if ((ecx & FMA_POPCNT_OSXSAVE_AVX) != FMA_POPCNT_OSXSAVE_AVX)
        return false;
    __cpuid_count(7, 0, eax, ebx, ecx, edx);
    __asm__("xgetbv" : "=a"(eax), "=d"(edx) : "c"(0));
    return (ebx & BMI_AVX2) == BMI_AVX2 && (eax & SYSTEM_SAVES_YMM) == SYSTEM_SAVES_YMM;
#endif
}

const hull_kernels *hull_avx2_kernels(void)
{
    return cpu_has_avx2() ? &kernel_table : NULL;
}

#else

const hull_kernels *hull_avx2_kernels(void)
{
    return NULL;
}

#endif
