/* The CUDA headers. sdkbind defines SDKBIND_LIB_NAME for each library in --libs. */
#ifdef SDKBIND_LIB_RUNTIME
#include <cuda_runtime.h>
#endif

#ifdef SDKBIND_LIB_DRIVER
#include <cuda.h>
#endif
