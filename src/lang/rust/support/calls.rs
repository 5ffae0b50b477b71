use ::std::ffi::{c_char, c_void, CStr, CString};
use ::std::fmt;
use ::std::mem::{size_of_val, transmute_copy, ManuallyDrop};

/// A function returned a failing status, or was given a length that does not fit.
#[derive(Clone, Copy)]
pub struct StatusError<S = ()> {
    /// The function's name in C.
    pub function: &'static str,
    /// `None` if C was not called, because of a length.
    pub status: Option<S>,
    parameter: &'static str,
    describe: fn(S) -> String,
}

impl<S: Copy> fmt::Display for StatusError<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.status {
            Some(status) => write!(f, "{}: {}", self.function, (self.describe)(status)),
            None => write!(
                f,
                "{}: the length of {} does not fit",
                self.function, self.parameter
            ),
        }
    }
}

impl<S: Copy> fmt::Debug for StatusError<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl<S: Copy> ::std::error::Error for StatusError<S> {}

#[inline]
pub fn failed<T, S>(
    function: &'static str,
    status: S,
    describe: fn(S) -> String,
) -> Result<T, StatusError<S>> {
    Err(StatusError {
        function,
        status: Some(status),
        parameter: "",
        describe,
    })
}

#[inline]
pub fn misfit<T, S>(function: &'static str, parameter: &'static str) -> Result<T, StatusError<S>> {
    Err(StatusError {
        function,
        status: None,
        parameter,
        describe: |_| String::new(),
    })
}

pub fn described(name: &str, number: impl fmt::Display, message: Option<CString>) -> String {
    let name = if name.is_empty() {
        number.to_string()
    } else {
        name.to_string()
    };
    message.map_or(name.clone(), |message| {
        format!("{}: {}", name, message.to_string_lossy())
    })
}

// The two types have one layout, but an option may have wrapped either in a struct.
#[inline(always)]
pub unsafe fn cast<A, B>(value: A) -> B {
    unsafe { transmute_copy(&*ManuallyDrop::new(value)) }
}

#[inline]
pub fn is_short<T>(slice: &[T], size: i128) -> bool {
    size < 0 || (size_of_val(slice) as i128) < size
}

#[inline]
pub fn start<T>(slice: &[T], is_nullable: bool) -> *const T {
    if is_nullable && slice.is_empty() {
        ::std::ptr::null()
    } else {
        slice.as_ptr()
    }
}

#[inline]
pub fn start_mut<T>(slice: &mut [T], is_nullable: bool) -> *mut T {
    if is_nullable && slice.is_empty() {
        ::std::ptr::null_mut()
    } else {
        slice.as_mut_ptr()
    }
}

#[inline]
pub fn optional_text(text: Option<&CStr>) -> *const c_char {
    text.map_or(::std::ptr::null(), CStr::as_ptr)
}

pub fn texts(texts: &[&CStr]) -> Vec<*const c_char> {
    texts.iter().map(|text| text.as_ptr()).collect()
}

pub fn filled<T>(length: i128, make: impl FnMut() -> T) -> Vec<T> {
    ::std::iter::repeat_with(make)
        .take(length.max(0) as usize)
        .collect()
}

pub fn terminated(bytes: &[u8]) -> CString {
    CString::new(bytes.split(|&byte| byte == 0).next().unwrap_or(bytes)).unwrap_or_default()
}

pub unsafe fn copied(text: *const c_char) -> Option<CString> {
    (!text.is_null()).then(|| unsafe { CStr::from_ptr(text) }.to_owned())
}

/// A tuple of up to 32 values, each with the type of the kernel's parameter.
pub trait KernelArguments {
    #[doc(hidden)]
    type Addresses: AsMut<[*mut c_void]>;
    #[doc(hidden)]
    fn addresses(&mut self) -> Self::Addresses;
}

impl KernelArguments for () {
    type Addresses = [*mut c_void; 0];
    fn addresses(&mut self) -> Self::Addresses {
        []
    }
}

macro_rules! kernel_arguments {
    () => {};
    ($first:ident $($rest:ident)*) => {
        impl<$first: Copy + 'static, $($rest: Copy + 'static),*> KernelArguments for ($first, $($rest),*) {
            type Addresses = [*mut c_void; [stringify!($first), $(stringify!($rest)),*].len()];
            #[inline]
            fn addresses(&mut self) -> Self::Addresses {
                let ($first, $($rest),*) = self;
                [($first as *mut $first).cast(), $(($rest as *mut $rest).cast()),*]
            }
        }
        kernel_arguments!($($rest)*);
    };
}

kernel_arguments!(A B C D E F G H I J K L M N O P Q R S T U V W X Y Z A1 B1 C1 D1 E1 F1);
