/// C's `_Complex`.
#[repr(C)]
#[derive(Debug, Default, Copy, Clone, Hash, PartialEq, Eq, PartialOrd, Ord)]
pub struct __BindgenComplex<T> {
    pub re: T,
    pub im: T,
}
