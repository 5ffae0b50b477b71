//! Generates Rust bindings for C headers and SDKs from `build.rs`, with bindgen's API.
//!
//! ```no_run
//! let out = std::path::PathBuf::from(std::env::var_os("OUT_DIR").unwrap());
//! sdkbind::Builder::sdk("cuda")
//!     .libs(["runtime", "driver"])
//!     .generate()?
//!     .write_to_file(out.join("cuda.rs"))?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The crate only builds a command line for the `sdkbind` program and answers its questions. It
//! runs the one that `SDKBIND` names or that is on `PATH`, and otherwise builds it from source.
#![forbid(unsafe_code)]

mod answers;
mod builder;
pub mod callbacks;
mod cargo;
mod choices;
mod generate;
mod kinds;
mod options;
mod shim;
mod sources;
mod tool;
mod versions;
mod warnings;

pub use builder::{builder, Builder};
pub use cargo::CargoCallbacks;
pub use choices::*;
pub use generate::{BindgenError, Bindings};
pub use kinds::CodegenConfig;
pub use tool::{clang_version, ClangVersion};
pub use versions::Versions;

/// What the names of anonymous members start with, unless [`Builder::anon_fields_prefix`] is used.
pub const DEFAULT_ANON_FIELDS_PREFIX: &str = "__bindgen_anon_";
