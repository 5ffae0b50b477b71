use std::ffi::{c_char, c_void, CString};
use std::path::{Path, PathBuf};
use std::ptr::{null_mut, NonNull};
use std::sync::atomic::{AtomicPtr, Ordering};
use std::sync::Mutex;
use std::{env, fs, io, marker::PhantomData, ops::Deref};

/// Of a symbol, if it was found.
type Address = Option<NonNull<c_void>>;

pub struct Library {
    pub name: &'static str,
    /// With none, the running program stands for the library.
    pub system_names: &'static [&'static str],
    pub file_names: &'static [&'static str],
    /// The files that it opens by name while it runs.
    pub opens: &'static [&'static str],
    pub is_driver: bool,
    /// Where to look for a symbol that this one lacks.
    pub next: Option<&'static Library>,
    pub advice: &'static str,
    /// Why it must not be loaded, if the build found that the bindings do not fit it.
    pub refusal: Option<&'static str>,
    pub places: &'static Places,
    pub outcome: Mutex<Option<Outcome>>,
}

/// The library's handles and file, or why it cannot be loaded.
type Outcome = Result<(Vec<usize>, PathBuf), String>;

impl Library {
    /// Loads the files that it opens by name. The system's loader would not look for them beside
    /// `file`, but it does take a file of that name that is loaded already.
    fn preload(&self, file: &Path) {
        let mut folders = self.places.folders_to_search();
        folders.insert(0, file.with_file_name(""));
        for pattern in self.opens {
            for folder in &folders {
                let mut files = Vec::new();
                expand(folder.clone(), pattern, &mut files);
                let files = files.iter().map(|file| file.components().as_path());
                let loaded = files.filter(|file| file.is_file() && os::open(file, false).is_ok());
                if loaded.count() > 0 {
                    break;
                }
            }
        }
    }

    /// The library may need the others to load, but only a path says where they are.
    fn open(&self, file: &Path) -> Result<Vec<usize>, String> {
        let (has_others, is_path) = (!self.opens.is_empty(), file.components().count() > 1);
        if has_others && is_path && file.exists() {
            self.preload(file);
        }
        let handles = open_files(file, self.is_driver, 0)?;
        if has_others && !is_path {
            let found = file_of(handles[0]).filter(|found| found.components().count() > 1);
            found.iter().for_each(|found| self.preload(found));
        }
        Ok(handles)
    }

    fn search(&self, path: Option<&Path>) -> Outcome {
        if let Some(why) = self.refusal {
            return Err(format!("cannot use the library '{}': {why}", self.name));
        }
        if path.is_none() && self.system_names.is_empty() {
            return Ok((vec![os::program()], "the running program".into()));
        }
        let mut tried = String::new();
        let mut open = |file: PathBuf| match self.open(&file) {
            Ok(handles) => Some((handles, file)),
            Err(reason) => {
                let start = format!("{}: ", file.display());
                let reason = reason.strip_prefix(&start).unwrap_or(&reason);
                tried += &format!("  {start}{reason}\n");
                None
            }
        };
        let opened = match path {
            Some(path) => open(path.into()),
            None => (self.system_names.iter().find_map(|name| open(name.into()))).or_else(|| {
                let files = files_in(&self.places.folders_to_search(), self.file_names);
                files.into_iter().find_map(open)
            }),
        };
        let Library { name, advice, .. } = self;
        opened.ok_or_else(|| format!("cannot load the library '{name}'; tried:\n{tried}{advice}"))
    }

    /// No lock is held while a library opens, because its constructors may call back into us.
    fn load(&self, path: Option<&Path>, tries_again: bool) -> Outcome {
        let _errors = os::SavedErrors::new();
        let is_final = |outcome: &Outcome| outcome.is_ok() || !tries_again;
        if let Some(outcome) = self.outcome.lock().unwrap().clone().filter(is_final) {
            return outcome;
        }
        let found = self.search(path);
        let mut outcome = self.outcome.lock().unwrap();
        let settled = outcome.take().filter(is_final).unwrap_or(found);
        outcome.insert(settled).clone()
    }

    /// `symbol` may end in a version, as in `scale@METER_1.0`.
    fn find(&self, symbol: &str) -> Result<*mut c_void, String> {
        let _errors = os::SavedErrors::new();
        let parts = symbol.split_once('@').filter(|_| HAS_ELF);
        let name = c_text(parts.map_or(symbol, |(name, _)| name));
        let version = parts.map(|(_, version)| c_text(version));
        let choose = |handle, own| interposers::choose(handle, own, &name, version.as_deref());
        let (mut searched, mut failure, mut last) = (Vec::new(), None, None);
        for library in std::iter::successors(Some(self), |library| library.next) {
            match library.load(None, false) {
                Ok((handles, file)) => {
                    for handle in handles {
                        if let own @ Some(_) = os::symbol(handle, &name, version.as_deref()) {
                            return Ok(choose(handle, own).map_or(null_mut(), NonNull::as_ptr));
                        }
                        last = Some(handle);
                    }
                    searched.push(file.display().to_string());
                }
                Err(why) => failure = failure.or(Some(why)),
            }
        }
        match (last.and_then(|handle| choose(handle, None)), failure) {
            (Some(address), _) => Ok(address.as_ptr()),
            (None, Some(why)) => Err(format!("{why}\n'{symbol}' needs that library")),
            (None, None) => Err(format!("cannot find '{symbol}' in {}", searched.join(", "))),
        }
    }
}

fn c_text(text: &str) -> CString {
    CString::new(text).unwrap_or_default()
}

pub fn has_library(libraries: &[&Library], name: &str) -> bool {
    let library = libraries.iter().find(|library| library.name == name);
    library.is_some_and(|library| library.load(None, false).is_ok())
}

/// Each library's `symbols` are words: `name`, or `name=symbol` where the two differ.
pub fn has_function(libraries: &[&Library], symbols: &[&str], name: &str) -> bool {
    libraries.iter().zip(symbols).any(|(library, words)| {
        let mut pairs = (words.split_whitespace()).map(|w| w.split_once('=').unwrap_or((w, w)));
        pairs.any(|(known, symbol)| known == name && library.find(symbol).is_ok())
    })
}

pub fn load_library(libraries: &[&Library], name: &str, path: Option<&Path>) -> io::Result<()> {
    let library = libraries.iter().find(|library| library.name == name);
    let message = match library.map(|library| library.load(path, true)) {
        None => format!("there is no library '{name}'"),
        Some(Err(why)) => why,
        Some(Ok((_, file))) if path.is_some_and(|path| path != file) => {
            let file = file.display();
            format!("the library '{name}' is already loaded from {file}")
        }
        Some(Ok(_)) => return Ok(()),
    };
    Err(io::Error::other(message))
}

pub struct Symbol {
    address: AtomicPtr<c_void>,
    library: &'static Library,
    name: &'static str,
}

impl Symbol {
    pub const fn new(library: &'static Library, name: &'static str) -> Self {
        Self {
            address: AtomicPtr::new(null_mut()),
            library,
            name,
        }
    }

    #[inline]
    pub fn exists(&self) -> bool {
        !self.address.load(Ordering::Acquire).is_null() || self.look_up()
    }

    #[cold]
    fn look_up(&self) -> bool {
        let Ok(address) = self.library.find(self.name) else {
            return false;
        };
        let (success, failure) = (Ordering::Release, Ordering::Acquire);
        let _ = (self.address).compare_exchange(null_mut(), address, success, failure);
        true
    }

    /// # Safety
    /// `T` is the type of a pointer to the symbol, and `exists` has returned true.
    #[inline]
    pub unsafe fn get<T: Copy>(&self) -> T {
        // The address is written once, so it can now be read as plain memory.
        unsafe { *self.address.as_ptr().cast() }
    }

    /// Why the symbol is missing. Like the text of a status, it is never freed.
    #[cold]
    pub fn message(&self) -> *const c_char {
        static SAID: Mutex<Vec<CString>> = Mutex::new(Vec::new());
        let _errors = os::SavedErrors::new();
        let text = c_text(&self.library.find(self.name).err().unwrap_or_default());
        let mut said = SAID.lock().unwrap();
        let index = said
            .iter()
            .position(|each| *each == text)
            .unwrap_or_else(|| {
                said.push(text);
                said.len() - 1
            });
        said[index].as_ptr()
    }

    /// A panic could not leave an `extern "C"` function.
    #[cold]
    pub fn fail(&self) -> ! {
        eprintln!("{}", self.library.find(self.name).err().unwrap_or_default());
        std::process::abort()
    }
}

/// A variadic function, which Rust cannot define. Call it as usual; `*name` is its pointer.
pub struct Variadic<F>(pub(super) Symbol, pub(super) PhantomData<F>);

impl<F> Deref for Variadic<F> {
    type Target = F;

    #[inline]
    fn deref(&self) -> &F {
        if !self.0.exists() {
            self.0.fail()
        }
        unsafe { &*self.0.address.as_ptr().cast() }
    }
}
