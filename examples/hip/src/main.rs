//! Compiles a kernel with hiprtc, launches it and checks its result.

use std::{ffi::CStr, ptr::null_mut};

include!(concat!(env!("OUT_DIR"), "/hip.rs"));

const KERNEL: &CStr = cr#"
    extern "C" __global__ void square(unsigned *out) {
        out[threadIdx.x] = threadIdx.x * threadIdx.x;
    }"#;
const THREADS: u32 = 256;

fn describe(status: hipError_t) -> String {
    let text = unsafe { CStr::from_ptr(hipGetErrorString(status)) };
    text.to_string_lossy().into_owned()
}

#[track_caller]
fn check(status: hipError_t) {
    assert!(status == hipSuccess, "{}", describe(status));
}

fn compile() -> Vec<u8> {
    let check = |status| assert_eq!(status, HIPRTC_SUCCESS);
    let (mut program, mut size) = (null_mut(), 0);
    unsafe {
        let (source, name) = (KERNEL.as_ptr(), c"square.hip".as_ptr());
        check(hiprtcCreateProgram(
            &mut program,
            source,
            name,
            0,
            null_mut(),
            null_mut(),
        ));
        check(hiprtcCompileProgram(program, 0, null_mut()));
        check(hiprtcGetCodeSize(program, &mut size));
        let mut code = vec![0_u8; size];
        check(hiprtcGetCode(program, code.as_mut_ptr().cast()));
        check(hiprtcDestroyProgram(&mut program));
        code
    }
}

fn main() {
    let status = unsafe { hipGetDeviceCount(&mut 0) };
    if status != hipSuccess {
        return println!("no HIP device: {}", describe(status));
    }

    let code = compile();
    let mut squares = [0_u32; THREADS as usize];
    let size = size_of_val(&squares);
    let (mut module, mut kernel, mut on_device) = (null_mut(), null_mut(), null_mut());
    unsafe {
        check(hipModuleLoadData(&mut module, code.as_ptr().cast()));
        check(hipModuleGetFunction(
            &mut kernel,
            module,
            c"square".as_ptr(),
        ));
        check(hipMalloc(&mut on_device, size));
        let mut arguments = [(&raw mut on_device).cast()];
        let (stream, arguments) = (null_mut(), arguments.as_mut_ptr());
        check(hipModuleLaunchKernel(
            kernel,
            1,
            1,
            1,
            THREADS,
            1,
            1,
            0,
            stream,
            arguments,
            null_mut(),
        ));
        check(hipMemcpy(
            squares.as_mut_ptr().cast(),
            on_device,
            size,
            hipMemcpyDeviceToHost,
        ));
        check(hipFree(on_device));
        check(hipModuleUnload(module));
    }
    assert!((0..THREADS).map(|n| n * n).eq(squares));
    println!("the GPU squared {THREADS} numbers correctly");
}
