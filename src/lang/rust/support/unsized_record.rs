/// Converts between a record with an empty array at `$offset`, and the same with a slice there.
macro_rules! unsized_record {
    ($name:ident, $tail:ident, $item:ty, $offset:expr) => {
        #[allow(warnings, clippy::all)]
        impl $name<[$item]> {
            /// The memory that a record with `len` elements needs.
            pub fn layout(len: usize) -> ::std::alloc::Layout {
                let size = ::std::mem::size_of::<$item>().saturating_mul(len);
                let align = ::std::mem::align_of::<$name>();
                ::std::alloc::Layout::from_size_align(size.saturating_add($offset), align)
                    .expect("the record is too large")
                    .pad_to_align()
            }

            /// The record without its elements, and their number.
            pub fn fixed(&self) -> (&$name, usize) {
                let len = self.$tail.len();
                (unsafe { &*(self as *const Self as *const $name) }, len)
            }

            /// The record without its elements, and their number.
            pub fn fixed_mut(&mut self) -> (&mut $name, usize) {
                let len = self.$tail.len();
                (unsafe { &mut *(self as *mut Self as *mut $name) }, len)
            }
        }

        #[allow(warnings, clippy::all)]
        impl $name {
            /// # Safety
            ///
            /// `len` initialised elements must follow.
            pub unsafe fn flex_ref(&self, len: usize) -> &$name<[$item]> {
                unsafe { Self::flex_ptr(self, len) }
            }

            /// # Safety
            ///
            /// `len` initialised elements must follow.
            pub unsafe fn flex_ref_mut(&mut self, len: usize) -> &mut $name<[$item]> {
                unsafe { Self::flex_ptr_mut(self, len).assume_init() }
            }

            /// # Safety
            ///
            /// The record and `len` elements must be initialised, and live for `'a`.
            pub unsafe fn flex_ptr<'a>(record: *const Self, len: usize) -> &'a $name<[$item]> {
                let slice = ::std::ptr::slice_from_raw_parts(record as *const $item, len);
                unsafe { &*(slice as *const $name<[$item]>) }
            }

            /// # Safety
            ///
            /// There must be room for the record and `len` elements, for all of `'a`.
            pub unsafe fn flex_ptr_mut<'a>(
                record: *mut Self,
                len: usize,
            ) -> ::std::mem::MaybeUninit<&'a mut $name<[$item]>> {
                let slice = ::std::ptr::slice_from_raw_parts_mut(record as *mut $item, len);
                unsafe { ::std::mem::transmute(slice as *mut $name<[$item]>) }
            }
        }
    };
}

pub(super) use unsized_record;
