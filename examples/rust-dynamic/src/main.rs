//! Compiles a kernel with NVRTC, launches it and checks its result. It links to no GPU library.

mod cuda {
    include!(concat!(env!("OUT_DIR"), "/cuda.rs"));
}

use cuda::*;
use std::{error::Error, ffi::CString, ptr::null_mut};

unsafe fn launch() -> Result<(), Box<dyn Error>> {
    let source = cr#"extern "C" __global__ void square(int *out) {
        out[threadIdx.x] = threadIdx.x * threadIdx.x;
    }"#;
    let device = cuDeviceGet(0)?;
    let major = cuDeviceGetAttribute(CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR, device)?;
    let minor = cuDeviceGetAttribute(CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR, device)?;
    let architecture = CString::new(format!("-arch=sm_{major}{minor}"))?;
    let program = nvrtcCreateProgram(source, None, &[], &[])?;
    nvrtcCompileProgram(program, &[&architecture])?;

    cuCtxSetCurrent(cuDevicePrimaryCtxRetain(device)?)?;
    let module = cuModuleLoadData(nvrtcGetCUBIN(program)?.as_ptr().cast())?;
    let kernel = cuModuleGetFunction(module, c"square")?;
    let (mut squares, on_device) = ([0_i32; 256], cuMemAlloc(1024)?);
    cuLaunchKernel(kernel, 1, 1, 1, 256, 1, 1, 0, null_mut(), (on_device,))?;
    cuMemcpyDtoH(&mut squares, on_device, 1024)?;
    assert!((0..256).map(|i| i * i).eq(squares), "{squares:?}");
    println!("the GPU squared 256 numbers");
    Ok(())
}

fn main() {
    match unsafe { cuInit(0) } {
        Ok(()) => unsafe { launch() }.unwrap(),
        Err(error) => println!("no GPU to run on: {error}"),
    }
}
