//! Finds the files of the package being built that may include the bindings.

use std::path::{Path, PathBuf};
use std::{env, fs};

/// Those that use `include!`, beside the manifest or anywhere under `src`.
pub(crate) fn including_files() -> Vec<PathBuf> {
    let mut files = Vec::new();
    if let Some(package) = env::var_os("CARGO_MANIFEST_DIR").map(PathBuf::from) {
        search(&package, &package.join("src"), &mut files);
    }
    files
}

fn search(folder: &Path, sources: &Path, files: &mut Vec<PathBuf>) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let path = entry.path();
        if path.starts_with(sources) && entry.file_type().map_or(false, |it| it.is_dir()) {
            search(&path, sources, files);
        } else if path.extension() == Some("rs".as_ref())
            && fs::read_to_string(&path).map_or(false, |text| text.contains("include!"))
        {
            files.push(path);
        }
    }
}
