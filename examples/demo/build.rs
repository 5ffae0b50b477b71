use std::{env, path::Path, process::Command};

fn main() {
    let sdkbind = env::var_os("SDKBIND").unwrap_or("sdkbind".into());
    let out_dir = env::var_os("OUT_DIR").unwrap();
    for sdk in ["cuda", "hip"] {
        // Its standard output is this script's, so Cargo reads the directives.
        let status = Command::new(&sdkbind)
            .args(["--sdk", sdk, "--link", "cargo", "-o"])
            .arg(Path::new(&out_dir).join(format!("{sdk}.rs")))
            .status()
            .expect("put sdkbind on PATH, or set SDKBIND");
        assert!(status.success());
    }
}
