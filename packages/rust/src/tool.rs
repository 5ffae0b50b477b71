//! Finds the `sdkbind` program, or builds it from the sources that this crate carries.

use crate::cargo;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Mutex;
use std::{env, fs, io};

const NAME_AND_VERSION: &str = concat!("sdkbind ", env!("CARGO_PKG_VERSION"));
const SOURCES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tool");

#[derive(Clone)]
pub(crate) struct Tool {
    pub(crate) path: PathBuf,
    is_built_here: bool,
}

/// All that `--version` prints.
fn version_of(program: &Path) -> io::Result<String> {
    let said = Command::new(program).arg("--version").output()?;
    Ok(String::from_utf8_lossy(&said.stdout).into_owned())
}

/// The callbacks' protocol and the options may change with any version.
fn check_version(program: &Path) -> Result<(), String> {
    let name = program.display();
    let said = version_of(program).map_err(|error| format!("cannot run {name}: {error}"))?;
    match said.lines().next().unwrap_or_default() {
        NAME_AND_VERSION => Ok(()),
        other => Err(format!(
            "{name} says that it is '{other}', but this crate needs {NAME_AND_VERSION}"
        )),
    }
}

fn find_on_path() -> Option<PathBuf> {
    let name = format!("sdkbind{}", env::consts::EXE_SUFFIX);
    env::split_paths(&env::var_os("PATH")?)
        .map(|folder| folder.join(&name))
        .find(|path| path.is_file())
}

impl Tool {
    /// Searches once in a process.
    pub(crate) fn find() -> Result<Self, String> {
        static FOUND: Mutex<Option<Result<Tool, String>>> = Mutex::new(None);
        let mut found = FOUND.lock().map_err(|error| error.to_string())?;
        found.get_or_insert_with(Self::search).clone()
    }

    fn search() -> Result<Self, String> {
        let installed = |path| Self {
            path,
            is_built_here: false,
        };
        if let Some(named) = env::var_os("SDKBIND").filter(|it| !it.is_empty()) {
            let path = PathBuf::from(named);
            return match check_version(&path) {
                Ok(()) => Ok(installed(path)),
                Err(problem) => Err(format!("{problem}\n  hint: correct or unset SDKBIND")),
            };
        }
        if let Some(path) = find_on_path() {
            match check_version(&path) {
                Ok(()) => return Ok(installed(path)),
                Err(problem) => cargo::warn(&format!("{problem}; building that from source")),
            }
        }
        match build() {
            Ok(path) => Ok(Self {
                path,
                is_built_here: true,
            }),
            Err(error) => Err(format!(
                "sdkbind is not installed, and building it failed: {error}\n  \
                 hint: put it on PATH or name it in SDKBIND; or install make, pkg-config, a C \
                 compiler and the headers of libclang, cJSON and PCRE2 \
                 (Debian: libclang-dev libcjson-dev libpcre2-dev)"
            )),
        }
    }

    /// Asks Cargo for new bindings when another program would make them.
    pub(crate) fn watch(&self) {
        cargo::directive("rerun-if-env-changed", "SDKBIND");
        // To Cargo, a file that the script itself wrote has always changed.
        if !self.is_built_here && self.path.is_file() {
            cargo::directive("rerun-if-changed", &self.path.to_string_lossy());
        }
    }
}

#[cfg(unix)]
use std::os::unix::fs::symlink;
#[cfg(windows)]
use std::os::windows::fs::symlink_dir as symlink;

/// Runs the project's own Makefile, which does nothing if the program is up to date.
fn build() -> io::Result<PathBuf> {
    let folder = match env::var_os("OUT_DIR") {
        Some(out) => Path::new(&out).join("sdkbind-tool"),
        None => env::current_exe()?.with_file_name("sdkbind-tool"),
    };
    // Make cannot handle a space in a file's name, so it gets only relative ones, through links.
    fs::create_dir_all(&folder)?;
    for entry in fs::read_dir(SOURCES)? {
        let entry = entry?;
        let link = folder.join(entry.file_name());
        if fs::read_link(&link).ok() != Some(entry.path()) {
            fs::remove_file(&link).ok();
            fs::remove_dir_all(folder.join("build")).ok(); // it is from other sources
            symlink(entry.path(), link)?;
        }
    }

    // The program runs on the host, whatever the environment says about the target.
    let mut make = Command::new("make");
    let is_cross = env::var_os("HOST") != env::var_os("TARGET");
    for (name, _) in env::vars_os() {
        let name = name.to_string_lossy();
        let is_for_target = matches!(&*name, "CC" | "CPPFLAGS" | "LDFLAGS" | "LDLIBS")
            || name.starts_with("PKG_CONFIG");
        if name == "MAKEFLAGS" || (is_cross && is_for_target) {
            make.env_remove(&*name);
        }
    }
    if let Some(compiler) = env::var_os("HOST_CC") {
        make.env("CC", compiler);
    }
    let jobs = env::var("NUM_JOBS").unwrap_or_else(|_| "2".into());
    // Optimising takes several times as long, and most of a run is spent in libclang anyway.
    make.args(["-rs", "-j", &jobs, "BUILD=build", "ONLY_FOR_CARGO=1"]);
    make.arg("CFLAGS=-O0 -w -pipe");
    let made = make
        .current_dir(&folder)
        .output()
        .map_err(|error| io::Error::new(error.kind(), format!("cannot run make: {error}")))?;
    if made.status.success() {
        return Ok(folder.join("build/sdkbind"));
    }
    let said = String::from_utf8_lossy(&made.stderr);
    let message = format!("\n{}", said.trim_end());
    Err(io::Error::new(io::ErrorKind::Other, message))
}

/// The version of the libclang that sdkbind uses.
#[derive(Debug)]
pub struct ClangVersion {
    /// The major and minor version, if there is a libclang.
    pub parsed: Option<(u32, u32)>,
    /// As libclang gives it, or why it is not known.
    pub full: String,
}

/// Asks the program which libclang it uses.
pub fn clang_version() -> ClangVersion {
    // A script that was written for bindgen may go on to ask clang-sys for the library.
    #[cfg(feature = "runtime")]
    clang_sys::load().ok();
    let said = Tool::find().and_then(|tool| version_of(&tool.path).map_err(|it| it.to_string()));
    let said = said.unwrap_or_else(|problem| problem);
    let full = said.rsplit("libclang: ").next().unwrap_or("").trim();
    let parsed = full.split_once("version ").and_then(|(_, version)| {
        let mut numbers = version.split('.');
        Some((numbers.next()?.parse().ok()?, numbers.next()?.parse().ok()?))
    });
    ClangVersion {
        parsed,
        full: full.into(),
    }
}
