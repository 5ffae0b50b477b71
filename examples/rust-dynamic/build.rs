use std::{env, path::Path, process::Command};

fn main() {
    // With --dynamic, the directives only tell Cargo when to run this again.
    let status = Command::new(env::var_os("SDKBIND").unwrap_or("sdkbind".into()))
        .args("--sdk cuda --libs driver,nvrtc --dynamic --idiomatic --link cargo -o".split(' '))
        .arg(Path::new(&env::var_os("OUT_DIR").unwrap()).join("cuda.rs"))
        .status()
        .expect("put sdkbind on PATH, or set SDKBIND");
    assert!(status.success());
}
