#include <hip/hip_runtime_api.h>
#include <hip/hiprtc.h>
