//! Squares numbers in an OpenCL kernel.
//!
//! ```sh
//! sdkbind --sdk opencl --dynamic -o opencl.rs
//! rustc --edition 2021 square.rs && ./square
//! ```

include!("opencl.rs");

use std::ptr::{null, null_mut};

const SOURCE: &std::ffi::CStr =
    c"kernel void square(global uint *numbers) { numbers[get_global_id(0)] *= numbers[get_global_id(0)]; }";

#[track_caller]
fn check(status: cl_int) {
    assert!(
        opencl_is_success(status),
        "{:?}",
        opencl_status_name(status)
    );
}

/// Calls a function that stores its status through its last parameter.
#[track_caller]
fn create<T>(function: impl FnOnce(&mut cl_int) -> T) -> T {
    let mut status = CL_SUCCESS;
    let made = function(&mut status);
    check(status);
    made
}

fn main() {
    let mut numbers: [u32; 8] = std::array::from_fn(|i| i as u32);
    let (bytes, host) = (size_of_val(&numbers), numbers.as_mut_ptr().cast());
    unsafe {
        let (mut platform, mut device) = (null_mut(), null_mut());
        check(clGetPlatformIDs(1, &mut platform, null_mut()));
        check(clGetDeviceIDs(
            platform,
            CL_DEVICE_TYPE_DEFAULT as _,
            1,
            &mut device,
            null_mut(),
        ));
        let context =
            create(|status| clCreateContext(null(), 1, &device, None, null_mut(), status));
        let queue =
            create(|status| clCreateCommandQueueWithProperties(context, device, null(), status));
        let program = create(|status| {
            clCreateProgramWithSource(context, 1, &mut SOURCE.as_ptr(), null(), status)
        });
        check(clBuildProgram(
            program,
            1,
            &device,
            null(),
            None,
            null_mut(),
        ));
        let kernel = create(|status| clCreateKernel(program, c"square".as_ptr(), status));
        let buffer = create(|status| {
            clCreateBuffer(context, CL_MEM_COPY_HOST_PTR as _, bytes, host, status)
        });
        check(clSetKernelArg(
            kernel,
            0,
            size_of::<cl_mem>(),
            (&raw const buffer).cast(),
        ));
        check(clEnqueueNDRangeKernel(
            queue,
            kernel,
            1,
            null(),
            &8,
            null(),
            0,
            null(),
            null_mut(),
        ));
        check(clEnqueueReadBuffer(
            queue,
            buffer,
            CL_TRUE as _,
            0,
            bytes,
            host,
            0,
            null(),
            null_mut(),
        ));
    }
    println!("{numbers:?}");
}
