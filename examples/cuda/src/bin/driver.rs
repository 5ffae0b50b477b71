//! Launches the kernel through the driver API. `cuMemAlloc` and others here are macros in C, for
//! versioned symbols such as `cuMemAlloc_v2`.

use cuda_example::*;
use std::ptr::null_mut;

#[track_caller]
fn check(status: CUresult) {
    assert_eq!(status, CUDA_SUCCESS);
}

fn main() {
    let status = unsafe { cuInit(0) };
    if status != CUDA_SUCCESS {
        return println!("no CUDA device: {status:?}");
    }

    let mut squares: Squares = [0; THREADS as usize];
    let size = size_of_val(&squares);
    let (mut context, mut module, mut kernel) = (null_mut(), null_mut(), null_mut());
    let (mut device, mut on_device) = (0, 0);
    unsafe {
        check(cuDeviceGet(&mut device, 0));
        check(cuDevicePrimaryCtxRetain(&mut context, device));
        check(cuCtxSetCurrent(context));
        check(cuModuleLoadData(&mut module, KERNEL.as_ptr().cast()));
        check(cuModuleGetFunction(&mut kernel, module, c"square".as_ptr()));
        check(cuMemAlloc(&mut on_device, size));
        let mut arguments = [(&raw mut on_device).cast()];
        let (stream, arguments) = (CU_STREAM_LEGACY, arguments.as_mut_ptr());
        check(cuLaunchKernel(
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
        check(cuMemcpyDtoH(squares.as_mut_ptr().cast(), on_device, size));
        check(cuDevicePrimaryCtxRelease(device));
    }
    check_squares(&squares);
}
