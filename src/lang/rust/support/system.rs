#[cfg(not(windows))]
mod os {
    use super::Address;
    use std::ffi::{c_char, c_int, c_void, CStr, CString};
    use std::{os::unix::ffi::OsStrExt, path::Path};

    const NOW_AND_LOCAL: c_int = if cfg!(target_vendor = "apple") { 6 } else { 2 };

    unsafe extern "C" {
        fn dlopen(file: *const c_char, mode: c_int) -> *mut c_void;
        fn dlsym(library: *mut c_void, name: *const c_char) -> *mut c_void;
        fn dlerror() -> *const c_char;
        #[cfg_attr(
            any(target_vendor = "apple", target_os = "freebsd"),
            link_name = "__error"
        )]
        #[cfg_attr(
            any(target_os = "android", target_os = "netbsd", target_os = "openbsd"),
            link_name = "__errno"
        )]
        #[cfg_attr(
            any(target_os = "solaris", target_os = "illumos"),
            link_name = "___errno"
        )]
        fn __errno_location() -> *mut c_int;
    }

    /// Puts errno back as it was.
    pub struct SavedErrors(c_int);

    impl SavedErrors {
        pub fn new() -> Self {
            Self(unsafe { *__errno_location() })
        }
    }

    impl Drop for SavedErrors {
        fn drop(&mut self) {
            unsafe { *__errno_location() = self.0 }
        }
    }

    pub fn open(file: &Path, _is_driver: bool) -> Result<usize, String> {
        // dlopen takes an empty name for the running program.
        let file = CString::new(file.as_os_str().as_bytes()).ok();
        let file = (file.filter(|file| !file.is_empty())).ok_or("it is not a file's name")?;
        match unsafe { dlopen(file.as_ptr(), NOW_AND_LOCAL) } as usize {
            0 => Err(unsafe { CStr::from_ptr(dlerror()) }
                .to_string_lossy()
                .into()),
            handle => Ok(handle),
        }
    }

    pub fn program() -> usize {
        unsafe { dlopen(std::ptr::null(), NOW_AND_LOCAL) as usize }
    }

    pub fn symbol(library: usize, name: &CStr, version: Option<&CStr>) -> Address {
        type Lookup = unsafe extern "C" fn(usize, *const c_char, *const c_char) -> Address;
        // musl has no dlvsym, because its dynamic linker ignores versions.
        let dlvsym = || unsafe {
            let address = dlsym(std::ptr::null_mut(), b"dlvsym\0".as_ptr().cast());
            std::mem::transmute::<*mut c_void, Option<Lookup>>(address)
        };
        match version.and_then(|version| Some((dlvsym()?, version))) {
            Some((dlvsym, version)) => unsafe { dlvsym(library, name.as_ptr(), version.as_ptr()) },
            None => std::ptr::NonNull::new(unsafe { dlsym(library as _, name.as_ptr()) }),
        }
    }
}

#[cfg(windows)]
mod os {
    use super::Address;
    use std::ffi::{c_char, c_int, c_void, CStr};
    use std::{io, os::windows::ffi::OsStrExt, path::Path};

    const SEARCH_DLL_LOAD_DIR: u32 = 0x100;
    const SEARCH_SYSTEM32: u32 = 0x800;
    const SEARCH_DEFAULT_DIRS: u32 = 0x1000;

    #[link(name = "kernel32")]
    unsafe extern "system" {
        fn LoadLibraryExW(file: *const u16, reserved: usize, flags: u32) -> usize;
        fn GetModuleFileNameW(library: usize, path: *mut u16, size: u32) -> u32;
        fn GetModuleHandleW(file: *const u16) -> usize;
        fn GetProcAddress(library: usize, name: *const c_char) -> *mut c_void;
        fn GetLastError() -> u32;
        fn SetLastError(code: u32);
    }

    unsafe extern "C" {
        fn _errno() -> *mut c_int;
    }

    /// Puts the last error and errno back as they were.
    pub struct SavedErrors(u32, c_int);

    impl SavedErrors {
        pub fn new() -> Self {
            unsafe { Self(GetLastError(), *_errno()) }
        }
    }

    impl Drop for SavedErrors {
        fn drop(&mut self) {
            unsafe {
                *_errno() = self.1;
                SetLastError(self.0);
            }
        }
    }

    pub fn open(file: &Path, is_driver: bool) -> Result<usize, String> {
        let (file, flags) = if file.components().count() > 1 {
            let whole = std::path::absolute(file).map_err(|error| error.to_string())?;
            (whole, SEARCH_DEFAULT_DIRS | SEARCH_DLL_LOAD_DIR)
        } else if is_driver {
            (file.into(), SEARCH_SYSTEM32)
        } else {
            (file.into(), SEARCH_DEFAULT_DIRS)
        };
        let wide: Vec<u16> = file.as_os_str().encode_wide().chain([0]).collect();
        match unsafe { LoadLibraryExW(wide.as_ptr(), 0, flags) } {
            0 => Err(io::Error::last_os_error().to_string()),
            handle => Ok(handle),
        }
    }

    pub fn file_of(library: usize) -> Option<std::path::PathBuf> {
        use std::os::windows::ffi::OsStringExt;
        let mut path = vec![0; 1 << 15];
        let length = unsafe { GetModuleFileNameW(library, path.as_mut_ptr(), 1 << 15) } as usize;
        (length > 0).then(|| std::ffi::OsString::from_wide(&path[..length]).into())
    }

    pub fn program() -> usize {
        unsafe { GetModuleHandleW(std::ptr::null()) }
    }

    pub fn symbol(library: usize, name: &CStr, _version: Option<&CStr>) -> Address {
        std::ptr::NonNull::new(unsafe { GetProcAddress(library, name.as_ptr()) })
    }
}
