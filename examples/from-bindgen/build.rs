//! Only Cargo.toml knows that `bindgen` is sdkbind. The script finds the SDKs itself, as such
//! scripts must; ../builder-sdk leaves that to sdkbind too.

use std::env;
use std::path::{Path, PathBuf};

fn root(variable: &str, default: &str) -> PathBuf {
    println!("cargo:rerun-if-env-changed={variable}");
    env::var_os(variable).map_or(default.into(), PathBuf::from)
}

/// Links a library if the SDK has it, under its plain name or, as in a wheel, a versioned one.
fn link(root: &Path, name: &str) -> bool {
    let stem = format!("lib{name}.so");
    let multiarch = format!("lib/{}-linux-gnu", env::consts::ARCH);
    let found = ["lib64", "lib", &multiarch]
        .iter()
        .flat_map(|folder| root.join(folder).read_dir())
        .flatten()
        .flatten()
        .filter(|file| file.file_name().to_string_lossy().starts_with(&stem))
        .min_by_key(|file| file.file_name());
    let Some(file) = found else { return false };
    let (folder, file) = (file.path().with_file_name(""), file.file_name());
    println!("cargo:rustc-link-search=native={}", folder.display());
    println!("cargo:rustc-link-arg=-Wl,-rpath,{}", folder.display());
    println!(
        "cargo:rustc-link-lib=dylib:+verbatim={}",
        file.to_string_lossy()
    );
    true
}

fn cuda(out: &Path) {
    let root = root("CUDA_PATH", "/usr/local/cuda");
    assert!(link(&root, "cudart"), "set CUDA_PATH to the CUDA Toolkit");
    bindgen::Builder::default()
        .header("wrapper_cuda.h")
        .clang_arg(format!("-I{}/include", root.display()))
        .parse_callbacks(Box::new(bindgen::CargoCallbacks::new()))
        .allowlist_function("cuda.*")
        .allowlist_type("cuda.*")
        .generate()
        .expect("cannot generate the CUDA bindings")
        .write_to_file(out.join("cuda_bindings.rs"))
        .expect("cannot write the CUDA bindings");
}

fn rocm(out: &Path) {
    let root = root("ROCM_PATH", "/opt/rocm");
    assert!(link(&root, "amdhip64"), "set ROCM_PATH to ROCm");
    link(&root, "hiprtc"); // in ROCm 5.2 it is part of amdhip64
    bindgen::Builder::default()
        .header("wrapper_hip.h")
        .clang_arg(format!("-I{}/include", root.display()))
        .clang_arg("-D__HIP_PLATFORM_AMD__")
        .parse_callbacks(Box::new(bindgen::CargoCallbacks::new()))
        .allowlist_function("hip.*")
        .allowlist_type("hip.*")
        .allowlist_var("HIP_.*")
        .allowlist_var("hip.*")
        .blocklist_type("size_t")
        .blocklist_type("hipError")
        .generate()
        .expect("cannot generate the ROCm bindings")
        .write_to_file(out.join("rocm_bindings.rs"))
        .expect("cannot write the ROCm bindings");
}

fn main() {
    let out = PathBuf::from(env::var_os("OUT_DIR").unwrap());
    if cfg!(feature = "cuda") {
        cuda(&out);
    }
    if cfg!(feature = "rocm") {
        rocm(&out);
    }
}
