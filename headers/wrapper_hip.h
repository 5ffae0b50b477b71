/* The HIP headers. sdkbind defines SDKBIND_LIB_NAME for each library in --libs, and
 * SDKBIND_OWN_HEADERS if the user's headers follow and will include what they need. */

/* Kernels are C++, where a vector of two or four is aligned to its size. For C the header declares
 * `typedef struct {...} float4` with no alignment, so each name brings its own to that place. */
#if !defined(__cplusplus) && __has_include(<hip/amd_detail/amd_hip_vector_types.h>)
#define SDKBIND_ALIGNED(count, type) __attribute__((aligned(count * sizeof(type))))
#define char2 SDKBIND_ALIGNED(2, char) char2
#define char4 SDKBIND_ALIGNED(4, char) char4
#define uchar2 SDKBIND_ALIGNED(2, char) uchar2
#define uchar4 SDKBIND_ALIGNED(4, char) uchar4
#define short2 SDKBIND_ALIGNED(2, short) short2
#define short4 SDKBIND_ALIGNED(4, short) short4
#define ushort2 SDKBIND_ALIGNED(2, short) ushort2
#define ushort4 SDKBIND_ALIGNED(4, short) ushort4
#define int2 SDKBIND_ALIGNED(2, int) int2
#define int4 SDKBIND_ALIGNED(4, int) int4
#define uint2 SDKBIND_ALIGNED(2, int) uint2
#define uint4 SDKBIND_ALIGNED(4, int) uint4
#define long2 SDKBIND_ALIGNED(2, long) long2
#define long4 SDKBIND_ALIGNED(4, long) long4
#define ulong2 SDKBIND_ALIGNED(2, long) ulong2
#define ulong4 SDKBIND_ALIGNED(4, long) ulong4
#define longlong2 SDKBIND_ALIGNED(2, long long) longlong2
#define longlong4 SDKBIND_ALIGNED(4, long long) longlong4
#define ulonglong2 SDKBIND_ALIGNED(2, long long) ulonglong2
#define ulonglong4 SDKBIND_ALIGNED(4, long long) ulonglong4
#define float2 SDKBIND_ALIGNED(2, float) float2
#define float4 SDKBIND_ALIGNED(4, float) float4
#define double2 SDKBIND_ALIGNED(2, double) double2
#define double4 SDKBIND_ALIGNED(4, double) double4
#include <hip/amd_detail/amd_hip_vector_types.h>
#undef char2
#undef char4
#undef uchar2
#undef uchar4
#undef short2
#undef short4
#undef ushort2
#undef ushort4
#undef int2
#undef int4
#undef uint2
#undef uint4
#undef long2
#undef long4
#undef ulong2
#undef ulong4
#undef longlong2
#undef longlong4
#undef ulonglong2
#undef ulonglong4
#undef float2
#undef float4
#undef double2
#undef double4
#endif

#ifndef SDKBIND_OWN_HEADERS

#ifdef SDKBIND_LIB_RUNTIME
#include <hip/hip_runtime_api.h>
#if defined(SDKBIND_INTEROP_GL) && __has_include(<hip/hip_gl_interop.h>)
#include <hip/hip_gl_interop.h>
#endif
#endif

#ifdef SDKBIND_LIB_HIPRTC
#include <hip/hiprtc.h>
#endif

#ifdef SDKBIND_LIB_HIPBLAS
#include <hipblas/hipblas.h>
#endif

#ifdef SDKBIND_LIB_HIPSPARSE
#include <hipsparse/hipsparse.h>
#endif

#ifdef SDKBIND_LIB_HIPRAND
#ifndef __cplusplus
/* Its header uses these as only C++ declares them. */
/* An IEEE 754 half-precision number, as its bits. */
typedef struct __half { unsigned short x; } __half;
typedef struct rocrand_generator_base_type rocrand_generator_base_type;
#endif
#include <hiprand/hiprand.h>
#endif

#ifdef SDKBIND_LIB_HIPFFT
#include <hipfft/hipfft.h>
#if __has_include(<hipfft/hipfftXt.h>)
/* It is C, except that it includes <cstddef> on every system but Windows. */
#include <hipfft/hiplibxt.h>
#pragma push_macro("_WIN32")
#undef _WIN32
#define _WIN32 1
#include <hipfft/hipfftXt.h>
#undef _WIN32
#pragma pop_macro("_WIN32")
#endif
#endif

#ifdef SDKBIND_LIB_ROCBLAS
#include <rocblas/rocblas.h>
#endif

#ifdef SDKBIND_LIB_HIPBLASLT
#include <hipblaslt/hipblaslt.h>
#if __has_include(<hipblaslt/hipblaslt-ext-op.h>)
#include <hipblaslt/hipblaslt-ext-op.h>
#endif
#endif

#ifdef SDKBIND_LIB_HIPSOLVER
#include <hipsolver/hipsolver.h>
#endif

#ifdef SDKBIND_LIB_MIOPEN
/* The library has these functions, which the header declares only on request. */
#define MIOPEN_BETA_API 1
#include <miopen/miopen.h>
#endif

#ifdef SDKBIND_LIB_RCCL
#include <rccl/rccl.h>
#endif

#ifdef SDKBIND_LIB_ROCTX
#include <roctracer/roctx.h>
#endif

#ifdef SDKBIND_LIB_ROCM_SMI
#include <rocm_smi/rocm_smi.h>
#endif

#ifdef SDKBIND_LIB_AMD_SMI
#ifdef __x86_64__
/* The library has the functions for AMD's processors, which the header declares only on request. */
#define ENABLE_ESMI_LIB 1
#endif
#include <amd_smi/amdsmi.h>
#endif

#ifdef SDKBIND_LIB_HSA
#include <hsa/hsa.h>
#include <hsa/hsa_ext_amd.h>
#include <hsa/hsa_ext_finalize.h>
#include <hsa/hsa_ext_image.h>
#endif

#endif
