use std::{env, path::Path, process::Command};

fn main() {
    // Its standard output is this script's, so Cargo reads the directives.
    let status = Command::new(env::var_os("SDKBIND").unwrap_or("sdkbind".into()))
        .args(["--sdk", "hip", "--link", "cargo", "-o"])
        .arg(Path::new(&env::var_os("OUT_DIR").unwrap()).join("hip.rs"))
        .status()
        .expect("put sdkbind on PATH, or set SDKBIND");
    assert!(status.success());
}
