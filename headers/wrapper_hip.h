/* The HIP headers. sdkbind defines SDKBIND_LIB_NAME for each library in --libs. */
#ifdef SDKBIND_LIB_RUNTIME
#include <hip/hip_runtime_api.h>
#endif

#ifdef SDKBIND_LIB_HIPRTC
#include <hip/hiprtc.h>
#endif
