// Every compiler extension that the libraries use, each with a portable form.
#ifndef HZ_COMPILER_H
#define HZ_COMPILER_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

#define HZ_PRAGMA(text) _Pragma(#text)

// Voids are NaN and an empty skyline is infinite, which fast maths assumes away.
#if defined(__FAST_MATH__) || (defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__) ||           \
    defined(_M_FP_FAST)
#error "Horizon needs IEEE arithmetic: compile its files without -ffast-math, -Ofast or /fp:fast"
#endif

// No fused arithmetic, so that every instruction set gives the same bytes. GCC ignores the standard
// pragma, and fuses only outside its ISO modes.
#if defined(_MSC_VER) && !defined(__clang__)
#pragma fp_contract(off)
#elif defined(__clang__) || !defined(__GNUC__)
#pragma STDC FP_CONTRACT OFF
#elif !defined(__STRICT_ANSI__)
#pragma GCC optimize("fp-contract=off")
#endif

#ifdef __MINGW_PRINTF_FORMAT
#define HZ_PRINTF_KIND                                                                             \
    __MINGW_PRINTF_FORMAT // there, plain "printf" is Microsoft's, which lacks %zu
#else
#define HZ_PRINTF_KIND printf
#endif

#if defined(__GNUC__)
#define HZ_INLINE static inline __attribute__((always_inline))
#define HZ_PRINTF(format_index)                                                                    \
    __attribute__((format(HZ_PRINTF_KIND, format_index, (format_index) + 1)))
#define HZ_PRINTF_LIST(format_index) __attribute__((format(HZ_PRINTF_KIND, format_index, 0)))
#define HZ_UNROLL HZ_PRAGMA(GCC unroll 16)
#define HZ_KEEP_LOOP                                                                               \
    HZ_PRAGMA(GCC unroll 1) // a short loop that is unrolled first is not vectorised
#define HZ_PREFETCH(address) __builtin_prefetch(address)
#else
#define HZ_INLINE static inline
#define HZ_PRINTF(format_index)
#define HZ_PRINTF_LIST(format_index)
#define HZ_UNROLL
#define HZ_KEEP_LOOP
#define HZ_PREFETCH(address) ((void)(address))
#endif

// Code between these two is compiled for more features than the rest of the program, so that no
// file needs flags of its own.
#if defined(__clang__)
#define HZ_TARGET_BEGIN(features)                                                                  \
    HZ_PRAGMA(clang attribute push(__attribute__((target(features))), apply_to = function))
#define HZ_TARGET_END HZ_PRAGMA(clang attribute pop)
#elif defined(__GNUC__)
#define HZ_TARGET_BEGIN(features) HZ_PRAGMA(GCC push_options) HZ_PRAGMA(GCC target(features))
#define HZ_TARGET_END HZ_PRAGMA(GCC pop_options)
#endif

#if defined(__x86_64__) || defined(_M_X64)
#define HZ_HAS_SSE2 1
// On Windows, stock GCC spills AVX registers to a stack that it has not aligned (its bug 54412).
#if defined(__GNUC__) && (defined(__clang__) || !defined(_WIN32))
#define HZ_HAS_AVX 1
#define HZ_CPU_SUPPORTS(feature) (__builtin_cpu_supports(feature) != 0)
#endif
#elif defined(__aarch64__) || defined(_M_ARM64)
#define HZ_HAS_NEON 1
#endif

#if defined(__GNUC__)
#define hz_count_bits(bits) __builtin_popcount(bits)
#define hz_lowest_bit(bits) __builtin_ctz(bits)
#else
static inline int32_t hz_count_bits(uint32_t bits) {
    int32_t count = 0;
    for (; bits; bits &= bits - 1)
        count++;
    return count;
}
static inline int32_t hz_lowest_bit(uint32_t bits) {
    return hz_count_bits(~bits & (bits - 1));
}
#endif

#endif
