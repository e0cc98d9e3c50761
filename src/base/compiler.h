/* What the runtime asks of the compiler beyond standard C. */
#ifndef HULL_COMPILER_H
#define HULL_COMPILER_H

#include <stdint.h>

/* Clang has them for every target, but does not define __GNUC__ where it stands in for MSVC. */
#if defined(__GNUC__) || defined(__clang__)
#define HULL_GNU_EXTENSIONS
#elif defined(_MSC_VER)
#include <intrin.h>
#endif

#if defined(__has_feature)
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
#define HULL_SANITIZED
#endif
#elif defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define HULL_SANITIZED
#endif

#if defined(HULL_GNU_EXTENSIONS)
/* Some builds leave some helpers unused, and Clang warns of those in the drop-in file. */
#define HULL_MAY_INLINE static inline __attribute__((unused))
/* Inlining all of a kernel into an unoptimised or instrumented build takes minutes, for nothing. */
#if defined(__OPTIMIZE__) && !defined(HULL_SANITIZED)
#define HULL_INLINE HULL_MAY_INLINE __attribute__((always_inline))
#else
#define HULL_INLINE HULL_MAY_INLINE
#endif
#define HULL_NOINLINE static __attribute__((noinline))
/* Seldom called: it is made small, not fast. */
#define HULL_COLD __attribute__((cold))
#define HULL_UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#define HULL_PREFETCH(address) __builtin_prefetch(address)
#else
#define HULL_MAY_INLINE static inline
#define HULL_INLINE static __forceinline
#define HULL_NOINLINE static __declspec(noinline)
#define HULL_COLD
#define HULL_UNLIKELY(condition) (condition)
#define HULL_PREFETCH(address) ((void)(address))
#endif

#if defined(HULL_GNU_EXTENSIONS) && !defined(HULL_MINIMAL)
#define HULL_UNROLL _Pragma("GCC unroll 8")
#else
#define HULL_UNROLL
#endif

/* Off the commonest paths, though not rare. */
#ifdef HULL_MINIMAL
#define HULL_COLD_IF_MINIMAL HULL_COLD
#else
#define HULL_COLD_IF_MINIMAL
#endif

/* The runtime's own invariants, checked only if HULL_DEBUG is defined. No input may break one. */
#ifdef HULL_DEBUG
#include <assert.h>
#define HULL_ASSERT(condition) assert(condition)
#else
#define HULL_ASSERT(condition) ((void)sizeof(condition))
#endif

/* An invariant that the optimiser may rely on too. */
#if defined(HULL_GNU_EXTENSIONS) && !defined(HULL_DEBUG)
#define HULL_ASSUME(condition) ((condition) ? (void)0 : __builtin_unreachable())
#else
#define HULL_ASSUME(condition) HULL_ASSERT(condition)
#endif

/* Keeps the optimiser from holding memory in registers across this point. */
#if defined(HULL_GNU_EXTENSIONS)
#define HULL_RELOAD() __asm__ volatile("" ::: "memory")
#else
#define HULL_RELOAD() ((void)0)
#endif

/* `bits` is not zero. */
HULL_INLINE uint32_t hull_lowest_bit(uint64_t bits)
{
    HULL_ASSERT(bits != 0);
#if defined(HULL_GNU_EXTENSIONS)
    return (uint32_t)__builtin_ctzll(bits);
#else
    unsigned long index;
    if (_BitScanForward(&index, (unsigned long)bits))
        return index;
    _BitScanForward(&index, (unsigned long)(bits >> 32));
    return index + 32;
#endif
}

#endif
