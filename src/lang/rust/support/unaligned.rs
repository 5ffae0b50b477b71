/// A field that C places without regard to its type's alignment. Copy it in and out through `.0`.
#[repr(C, packed)]
#[derive(Debug, Default, Copy, Clone, Hash, PartialEq, Eq, PartialOrd, Ord)]
pub struct __Unaligned<T>(pub T);
