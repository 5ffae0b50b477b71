/// A field that C places without regard to its type's alignment. Copy it in and out through `.0`.
#[repr(C, packed)]
#[derive(Default)]
pub struct __Unaligned<T>(pub T);

// This Rust cannot derive these for a packed struct with a type parameter.
impl<T: Copy> Copy for __Unaligned<T> {}
impl<T: Copy + Eq> Eq for __Unaligned<T> {}

impl<T: Copy> Clone for __Unaligned<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T: Copy + PartialEq> PartialEq for __Unaligned<T> {
    fn eq(&self, other: &Self) -> bool {
        T::eq(&{ self.0 }, &{ other.0 })
    }
}

impl<T: Copy + PartialOrd> PartialOrd for __Unaligned<T> {
    fn partial_cmp(&self, other: &Self) -> Option<::std::cmp::Ordering> {
        T::partial_cmp(&{ self.0 }, &{ other.0 })
    }
}

impl<T: Copy + Ord> Ord for __Unaligned<T> {
    fn cmp(&self, other: &Self) -> ::std::cmp::Ordering {
        T::cmp(&{ self.0 }, &{ other.0 })
    }
}

impl<T: Copy + ::std::hash::Hash> ::std::hash::Hash for __Unaligned<T> {
    fn hash<H: ::std::hash::Hasher>(&self, state: &mut H) {
        T::hash(&{ self.0 }, state);
    }
}

impl<T: Copy + ::std::fmt::Debug> ::std::fmt::Debug for __Unaligned<T> {
    fn fmt(&self, out: &mut ::std::fmt::Formatter<'_>) -> ::std::fmt::Result {
        out.debug_tuple("__Unaligned").field(&{ self.0 }).finish()
    }
}
