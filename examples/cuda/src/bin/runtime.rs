//! Launches the kernel through the runtime API, which can load PTX from CUDA 12.8 on.

use cuda_example::*;
use std::{ffi::CStr, ptr::null_mut};

fn describe(status: cudaError_t) -> String {
    let text = unsafe { CStr::from_ptr(cudaGetErrorString(status)) };
    text.to_string_lossy().into_owned()
}

#[track_caller]
fn check(status: cudaError_t) {
    assert!(status == cudaSuccess, "{}", describe(status));
}

fn main() {
    let status = unsafe { cudaGetDeviceCount(&mut 0) };
    if status != cudaSuccess {
        return println!("no CUDA device: {}", describe(status));
    }

    let mut squares: Squares = [0; THREADS as usize];
    let size = size_of_val(&squares);
    let (mut library, mut kernel, mut on_device) = (null_mut(), null_mut(), null_mut());
    let one = dim3::default();
    let block = dim3 { x: THREADS, ..one };
    unsafe {
        let (ptx, none) = (KERNEL.as_ptr().cast(), null_mut());
        check(cudaLibraryLoadData(
            &mut library,
            ptx,
            null_mut(),
            none,
            0,
            null_mut(),
            none,
            0,
        ));
        check(cudaLibraryGetKernel(
            &mut kernel,
            library,
            c"square".as_ptr(),
        ));
        check(cudaMalloc(&mut on_device, size));
        let mut arguments = [(&raw mut on_device).cast()];
        check(cudaLaunchKernel(
            kernel.cast(),
            one,
            block,
            arguments.as_mut_ptr(),
            0,
            cudaStreamLegacy,
        ));
        check(cudaMemcpy(
            squares.as_mut_ptr().cast(),
            on_device,
            size,
            cudaMemcpyDeviceToHost,
        ));
        check(cudaFree(on_device));
        check(cudaLibraryUnload(library));
    }
    check_squares(&squares);
}
