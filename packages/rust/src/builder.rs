//! The builder: what to read, and the methods that are more than one option each.

use crate::callbacks::ParseCallbacks;
use crate::{Abi, CodegenConfig, Formatter};
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::rc::Rc;

/// Says what to bind and how. Finish with [`generate`](Self::generate).
#[derive(Debug, Clone)]
#[must_use]
pub struct Builder {
    /// Each option's name without dashes, and its value unless it is a switch.
    options: Vec<(&'static str, Option<OsString>)>,
    words: Vec<OsString>,
    pub(crate) headers: Vec<String>,
    pub(crate) header_texts: Vec<(String, String)>,
    pub(crate) clang_args: Vec<String>,
    pub(crate) callbacks: Vec<Rc<dyn ParseCallbacks>>,
    pub(crate) rustfmt: Option<PathBuf>,
    pub(crate) compiles_shim: bool,
}

/// Starts with [`bindgen_compatible`](Builder::bindgen_compatible) on.
impl Default for Builder {
    fn default() -> Self {
        Self {
            options: vec![("bindgen-compatible", None)],
            words: Vec::new(),
            headers: Vec::new(),
            header_texts: Vec::new(),
            clang_args: Vec::new(),
            callbacks: Vec::new(),
            rustfmt: None,
            compiles_shim: true,
        }
    }
}

/// The same as [`Builder::default`].
pub fn builder() -> Builder {
    Builder::default()
}

impl Builder {
    pub(crate) fn switch(mut self, name: &'static str, is_on: bool) -> Self {
        self.options.retain(|option| option.0 != name);
        if is_on {
            self.options.push((name, None));
        }
        self
    }

    pub(crate) fn add(mut self, name: &'static str, value: &OsStr) -> Self {
        self.options.push((name, Some(value.into())));
        self
    }

    pub(crate) fn set(self, name: &'static str, value: &OsStr) -> Self {
        self.switch(name, false).add(name, value)
    }

    pub(crate) fn count(&self, name: &str) -> usize {
        self.options.iter().filter(|it| it.0 == name).count()
    }

    pub(crate) fn value(&self, name: &str) -> Option<&str> {
        let (_, value) = self.options.iter().rfind(|it| it.0 == name)?;
        value.as_ref()?.to_str()
    }

    /// A regex cannot start with `*`. bindgen lets such a pattern match nothing, as an empty one does.
    fn is_wildcard(&self, name: &str, value: &OsStr) -> bool {
        let marks = ["list-", "-type", "-enum", "-alias", "-union", "no-"];
        value.to_string_lossy().starts_with('*')
            && marks.iter().any(|mark| name.contains(mark))
            && self.count("bindgen-compatible") > 0
    }

    /// The `--name=value` form lets a value start with a dash.
    pub(crate) fn option_words(&self) -> Vec<OsString> {
        let mut words = Vec::new();
        for (name, value) in &self.options {
            let mut word = OsString::from(format!("--{name}"));
            if let Some(value) = value {
                word.push("=");
                if !self.is_wildcard(name, value) {
                    word.push(value);
                }
            }
            words.push(word);
        }
        words.extend_from_slice(&self.words);
        words
    }

    /// The arguments that make the `sdkbind` program do the same, apart from callbacks.
    pub fn command_line_flags(&self) -> Vec<String> {
        let mut flags = self.headers.clone();
        for word in self.option_words() {
            flags.push(word.to_string_lossy().into_owned());
        }
        flags.push("--".into());
        flags.extend_from_slice(&self.clang_args);
        flags
    }
}

/// What sdkbind adds to bindgen's API.
impl Builder {
    /// Binds an installed SDK: a built-in profile such as `cuda` or `hip`, or the path of your own.
    ///
    /// [`generate`](Self::generate) then also tells Cargo what to link, and when to run again.
    pub fn sdk(name: impl AsRef<OsStr>) -> Self {
        let everything = Self::default().bindgen_compatible(false);
        everything.set("sdk", name.as_ref())
    }

    /// Whether to bind only the items that bindgen does, in its shapes. It starts on for
    /// [`Builder::default`], and off for [`Builder::sdk`].
    pub fn bindgen_compatible(self, is_on: bool) -> Self {
        self.switch("bindgen-compatible", is_on)
    }

    /// Chooses which of the SDK's libraries to bind and link, such as `["runtime", "driver"]`.
    pub fn libs(mut self, names: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        for name in names {
            self = self.add("libs", name.as_ref().as_ref());
        }
        self
    }

    /// Takes the SDK from this folder, instead of searching.
    pub fn root(self, folder: impl AsRef<Path>) -> Self {
        self.set("root", folder.as_ref().as_os_str())
    }

    /// Accepts only these versions of the SDK, such as `">=12.2,<14"`.
    pub fn sdk_version(self, range: &str) -> Self {
        self.set("sdk-version", range.as_ref())
    }

    /// Links the SDK's static libraries.
    pub fn link_statically(self, is_on: bool) -> Self {
        self.switch("static", is_on)
    }

    /// Loads the libraries when they are first used, instead of linking to them.
    pub fn dynamic(self, is_on: bool) -> Self {
        self.switch("dynamic", is_on)
    }

    /// Gives functions Rust's own shape, and keeps C's under `raw`. [`role`](Self::role) says what
    /// a parameter is for. It needs `bindgen_compatible(false)`, which [`sdk`](Self::sdk) has.
    pub fn idiomatic(self, is_on: bool) -> Self {
        self.switch("idiomatic", is_on)
    }

    /// Names the library to link, or for [`dynamic`](Self::dynamic) to load, where no profile does.
    pub fn library(self, name_or_path: impl AsRef<OsStr>) -> Self {
        self.add("library", name_or_path.as_ref())
    }

    /// Takes include folders, defines and libraries from a package of pkg-config.
    pub fn pkg_config(self, name: impl AsRef<str>) -> Self {
        self.add("pkg-config", name.as_ref().as_ref())
    }

    /// Binds C++ through this generated file, such as `db_shim.cpp`, which goes in `OUT_DIR`.
    /// The headers are read as C++, and [`bindgen_compatible`](Self::bindgen_compatible) is off.
    ///
    /// In a build script, [`generate`](Self::generate) then compiles and links it. `CXX`,
    /// `CXXFLAGS`, `AR` and `CXXSTDLIB` count as they do for the `cc` crate, but the compiler must
    /// take gcc's options.
    pub fn shim(mut self, file: impl AsRef<Path>) -> Self {
        self.clang_args.insert(0, "-xc++".into());
        let folder = PathBuf::from(std::env::var_os("OUT_DIR").unwrap_or_default());
        self.bindgen_compatible(false)
            .set("shim", folder.join(file).as_os_str())
    }

    /// With `false`, the [`shim`](Self::shim) is only written, for you to compile.
    pub fn compile_shim(mut self, is_on: bool) -> Self {
        self.compiles_shim = is_on;
        self
    }

    /// Starts from a saved model instead of headers. Several are merged under features.
    pub fn model(self, path: impl AsRef<Path>) -> Self {
        self.add("from", path.as_ref().as_os_str())
    }

    /// Passes any other argument to the program, such as `--default-macro-constant-type=c`.
    pub fn option(mut self, word: impl Into<OsString>) -> Self {
        self.words.push(word.into());
        self
    }
}

impl Builder {
    /// Adds a header to read.
    pub fn header<T: Into<String>>(mut self, header: T) -> Self {
        self.headers.push(header.into());
        self
    }

    /// Adds several headers to read.
    pub fn headers<I: IntoIterator>(mut self, headers: I) -> Self
    where
        I::Item: Into<String>,
    {
        self.headers.extend(headers.into_iter().map(Into::into));
        self
    }

    /// Adds a header that is only this text.
    pub fn header_contents(mut self, name: &str, contents: &str) -> Self {
        self.header_texts.push((name.into(), contents.into()));
        self
    }

    /// Passes an argument to clang.
    pub fn clang_arg<T: Into<String>>(mut self, argument: T) -> Self {
        self.clang_args.push(argument.into());
        self
    }

    /// Passes several arguments to clang.
    pub fn clang_args<I: IntoIterator>(mut self, arguments: I) -> Self
    where
        I::Item: AsRef<str>,
    {
        for argument in arguments {
            self.clang_args.push(argument.as_ref().into());
        }
        self
    }

    /// Adds callbacks. Where several have an opinion, the last that was added decides.
    pub fn parse_callbacks(mut self, callbacks: Box<dyn ParseCallbacks>) -> Self {
        self.callbacks.push(callbacks.into());
        self
    }

    /// Writes a rule for Make to `path`, which says what `target` depends on.
    pub fn depfile<T: Into<String>, P: Into<PathBuf>>(self, target: T, path: P) -> Self {
        self.set("depfile-target", target.into().as_ref())
            .set("depfile", path.into().as_os_str())
    }

    /// Implements `Default` for records. It is off unless an SDK's profile turns it on.
    pub fn derive_default(self, is_on: bool) -> Self {
        self.switch("with-derive-default", is_on)
            .switch("no-derive-default", !is_on)
    }

    /// Derives `PartialEq`. Turning it off turns `Eq` off too.
    pub fn derive_partialeq(self, is_on: bool) -> Self {
        let has_eq = is_on && self.count("with-derive-eq") > 0;
        self.switch("with-derive-partialeq", is_on)
            .switch("with-derive-eq", has_eq)
    }

    /// Derives `Eq`, and `PartialEq`, which stays on if this is turned off again.
    pub fn derive_eq(self, is_on: bool) -> Self {
        let has_partial_eq = is_on || self.count("with-derive-partialeq") > 0;
        self.switch("with-derive-partialeq", has_partial_eq)
            .switch("with-derive-eq", is_on)
    }

    /// Derives `PartialOrd`. Turning it off turns `Ord` off too.
    pub fn derive_partialord(self, is_on: bool) -> Self {
        let has_ord = is_on && self.count("with-derive-ord") > 0;
        self.switch("with-derive-partialord", is_on)
            .switch("with-derive-ord", has_ord)
    }

    /// Derives `Ord`, and the comparisons that it needs. Turning it off turns `PartialOrd` off too.
    pub fn derive_ord(self, is_on: bool) -> Self {
        self.switch("with-derive-partialord", is_on)
            .switch("with-derive-ord", is_on)
    }

    /// Binds only these kinds of item.
    pub fn with_codegen_config(self, kinds: CodegenConfig) -> Self {
        self.switch("ignore-functions", false)
            .switch("ignore-methods", false)
            .set("generate", kinds.to_string().as_ref())
    }

    /// Gives another ABI to the functions, typedefs and fields that match.
    pub fn override_abi<T: Into<String>>(self, abi: Abi, regex: T) -> Self {
        self.add("override-abi", format!("{}={abi}", regex.into()).as_ref())
    }

    /// Adds an attribute to one field of one type.
    pub fn field_attribute<T, F, A>(self, type_name: T, field: F, attribute: A) -> Self
    where
        T: Into<String>,
        F: Into<String>,
        A: Into<String>,
    {
        let (type_name, field) = (type_name.into(), field.into());
        let rule = format!("{type_name}::{field}={}", attribute.into());
        self.add("field-attr", rule.as_ref())
    }

    /// Says where the C wrappers of static functions go. The extension becomes `.c`.
    pub fn wrap_static_fns_path<T: AsRef<Path>>(self, path: T) -> Self {
        self.set("wrap-static-fns-path", path.as_ref().as_os_str())
    }

    /// Runs rustfmt with this configuration.
    pub fn rustfmt_configuration_file(self, path: Option<PathBuf>) -> Self {
        let name = "rustfmt-configuration-file";
        let builder = self.formatter(Formatter::Rustfmt).switch(name, false);
        match path {
            Some(path) => builder.add(name, path.as_os_str()),
            None => builder,
        }
    }

    /// Chooses between [`Formatter::Rustfmt`] and [`Formatter::None`].
    pub fn rustfmt_bindings(self, is_on: bool) -> Self {
        self.formatter([Formatter::None, Formatter::Rustfmt][usize::from(is_on)])
    }

    /// Says which program [`Formatter::Rustfmt`] runs.
    pub fn with_rustfmt<P: Into<PathBuf>>(mut self, path: P) -> Self {
        self.rustfmt = Some(path.into());
        self
    }

    /// Puts a line of Rust in the module of a namespace, such as `root::geo`.
    pub fn module_raw_line<M: Into<String>, L: Into<String>>(self, module: M, line: L) -> Self {
        self.option("--module-raw-line")
            .option(module.into())
            .option(line.into())
    }

    /// `--clang-macro-fallback-build-dir`, which is not needed.
    pub fn clang_macro_fallback_build_dir<P: AsRef<Path>>(self, path: P) -> Self {
        self.set("clang-macro-fallback-build-dir", path.as_ref().as_os_str())
    }
}
