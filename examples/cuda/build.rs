use std::{env, path::Path, process::Command};

fn main() {
    let with_driver = env::var_os("CARGO_FEATURE_DRIVER").is_some();
    let libraries = if with_driver {
        "runtime,driver"
    } else {
        "runtime"
    };
    // Its standard output is this script's, so Cargo reads the directives.
    let status = Command::new(env::var_os("SDKBIND").unwrap_or("sdkbind".into()))
        .args([
            "--sdk", "cuda", "--libs", libraries, "--link", "cargo", "-o",
        ])
        .arg(Path::new(&env::var_os("OUT_DIR").unwrap()).join("cuda.rs"))
        .status()
        .expect("put sdkbind on PATH, or set SDKBIND");
    assert!(status.success());
}
