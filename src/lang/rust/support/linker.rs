const HAS_ELF: bool = cfg!(all(unix, not(target_vendor = "apple")));

/// Opens a library, or those that it names if it is a linker script. `depth` counts the scripts
/// that led to it.
fn open_files(file: &Path, is_driver: bool, depth: u32) -> Result<Vec<usize>, String> {
    let reason = match os::open(file, is_driver) {
        Ok(handle) => return Ok(vec![handle]),
        Err(reason) => reason,
    };
    // The reason that a bare name failed for starts with the file that was found, if one was.
    let script = if file.components().count() > 1 {
        Some(file.into())
    } else {
        let found = reason.split_once(&format!("/{}: ", file.display()));
        found.map(|(folder, _)| Path::new(folder).join(file))
    };
    let script = script.filter(|_| HAS_ELF && depth < 4);
    let handles = script.map(|script| open_script(&script, depth + 1));
    handles.filter(|handles| !handles.is_empty()).ok_or(reason)
}

/// The start of a file, which is empty if the file cannot be read.
fn read_text(path: &Path) -> String {
    use io::Read;
    let mut bytes = Vec::new();
    let _ = fs::File::open(path).and_then(|file| file.take(4096).read_to_end(&mut bytes));
    String::from_utf8_lossy(&bytes).into()
}

/// Given `GROUP ( libm.so.6 AS_NEEDED ( -lmvec ) )`, this opens libm.so.6 and libmvec.so.
fn open_script(script: &Path, depth: u32) -> Vec<usize> {
    let mut text = read_text(script);
    while let Some((before, comment)) = text.split_once("/*") {
        let after = comment.split_once("*/").unwrap_or_default().1;
        text = format!("{before} {after}");
    }
    let open = |file: &Path| open_files(file, false, depth).ok();
    text.split(|c: char| c.is_whitespace() || ",\"()".contains(c))
        .skip_while(|word| !matches!(*word, "INPUT" | "GROUP"))
        .map(|word| match word.strip_prefix("-l") {
            Some(name) => format!("lib{name}.so"),
            None => word.into(),
        })
        .filter(|name| name.contains(".so"))
        .filter_map(|name| open(&script.with_file_name(&name)).or_else(|| open(name.as_ref())))
        .flatten()
        .collect()
}

#[cfg(target_os = "linux")]
use self::interposers::file_of;
#[cfg(windows)]
use self::os::file_of;

#[cfg(not(any(target_os = "linux", windows)))]
fn file_of(_library: usize) -> Option<PathBuf> {
    None
}

#[cfg(not(target_os = "linux"))]
mod interposers {
    use super::Address;
    use std::ffi::CStr;

    pub fn choose(_library: usize, own: Address, _name: &CStr, _version: Option<&CStr>) -> Address {
        own
    }
}

/// Lets the program or a preloaded file stand in for a symbol, as the dynamic linker would.
#[cfg(target_os = "linux")]
mod interposers {
    use super::{os, read_text, Address};
    use std::ffi::{c_char, c_int, c_void, CStr, CString};
    use std::{env, iter, os::unix::ffi::OsStringExt, ptr};

    const IS_MIPS: bool = cfg!(any(target_arch = "mips", target_arch = "mips64"));
    const LAZY_AND_NO_LOAD: c_int = if IS_MIPS { 9 } else { 5 };
    const LINK_MAP: c_int = 2;

    /// The start of `struct link_map`.
    #[repr(C)]
    struct Link {
        offset: usize,
        path: *const c_char,
        dynamic_section: *const c_void,
        next: *const Link,
    }

    // The program's other modules may declare these with other types.
    #[allow(clashing_extern_declarations)]
    unsafe extern "C" {
        fn dladdr(address: *const c_void, info: *mut [*const c_char; 4]) -> c_int;
        fn dlclose(library: *mut c_void) -> c_int;
        fn dlinfo(library: *mut c_void, request: c_int, answer: *mut c_void) -> c_int;
        fn dlopen(file: *const c_char, mode: c_int) -> *mut c_void;
    }

    /// The path and the base address of the file that holds an address.
    fn place_of(address: *const c_void) -> (*const c_char, *const c_char) {
        let mut info = [<&CStr>::default().as_ptr(); 4];
        unsafe { dladdr(address, &mut info) };
        (info[0], info[1])
    }

    fn link_of(handle: usize) -> &'static Link {
        let mut link: *const Link = ptr::null();
        unsafe { dlinfo(handle as _, LINK_MAP, (&raw mut link).cast()) };
        unsafe { &*link }
    }

    pub fn file_of(library: usize) -> Option<std::path::PathBuf> {
        let path = unsafe { CStr::from_ptr(link_of(library).path) }.to_bytes();
        Some(std::ffi::OsString::from_vec(path.into()).into())
    }

    fn is_beside(address: Address, other: *const c_void) -> bool {
        address.is_some_and(|address| place_of(address.as_ptr()).1 == place_of(other).1)
    }

    /// An interposer that calls through these bindings must not be led back to itself.
    fn is_beside_us(address: Address) -> bool {
        static HERE: u8 = 0;
        is_beside(address, (&raw const HERE).cast())
    }

    /// The definition in a file that is already loaded, but not one in a file that it depends on.
    fn definition_in(file: &CStr, name: &CStr, version: Option<&CStr>) -> Address {
        let handle = ptr::NonNull::new(unsafe { dlopen(file.as_ptr(), LAZY_AND_NO_LOAD) })?;
        let handle = handle.as_ptr() as usize;
        let found = [version, None].map(|version| os::symbol(handle, name, version));
        let inside = link_of(handle).dynamic_section;
        let own = found.iter().find(|each| is_beside(**each, inside));
        unsafe { dlclose(handle as _) };
        *own?
    }

    fn file_name(path: &CStr) -> String {
        let path = path.to_string_lossy();
        path.rsplit('/').next().unwrap_or_default().into()
    }

    /// That of libfoo-2.1.so and of libfoo.so.3 is "libfoo".
    fn stem(path: &CStr) -> String {
        let name = file_name(path);
        let start = name.split('.').next().unwrap_or_default();
        start
            .trim_end_matches(|c| "0123456789-_".contains(c))
            .into()
    }

    fn preloaded(library: &CStr, name: &CStr, version: Option<&CStr>) -> Address {
        let mut list = env::var_os("LD_PRELOAD").unwrap_or_default();
        list.push(" ");
        list.push(read_text("/etc/ld.so.preload".as_ref()));
        list.into_vec()
            .split(|byte| b" :\t\n".contains(byte))
            .filter_map(|file| CString::new(file).ok())
            .filter(|file| !file.is_empty() && stem(file) != stem(library))
            .filter_map(|file| definition_in(&file, name, version))
            .find(|address| !is_beside_us(Some(*address)))
    }

    /// What a stub in the program leads to, and what a copy in the program was made from.
    fn after_program(program: &Link, name: &CStr) -> Address {
        iter::successors(Some(program), |link| unsafe { link.next.as_ref() })
            .skip(1)
            .map(|link| unsafe { CStr::from_ptr(link.path) })
            .filter(|path| path.to_bytes().contains(&b'/')) // the kernel's library has no folder
            .find_map(|path| definition_in(path, name, None))
    }

    /// `own` is the library's definition.
    pub fn choose(library: usize, own: Address, name: &CStr, version: Option<&CStr>) -> Address {
        let first = os::symbol(os::program(), name, None);
        if first.is_none() || first == own {
            return own;
        }
        let file = own.map_or(link_of(library).path, |own| place_of(own.as_ptr()).0);
        let file = unsafe { CStr::from_ptr(file) };
        let program = link_of(os::program());
        let is_programs = is_beside(first, program.dynamic_section);
        if own.is_some() && version.is_none() && file_name(file).starts_with("libc.so") {
            let leads_back = !is_programs && is_beside_us(first);
            return if leads_back { own } else { first };
        }
        let best = preloaded(file, name, version).or(own);
        let is_other_build = |source| Some(source) != best;
        if is_programs && !after_program(program, name).is_some_and(is_other_build) {
            return first;
        }
        best
    }
}
