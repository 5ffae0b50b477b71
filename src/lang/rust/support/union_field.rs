/// One member of a union that is declared as a struct. It takes no room, and marks the start.
#[repr(C)]
pub struct __BindgenUnionField<T>(::std::marker::PhantomData<T>);

impl<T> __BindgenUnionField<T> {
    pub const fn new() -> Self {
        Self(::std::marker::PhantomData)
    }

    /// # Safety
    ///
    /// This must still be inside its union, whose bytes must be a valid `T`.
    pub unsafe fn as_ref(&self) -> &T {
        unsafe { &*(self as *const Self).cast() }
    }

    /// # Safety
    ///
    /// This must still be inside its union, whose bytes must be a valid `T`.
    pub unsafe fn as_mut(&mut self) -> &mut T {
        unsafe { &mut *(self as *mut Self).cast() }
    }
}

// A derive would ask the same of T. The union's storage is what gets compared and hashed.
impl<T> Copy for __BindgenUnionField<T> {}
impl<T> Eq for __BindgenUnionField<T> {}

impl<T> Clone for __BindgenUnionField<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Default for __BindgenUnionField<T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T> PartialEq for __BindgenUnionField<T> {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl<T> ::std::hash::Hash for __BindgenUnionField<T> {
    fn hash<H: ::std::hash::Hasher>(&self, _: &mut H) {}
}

impl<T> ::std::fmt::Debug for __BindgenUnionField<T> {
    fn fmt(&self, out: &mut ::std::fmt::Formatter<'_>) -> ::std::fmt::Result {
        out.write_str("..")
    }
}
