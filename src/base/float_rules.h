/* Results are the same to the last bit on every build only if each operation is rounded as written.
 * This asks the compiler for that, and stops a build whose flags forbid it. */
#ifndef HULL_FLOAT_RULES_H
#define HULL_FLOAT_RULES_H

#include <float.h>

#if defined(__FAST_MATH__) || defined(_M_FP_FAST) || defined(__ASSOCIATIVE_MATH__) ||              \
    defined(__RECIPROCAL_MATH__) || defined(__NO_SIGNED_ZEROS__) ||                                \
    (defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__)
#error "hull needs IEEE arithmetic: build it without -ffast-math or its parts, -Ofast or /fp:fast"
#elif defined(__clang__) && __clang_major__ >= 12 && defined(__x86_64__)
/* Clang has no macros for the other parts of -ffast-math, but refuses this pragma under them. */
#pragma float_control(except, on, push) /* hull needs IEEE arithmetic: no part of -ffast-math */
#pragma float_control(pop)
#endif

#if defined(__GNUC__) && !defined(__cplusplus)
/* NOLINTNEXTLINE(bugprone-sizeof-expression): the type of the constant is the question. */
_Static_assert(sizeof(0.1) == sizeof(double), "hull needs doubles: no -fsingle-precision-constant");
#endif

#if defined(FLT_EVAL_METHOD) && FLT_EVAL_METHOD != 0 && FLT_EVAL_METHOD != 16
#error "hull needs floats rounded to their own type: on 32-bit x86 use -msse2 -mfpmath=sse"
#endif

/* Clang's -ffp-contract=fast overrides the pragma, and nothing reveals it. Its default does not. */
#if defined(__clang__)
#pragma STDC FP_CONTRACT OFF
#elif defined(__GNUC__) && !defined(HULL_CONTRACTION_IS_OFF)
#pragma GCC optimize("fp-contract=off")
#if defined(__x86_64__) && !defined(HULL_MINIMAL)
/* This is for speed, but must be said of the same functions, or none is inlined into another. In
 * the one-file runtime, GCC would keep AVX registers live across calls to SSE code, which stalls.
 */
#pragma GCC optimize("no-ipa-ra")
#endif
#elif defined(_MSC_VER)
#pragma fp_contract(off)
#endif

#endif
