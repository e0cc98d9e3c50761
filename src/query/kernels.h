/* The kernels: the hot code, which is mostly steps 2 and 3 for one model.
 *
 * They are written once, in the files named *_kernel.h, over the vector layer in simd/. Each
 * kernels_*.c compiles them for one instruction set, and hull_load picks a table. A new layer must
 * give the bits that simd/portable.h does. */
#ifndef HULL_KERNELS_H
#define HULL_KERNELS_H

#include "../broadphase/broadphase.h"
#include "../narrowphase/sat.h"
#include "cost.h"
#include "finish.h"
#include "prepare.h"

typedef struct hull_kernels {
    hull_path path;
    /* hull_trace_in_steps and hull_trace_any_in_steps, for colliders that have a main model. */
    bool (*trace)(const hull_colliders *colliders, const hull_query *query, hull_hit *hit);
    bool (*trace_any)(const hull_colliders *colliders, const hull_query *query);
    /* Gives the collector the contacts of the pair's model. */
    void (*search)(const hull_pair *pair, hull_collector *collector);
    /* The same for one of its brushes, with no filter. */
    void (*test_brush)(const hull_pair *pair, uint32_t solid, hull_collector *collector);
    /* The separating axis test of a box against one of its solids (turned_kernel.h). */
    bool (*turned_box_meets)(const hull_sweep *sweep, const hull_convex *convex, double limit,
                             hull_contact *contact);
    /* `search` without the grid, counting its work. */
    hull_cost (*measure)(const hull_pair *pair, hull_collector *collector);
    /* Searches the rest of colliders that have a list. */
    void (*search_list)(const hull_colliders *colliders, const hull_cast *cast,
                        hull_collector *collector);
} hull_kernels;

/* The closest hit and any hit, by the plain way through the steps (trace.c). */
bool hull_trace_in_steps(const hull_colliders *colliders, const hull_query *query, hull_hit *hit);
bool hull_trace_any_in_steps(const hull_colliders *colliders, const hull_query *query);

/* ARM64EC is Arm code that can share a Windows process with x86-64 code. It defines the macros of
 * x86-64 and not those of Arm, so it is asked about first. */
#if defined(_M_ARM64EC) || defined(__arm64ec__) || defined(_M_ARM64) ||                            \
    (defined(__aarch64__) && defined(__ARM_NEON))
#define HULL_TARGET_ARM64
#elif defined(__x86_64__) || defined(_M_X64)
#define HULL_TARGET_X86_64
#endif

/* MSVC has no macros for FMA and BMI: its /arch:AVX2 includes them. */
#if defined(__AVX2__) && (!defined(HULL_GNU_EXTENSIONS) || (defined(__FMA__) && defined(__BMI__)))
#define HULL_TARGET_AVX2
#endif

/* Which tables this build has. HULL_MINIMAL keeps only the best that its target is sure to run. */
#if !defined(HULL_NO_AVX2) && defined(HULL_TARGET_X86_64) &&                                       \
    (!defined(HULL_MINIMAL) || defined(HULL_TARGET_AVX2))
#define HULL_HAS_AVX2
#endif

#if defined(HULL_NO_SIMD128) || (defined(HULL_MINIMAL) && defined(HULL_HAS_AVX2))
#elif defined(HULL_TARGET_ARM64)
#define HULL_HAS_NEON
#elif defined(__SSE2__) || defined(_M_X64)
#define HULL_HAS_SSE2
#elif defined(__wasm_simd128__)
#define HULL_HAS_WASM
#endif

#if defined(HULL_HAS_SSE2) || defined(HULL_HAS_NEON) || defined(HULL_HAS_WASM)
#define HULL_HAS_SIMD128
#endif

#if !defined(HULL_MINIMAL) || !(defined(HULL_HAS_AVX2) || defined(HULL_HAS_SIMD128))
#define HULL_HAS_PORTABLE
#endif

/* Each returns NULL where the build or the CPU lacks that instruction set. */
const hull_kernels *hull_portable_kernels(void);
const hull_kernels *hull_simd128_kernels(void);
const hull_kernels *hull_avx2_kernels(void);

#endif
