/* The CUDA headers. sdkbind defines SDKBIND_LIB_NAME for each library in --libs. */

#if !defined(__cplusplus) && (defined(SDKBIND_LIB_CUBLAS) || defined(SDKBIND_LIB_CUBLASLT) || \
    defined(SDKBIND_LIB_CUSPARSE) || defined(SDKBIND_LIB_CUSOLVER) || defined(SDKBIND_LIB_NCCL) || \
    defined(SDKBIND_LIB_CUSOLVERMG) || defined(SDKBIND_LIB_NVSHMEM))
/* These two headers are long, need a package of their own, and keep their types from C. */
#define __CUDA_FP16_H__
#define __CUDA_BF16_H__
#define __CUDA_BF16_TYPES_EXIST__
/* An IEEE 754 half-precision number, as its bits. */
typedef struct __half { unsigned short x; } __half;
/* A bfloat16 number, as its bits. */
typedef struct __nv_bfloat16 { unsigned short x; } __nv_bfloat16;
#endif

#ifdef SDKBIND_LIB_RUNTIME
/* To C++, cuda_runtime.h adds only templates and overloads. */
#if !defined(__cplusplus) && __has_include(<cuda_runtime.h>)
#include <cuda_runtime.h>
#else
#include <cuda_runtime_api.h>
#if __has_include(<vector_functions.h>)
#include <vector_functions.h>
#endif
#endif
#if __has_include(<cuda_profiler_api.h>)
#include <cuda_profiler_api.h>
#endif
#ifdef SDKBIND_INTEROP_GL
#include <cuda_gl_interop.h>
#endif
#ifdef SDKBIND_INTEROP_EGL
#include <cuda_egl_interop.h>
#endif
#ifdef SDKBIND_INTEROP_VDPAU
#include <cuda_vdpau_interop.h>
#endif
#if !defined(__cplusplus) && (defined(SDKBIND_INTEROP_D3D9) || defined(SDKBIND_INTEROP_D3D10))
/* Their headers use this as only C++ declares it. */
typedef struct cudaArray cudaArray;
#endif
#ifdef SDKBIND_INTEROP_D3D9
#include <cuda_d3d9_interop.h>
#endif
#ifdef SDKBIND_INTEROP_D3D10
#include <cuda_d3d10_interop.h>
#endif
#ifdef SDKBIND_INTEROP_D3D11
#include <cuda_d3d11_interop.h>
#endif
#endif

#ifdef SDKBIND_LIB_DRIVER
#include <cuda.h>
#if __has_include(<cudaProfiler.h>)
#include <cudaProfiler.h>
#endif
#ifdef SDKBIND_INTEROP_GL
#include <cudaGL.h>
#endif
#ifdef SDKBIND_INTEROP_EGL
#include <cudaEGL.h>
#endif
#ifdef SDKBIND_INTEROP_VDPAU
#include <vdpau/vdpau.h>
#include <cudaVDPAU.h>
#endif
#ifdef SDKBIND_INTEROP_D3D9
#include <d3d9.h>
#include <cudaD3D9.h>
#endif
#ifdef SDKBIND_INTEROP_D3D10
#include <d3d10_1.h>
#include <cudaD3D10.h>
#endif
#ifdef SDKBIND_INTEROP_D3D11
#include <d3d11.h>
#include <cudaD3D11.h>
#endif
#endif

#ifdef SDKBIND_LIB_NVRTC
#include <nvrtc.h>
#endif

#ifdef SDKBIND_LIB_CUBLAS
#include <cublas_v2.h>
#if __has_include(<cublasXt.h>)
#include <cublasXt.h>
#endif
#endif

#ifdef SDKBIND_LIB_CUBLASLT
#include <cublasLt.h>
#endif

#ifdef SDKBIND_LIB_CURAND
#include <curand.h>
#endif

#ifdef SDKBIND_LIB_CUFFT
#if __has_include(<cufftXt.h>)
#include <cufftXt.h>
#else
#include <cufft.h>
#endif
#endif

#ifdef SDKBIND_LIB_CUSPARSE
#include <cusparse.h>
#endif

#ifdef SDKBIND_LIB_CUSOLVER
#include <cusolverDn.h>
#if __has_include(<cusolverRf.h>)
#include <cusolverRf.h>
#endif
#if __has_include(<cusolverSp.h>)
#include <cusolverSp.h>
#endif
#if __has_include(<cusolverSp_LOWLEVEL_PREVIEW.h>)
#include <cusolverSp_LOWLEVEL_PREVIEW.h>
#endif
#endif

#ifdef SDKBIND_LIB_CUDNN
#include <cudnn.h>
#endif

#ifdef SDKBIND_LIB_NCCL
#include <nccl.h>
/* The host's side of the device API, in the release where these headers are known to be C. */
#if NCCL_MAJOR == 2 && NCCL_MINOR == 28 && __has_include(<nccl_device/impl/ll_a2a__types.h>)
#include <nccl_device/impl/core__types.h>
#include <nccl_device/impl/ll_a2a__types.h>
#include <nccl_device/impl/lsa_barrier__types.h>
#endif
#endif

#ifdef SDKBIND_LIB_NVML
#include <nvml.h>
#endif

#ifdef SDKBIND_LIB_NVJITLINK
#include <nvJitLink.h>
#endif

#ifdef SDKBIND_LIB_NVFATBIN
#include <nvFatbin.h>
#endif

#ifdef SDKBIND_LIB_NVVM
#include <nvvm.h>
#endif

#ifdef SDKBIND_LIB_CUPTI
#include <cupti.h>
#if __has_include(<cupti_target.h>)
#include <cupti_target.h>
#endif
#if __has_include(<cupti_profiler_target.h>)
#include <cupti_profiler_target.h>
#endif
#if __has_include(<cupti_profiler_host.h>)
#include <cupti_profiler_host.h>
#endif
#if __has_include(<cupti_range_profiler.h>)
#include <cupti_range_profiler.h>
#endif
#if __has_include(<cupti_pcsampling.h>)
#include <cupti_pcsampling.h>
#endif
#if __has_include(<cupti_pmsampling.h>)
#include <cupti_pmsampling.h>
#endif
#if __has_include(<cupti_sass_metrics.h>)
#include <cupti_sass_metrics.h>
#endif
#endif

#ifdef SDKBIND_LIB_NVTX
/* Otherwise each function is inline, and loads a tool's library by itself. */
#define NVTX_NO_IMPL
#include <nvtx3/nvToolsExt.h>
#if __has_include(<nvtx3/nvToolsExtCuda.h>)
#include <nvtx3/nvToolsExtCuda.h>
#endif
#if __has_include(<nvtx3/nvToolsExtCudaRt.h>)
#include <nvtx3/nvToolsExtCudaRt.h>
#endif
#if __has_include(<nvtx3/nvToolsExtSync.h>)
#include <nvtx3/nvToolsExtSync.h>
#endif
#if __has_include(<nvtx3/nvToolsExtMem.h>)
#include <nvtx3/nvToolsExtMem.h>
#endif
#if __has_include(<nvtx3/nvToolsExtMemCudaRt.h>)
#include <nvtx3/nvToolsExtMemCudaRt.h>
#endif
#if __has_include(<nvtx3/nvToolsExtPayload.h>)
#include <nvtx3/nvToolsExtPayload.h>
#endif
#if __has_include(<nvtx3/nvToolsExtCounters.h>)
#include <nvtx3/nvToolsExtCounters.h>
#endif
#ifdef SDKBIND_INTEROP_OPENCL
#include <nvtx3/nvToolsExtOpenCL.h>
#endif
#endif

#ifdef SDKBIND_LIB_CUFILE
#include <cufile.h>
#endif

#ifdef SDKBIND_LIB_NVJPEG
#include <nvjpeg.h>
#endif

#ifdef SDKBIND_LIB_CUSOLVERMG
#include <cusolverMg.h>
#endif

#ifdef SDKBIND_LIB_CUSPARSELT
#include <cusparseLt.h>
#endif

#ifdef SDKBIND_LIB_CUTENSOR
#include <cutensor.h>
#endif

#ifdef SDKBIND_LIB_CUTENSORMG
#include <cutensorMg.h>
#endif

#ifdef SDKBIND_LIB_CUDSS
#include <cudss.h>
#endif

#ifdef SDKBIND_LIB_NVSHMEM
#ifndef __cplusplus
/* Its headers use these as only C++ declares them. */
#include <assert.h>
#include <stdbool.h>
typedef __half half;
#endif
#include <nvshmem_host.h>
#endif

#ifdef SDKBIND_LIB_NPPC
#include <nppcore.h>
#endif

#ifdef SDKBIND_LIB_NPPIAL
#include <nppi_arithmetic_and_logical_operations.h>
#endif

#ifdef SDKBIND_LIB_NPPICC
#include <nppi_color_conversion.h>
#endif

#ifdef SDKBIND_LIB_NPPIDEI
#include <nppi_data_exchange_and_initialization.h>
#endif

#ifdef SDKBIND_LIB_NPPIF
#include <nppi_filtering_functions.h>
#endif

#ifdef SDKBIND_LIB_NPPIG
#include <nppi_geometry_transforms.h>
#endif

#ifdef SDKBIND_LIB_NPPIM
#include <nppi_morphological_operations.h>
#endif

#ifdef SDKBIND_LIB_NPPIST
#include <nppi_statistics_functions.h>
#include <nppi_linear_transforms.h>
#endif

#ifdef SDKBIND_LIB_NPPISU
#include <nppi_support_functions.h>
#endif

#ifdef SDKBIND_LIB_NPPITC
#include <nppi_threshold_and_compare_operations.h>
#endif

#ifdef SDKBIND_LIB_NPPS
#include <npps.h>
#endif

/* The libraries export the functions below, but declare them only to C++. A C++ compiler that reads
 * this file sees both declarations, and so checks these against NVIDIA's. */
#ifdef __cplusplus
extern "C" {
#endif

#if defined(SDKBIND_LIB_CUBLAS) && defined(CUBLASWINAPI)
#define SDKBIND_GEMV(name, suffix, Int, In, Out) \
    cublasStatus_t CUBLASWINAPI cublas##name##gemvBatched##suffix(cublasHandle_t handle, \
        cublasOperation_t trans, Int m, Int n, const float *alpha, const In *const Aarray[], \
        Int lda, const In *const xarray[], Int incx, const float *beta, Out *const yarray[], \
        Int incy, Int batchCount); \
    cublasStatus_t CUBLASWINAPI cublas##name##gemvStridedBatched##suffix(cublasHandle_t handle, \
        cublasOperation_t trans, Int m, Int n, const float *alpha, const In *A, Int lda, \
        long long strideA, const In *x, Int incx, long long stridex, const float *beta, Out *y, \
        Int incy, long long stridey, Int batchCount);
#define SDKBIND_GEMM(Int) cublasHandle_t handle, cublasOperation_t transa, \
    cublasOperation_t transb, Int m, Int n, Int k, const __half *alpha
#define SDKBIND_HALF_BLAS(suffix, Int) \
    SDKBIND_GEMV(HSH, suffix, Int, __half, __half) \
    SDKBIND_GEMV(HSS, suffix, Int, __half, float) \
    SDKBIND_GEMV(TST, suffix, Int, __nv_bfloat16, __nv_bfloat16) \
    SDKBIND_GEMV(TSS, suffix, Int, __nv_bfloat16, float) \
    cublasStatus_t CUBLASWINAPI cublasHgemm##suffix(SDKBIND_GEMM(Int), const __half *A, Int lda, \
        const __half *B, Int ldb, const __half *beta, __half *C, Int ldc); \
    cublasStatus_t CUBLASWINAPI cublasHgemmBatched##suffix(SDKBIND_GEMM(Int), \
        const __half *const Aarray[], Int lda, const __half *const Barray[], Int ldb, \
        const __half *beta, __half *const Carray[], Int ldc, Int batchCount); \
    cublasStatus_t CUBLASWINAPI cublasHgemmStridedBatched##suffix(SDKBIND_GEMM(Int), \
        const __half *A, Int lda, long long strideA, const __half *B, Int ldb, long long strideB, \
        const __half *beta, __half *C, Int ldc, long long strideC, Int batchCount);

SDKBIND_HALF_BLAS(, int)
#if CUBLAS_VER_MAJOR >= 12
SDKBIND_HALF_BLAS(_64, int64_t)
#endif
#endif

#if defined(SDKBIND_LIB_CUSPARSE) && defined(CUSPARSEAPI) && CUSPARSE_VER_MAJOR <= 12
#define SDKBIND_DENSE cusparseHandle_t handle, int m, int n, const __half *A, int lda
#define SDKBIND_CSR cusparseHandle_t handle, int m, int n, int nnzA, \
    const cusparseMatDescr_t descrA, const __half *csrValA, const int *csrRowPtrA, \
    const int *csrColIndA
#define SDKBIND_SIZE const cusparseMatDescr_t descrC, const __half *csrValC, \
    const int *csrRowPtrC, const int *csrColIndC
#define SDKBIND_COUNT const cusparseMatDescr_t descrC, int *csrRowPtrC, int *nnzTotalDevHostPtr
#define SDKBIND_RESULT const cusparseMatDescr_t descrC, __half *csrValC, const int *csrRowPtrC, \
    int *csrColIndC
#define SDKBIND_PRUNE(name, ...) \
    cusparseStatus_t CUSPARSEAPI name##_bufferSizeExt(__VA_ARGS__, const __half *threshold, \
        SDKBIND_SIZE, size_t *pBufferSizeInBytes); \
    cusparseStatus_t CUSPARSEAPI name##Nnz(__VA_ARGS__, const __half *threshold, SDKBIND_COUNT, \
        void *pBuffer); \
    cusparseStatus_t CUSPARSEAPI name(__VA_ARGS__, const __half *threshold, SDKBIND_RESULT, \
        void *pBuffer); \
    cusparseStatus_t CUSPARSEAPI name##ByPercentage_bufferSizeExt(__VA_ARGS__, float percentage, \
        SDKBIND_SIZE, pruneInfo_t info, size_t *pBufferSizeInBytes); \
    cusparseStatus_t CUSPARSEAPI name##NnzByPercentage(__VA_ARGS__, float percentage, \
        SDKBIND_COUNT, pruneInfo_t info, void *pBuffer); \
    cusparseStatus_t CUSPARSEAPI name##ByPercentage(__VA_ARGS__, float percentage, \
        SDKBIND_RESULT, pruneInfo_t info, void *pBuffer);

SDKBIND_PRUNE(cusparseHpruneDense2csr, SDKBIND_DENSE)
SDKBIND_PRUNE(cusparseHpruneCsr2csr, SDKBIND_CSR)
#endif

#ifdef __cplusplus
}
#endif
