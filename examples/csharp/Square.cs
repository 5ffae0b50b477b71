// Launches a kernel and checks its result. It starts on a machine with no GPU library too.
using System.Runtime.InteropServices;
using static Cuda;

static unsafe class Square
{
    const uint Threads = 256;

    static ReadOnlySpan<byte> Kernel => """
        .version 6.3
        .target sm_75
        .address_size 64

        .visible .entry square(.param .u64 out)
        {
            .reg .u32 %index, %square;
            .reg .u64 %address, %offset;

            mov.u32 %index, %tid.x;
            mul.lo.u32 %square, %index, %index;
            mul.wide.u32 %offset, %index, 4;
            ld.param.u64 %address, [out];
            add.u64 %address, %address, %offset;
            st.u32 [%address], %square;
            ret;
        }
        """u8;

    static string Describe(CUresult status)
    {
        byte* text = null;
        cuGetErrorString(status, &text);
        return Marshal.PtrToStringUTF8((nint)text) ?? status.ToString();
    }

    static void Check(CUresult status)
    {
        if (status != CUDA_SUCCESS)
            throw new InvalidOperationException(Describe(status));
    }

    static uint[] Launch()
    {
        CUdevice device;
        CUcontext context;
        CUmodule module;
        CUfunction kernel;
        CUdeviceptr onDevice;
        var squares = new uint[Threads];
        Check(cuDeviceGet(&device, 0));
        Check(cuDevicePrimaryCtxRetain(&context, device));
        Check(cuCtxSetCurrent(context));
        fixed (byte* code = Kernel, name = "square"u8)
        {
            Check(cuModuleLoadData(&module, code));
            Check(cuModuleGetFunction(&kernel, module, name));
        }
        Check(cuMemAlloc(&onDevice, Threads * sizeof(uint)));
        void* argument = &onDevice;
        Check(cuLaunchKernel(kernel, 1, 1, 1, Threads, 1, 1, 0, null, &argument, null));
        fixed (uint* onHost = squares)
            Check(cuMemcpyDtoH(onHost, onDevice, Threads * sizeof(uint)));
        Check(cuMemFree(onDevice));
        Check(cuModuleUnload(module));
        Check(cuDevicePrimaryCtxRelease(device));
        return squares;
    }

    static int Main()
    {
        CUresult status = cuInit(0);
        if (status != CUDA_SUCCESS)
        {
            Console.WriteLine($"no GPU to run on: {Describe(status)}");
            return 0;
        }
        bool isRight = Launch().SequenceEqual(Enumerable.Range(0, (int)Threads).Select(i => (uint)(i * i)));
        Console.WriteLine(isRight ? $"the GPU squared {Threads} numbers" : "the GPU's squares are wrong");
        return isRight ? 0 : 1;
    }
}
