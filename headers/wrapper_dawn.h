/* WebGPU's C header, which in Dawn includes Dawn's own. */
#include <webgpu/webgpu.h>
