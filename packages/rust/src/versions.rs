//! Chooses among the versions in merged bindings.

use crate::tool::Tool;
use crate::{cargo, BindgenError};
use std::{env, process::Command};

/// Enables the Cargo feature of merged bindings that matches the installed SDK.
///
/// ```no_run
/// sdkbind::Versions::new("cuda", ["cuda-11080", "cuda-12090", "cuda-13020"])
///     .libs(["runtime"])
///     .fallback("cuda-13020")
///     .pick()?;
/// # Ok::<(), sdkbind::BindgenError>(())
/// ```
#[derive(Debug, Clone)]
#[must_use]
pub struct Versions {
    sdk: String,
    features: Vec<String>,
    libs: Vec<String>,
    fallback: Option<String>,
    links: bool,
}

/// What `sdkbind link` found.
enum Search {
    Installed { version_number: String },
    Missing { message: String },
}

impl Versions {
    /// `sdk` is a profile's name or path, and `features` are those that the merge printed.
    pub fn new(sdk: &str, features: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self {
            sdk: sdk.into(),
            features: features.into_iter().map(Into::into).collect(),
            libs: Vec::new(),
            fallback: None,
            links: true,
        }
    }

    /// The libraries that the bindings are for. By default, the profile's.
    pub fn libs(mut self, libs: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.libs.extend(libs.into_iter().map(Into::into));
        self
    }

    /// The feature to enable where there is no SDK, as on docs.rs. Without one, that is an error.
    pub fn fallback(mut self, feature: &str) -> Self {
        self.fallback = Some(feature.into());
        self
    }

    /// Whether the bindings load their libraries at run time. Otherwise they are linked.
    pub fn dynamic(mut self, is_dynamic: bool) -> Self {
        self.links = !is_dynamic;
        self
    }

    /// Enables one feature, tells Cargo how to link the SDK, and returns the feature.
    ///
    /// A feature that the user enabled stands. Otherwise the installed version must be one of the
    /// features exactly, because layouts change even between minor versions.
    pub fn pick(self) -> Result<String, BindgenError> {
        if let Some(stranger) = self.fallback.iter().find(|it| !self.features.contains(it)) {
            let message = format!("the fallback {stranger} is not one of {}", self.listed());
            return Err(BindgenError::Usage(message));
        }
        let enabled = self.features.iter().find(|it| is_enabled(it));
        cargo::directive("rerun-if-env-changed", "DOCS_RS");
        // These need no SDK, so they should not need the program either.
        let search = if env::var_os("DOCS_RS").is_some() || (enabled.is_some() && !self.links) {
            let message = "docs.rs has no SDK, and there is no fallback".into();
            Search::Missing { message }
        } else {
            self.search()?
        };
        if let Some(feature) = enabled {
            warn_of_mismatch(feature, &search);
            return Ok(feature.clone());
        }
        let feature = self.choose(search)?;
        cargo::directive("rustc-cfg", &format!("feature=\"{feature}\""));
        Ok(feature)
    }

    fn listed(&self) -> String {
        self.features.join(", ")
    }

    fn choose(&self, search: Search) -> Result<String, BindgenError> {
        match search {
            Search::Installed { version_number } => {
                let found = self.features.iter().find(|it| is_for(it, &version_number));
                found.cloned().ok_or_else(|| {
                    BindgenError::ClangDiagnostic(format!(
                        "there are no bindings for the installed version of {}, {version_number}\n  \
                         hint: if it is compatible with one of {}, enable that feature",
                        self.sdk,
                        self.listed()
                    ))
                })
            }
            Search::Missing { message } => {
                let fallback = self.fallback.clone();
                let feature = fallback.ok_or(BindgenError::ClangDiagnostic(message))?;
                cargo::warn(&format!("{} is not installed; using {feature}", self.sdk));
                Ok(feature)
            }
        }
    }

    /// Passes on what Cargo must watch, and how to link.
    fn search(&self) -> Result<Search, BindgenError> {
        let tool = Tool::find().map_err(BindgenError::Tool)?;
        let mut command = Command::new(&tool.path);
        command.args(["link", "--format=cargo", &format!("--sdk={}", self.sdk)]);
        command.args(self.libs.iter().map(|it| format!("--libs={it}")));
        command.args((!self.links).then_some("--dynamic"));
        let said = command.output().map_err(|error| {
            BindgenError::Tool(format!("cannot run {}: {error}", tool.path.display()))
        })?;
        let message = String::from_utf8_lossy(&said.stderr).trim_end().to_owned();
        // A root that was named and is wrong fails in other words, and is never passed over.
        if message.contains("; these were tried:") {
            watch_variables_in(&message);
            return Ok(Search::Missing { message });
        }
        if !said.status.success() {
            return Err(BindgenError::ClangDiagnostic(message));
        }
        let directives = String::from_utf8_lossy(&said.stdout);
        directives.lines().for_each(cargo::pass_on);
        let mut numbers = directives.lines();
        let number = numbers.find_map(|it| it.strip_prefix("cargo:version_number="));
        let version_number = number.unwrap_or("which is unknown").into();
        Ok(Search::Installed { version_number })
    }
}

fn is_enabled(feature: &str) -> bool {
    let name = feature.to_uppercase().replace('-', "_");
    env::var_os(format!("CARGO_FEATURE_{name}")).is_some()
}

fn is_for(feature: &str, version_number: &str) -> bool {
    feature.rsplit('-').next() == Some(version_number)
}

fn warn_of_mismatch(feature: &str, search: &Search) {
    match search {
        Search::Installed { version_number } if !is_for(feature, version_number) => cargo::warn(
            &format!("{feature} is enabled, but the version to link is {version_number}"),
        ),
        _ => {}
    }
}

/// The places that were tried are listed as `  CUDA_PATH: not set`. Setting one must be noticed.
fn watch_variables_in(message: &str) {
    for (place, _) in message.lines().filter_map(|it| it.trim().split_once(':')) {
        let is_variable = place.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
        if is_variable && place.starts_with(|c: char| c.is_ascii_uppercase()) {
            cargo::directive("rerun-if-env-changed", place);
        }
    }
    cargo::directive("rerun-if-env-changed", "PATH");
}
