/// The bytes that hold a run of bit-fields. Bits are counted as C does on the target.
#[repr(C)]
#[derive(Debug, Default, Copy, Clone, Hash, PartialEq, Eq, PartialOrd, Ord)]
pub struct __BindgenBitfieldUnit<Storage> {
    storage: Storage,
}

impl<Storage> __BindgenBitfieldUnit<Storage> {
    pub const fn new(storage: Storage) -> Self {
        Self { storage }
    }
}

/// For each byte that a field touches: its index, the field's bits in it, and how far those lie
/// from the low end of the byte and of the value.
#[inline]
fn pieces(first: usize, width: u8) -> impl Iterator<Item = (usize, u8, usize, usize)> {
    let end = first + usize::from(width);
    (first / 8..(end + 7) / 8).map(move |index| {
        let (from, to) = (first.max(index * 8), end.min(index * 8 + 8));
        let (in_byte, in_value) = if BIG_ENDIAN {
            (index * 8 + 8 - to, end - to)
        } else {
            (from - index * 8, from - first)
        };
        let mask = ((1_u16 << (to - from)) - 1) << in_byte;
        (index, mask as u8, in_byte, in_value)
    })
}

impl<const N: usize> __BindgenBitfieldUnit<[u8; N]> {
    #[inline]
    pub fn get_wide(&self, first: usize, width: u8) -> u128 {
        pieces(first, width).fold(0, |value, (index, mask, in_byte, in_value)| {
            value | u128::from((self.storage[index] & mask) >> in_byte) << in_value
        })
    }

    #[inline]
    pub fn set_wide(&mut self, first: usize, width: u8, value: u128) {
        for (index, mask, in_byte, in_value) in pieces(first, width) {
            let bits = ((value >> in_value) as u8) << in_byte;
            self.storage[index] = self.storage[index] & !mask | bits & mask;
        }
    }

    #[inline]
    pub fn get_wide_signed(&self, first: usize, width: u8) -> i128 {
        (self.get_wide(first, width) << (128 - width)) as i128 >> (128 - width)
    }

    #[inline]
    pub fn get(&self, first: usize, width: u8) -> u64 {
        self.get_wide(first, width) as u64
    }

    #[inline]
    pub fn get_signed(&self, first: usize, width: u8) -> i64 {
        self.get_wide_signed(first, width) as i64
    }

    #[inline]
    pub fn set(&mut self, first: usize, width: u8, value: u64) {
        self.set_wide(first, width, value.into());
    }

    #[inline]
    pub fn get_bit(&self, index: usize) -> bool {
        self.get(index, 1) != 0
    }

    #[inline]
    pub fn set_bit(&mut self, index: usize, value: bool) {
        self.set(index, 1, value.into());
    }
}
