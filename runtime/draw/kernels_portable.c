/* The kernels in 128-bit vectors, which SSE2, NEON and WebAssembly SIMD all have. */
#include "runtime/draw/kernels.h"

#if __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "the vector kernels assume a little-endian processor"
#endif

#define VECTOR_BYTES 16
#include "runtime/draw/vector_kernels.inc"

const kernels portable_kernels = VECTOR_KERNELS;
