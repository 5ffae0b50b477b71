// Generated code names these through this module wherever a name from the headers could hide them.
pub use ::std::borrow::Borrow;
pub use ::std::mem::{align_of, forget, replace, size_of, zeroed, MaybeUninit};
pub use ::std::prelude::v1::*;

use ::std::cell::{Cell, UnsafeCell};
use ::std::ffi::{c_void, CStr, CString};
use ::std::marker::{PhantomData, PhantomPinned};
use ::std::ops::{Deref, DerefMut};
use ::std::os::raw::c_char;
use ::std::ptr::{self, NonNull};
use ::std::sync::Arc;
use ::std::{fmt, mem};

/// C++ threw an exception.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct CppError(Box<str>);

impl CppError {
    /// The exception's message.
    pub fn what(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for CppError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl ::std::error::Error for CppError {}

// All that Rust sees of an object. It has no bytes, so nothing can move or copy C++'s.
#[repr(C)]
pub struct Hidden(UnsafeCell<[u8; 0]>, PhantomData<PhantomPinned>);

// Every call is unsafe, and its caller answers for what other threads do.
unsafe impl Sync for Hidden {}

/// The casts between a C++ class and its bases.
pub trait CppClass: Sized {
    /// The object as one of its bases.
    fn upcast<B>(&self) -> &B
    where
        Self: Inherits<B>,
    {
        unsafe { &*Self::to_base(self as *const Self as _).cast() }
    }

    /// The object as one of its bases.
    fn upcast_mut<B>(&mut self) -> &mut B
    where
        Self: Inherits<B>,
    {
        unsafe { &mut *Self::to_base(self as *mut Self as _).cast() }
    }

    /// As `dynamic_cast`: `None` if the object is not a `D`.
    fn downcast<D: FoundFrom<Self>>(&self) -> Option<&D> {
        unsafe { object(D::from_base(self as *const Self as _)) }
    }

    /// As `dynamic_cast`: `None` if the object is not a `D`.
    fn downcast_mut<D: FoundFrom<Self>>(&mut self) -> Option<&mut D> {
        unsafe { object(D::from_base(self as *mut Self as _)) }
    }
}

pub trait Opaque {}

pub unsafe trait Inherits<B> {
    unsafe fn to_base(object: Address) -> Address;
}

pub unsafe trait FoundFrom<B> {
    unsafe fn from_base(base: Address) -> Address;
}

pub unsafe trait Deletable {
    unsafe fn delete(object: Address);
}

pub unsafe trait Shareable {
    unsafe fn share(object: Address) -> Address;
}

pub type Address = *mut c_void;

pub const NULL: Address = ptr::null_mut();

pub type Destructor = unsafe fn(Address);

// Something of the shim's that is released when this is dropped.
pub struct Kept(pub Address);

unsafe impl Send for Kept {}

unsafe impl Sync for Kept {}

impl Drop for Kept {
    #[inline]
    fn drop(&mut self) {
        if !self.0.is_null() {
            unsafe { shim_release(self.0) }
        }
    }
}

/// A C++ object that is destroyed when this is dropped.
///
/// As with `Box`, its own functions are called as `Owned::leak(object)`, so that they hide none of
/// the object's.
pub struct Owned<T> {
    object: NonNull<T>,
    // The destructor takes the object as the class that it was made as, which may not be `T`.
    made: Address,
    destructor: Cell<Option<Destructor>>,
    arguments: Cell<Address>, // C++'s copies, which the object may point into
}

unsafe impl<T> Send for Owned<T> {}

// The cells change only while an `Owned` is being consumed.
unsafe impl<T> Sync for Owned<T> {}

impl<T> Owned<T> {
    /// Adopts an object that C++ made with `new`, and that nothing else will delete.
    pub unsafe fn from_raw(object: *mut T) -> Self
    where
        T: Deletable,
    {
        owned(object.cast(), destructor::<T>())
    }

    /// Gives the object up, for C++ to delete.
    pub fn into_raw(this: Self) -> *mut T {
        disown(&this).cast()
    }

    /// The same, as a reference.
    pub fn leak<'a>(this: Self) -> &'a mut T {
        unsafe { &mut *Self::into_raw(this) }
    }

    /// The address of the object, which is still owned.
    pub fn as_ptr(this: &Self) -> *mut T {
        this.object.as_ptr()
    }

    /// Owns the same object as one of its bases.
    pub fn into_base<B>(this: Self) -> Owned<B>
    where
        T: Inherits<B>,
    {
        Owned {
            object: unsafe { NonNull::new_unchecked(T::to_base(address(&this.object)).cast()) },
            made: this.made,
            destructor: Cell::new(this.destructor.take()),
            arguments: Cell::new(this.arguments.replace(NULL)),
        }
    }
}

impl<T> Drop for Owned<T> {
    #[inline]
    fn drop(&mut self) {
        let _arguments = Kept(self.arguments.get());
        if let Some(destructor) = self.destructor.get() {
            unsafe { destructor(self.made) }
        }
    }
}

impl<T> Deref for Owned<T> {
    type Target = T;
    fn deref(&self) -> &T {
        unsafe { self.object.as_ref() }
    }
}

impl<T> DerefMut for Owned<T> {
    fn deref_mut(&mut self) -> &mut T {
        unsafe { self.object.as_mut() }
    }
}

impl<T> Borrow<T> for Owned<T> {
    fn borrow(&self) -> &T {
        self
    }
}

impl<T> fmt::Debug for Owned<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Owned").field(&self.object).finish()
    }
}

/// A `std::shared_ptr` that is not null. `Shared::from` makes one of an `Owned`.
pub struct Shared<T> {
    object: NonNull<T>,
    share: Arc<Kept>,
}

unsafe impl<T> Send for Shared<T> {}

unsafe impl<T> Sync for Shared<T> {}

impl<T> Shared<T> {
    /// The address of the object.
    pub fn as_ptr(this: &Self) -> *mut T {
        this.object.as_ptr()
    }

    /// Shares the same object as one of its bases.
    pub fn into_base<B>(this: Self) -> Shared<B>
    where
        T: Inherits<B>,
    {
        Shared {
            object: unsafe { NonNull::new_unchecked(T::to_base(address(&this.object)).cast()) },
            share: this.share,
        }
    }
}

impl<T: Shareable> From<Owned<T>> for Shared<T> {
    fn from(owned: Owned<T>) -> Self {
        let share = unsafe { T::share(disown(&owned)) };
        Shared {
            object: owned.object,
            share: Arc::new(Kept(share)),
        }
    }
}

impl<T> Clone for Shared<T> {
    fn clone(&self) -> Self {
        Shared {
            object: self.object,
            share: self.share.clone(),
        }
    }
}

impl<T> Deref for Shared<T> {
    type Target = T;
    fn deref(&self) -> &T {
        unsafe { self.object.as_ref() }
    }
}

// Two mutable references do no harm where Rust can reach no byte through either.
impl<T: Opaque> DerefMut for Shared<T> {
    fn deref_mut(&mut self) -> &mut T {
        unsafe { self.object.as_mut() }
    }
}

impl<T> fmt::Debug for Shared<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Shared").field(&self.object).finish()
    }
}

/// A `const char *` from C++, which dereferences to a `CStr`.
///
/// Nothing is read until then, so one that has a length instead of a terminator can be used too.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Chars<'a>(NonNull<c_char>, PhantomData<&'a c_char>);

impl<'a> Chars<'a> {
    /// The address of the first character.
    pub fn as_ptr(self) -> *const c_char {
        self.0.as_ptr()
    }

    /// The first `length` bytes, which must all be there.
    pub unsafe fn bytes(self, length: usize) -> &'a [u8] {
        ::std::slice::from_raw_parts(self.as_ptr().cast(), length)
    }
}

impl Deref for Chars<'_> {
    type Target = CStr;
    fn deref(&self) -> &CStr {
        unsafe { CStr::from_ptr(self.0.as_ptr()) }
    }
}

impl fmt::Display for Chars<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.to_string_lossy())
    }
}

impl fmt::Debug for Chars<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(&**self, f)
    }
}

/// What may be passed as a `const char *`. C++ gets the caller's own memory.
pub trait AsChars {
    #[doc(hidden)]
    fn start(&self) -> *const c_char;
}

macro_rules! as_chars {
    ($($type:ty: |$text:ident| $start:expr;)*) => {$(
        impl AsChars for $type {
            fn start(&self) -> *const c_char {
                let $text = self;
                $start
            }
        }
    )*};
}

as_chars! {
    &CStr: |text| text.as_ptr();
    &CString: |text| text.as_ptr();
    Chars<'_>: |text| text.0.as_ptr();
    Option<Chars<'_>>: |text| text.map_or(ptr::null(), Chars::as_ptr);
    *const c_char: |text| *text;
}

#[inline]
pub unsafe fn owned<T>(object: Address, destructor: Option<Destructor>) -> Owned<T> {
    Owned {
        object: NonNull::new(object.cast()).expect("an owned object is null"),
        made: object,
        destructor: Cell::new(destructor),
        arguments: Cell::new(NULL),
    }
}

#[inline]
pub unsafe fn owned_if_any<T>(object: Address, destructor: Option<Destructor>) -> Option<Owned<T>> {
    (!object.is_null()).then(|| owned(object, destructor))
}

#[inline(always)]
pub fn destructor<T: Deletable>() -> Option<Destructor> {
    Some(T::delete)
}

// Stands for a result that nothing will read.
pub fn nothing<T>() -> Owned<T> {
    unsafe { owned(NonNull::<T>::dangling().as_ptr().cast(), None) }
}

#[inline]
pub fn keeping<T>(owned: Owned<T>, arguments: Kept) -> Owned<T> {
    owned.arguments.set(arguments.0);
    mem::forget(arguments);
    owned
}

// Nobody will say when the object is destroyed, so what it may point into stays for good.
pub fn disown<T>(owned: &Owned<T>) -> Address {
    owned.destructor.set(None);
    owned.arguments.set(NULL);
    owned.object.as_ptr().cast()
}

pub fn disown_any<T>(owned: &Option<Owned<T>>) -> Address {
    owned.as_ref().map_or(NULL, disown)
}

// These two convert a reference, an `Option` of one, or anything else that is laid out as a pointer.
#[inline(always)]
pub unsafe fn address<P>(pointer: &P) -> Address {
    mem::transmute_copy(pointer)
}

#[inline(always)]
pub unsafe fn object<P>(address: Address) -> P {
    mem::transmute_copy(&address)
}

#[inline(always)]
pub fn borrowed<T>(object: &impl Borrow<T>) -> Address {
    object.borrow() as *const T as _
}

// Moves a plain object out of the memory that C++ gave it.
pub unsafe fn unboxed<T: Deletable + Copy>(object: Address) -> T {
    *Owned::<T>::from_raw(object.cast())
}

macro_rules! opaque {
    ($class:ident) => {
        impl __cpp::Opaque for $class {}

        impl ::std::fmt::Debug for $class {
            fn fmt(&self, __f: &mut ::std::fmt::Formatter<'_>) -> ::std::fmt::Result {
                write!(__f, "{} at {:p}", stringify!($class), self)
            }
        }
    };
}

macro_rules! first_base {
    ($class:ident, $base:ty) => {
        impl ::std::ops::Deref for $class {
            type Target = $base;
            #[inline]
            fn deref(&self) -> &$base {
                __cpp::CppClass::upcast(self)
            }
        }

        impl ::std::ops::DerefMut for $class {
            #[inline]
            fn deref_mut(&mut self) -> &mut $base {
                __cpp::CppClass::upcast_mut(self)
            }
        }
    };
}

// Asking C++ each time would double the cost of an inherited method.
macro_rules! fixed_base {
    ($object:ident, $asked:expr) => {{
        use ::std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
        static __OFFSET: AtomicUsize = AtomicUsize::new(usize::MAX);
        match __OFFSET.load(Relaxed) {
            usize::MAX => {
                let __base: __cpp::Address = $asked;
                __OFFSET.store(__base as usize - $object as usize, Relaxed);
                __base
            }
            __offset => ($object as usize + __offset) as _,
        }
    }};
}

macro_rules! bit_operators {
    ($enum:ident) => {
        __cpp::bit_operators!($enum, BitOr, bitor, |);
        __cpp::bit_operators!($enum, BitAnd, bitand, &);
    };
    ($enum:ident, $trait:ident, $method:ident, $operator:tt) => {
        impl ::std::ops::$trait for $enum {
            type Output = Self;
            #[inline]
            fn $method(self, __other: Self) -> Self {
                Self(self.0 $operator __other.0)
            }
        }
    };
}

pub(super) use {bit_operators, first_base, fixed_base, opaque};
