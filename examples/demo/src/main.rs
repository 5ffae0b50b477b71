use std::ffi::{c_char, CStr};

mod cuda {
    include!(concat!(env!("OUT_DIR"), "/cuda.rs"));
}

mod hip {
    include!(concat!(env!("OUT_DIR"), "/hip.rs"));
}

/// # Safety
///
/// `name` must be the text that the runtime gives for the status of counting the devices.
unsafe fn report(sdk: &str, major: u32, minor: u32, devices: i32, name: *const c_char) {
    let status = unsafe { CStr::from_ptr(name) }.to_string_lossy();
    println!("{sdk} {major}.{minor}: {devices} devices ({status})");
}

fn main() {
    use {cuda::*, hip::*};

    let mut devices = 0;
    unsafe {
        let name = cudaGetErrorName(cudaGetDeviceCount(&mut devices));
        let (major, minor) = (CUDART_VERSION / 1000, CUDART_VERSION % 1000 / 10);
        report("CUDA", major, minor, devices, name);
    }

    let mut devices = 0;
    unsafe {
        let name = hipGetErrorName(hipGetDeviceCount(&mut devices));
        report("HIP", HIP_VERSION_MAJOR, HIP_VERSION_MINOR, devices, name);
    }
}
