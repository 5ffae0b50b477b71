//! Which kinds of item to bind.

use std::{fmt, ops};

const NAMES: [&str; 6] = [
    "functions",
    "types",
    "vars",
    "methods",
    "constructors",
    "destructors",
];

/// A set of kinds of item. The last three are C++'s.
#[derive(Debug, Copy, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct CodegenConfig(u32);

macro_rules! kinds {
    ($($constant:ident $method:ident $bit:literal,)*) => {$(
        pub const $constant: Self = Self(1 << $bit);

        pub const fn $method(self) -> bool {
            self.contains(Self::$constant)
        }
    )*};
}

impl CodegenConfig {
    kinds! {
        FUNCTIONS functions 0, TYPES types 1, VARS vars 2, METHODS methods 3,
        CONSTRUCTORS constructors 4, DESTRUCTORS destructors 5,
    }

    pub const fn empty() -> Self {
        Self(0)
    }

    pub const fn all() -> Self {
        Self((1 << NAMES.len()) - 1)
    }

    pub const fn bits(&self) -> u32 {
        self.0
    }

    /// `None` if a bit stands for no kind.
    pub const fn from_bits(bits: u32) -> Option<Self> {
        if Self::all().contains(Self(bits)) {
            Some(Self(bits))
        } else {
            None
        }
    }

    pub const fn from_bits_truncate(bits: u32) -> Self {
        Self(bits & Self::all().0)
    }

    pub const fn from_bits_retain(bits: u32) -> Self {
        Self(bits)
    }

    /// The kind whose constant has this name, such as `"TYPES"`.
    pub fn from_name(name: &str) -> Option<Self> {
        let bit = NAMES.iter().position(|it| it.to_uppercase() == name)?;
        Some(Self(1 << bit))
    }

    /// Each kind in the set, by itself.
    pub fn iter(&self) -> impl Iterator<Item = Self> {
        let set = *self;
        let kinds = (0..NAMES.len()).map(|bit| Self(1 << bit));
        kinds.filter(move |kind| set.contains(*kind))
    }

    pub const fn is_empty(&self) -> bool {
        self.0 == 0
    }

    pub const fn is_all(&self) -> bool {
        self.contains(Self::all())
    }

    pub const fn contains(&self, kinds: Self) -> bool {
        self.0 & kinds.0 == kinds.0
    }

    pub const fn intersects(&self, kinds: Self) -> bool {
        self.0 & kinds.0 != 0
    }

    pub fn set(&mut self, kinds: Self, is_on: bool) {
        *self = if is_on { *self | kinds } else { *self - kinds };
    }

    pub fn insert(&mut self, kinds: Self) {
        *self |= kinds;
    }

    pub fn remove(&mut self, kinds: Self) {
        *self -= kinds;
    }

    pub fn toggle(&mut self, kinds: Self) {
        *self ^= kinds;
    }

    pub const fn complement(self) -> Self {
        Self::all().difference(self)
    }

    pub const fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub const fn intersection(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    pub const fn difference(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    pub const fn symmetric_difference(self, other: Self) -> Self {
        Self(self.0 ^ other.0)
    }
}

macro_rules! operators {
    ($($trait:ident $method:ident, $assigning:ident $assign:ident => $named:ident,)*) => {$(
        impl ops::$trait for CodegenConfig {
            type Output = Self;

            fn $method(self, other: Self) -> Self {
                self.$named(other)
            }
        }

        impl ops::$assigning for CodegenConfig {
            fn $assign(&mut self, other: Self) {
                *self = self.$named(other);
            }
        }
    )*};
}

operators! {
    BitOr bitor, BitOrAssign bitor_assign => union,
    BitAnd bitand, BitAndAssign bitand_assign => intersection,
    BitXor bitxor, BitXorAssign bitxor_assign => symmetric_difference,
    Sub sub, SubAssign sub_assign => difference,
}

impl ops::Not for CodegenConfig {
    type Output = Self;

    fn not(self) -> Self {
        self.complement()
    }
}

impl Default for CodegenConfig {
    fn default() -> Self {
        Self::all()
    }
}

impl FromIterator<Self> for CodegenConfig {
    fn from_iter<I: IntoIterator<Item = Self>>(sets: I) -> Self {
        sets.into_iter().fold(Self::empty(), Self::union)
    }
}

/// As `--generate` takes it.
impl fmt::Display for CodegenConfig {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names = self.iter().map(|it| NAMES[it.0.trailing_zeros() as usize]);
        out.write_str(&Vec::from_iter(names).join(","))
    }
}
