// Square compiles a kernel with NVRTC, launches it and checks its result. It needs no cgo.
//
//	go generate && go run .
package main

//go:generate sdkbind --sdk cuda --libs driver,nvrtc -o cuda/cuda.go

import (
	"fmt"
	"log"
	"runtime"
	"unsafe"

	"square/cuda"
)

const (
	threads = 256
	source  = `extern "C" __global__ void square(unsigned *out) { out[threadIdx.x] = threadIdx.x * threadIdx.x; }`
)

func check(status interface{ Err() error }) {
	if err := status.Err(); err != nil {
		log.Fatal(err)
	}
}

func compile(device cuda.CUdevice) []byte {
	var major, minor int32
	check(cuda.CuDeviceGetAttribute(&major, cuda.CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR, device))
	check(cuda.CuDeviceGetAttribute(&minor, cuda.CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR, device))

	// C gets a pointer to this pointer, so its target must be pinned.
	var pinner runtime.Pinner
	defer pinner.Unpin()
	option := cuda.CString(fmt.Sprintf("-arch=sm_%d%d", major, minor))
	pinner.Pin(option)

	var program cuda.NvrtcProgram
	var size uintptr
	check(cuda.NvrtcCreateProgram(&program, cuda.CString(source), cuda.CString("square.cu"), 0, nil, nil))
	check(cuda.NvrtcCompileProgram(program, 1, &option))
	check(cuda.NvrtcGetCUBINSize(program, &size))
	code := make([]byte, size)
	check(cuda.NvrtcGetCUBIN(program, &code[0]))
	check(cuda.NvrtcDestroyProgram(&program))
	return code
}

func launch(device cuda.CUdevice, code []byte) (squares [threads]uint32) {
	// CUDA keeps its current context in the thread.
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()

	var context cuda.CUcontext
	var module cuda.CUmodule
	var kernel cuda.CUfunction
	var onDevice cuda.CUdeviceptr
	check(cuda.CuDevicePrimaryCtxRetain(&context, device))
	check(cuda.CuCtxSetCurrent(context))
	check(cuda.CuModuleLoadData(&module, unsafe.Pointer(&code[0])))
	check(cuda.CuModuleGetFunction(&kernel, module, cuda.CString("square")))
	check(cuda.CuMemAlloc(&onDevice, unsafe.Sizeof(squares)))

	var pinner runtime.Pinner
	defer pinner.Unpin()
	pinner.Pin(&onDevice)
	arguments := []unsafe.Pointer{unsafe.Pointer(&onDevice)}
	check(cuda.CuLaunchKernel(kernel, 1, 1, 1, threads, 1, 1, 0, 0, &arguments[0], nil))

	check(cuda.CuMemcpyDtoH(unsafe.Pointer(&squares), onDevice, unsafe.Sizeof(squares)))
	check(cuda.CuMemFree(onDevice))
	check(cuda.CuModuleUnload(module))
	check(cuda.CuDevicePrimaryCtxRelease(device))
	return squares
}

func main() {
	missing := cuda.CuInit(0).Err()
	if missing == nil {
		missing = cuda.LoadLibrary("nvrtc", "")
	}
	if missing != nil {
		fmt.Println("no GPU to run on:", missing)
		return
	}
	var device cuda.CUdevice
	check(cuda.CuDeviceGet(&device, 0))
	for i, square := range launch(device, compile(device)) {
		if int(square) != i*i {
			log.Fatalf("the square of %d is not %d", i, square)
		}
	}
	fmt.Printf("the GPU squared %d numbers\n", threads)
}
