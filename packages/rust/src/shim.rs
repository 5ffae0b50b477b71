//! Compiles a C++ shim into a static library, and has Cargo link it. It runs in a build script, and
//! reads the variables that the `cc` crate does.

use crate::cargo;
use std::path::Path;
use std::{env, process::Command};

fn cargo_variable(name: &str) -> String {
    env::var(name).unwrap_or_default()
}

fn is_msvc() -> bool {
    cargo_variable("CARGO_CFG_TARGET_ENV") == "msvc"
}

fn is_cross() -> bool {
    cargo_variable("HOST") != cargo_variable("TARGET")
}

/// The words of the most specific variable that is set, such as `CXX_aarch64_unknown_linux_gnu`.
fn setting(name: &str) -> Option<Vec<String>> {
    let target = cargo_variable("TARGET");
    let names = [
        format!("{name}_{target}"),
        format!("{name}_{}", target.replace(['-', '.'], "_")),
        format!("{}_{name}", if is_cross() { "TARGET" } else { "HOST" }),
        name.into(),
    ];
    let value = names.iter().find_map(|name| {
        cargo::directive("rerun-if-env-changed", name);
        env::var(name).ok()
    })?;
    Some(match Path::new(&value).is_file() {
        true => vec![value],
        false => value.split_whitespace().map(Into::into).collect(),
    })
}

fn tool(variable: &str, default: Option<&str>) -> Result<Command, String> {
    let words = setting(variable).unwrap_or_default();
    let program = words.first().map(String::as_str).or(default);
    let target = cargo_variable("TARGET");
    let unknown = || format!("cannot compile the shim for {target}: set {variable}");
    let mut command = Command::new(program.ok_or_else(unknown)?);
    command.args(words.iter().skip(1));
    Ok(command)
}

fn run(command: &mut Command, variable: &str) -> Result<(), String> {
    let program = command.get_program().to_string_lossy().into_owned();
    let output = command
        .output()
        .map_err(|error| format!("cannot run {program} for the shim: {error}; set {variable}"))?;
    let messages = String::from_utf8_lossy(&output.stderr);
    match output.status.success() {
        true => Ok(()),
        false => Err(format!("{messages}cannot build the shim with {command:?}")),
    }
}

fn standard_library(compiler: &Command) -> Option<String> {
    if let Some(words) = setting("CXXSTDLIB") {
        return words.into_iter().next();
    }
    let target = cargo_variable("TARGET");
    let is_on = |systems: &[&str]| systems.iter().any(|it| target.contains(it));
    let asks_for_llvms = compiler.get_args().any(|it| it == "-stdlib=libc++");
    let name = if is_on(&["android"]) {
        "c++_shared"
    } else if asks_for_llvms || is_on(&["apple", "freebsd", "openbsd", "gnullvm"]) {
        "c++"
    } else {
        "stdc++"
    };
    (!is_msvc()).then(|| name.into())
}

/// Compiles the shim that the program's directives name, if any, and passes the rest on. A linker
/// must see the shim before the libraries that it calls, and the C++ library after those.
pub(crate) fn build(directives: &[String]) -> Result<(), String> {
    let values = |key| directives.iter().filter_map(move |it| it.strip_prefix(key));
    let mut runtime = None;
    if let Some(source) = values("cargo:shim=").next() {
        let native = if is_msvc() { "clang++" } else { "c++" };
        let mut compiler = tool("CXX", (!is_cross()).then_some(native))?;
        compiler.arg(format!(
            "-O{}",
            cargo_variable("OPT_LEVEL").replace('z', "s")
        ));
        compiler.args(["-ffunction-sections", "-fdata-sections"]);
        compiler.args((cargo_variable("CARGO_CFG_TARGET_OS") != "windows").then_some("-fPIC"));
        compiler.args(setting("CXXFLAGS").unwrap_or_default());
        // These come last, so that the shim sees what was bound.
        compiler.args(values("cargo:shim_flag="));
        runtime = standard_library(&compiler);
        make_library(compiler, Path::new(source))?;
    }
    pass_on_the_rest(directives);
    if let Some(runtime) = runtime {
        cargo::directive("rustc-link-lib", &runtime);
    }
    Ok(())
}

pub(crate) fn pass_on_the_rest(directives: &[String]) {
    let rest = directives.iter().filter(|it| !it.starts_with("cargo:shim"));
    rest.for_each(|it| cargo::pass_on(it));
}

fn make_library(mut compiler: Command, source: &Path) -> Result<(), String> {
    let name = source.file_stem().unwrap_or_default().to_string_lossy();
    let folder = cargo_variable("OUT_DIR");
    let object = Path::new(&folder).join(format!("{name}.o"));
    let archive = object.with_file_name(match is_msvc() {
        true => format!("{name}.lib"),
        false => format!("lib{name}.a"),
    });
    run(compiler.arg("-c").arg(source).arg("-o").arg(&object), "CXX")?;
    let mut archiver = tool("AR", Some(if is_msvc() { "llvm-ar" } else { "ar" }))?;
    run(archiver.arg("crs").arg(archive).arg(object), "AR")?;
    cargo::directive("rustc-link-search", &format!("native={folder}"));
    cargo::directive("rustc-link-lib", &format!("static={name}"));
    Ok(())
}
