/// The bits of a 16-bit float.
#[repr(transparent)]
#[derive(Debug, Default, Copy, Clone, Hash, PartialEq, PartialOrd)]
pub struct __BindgenFloat16(pub u16);
