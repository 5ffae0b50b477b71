//! What a build script and Cargo say to each other.

use crate::callbacks::ParseCallbacks;
use crate::RustTarget;
use std::{env, process::Command};

/// Makes Cargo run the build script again when a header or a variable that was read changes.
#[derive(Debug)]
pub struct CargoCallbacks {
    watches_headers: bool,
}

/// The spelling that older build scripts use. It watches only what their headers include.
#[allow(non_upper_case_globals)]
pub const CargoCallbacks: CargoCallbacks = CargoCallbacks {
    watches_headers: false,
};

impl CargoCallbacks {
    pub fn new() -> Self {
        Self {
            watches_headers: true,
        }
    }

    /// Whether to watch the headers that were given to the builder, and not only their includes.
    pub fn rerun_on_header_files(self, watches_headers: bool) -> Self {
        Self { watches_headers }
    }
}

impl Default for CargoCallbacks {
    fn default() -> Self {
        Self::new()
    }
}

impl ParseCallbacks for CargoCallbacks {
    fn header_file(&self, path: &str) {
        // One that is on the include path is shown later, by its whole path.
        if self.watches_headers && std::path::Path::new(path).exists() {
            self.include_file(path);
        }
    }

    fn include_file(&self, path: &str) {
        directive("rerun-if-changed", path);
    }

    fn read_env_var(&self, name: &str) {
        directive("rerun-if-env-changed", name);
    }
}

/// Cargo has no escapes, so a line break in a value would start a directive of its own.
pub(crate) fn directive(key: &str, value: &str) {
    println!("cargo:{key}={}", value.replace(['\n', '\r'], " "));
}

/// Prints one of the program's directives.
pub(crate) fn pass_on(line: &str) {
    println!("{line}");
    #[cfg(unix)]
    if let Some(folders) = line.strip_prefix("cargo:rpaths=") {
        folders.split(':').for_each(show_to_loader);
    }
}

/// Cargo gives a dependent no rpath, but runs it with the loader's path set to those folders to
/// search that are under `target`. A link from there makes an SDK's folder one of them.
#[cfg(unix)]
fn show_to_loader(folder: &str) {
    use std::hash::{Hash, Hasher};
    let mut hasher = std::collections::hash_map::DefaultHasher::new();
    folder.hash(&mut hasher);
    if let Some(out) = env::var_os("OUT_DIR") {
        let link = std::path::Path::new(&out).join(format!("libraries-{:x}", hasher.finish()));
        std::os::unix::fs::symlink(folder, &link).ok(); // an earlier run may have made it
        directive("rustc-link-search", &format!("native={}", link.display()));
    }
}

pub(crate) fn is_build_script() -> bool {
    env::var_os("CARGO_CFG_TARGET_ARCH").is_some()
}

/// Cargo shows a build script's standard error only if the script fails.
pub(crate) fn warn(message: &str) {
    if is_build_script() {
        directive("warning", message);
    }
}

/// That of the compiler that will read the bindings, which Cargo names for build scripts.
pub(crate) fn rustc_version() -> Option<RustTarget> {
    let said = Command::new(env::var_os("RUSTC")?).arg("-V").output();
    let said = String::from_utf8(said.ok()?.stdout).ok()?;
    said.split(' ').nth(1)?.parse().ok()
}
