/* The kernels in AVX2. Only this file's code may use it, and only once the processor is asked. */
#include "runtime/draw/kernels.h"

#if defined(__x86_64__) || defined(__i386__)
#include <cpuid.h>
#include <immintrin.h>
#include <stdatomic.h>

#ifdef __clang__
#pragma clang attribute push(__attribute__((target("avx2"))), apply_to = function)
#else
#pragma GCC push_options
#pragma GCC target("avx2")
#endif

#define VECTOR_BYTES 32
#define WIDEN_16(bytes) ((ids_16)_mm256_cvtepu8_epi16(_mm_loadu_si128((const void *)(bytes))))
#define WIDEN_32(bytes) ((ids_32)_mm256_cvtepu8_epi32(_mm_loadl_epi64((const void *)(bytes))))
#define WIDEN_short(bytes) ((ids_short)_mm_cvtepu8_epi16(_mm_loadl_epi64((const void *)(bytes))))
#define SELECT_16(mask, yes, no)                                                                   \
    ((IDS)_mm256_blendv_epi8((__m256i)(no), (__m256i)(yes), (__m256i)(mask)))
#define SELECT_32 SELECT_16
#define SELECT_short(mask, yes, no)                                                                \
    ((IDS)_mm_blendv_epi8((__m128i)(no), (__m128i)(yes), (__m128i)(mask)))
#define INTERLEAVE_HIGH(even, odd) _mm256_blend_epi16((__m256i)((even) >> 16), (__m256i)(odd), 0xaa)
#define PACK_HIGH(hashes) pack_high((__m256i)(hashes))

ALWAYS_INLINE __m128i pack_high(__m256i hashes) {
    hashes = _mm256_srli_epi32(hashes, 16);
    return _mm_packus_epi32(_mm256_castsi256_si128(hashes), _mm256_extracti128_si256(hashes, 1));
}

#include "runtime/draw/vector_kernels.inc"

#ifdef __clang__
#pragma clang attribute pop
#else
#pragma GCC pop_options
#endif

/* The system must also save the wide registers. */
static bool processor_has_avx2(void) {
    unsigned a, b, c, d;
    if (!__get_cpuid(1, &a, &b, &c, &d) || (c & (bit_OSXSAVE | bit_AVX)) != (bit_OSXSAVE | bit_AVX))
        return false;
    __asm__("xgetbv" : "=a"(a), "=d"(d) : "c"(0));
    return (a & 6) == 6 && __get_cpuid_count(7, 0, &a, &b, &c, &d) && b & bit_AVX2;
}

const kernels *avx2_kernels(void) {
    static const kernels set = VECTOR_KERNELS;
    static atomic_int answer; /* kept, since asking is slow in a virtual machine: 1 no, 2 yes */
    if (!answer)
        answer = 1 + processor_has_avx2();
    return answer == 2 ? &set : NULL;
}
#else
const kernels *avx2_kernels(void) {
    return NULL;
}
#endif
