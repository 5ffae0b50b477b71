//! Compiles a kernel with NVRTC, launches it and checks its result. It links to no GPU library.

mod cuda {
    include!(concat!(env!("OUT_DIR"), "/cuda.rs"));
}

use cuda::*;
use std::ffi::{CStr, CString};
use std::ptr::{null, null_mut};

const THREADS: u32 = 256;
const KERNEL: &CStr = cr#"
    extern "C" __global__ void square(unsigned *out) { out[threadIdx.x] = threadIdx.x * threadIdx.x; }
"#;

fn describe(status: CUresult) -> String {
    let mut text = null();
    let _ = unsafe { cuGetErrorString(status, &mut text) };
    if text.is_null() {
        return format!("{status:?}");
    }
    unsafe { CStr::from_ptr(text) }.to_string_lossy().into()
}

#[track_caller]
fn check(status: CUresult) {
    assert!(status == CUDA_SUCCESS, "{}", describe(status));
}

#[track_caller]
fn check_nvrtc(status: nvrtcResult) {
    let text = unsafe { CStr::from_ptr(nvrtcGetErrorString(status)) };
    assert!(status == NVRTC_SUCCESS, "{text:?}");
}

/// Returns machine code for the device.
unsafe fn compile(device: CUdevice) -> Vec<u8> {
    let attribute = |which| {
        let mut value = 0;
        check(cuDeviceGetAttribute(&mut value, which, device));
        value
    };
    let major = attribute(CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR);
    let minor = attribute(CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR);
    let architecture = CString::new(format!("-arch=sm_{major}{minor}")).unwrap();

    let (mut program, mut size) = (null_mut(), 0);
    let (source, name) = (KERNEL.as_ptr(), c"square.cu".as_ptr());
    let status = nvrtcCreateProgram(&mut program, source, name, 0, null(), null());
    check_nvrtc(status);
    check_nvrtc(nvrtcCompileProgram(program, 1, &architecture.as_ptr()));
    check_nvrtc(nvrtcGetCUBINSize(program, &mut size));
    let mut code = vec![0_u8; size];
    check_nvrtc(nvrtcGetCUBIN(program, code.as_mut_ptr().cast()));
    check_nvrtc(nvrtcDestroyProgram(&mut program));
    code
}

unsafe fn launch(device: CUdevice, code: &[u8]) -> [u32; THREADS as usize] {
    let mut squares = [0; THREADS as usize];
    let size = size_of_val(&squares);
    let (mut context, mut module, mut kernel) = (null_mut(), null_mut(), null_mut());
    let mut on_device = 0;
    check(cuDevicePrimaryCtxRetain(&mut context, device));
    check(cuCtxSetCurrent(context));
    check(cuModuleLoadData(&mut module, code.as_ptr().cast()));
    check(cuModuleGetFunction(&mut kernel, module, c"square".as_ptr()));
    check(cuMemAlloc(&mut on_device, size));
    let mut arguments = [(&raw mut on_device).cast()];
    let (stream, list, extra) = (null_mut(), arguments.as_mut_ptr(), null_mut());
    let status = cuLaunchKernel(kernel, 1, 1, 1, THREADS, 1, 1, 0, stream, list, extra);
    check(status);
    check(cuMemcpyDtoH(squares.as_mut_ptr().cast(), on_device, size));
    check(cuMemFree(on_device));
    check(cuModuleUnload(module));
    check(cuDevicePrimaryCtxRelease(device));
    squares
}

fn main() {
    let status = unsafe { cuInit(0) };
    if status != CUDA_SUCCESS {
        return println!("no GPU to run on: {}", describe(status));
    }
    if let Err(error) = load_library("nvrtc", None) {
        return println!("no GPU to run on: {error}");
    }

    let mut device = 0;
    let squares = unsafe {
        check(cuDeviceGet(&mut device, 0));
        launch(device, &compile(device))
    };
    assert!((0..THREADS).map(|i| i * i).eq(squares), "{squares:?}");
    println!("the GPU squared {THREADS} numbers");
}
