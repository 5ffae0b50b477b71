// Compiles a kernel with NVRTC, and launches it. It starts on a machine with no GPU library too.
using System.Runtime.InteropServices;
using static Cuda;

const string Source = """
    extern "C" __global__ void square(unsigned *out) { out[threadIdx.x] = threadIdx.x * threadIdx.x; }
    """;
try
{
    cuInit(0);
}
catch (StatusException error)
{
    Console.WriteLine($"no GPU to run on: {error.Message}");
    return 0;
}
var squares = new int[256];
unsafe
{
    int device = cuDeviceGet(0);
    int major = cuDeviceGetAttribute(CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR, device);
    int minor = cuDeviceGetAttribute(CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR, device);
    var program = nvrtcCreateProgram(Source, "square.cu", [], []);
    nvrtcCompileProgram(program, [$"-arch=sm_{major}{minor}"]);
    cuCtxSetCurrent(cuDevicePrimaryCtxRetain(device));
    CUfunction kernel;
    fixed (byte* code = nvrtcGetCUBIN(program))
        kernel = cuModuleGetFunction(cuModuleLoadData(code), "square");
    CUdeviceptr onDevice = cuMemAlloc(256 * sizeof(int));
    cuLaunchKernel(kernel, 1, 1, 1, 256, 1, 1, 0, null, [onDevice]);
    cuMemcpyDtoH(MemoryMarshal.AsBytes(squares.AsSpan()), onDevice, 256 * sizeof(int));
}
bool isRight = squares.SequenceEqual(Enumerable.Range(0, 256).Select(i => i * i));
Console.WriteLine(isRight ? "the GPU squared 256 numbers" : "the GPU's squares are wrong");
return isRight ? 0 : 1;
