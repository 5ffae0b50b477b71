//! Asks each runtime for its version, which needs no GPU.

#[cfg(feature = "cuda")]
mod cuda {
    include!(concat!(env!("OUT_DIR"), "/cuda_bindings.rs"));
}

#[cfg(feature = "rocm")]
mod rocm {
    include!(concat!(env!("OUT_DIR"), "/rocm_bindings.rs"));
}

fn main() {
    #[cfg(feature = "cuda")]
    {
        let mut version = 0;
        let status = unsafe { cuda::cudaRuntimeGetVersion(&mut version) };
        println!("CUDA runtime {version} (status {status:?})");
    }
    #[cfg(feature = "rocm")]
    {
        let mut version = 0;
        let status = unsafe { rocm::hipRuntimeGetVersion(&mut version) };
        println!("HIP runtime {version} (status {status:?})");
    }
}
