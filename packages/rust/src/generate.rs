//! Runs the program for a builder, and answers it until it has written the bindings.

use crate::callbacks::ParseCallbacks;
use crate::tool::Tool;
use crate::{answers, cargo, shim, sources, warnings};
use crate::{Builder, CargoCallbacks, RustEdition, RustTarget};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{self, Child, Command, Stdio};
use std::{env, fmt, fs, thread};

/// Rust source that [`Builder::generate`] made.
#[derive(Debug)]
pub struct Bindings(String);

impl Bindings {
    pub fn write_to_file<P: AsRef<Path>>(&self, path: P) -> io::Result<()> {
        fs::write(path, &self.0)
    }

    pub fn write(&self, mut writer: impl Write) -> io::Result<()> {
        writer.write_all(self.0.as_bytes())
    }
}

impl fmt::Display for Bindings {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.0)
    }
}

/// Why there are no bindings. A `String` is the whole message.
#[derive(Clone, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum BindgenError {
    /// The program could not find or read the headers or the SDK.
    ClangDiagnostic(String),
    /// The program refused an option.
    Usage(String),
    /// The program could not be found, built or run, or a shim could not be compiled.
    Tool(String),
    /// This and those below come only from a builder that is `bindgen_compatible`.
    FolderAsHeader(PathBuf),
    InsufficientPermissions(PathBuf),
    NotExist(PathBuf),
    NoHeadersProvided,
    UnsupportedEdition(RustEdition, RustTarget),
}

impl fmt::Display for BindgenError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::ClangDiagnostic(message) | Self::Usage(message) | Self::Tool(message) => {
                out.write_str(message)
            }
            Self::FolderAsHeader(path) => write!(out, "'{}' is a folder", path.display()),
            Self::InsufficientPermissions(path) => {
                write!(out, "there is no permission to read '{}'", path.display())
            }
            Self::NotExist(path) => write!(out, "there is no header '{}'", path.display()),
            Self::NoHeadersProvided => out.write_str("the builder was given no header"),
            Self::UnsupportedEdition(edition, target) => {
                write!(out, "Rust {target} does not have the edition {edition}")
            }
        }
    }
}

// This is what `expect` prints, where escaped line breaks would be hard to read.
impl fmt::Debug for BindgenError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "\n{self}")
    }
}

impl std::error::Error for BindgenError {}

/// A new folder for one run's files, which goes away unless it is kept.
struct Scratch {
    path: PathBuf,
    is_kept: bool,
}

impl Scratch {
    fn new() -> io::Result<Self> {
        let parent = env::var_os("OUT_DIR").map_or_else(env::temp_dir, PathBuf::from);
        let mut attempt = 0;
        loop {
            let path = parent.join(format!("sdkbind-{}-{attempt}", process::id()));
            match fs::create_dir(&path) {
                Err(error) if error.kind() == io::ErrorKind::AlreadyExists => attempt += 1,
                result => {
                    let is_kept = false;
                    return result.map(|()| Self { path, is_kept });
                }
            }
        }
    }

    fn is_mentioned_in(&self, text: &str) -> bool {
        text.contains(&*self.path.to_string_lossy())
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        if !self.is_kept {
            fs::remove_dir_all(&self.path).ok();
        }
    }
}

fn is_cargo_callbacks(callbacks: &dyn ParseCallbacks) -> bool {
    callbacks.implementor() == CargoCallbacks.implementor()
}

impl Builder {
    /// Reads the headers and returns their bindings. Warnings go to Cargo.
    pub fn generate(self) -> Result<Bindings, BindgenError> {
        let tool = Tool::find().map_err(BindgenError::Tool)?;
        let builder = self.with_defaults();
        for callbacks in &builder.callbacks {
            for header in &builder.headers {
                callbacks.header_file(header);
            }
            if is_cargo_callbacks(callbacks.as_ref()) {
                tool.watch();
            }
        }
        let outcome = builder.run(&tool).map_err(|error| {
            BindgenError::Tool(format!("cannot run {}: {error}", tool.path.display()))
        })?;
        outcome.map_err(|error| builder.bindgens_error(&error).unwrap_or(error))
    }

    /// The variant that bindgen has for the cause of a failure, if it has one.
    fn bindgens_error(&self, error: &BindgenError) -> Option<BindgenError> {
        if self.count("bindgen-compatible") == 0 || self.count("from") > 0 {
            return None;
        }
        let edition: Option<RustEdition> =
            self.value("rust-edition").and_then(|it| it.parse().ok());
        let target: RustTarget = self.value("rust-target")?.parse().ok()?;
        if let Some(edition) = edition.filter(|it| target < it.first_target()) {
            return Some(BindgenError::UnsupportedEdition(edition, target));
        }
        if self.headers.is_empty() && self.header_texts.is_empty() && self.count("sdk") == 0 {
            return Some(BindgenError::NoHeadersProvided);
        }
        let path = PathBuf::from(self.headers.last()?);
        // A header that is not here may have been found on the include path.
        let said = format!("{}': No such file", path.display());
        let is_unread = error.to_string().contains(&said);
        match fs::File::open(&path).map_err(|error| error.kind()) {
            _ if path.is_dir() => Some(BindgenError::FolderAsHeader(path)),
            Err(io::ErrorKind::NotFound) if is_unread => Some(BindgenError::NotExist(path)),
            Err(io::ErrorKind::PermissionDenied) => {
                Some(BindgenError::InsufficientPermissions(path))
            }
            _ => None,
        }
    }

    /// Writes the headers, as `clang -E` gives them, to `__bindgen.i`, or `__bindgen.ii` for C++.
    pub fn dump_preprocessed_input(&self) -> io::Result<()> {
        let extensions = [".hpp", ".hxx", ".hh", ".h++"];
        let mut names = self
            .headers
            .iter()
            .chain(self.header_texts.iter().map(|it| &it.0));
        let is_cpp = self
            .clang_args
            .iter()
            .any(|it| it == "c++" || it == "-xc++")
            || names.any(|name| extensions.iter().any(|it| name.ends_with(it)));
        let (source, output) = match is_cpp {
            true => ("__bindgen.cpp", "__bindgen.ii"),
            false => ("__bindgen.c", "__bindgen.i"),
        };
        let texts = Vec::from_iter(self.header_texts.iter().map(|it| it.1.as_str()));
        fs::write(source, texts.join("\n"))?;
        let mut clang = Command::new(env::var_os("CLANG_PATH").unwrap_or_else(|| "clang".into()));
        for header in &self.headers {
            clang.args(["-include", header]);
        }
        clang.args(&self.clang_args);
        match clang.args(["-E", "-C", source, "-o", output]).status()? {
            status if status.success() => Ok(()),
            status => Err(io::Error::new(
                io::ErrorKind::Other,
                format!("clang: {status}"),
            )),
        }
    }

    fn with_defaults(mut self) -> Self {
        if self.count("sdk") > 0 && cargo::is_build_script() {
            self = self.parse_callbacks(Box::new(CargoCallbacks::new()));
        }
        // Where libraries are loaded, the directives link nothing, but give the version's cfgs.
        let links_own = self.count("library") + self.count("pkg-config") > 0
            && self.count("dynamic") + self.count("from") == 0;
        if self.count("sdk") + self.count("shim") > 0 || links_own {
            self = self.set("link", "cargo".as_ref());
        }
        if self.count("rust-target") == 0 {
            self = self.rust_target(RustTarget::default());
        }
        // Only the callbacks that watch files can be told from the rest before they are called.
        let mut questions = "";
        for callbacks in &self.callbacks {
            if !is_cargo_callbacks(callbacks.as_ref()) {
                questions = "all";
            } else if questions.is_empty() {
                questions = "include_file,read_env_var";
            }
        }
        if !questions.is_empty() {
            self = self.set("callbacks", questions.as_ref());
        }
        for file in sources::including_files() {
            self = self.add("yield-to", file.as_os_str());
        }
        let is_merge = self.count("from") > 1;
        self.switch("flat", !is_merge)
    }

    /// In bindgen's order, where the headers that are only text come before the last file.
    fn add_headers(&self, command: &mut Command, scratch: &Scratch) -> io::Result<()> {
        let mut headers = Vec::new();
        for header in &self.headers {
            // A name that starts with a dash would be taken for an option.
            let folder = if header.starts_with('-') { "." } else { "" };
            headers.push(Path::new(folder).join(header));
        }
        let last = headers.pop();
        for (index, (name, text)) in self.header_texts.iter().enumerate() {
            let name = Path::new(name).file_name().unwrap_or("text.h".as_ref());
            let mut path = scratch.path.join(name);
            if path.exists() {
                path = path.with_file_name(format!("{index}-{}", name.to_string_lossy()));
            }
            fs::write(&path, text)?;
            headers.push(path);
        }
        command.args(headers).args(last).arg("--");
        // What such a header includes in quotes is beside the place that its name gives it.
        for (name, _) in &self.header_texts {
            let folder = Path::new(".").join(name).with_file_name("");
            command.arg("-iquote").arg(&scratch.path);
            command.arg("-iquote").arg(folder);
        }
        Ok(())
    }

    fn run(&self, tool: &Tool) -> io::Result<Result<Bindings, BindgenError>> {
        let mut scratch = Scratch::new()?;
        let output = scratch.path.join("bindings.rs");
        let mut command = Command::new(&tool.path);
        command.args(["generate", "-o"]).arg(&output);
        let has_wrappers = self.count("wrap-static-fns") > 0;
        // Wrappers, a shim and a depfile name the headers.
        let names_headers = has_wrappers || self.count("depfile") + self.count("shim") > 0;
        scratch.is_kept = !self.header_texts.is_empty() && names_headers;
        if has_wrappers && self.count("wrap-static-fns-path") == 0 {
            let folder = env::temp_dir().join("bindgen"); // where bindgen's users look
            fs::create_dir_all(&folder)?;
            let path = folder.join("extern");
            command.arg("--wrap-static-fns-path").arg(path);
        }
        command.args(self.option_words());
        self.add_headers(&mut command, &scratch)?;
        command.args(&self.clang_args);
        if let Some(rustfmt) = &self.rustfmt {
            command.env("RUSTFMT", rustfmt);
        }
        let piped = command.stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut child = piped.stderr(Stdio::piped()).spawn()?;

        let mut stderr = child.stderr.take().expect("it is piped");
        let listener = thread::spawn(move || {
            let mut bytes = Vec::new();
            stderr.read_to_end(&mut bytes).map(|_| bytes)
        });
        let conversation = self.converse(&mut child, &scratch);
        let status = child.wait()?;
        let messages = listener.join().expect("reading does not panic")?;
        let messages = String::from_utf8_lossy(&messages).trim_end().to_owned();
        Ok(match status.code() {
            Some(0) => {
                let bindings = Bindings(fs::read_to_string(output)?);
                warnings::show(&messages);
                self.direct_cargo(&conversation?).map(|()| bindings)
            }
            Some(1) => Err(BindgenError::ClangDiagnostic(messages)),
            Some(2) => Err(BindgenError::Usage(messages)),
            _ => Err(BindgenError::Tool(format!("sdkbind: {status}\n{messages}"))),
        })
    }

    fn direct_cargo(&self, directives: &[String]) -> Result<(), BindgenError> {
        if self.compiles_shim && cargo::is_build_script() {
            return shim::build(directives).map_err(BindgenError::Tool);
        }
        shim::pass_on_the_rest(directives);
        Ok(())
    }

    /// Answers questions until the program has no more, and returns its directives for Cargo.
    fn converse(&self, child: &mut Child, scratch: &Scratch) -> io::Result<Vec<String>> {
        let mut directives = Vec::new();
        let mut stdin = child.stdin.take().expect("it is piped");
        let stdout = child.stdout.take().expect("it is piped");
        for line in BufReader::new(stdout).split(b'\n') {
            let line = line?;
            let line = String::from_utf8_lossy(&line);
            let line = line.trim_end_matches('\r');
            if let Some(question) = line.strip_prefix('?') {
                let question = answers::decode(question);
                let answer = match &question[..] {
                    [name, path] if name == "include_file" && self.is_given(path, scratch) => {
                        "\n".into()
                    }
                    _ => answers::answer(&self.callbacks, &question),
                };
                stdin.write_all(answer.as_bytes())?;
            } else if line.starts_with("cargo:shim")
                || !(line.starts_with("cargo:warning") || scratch.is_mentioned_in(line))
            {
                directives.push(line.into());
            }
        }
        Ok(directives)
    }

    /// Whether the file is one of the builder's own headers, and so not an include.
    fn is_given(&self, path: &str, scratch: &Scratch) -> bool {
        let bare = |path| Path::new(".").join::<&str>(path);
        scratch.is_mentioned_in(path) || self.headers.iter().any(|it| bare(it) == bare(path))
    }
}
