// Square compiles a kernel with NVRTC, and launches it. Run it with `go generate && go run .`
package main

//go:generate sdkbind --sdk cuda --libs driver,nvrtc --idiomatic -o cuda/cuda.go

import (
	"cmp"
	"fmt"
	"runtime"
	"unsafe"

	. "square/cuda"
)

const source = `extern "C" __global__ void square(unsigned *out) { out[threadIdx.x] = threadIdx.x * threadIdx.x; }`

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func main() {
	runtime.LockOSThread() // CUDA keeps its current context in the thread.
	if err := cmp.Or(CuInit(0), LoadLibrary("nvrtc", "")); err != nil {
		fmt.Println("no GPU to run on:", err)
		return
	}
	device, squares := must(CuDeviceGet(0)), make([]uint32, 256)
	major := must(CuDeviceGetAttribute(CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR, device))
	minor := must(CuDeviceGetAttribute(CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR, device))
	program := must(NvrtcCreateProgram(source, "square.cu", nil, nil))
	must(0, NvrtcCompileProgram(program, []string{fmt.Sprintf("-arch=sm_%d%d", major, minor)}))
	must(0, CuCtxSetCurrent(must(CuDevicePrimaryCtxRetain(device))))
	module := must(CuModuleLoadData(unsafe.Pointer(&must(NvrtcGetCUBIN(program))[0])))
	kernel, out := must(CuModuleGetFunction(module, "square")), must(CuMemAlloc(256*4))
	must(0, CuLaunchKernel(kernel, 1, 1, 1, 256, 1, 1, 0, 0, []any{out}))
	must(0, CuMemcpyDtoH(BytesOf(squares), out, 256*4))
	for i, square := range squares {
		if int(square) != i*i {
			panic("the GPU's squares are wrong")
		}
	}
	fmt.Println("the GPU squared 256 numbers")
}
