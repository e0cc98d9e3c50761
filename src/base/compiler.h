/* What the runtime asks of the compiler beyond standard C. */
#ifndef HULL_COMPILER_H
#define HULL_COMPILER_H

#if defined(__has_feature)
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
#define HULL_SANITIZED
#endif
#elif defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define HULL_SANITIZED
#endif

#if defined(__GNUC__)
/* Inlining all of a kernel into an unoptimised or instrumented build takes minutes, for nothing. */
#if defined(__OPTIMIZE__) && !defined(HULL_SANITIZED)
#define HULL_INLINE static inline __attribute__((always_inline))
#else
#define HULL_INLINE static inline
#endif
#define HULL_NOINLINE static __attribute__((noinline))
#define HULL_UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#define HULL_UNROLL _Pragma("GCC unroll 8")
#define HULL_PREFETCH(address) __builtin_prefetch(address)
#else
#define HULL_INLINE static __forceinline
#define HULL_NOINLINE static __declspec(noinline)
#define HULL_UNLIKELY(condition) (condition)
#define HULL_UNROLL
#define HULL_PREFETCH(address) ((void)(address))
#endif

#endif
